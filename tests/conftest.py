import contextlib
import functools
import os
import signal
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import settings

import ocean
from ocean.batch.job import render_job
from ocean.cli import main
from ocean.gpu.device import Device
from ocean.gpu.headless import headless_device
from ocean.gpu.resources import Resources
from tests.helpers import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the tests' children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


# The tests and their children keep one cache from run to run, and leave the user's alone.
os.environ["OCEAN_CACHE"] = str(ROOT / ".cache/ocean")


@pytest.fixture
def device():
    """The GL context. No GL is a failure, and so is any GL error that a test leaves behind."""
    device = headless_device()
    yield device
    assert device.ctx.error == "GL_NO_ERROR"


@pytest.fixture
def resources(device):
    resources = Resources(device)
    yield resources
    resources.release()


@functools.cache
def device_taken_for(kind):
    """The kind is "software", "gpu", or "gpu with no compute"."""
    real = headless_device()
    wanted = replace(real.capabilities, is_software=kind == "software")
    if kind == "gpu with no compute":
        wanted = replace(wanted, has_compute=False)
    return real if wanted == real.capabilities else Device(real.ctx, wanted)


@pytest.fixture(params=["gpu", "gpu with no compute"])
def either_device(request, device):
    """Runs a test with kernels as compute shaders, where there are any, and as fragment shaders."""
    user = device_taken_for(request.param).for_new_user()
    yield user
    user.release()


@pytest.fixture
def drawing_as(device, monkeypatch):
    """In `with drawing_as(kind)`, renderers take the driver for a `device_taken_for` that kind."""

    @contextlib.contextmanager
    def drawing_as(kind):
        with monkeypatch.context() as patch:
            patch.setattr("ocean.render.lease.headless_device", lambda _: device_taken_for(kind))
            yield device_taken_for(kind)

    return drawing_as


@pytest.fixture
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def ocean_command(capsys, in_tmp_path):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def inline_workers(monkeypatch):
    """Batches draw in this process, which saves starting a worker. test_batch.py starts them."""

    def run(_, jobs):
        for ticket, job in jobs:
            try:
                outcome = render_job(job)
            except ocean.OceanError as error:
                outcome = error
            yield ticket, outcome

    on_this_thread = SimpleNamespace(
        submit=lambda draw, job: SimpleNamespace(result=lambda: draw(job))
    )
    monkeypatch.setattr("ocean.batch.job._GL_THREAD", on_this_thread)
    monkeypatch.setattr("ocean.batch.workers.LocalWorkers.run", run)


@pytest.fixture(scope="session")
def display():
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    with server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()
