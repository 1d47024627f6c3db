"""The material that every object is shaded with, from what it recorded in the G-buffer."""

from ocean.render.core.contract import Material
from ocean.render.core.gbuffer import MaterialClass

OBJECT_MATERIAL = Material(
    MaterialClass.OBJECT,
    in_air="objects/object.frag",
    underwater="objects/object_underwater.frag",
    normals="objects/object_normal.frag",
)
