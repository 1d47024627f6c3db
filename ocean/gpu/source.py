"""Assembles GLSL from `shaders/`, and maps a driver's errors back to file and line."""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ocean.assets import SHADERS

_VERSION = "#version 430 core"
_INCLUDE = re.compile(r'#include\s+"([^"]+)"')
_SWITCH = re.compile(r"#pragma switch\((\w+)\)")
# Mesa and AMD write "0:12", and NVIDIA writes "0(12)".
_LOCATION = re.compile(r"\b0(?::(\d+)|\((\d+)\))")

Defines = Mapping[str, int | str]


@dataclass(frozen=True)
class Source:
    """A whole shader, and the `file:line` that each of its lines came from."""

    text: str
    origins: tuple[str, ...]

    def __add__(self, other: "Source") -> "Source":
        """The other follows on, without its `#version`."""
        return Source(self.text + other.text.partition("\n")[2], self.origins + other.origins[1:])

    def locate(self, log: str) -> str:
        """A compiler's log, with its line numbers replaced by files and lines."""

        def origin(match: re.Match[str]) -> str:
            line = int(match[1] or match[2])
            return self.origins[line - 1] if 0 < line <= len(self.origins) else match[0]

        return _LOCATION.sub(origin, log)


def assemble(name: str, defines: Defines) -> Source:
    """The shader at `shaders/<name>`, with each file that it includes pasted in once."""
    header = [_VERSION, *(f"#define {key} {value}" for key, value in defines.items())]
    body = [(line, origin) for line, origin in _expand(name, set()) if not _SWITCH.match(line)]
    lines = [(line, name) for line in header] + body
    return Source("".join(f"{line}\n" for line, _ in lines), tuple(origin for _, origin in lines))


def switches(name: str, inputs: Mapping[str, Any]) -> dict[str, int | str]:
    """The inputs that a shader needs at compile time: whole numbers, or generated code."""
    values = {switch: inputs[switch] for switch in switch_names(name)}
    return {key: value if isinstance(value, str) else int(value) for key, value in values.items()}


@functools.cache
def switch_names(name: str) -> tuple[str, ...]:
    """What a shader and its includes declare with `#pragma switch(NAME)`."""
    matches = (_SWITCH.match(line) for line, _ in _expand(name, set()))
    return tuple(sorted({match[1] for match in matches if match}))


def _expand(name: str, included: set[str]) -> Iterator[tuple[str, str]]:
    if name in included:
        return
    included.add(name)
    text = (SHADERS / name).read_text(encoding="utf-8")
    for number, line in enumerate(text.splitlines(), start=1):
        if match := _INCLUDE.match(line):
            yield from _expand(match[1], included)
        else:
            # Comments go, since some drivers refuse non-ASCII characters even there.
            yield line.partition("//")[0], f"{name}:{number}"
