"""`measured` waves, from small files written here, and from real ones where they are at hand."""

import gzip
import math
import os
import pickle
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import ocean
from ocean.scene.attachments import content_of
from ocean.waves.sea_states import wave_field
from tests.helpers import write_buoy

REAL_FILES = Path(os.environ.get("OCEAN_SPECTRA", "real-spectra"))


def measured(file, **keys):
    return ocean.load_scene({"waves": [{"model": "measured", "file": file, **keys}]})


def sea_state(scene):
    """Hs from the heights, and the direction from how the peak waves lean as they rise."""
    x, z = np.random.default_rng(0).uniform(-4000, 4000, (2, 6000))
    sea = ocean.Sea(scene)
    hs = 4 * sea.height(x, z, 0).std()
    cascade = wave_field(scene).cascades[0]
    rings = np.rint(np.sqrt(cascade.tile.wavenumbers * 9.81) / math.tau / 0.005).astype(int)
    at_peak = rings == np.bincount(rings.ravel(), cascade.variances.ravel()).argmax()
    east, south = cascade.variances[at_peak] @ cascade.tile.wavevectors[at_peak]
    return hs, math.degrees(math.atan2(-east, south)) % 360


def assert_sea_state(scene, hs, direction):
    found_hs, found_direction = sea_state(scene)
    miss = 0 if direction is None else (found_direction - direction + 180) % 360 - 180
    print(f"measured: Hs {found_hs / hs - 1:+.1%}, {miss:+.1f} deg")
    assert found_hs == pytest.approx(hs, rel=0.05)
    assert abs(miss) < 15


@pytest.mark.parametrize("historical", [False, True])
def test_a_buoys_files_give_its_sea(tmp_path, historical):
    path = write_buoy(tmp_path, historical)
    assert_sea_state(measured(path), hs=2, direction=250)
    assert_sea_state(measured(path, time="2021-03-04 01:10"), hs=1, direction=70)
    assert_sea_state(measured(path, direction=10), hs=2, direction=10)
    assert content_of(measured(path).waves[0]).density.min() >= 0


def test_the_waves_really_travel_away_from_their_direction(tmp_path):
    sea = ocean.Sea(measured(write_buoy(tmp_path)))
    x, z = np.random.default_rng(0).uniform(-2000, 2000, (2, 3000))
    east, _, south = sea.height(x, z, 0) @ sea.velocity(x, z, 0)
    assert math.degrees(math.atan2(-east, south)) % 360 == pytest.approx(250, abs=8)


def test_a_tail_of_short_waves_is_added(tmp_path):
    last = wave_field(measured(write_buoy(tmp_path))).cascades[-2]
    assert last.tile.longest_wave < 6  # The file stops at 0.4 Hz, which is 10 m.
    assert np.trace(last.slope_covariance) > 0.002


def test_a_scene_keeps_its_record_and_compares_by_it(tmp_path):
    (tmp_path / "here").mkdir()
    path = write_buoy(tmp_path / "here")
    scene = measured(path)
    pickled, height = pickle.dumps(scene), ocean.Sea(scene).height(0, 0, 0)
    copy = measured(shutil.copytree(path.parent, tmp_path / "there") / path.name)
    assert (copy, hash(copy)) == (scene, hash(scene))
    assert measured(path, choppiness=0) != scene

    path.write_text(path.read_text().replace(" 04 02 ", " 04 00 "))
    assert measured(path) != scene
    shutil.rmtree(path.parent)
    for kept in (scene, pickle.loads(pickled), ocean.load_scene(scene, {"sky.exposure": 1})):
        assert ocean.Sea(kept).height(0, 0, 0) == height


def test_the_record_is_named_and_a_changed_file_is_read_again(tmp_path):
    path = write_buoy(tmp_path)
    assert str(measured(path).waves[0].record) == "4.data_spec at 2021-03-04 02:00 UTC: Hs 2.00 m"
    in_another_zone = measured(path, time="2021-03-04T03:00+02:00")
    assert "01:00" in str(in_another_zone.waves[0].record)
    path.write_bytes(gzip.compress(path.read_text().replace(" 04 02 ", " 04 00 ").encode("utf-16")))
    assert "01:00" in str(measured(path).waves[0].record)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"time": "2021-03-05"}, "it runs from 2021-03-04 01:00 to 2021-03-04 03:00 UTC"),
        ({"time": "2021-03-04T03:00"}, "the record at 2021-03-04 03:00 holds only missing values"),
        ({"time": "soon"}, "must be a date and time"),
        ({"site": 1}, "has no site 1"),
        ({"format": "swan"}, "cannot be read as the format 'swan'"),
        ({"format": "grib"}, 'must be "awac" or'),
        ({"file": "gone.spec"}, "gone.spec: cannot be read"),
        ({"file": __file__}, "spectrum"),
    ],
)
def test_bad_input(tmp_path, keys, expected):
    with pytest.raises(ocean.SceneError) as caught:
        measured(**{"file": write_buoy(tmp_path), **keys})
    assert expected in str(caught.value)


def test_a_missing_extra_gives_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "wavespectra", None)
    with pytest.raises(ocean.SceneError, match=r"ocean-renderer\[spectra\]"):
        measured(write_buoy(tmp_path))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("writer", ["to_swan", "to_ww3", "to_netcdf", "to_json", "to_octopus"])
def test_other_formats_are_recognised_by_their_content(tmp_path, writer):
    from wavespectra.construct import construct_partition

    frequencies, directions = np.linspace(0.04, 0.4, 37), np.arange(0.0, 360, 10)
    spectrum = construct_partition(
        freq_kwargs={"freq": frequencies, "fp": 0.1, "hs": 3},
        dir_kwargs={"dir": directions, "dm": 120, "dspr": 20},
    )
    dataset = spectrum.expand_dims(time=[np.datetime64("2021-03-04", "ns")], site=[1])
    dataset = dataset.to_dataset(name="efth")
    dataset = dataset.assign(lon=("site", [10.0]), lat=("site", [20.0]))
    getattr(dataset.spec, writer)(str(tmp_path / "made.nc"))
    path = (tmp_path / "made.nc").rename(tmp_path / "sea [1].dat")
    assert_sea_state(measured(path), hs=3, direction=120)


@pytest.mark.skipif(not REAL_FILES.is_dir(), reason="OCEAN_SPECTRA names no wavespectra samples")
@pytest.mark.parametrize(
    ("name", "time", "hs", "direction"),
    [
        ("41010.data_spec", None, 1.12, 196),
        ("41010.data_spec", "2020-06-01T00:50", 0.82, 92),
        ("41010w2019part.txt.gz", "2019-02-06T00:40", 1.90, 29),
        ("44004w2000.txt", "2000-01-01", 1.29, None),
        ("swanfile.spec", "2016-10-11", 1.72, 249),
        ("ww3file.nc", "2014-12-01", 0.74, 209),
    ],
)
def test_real_files(name, time, hs, direction):
    assert_sea_state(measured(REAL_FILES / name, time=time), hs, direction)
