"""Installed copies render from outside the checkout."""

import shutil
import subprocess

import numpy as np
import pytest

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


@pytest.mark.parametrize("kind", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_an_installed_copy_renders_a_ship_and_runs_the_plugin(kind, repository, tmp_path):
    requirement = f"git+{repository.as_uri()}"
    if kind == "wheel":
        pip("wheel", repository, "--wheel-dir", tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    pip("install", requirement, "--target", site)

    installed = {"cwd": tmp_path, "PYTHONPATH": str(site)}
    where = run_python("-c", "from ocean.assets import *; print(CONFIGS, SHADERS)", **installed)
    assert where.stdout == f"{site / 'ocean/configs'} {site / 'ocean/shaders'}\n"
    options = ("shipping_lane", "-o", "a.npz", "--passes", "color,mask", "--size", "64x36")
    result = run_python(site / "bin/ocean", "render", *options, "--quality", "low", **installed)
    assert result.returncode == 0, result.stderr
    with np.load(tmp_path / "a.npz") as passes:
        assert (passes["mask"] == 3).sum() > 30
        assert np.array_equal(passes["color"], render("shipping_lane", None, (64, 36), "low").color)
    (tmp_path / "test_sea.py").write_text(
        "def test_sea(ocean_screenshot): ocean_screenshot('calm', size=(16, 9), quality='low')"
    )
    result = run_python("-m", "pytest", "--ocean-update", "--ocean-report=r.html", **installed)
    assert "test_sea" in (tmp_path / "r.html").read_text(encoding="utf-8"), result.stdout
