"""The wakes that boats meet. Near a boat, each is taken for that of a straight course."""

from collections.abc import Iterable

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.wake import WEDGE_SLOPE, Wake, kelvin_height, wake_reach
from ocean.sailing.cells import STATIONS

_COLUMNS = 10


def wakes_met(wakes: Iterable[tuple[int, Wake | None]], places: Floats, reaches: Floats) -> Floats:
    """Return a row for each wake that is within reach of a boat, but for the boat's own.

    A wake comes with the index of the boat that makes it, or −1. A row has the index of the boat
    that meets it; the maker's place, were its course straight; its way, its speed and its size.
    """
    rows = [np.empty((0, _COLUMNS))]
    for maker, wake in wakes:
        if not wake:
            continue
        offsets = places[:, None] - wake.nodes[1:, :2]
        nodes = wake.nodes[1:][np.vecdot(offsets, offsets).argmin(axis=1)]
        sources = nodes[:, :2] + nodes[:, 4:5] * nodes[:, 2:4]
        astern, aside = _astern_and_aside(places - sources, nodes[:, 2:4])
        length, beam = wake.size[:2]
        is_met = np.abs(aside) < WEDGE_SLOPE * (astern + length / 2) + beam + 2 * reaches
        is_met &= (astern < wake_reach(length, nodes[:, 5]) + reaches) & (
            np.arange(len(places)) != maker
        )
        table = [
            np.arange(len(places)),
            sources,
            nodes[:, 2:4],
            nodes[:, 5],
            np.tile(wake.size, (len(places), 1)),
        ]
        rows.append(np.column_stack(table)[is_met])
    return np.concatenate(rows)


def wake_heights(met: Floats, sides: Floats, seconds: float) -> Floats:
    """(boats, 2, stations): at the `sides_of` each boat, some seconds after the wakes were met."""
    boats, heights = met[:, 0].astype(int), np.zeros((len(sides), 2, STATIONS))
    ways, speeds = met[:, None, None, 3:5], met[:, None, None, 5]
    sources = met[:, None, None, 1:3] + seconds * speeds[..., None] * ways
    astern, aside = _astern_and_aside(sides[boats] - sources, ways)
    np.add.at(
        heights, boats, kelvin_height(astern, aside, speeds, tuple(met[:, 6:].T[..., None, None]))
    )
    return heights


def _astern_and_aside(offsets: Floats, ways: Floats) -> tuple[Floats, Floats]:
    return -np.vecdot(offsets, ways), offsets[..., 1] * ways[..., 0] - offsets[..., 0] * ways[
        ..., 1
    ]
