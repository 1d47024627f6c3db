import re

import pytest

import ocean
from tests.helpers import ROOT, run_python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [
        pytest.param(block, id=f"{page.stem}-{index}")
        for page in PAGES
        for index, block in enumerate(pattern.findall(page.read_text(encoding="utf-8")))
    ]


def test_the_scene_reference_is_current():
    made = run_python(ROOT / "scripts/scene_reference.py").stdout
    assert made == (ROOT / "docs/scene-reference.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, tmp_path):
    result = run_python("-c", code, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("text", blocks("toml"))
def test_scene_examples_load(text, tmp_path):
    (tmp_path / "example.toml").write_text(text, encoding="utf-8")
    assert ocean.load_scene(tmp_path / "example.toml") != ocean.load_scene({})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
