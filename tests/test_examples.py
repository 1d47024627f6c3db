import json
import re
import shutil

import cv2
import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import binary_dilation

import ocean
from ocean.scene.objects import BUILT_IN_LABELS
from tests.formats.ais_files import on_earth, reports, write
from tests.helpers import GL_4_1, GPU_PATH, ROOT, render, run_python, run_script


@pytest.fixture
def run_example(in_tmp_path, capsys):
    def run_example(name, *arguments):
        """The numbers that it prints."""
        path = ROOT / "examples" / f"{name}.py"
        run_script(path, *arguments)
        return [float(each) for each in re.findall(r"-?\d+\.\d+", capsys.readouterr().out)]

    return run_example


@pytest.mark.slow
def test_the_training_set_is_varied_and_its_sheet_has_boxes(run_example, tmp_path):
    run_example("training_set")
    coco = json.loads((tmp_path / "set/annotations.json").read_text())
    assert (len(coco["images"]), len(coco["categories"])) == (
        12,
        len(set(BUILT_IN_LABELS.values())),
    )
    sheet = np.asarray(Image.open(tmp_path / "contact_sheet.png"))
    assert (sheet == (255, 255, 0)).all(axis=-1).sum() > 20 * len(coco["annotations"]) > 400


@pytest.mark.slow
def test_the_stereo_pair_gives_the_true_range(run_example, tmp_path):
    by_disparity, distance = run_example("stereo_pair")
    assert by_disparity == pytest.approx(distance, rel=0.05)
    k, d, r, t = map(np.array, json.loads((tmp_path / "calibration.json").read_text()).values())
    to_depth = cv2.stereoRectify(k, d, k, d, (640, 360), r, t[:, None])[4]
    assert 1 / to_depth[3, 2] == pytest.approx(1.2)


@pytest.mark.slow
def test_the_control_loop_reaches_its_heading_and_stays_afloat(run_example, tmp_path):
    heading, above = run_example("control_loop")
    assert (heading, above) == (pytest.approx(40, abs=3), pytest.approx(0, abs=0.5))
    assert len(list(tmp_path.glob("frames/*.png"))) == 30


@pytest.mark.slow
def test_a_height_map_is_seen_from_its_beach(run_example, tmp_path):
    np.save(tmp_path / "shore.npy", np.tile(np.linspace(6, -12, 90), (90, 1)))
    x, z, seaward = run_example("your_coast", "shore.npy", "10")
    assert (x, z) == pytest.approx((-210, 0), abs=20)
    assert seaward == pytest.approx(90, abs=5)
    with Image.open(tmp_path / "beach.png") as beach, Image.open(tmp_path / "air.png") as air:
        assert beach.size == air.size


@pytest.mark.slow
def test_traffic_is_replayed_from_its_fastest_vessel(run_example, tmp_path):
    times = np.arange(0, 601, 60)
    rows = [*reports("1", times, speed=6), *reports("2", times, (0, 900), speed=1)]
    write(tmp_path / "ais.csv", rows)
    latitude, longitude, *_ = run_example("replay_traffic", "ais.csv")
    assert (latitude, longitude) == pytest.approx(on_earth(6 * 300 - 90, 25), abs=3e-4)
    assert len(list(tmp_path.glob("*.png"))) == 4


def test_every_example_is_short():
    lengths = [len(each.read_bytes().splitlines()) for each in (ROOT / "examples").glob("*.py")]
    assert 20 < min(lengths) <= max(lengths) < 60


CUBE = """import runpy, sys, numpy
cube = runpy.run_path(sys.argv.pop(1))["FloatingCube"]
class Once(cube):
    def on_render(self, time, frame_time):
        super().on_render(3.0, frame_time)
        print(self.ctx.error)
        pixels = numpy.frombuffer(self.wnd.fbo.read(), "u1").reshape(180, 320, 3)[::-1]
        numpy.save("window.npy", pixels)
        self.wnd.close()
Once.run()"""


@pytest.mark.slow
@pytest.mark.parametrize("driver", [{}, GPU_PATH | GL_4_1], ids=["software", "4.1"])
def test_the_cube_floats_in_a_window(driver, display, tmp_path):
    example = ROOT / "examples/floating_cube.py"
    options = ("--size", "320x180", "--samples", 4)
    result = run_python("-c", CUBE, example, *options, cwd=tmp_path, DISPLAY=display, **driver)
    assert (result.returncode, "GL_NO_ERROR" in result.stdout) == (0, True), result.stderr
    window = np.load(tmp_path / "window.npy").astype(int)
    frame = render("open_sea", time=3, camera=ocean.Camera((0, 5, 0), pitch=-14))
    is_cube = window[..., 0] > window[..., 2] + 60
    assert np.abs(window - frame.color)[~binary_dilation(is_cube, iterations=2)].mean() < 1
    # Of 3 m, 15 m away, about half stands out of the water.
    assert 0.5 < is_cube.sum() / (3 * frame.intrinsics[0, 0] / 15) ** 2 < 1.1


@pytest.mark.slow
def test_the_scripted_viewer_runs_to_its_end(display):
    result = run_python(ROOT / "examples/scripted_viewer.py", 2, DISPLAY=display)
    assert (result.stdout, result.stderr) == ("The wind rose to 12.0 m/s\n", "")


@pytest.mark.slow
def test_the_pytest_file_stores_and_then_passes(tmp_path):
    shutil.copy(ROOT / "examples/test_screenshots.py", tmp_path)
    assert "5 stored" in run_python("-m", "pytest", "--ocean-update", cwd=tmp_path).stdout
    assert "5 of 5 match" in run_python("-m", "pytest", cwd=tmp_path).stdout
