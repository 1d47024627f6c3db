"""Ships' and buoys' lamps, as points of light."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.lamps import Lamp, lamps_of
from ocean.bodies.state import BodyState, BodyStates
from ocean.gpu import QUAD_VERTICES, Bound, Mesh
from ocean.gpu.state import ADDITIVE
from ocean.render.core.bindings.objects import MAX_LAMPS, Lamps
from ocean.render.core.classify import Shading
from ocean.render.core.context import ViewContext
from ocean.render.core.gbuffer import MaterialClass

_SUN_LUX = 128_000.0  # Over the air, where the sun's irradiance is 1.
_LAYOUT = {"lamp_place": 4, "lamp_light": 4}


class LitLamps(NamedTuple):
    """The lamps that are on, as one camera has them."""

    rows: Floats
    """Each is a place and the cosine of half its arc, and then an intensity and its bearing."""
    brightest: Lamps

    @staticmethod
    def of(ctx: ViewContext, bodies: BodyStates) -> "LitLamps | None":
        """Place the lamps of some bodies, if any is on."""
        rows = [
            _row(body, lamp, ctx)
            for body, looks in zip(bodies, bodies.table.looks, strict=True)
            for lamp in lamps_of(looks)
            if lamp.is_lit(ctx.time)
        ]
        if not rows:
            return None
        eye, table = (0, ctx.view.height, 0), np.zeros((MAX_LAMPS, 8))
        by_light = sorted(rows, key=lambda row: -sum(row[4:7]) / (math.dist(row[:3], eye) ** 2 + 1))
        table[: len(rows)], count = by_light[:MAX_LAMPS], min(len(rows), MAX_LAMPS)
        brightest = Lamps(lamp_count=count, lamp_places=table[:, :4], lamp_lights=table[:, 4:])
        return LitLamps(np.array(rows), brightest)

    def draw(self, ctx: ViewContext, shading: Shading, light: Bound) -> None:
        """Add the lamps' light on the objects, and the lamps themselves."""
        with shading.device.timed("lamps"):
            added = replace(shading, adds=True)
            added.in_air(MaterialClass.OBJECT, "objects/lamplight.frag", light, self.brightest)
            mesh = ctx.buffers.get("lamps", Mesh, "objects/lamp.vert", instance_layout=_LAYOUT)
            mesh.set_instances(self.rows)
            mesh.draw(
                shading.target,
                "objects/lamp.frag",
                ADDITIVE,
                range(QUAD_VERTICES),
                (shading.screen, light),
                sample_weight=shading.weight,
            )


def _row(body: BodyState, lamp: Lamp, ctx: ViewContext) -> list[float]:
    place: Floats = body.position + lamp.place @ body.axes
    place[::2] -= ctx.view.origin_xz
    heading = math.atan2(-body.axes[2, 0], body.axes[2, 2])
    intensity = (each * lamp.candelas / _SUN_LUX for each in lamp.colour)
    spread = math.cos(math.radians(lamp.arc / 2))
    return [*place, spread, *intensity, heading + math.radians(lamp.bearing)]
