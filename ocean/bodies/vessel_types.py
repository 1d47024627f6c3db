"""Which built-in model stands for a vessel, by its AIS type and its size."""

import math
from typing import NamedTuple

from ocean.formats.ais.reports import Particulars


class _Kind(NamedTuple):
    usual_length: float
    models: dict[float, str]
    """By the length in metres that each serves up to."""


_WORKBOAT = {8: "rib", 18: "motorboat", 65: "tug", math.inf: "ship"}
_OTHER = _Kind(16, _WORKBOAT)
# By ITU-R M.1371's codes, and by those from 1001 up that MarineCadastre used until 2018.
_KINDS = {
    (30, 1001, 1002): _Kind(18, {10: "motorboat", math.inf: "fishing_boat"}),
    (31, 32, 52, 1023, 1025): _Kind(28, {70: "tug", math.inf: "tanker"}),  # With its barge.
    (33, 34, 54): _Kind(35, _WORKBOAT),
    (36,): _Kind(11, {math.inf: "yacht"}),
    (37, 1019): _Kind(11, {45: "motorboat", math.inf: "ferry"}),
    (50, 53, 55): _Kind(14, {9: "rib", 25: "motorboat", math.inf: "tug"}),
    (51,): _Kind(9, {12: "rib", 25: "motorboat", math.inf: "tug"}),
    (*range(40, 50), *range(60, 70), 1012, 1013, 1014, 1015): _Kind(
        30, {16: "motorboat", math.inf: "ferry"}
    ),
    (*range(70, 80), 1003, 1004, 1016): _Kind(180, _WORKBOAT),
    (*range(80, 90), 1017, 1024): _Kind(183, {40: "tug", math.inf: "tanker"}),
}
_BY_CODE = {code: kind for codes, kind in _KINDS.items() for code in codes}
_LENGTHS_M = (3.0, 460.0)


def model_and_length(vessel: Particulars) -> tuple[str, float]:
    """One that gives no length has the usual one for its type."""
    kind = _BY_CODE.get(vessel.type_code, _OTHER)
    length = min(max(vessel.length or kind.usual_length, _LENGTHS_M[0]), _LENGTHS_M[1])
    return next(model for most, model in kind.models.items() if length <= most), length
