"""What a hull does to the water that it meets: its bow wave, its spray and the foam around it."""

import numpy as np
import pytest
import trimesh

import ocean
from tests.helpers import GRAVITY, render

HALF_ANGLE, DRAFT, BEAM, LENGTH = np.radians(20), 6, 30, 160
HEAD_SEA = {"model": "gerstner", "wavelength": 40, "amplitude": 1.1, "direction": 0}


@pytest.fixture
def wedge(tmp_path):
    """A wall-sided hull. It is at the origin at time 0, going north."""
    shoulder = LENGTH / 2 - BEAM / 2 / np.tan(HALF_ANGLE)
    half = [(0, LENGTH / 2), (BEAM / 2, shoulder), (BEAM / 2, -LENGTH / 2)]
    corners = [(side * x, y, z) for x, z in half for side in (-1, 1) for y in (0, 14)]
    trimesh.convex.convex_hull(corners).export(tmp_path / "wedge.stl")
    return {"model": str(tmp_path / "wedge.stl"), "draft": DRAFT}


def beside_the_bow(gap):
    abaft = np.arange(0, 30, 0.25)
    return abaft * np.tan(HALF_ANGLE) + gap, abaft - LENGTH / 2


def spray_of(scene, camera, time, monkeypatch):
    """Where the sprites of hulls change the picture."""
    sprayed = render(scene, time=time, camera=camera, passes="hdr").hdr
    with monkeypatch.context() as patch:
        patch.setattr("ocean.render.objects.prepared.draw_hull_spray", lambda *_: None)
        dry = render(scene, time=time, camera=camera, passes="hdr").hdr
    return np.abs(sprayed - dry).sum(axis=-1) > 0.1 * dry.sum(axis=-1)


@pytest.mark.parametrize("speed", [5, 8])
def test_a_wedge_raises_the_bow_wave_of_noblesses_formula(wedge, speed):
    froude = speed / np.sqrt(GRAVITY * DRAFT)
    wanted = 2.2 * speed**2 / GRAVITY * np.tan(HALF_ANGLE) / (np.cos(HALF_ANGLE) * (1 + froude))
    camera = ocean.Camera((9, 45, 8 - LENGTH / 2), pitch=-90, fov=40)
    with ocean.Renderer({"objects": [wedge | {"speed": speed}]}, (240, 240), "high") as renderer:
        answered = renderer.height(*beside_the_bow(0.1), 0).max()
        ahead = renderer.height(0, -LENGTH / 2 - 10, 0)
        frame = renderer.render(0, camera, ("position", "mask"))
    drawn = frame.position[frame.mask == 1][:, 1].max()
    print(f"bow wave: {answered:.2f} m, and {drawn:.2f} m as drawn, against {wanted:.2f} m")
    assert (answered, drawn) == pytest.approx((wanted, wanted), rel=0.3)
    assert abs(ahead) < 0.05 * wanted


def test_a_bow_wave_leaves_the_hull_white_and_with_spray(wedge, monkeypatch):
    scene = {"objects": [wedge | {"speed": 8}]}
    camera = ocean.Camera((14, 70, 15 - LENGTH / 2), pitch=-90, fov=40)
    frame = render(scene, time=0, camera=camera, passes=("position", "mask", "foam"))
    x, y, z = frame.position[frame.mask == 1].T
    gaps, abaft = x - (z + LENGTH / 2) * np.tan(HALF_ANGLE), z + LENGTH / 2
    near, later = (gaps[np.argmax(y * (np.abs(abaft - at) < 1) * (x > 0))] for at in (4, 20))
    assert near < 0.3 < 1 < later
    assert frame.foam[frame.mask == 1][(y > 1) & (abaft > 8)].mean() > 0.7
    assert spray_of(scene, camera, 0, monkeypatch).mean() > 0.01


def test_a_bow_throws_its_spray_higher_when_it_slams(wedge, monkeypatch):
    def highest(waves, time):
        scene = {"objects": [wedge | {"speed": 6}], "waves": waves}
        camera = ocean.Camera((150, 8, 10 - LENGTH / 2 - 6 * time), heading=270, pitch=0, fov=12)
        rows = np.flatnonzero(spray_of(scene, camera, time, monkeypatch).sum(axis=1) > 4)
        return 8 + (90 - rows.min()) / 90 * 140 * np.tan(np.radians(6))

    calm = highest([HEAD_SEA | {"amplitude": 0.01}], 0)
    assert max(highest([HEAD_SEA], time) for time in (0, 1, 2)) > calm + 2


def test_waves_burst_on_a_fixed_structure_and_leave_foam_around_it(tmp_path, monkeypatch):
    trimesh.creation.box((10, 16, 10)).export(tmp_path / "caisson.stl")
    caisson = {"model": str(tmp_path / "caisson.stl"), "floats": False}
    calm, rough = (
        {"objects": [caisson], "waves": [HEAD_SEA | {"amplitude": each}]} for each in (0.02, 1.1)
    )
    beside = ocean.Camera((40, 4, 0), heading=270, pitch=0, fov=30)
    assert not spray_of(calm, beside, 0, monkeypatch).any()
    assert max(spray_of(rough, beside, time, monkeypatch).mean() for time in (0, 1.7, 3.4)) > 0.01

    above = ocean.Camera((0, 200, 0), pitch=-90, fov=15)
    frame = render(rough, time=0, camera=above, passes=("foam", "position", "mask"))
    gaps = np.where(frame.mask == 1, np.abs(frame.position[..., ::2]).max(axis=-1) - 5, np.nan)
    assert frame.foam[gaps < 1].mean() > 0.25
    assert frame.foam[gaps > 15].max() < 0.01
