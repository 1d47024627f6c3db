import signal

import pytest
from hypothesis import settings

from ocean.gpu.headless import headless_device
from ocean.gpu.resources import Resources

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the tests' children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def device():
    """The GL context. No GL is a failure, and so is any GL error that a test leaves behind."""
    device = headless_device()
    yield device
    assert device.ctx.error == "GL_NO_ERROR"


@pytest.fixture
def resources(device):
    resources = Resources(device.ctx)
    yield resources
    device.unbind_target()
    resources.release()


@pytest.fixture
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
