"""What to tell a user whose OpenGL falls short, on the system that they have."""

import sys

from ocean.errors import GraphicsError
from ocean.gpu.capabilities import Driver

_GET_A_DRIVER = {
    "linux": "On Debian or Ubuntu: sudo apt-get install libegl1 libgl1 libgl1-mesa-dri",
    "darwin": "OpenGL is part of macOS, but a virtual machine or an SSH login may not be given it",
    "win32": (
        "Install the driver from the GPU's maker. With no GPU, as in a virtual machine, put Mesa's "
        "opengl32.dll and libgallium_wgl.dll beside python.exe"
    ),
}
_GET_A_NEWER_DRIVER = _GET_A_DRIVER | {
    "linux": (
        "Update the graphics driver, or draw on the CPU with Mesa "
        "(set LIBGL_ALWAYS_SOFTWARE=1, and unset MESA_GL_VERSION_OVERRIDE)"
    ),
    "darwin": "Every Mac since 2012 has it, under macOS 10.9 or later",
}
_FIND_THE_GPU = {
    "linux": (
        "If this machine has a GPU, install its OpenGL driver, or try another --device. In an "
        "NVIDIA container, add 'graphics' to NVIDIA_DRIVER_CAPABILITIES and check that "
        "/usr/share/glvnd/egl_vendor.d/10_nvidia.json exists."
    ),
    "darwin": "A virtual machine is seldom given the Mac's GPU for OpenGL.",
    "win32": (
        "If this machine has a GPU, install the driver from its maker, and remove any opengl32.dll "
        "beside python.exe. Remote Desktop can also hide a GPU."
    ),
}


def no_driver(finding: str) -> GraphicsError:
    """The error for a machine on which no OpenGL starts."""
    return GraphicsError(f"{finding}. {_for_this_system(_GET_A_DRIVER)}")


def too_old(driver: Driver | None) -> GraphicsError:
    """The error for a driver that is older than Ocean needs."""
    found = f"found {driver}" if driver else "this driver is older than 3.3"
    advice = _for_this_system(_GET_A_NEWER_DRIVER)
    return GraphicsError(f"Ocean needs OpenGL 4.1, and {found}. {advice}")


def draws_on_cpu(driver: Driver) -> str:
    """A note on a software driver."""
    return f"{driver.renderer} draws on the CPU, which is slow. {_for_this_system(_FIND_THE_GPU)}"


def _for_this_system(advice: dict[str, str]) -> str:
    """The other Unix systems use Mesa as Linux does."""
    return advice.get(sys.platform, advice["linux"])
