"""Vessels from AIS files."""

import csv
import gzip
import json
import os
import pickle
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import zstandard

import ocean
from ocean.bodies.lamps import lamps_of
from ocean.bodies.traffic import traffic_of
from ocean.scene.writing import scene_to_toml
from tests.formats.ais_files import ORIGIN, american, danish, reports, write, write_crowd
from tests.helpers import render

MINUTES = np.arange(0, 601, 60)
TUG = list(reports("219000001", MINUTES, start=(-1500, -200)))
YACHT = list(
    reports("019000002", MINUTES[2:8], (30, -60), 0, 0, 2, type=36, length=12, beam=4, heading=511)
)
ABOVE = ocean.Camera((0, 900, -200), pitch=-90, fov=50)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ais.csv"


def test_a_vessel_exists_from_its_first_fix_to_its_last(path):
    sea = ocean.Sea(write(path, TUG + YACHT, objects=[{"model": "rib", "name": "own"}]))
    assert sea.names == ["own", "019000002", "219000001"]
    tug = sea.pose("219000001", 330)
    assert (*tug.position[::2], tug.heading, *tug.velocity) == pytest.approx(
        (150, -200, 90, 5, 0, 0), abs=0.1
    )
    yacht = sea.pose("019000002", [119, 120, 420, 421])
    for values in (yacht.position, yacht.velocity, yacht.matrix[:, 0], yacht.heading[:, None]):
        assert np.isnan(values).all(axis=1).tolist() == [True, False, False, True]
    assert np.isnan(sea.pose("019000002", 0).position).all()


def test_it_is_drawn_and_labelled_only_while_it_exists(path):
    with ocean.Renderer(write(path, TUG + YACHT), (640, 640), "low") as renderer:
        both, later = (renderer.render(time, ABOVE, "instance") for time in (300, 430))
        far = renderer.render(300, ocean.Camera((0, 900, 9000), 180, -60), "instance")
    yacht, tug = both.objects
    assert (yacht.name, yacht.label, yacht.instance) == ("019000002", "sailboat", 1)
    assert (tug.label, tug.vessel_name, tug.instance) == ("tug", "BOAT 219000001", 2)
    metres = 900 / both.intrinsics[0, 0]
    assert np.diff(np.reshape(tug.box, (2, 2)), axis=0)[0] * metres == pytest.approx(
        (30, 10.8), abs=1.5
    )
    assert (later.objects, far.objects) == ([], [])


@pytest.mark.parametrize(
    "layout", ["danish", "semicolons", "zip", "gz", "zst", "utf-16", "cp1252", "unix"]
)
def test_every_layout_gives_the_same_vessels(path, layout):
    rows = [
        row | {"name": "SØLYST, NO 2".replace(",", "," * (layout not in ("danish", "semicolons")))}
        for row in TUG
    ]
    text = american(rows)
    expected = ocean.Sea(write(path, text)).pose("219000001", MINUTES)
    path = path.with_name(f"other.{layout if layout in ('zip', 'gz', 'zst') else 'csv'}")
    if layout == "zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("day/1.csv", american(rows[:5]))
            archive.writestr("day/2.CSV", american(rows[5:]))
            archive.writestr("__MACOSX/day/._1.csv", b"\0\5")
    else:
        unix = "mmsi,timestamp,lat,lon,heading,name,length,width,type\n" + "".join(
            f"{r['mmsi']},{1614834000 + 60 * i},{r['lat']:.6f},{r['lon']:.6f},90,"
            f'"{r["name"]}",30,10,52\n'
            for i, r in enumerate(rows)
        )
        content = {
            "danish": danish(rows).encode(),
            "semicolons": danish(rows).replace(",", ";").replace(".", ",").encode(),
            "gz": gzip.compress(text.encode()),
            "zst": zstandard.compress(text.encode()),
            "unix": unix.encode(),
        }
        path.write_bytes(content.get(layout) or text.encode(layout))
    scene = ocean.load_scene({"earth": ORIGIN, "traffic": [{"file": str(path)}]})
    assert ocean.Sea(scene).pose("219000001", MINUTES) == expected
    (vessel,) = traffic_of(scene).fleet.vessels
    assert (vessel.name.replace(",", ""), vessel.type_code, vessel.length) == (
        "SØLYST NO 2",
        52,
        30,
    )


def test_a_fix_is_the_antennas_place(path):
    sea = ocean.Sea(write(path, danish(TUG, antenna="25,5,2,8")))
    assert sea.pose("219000001", 300).position[::2] == pytest.approx((10, -197), abs=0.1)


def test_two_files_are_one_traffic(path):
    keys = write(path, TUG[:5])
    keys["traffic"] += write(path.with_name("later.csv"), TUG[4:])["traffic"]
    sea = ocean.Sea(keys)
    assert sea.names == ["219000001"]
    assert sea.pose("219000001", [30, 570]).position[:, 0] == pytest.approx([-1350, 1350], abs=0.1)


def test_a_moored_vessel_lies_still_whatever_its_fixes_do(path):
    random = np.random.default_rng(0)
    rows = list(reports("1", MINUTES, speed=0, jitter=3, heading=511))
    rows += reports("2", MINUTES[::2], (200, 0), speed=0, heading=20)
    rows += reports("2", MINUTES[1::2], (240, 0), speed=0, heading=200)  # A second antenna.
    rows = [row | {"course": random.uniform(0, 360)} for row in rows]
    sea, times = ocean.Sea(write(path, rows)), np.arange(0, 601, 5)
    for name in sea.names:
        pose = sea.pose(name, times)
        headings = np.unwrap(pose.heading, period=360)
        assert np.abs(headings[12:] - headings[:-12]).max() < 30
        assert np.ptp(pose.position, axis=0).max() < 0.01


def test_a_vessel_does_not_overshoot_its_stop(path):
    rows = [
        *reports("1", MINUTES[:4], speed=9),
        *reports("1", MINUTES[4:], (1700, 0), speed=0, jitter=2),
    ]
    east = ocean.Sea(write(path, rows)).pose("1", np.arange(0, 601, 2)).position[:, 0]
    assert east.max() == pytest.approx(east[-1], abs=0.01)
    assert east[-1] == pytest.approx(1700, abs=3)


def test_a_fix_that_no_ship_could_reach_is_passed_over(path, caplog):
    rows = [
        row | {"lat": row["lat"] + 0.05 * (index in (0, 4, 5))} for index, row in enumerate(TUG)
    ]
    rows.append(TUG[0] | {"lat": 91, "lon": 181, "date": TUG[7]["date"].replace(second=9)})
    south = ocean.Sea(write(path, rows)).pose("219000001", np.arange(0, 540, 10)).position[:, 2]
    assert south == pytest.approx(-200, abs=0.5)
    assert "passed over 3 of its fixes, which no ship could have reached" in caplog.text


@pytest.mark.parametrize(
    ("said", "label", "has_sails", "lamps"),
    [
        ({"type": 36, "speed": 3.0}, "sailboat", True, 3),
        ({"type": 36, "speed": 0}, "sailboat", False, 1),
        ({"type": 36, "speed": 0, "status": 5}, "sailboat", False, 0),
        ({"type": 30, "speed": 3.0}, "fishing_boat", False, 4),
        ({"type": 80, "speed": 0, "status": 1, "length": 180}, "ship", False, 10),
        ({"type": 60, "speed": 0, "status": 5, "length": 90}, "ferry", False, 8),
        ({"type": "", "speed": 3.0, "length": "", "beam": ""}, "boat", False, 4),
    ],
)
def test_its_model_its_sails_and_its_lights_follow_from_what_it_says(
    path, said, label, has_sails, lamps
):
    scene = ocean.load_scene(write(path, reports("1", MINUTES, **said), wind={"speed": 6}))
    looks = traffic_of(scene).body(0).looks_at(300)
    assert (looks.label, len(lamps_of(looks))) == (label, lamps)
    assert any(part.material.is_cloth for part in looks.shape.model.parts) == has_sails


def test_only_vessels_that_can_be_seen_are_made(path):
    scene = ocean.load_scene(
        write_crowd(path, 2000, 3, 300_000), {"time": 60, "earth.curved": True}
    )
    render(scene, size=(160, 90), passes="instance")
    assert 0 < traffic_of(scene).body.cache_info().currsize < 20


def test_a_near_vessel_is_drawn_where_the_sea_says_and_leaves_its_wake(path):
    scene = write(path, TUG, waves=[{"model": "jonswap", "hs": 2, "tp": 7}], time=300)
    camera = ocean.Camera((0, 12, 60), mount="219000001", stabilised=True, pitch=-8)
    with ocean.Renderer(scene, (160, 90), "low") as renderer:
        (tug,) = renderer.render(camera=camera, passes="instance").objects
        astern = np.linspace(-90, -30, 40)
        wake = renderer.height(astern, -200, 300) - ocean.Sea(scene).height(astern, -200, 300)
    true = ocean.Sea(scene).pose("219000001", 300)
    assert tug._body.position == pytest.approx(true.position, abs=1e-6)
    assert abs(true.position[1]) > 0.05
    assert np.ptp(wake) > 0.1


def test_a_scene_with_traffic_is_saved_and_pickled(path):
    scene = ocean.load_scene(write(path, TUG))
    assert ocean.load_scene(tomllib.loads(scene_to_toml(scene))) == scene
    path.unlink()
    assert pickle.loads(pickle.dumps(ocean.Sea(scene))).names == ["219000001"]


def test_bounds_keep_a_part_of_a_file(path):
    keys = write(path, TUG + YACHT)
    keys["traffic"][0]["bounds"] = [55.5, 12.4, 55.501, 12.6]
    assert ocean.Sea(keys).names == ["019000002"]


SWAPPED = [row | {"lat": row["lon"], "lon": row["lat"]} for row in TUG]


@pytest.mark.parametrize(
    ("text", "keys", "complaint"),
    [
        (american(SWAPPED), {"earth": {}}, "seem to be swapped: only then do its vessels follow"),
        (american(SWAPPED[:2]), {}, "seem to be swapped, or else those of"),
        (
            american(TUG).replace("2021-03-04T", "04/03/2021 "),
            {},
            "'04/03/2021 05:00:00' could have its day",
        ),
        (
            american(TUG),
            {"sky": {"utc": "2021-03-05"}},
            "runs from 2021-03-04 05:00:00 to 2021-03-04 05:10",
        ),
        (
            american(TUG).replace("219000001,", "2.19E+08,"),
            {},
            "a spreadsheet has rounded its MMSIs",
        ),
        (american(TUG).replace("MMSI", "id"), {}, "give the file as an object's `track`"),
        (american([]), {}, "has no row with an MMSI"),
        (american(TUG), {"objects": [{"model": "rib", "name": "219000001"}]}, "taken by a vessel"),
    ],
)
def test_a_bad_file_gets_one_clear_line(path, text, keys, complaint):
    with pytest.raises(ocean.SceneError, match=complaint) as caught:
        ocean.load_scene(write(path, text) | keys)
    assert "\n" not in str(caught.value)


def test_a_time_outside_the_file_gets_a_notice(path, caplog):
    ocean.load_scene(write(path, TUG, time=700))
    assert "time: 700 s is outside the file" in caplog.text


def test_names_stay_text(ocean_command, path):
    rows = [row | {"name": "=1+1 <b>"} for row in YACHT]
    scene = ocean.load_scene(write(path, rows, camera={"position": [30, 5, 0]}))
    Path("scene.toml").write_text(scene_to_toml(scene))
    arguments = ("--size", "160x90", "--quality", "low", "--poses", "poses.csv", "-o", "a.npz")
    assert ocean_command("render", "scene.toml", "--passes", "instance", *arguments).status == 0
    with Path("poses.csv").open() as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["camera", "'019000002"]
    (record,) = json.loads(str(np.load("a.npz")["ocean"]))["objects"]
    assert (record["name"], record["vessel_name"]) == ("019000002", "=1+1 <b>")


@pytest.mark.skipif(
    "OCEAN_REAL_AIS" not in os.environ, reason="it needs a real MarineCadastre file"
)
def test_real_fixes_are_near_their_vessels():
    scene = ocean.load_scene({"traffic": [{"file": (path := os.environ["OCEAN_REAL_AIS"])}]})
    table, names, misses = (
        pd.read_csv(path, parse_dates=["BaseDateTime"]),
        ocean.Sea(scene).names,
        [],
    )
    table["time"] = (table.BaseDateTime - table.BaseDateTime.min()).dt.total_seconds()
    for mmsi, own in table.groupby("MMSI"):
        places = (
            traffic_of(scene).fleet.voyage(names.index(str(mmsi))).at(own.time.to_numpy()).places
        )
        misses += np.hypot(*places.T - scene.to_xz(own.LAT, own.LON)).tolist()
    assert np.percentile(misses, 95) < 15


def test_a_lidar_of_few_columns_meets_a_small_vessel_far_off(path):
    moored = reports("219000003", MINUTES, (0, -400), 90, 0, length=30, beam=10)
    decoy = reports("219000004", MINUTES, (60, 60), 90, 0)
    lidar = ocean.Lidar((0, 2, 0), elevations=[0], columns=1, max_range=5000)
    with ocean.Renderer(write(path, [*moored, *decoy], waves=[], time=300), (8, 8)) as renderer:
        assert renderer.scan(lidar).range.item() == pytest.approx(395, abs=2)


def test_a_far_vessels_label_has_the_level_pose_that_it_is_drawn_in(path):
    far = reports("219000003", MINUTES, (0, -3000), 90, 0, length=60)
    scene = write(path, far, waves=[{"model": "jonswap", "hs": 1.5, "tp": 7}], time=300)
    (vessel,) = render(scene, camera=ocean.Camera((0, 30, 0)), passes=("instance",)).objects
    assert (vessel.pose.pitch, vessel.pose.roll) == pytest.approx((0, 0), abs=1e-6)


def test_the_pose_of_an_absent_vessel_cannot_place_an_object(path):
    scene = write(path, YACHT, objects=[{"model": "rib", "name": "own"}])
    with pytest.raises(ocean.SceneError, match="not finite"):
        render(scene, None, (8, 8), poses={"own": ocean.Sea(scene).pose("019000002", -100)})
