"""The wave that climbs a bow, curls over, and runs out from the hull as it dies down.

Its shape is in units of its own height. shaders/core/bow_wave.glsl draws the same.
"""

from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.constants import GRAVITY

CLIMB = (-0.9, 1.0)  # It rises between these distances abaft the stem.
CREST_RUN = 1.3  # Its crest leaves the hull here,
CREST_SPREAD = 0.24  # at this slope,
HALVING_RUN = 6.0  # and has lost half its height this much further on.
LAST_RUN = (12.0, 24.0)  # It ends between these.
FACE_WIDTHS, BACK_WIDTHS = (0.8, 0.03), (1.0, 0.12)  # At the stem, and their growth with the run.
CURL, CURLING_RUN = 0.75, (0.3, 2.2)  # How far its top is thrown outward, and from where.
HEIGHT_COLUMN = 4

_NOBLESSE = 2.2
# Water thrown higher than this leaves the hull as spray: in beams, and in drafts and metres.
_HIGHEST_BEAMS, _HIGHEST_DRAFTS = 0.22, (0.42, 0.2)
# By the Froude number: a hull on the plane meets the water this share of its length from the stem.
_PLANING_FROUDE_NUMBERS, _PLANING_SETBACK = (0.45, 1.0), (0.0, 0.22)


def bow_wave_rows(places: Floats, aheads: Floats, speeds: Floats, bows: Floats) -> Floats:
    """(N, 8): the stem, the way ahead, the height, the entrance, half the beam, and the setback.

    `bows` has a `Hull.bow_form` for each. The height is that of Noblesse et al. (2008).
    """
    stem, entrance, draft, beam, length = bows.T
    head = speeds**2 / GRAVITY
    wedge = _NOBLESSE * entrance * np.hypot(1, entrance) / (1 + speeds / np.sqrt(GRAVITY * draft))
    highest = np.minimum(_HIGHEST_BEAMS * beam, _HIGHEST_DRAFTS[0] * draft + _HIGHEST_DRAFTS[1])
    heights = np.minimum(head * np.minimum(wedge, 0.5), highest)
    setbacks = length * np.interp(np.sqrt(head / length), _PLANING_FROUDE_NUMBERS, _PLANING_SETBACK)
    stems = places + stem[:, None] * aheads
    return np.column_stack([stems, aheads, heights, entrance, beam / 2, setbacks])


@dataclass(frozen=True, eq=False)
class BowWave:
    """One of `bow_wave_rows`, as a `SurfaceComponent`."""

    row: Floats

    def upward(self, rest: Floats) -> Floats:
        heights: Floats = self.row[HEIGHT_COLUMN] * self._shape(rest)[0]
        return heights

    def sideways(self, rest: Floats) -> Floats:
        share, run, aside = self._shape(rest)
        thrown = CURL * share**3 * smoothstep(*CURLING_RUN, run) * aside.clip(-1, 1)
        return np.outer((-self.row[3], self.row[2]), self.row[HEIGHT_COLUMN] * thrown)

    def _shape(self, rest: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the share of its height, and how far abaft and to starboard, in that height."""
        x, z, ahead_x, ahead_z, height, entrance, half_beam, setback = self.row
        east, south = rest[0] - x, rest[1] - z
        abaft, aside = -east * ahead_x - south * ahead_z, south * ahead_x - east * ahead_z
        filled = np.clip(abaft * entrance / (2 * half_beam), 0, 1)
        gap = np.maximum(np.abs(aside) - half_beam * filled * (2 - filled), 0) / height
        run = (abaft - setback) / height
        past = np.maximum(run - CREST_RUN, 0)
        outside = gap - CREST_SPREAD * past
        widths = (each[0] + each[1] * past for each in (FACE_WIDTHS, BACK_WIDTHS))
        share = np.exp(-((outside / np.where(outside > 0, *widths)) ** 2))
        share *= smoothstep(*CLIMB, run) * (1 - smoothstep(*LAST_RUN, run))
        return share / (1 + (past / HALVING_RUN) ** 2), run, aside / height
