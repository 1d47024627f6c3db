"""pytest is run in a folder of its own, as a user would."""

import pytest

from tests.helpers import run_python

TESTS = """import os, ocean, pytest
SMALL = dict(size=(48, 32), quality="low")

def test_file(ocean_screenshot):
    ocean_screenshot("harbour.toml", **SMALL)

class TestFrames:
    @pytest.mark.parametrize("name", ["<a/b>"])
    def test_twice(self, ocean_screenshot, name):
        with ocean.Renderer("calm", **SMALL) as renderer:
            ocean_screenshot(renderer.render(), name="dusk")
            ocean_screenshot(renderer.render(time=3), name="dusk", threshold=0.03)
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/test_sea.py").write_text(TESTS)
    (tmp_path / "tests/harbour.toml").write_text('base = "calm"')
    return lambda *options: run_python("-m", "pytest", *options, cwd=tmp_path, PYTEST_ADDOPTS=None)


@pytest.mark.slow
def test_from_missing_pictures_to_a_report_under_xdist(project, tmp_path):
    missing, folder = project(), tmp_path / "tests/screenshots"
    assert ("2 failed" in missing.stdout, "--ocean-update" in missing.stdout) == (True, True)
    assert not folder.exists()

    assert project("--ocean-update").returncode == 0
    twice = "TestFrames.test_twice[%3Ca%2Fb%3E]-dusk"
    assert {each.stem for each in folder.iterdir()} == {"test_file", twice, f"{twice}.1"}

    (tmp_path / "tests/harbour.toml").write_text('base = "calm"\nsky.exposure = 2')
    changed = project("-n2", "--ocean-report", "out/report.html")
    assert "1 failed, 1 passed" in changed.stdout
    assert "changed sky.exposure" in changed.stdout
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "1 of 3 screenshots failed" in page
    assert page.index("test_file") < page.index("test_twice")
    assert page.count("data:image/png") == 3


def test_two_tests_cannot_share_a_picture(project, tmp_path):
    (tmp_path / "tests/test_other.py").write_text(TESTS)
    result = project("--ocean-update", "-k", "test_file")
    assert ("2 failed" in result.stdout, "would share a screenshot" in result.stdout) == (
        True,
        True,
    )
    assert not (tmp_path / "tests/screenshots").exists()


def test_unused_it_imports_nothing_heavy(project, tmp_path):
    (tmp_path / "test_light.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    assert 'ocean.pytest_plugin' in sys.modules\n"
        "    assert not {'numpy', 'pydantic', 'moderngl', 'PIL', 'jinja2'} & set(sys.modules)\n"
    )
    result = project("test_light.py", "-p", "no:hypothesispytest")
    assert result.returncode == 0, result.stdout
    assert "screenshots" not in result.stdout


@pytest.mark.slow
def test_one_file_run_alone_leaves_anothers_picture_unless_its_test_has_moved(project, tmp_path):
    def update(file):
        return project(f"tests/{file}", "--ocean-update", "-k", "test_file")

    (tmp_path / "tests/test_other.py").write_text(TESTS)
    assert update("test_sea.py").returncode == 0
    assert "would share a screenshot with test_sea.py" in update("test_other.py").stdout
    (tmp_path / "tests/test_sea.py").write_text("")
    assert update("test_other.py").returncode == 0
