"""Runs glslangValidator on every shader, since Mesa accepts GLSL that other drivers refuse."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ocean.assets import SHADERS
from ocean.gpu.source import assemble, switch_names
from ocean.gpu.texel_kernel import TexelKernel

STAGES = {".vert": "vert", ".frag": "frag", ".comp": "comp", ".kernel": "comp"}

Files = tuple[str, ...]


def variants(files: Files) -> list[dict[str, int]]:
    """All switches on, then each one off in turn, which reaches both sides of every `#if`."""
    all_on = dict.fromkeys(switch_names(files), 1)
    return [all_on, *(all_on | {switch: 0} for switch in all_on)]


def complaint(files: Files, defines: dict[str, int]) -> str | None:
    source = assemble(files, defines)
    result = subprocess.run(
        ["glslangValidator", "--stdin", "-S", STAGES[Path(files[0]).suffix]],
        input=source.text,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode or "WARNING" in result.stdout:
        return f"{files[0]} with {defines}:\n{source.locate(result.stdout)}"
    return None


def main() -> int:
    paths = sorted(path for path in SHADERS.rglob("*") if path.suffix in STAGES)
    names = [path.relative_to(SHADERS).as_posix() for path in paths]
    names.remove(TexelKernel.MAIN)
    shaders = [(name, TexelKernel.MAIN) if name.endswith(".kernel") else (name,) for name in names]
    cases = [(files, defines) for files in shaders for defines in variants(files)]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = list(threads.map(lambda case: complaint(*case), cases))
    complaints = [result for result in results if result]
    print(*complaints, f"{len(complaints)} of {len(results)} shader variants refused", sep="\n")
    return 1 if complaints or not results else 0


if __name__ == "__main__":
    sys.exit(main())
