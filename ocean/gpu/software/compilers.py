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

COMPILING = Task("Compiling shaders")

_MOST_HELPERS = 4
_POLL_S = 0.002
_PATIENCE_S = 10.0  # With no job finished for this long, the helpers are given up.


def can_compile_aside() -> bool:
    """Return whether there is a cache to fill, and a spare core to fill it with."""
    is_uncached = os.environ.get("MESA_SHADER_CACHE_DISABLE", "false").lower() not in ("false", "0")
    # A frozen program's executable is the program itself, and not Python.
    can_start = sys.platform == "linux" and sys.executable and not hasattr(sys, "frozen")
    has_cores = os.environ.get("LP_NUM_THREADS") != "0" and _cores() > 1
    return bool(can_start and has_cores and not is_uncached)


class Compilers:
    """They start with the first job, and end when none is left."""

    def __init__(self, renderer: str) -> None:
        self._renderer = renderer
        self._helpers: list[subprocess.Popen[bytes]] = []
        self._folder: Path | None = None
        self._submitted: dict[int, Path] = {}  # By the hash of each one's text.
        self._jobs: dict[tuple[str, ...], list[Path]] = defaultdict(list)

    @property
    def are_busy(self) -> bool:
        """Whether any job is left."""
        if self._folder and not (self._are_alive and any(self._folder.iterdir())):
            self.stop()
        return bool(self._folder)

    def submit(self, job: dict[str, Any]) -> None:
        """Queue a job for `ocean.compiler`, unless it has been queued before."""
        if (key := hash(text := json.dumps(job))) in self._submitted:
            return
        with contextlib.suppress(OSError):
            draft = (self._folder or self._start()) / f"{len(self._submitted):06}"
            self._submitted[key] = draft
            draft.write_text(text, encoding="utf-8")
            self._jobs[tuple(job["sources"])].append(draft)
            draft.rename(draft.with_suffix(compiler.WAITING))

    def has_finished(self, job: dict[str, Any]) -> bool:
        """Return whether a job was queued and is no longer, which also holds if it failed."""
        path = self._submitted.get(hash(json.dumps(job)))
        return bool(path and not (self._are_alive and _is_pending(path)))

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
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "LP_NUM_THREADS": "0"}
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        for _ in range(min(_cores(), _MOST_HELPERS)):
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
