import os

import numpy as np
import pytest

import ocean
from ocean.export.atomic import write_whole
from ocean.export.images import load_image, save_image


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(28, "No space left on device"), ocean.SceneError),
        (KeyboardInterrupt, KeyboardInterrupt),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(failure, raised, tmp_path, monkeypatch):
    def fail(_):
        raise failure

    path = tmp_path / "sea.png"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_whole(path, b"new")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_replacing_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert real.read_bytes() == b"new"
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "name", ["folder.png", "file/sea.png", "sea.gif", "sea", "x" * 300 + ".png"]
)
def test_unwritable_outputs_are_named(name, in_tmp_path):
    (in_tmp_path / "folder.png").mkdir()
    (in_tmp_path / "file").touch()
    with pytest.raises(ocean.SceneError, match=name):
        save_image(np.zeros((2, 2, 3), np.uint8), in_tmp_path / name)


def test_jpeg(tmp_path):
    pixels = np.full((16, 16, 3), (20, 90, 200), np.uint8)
    save_image(pixels, tmp_path / "sea.JPG")
    assert (tmp_path / "sea.JPG").read_bytes().startswith(b"\xff\xd8")
    assert np.abs(load_image(tmp_path / "sea.JPG") - pixels.astype(int)).max() <= 2
