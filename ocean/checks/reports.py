"""The outcomes of a run of checks, as one HTML page and as JUnit XML."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ocean.checks.outcome import Outcome
from ocean.errors import SceneError
from ocean.export.atomic import check_writable
from ocean.version import __version__

# What XML 1.0 cannot hold, even escaped. A file's name may have any of it.
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CLOSE_UP_REGIONS, _LEAST_CLOSE_UP_PIXELS = 3, 40


def check_report_path(path: Path, *suffixes: str) -> None:
    """Refuse a name that is not a report's, since it may be a scene's or a test's."""
    if path.suffix.lower() not in suffixes:
        raise SceneError(f"{path}: the name of this report must end in {suffixes[0]}")
    check_writable(path)


def html_report(outcomes: Sequence[Outcome]) -> bytes:
    """Return a page that holds its own pictures, with the failures first."""
    import jinja2

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"base64": lambda data: base64.b64encode(data).decode(), "close_up": _close_up}
    ordered = sorted(outcomes, key=lambda each: (each.ok, "thumbnail" in each.pictures, each.name))
    page = pages.get_template("report.html").render(outcomes=ordered, version=__version__)
    return _as_text(page).encode()


def junit_report(outcomes: Sequence[Outcome]) -> bytes:
    """Return one suite, with a case for each scene."""
    totals = {
        "name": "ocean check",
        "tests": str(len(outcomes)),
        "failures": str(sum(not each.ok for each in outcomes)),
        "errors": "0",
        "time": f"{sum(each.seconds for each in outcomes):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, skipped="0")
    for each in outcomes:
        named = {"classname": "ocean check", "name": each.name, "time": f"{each.seconds:.3f}"}
        case = ElementTree.SubElement(suite, "testcase", named)
        if each.ok:
            detail = ElementTree.SubElement(case, "system-out")
        else:
            detail = ElementTree.SubElement(case, "failure", message=each.verdict)
        detail.text = "\n".join([each.verdict, *each.change_lines])
    ElementTree.indent(root)
    text = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{_as_text(text)}\n'.encode()


def _as_text(text: str) -> str:
    return _NOT_TEXT.sub("\ufffd", text)


def _close_up(outcome: Outcome) -> dict[str, Any]:
    """Return the square around the worst region: its corner and its side, in pixels."""
    assert outcome.worst_box
    left, top, right, bottom = outcome.worst_box
    side = min(max(_CLOSE_UP_REGIONS * (right - left), _LEAST_CLOSE_UP_PIXELS), *outcome.size)
    centres = (left + right) // 2, (top + bottom) // 2
    x, y = (
        min(max(centre - side // 2, 0), whole - side)
        for centre, whole in zip(centres, outcome.size, strict=True)
    )
    return {"x": x, "y": y, "side": side}
