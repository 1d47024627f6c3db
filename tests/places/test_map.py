"""Coasts and tracks go where their own coordinates put them."""

import numpy as np
import pyproj
import pytest
from rasterio.transform import Affine

import ocean
from ocean.formats.tracks import read_track
from tests.formats.ais_files import ORIGIN, on_earth
from tests.formats.survey_files import HILL, UTM, about_middle, write_tiff
from tests.helpers import render


@pytest.mark.parametrize("origin", [(40.66, -74.04), (-17.0, 179.6), (78.2, 15.6), (0.0, 180.0)])
def test_the_map_is_an_azimuthal_equidistant_projection(origin):
    scene = ocean.load_scene({"earth": dict(zip(("latitude", "longitude"), origin, strict=True))})
    projection = pyproj.Proj(proj="aeqd", lat_0=origin[0], lon_0=origin[1], ellps="WGS84")
    east, north = 1e5 * np.sin(np.arange(12)), 1e5 * np.cos(np.arange(12))
    longitudes, latitudes = projection(east, north, inverse=True)
    assert np.array(scene.to_xz(latitudes, longitudes)) == pytest.approx(
        np.array([east, -north]), abs=0.01
    )
    assert scene.to_lat_lon(east[1], -north[1]) == pytest.approx(
        (latitudes[1], longitudes[1]), abs=1e-7
    )
    assert scene.to_xz(*origin) == (0, 0)


def test_a_scene_that_is_nowhere_says_so():
    with pytest.raises(ocean.SceneError, match=r"give it `earth\.latitude`"):
        ocean.load_scene("calm").to_xz(1, 2)


@pytest.mark.parametrize("crs", [UTM, "EPSG:4326"])
def test_a_coast_lies_where_its_coordinates_say(tmp_path, crs):
    """The file is 3° from its zone's meridian, so its own north is 2.6° from the true one."""
    middle, to_earth = (667_000, 6_650_000), pyproj.Transformer.from_crs(UTM, "EPSG:4326")
    centre, hill = (to_earth.transform(*np.add(middle, each)) for each in ((0, 0), HILL * (1, -1)))
    if crs == UTM:
        write_tiff(tmp_path / "a.tif", about_middle((10, 10), (100, 160), middle))
    else:
        grid = about_middle((2e-4, 1e-4), (100, 160), centre[::-1])

        def to_metres(east, north):
            places = to_earth.transform(centre[0] + north, centre[1] + east, direction="INVERSE")
            return places[0] - middle[0], places[1] - middle[1]

        write_tiff(tmp_path / "a.tif", Affine(*grid[:6]), crs=crs, to_metres=to_metres)
    coasts = [{"file": str(tmp_path / "a.tif"), "position": "Earth"}]
    scene = ocean.load_scene({"coasts": coasts, "earth": {"latitude": 59.9, "longitude": 17.9}})
    x, z = scene.to_xz(*hill)
    frame = render(
        scene,
        size=(96, 96),
        camera=ocean.Camera((x + 20, 900, z), pitch=-90, fov=30),
        passes="position",
    )
    places = frame.position[frame.position[..., 1] > 10]
    assert places[:, ::2].mean(axis=0) == pytest.approx((x, z), abs=4)


def test_a_coast_with_no_coordinates_cannot_be_put_on_the_earth(tmp_path):
    write_tiff(tmp_path / "a.tif", about_middle((10, 10), (100, 160)), crs=None)
    with pytest.raises(ocean.SceneError, match=r"coasts\.0\.position: .*names no projection"):
        ocean.load_scene({"coasts": [{"file": str(tmp_path / "a.tif"), "position": "earth"}]})


def track_scene(path, text, **keys):
    path.write_text(text)
    return ocean.load_scene(
        {"objects": [{"model": "rib", "track": str(path)}], "earth": ORIGIN} | keys
    )


def gpx(points):
    return (
        '<?xml version="1.0" encoding="UTF-8"?><gpx version="1.1" creator="a" '
        f'xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>{points}</trkseg></trk></gpx>'
    )


PLACES = [on_earth(100.0 * index, -50.0) for index in range(5)]
LAYOUTS = {
    "iso.csv": ("time,lat,lon", "2021-03-14T05:00:{s:02}Z,{lat:.7f},{lon:.7f}"),
    "zone.csv": (
        "Longitude;Latitude;Timestamp",
        "{lon:.7f};{lat:.7f};2021-03-14 03:30:{s:02}-01:30",
    ),
    "day first.csv": ("date,time,lat (deg),lng", "14/03/2021,05:00:{s:02},{lat:.7f} N,{lon:.7f}°E"),
    "month first.csv": ("DateTime,LAT,LON", "3/14/21 5:00:{s:02} AM,{lat:.7f},{lon:.7f}"),
    "metres.csv": ("time,x,z", "2021-03-14 05:00:{s:02},{x},-50"),
    "a.gpx": ("", '<trkpt lat="{lat}" lon="{lon}"><time>2021-03-14T05:00:{s:02}Z</time></trkpt>'),
}


def written(name, places=PLACES):
    header, row = LAYOUTS[name]
    rows = [
        row.format(s=10 * i, lat=lat, lon=lon, x=100 * i) for i, (lat, lon) in enumerate(places)
    ]
    return gpx("".join(rows)) if name.endswith("gpx") else "\n".join([header, *rows])


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_track_has_its_own_places_and_dates(tmp_path, name):
    from_first = ocean.Sea(track_scene(tmp_path / name, written(name))).pose(0, 20)
    assert (*from_first.position[::2], from_first.heading) == pytest.approx((200, -50, 90), abs=0.1)
    scene = track_scene(tmp_path / name, written(name), sky={"utc": "2021-03-14T04:59"}, time=60)
    assert ocean.Sea(scene).pose(0, 80).position[::2] == pytest.approx((200, -50), abs=0.1)


def test_with_no_origin_it_is_the_files_middle(tmp_path, caplog):
    scene = track_scene(tmp_path / "iso.csv", written("iso.csv"), earth={})
    assert ocean.Sea(scene).pose(0, 20).position[::2] == pytest.approx((0, 0), abs=1)
    ocean.load_scene(scene, {"seed": 1})
    assert caplog.text.count("the origin is this file's middle, 55.50045° N, 12.50316° E") == 1


def test_a_fix_that_no_boat_could_reach_is_passed_over(tmp_path, caplog):
    scene = track_scene(tmp_path / "a.gpx", written("a.gpx", [*PLACES[:2], (0, 0), *PLACES[3:]]))
    assert ocean.Sea(scene).pose(0, 20).position[::2] == pytest.approx((200, -50), abs=0.1)
    assert "passed over 1 of its fixes" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.csv", written("iso.csv", [each[::-1] for each in PLACES]), "seem to be swapped"),
        ("a.csv", written("iso.csv", [(120.1, 30), (120.1001, 30)]), "seem to be swapped"),
        ("a.csv", written("day first.csv").replace("14/", "04/"), "its day or its month first"),
        ("a.csv", written("iso.csv").replace("T05:00:20Z", " noon"), "line 4: time must be a date"),
        ("a.gpx", gpx('<trkpt lat="1" lon="2"/>'), "no track whose points have times"),
        ("a.gpx", written("a.gpx")[:200], "is not valid GPX"),
    ],
)
def test_a_bad_track_gets_one_clear_line(tmp_path, name, text, complaint):
    with pytest.raises(ocean.SceneError, match=complaint) as caught:
        track_scene(tmp_path / name, text)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("date", ["4 Mar 2021", "04-MAR-21", "March 4, 2021"])
def test_a_month_may_be_named(tmp_path, date):
    (path := tmp_path / "t.csv").write_text(f'time,x,z\n"{date} 05:00",0,0\n"{date} 05:01",60,0')
    assert read_track(path).span == (1614834000, 1614834060)


def test_a_spreadsheets_count_of_days_is_not_taken_for_seconds(tmp_path):
    (path := tmp_path / "t.csv").write_text("time,lat,lon\n44259.2083,55,12\n44259.209,55,12.001")
    with pytest.raises(ocean.SceneError, match="count of days"):
        read_track(path)
