"""What the window shows: sharpening, splashes, and what is drawn at its own size."""

import itertools

import numpy as np
import pytest

import ocean
from ocean.export.compare import compare
from ocean.gpu.shader import DrawProgram, Shader
from ocean.gpu.software.compilers import COMPILING
from ocean.progress import watched_by
from ocean.viewer.panel.favourites import with_force
from tests.conftest import device_taken_for
from tests.helpers import render
from tests.viewer.seat import Seat

SIZE = (480, 270)


def slowed(seat):
    """As a slow machine leaves it."""
    resolution = seat.session.resolution
    for _ in range(30):
        resolution.observe(5.0 * resolution.level.cost)
    assert seat.session.resolution.level.scale < 0.5
    seat.frame()
    return seat


@pytest.mark.slow
def test_a_still_view_sharpens_to_what_high_renders_and_then_ultra(take_seat):
    seat = slowed(take_seat("sunset", size=SIZE, quality=None))
    rendered, differences = render("sunset", None, SIZE, "high").color, []
    while seat.painter.refinements:
        differences.append(compare(rendered, seat.picture()).mean)
        seat.painter.refine()
    assert differences[0] > 0.1
    assert differences[1] < 0.002
    assert compare(render("sunset", None, SIZE, "ultra").color, seat.picture()).mean < 0.002
    assert not seat.painter.is_stale


@pytest.mark.parametrize("source", ["regatta", "storm"])
@pytest.mark.slow
def test_sharpening_that_is_cut_short_spoils_nothing(take_seat, source):
    seat = take_seat(source, size=(400, 240), quality=None)
    before = seat.picture()
    for turns_allowed in range(0, 10_000, 9):
        turns = itertools.count()

        def watch(_, turns=turns, allowed=turns_allowed):
            if next(turns) == allowed:
                raise KeyboardInterrupt

        try:
            with watched_by(watch):
                seat.painter.refine()
            break
        except KeyboardInterrupt:
            assert np.array_equal(seat.picture(), before)
    assert turns_allowed > 30
    assert compare(render(source, None, (400, 240), "high").color, seat.picture()).mean < 0.01


@pytest.mark.parametrize("aid", [{"grid.wireframe": True}, {"overlays.hook": {}}])
def test_overlays_and_the_grid_are_drawn_at_the_windows_size(take_seat, aid):
    flat = {"waves": [], "sky.cloud_cover": 0}
    blurred = slowed(take_seat("calm", flat | aid, SIZE, quality=None)).picture()
    plain, whole = (render("calm", flat | each, SIZE, "low").color for each in ({}, aid))

    def edges(picture):
        return np.abs(np.diff(picture.astype(int), axis=0)).max(axis=-1) > 25

    own = edges(whole) & ~edges(plain)
    assert own.sum() > 200
    assert edges(blurred)[own].mean() > 0.85


@pytest.mark.parametrize("source", ["open_sea", "calm", "gale"])
@pytest.mark.slow
def test_a_click_shows_in_the_next_frame_with_no_wait(take_seat, source):
    seat, tasks = take_seat(source, size=SIZE), []
    seat.painter.refine()  # Foam catches up with its time.
    before = seat.picture()
    seat.painter.pointer.press((0.5, 0.75))
    with watched_by(tasks.append):
        seat.frame()
        assert seat.painter.is_stale
        seat.frame()
    rows, columns = np.nonzero(np.abs(seat.picture() - 1.0 * before).max(axis=-1) > 30)
    assert len(rows) > 60
    assert (np.median(columns), np.median(rows)) == pytest.approx((240, 198), abs=10)
    assert not seat.painter.pipeline.seconds_behind
    assert not any(tasks)


@pytest.mark.slow
def test_the_sea_state_slides_smoothly(take_seat):
    """Against the difference that another seed makes, and through a change of tile."""
    seat, steps, tiles = take_seat("sunset", {"camera.position.1": 25}), [], set()
    other = np.abs(
        render(seat.session.scene, {"seed": 9}, (160, 90), "low").color - 1.0 * seat.picture()
    )
    for force in np.arange(5.3, 9, 0.1).tolist():
        before = seat.picture()
        seat.session.edit(with_force(seat.session.scene, force))
        seat.frame()
        steps.append(np.abs(seat.picture() - 1.0 * before).mean())
        tiles.add(seat.session.scene.water.tile_size)
        if len(tiles) == 2:
            break
    assert len(tiles) == 2
    assert 0 < max(steps) < 0.4 * other.mean()


@pytest.mark.parametrize("kind", ["software", "gpu"])
@pytest.mark.slow
def test_once_it_has_loaded_flying_waits_for_no_compiler(kind, in_tmp_path, monkeypatch):
    """llvmpipe compiles a program at its first draw, so linking it would not be enough."""
    met, apply = [], DrawProgram.bind

    def noting(program, inputs):
        met.append(program)
        apply(program, inputs)

    monkeypatch.setattr(Shader, "bind", noting)
    monkeypatch.setattr("ocean.render.core.profile.can_compile_aside", lambda: False)
    boats = [{"model": "motorboat", "position": [x, 300], "speed": 9} for x in (0, 40)]
    far_island = {"position": [3000, 3000], "radius": 300, "erosion": 0}
    things = {"objects": boats, "islands": [far_island], "sky.cloud_cover": 0.3}
    seat = Seat(device_taken_for(kind), "open_sea", things, (96, 54), quality="low")
    loaded, tasks = set(met), []
    places = [
        (0, -3, 0),
        (0, 0.1, 0),
        (3, 2, 310),
        (3000, 30, 3600),
        (3000, 400, 3100),
        (0, 5e3, 0),
    ]
    with watched_by(tasks.append):
        for place in places:
            seat.pilot.flight.camera = ocean.Camera(place, pitch=-15)
            seat.frame(0.1)
    seat.painter.release()
    assert COMPILING not in tasks
    assert set(met) == loaded
