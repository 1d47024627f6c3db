"""Finds the folders of data that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _data_folder(name: str) -> Path:
    """A wheel holds the folder inside the package, and a checkout holds it one level up."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


CONFIGS = _data_folder("configs")
SHADERS = _data_folder("shaders")
REFERENCES = _PACKAGE / "references"  # Small pictures of the built-in scenes.
