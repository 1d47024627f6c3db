"""Writes a file whole or not at all."""

import contextlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from ocean.errors import SceneError

_TOKEN_BYTES = 6


def check_writable(path: Path) -> None:
    """Refuse an output that is bound to fail, before any time is spent on making it."""
    try:
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if path.is_dir():
            reason = "it is a folder"
        elif path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            reason = "it is not a file that you may replace"
        elif not folder.is_dir():
            reason = f"{folder} is not a folder"
        elif not os.access(folder, os.W_OK):
            reason = f"you may not write in {folder}"
        else:
            return
    except (OSError, RuntimeError, StopIteration, ValueError) as error:
        reason = getattr(error, "strerror", None) or "it is not a usable path"
    raise SceneError(f"{path}: cannot be written: {reason}")


def write_whole(path: Path, data: bytes, follow_links: bool = True) -> None:
    """Put `data` at `path`, making its folder. Any failure leaves the old file as it was."""
    with drafting(path, follow_links) as draft:
        draft.write_bytes(data)


@contextlib.contextmanager
def drafting(path: Path, follow_links: bool = True) -> Iterator[Path]:
    """Gives a file to write, which takes the place of `path` if the block ends well."""
    check_writable(path)
    target = path.resolve() if follow_links else path
    draft = target.with_name(f".ocean-{secrets.token_hex(_TOKEN_BYTES)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):  # Some file systems have no locks.
                _claim(file)
            yield draft
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SceneError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def clear_abandoned_drafts(folder: Path) -> None:
    """Remove those that a killed process left. Any that is still being written stays."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f".ocean-{'[0-9a-f]' * 2 * _TOKEN_BYTES}.part"):
            with contextlib.suppress(OSError):
                with draft.open("rb+") as file:
                    _claim(file)
                draft.unlink()


def _claim(draft: IO[bytes]) -> None:
    """Raises `OSError` if a living process has. Windows removes no open file anyway."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)
