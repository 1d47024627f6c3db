"""Files that are dropped on the window, or named on the command line."""

from pathlib import Path

import numpy as np
import pytest

from tests.formats.ais_files import american, reports
from tests.formats.model_files import write_box
from tests.formats.panorama_files import write_panorama
from tests.helpers import render

CAMERA = {"camera": {"position": [300, 12, -40], "heading": 140, "pitch": -8}}


def shown(seat):
    return render(seat.session.scene, None, (160, 90), camera=seat.pilot.camera, passes=("mask",))


def test_a_model_is_put_to_sea_in_view(take_seat):
    seat = take_seat("calm", CAMERA)
    write_box(Path("Skiff é.STL"))
    for _ in range(2):
        seat.do(seat.session.open_file, Path("Skiff é.STL"))
    assert [each.name for each in seat.session.scene.objects] == ["Skiff é", "Skiff é 1"]
    rows, columns = np.nonzero(shown(seat).mask == 3)
    assert len(rows) > 30
    assert (columns.mean(), rows.mean()) == pytest.approx((80, 60), abs=15)
    assert seat.album.unsaved == ["the edits to calm"]


def test_a_panorama_becomes_the_sky_until_it_is_undone(take_seat):
    seat = take_seat("calm")
    before = seat.picture()
    seat.do(seat.session.open_file, Path(write_panorama(Path("sky.hdr"))))
    assert np.abs(seat.picture()[:10] - 1.0 * before[:10]).mean() > 10
    seat.do(seat.session.undo)
    assert np.array_equal(seat.picture(), before)
    assert not seat.album.unsaved


@pytest.mark.slow
def test_a_height_map_becomes_a_coast_that_the_camera_faces(take_seat):
    np.save("shore.npy", np.tile(np.linspace(40, -25, 120), (120, 1)))
    seat = take_seat("calm", CAMERA)
    seat.do(seat.session.open_file, Path("shore.npy"))
    assert seat.pilot.camera.heading == 270
    mask = shown(seat).mask
    assert (mask[:, 80] == 2).sum() > 8
    assert mask[-1, 80] == 1


def test_a_scene_opens_and_the_last_keeps_its_edits(take_seat):
    Path("mine.toml").write_text("seed = 77")
    seat = take_seat("calm")
    seat.session.edit({"seed": 5})
    seat.do(seat.session.open_file, Path("mine.toml"))
    assert (seat.session.scene.seed, seat.album.unsaved) == (77, ["the edits to calm"])
    seat.do(seat.session.pick_scene, "calm")
    assert seat.session.scene.seed == 5


@pytest.mark.parametrize("content", [b"", b"\xff\x00not what it says\n" * 40, None, "folder"])
def test_a_file_that_cannot_be_used_gets_one_line(take_seat, capfd, content):
    seat = take_seat("calm")
    scene = seat.session.scene
    suffixes = ["glb", "gltf", "obj", "stl", "ply", "exr", "hdr", "tif", "asc", "npy", "docx"]
    suffixes += ["toml"] if content else []  # An empty scene is a good one.
    for path in (Path(f"bad.{suffix}") for suffix in suffixes):
        if content == "folder":
            path.mkdir()
        elif content is not None:
            path.write_bytes(content)
        seat.do(seat.session.open_file, path)
        assert [path.name in line for line in seat.complaints] == [True]
        assert capfd.readouterr().err == f"ocean: {seat.complaints[0]}\n"
        assert seat.session.scene is scene


@pytest.mark.parametrize("name", ["ais.csv", "track.csv"])
def test_a_file_of_fixes_brings_the_camera_and_the_clock_to_a_vessel(take_seat, name):
    seat = take_seat(
        "calm", {"sky.utc": "2001-01-01T12:00", "earth": {"latitude": 1, "longitude": 2}}
    )
    text = american(reports("219000001", range(0, 900, 60), start=(9000, 500)))
    Path(name).write_text(text if name == "ais.csv" else text.replace("MMSI", "id"))
    seat.do(seat.session.open_file, Path(name))
    assert np.count_nonzero(shown(seat).mask == 3) > 30
    assert seat.session.clock.now() == pytest.approx(360 if name == "ais.csv" else 0, abs=5)
