import base64
import json
from pathlib import Path

import numpy as np
import pytest

from ocean.assets import REFERENCES
from ocean.checks import trial
from ocean.export.images import load_image
from ocean.render.core import classify
from ocean.scene.files import built_in_scenes
from tests.helpers import run_python


@pytest.mark.slow
def test_doctor_reports_the_driver_and_can_require_a_gpu(ocean_command, device):
    result = ocean_command("doctor", "--json")
    report = json.loads(result.out)
    assert (result.status, report["ok"]) == (0, True)
    assert report["renderer"] == device.ctx.info["GL_RENDERER"]
    assert ocean_command("doctor", "--require-gpu").status == (3 if report["software"] else 0)


def test_doctor_notices_a_driver_that_draws_wrongly(ocean_command, monkeypatch):
    monkeypatch.setenv("OCEAN_FFT", "compute")
    monkeypatch.setattr(
        "ocean.gpu.fft.InverseFft.run",
        lambda fft: fft.signal.write(bytes(fft.layers * 256 * 256 * 8)),
    )
    result = ocean_command("doctor")
    assert result.status == 3
    assert "wrongly" in result.out


@pytest.mark.parametrize("pixel_class", [*range(8), classify.OPEN_WATER])
@pytest.mark.slow
def test_doctor_notices_any_class_of_pixel_that_is_stored_one_step_off(
    pixel_class, ocean_command, drawing_as, monkeypatch
):
    depth = classify.class_depth
    monkeypatch.setattr(classify, "class_depth", lambda k: depth(k) - (k == pixel_class) * 2**-23)
    monkeypatch.setattr(trial, "_try_the_surface", lambda: None)
    with drawing_as("software"):
        result = ocean_command("doctor")
    assert (result.status, "is not lit" in result.out) == (3, True)


def test_class_depths_are_stored_alike_whether_a_driver_rounds_or_truncates():
    depths = np.array([classify.class_depth(k) for k in range(classify.OPEN_WATER + 1)])
    assert np.array_equal(depths, depths.astype(np.float32))
    assert np.array_equal(2 * depths - 1, (2 * depths - 1).astype(np.float32))
    assert (depths * (2**24 - 1) % 1).max() < 0.01


@pytest.mark.slow
def test_the_references_are_current(ocean_command):
    result = ocean_command("check", "--against", REFERENCES, "--threshold", "0.01")
    assert result.status == 0, result.out
    assert sorted(path.stem for path in REFERENCES.iterdir()) == sorted(built_in_scenes())


@pytest.mark.slow
def test_the_report_holds_each_scenes_findings_and_a_picture_of_a_wrong_one(
    ocean_command, monkeypatch
):
    def wrong_for_calm(path):
        return load_image(path) // (2 if path.stem == "calm" else 1)

    def refuse(*_):
        raise RuntimeError("the driver fell over")

    scenes = {name: built_in_scenes()[name] for name in ("calm", "buoy", "sincos")}
    monkeypatch.setattr(trial, "draw_trial_frames", lambda: None)
    monkeypatch.setattr("ocean.scene.files.built_in_scenes", lambda: scenes)
    monkeypatch.setattr("ocean.render.sky.cloud_banks.CloudBankSet.march", refuse)
    monkeypatch.setattr("ocean.checks.comparison.load_image", wrong_for_calm)
    result = ocean_command("doctor", "--report", "out/report.json")
    report = json.loads(Path("out/report.json").read_text())
    calm, buoy, sincos = report["scenes"]
    assert (result.status, report["ok"], result.out.count("FAILED")) == (1, True, 2)
    assert report["limits"]["GL_MAX_TEXTURE_IMAGE_UNITS"] >= 16
    assert (sincos["problem"], "picture" in sincos) == (None, False)
    assert sincos["mean_flip"] < 0.01 < sincos["frame_ms"]
    assert buoy["problem"] == "RuntimeError: the driver fell over"
    Path("calm.png").write_bytes(base64.b64decode(calm["picture"].partition(",")[2]))
    assert load_image(Path("calm.png")).shape == (180, 320, 3)


def test_a_report_is_written_even_with_no_opengl(tmp_path):
    no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}
    result = run_python("-m", "ocean", "doctor", "--report", tmp_path / "a.json", **no_driver)
    assert result.returncode == 3
    assert "no driver" in json.loads((tmp_path / "a.json").read_text())["problem"]
