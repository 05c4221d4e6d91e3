"""Write a file whole or not at all."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path as FilePath
from typing import IO, Any

from kg.errors import StoryKGError
from kg.story import Path


@contextmanager
def open_output(path: Path | None, *, binary: bool = False, inputs: Iterable[Path] = ()) -> Iterator[IO[Any]]:
    """Open a file that takes its name only once the block has ended well. Text is UTF-8.

    After an error, a full disk or Ctrl-C, any earlier file of that name is as it was.

    Args:
        path: None or "-" is standard output.
        inputs: Files that must not be overwritten, under any name.

    Raises:
        StoryKGError: If the file cannot be written, or is one of `inputs`.
    """
    if path is None or path == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer if binary else sys.stdout
        sys.stdout.flush()
        return
    try:
        with _replacing(FilePath(path), binary, inputs) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StoryKGError(f"cannot be written: {error.strerror}", source=os.fspath(path)) from None


@contextmanager
def _replacing(path: FilePath, binary: bool, inputs: Iterable[Path]) -> Iterator[IO[Any]]:
    def opened(file: FilePath, mode: str) -> IO[Any]:
        if binary:
            return file.open(mode + "b")
        return file.open(mode, encoding="utf-8", errors="backslashreplace", newline="")

    if path.exists() and not path.is_file():  # A device or a pipe must stay what it is.
        with opened(path, "w") as file:
            yield file
        return
    if path.exists() and any(FilePath(other).exists() and path.samefile(other) for other in inputs):
        raise StoryKGError("this is an input file; write to another name", source=str(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise StoryKGError("cannot be written: the file is read-only", source=str(path))
    target = FilePath(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")
    try:
        with opened(draft, "x") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
