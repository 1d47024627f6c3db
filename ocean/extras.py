"""Imports the optional packages, each when it is first needed."""

import importlib
from typing import Any

from ocean.errors import SceneError


def import_extra(module: str, extra: str, purpose: str) -> Any:
    """The module, or an error that gives the command to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        command = f"pip install 'ocean-renderer[{extra}]', or in a clone pip install '.[{extra}]'"
        raise SceneError(f"{purpose} needs {module} ({error}); {command}") from None
