"""Screenshots in your own tests.

pytest test_screenshots.py --ocean-update              # once; commit screenshots/
pytest test_screenshots.py --ocean-report report.html  # in CI
"""

import pytest

import ocean

HARBOUR = {
    "base": "calm",
    "camera": {"position": [0, 5, 0], "heading": 0},
    "objects": [{"name": "own", "model": "motorboat", "position": [-6, -35], "heading": 60}],
    "buoys": [{"position": [20, -150], "flag": False}],
}


def test_harbour(ocean_screenshot):
    ocean_screenshot(HARBOUR, size=(480, 270))


@pytest.mark.parametrize("sun", [4, 50])
def test_time_of_day(ocean_screenshot, sun):
    ocean_screenshot(ocean.load_scene(HARBOUR, {"sky.sun_elevation": sun}), size=(480, 270))


def test_our_own_pose(ocean_screenshot):
    with ocean.Renderer(HARBOUR, size=(480, 270)) as renderer:
        upright = renderer.render(poses={"own": ocean.Pose((0, 0, -25))})
        heeled = renderer.render(poses={"own": ocean.Pose((0, 0, -25), roll=12)})
    ocean_screenshot(upright, name="upright")
    ocean_screenshot(heeled, name="heeled")
    assert not ocean.compare(upright, heeled).matches
