"""Every shader is standard GLSL, and asks for no more than OpenGL promises.

Mesa accepts what other drivers refuse, and keeps its own limits when it plays an older version. So
Khronos's reference compiler is the judge.
"""

import functools
import os
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

import ocean
from ocean.assets import SHADERS
from ocean.geometry.view import View
from ocean.gpu.pass_kernel import PASS_MAIN
from ocean.gpu.software.stand_ins import RehearsalDevice
from ocean.gpu.source import assemble, switch_names
from ocean.gpu.texel_kernel import COMPUTE_MAIN, FRAGMENT_MAIN
from ocean.render.core.context import Needs
from ocean.render.core.profile import Profile
from ocean.render.core.quality import QUALITIES
from ocean.render.pipeline import Pipeline
from ocean.render.sensors.camera import CameraRequest, CameraSensor
from ocean.render.surface.formula_codegen import MOST_PLAIN_VECTORS
from ocean.scene.files import built_in_scenes
from ocean.scene.formula import MAX_FORMULA_CHARACTERS
from ocean.scene.schema import MAX_FORMULA_STEPS
from ocean.scene.sky import curvature_of
from ocean.waves.cascades import MAX_CASCADES
from ocean.waves.coast.swells import MAX_SWELLS
from ocean.world.rig import Rig
from ocean.world.world import World
from tests.conftest import device_taken_for

# The minimums in the state tables of OpenGL 4.1, and of 4.3 for compute, for one stage.
PROMISED = {
    "samplers": 16,
    "uniform components": 1024,
    "uniform blocks": 12,
    "block bytes": 16_384,
    "input vectors": 16,
    "output vectors": 15,
}
PROMISED_TO_COMPUTE = PROMISED | {"uniform components": 512}

SAMPLERS = {0x8B5E, 0x8B5F, 0x8B62, 0x8DC1}
IMAGES = {0x904D, 0x9053}
VECTORS = (0x8B50, 0x8B53, 0x8DC6)  # vec2, ivec2 and uvec2, each followed by the longer ones.
# Columns and rows, by GL's name for the type: scalars, vectors and matrices.
SHAPES = dict.fromkeys((0x1404, 0x1405, 0x1406, 0x8B56), (1, 1))
SHAPES |= {first + index: (1, 2 + index) for first in VECTORS for index in range(3)}
SHAPES |= {0x8B5A: (2, 2), 0x8B5B: (3, 3), 0x8B5C: (4, 4), 0x8B65: (2, 3), 0x8B66: (2, 4)}
SHAPES |= {0x8B67: (3, 2), 0x8B68: (3, 4), 0x8B69: (4, 2), 0x8B6A: (4, 3)}
ENTRY = re.compile(r"^(?!gl_)\S+: offset \S+, type (\w+), size (\d+), index (\S+),", re.MULTILINE)


def programs():
    names = sorted(path.relative_to(SHADERS).as_posix() for path in SHADERS.rglob("*.*"))
    for name in names:
        if name.endswith(".kernel"):
            yield from ((name, main) for main in (COMPUTE_MAIN, FRAGMENT_MAIN))
        elif not name.endswith(".glsl") and name not in (COMPUTE_MAIN, FRAGMENT_MAIN, PASS_MAIN):
            yield (name,)


# The switches that are counts. A formula's step holds up to three numbers.
LARGEST = dict.fromkeys(("MOST_SLOPED", "MOST_DISPLACED"), MAX_CASCADES)
LARGEST |= dict.fromkeys(("FIRST_BREAKER", "SECOND_BREAKER", "CAUSTIC_CASCADE"), MAX_CASCADES - 1)
LARGEST |= {"SWELL_COUNT": MAX_SWELLS, "QUALITY": 2}
VARYINGS = {"SENT": 16, "RELAYED": 15}  # The software path defines these for its own wrapper.
FORMULAS = [
    {"FORMULA_VECTORS": count, "FORMULA_STEPS": f"sum += formula_numbers[{count - 1}]"}
    for count in (MOST_PLAIN_VECTORS, max(MAX_FORMULA_CHARACTERS, MAX_FORMULA_STEPS))
]


def variants(files):
    """Each switch off in turn reaches both sides of every `#if`, and all on needs the most."""
    on = dict.fromkeys(switch_names(files), 1)
    cases = [on, dict.fromkeys(on, 0), *(on | {name: 0} for name in on)]
    cases += [{name: (LARGEST | each).get(name, 1) for name in on} for each in FORMULAS]
    cases += [on | {"CAUSTIC_CASCADE": -1}] * ("CAUSTIC_CASCADE" in on)
    return list({str(case): case for case in cases}.values())


def compiled(files, defines):
    source = assemble(files, VARYINGS | defines)
    options = [
        "--stdin",
        "-S",
        files[-1].rpartition(".")[2],
        "-l",
        "-q",
        "--reflect-intermediate-io",
    ]
    result = subprocess.run(
        ["glslangValidator", *options], input=source.text, capture_output=True, text=True
    )
    assert not result.returncode, source.locate(result.stdout)
    assert "WARNING" not in result.stdout, source.locate(result.stdout)
    return result.stdout


def needs(reflection):
    sections = re.split(r"^(.+) reflection:$", reflection, flags=re.MULTILINE)[1:]
    entries = {
        title: [(int(kind, 16), int(size), int(block)) for kind, size, block in ENTRY.findall(text)]
        for title, text in zip(sections[::2], sections[1::2], strict=True)
    }
    counts = Counter()
    for kind, size, block in entries["Uniform"]:
        if kind in SAMPLERS:
            counts["samplers"] += size
        elif kind not in IMAGES and block == -1:
            columns, rows = SHAPES[kind]
            counts["uniform components"] += size * (rows if columns == 1 else 4 * columns)
    counts["uniform blocks"] = len(entries["Uniform block"])
    counts["block bytes"] = max((size for _, size, _ in entries["Uniform block"]), default=0)
    for side in ("input", "output"):
        ports = entries[f"Pipeline {side}"]  # The built-in block has the type 0.
        counts[f"{side} vectors"] = sum(size * SHAPES[kind][0] for kind, size, _ in ports if kind)
    return counts


@pytest.mark.parametrize("files", list(programs()), ids=" + ".join)
@pytest.mark.slow
def test_every_variant_compiles_within_what_opengl_promises(files):
    promised = PROMISED_TO_COMPUTE if files[-1].endswith(".comp") else PROMISED
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        reflections = list(threads.map(functools.partial(compiled, files), variants(files)))
    most = functools.reduce(Counter.__or__, map(needs, reflections))
    print(dict(most))
    assert {name: count for name, count in most.items() if count > promised[name]} == {}


def test_the_counting_sees_what_a_shader_uses(tmp_path):
    (tmp_path / "a.frag").write_text(
        "uniform sampler2D a, b[2]; uniform mat3 m; uniform vec2 v[5]; in mat3 axes; out vec4 c;"
        "layout(std140) uniform B { vec4 w[3]; };"
        "void main() { c = texture(a, v[4]) + texture(b[1], (m * axes[0]).xy) + w[2]; }"
    )
    assert needs(compiled((str(tmp_path / "a.frag"),), {})) == {
        "samplers": 3,
        "uniform components": 22,
        "uniform blocks": 1,
        "block bytes": 48,
        "input vectors": 3,
        "output vectors": 1,
    }


class Inspector(RehearsalDevice):
    """Notes each program's sources, and the inputs that all its draws had."""

    def __init__(self, real):
        super().__init__(real)
        self.given = {}

    def _link(self, kind, *parts):
        def note(*arguments):
            (inputs,) = (each for each in arguments if isinstance(each, dict))
            for stage, part in zip(
                ("vert", "frag") if parts[1:] else ("comp",), parts, strict=False
            ):
                self.given[stage, part] = inputs.keys() & self.given.get((stage, part), inputs)

        return SimpleNamespace(draw=note, dispatch=note, draw_meshes=note, release=lambda: None)


def may_be_read(stage, source):
    command = ["glslangValidator", "--stdin", "-S", stage, "-l", "-q"]
    result = subprocess.run(command, input=source.text, capture_output=True, text=True, check=True)
    uniforms = result.stdout.partition("Uniform reflection:")[2].partition("Buffer variable")[0]
    loose, _, blocks = uniforms.partition("Uniform block reflection:")
    names = re.findall(r"^(\w+)\S*: offset -1,", loose, re.MULTILINE)
    return {*names, *re.findall(r"^(\w+): offset", blocks, re.MULTILINE)}


@pytest.mark.parametrize("kind", ["gpu", "gpu with no compute"])
@pytest.mark.slow
def test_every_draw_is_given_all_that_a_cautious_linker_keeps(kind, device):
    """Mesa drops more uniforms than the specification obliges a linker to."""
    inspector = Inspector(device_taken_for(kind))
    profile = replace(Profile.of(inspector), is_rehearsal=True)
    names = built_in_scenes() if kind == "gpu" else ("storm", "regatta")
    for scene in map(ocean.load_scene, names):
        pipeline = Pipeline(inspector, profile)
        camera, state = CameraSensor(pipeline), World(scene).advance(scene.time, replay_seconds=0)
        view = View(Rig.of(scene).at(state), (16, 16), curvature_of(scene.earth))
        needs = Needs.PICTURE | Needs.GBUFFER | Needs.NORMALS | Needs.FOAM
        camera.capture(state, CameraRequest(view, QUALITIES["medium"], needs))
        camera.release()
        pipeline.release()
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        read = list(threads.map(lambda each: may_be_read(*each), inspector.given))
    assert {"noise_tile", "Light", "heightmaps"} <= set().union(*read)
    lacking = zip(inspector.given.items(), read, strict=True)
    assert {
        key[1].origins[0]: names - given for (key, given), names in lacking if names - given
    } == {}
