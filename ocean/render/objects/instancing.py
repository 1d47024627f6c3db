"""What every drawable object shares: its shading model, and its pose as instance attributes."""

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.state import BodyStates
from ocean.geometry.view import View
from ocean.render.core.contract import ShadingModel
from ocean.render.core.gbuffer import MaterialClass

OBJECT_SHADING = ShadingModel(
    MaterialClass.OBJECT,
    in_air="objects/object.frag",
    underwater="objects/object_underwater.frag",
    normals="objects/object_normal.frag",
)

POSE_LAYOUT = {"pose_origin": 3, "pose_right": 3, "pose_up": 3, "pose_back": 3}
HULL_LAYOUT = {
    "bow_place": 4,
    "bow_form": 4,
    "aft_breadths": 4,
    "fore_breadths": 4,
    "hull_state": 3,
}


def pose_rows(bodies: BodyStates, view: View) -> Floats:
    """The camera's place is taken off in float64, so that float32 holds what is left."""
    rows = np.concatenate([bodies.positions, bodies.axes.reshape(-1, 9)], axis=1)
    rows[:, 0:3:2] -= view.origin_xz
    return rows


def hull_rows(bodies: BodyStates, view: View) -> Floats:
    """Each with its bow wave, its waterline's outline, and how it moves through the water."""
    state = bodies.table.lengths, bodies.speeds, bodies.stirrings
    rows = np.column_stack([bodies.bow_waves, bodies.table.outlines, *state])
    rows[:, :2] -= view.origin_xz
    return rows
