"""Tracks, in a scene and in CSV files as people save them."""

import numpy as np
import pytest

import ocean
from ocean.scene.attachments import content_of

PLAIN = "time,x,z\n0,0.5,-12\n40.5,90.125,-1200\n"
POINTS = [(0, (0.5, -12)), (40.5, (90.125, -1200))]


def scene_with(track):
    return ocean.load_scene({"waves": [], "objects": [{"model": "liferaft", "track": track}]})


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "voyage.csv").write_bytes(text.encode(encoding))
        return content_of(scene_with(str(tmp_path / "voyage.csv")).objects[0]).track

    return read


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", " , "),
        PLAIN.replace("-", "−"),
        PLAIN.replace("\n", ",,\n,,,,\n"),
        PLAIN.replace("time,x,z", "Time (s),X [m],Z"),
        PLAIN.replace("time,x,z", '"time", "x", "z"'),
        f"# {PLAIN}",  # As numpy.savetxt writes it.
        f"Harbour trial, day 2\n\n{PLAIN}",
        f'{PLAIN}# moored, at last\n#50,1,2\n"# and, then",,\n#####\ntime,x,z\n',
        ',z,note,time,x\n0,-12,"off, at last",0,.5\n1,-1.2E+03,,40.5,90.125',
    ],
)
def test_a_track_is_read_however_it_was_saved(read, text):
    assert [(point.time, point.position) for point in read(text)] == POINTS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_is_read(read, encoding):
    [point] = read("time,x,z,heading (°)\n1,2,3,45\n", encoding)
    assert (point.time, point.position, point.heading) == (1, (2, 3), 45)


@pytest.mark.parametrize("blank", ["", "NA", "nan", "n/a"])
def test_a_heading_may_be_left_out(read, blank):
    assert [p.heading for p in read(f"time,x,z,heading\n0,0,0,90\n1,1,0,{blank}")] == [90, None]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no header row with the columns time, x, z"),
        ("time,easting,northing\n0,1,2", "no header row with the columns time, x, z"),
        ("time,x,z\n", "from 1 to 100,000 rows"),
        ("time,x,z,x\n0,1,2,3", "line 1: has the column x twice"),
        (f"{PLAIN}\n40.5,0,0", "line 5: has the time of line 3, and another place"),
        (f"{PLAIN}50,1", "line 4: z must be a number"),
        (f"{PLAIN}50,1,5,2,5", "is under no column"),
        (f"{PLAIN}12:00:30,1,2", "line 4: time must be a number, not '12:00:30'"),
        (f"{PLAIN}#VALUE!,1,2", "line 4: time must be a number, not '#VALUE!'"),
        (f"{PLAIN}#N/A,1,2", "line 4: time must be a number, not '#N/A'"),
        (f'{PLAIN}50,"1,200",2', "line 4: '1,200' could be 1200 or 1.200"),
        ("time;x;z\n0;0,5;0\n1;1.200;0", "line 3: '1.200' could be 1200 or 1,200"),
        ("time,x (deg),z\n0,1,2", "x (deg) needs a unit of length"),
        ("time,x,z (north)\n0,1,2", "z is 'north'"),
        ("time,x,y,z\n0,0,0,1.2\n9,30,40,1.3", "z may be the height"),
        ("time,x,y,z\n0,0,500,1.2\n9,30,500,1.3", "z may be the height"),
        (f"{PLAIN}50,nan,2", "line 4: x must be a number"),
        (f"{PLAIN}50,1e9,2", "line 4: position"),
        pytest.param(PLAIN + "x" * 200_000, "line 4: is not valid CSV", id="a vast cell"),
    ],
)
def test_a_bad_track_gets_one_line(read, text, complaint):
    with pytest.raises(ocean.SceneError) as caught:
        read(text)
    [line] = str(caught.value).splitlines()
    assert "voyage.csv" in line
    assert complaint in line


def test_points_in_a_scene_must_be_in_order():
    with pytest.raises(ocean.SceneError, match=r"objects\.0\.track\.1\.time: must be later"):
        scene_with([{"time": 2, "position": [0, 0]}, {"time": 1, "position": [5, 0]}])


def test_a_track_is_found_beside_its_scene_and_read_again_once_changed(tmp_path):
    source = tmp_path / "scene.toml"
    source.write_text('waves = []\n[[objects]]\nmodel = "liferaft"\ntrack = "voyage.csv"')
    with pytest.raises(ocean.SceneError, match=r"voyage\.csv: cannot be read"):
        ocean.load_scene(source)
    scenes = []
    for x in (20, 60):
        (tmp_path / "voyage.csv").write_text(f"time,x,z\n0,0,5\n20,{x},5\n")
        scenes.append(ocean.load_scene(source))
        pose = ocean.Sea(scenes[-1]).pose(0, 10)
        assert (*pose.position[::2], pose.heading) == pytest.approx((x / 2, 5, 90), abs=0.01)
    assert scenes[0] != scenes[1]


@pytest.mark.parametrize(
    "text",
    [
        "time (min),x [km],z (km),heading (rad)\n1.5,0.3048,-0.1852,3.14159265",
        "time_ms,x_ft,z/nm,heading_deg\n90000,1000,-0.1,180",
        "time,x,z,heading\nh,cm,[mm],°\n0.025,30480,-185200,180",
        "Time in seconds,x (feet east),z,x_error,heading (true)\n90,1000,-185.2,7,180",
        "time (s of day),x (US survey ft),z,heading (0.1 deg)\n90,1000,-185.2,1800",
        "time,x (yards),z,heading\n90,333.33333,-185.2,180",
        "time,x,y,z,heading\n90,304.8,0.4,-185.2,180",
        'time,x,z,heading\n90,"304.8",-185.2,900',
    ],
)
def test_units_are_converted(read, text):
    [point] = read(text)
    assert (point.time, *point.position, point.heading) == pytest.approx((90, 304.8, -185.2, 180))


def test_an_unknown_unit_gets_a_notice(read, caplog):
    read("time,x (cables),z\n0,1,2")
    assert "x (cables) names no known unit" in caplog.text


def test_rows_are_sorted_and_repeats_dropped(read):
    assert [p.time for p in read("time,x,z\n9,1,1\n2,0,0\n9,1,1\n4,5,5")] == [2, 4, 9]


def test_missing_headings_keep_the_boats_leeway_through_a_turn(read):
    turn = np.arange(0, 200, 10)
    places = 200 * np.array([1 - np.cos(np.radians(turn)), -np.sin(np.radians(turn))])
    given = np.where((turn > 40) & (turn < 130), 511, turn + 7)
    rows = (",".join(map(str, row)) for row in zip(turn, *places, given, strict=True))
    headings = [p.heading for p in read("\n".join(["time,x,z,heading", *rows]))]
    assert headings == pytest.approx(turn + 7, abs=0.01)


def test_a_table_of_poses_is_a_track_however_much_it_heaves(read):
    text = "frame,time,name,x,y,z,heading,pitch,roll\n0,0,a,0,-3,1,90,0,0\n1,5,a,20,3,1,90,0,0"
    assert [point.position for point in read(text)] == [(0, 1), (20, 1)]


def test_a_track_past_the_limit_is_refused(read):
    with pytest.raises(ocean.SceneError, match="100,000 rows, and has more"):
        read("time,x,z\n" + "".join(f"{i},0,0\n" for i in range(100_002)))
