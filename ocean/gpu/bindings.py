"""`Bindings`: the typed values that shaders are drawn with."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias, dataclass_transform

Inputs = dict[str, Any]
"""Switches, uniforms, textures and buffers by their names in GLSL, as they are handed to GL."""


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Bindings:
    """A frozen dataclass of all that some GLSL files declare, under the same names.

    A field defaults to None where a switch can turn its use off.
    """

    glsl: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, glsl: str | tuple[str, ...]) -> None:
        cls.glsl = (glsl,) if isinstance(glsl, str) else glsl
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


Bound: TypeAlias = Bindings | tuple["Bound", ...]
"""Bindings that travel together are a `NamedTuple` of them."""


def flatten(bindings: Iterable[Bound], inputs: Inputs) -> Inputs:
    """Add the bindings' fields to a draw's own `inputs`. A name that is given twice is an error."""
    for each in bindings:
        if isinstance(each, tuple):
            flatten(each, inputs)
            continue
        count, fields = len(inputs), each.__dict__
        inputs.update(fields)
        if len(inputs) != count + len(fields):
            twice = ", ".join(sorted(fields.keys() & itertools.islice(inputs, count)))
            raise TypeError(f"{type(each).__name__} gives {twice} a second time")
    return inputs
