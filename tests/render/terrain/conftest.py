import pytest


@pytest.fixture
def bare_ground(monkeypatch):
    """For tests of the ground's own shape, which trees and boulders would hide."""
    for props in ("woods.Woods", "boulders.Boulders"):
        monkeypatch.setattr(f"ocean.render.terrain.{props}.draw", lambda *_: None)
