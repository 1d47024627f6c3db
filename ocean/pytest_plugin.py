"""The pytest plugin. Every run of pytest loads it, so it imports the rest only once it is used."""

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ocean.checks.fixture import ScreenshotFixture

_OUTCOMES = pytest.StashKey[list[dict[str, Any]]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ocean", "Ocean's screenshots")
    group.addoption(
        "--ocean-update", action="store_true", help="store the screenshots instead of checking them"
    )
    group.addoption(
        "--ocean-report", metavar="FILE.html", help="write a page that shows every screenshot"
    )


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):  # xdist's workers send their reports to the controller.
        config.pluginmanager.register(_Summary(config), "ocean-summary")


@pytest.fixture
def ocean_screenshot(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> "ScreenshotFixture":
    """Call it with a scene or a Frame, to compare that with screenshots/TEST.png."""
    from ocean.checks.fixture import ScreenshotFixture

    return ScreenshotFixture(
        request.node, tmp_path_factory, request.node.stash.setdefault(_OUTCOMES, [])
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, Any]:
    report = yield
    if outcomes := item.stash.get(_OUTCOMES, None):
        report.ocean_outcomes = outcomes.copy()
        outcomes.clear()
    return report


class _Summary:
    """Gathers the outcomes of a run, for the terminal and the report."""

    def __init__(self, config: pytest.Config) -> None:
        self._outcomes: list[dict[str, Any]] = []
        self._report: Path | None = None
        if name := config.getoption("ocean_report"):
            from ocean.checks.reports import check_report_path
            from ocean.errors import SceneError

            self._report = config.invocation_params.dir / Path(name).expanduser()
            try:
                check_report_path(self._report, ".html", ".htm")
            except SceneError as error:
                raise pytest.UsageError(f"--ocean-report: {error}") from None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._outcomes += getattr(report, "ocean_outcomes", ())

    def pytest_sessionfinish(self) -> None:
        if self._report:
            from ocean.checks.outcome import Outcome
            from ocean.checks.reports import html_report
            from ocean.export.atomic import write_whole

            write_whole(self._report, html_report([Outcome(**each) for each in self._outcomes]))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if not (self._outcomes or self._report):
            return
        from ocean.checks.outcome import Outcome, tally

        outcomes = sorted((Outcome(**each) for each in self._outcomes), key=lambda each: each.name)
        terminalreporter.section("ocean screenshots")
        for each in outcomes:
            if each.change_lines or not each.ok:
                terminalreporter.line(str(each))
        terminalreporter.line(tally(outcomes))
        if self._report:
            terminalreporter.line(f"Saved {self._report}")
