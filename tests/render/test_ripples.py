"""Ripples, walls and islands as they are drawn."""

import moderngl
import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from ocean.render.pipeline import Pipeline
from ocean.render.plan import FramePlan
from ocean.render.quality import QUALITIES
from ocean.render.stones import Stone
from ocean.render.view import View
from tests.helpers import FAR, angles_between, pixel_errors, render

DROP = {"position": [0, 0], "radius": 1.0, "depth": 0.6}
ABOVE = {"position": [0, 40, 0], "pitch": -90}
SWELL = [{"model": "gerstner", "amplitude": 0.5, "wavelength": 30}]


@pytest.mark.parametrize(
    ("waves", "choppiness", "x"), [([], 0, 0), (SWELL, 1.5, 0), (SWELL, 0, FAR)]
)
def test_height_is_the_drawn_surface(waves, choppiness, x):
    drops = [DROP | {"position": [x, 0]}]
    ripples = {"center": [x, 0], "drops": drops, "choppiness": choppiness}
    scene = {"waves": waves, "ripples": ripples, "camera": {"position": [x, 4, 10], "pitch": -24}}
    with ocean.Renderer(scene, (960, 540)) as renderer:
        frame = renderer.render(1.2, passes=("position", "depth", "mask"))
        assert np.percentile(pixel_errors(frame, renderer.height, every=7), 95) < 0.6
    assert np.percentile(pixel_errors(frame, ocean.Sea(scene).height, every=7), 95) > 5


def test_normals_are_the_slopes_of_the_height():
    with ocean.Renderer({"ripples": {"drops": [DROP]}, "camera": ABOVE}, (400, 400)) as renderer:
        frame = renderer.render(2.0, passes=("position", "normal"))
        x, _, z = np.moveaxis(frame.position[::3, ::3], -1, 0)
        rises = [
            renderer.height(x + dx, z + dz, 2.0) - renderer.height(x - dx, z - dz, 2.0)
            for dx, dz in ((0.15, 0), (0, 0.15))
        ]
    normals = np.stack([-rises[0], np.full_like(x, 0.3), -rises[1]], axis=-1)
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    assert angles_between(normals, np.array([0, 1, 0])).max() > 5
    assert angles_between(normals, frame.normal[::3, ::3]).max() < 0.6


def test_choppiness_narrows_crests():
    def share_above_the_level(choppiness):
        paddle = {"start": [-15, -20], "end": [-15, 20], "amplitude": 0.25, "period": 2}
        scene = {"ripples": {"paddles": [paddle], "choppiness": choppiness, "half_life": 6}}
        with ocean.Renderer(scene, (8, 8)) as renderer:
            return np.mean(renderer.height(np.linspace(-14, -6, 800), 0, 0.0) > 0)

    assert share_above_the_level(0) == pytest.approx(0.5, abs=0.02)
    assert share_above_the_level(1.5) < 0.42


def test_a_patch_has_no_step_at_its_edge():
    scene = {"ripples": {"rain": 5, "boundary": "reflect", "half_life": 1}}
    z = np.linspace(-15, 15, 300)
    with ocean.Renderer(scene, (8, 8)) as renderer:
        inside, edge, outside = (renderer.height(x, z, 0.0).std() for x in (15, 19.9, 20.1))
    assert outside == 0
    assert edge < 0.02 * inside


def test_far_ripples_do_not_shimmer():
    """Cells of 8 mm under pixels of 60 cm: the rain must have become a steady roughness."""
    overrides = {"camera": {"position": [0, 150, 0], "pitch": -90}, "waves": []}
    with ocean.Renderer(ocean.load_scene("rain", overrides), (180, 180), "low") as renderer:
        first, second = (renderer.render(time, passes="normal").normal for time in (12, 12.1))
    assert angles_between(first, second).max() < 0.1


@pytest.mark.parametrize("name", ["rain", "wave_machine"])
def test_a_frame_reached_by_playing_looks_like_one_reached_by_a_jump(name):
    with ocean.Renderer(name, (320, 180), "medium") as renderer:
        for time in np.arange(9, 12, 0.5):
            renderer.render(time)
        played = renderer.render(12).color
    assert compare(render(name, quality="medium", time=12).color, played).mean <= 0.02


def test_drawing_reads_nothing_back(device, resources, monkeypatch):
    scene, pipeline = ocean.load_scene("storm"), resources.own(Pipeline(device))
    pipeline.world.follow(scene)  # Loading reads the islands' heights.
    for kind in (moderngl.Texture, moderngl.TextureArray, moderngl.Buffer, moderngl.Framebuffer):
        for method in ("read", "read_into"):
            monkeypatch.setattr(kind, method, lambda *_, **__: pytest.fail("it read back"))
    targets = pipeline.draw(FramePlan(scene, 1.0, View(scene.camera, (64, 36)), QUALITIES["low"]))
    monkeypatch.undo()
    assert len(set(targets.colour.read())) > 20


def test_a_stone_raises_a_patch_that_goes_when_it_is_still(device, resources):
    scene, pipeline = ocean.load_scene({}), resources.own(Pipeline(device))
    pipeline.world.follow(scene)
    ripples = pipeline.world.wake_ripples(scene)
    ripples.throw(Stone((500.0, -30.0), time=1.0, radius=0.2))
    (surface,) = ripples.surfaces(1.05)
    heights = surface.at(np.array([[500.0, -30.0], [505.0, -30.0]]))[:, 1]
    assert heights[0] < -0.05
    assert heights[1] == 0
    assert ripples.update(60.0, np.zeros(2))["PATCHES"] == 0


def test_a_wall_is_a_solid_of_its_size():
    wall = {"start": [-5, 0], "end": [5, 0], "thickness": 2, "height": 1.5}
    scene = {"ripples": {"walls": [wall]}, "camera": ABOVE}
    frame = render(scene, size=(400, 400), passes=("mask", "position", "normal"))
    top = frame.position[frame.mask == 3]
    assert top.min(axis=0) == pytest.approx([-5, 1.5, -1], abs=0.08)
    assert top.max(axis=0) == pytest.approx([5, 1.5, 1], abs=0.08)
    assert frame.normal[200, 200, 1] > 0.99


def test_a_paddle_moves():
    paddle = {"start": [0, -5], "end": [0, 5], "amplitude": 0.2, "period": 2}
    with ocean.Renderer({"ripples": {"paddles": [paddle]}, "camera": ABOVE}, (400, 400)) as r:
        frames = [r.render(time, passes=("mask", "position")) for time in (0, 1, 2)]
    start, halfway, end = (frame.position[frame.mask == 3][:, 0].mean() for frame in frames)
    assert abs(start - halfway) > 0.4
    assert start == pytest.approx(end, abs=0.01)


def island_from_above(seed):
    island = {"position": [0, 0], "radius": 300, "height": 120}
    camera = {"position": [0, 20_000, 0], "pitch": -90, "fov": 3}
    scene = {"seed": seed, "islands": [island], "camera": camera}
    return render(scene, size=(600, 600), passes=("mask", "position", "color"))


def test_an_island_has_its_radius_its_height_and_a_shape_from_the_seed():
    frame, other = island_from_above(1), island_from_above(2)
    pixel = np.ptp(frame.position[..., 0]) / 599
    assert np.sqrt(np.sum(frame.mask == 2) / np.pi) * pixel == pytest.approx(300, rel=0.2)
    assert frame.position[..., 1].max() == pytest.approx(120, rel=0.08)
    assert set(np.unique(frame.mask)) == {1, 2}
    assert np.mean(frame.mask != other.mask) > 0.02
    assert np.array_equal(frame.color, island_from_above(1).color)


def test_a_shore_sends_ripples_back():
    ripples = {"size": 80, "half_life": 30, "drops": [DROP | {"position": [-25, 0]}]}
    island = {"position": [0, 0], "radius": 15}
    x, z = np.meshgrid(np.linspace(-30, -20, 40), np.linspace(-5, 5, 40))

    def late_motion(islands):
        with ocean.Renderer({"ripples": ripples, "islands": islands}, (8, 8)) as renderer:
            return max(np.abs(renderer.height(x, z, time)).max() for time in range(9, 16))

    assert late_motion([island]) > 5 * late_motion([])
