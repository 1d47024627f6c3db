"""One cumulus of a real layer, cut out so that a path tracer can be given the very same one."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from ocean.environment.cloud_kinds import CLOUD_SHAPES
from ocean.gpu import RenderTarget, Resources
from ocean.gpu.download import read_pixels
from ocean.gpu.headless import headless_device
from ocean.gpu.state import OVERWRITE
from ocean.render.core.quality import QUALITIES
from ocean.render.sky.cloud_march import CloudSlab
from ocean.render.sky.cloud_noise import COVERAGE_TEXELS, CloudTextures, _coverage_channels
from ocean.waves.warp import square_tiles, tile_transform

SHAPE = CLOUD_SHAPES["cumulus"]
WIDTH, CELLS = 4, 80  # Lengths are in the layer's thickness, which has that many cells.
VIEW = (3.2, 1.6)  # What the orthographic camera takes in.

_SHADERS = {
    "density": """
        const int CELLS = 80;
        void main() {
            ivec2 at = ivec2(gl_FragCoord.xy);
            ivec2 slice = at / (4 * CELLS), within = at % (4 * CELLS);
            vec3 cell = vec3(within.x, slice.x + 8 * slice.y, within.y);
            vec3 position = (cell + 0.5) / float(CELLS) - vec3(2.0, 0.0, 2.0);
            vec3 place = cloud_place(position);
            float log2_blur = log2(0.01 * tiles_thick());
            Within cloud = cloud_at(place, log2_blur);
            result = vec4(saturate(detailed_inside(cloud, place, log2_blur) / edge_of(cloud)));
        }""",
    "light": """
        uniform mat3 axes;
        uniform ivec2 target_size;
        void main() {
            vec2 across = gl_FragCoord.xy / vec2(target_size) - 0.5;
            CloudRay sight = CloudRay(0.35 * UP + axes * vec3(across, -3.0), axes[2], 6.0, 0.0);
            vec2 ends = (vec2(0.0, 1.0) - sight.origin.y) / sight.ray.y;
            vec2 stretch = clamp(vec2(min(ends.x, ends.y), max(ends.x, ends.y)), 1.0, 5.0);
            vec2 blurs = vec2(log2(0.01 * tiles_thick()));
            float cosine = dot(sight.ray, sun_direction);
            Scattered found = scattered_along(crossing_of(sight, stretch), cosine, blurs);
            result = found.opacity * vec4(found.light.xy, 1.0, 1.0);
        }""",
}


def direction(bearing, elevation):
    bearing, elevation = math.radians(bearing), math.radians(elevation)
    level = math.cos(elevation)
    return np.array([level * math.sin(bearing), math.sin(elevation), -level * math.cos(bearing)])


def camera_axes(pitch):
    """Right, down and forward. It looks north."""
    return np.array([(1, 0, 0), -direction(0, pitch + 90), direction(0, pitch)])


class Cumulus:
    def __init__(self, texel, threshold):
        """The one around that texel of the coverage map."""
        self._device, self._folder = headless_device(), tempfile.TemporaryDirectory()
        patterns = np.array(_coverage_channels())
        rows, columns = np.indices(patterns.shape[:2])
        away = np.hypot(columns - texel[0], rows - texel[1]) * SHAPE.tile / COVERAGE_TEXELS
        patterns[..., 0] -= np.clip(away - 0.9, 0, 1) ** 2 * 12
        noise = CloudTextures(self._device).prepare(QUALITIES["ultra"])
        self._noise = replace(noise, coverage_map=Resources(self._device).pattern(patterns))
        centre = np.multiply(texel, SHAPE.tile / COVERAGE_TEXELS)
        self.slab = CloudSlab.of(
            SHAPE,
            SHAPE.tile,
            1.0,
            cloud_transform=tile_transform(square_tiles(SHAPE.tile), centre, strain=0),
            cloud_base=0.0,
            cloud_threshold=threshold,
        )
        for name, main in _SHADERS.items():
            text = f'#include "sky/cloud_ray.glsl"\nout vec4 result;\n{main}'
            Path(self._folder.name, f"{name}.frag").write_text(text.replace("\n        ", "\n"))

    def densities(self):
        """(y, z, x), from 0 to 1."""
        side = WIDTH * CELLS
        slices = self._draw("density", (8 * side, CELLS // 8 * side))[..., 0]
        return slices.reshape(-1, side, 8, side).swapaxes(1, 2).reshape(CELLS, side, side)

    def lit(self, size, pitch, sun, effort):
        """The radiance for a unit of sunlight and of the sky's radiance, and the opacity."""
        axes = camera_axes(pitch) * np.array([*VIEW, 1])[:, None]
        return self._draw("light", size, effort, axes=axes, sun_direction=tuple(sun))[..., :3]

    def _draw(self, name, size, *bindings, **values):
        target = RenderTarget(self._device, size, dtype="f4")
        path = str(Path(self._folder.name, f"{name}.frag"))
        switches = {"HAS_BANKS": False, "HAS_PANORAMA": False}
        target.draw(path, OVERWRITE, self.slab, self._noise, bindings, **switches, **values)
        pixels = read_pixels(target.framebuffer, 4, np.float32)
        target.release()
        return pixels
