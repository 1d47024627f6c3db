"""The passes that a camera runs on the radiance and on the picture."""

import itertools
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from ocean.arrays import Size
from ocean.geometry.view import View
from ocean.gpu import Device, RenderTarget, ResourceOwner
from ocean.gpu.state import ADDITIVE, OVERWRITE
from ocean.render.core.bindings.screen import Screen
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import PreparedView
from ocean.render.core.gbuffer import texture_of
from ocean.render.core.view_buffers import ViewBuffers
from ocean.render.post.exposure import Exposure
from ocean.scene import Camera, Scene

BLOOM_SHARE = 0.022

_ROWS = 180  # It is made at about this height, so it looks alike at any size.
_BLURRED_LEVELS = 4
_COARSER_SHARE = 0.7  # Of each level, which is added to the next finer.
BLURRED_TOTAL = sum(_COARSER_SHARE**level for level in range(_BLURRED_LEVELS))
# Once the sun's disc is down, lamps keep their colour. Before that the disc must outshine its glow.
_SUNSET_SINES, _LOG2_PUREST_PEAKS = (-0.03, -0.005), (1.4, 30.0)


class Film(NamedTuple):
    """Radiance that is ready to be developed: a pinhole's, or all the faces of a wide lens."""

    view: View
    screen: Screen
    radiance: moderngl.Texture
    picture: moderngl.Framebuffer
    buffers: ViewBuffers
    faces: Sequence[tuple[PreparedView, moderngl.Texture]]
    """Each with its radiance before any defocus, in which the sun is still a disc."""
    rays: moderngl.Texture | None = None
    """A wide lens's."""


class Bloom(ResourceOwner):
    """Each level is a blurred half of the last. Their sum falls off as a lens's glare does."""

    def __init__(self, device: Device, size: Size, wraps: bool) -> None:
        super().__init__(device)
        downscale = max(size[1] / _ROWS, 1)
        self._levels = [
            self._resources.own(RenderTarget(device, size, downscale * 2**level))
            for level in range(_BLURRED_LEVELS + 1)
        ]
        for level in self._levels:
            level.texture.repeat_x = wraps

    def of(self, film: Film, exposure: Exposure) -> moderngl.Texture:
        """The glare alone, after exposure, and in alpha the blurred root of the luminance."""
        brightest, *blurred = self._levels
        brightest.draw("post/bloom_prefilter.frag", OVERWRITE, exposure, radiance=film.radiance)
        for finer, level in itertools.pairwise(self._levels):
            level.draw("post/bloom_blur.frag", OVERWRITE, source=finer.texture, share=1.0)
        for coarser, level in itertools.pairwise(reversed(blurred)):
            level.draw(
                "post/bloom_blur.frag", ADDITIVE, source=coarser.texture, share=_COARSER_SHARE
            )
        lit, radiance = max(film.faces, key=lambda each: _sun_margin(each[0].ctx))
        if lit.daylight and (self._device.is_warming_up or _sun_margin(lit.ctx) > 0):
            blurred[0].draw(
                "post/sun_glare.frag",
                ADDITIVE,
                (lit.screen.projection, lit.daylight, exposure),
                radiance=radiance,
                is_wide=bool(film.rays),
                lens_rays=film.rays or radiance,
                lens_to_world=film.view.axes,
            )
        return blurred[0].texture


def _sun_margin(ctx: ViewContext) -> float:
    """The sine of how far the sun is inside the view's nearest edge."""
    return float((ctx.view.edge_normals @ ctx.ephemeris.key_direction).min())


def accumulate(lit: PreparedView, index: int, count: int) -> moderngl.Texture:
    """Add one of a shutter's instants to those before it, and return their sum."""
    radiance = texture_of(lit.targets.radiance)
    total = lit.ctx.buffers.get("exposure", RenderTarget, radiance.size, dtype="f4")
    state = ADDITIVE if index else OVERWRITE
    total.draw("post/accumulate.frag", state, radiance=radiance, share=1 / count)
    return total.texture


def tone_map(device: Device, film: Film, exposure: Exposure) -> None:
    """Draw the film's picture. On open water alone, haze has softened every far edge."""
    buffers, picture, (lit, _) = film.buffers, film.picture, film.faces[-1]
    assert lit.daylight
    sun, jagged = lit.ctx.ephemeris.sun[1], None
    with device.timed("tone"):
        bloom = buffers.get("bloom", Bloom, picture.size, film.view.is_sphere).of(film, exposure)
        if lit.ctx.quality.has_fxaa and lit.has_silhouettes:
            jagged = buffers.get("jagged", RenderTarget, picture.size, dtype="f1")
        device.draw_fullscreen(
            jagged.framebuffer if jagged else picture,
            "post/tonemap.frag",
            OVERWRITE,
            (film.screen, lit.noise, lit.daylight, exposure),
            KEEPS_HUE=sun < _SUNSET_SINES[1] or not lit.ctx.profile.specialises_shaders,
            purest_peak=2 ** float(np.interp(sun, _SUNSET_SINES, _LOG2_PUREST_PEAKS)),
            radiance=film.radiance,
            bloom=bloom,
        )
        if jagged:
            device.draw_fullscreen(picture, "post/fxaa.frag", OVERWRITE, jagged=jagged.texture)


def upscale(device: Device, source: moderngl.Framebuffer, target: moderngl.Framebuffer) -> None:
    """Stretch a picture that was shaded at a reduced resolution, with linear filtering."""
    (width, height), (full_width, full_height) = source.size, target.size
    with device.timed("tone"):
        device.draw_fullscreen(
            target,
            "post/upscale.frag",
            OVERWRITE,
            ADDS_ROWS=height != full_height,
            source=texture_of(source),
            source_size=source.size,
            source_scale=(width / full_width, height / full_height),
        )


def add_noise(
    device: Device,
    buffers: ViewBuffers,
    picture: moderngl.Framebuffer,
    scene: Scene,
    time: float,
    camera: Camera,
) -> None:
    """Add sensor noise. Each seed, time and camera has its own, as a stereo pair needs."""
    if not (deviation := scene.sensor.noise):
        return
    clean = buffers.get("clean", RenderTarget, picture.size, dtype="f1")
    clean.draw("post/accumulate.frag", OVERWRITE, radiance=texture_of(picture), share=1.0)
    shot = np.array([scene.seed, time, *camera.position, camera.heading, camera.pitch])
    device.draw_fullscreen(
        picture,
        "post/sensor_noise.frag",
        OVERWRITE,
        clean=clean.texture,
        deviation=deviation,
        noise_seed=zlib.crc32((shot + 0.0).tobytes()),
    )
