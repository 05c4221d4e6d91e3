"""How a command's process starts and ends: bad input, Ctrl-C, a closed pipe, a full disk."""

import atexit
import functools
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final

import typer

from kg import StoryKGError
from kg.collector import make_old, without_collection
from ui.cli import INTERRUPTED, PIPE_CLOSED
from ui.cli.options import BAD_INPUT, DISAGREEMENT
from ui.cli.terminal import warn

_OBJECTS_BETWEEN_COLLECTIONS: Final = 50_000


def load_command(module: str) -> Callable[..., None]:
    """The command of a module of this package, made to end in an exit status and never a traceback."""
    # The matrices are small, so more threads only cost time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At exit Python would search all that a large story left for cycles, only to free it.
    atexit.register(gc.freeze)
    with without_collection():
        command = importlib.import_module(f"ui.cli.{module}").command

    @functools.wraps(command)
    def guarded(**options: object) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        with _long_run():
            status = _status_of(lambda: command(**options))
        raise typer.Exit(status)

    return guarded


def _status_of(run: Callable[[], int | None]) -> int:
    try:
        try:
            return run() or 0
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (StoryKGError, MemoryError, OSError) as error:
        return status_after(error)


def status_after(error: StoryKGError | MemoryError | OSError) -> int:
    """Report a failure in one line, and give the exit status for it."""
    status = BAD_INPUT
    if isinstance(error, BrokenPipeError):
        _discard_output()
        return PIPE_CLOSED
    if isinstance(error, StoryKGError):
        from tpr import Disagreement

        message = str(error)
        status = DISAGREEMENT if isinstance(error, Disagreement) else status
    elif isinstance(error, MemoryError):
        message = "out of memory"
    else:
        message = f"{error.filename or 'cannot write the results'}: {error.strerror or error}"
        if error.filename is None:
            _discard_output()
    with suppress(OSError):
        warn(message)
    return status


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would fail on it again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _long_run() -> Iterator[None]:
    """Collect garbage seldom, since a batch is many small tuples. Let `kill` clean up as Ctrl-C does."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 3, 10)
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, handler)
        make_old()  # Else the usual thresholds set off a search at once, just before the process ends.
        gc.set_threshold(*thresholds)
