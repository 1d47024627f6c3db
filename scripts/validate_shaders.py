"""Runs glslangValidator on every shader, since Mesa accepts GLSL that other drivers refuse."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from ocean.assets import SHADERS
from ocean.gpu.source import assemble, switch_names

STAGES = (".vert", ".frag", ".comp")


def variants(name: str) -> list[dict[str, int]]:
    """All switches on, then each one off in turn, which reaches both sides of every `#if`."""
    all_on = dict.fromkeys(switch_names(name), 1)
    return [all_on, *(all_on | {switch: 0} for switch in all_on)]


def complaint(name: str, defines: dict[str, int]) -> str | None:
    source = assemble(name, defines)
    result = subprocess.run(
        ["glslangValidator", "--stdin", "-S", name.rpartition(".")[2]],
        input=source.text,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode or "WARNING" in result.stdout:
        return f"{name} with {defines}:\n{source.locate(result.stdout)}"
    return None


def main() -> int:
    paths = sorted(path for path in SHADERS.rglob("*") if path.suffix in STAGES)
    names = [path.relative_to(SHADERS).as_posix() for path in paths]
    cases = [(name, defines) for name in names for defines in variants(name)]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = list(threads.map(lambda case: complaint(*case), cases))
    complaints = [result for result in results if result]
    print(*complaints, f"{len(complaints)} of {len(results)} shader variants refused", sep="\n")
    return 1 if complaints or not results else 0


if __name__ == "__main__":
    sys.exit(main())
