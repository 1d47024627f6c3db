"""`ScreenshotFixture`: what a test gets as `ocean_screenshot`."""

import os
import re
import zlib
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pytest

from ocean.checks.comparison import checked_limits
from ocean.checks.limits import USUAL_MEAN_FLIP
from ocean.checks.screenshot import Screenshot, write_failure
from ocean.errors import OceanError, SceneError
from ocean.export.images import read_record
from ocean.export.inputs import Inputs
from ocean.render.frame import Frame
from ocean.scene import SceneSource, load_scene
from ocean.scene.files import find_scene
from ocean.scene.loading import files_read

_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f"%*/:<>?\\|]')  # Windows allows the fewest.
_LONGEST_NAME_BYTES = 150
_TESTS_BY_FILE = pytest.StashKey[dict[tuple[Path, str], list[str]]]()


class ScreenshotFixture:
    """For one test. It adds each `Outcome` to a list, as a dict."""

    def __init__(
        self, test: pytest.Item, folders: pytest.TempPathFactory, outcomes: list[dict[str, Any]]
    ) -> None:
        self._test, self._folders, self._outcomes = test, folders, outcomes
        self._uses: Counter[str] = Counter()

    def __call__(
        self,
        scene: SceneSource | Frame,
        name: str | None = None,
        threshold: float = USUAL_MEAN_FLIP,
        region_threshold: float | None = None,
        *,
        size: tuple[int, int] | None = None,
        quality: str = "high",
    ) -> None:
        """Fail the test unless a scene's picture, or a frame, matches the stored one.

        `size` and `quality` are for a scene. The size is the stored picture's, or else 640 × 360.
        """
        __tracebackhide__ = True
        try:
            limits, folder = checked_limits(threshold, region_threshold), self._test.path.parent
            screenshot = Screenshot(self._name(name), folder / "screenshots", limits, size, quality)
            screenshot = replace(screenshot, test_file=self._test.path.name)
            self._check_is_its_own(screenshot.path)
            failure = self._check(screenshot, _subject(scene, folder))
        except OceanError as error:
            raise error.with_traceback(None) from None  # Its message is complete.
        if failure:
            pytest.fail(failure)

    def _check(self, screenshot: Screenshot, subject: Any) -> str | None:
        options = self._test.config.option
        if options.ocean_update:
            scene = subject._metadata.scene if isinstance(subject, Frame) else subject
            Inputs(files_read([], scene)).protect(screenshot.path)
            outcome = screenshot.store(subject)
        else:
            outcome = screenshot.check(subject, "pytest --ocean-update")
        name = f"{self._test.nodeid.partition('::')[0]}: {outcome.name}"
        pictures = outcome.pictures if options.ocean_report else {}
        self._outcomes.append(asdict(replace(outcome, name=name, pictures=pictures)))
        if outcome.ok:
            return None
        paths = write_failure(outcome, self._folders.mktemp("ocean"))
        return "\n".join([outcome.verdict, *outcome.change_lines, *map(str, paths)])

    def _check_is_its_own(self, picture: Path) -> None:
        """A test of the same name may be in a file beside this one, which this run leaves out."""
        test = self._test
        owner = test.path.parent / Path(str(read_record(picture).get("test_file"))).name
        definition = f"def {test.name.partition('[')[0]}(".encode()
        if owner != test.path and owner.is_file() and definition in owner.read_bytes():
            raise SceneError(
                f"{test.nodeid} would share a screenshot with {owner.name}; rename one"
            )

    def _name(self, given: str | None) -> str:
        """A name that is used again gets a number, as in syrupy."""
        test = self._test
        if len(sharing := _tests_by_file(test.session).get(_file_key(test), [])) > 1:
            raise SceneError(f"{' and '.join(sharing)} would share a screenshot; rename one")
        name = _stem(test) if given is None else f"{_stem(test)}-{given}"
        earlier = self._uses[name.casefold()]
        self._uses[name.casefold()] += 1
        return _as_file_name(f"{name}.{earlier}" if earlier else name)


def _subject(source: Any, folder: Path) -> Any:
    """A scene's file is looked for beside the test, and then from the working folder."""
    if isinstance(source, Frame):
        return source
    if isinstance(source, str | os.PathLike):
        try:
            source = find_scene(source, folder)
        except SceneError:
            if not Path(source).exists():
                raise
    return load_scene(source)


def _stem(test: pytest.Item) -> str:
    classes = [each.name for each in test.listchain() if isinstance(each, pytest.Class)]
    return ".".join([*classes, test.name])


def _file_key(test: pytest.Item) -> tuple[Path, str]:
    return test.path.parent, _stem(test).casefold()


def _tests_by_file(session: pytest.Session) -> dict[tuple[Path, str], list[str]]:
    if _TESTS_BY_FILE not in session.stash:
        tests = session.stash.setdefault(_TESTS_BY_FILE, {})
        for each in session.items:
            if "ocean_screenshot" in getattr(each, "fixturenames", ()):
                tests.setdefault(_file_key(each), []).append(each.nodeid)
    return session.stash[_TESTS_BY_FILE]


def _as_file_name(name: str) -> str:
    """Different names stay different, on every system."""
    encoded = _UNSAFE_IN_A_NAME.sub(lambda match: f"%{ord(match[0]):02X}", name).encode()
    if len(encoded) > _LONGEST_NAME_BYTES:
        encoded = encoded[:_LONGEST_NAME_BYTES] + b"~%08x" % zlib.crc32(encoded)
    return encoded.decode(errors="ignore")
