import pytest


@pytest.fixture(autouse=True)
def _no_gl_errors(device):
    """The `device` fixture checks for them."""
