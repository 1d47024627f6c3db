"""`Compilers`: helper processes that fill Mesa's shader cache while this one prepares the scene.

They are processes because moderngl holds Python's lock all through a compile. Nothing depends on
them but speed: whatever they have not compiled, the driver compiles here as usual.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import weakref
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ocean import compiler
from ocean.progress import Task, checkpoint
from ocean.threads import usable_cores

COMPILING = Task("Compiling shaders")

_MOST_HELPERS = 4
_POLL_S = 0.002
_PATIENCE_S = 10.0  # With no job finished for this long, the helpers are given up.


def can_compile_aside() -> bool:
    """Return whether there is a cache to fill, and a spare core to fill it with."""
    is_uncached = os.environ.get("MESA_SHADER_CACHE_DISABLE", "false").lower() not in ("false", "0")
    # In a frozen or embedding program, the executable is that program.
    is_python = Path(sys.executable or "").name.startswith("python") and not hasattr(sys, "frozen")
    has_cores = os.environ.get("LP_NUM_THREADS") != "0" and usable_cores() > 1
    return sys.platform == "linux" and is_python and has_cores and not is_uncached


class Compilers:
    """They start with the first job, and end once none has come for a while."""

    def __init__(self, renderer: str) -> None:
        self._renderer = renderer
        self._helpers: list[subprocess.Popen[bytes]] = []
        self._folder: Path | None = None
        self._submitted: dict[int, Path | None] = {}  # By the hash of each one's text.
        self._have_failed = False
        self._jobs: dict[tuple[str, ...], list[Path]] = defaultdict(list)

    @property
    def are_busy(self) -> bool:
        """Whether any job is left."""
        if self._folder and not (self._are_alive and any(self._folder.glob("*"))):
            self.stop()
        return bool(self._folder)

    def submit(self, job: dict[str, Any]) -> None:
        """Queue a job for `ocean.compiler`, unless it has been queued before."""
        if (key := hash(text := json.dumps(job))) in self._submitted:
            return
        self._submitted[key] = None
        if self._folder and not self._are_alive:
            self.stop()
        if self._have_failed:
            return
        with contextlib.suppress(OSError):
            draft = (self._folder or self._start()) / f"{len(self._submitted):06}"
            draft.write_text(text, encoding="utf-8")
            draft.rename(draft.with_suffix(compiler.WAITING))
            self._submitted[key] = draft
            self._jobs[tuple(job["sources"])].append(draft)

    def has_finished(self, job: dict[str, Any]) -> bool:
        """Return whether a job was queued and is no longer, which also holds if it failed."""
        path = self._submitted.get(key := hash(json.dumps(job)))
        return key in self._submitted and not (path and self._are_alive and _is_pending(path))

    def wait_for(self, sources: Sequence[str]) -> None:
        """Return once no helper is still to compile that program."""
        deadline = time.monotonic() + _PATIENCE_S
        for job in self._jobs.pop(tuple(sources), ()):
            while self._are_alive and _is_pending(job):
                if time.monotonic() > deadline:
                    self.stop()
                checkpoint(COMPILING)
                time.sleep(_POLL_S)

    def stop(self) -> None:
        """End the helpers, and drop any job that is left."""
        self._have_failed |= any(each.poll() for each in self._helpers)
        if self._folder:
            self._clean_up()
        self._helpers, self._folder = [], None
        self._jobs.clear()

    @property
    def _are_alive(self) -> bool:
        return bool(self._helpers) and all(each.poll() is None for each in self._helpers)

    def _start(self) -> Path:
        self._folder = folder = Path(tempfile.mkdtemp(prefix="ocean-shaders-"))
        self._clean_up = weakref.finalize(self, _end, self._helpers, folder, os.getpid())
        command = [sys.executable, "-P", compiler.__file__, str(folder), self._renderer]
        paths = os.pathsep.join(each for each in sys.path if isinstance(each, str))
        environment = os.environ | {"PYTHONPATH": paths, "LP_NUM_THREADS": "0"}
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        for _ in range(min(usable_cores(), _MOST_HELPERS)):
            helper = subprocess.Popen(
                command, stdin=pipe, stdout=quiet, stderr=quiet, env=environment
            )
            self._helpers.append(helper)
        return folder


def _is_pending(job: Path) -> bool:
    return any(job.with_suffix(each).exists() for each in (compiler.WAITING, compiler.TAKEN))


def _end(helpers: list[subprocess.Popen[bytes]], folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # A forked child leaves its parent's helpers alone.
        for helper in helpers:
            with helper:
                helper.kill()
        shutil.rmtree(folder, ignore_errors=True)
