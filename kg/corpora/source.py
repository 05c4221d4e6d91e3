"""Where stories come from: a path, standard input, or bytes with a name."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path as FilePath
from typing import Final, NamedTuple

from kg.errors import LimitExceeded, StoryKGError
from kg.story import Path

BLOCK_BYTES: Final = 1 << 18
"""How much is read at a time. It holds enough questions for a batch of the tensor engine."""
MAX_STORY_CHARACTERS: Final = 100_000_000
"""One story is held in memory whole. A corpus may be of any size."""
MAX_RDF_BYTES: Final = 1_000_000_000

RDF_SUFFIXES: Final = (".ttl", ".nt", ".jsonld", ".rdf", ".owl")
STORY_SUFFIXES: Final = (".txt", ".jsonl", ".ndjson", ".json", ".csv", ".tsv", *RDF_SUFFIXES)


class Source(NamedTuple):
    """A file of stories.

    Attributes:
        path: Where it is; "-" is standard input. With `data` it is only a name, and is never opened.
        data: Its content, if that is already in memory.
    """

    path: Path
    data: bytes | None = None
    encoding: str = "utf-8"

    @property
    def name(self) -> str:
        """What messages call it."""
        return "standard input" if self.path == "-" else os.fspath(self.path)

    @property
    def suffix(self) -> str:
        """The extension of its name, in lower case."""
        return FilePath(self.path).suffix.lower()

    def size(self) -> int | None:
        """Its length in bytes, if that is known before reading."""
        if self.data is not None:
            return len(self.data)
        return FilePath(self.path).stat().st_size if os.path.isfile(self.path) else None  # noqa: PTH113

    def byte_blocks(self) -> Iterator[bytes]:
        """Its bytes, a block at a time."""
        if self.data is not None:
            yield from (self.data[at : at + BLOCK_BYTES] for at in range(0, len(self.data), BLOCK_BYTES))
            return
        try:
            with (
                nullcontext(sys.stdin.buffer) if self.path == "-" else FilePath(self.path).open("rb") as file
            ):
                while block := file.read(BLOCK_BYTES):
                    yield block
        except OSError as error:
            raise StoryKGError(f"cannot be read: {error.strerror}", source=self.name) from None

    def blocks(self) -> Iterator[str]:
        """Its text, a block at a time, with plain line ends and no byte-order mark."""
        try:
            "".encode(self.encoding)
        except (LookupError, UnicodeError):
            raise StoryKGError(f"there is no text encoding called {self.encoding!r}") from None
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)(), translate=True)
        line = 1
        try:
            for block in self.byte_blocks():
                text = decoder.decode(block).replace("\ufeff", "")
                if "\0" in text:
                    cause = "this has null bytes; if it is UTF-16 text, add --encoding utf-16le"
                    line += text.count("\n", 0, text.index("\0"))
                    raise StoryKGError(cause, source=self.name, line=line)
                line += text.count("\n")
                yield text
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object.count(b"\n", 0, error.start)
            others = (
                "utf-16le or utf-16be"
                if codecs.lookup(self.encoding).name == "utf-16"
                else "cp1252 or utf-16"
            )
            cause = f"this is not {self.encoding} text; name its encoding, as in --encoding {others}"
            raise StoryKGError(cause, source=self.name, line=line) from None


def as_source(file: Path | Source) -> Source:
    """Take a path where a `Source` is wanted."""
    return file if isinstance(file, Source) else Source(file)


def check_story_size(size: int, source: str, line: int | None = None) -> None:
    """Refuse a story of more than `MAX_STORY_CHARACTERS`."""
    if size > MAX_STORY_CHARACTERS:
        cause = f"one story may have at most {MAX_STORY_CHARACTERS:,} characters"
        raise LimitExceeded(cause, source=source, line=line)


def check_rdf_size(size: int, source: str) -> None:
    """Refuse an RDF file of more than `MAX_RDF_BYTES`."""
    if size > MAX_RDF_BYTES:
        raise LimitExceeded(f"an RDF file may have at most {MAX_RDF_BYTES:,} bytes", source=source)


def whole_lines(blocks: Iterable[str], source: str) -> Iterator[str]:
    """Move the cuts between blocks to the ends of lines."""
    held: list[str] = []
    for block in blocks:
        lines, end, rest = block.rpartition("\n")
        if end:
            yield "".join([*held, lines, end])
            held.clear()
        held.append(rest)
        check_story_size(sum(map(len, held)), source)
    if last := "".join(held):
        yield last


def find_files(path: Path) -> list[Path]:
    """The file itself, or the story files at any depth in a folder, with qa2 before qa10.

    Raises:
        StoryKGError: If a folder holds none.
    """
    if path == "-" or not os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises for a name too long)
        return [path]
    files = [
        file
        for file in FilePath(path).rglob("*")
        if file.suffix.lower() in STORY_SUFFIXES
        and not file.is_dir()
        and not any(name.startswith(".") for name in file.relative_to(path).parts)
    ]
    if not files:
        raise StoryKGError(f"this folder has no file ending in {' '.join(STORY_SUFFIXES)}", source=str(path))
    return sorted(files, key=natural_order)


def natural_order(name: Path) -> str:
    """A key that sorts the names of files by their numbers: qa2 before qa10."""
    return re.sub(r"\d+", lambda run: run[0].zfill(20), os.fspath(name))
