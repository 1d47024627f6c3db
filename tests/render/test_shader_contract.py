"""Python and GLSL agree on their names, and the shaders keep to their layers."""

import dataclasses
import importlib
import pkgutil
import re

import pytest

import ocean.render
from ocean.assets import SHADERS
from ocean.gpu.bindings import Bindings
from ocean.gpu.source import switch_names

LAYERS = ["water", "lighting", "sky", "surface", "terrain", "core", "gpu", "lib"]
DECLARATION = re.compile(
    r"^(?:uniform (?:mediump )?\w+ (\w+)|#pragma switch\((\w+)\)|layout\(std140\) uniform (\w+))",
    re.MULTILINE,
)

for module in pkgutil.walk_packages(ocean.render.__path__, "ocean.render."):
    importlib.import_module(module.name)
BINDINGS = [each for each in Bindings.__subclasses__() if each.__module__.startswith("ocean.")]


def declared(name):
    text = (SHADERS / name).read_text(encoding="utf-8")
    return {"".join(groups) for groups in DECLARATION.findall(text)}


@pytest.mark.parametrize("bindings", BINDINGS, ids=lambda each: each.__name__)
def test_bindings_hold_exactly_what_their_glsl_declares(bindings):
    fields = {field.name for field in dataclasses.fields(bindings)}
    assert fields == set().union(*map(declared, bindings.glsl))


def test_an_include_reaches_only_its_own_folder_or_a_lower_one():
    def reaches_up(folder, other):
        allowed = LAYERS[LAYERS.index(folder) :] if folder in LAYERS else [folder, *LAYERS]
        return other not in allowed

    includes = [
        (path.relative_to(SHADERS), other)
        for path in SHADERS.rglob("*.glsl")
        for other in re.findall(r'#include "(\w+)/', path.read_text(encoding="utf-8"))
    ]
    assert len(includes) > 50
    assert [(path, other) for path, other in includes if reaches_up(path.parts[0], other)] == []


def test_lib_is_pure():
    assert not any(declared(path.relative_to(SHADERS)) for path in (SHADERS / "lib").iterdir())


# Each switch can double a shader's variants, so these may only fall. Other shaders have up to 8.
MOST_SWITCHES = {
    "particles/spray_light.kernel": 9,
    "particles/spray_position.kernel": 10,
    "particles/surf_position.kernel": 10,
    "surface/motions.kernel": 10,
    "terrain/land_underwater.frag": 10,
    "water/deep.frag": 10,
    "water/lamp_glitter.frag": 13,
    "water/normal.frag": 18,
    "water/submerged_hulls.frag": 20,
    "water/underside.frag": 23,
    "water/water.frag": 22,
    "water/waterline.kernel": 11,
}


def test_switches_keep_to_their_budget():
    names = [path.relative_to(SHADERS).as_posix() for path in SHADERS.rglob("*.*")]
    assert len(switch_names(tuple(names))) <= 45
    counts = {name: len(switch_names((name,))) for name in names if not name.endswith(".glsl")}
    assert {name: count for name, count in counts.items() if count > 8} == MOST_SWITCHES
