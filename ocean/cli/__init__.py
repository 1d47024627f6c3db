"""The `ocean` command. Each command imports what it needs when it runs, so `--help` is quick."""

import argparse
import difflib
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ocean.cli import batch, bench, check, doctor, render, scenes, view
from ocean.cli.status import Status
from ocean.errors import GraphicsError, OceanError, SceneError
from ocean.progress import reporting_notices
from ocean.version import __version__

_COMMANDS = {
    "view": view,
    "render": render,
    "check": check,
    "batch": batch,
    "scenes": scenes,
    "bench": bench,
    "doctor": doctor,
}
_OWN_FLAGS = ("-h", "--help", "--version")
_TYPO_LIKENESS = 0.8

_ALLOCATIONS_A_COLLECTION = 50_000  # At Python's 700, importing spends a tenth of its time on it.


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SceneError(f"{message} (see '{self.prog} --help')")


def program() -> int:
    """`main` as a process of its own. Being terminated unwinds it, which removes any drafts."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(Status.TERMINATED))
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would search every package.
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    status = main()
    gc.freeze()  # The process is about to end, so nothing is worth collecting.
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        words = _with_command(sys.argv[1:] if arguments is None else list(arguments))
        options = _parser().parse_args(words)
        with reporting_notices():
            status: Status = _COMMANDS[options.command].run(options)
        sys.stdout.flush()
    except OceanError as error:
        print(f"ocean: {error}", file=sys.stderr)
        return Status.NO_GRAPHICS if isinstance(error, GraphicsError) else Status.BAD_INPUT
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except BrokenPipeError:
        # The reader has left. Without this, Python complains again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.PIPE_CLOSED
    return status


def _parser() -> argparse.ArgumentParser:
    # No abbreviated flags, or a new flag could break a user's script.
    parser = _ArgumentParser(
        prog="ocean",
        description="A GPU ocean renderer. With no command it opens the viewer.",
        epilog="Exit status: 0 done, 1 a check or row failed, 2 bad input, 3 no GL or display.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"ocean {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, command in _COMMANDS.items():
        summary = command.__doc__
        command.add_options(
            commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        )
    return parser


def _with_command(words: list[str]) -> list[str]:
    """`view` may be left out."""
    first = words[0] if words else ""
    if first in _OWN_FLAGS or first.lower() in _COMMANDS:
        return [first.lower(), *words[1:]]
    if first == "help":
        return [*words[1:2], "--help"]
    meant = difflib.get_close_matches(first, _COMMANDS, n=1, cutoff=_TYPO_LIKENESS)
    if meant and not Path(first).exists() and not Path(f"{first}.toml").exists():
        raise SceneError(f"unknown command '{first}'; did you mean '{meant[0]}'?")
    return ["view", *words]
