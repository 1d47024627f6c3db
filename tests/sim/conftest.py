import pytest

from tests.sim.pond import Pond


@pytest.fixture
def pond(device, resources):
    return lambda **ripples: resources.own(Pond(device, **ripples))
