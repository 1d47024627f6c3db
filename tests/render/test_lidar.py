import numpy as np
import pytest
import trimesh

import ocean

LEVEL = ocean.Lidar((0, 3, 0), elevations=np.linspace(-0.5, 3, 8), columns=2048, max_range=230)


def scan_of(scene, lidar, **arguments):
    with ocean.Renderer(scene, (8, 8), "low") as renderer:
        return renderer.scan(lidar, **arguments)


@pytest.fixture
def wall(tmp_path):
    """Gives a scene and its poses: a wall 40 m wide, whose near face is that far to the east."""
    trimesh.creation.box((40, 30, 2)).export(tmp_path / "wall.stl")
    item = {"model": str(tmp_path / "wall.stl"), "floats": False, "draft": 5, "name": "wall"}
    item |= {"up": "+y", "forward": "-z", "length": 2}
    return lambda away, turn=0: (
        {"objects": [item]},
        {"wall": ocean.Pose((away + 1 / np.cos(np.radians(turn)), 0, 0), heading=90 + turn)},
    )


@pytest.mark.parametrize(("away", "turn"), [(5, 0), (50, 40), (200, 0), (190, 35)])
def test_ranges_to_a_wall_are_within_2_cm(away, turn, wall):
    scene, poses = wall(away, turn)
    scan = scan_of(scene, LEVEL, poses=poses)
    up, around = np.radians(LEVEL.elevations)[:, None], np.radians(np.arange(2048) / 2048 * 360)
    expected = (
        away * np.cos(np.radians(turn)) / np.cos(up) / np.sin(around - np.radians(turn) + 1e-12)
    )
    local = (scan.position - poses["wall"].position) @ poses["wall"].matrix[:3, :3]
    is_face = (scan.instance == 1) & (np.abs(local[..., 0]) < 19)
    assert is_face.sum() > 0.7 * 8 * 2048 * np.arctan(20 * np.cos(np.radians(turn)) / away) / np.pi
    assert np.abs(scan.range - expected)[is_face].max() < 0.02
    assert np.linalg.norm(scan.position - (0, 3, 0), axis=-1)[is_face] == pytest.approx(
        scan.range[is_face]
    )


def test_fog_and_max_range_shorten_its_reach(wall):
    def sees(away, **sky):
        scene, poses = wall(away)
        return (scan_of(scene | {"sky": sky}, LEVEL, poses=poses).mask == 3).any()

    assert (sees(225), sees(235)) == (True, False)
    assert (sees(150, visibility=150), sees(40, visibility=150)) == (False, True)


def test_water_mostly_returns_nothing_but_foam_and_facing_facets_do():
    lidar = ocean.Lidar((0, 9, 0), elevations=[-88, -85, *np.linspace(-30, -5, 14)], columns=512)
    breeze, gale = ({"waves": [{"model": "wind", "speed": speed}]} for speed in (6, 20))
    calm, rough = scan_of(breeze | {"water": {"foam": 0}}, lidar), scan_of(gale, lidar)
    foamless = scan_of(gale | {"water": {"foam": 0}}, lidar)
    assert (calm.mask[:2] == 1).mean() > 0.5
    assert (calm.mask[2:] > 0).mean() < 0.01
    assert (foamless.mask[2:] > 0).mean() < 0.03 < (rough.mask[2:] > 0).mean() < 0.5
    x, y, z = rough.position[rough.mask == 1].T
    assert np.median(np.abs(y - ocean.Sea(gale).height(x, z, 0))) < 0.05
    assert np.array_equal(np.isinf(rough.range), rough.mask == 0)
    assert np.array_equal(np.isnan(rough.position).all(axis=-1), rough.intensity == 0)


def test_it_rides_its_mount_and_its_columns_run_clockwise(tmp_path):
    scene = {
        "objects": [{"model": "motorboat", "name": "own", "heading": 90}],
        "buoys": [{"position": [0, 30]}],
    }
    lidar = ocean.Lidar((0, 6, 0), mount="own", elevations=np.linspace(-12, 0, 32), columns=720)
    scan = scan_of(scene, lidar)
    assert np.nonzero(scan.instance == 2)[1].mean() == pytest.approx(180, abs=2)

    scan.save(tmp_path / "a.ply")
    scan.save(tmp_path / "a.npz")
    assert np.array_equal(trimesh.load(tmp_path / "a.ply").vertices, scan.position[scan.mask > 0])
    with np.load(tmp_path / "a.npz") as stored:
        assert np.array_equal(stored["range"], scan.range)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"elevations": [0, 95]}, "each elevation must be a number within 90"),
        ({"elevations": []}, "elevations must be a list of 1 to"),
        ({"elevations": [np.nan]}, "not nan"),
        ({"columns": 0}, "columns must be a whole number"),
        ({"max_range": -1}, "max_range must be above 0"),
        ({"pitch": 100}, "Lidar: pitch"),
        ({"mount": "ghost"}, "lidar.mount: 'ghost' names no object"),
    ],
)
def test_an_impossible_lidar_gets_one_line(keys, message):
    with pytest.raises(ocean.SceneError, match=message) as error:
        scan_of({}, ocean.Lidar(**keys))
    assert "\n" not in str(error.value)


def test_a_boat_about_as_small_as_a_beam_is_wide_gives_no_echo_from_beyond_it():
    boat = {"model": "tug", "length": 12, "position": [0, -400], "heading": 90}
    lidars = [
        ocean.Lidar((0, y, 0), elevations=[0], columns=1, max_range=5000) for y in (2, 2.5, 3)
    ]
    with ocean.Renderer({"waves": [], "objects": [boat]}, (8, 8)) as renderer:
        ranges = [renderer.scan(each).range.item() for each in lidars]
    assert ranges == pytest.approx([400] * 3, abs=3)
