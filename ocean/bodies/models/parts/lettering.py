"""Block capitals and figures, as strokes that a model can carry as paint."""

import itertools

import numpy as np

from ocean.arrays import Floats

# Each glyph is lines through a grid of three columns and five rows, a column and a row at a time.
_GLYPHS = {
    " ": "",
    "0": "0004242000",
    "1": "1014",
    "2": "042422020020",
    "3": "04242000 0222",
    "4": "040222 2420",
    "6": "240400202202",
    "8": "0004242000 0222",
    "A": "00042420 0222",
    "C": "24040020",
    "D": "00041423211000",
    "E": "24040020 0212",
    "G": "240400202212",
    "H": "0004 2024 0222",
    "I": "1014",
    "J": "24200001",
    "K": "0004 240220",
    "L": "040020",
    "M": "0004122420",
    "N": "00042024",
    "O": "0004242000",
    "R": "0004242202 1220",
    "S": "240402222000",
    "T": "1014 0424",
    "X": "0024 0420",
}
_GRID = np.array([0.3, 0.25])  # In the letters' height.
_ADVANCE, _WEIGHT = 0.95, 0.16


def lettering(text: str) -> Floats:
    """(strokes, 4, 2): corners to the right of its middle, and up from its foot, in its height."""
    strokes = []
    for index, letter in enumerate(text):
        left = (index - (len(text) - 1) / 2) * _ADVANCE - _GRID[0]
        for line in _GLYPHS[letter].split():
            points = np.array(list(line), int).reshape(-1, 2) * _GRID + (left, 0)
            strokes += [_stroke(*ends) for ends in itertools.pairwise(points)]
    return np.array(strokes)


def _stroke(start: Floats, end: Floats) -> Floats:
    along = (end - start) / np.linalg.norm(end - start) * _WEIGHT / 2
    across = along[::-1] * (1, -1)
    return np.array(
        [tip + side for tip in (start - along, end + along) for side in (across, -across)]
    )
