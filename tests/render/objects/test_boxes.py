import numpy as np
import pytest

from ocean.geometry.boxes import covering


def painted(boxes):
    picture = np.zeros((130, 130), int)
    for left, top, width, height in boxes:
        picture[top : top + height, left : left + width] += 1
    return picture


@pytest.mark.parametrize("spare", [0, 1e6])
def test_covering_boxes_hold_every_pixel_once(spare):
    boxes = np.random.default_rng(1).integers(0, (110, 110, 20, 20), (25, 4)).tolist()
    cover = covering(map(tuple, boxes), spare)
    assert (painted(cover)[painted(boxes) > 0] == 1).all()
    assert painted(cover).max() == 1
    assert (len(cover) == 1) == bool(spare)
