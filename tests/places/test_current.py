"""A current carries the waves, the foam, the wakes and whatever drifts."""

import numpy as np
import pytest

import ocean
from tests.helpers import pixel_errors, render

LAYERS = [
    {"model": "wind", "speed": 12},
    {"model": "gerstner", "direction": 70},
    {"model": "formula", "height": "0.2 * sin(x / 3 - t)"},
]
CURRENT, VELOCITY = {"speed": 1.5, "toward": 60}, 1.5 * np.array([0.75**0.5, 0, -0.5])
STILL, MOVING = {"waves": LAYERS}, {"waves": LAYERS, "current": CURRENT}


@pytest.mark.parametrize("count", [2, 200])
@pytest.mark.parametrize("time", [40.0, 1e6])
def test_the_sea_is_the_still_sea_carried_along(time, count):
    still, moving = ocean.Sea(STILL), ocean.Sea(MOVING)
    x, z = np.random.default_rng(0).uniform(-200, 200, (2, count))
    east, south = x + VELOCITY[0] * time, z + VELOCITY[2] * time
    assert moving.height(east, south, time) == pytest.approx(still.height(x, z, time), abs=1e-3)
    assert moving.normal(east, south, time) == pytest.approx(still.normal(x, z, time), abs=1e-2)
    assert moving.velocity(east, south, time) == pytest.approx(
        still.velocity(x, z, time) + VELOCITY, abs=1e-2
    )
    assert moving.flow(east, -5, south, time) == pytest.approx(
        still.flow(x, -5, z, time) + VELOCITY, abs=1e-2
    )


@pytest.mark.parametrize("kind", ["software", "gpu"])
def test_a_camera_that_drifts_sees_the_still_seas_picture(drawing_as, kind):
    def seen(scene, shift):
        camera = ocean.Camera(np.array([0, 12, 0]) + shift, pitch=-30)
        return render(
            scene, time=50, camera=camera, passes=("color", "foam", "position", "mask", "depth")
        )

    with drawing_as(kind):
        still, moving = seen(STILL, 0), seen(MOVING, 50 * VELOCITY)
    assert np.abs(moving.color.astype(int) - still.color).mean() < 0.5
    assert np.abs(moving.foam - still.foam).mean() < 0.02 * still.foam.mean()
    assert np.median(pixel_errors(moving, ocean.Sea(MOVING).height, 7)) < 1


def test_the_optical_flow_has_the_current():
    camera = ocean.Camera((0, 20, 0), pitch=-90)
    frame = render({"current": CURRENT}, camera=camera, passes="optical_flow")
    pixels = frame.intrinsics[0, 0] / 20 * ocean.Scene().sensor.flow_interval
    assert frame.optical_flow[90, 160] == pytest.approx(VELOCITY[::2] * pixels, rel=0.01)


@pytest.mark.parametrize(
    ("model", "shares"),
    [("liferaft", (0.02, 0.05)), ("swimmer", (0.005, 0.02)), ("rib", (0.02, 0.05))],
)
def test_a_drifter_goes_with_the_current_and_down_the_wind(model, shares):
    raft = {"model": model, "drifts": True, "position": [5, 5], "start": 100}
    sea = ocean.Sea(
        {"objects": [raft], "current": CURRENT, "wind": {"speed": 15, "direction": 270}}
    )
    start, end = sea.pose(0, [100, 700]).position
    leeway = (end - start) / 600 - VELOCITY
    assert (*start[::2], leeway[2]) == pytest.approx((5, 5, 0), abs=1e-6)
    assert shares[0] <= leeway[0] / 15 <= shares[1] + 1e-9


def test_a_drifter_rides_the_waves_as_it_would_in_still_water():
    raft = {"objects": [{"model": "liferaft", "drifts": True}]}
    still, moving = (ocean.Sea(each | raft).pose(0, np.arange(30.0)) for each in (STILL, MOVING))
    assert moving.position - np.outer(range(30), VELOCITY) == pytest.approx(
        still.position, abs=1e-3
    )


def test_only_what_floats_freely_drifts():
    with pytest.raises(ocean.SceneError, match=r"objects\.0\.drifts: is only for what floats"):
        ocean.load_scene({"objects": [{"model": "pier", "drifts": True}]})


def test_a_buoy_leans_downstream_by_the_square_of_the_speed():
    def lean(speed):
        pose = ocean.Sea(
            {"buoys": [{"position": [0, 0]}], "current": {"speed": speed, "toward": 90}}
        ).pose("buoy-0", 0)
        return pose.matrix[:3, 1]

    assert 0.02 < lean(1)[0] < 0.1
    assert lean(0.5)[::2] == pytest.approx((lean(1)[0] / 4, 0), abs=1e-3)


def test_a_moored_boat_leaves_the_wake_of_one_that_sails():
    def heights(scene, speed):
        with ocean.Renderer(
            scene | {"objects": [{"model": "tug", "heading": 270, "speed": speed}]}, (16, 9), "low"
        ) as renderer:
            return renderer.height(np.linspace(-20, 80, 200), 9, 0)

    moored = heights({"current": {"speed": 4, "toward": 90}}, 0)
    assert np.ptp(moored) > 0.1
    assert moored == pytest.approx(heights({}, 4), abs=1e-3)
