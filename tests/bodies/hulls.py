"""The hulls of the published table, as open OBJ files with the bow toward +z."""

import numpy as np


def write_sheet(path, points):
    rows, columns, _ = points.shape
    corners = 1 + np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].ravel()
    lines = [f"v {x} {y} {z}" for x, y, z in points.reshape(-1, 3).tolist()]
    lines += [f"f {a} {a + 1} {a + columns + 1} {a + columns}" for a in corners]
    path.write_text("\n".join(lines))
    return path


def barge(folder):
    """20 × 6 m, with 1.5 m of draft and no deck."""
    section = np.array([(-3, 1.5), (-3, -1.5), (3, -1.5), (3, 1.5)])
    top = section * (1, 0) + (0, 1.5)
    sections = [(top, -10), (section, -10), (section, 10), (top, 10)]
    points = np.array([np.column_stack([each, [z] * 4]) for each, z in sections])
    model = write_sheet(folder / "barge.obj", points)
    return {"model": model, "draft": 1.5, "center_of_gravity": 0, "pitch_gyradius": 5}


def wigley(folder):
    heights = np.array([1.5, *np.linspace(0, -1.875, 13)])
    halves = 1.5 * (1 - (np.minimum(heights, 0) / 1.875) ** 2)
    x, y = np.r_[-halves, halves[::-1]], np.r_[heights, heights[::-1]]
    z = np.linspace(-15, 15, 41)[:, None]
    points = np.stack(np.broadcast_arrays(x * (1 - (z / 15) ** 2), y, z), axis=-1)
    model = write_sheet(folder / "wigley.obj", points)
    return {"model": model, "draft": 1.875, "center_of_gravity": -0.4, "pitch_gyradius": 7.5}
