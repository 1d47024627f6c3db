"""What a driver is and what it can do, examined once for each context."""

from dataclasses import dataclass

import moderngl

REQUIRED_GL = 430

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "basic render", "software")


@dataclass(frozen=True)
class Driver:
    """What a context says about itself."""

    vendor: str
    renderer: str
    version: str

    @staticmethod
    def of(ctx: moderngl.Context) -> "Driver":
        """Ask a context which driver it belongs to."""
        return Driver(*(ctx.info[key] for key in ("GL_VENDOR", "GL_RENDERER", "GL_VERSION")))

    def __str__(self) -> str:
        return f"{self.renderer}, OpenGL {self.version}"


@dataclass(frozen=True)
class Capabilities:
    """Only `ocean.gpu` and the renderer's `Profile` read these."""

    is_software: bool
    """Whether it draws on the CPU."""

    @staticmethod
    def of(ctx: moderngl.Context) -> "Capabilities":
        """Examine a context."""
        renderer = Driver.of(ctx).renderer.lower()
        return Capabilities(is_software=any(name in renderer for name in _SOFTWARE_RENDERERS))
