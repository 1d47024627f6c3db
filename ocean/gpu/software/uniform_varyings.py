"""Hands a full-screen shader its uniforms as flat varyings, for a software driver.

In a fragment shader, llvmpipe 22 gathers each number of a uniform lane by lane, which took a third
of the water's time. A flat varying is one load. The shader's own text stays as it is written.

An array that is indexed at run time is quicker left as a uniform, and says so with
`#pragma indexed(name)`. The water has more numbers than the varyings hold, so those that are
declared `mediump` go in pairs, as half floats.
"""

import math
import re
import struct
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from ocean.gpu.pruning import macros_of, value_of
from ocean.gpu.source import Source, assemble

_DECLARATION = re.compile(
    r"^uniform (mediump )?(?!\w*sampler|uint)(\w+) (\w+)(?:\[(.*)\])?;", re.MULTILINE
)
_INDEXED = re.compile(r"^#pragma indexed\((\w+)\)", re.MULTILINE)


class _Relayed(NamedTuple):
    name: str
    kind: str
    length: int | None
    """None for one that is no array."""
    numbers: int
    is_half: bool


class UniformVaryings:
    """Packs the numbers that a `pruned` fragment shader declares into one array."""

    def __init__(self, fragment: Source) -> None:
        self._fragment, macros = fragment, macros_of(fragment)
        indexed, relayed = _INDEXED.findall(fragment.text), []
        for precision, kind, name, brackets in _DECLARATION.findall(fragment.text):
            if name not in indexed:
                length = value_of(brackets, macros) if brackets else None
                count = (length or 1) * _width(macros.get(kind, kind))
                relayed.append(_Relayed(name, kind, length, count, bool(precision)))
        # What does not fit is read as a uniform. That is best left to the ends of long arrays.
        self._relayed = sorted(relayed, key=lambda each: (not each.is_half, each.numbers))
        self._halves = halves = sum(each.numbers for each in relayed if each.is_half)
        wholes, self._first_whole = (
            sum(each.numbers for each in relayed) - halves,
            (halves + 1) // 2,
        )
        self._vectors = (self._first_whole + wholes) // 4 + 1
        spare = 4 * (4 * self._vectors - self._first_whole - wholes)
        self._layout = struct.Struct(f"<{halves}e{2 * (halves % 2)}x{wholes}f{spare}x")

    def sources(self, most_vectors: int) -> tuple[Source, Source]:
        """The vertex shader, and the fragment shader with those uniforms as plain variables."""
        counts: dict[str, int | str] = {"SENT": self._vectors}
        counts["RELAYED"] = min(self._vectors, most_vectors)
        names = {each.name for each in self._relayed}
        text = _DECLARATION.sub(
            lambda found: found[0].removeprefix("uniform " * (found[3] in names)),
            self._fragment.text,
        )
        shading = Source(
            text.replace("void main()", "void original_main()"), self._fragment.origins
        )
        receiving = counts | {"RECEIVE": " ".join(self._assignments())}
        main = assemble(("gpu/uniform_varyings.glsl",), receiving)
        return assemble(("gpu/uniform_varyings.vert",), counts), shading + main

    def pack(self, inputs: Mapping[str, Any]) -> bytes:
        """The value of the array `sent`."""
        numbers: list[float] = []
        for name, _, _, count, _ in self._relayed:
            value = inputs[name]
            if type(value) is np.ndarray:
                numbers += value.ravel()[:count].tolist()
            elif value is None:
                numbers += [0.0] * count
            elif count == 1:
                numbers.append(value)
            else:
                numbers += value
        return self._layout.pack(*numbers)

    def _assignments(self) -> Iterator[str]:
        taken = 0
        for name, kind, length, count, _ in self._relayed:
            width = count // (length or 1)
            for index in range(length or 1):
                numbers = ", ".join(self._taking(taken + each) for each in range(width))
                yield f"{f'{name}[{index}]' if length else name} = {kind}({numbers});"
                taken += width

    def _taking(self, number: int) -> str:
        if number < self._halves:
            return f"TAKE_HALF({number})"
        return f"TAKE({number - self._halves + self._first_whole})"


def _width(kind: str) -> int:
    """How many numbers a type such as `float`, `ivec2`, `mat3` or `mat2x4` has."""
    sides = [int(digit) for digit in re.findall(r"\d", kind)]
    return sides[0] * sides[-1] if kind.startswith("mat") else math.prod(sides)
