"""Installed copies render from outside the checkout."""

import shutil
import subprocess

import numpy as np
import pytest

from ocean.export.images import load_image
from tests.helpers import ROOT, render, run_python


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, "-C", folder, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the working tree, so that what is tested includes uncommitted changes."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("ocean", "shaders", "configs"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Snapshot")
    return folder


def pip(*arguments):
    result = run_python("-m", "pip", *arguments, "--no-deps")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_copy_renders(kind, repository, tmp_path):
    requirement = f"git+{repository.as_uri()}"
    if kind == "wheel":
        pip("wheel", repository, "--wheel-dir", tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    pip("install", requirement, "--target", site)

    installed = {"cwd": tmp_path, "PYTHONPATH": str(site)}
    where = run_python("-c", "from ocean.assets import *; print(CONFIGS, SHADERS)", **installed)
    assert where.stdout == f"{site / 'ocean/configs'} {site / 'ocean/shaders'}\n"
    result = run_python(site / "bin/ocean", "render", "-o", "a.png", "--size", "64x36", **installed)
    assert result.returncode == 0, result.stderr
    assert np.array_equal(load_image(tmp_path / "a.png"), render("open_sea", size=(64, 36)).color)
