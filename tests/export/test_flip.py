import numpy as np
import pytest
from PIL import Image

from ocean.export.flip import flip_errors
from tests.helpers import ROOT

flip_evaluator = pytest.importorskip("flip_evaluator", reason="it has no wheel for this Python")


def screenshot(name):
    with Image.open(ROOT / "screenshots" / f"{name}.png") as image:
        return np.asarray(image.convert("RGB"))


@pytest.mark.parametrize("change", ["another scene", "shifted", "noise", "tiny"])
def test_it_is_the_authors_own_flip(change):
    first = screenshot("regatta")[: 3 if change == "tiny" else None]
    noise = np.random.default_rng(0).integers(-2, 3, first.shape)
    second = {
        "another scene": screenshot("sunset"),
        "shifted": np.roll(first, 1, axis=1),
    }.get(change, (first + noise).clip(0, 255).astype(np.uint8))
    pair = [np.ascontiguousarray(each, np.float32) / 255 for each in (first, second)]
    theirs, mean, _ = flip_evaluator.evaluate(*pair, "LDR", applyMagma=False)
    ours = flip_errors(first, second)
    assert np.abs(ours - theirs[..., 0]).max() < 1e-3
    assert ours.mean() == pytest.approx(mean, rel=1e-3)
