"""`Outcome`: how one screenshot fared. It is plain data, so that it can pass between processes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

INDENT = 8 * " "

_MOST_KEYS_SHOWN = 8


@dataclass
class Outcome:
    """The figures are None where there was no picture of the same size to compare with."""

    name: str
    ok: bool
    reason: str | None = None
    """Why it failed."""
    is_stored: bool = False
    """Whether the picture has just been stored. The rest is then about the one that it replaced."""
    mean_flip: float | None = None
    worst_region: float | None = None
    worst_box: Sequence[int] | None = None
    """Left, top, right and bottom."""
    size: Sequence[int] = (1, 1)
    changed_keys: list[list[str]] = field(default_factory=list)
    """Each is a key, its stored value and its present one."""
    changed_software: list[list[str]] = field(default_factory=list)
    seconds: float = 0.0
    pictures: dict[str, bytes] = field(default_factory=dict)
    """PNG files: any of "expected", "actual" and "difference". A pass has only a small JPEG."""

    @property
    def status(self) -> str:
        """One word."""
        return "stored" if self.is_stored else "ok" if self.ok else "FAILED"

    @property
    def verdict(self) -> str:
        """One line."""
        if self.reason or self.mean_flip is None:
            return self.reason or "it is new"
        return f"mean FLIP {self.mean_flip:.4f}, worst region {self.worst_region:.1f}"

    @property
    def change_lines(self) -> list[str]:
        """A line for each change, up to a few. A pass leaves its software to the `tally`."""
        shown = self.changed_keys[:_MOST_KEYS_SHOWN] + ([] if self.ok else self.changed_software)
        lines = list(map(_line, shown))
        more = len(self.changed_keys) - _MOST_KEYS_SHOWN
        return lines + [f"and {more} more keys"] * (more > 0)

    def for_json(self) -> dict[str, Any]:
        """Return its entry in `ocean check --json`."""
        keys = ("name", "ok", "reason", "mean_flip", "worst_region")
        changes = {"changed_keys": [key for key, _, _ in self.changed_keys]}
        return {key: getattr(self, key) for key in keys} | changes

    def __str__(self) -> str:
        lines = [f"{self.status:8}{self.name}: {self.verdict}", *self.change_lines]
        return f"\n{INDENT}".join(lines)


def tally(outcomes: Sequence[Outcome]) -> str:
    """Return a run's last lines."""
    lines = sorted(
        {_line(change) for each in outcomes if each.ok for change in each.changed_software}
    )
    if any(each.is_stored for each in outcomes):
        return "\n".join([*lines, f"{len(outcomes)} stored"])
    return "\n".join([*lines, f"{sum(each.ok for each in outcomes)} of {len(outcomes)} match"])


def _line(change: Sequence[str]) -> str:
    return "changed {}: {} -> {}".format(*change)
