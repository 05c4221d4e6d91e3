"""Tell a file's format from its name and its first lines, and read it."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Final

from kg.corpora import babi, clutrr, json_stories, text
from kg.corpora.parts import Correction, Part
from kg.corpora.records import Record
from kg.corpora.source import RDF_SUFFIXES, Source, as_source, check_rdf_size, check_story_size
from kg.errors import StoryKGError
from kg.story import Path, Story

_RDF_STARTS: Final = {
    ".ttl": re.compile(
        r"(?:\s*+#[^\n]*+)*+\s*+(?:@prefix\s|@base\s|(?i:prefix\s++[\w.-]*+:|base)\s*+<|(?:<\w++:\S*>|_:\S++)\s++<)"
    ),
    ".rdf": re.compile(r"\s*+<(?:\?xml|rdf:RDF)\s"),
    ".jsonld": re.compile(r'\s*+\[?\s*+\{\s*+"@(?:context|graph|id|type)"'),
}


class RdfPart(Part):
    """A whole RDF file, which `kg.rdf` parses."""

    format = "rdf"

    def __init__(self, source: str, data: bytes, suffix: str, lexicon: Path | None) -> None:
        super().__init__(source, "")
        self.data = data
        self.suffix = suffix
        self.lexicon = lexicon

    def records(self) -> list[Record]:
        from kg.rdf import read_stories as read_rdf

        try:
            stories = read_rdf(self.data, f"graph{self.suffix}", self.lexicon)
        except StoryKGError as error:
            error.source = self.source
            return [Record("0", [], error)]
        return [Record(story.id, [], graph=story) for story in stories]

    def corrected(self, corrections: Sequence[Correction]) -> str:
        return self.data.decode(errors="replace")


def read_parts(file: Path | Source, *, lexicon: Path | None = None) -> Iterator[Part]:
    """Cut a file into parts of whole stories, reading it only as far as they are asked for.

    Args:
        lexicon: Used only for RDF, whose questions are read along with its graph.

    Raises:
        StoryKGError: If the file is missing, empty or not text, or a table lacks its header.
        LimitExceeded: If one story is too long.
    """
    source = as_source(file)
    if source.suffix == ".graphml":
        raise StoryKGError(
            "GraphML is only written; export to Turtle to read a story back", source=source.name
        )
    if source.suffix in RDF_SUFFIXES and source.encoding == "utf-8":
        yield _rdf_part(source, source.byte_blocks(), source.suffix, lexicon)
        return
    blocks = source.blocks()
    head = _head(blocks, source.name)
    blocks = chain([head], blocks)
    sniffed = next((suffix for suffix, start in _RDF_STARTS.items() if start.match(head)), "")
    is_table = source.suffix in (".csv", ".tsv")
    if rdf_suffix := source.suffix if source.suffix in RDF_SUFFIXES else sniffed:
        yield _rdf_part(source, map(str.encode, blocks), rdf_suffix, lexicon)
    elif source.suffix in (".json", ".jsonl", ".ndjson") or json_stories.is_json(head):
        yield from json_stories.cut(blocks, source.name, head)
    elif header := clutrr.find_header(head, needed=1 if is_table else 2):
        yield from clutrr.cut(blocks, source.name, header)
    elif babi.is_babi(head):
        yield from babi.cut(blocks, source.name)
    elif is_table:
        raise StoryKGError(
            "expected a header with the columns story, question (or query) and answer (or target)",
            source=source.name,
            line=1,
        )
    else:
        yield from text.cut(blocks, source.name)


def read_records(file: Path | Source, *, lexicon: Path | None = None) -> Iterator[Record]:
    r"""The stories of a file, with their labels, not yet read. A malformed one has a `fault`.

    >>> upload = Source("tale.txt", b"1 Ola went to the den.\n2 Where is Ola?\tden\t1\n")
    >>> [(line.text, line.label) for record in read_records(upload) for line in record.questions]
    [('Where is Ola?', 'den')]

    Raises:
        StoryKGError: As `read_parts` does, and if the file holds no story.
    """
    empty = True
    for part in read_parts(file, lexicon=lexicon):
        for record in part.records():
            empty = False
            yield record
    if empty:
        raise StoryKGError("the file holds no story", source=as_source(file).name)


def read_stories(file: Path | Source, *, lexicon: Path | None = None) -> Iterator[Story]:
    """The stories of a file in any format.

    Raises:
        StoryKGError: At the first fault. To go on past a malformed story, use `read_records`.
    """
    for record in read_records(file, lexicon=lexicon):
        yield record.read(lexicon)


def read_story(file: Path | Source, *, lexicon: Path | None = None) -> Story:
    """The one story of a file.

    Raises:
        StoryKGError: If the file is malformed or holds several stories.
    """
    first, *others = islice(read_records(file, lexicon=lexicon), 2)
    if others:
        cause = "the file holds several stories; read them with kg.corpora.read_stories"
        raise StoryKGError(cause, source=as_source(file).name)
    return first.read(lexicon)


def _head(blocks: Iterator[str], source: str) -> str:
    """The start of a file, as far as the first block that is not blank."""
    held: list[str] = []
    for block in blocks:
        held.append(block)
        if block.strip():
            return "".join(held)
        check_story_size(sum(map(len, held)), source)
    raise StoryKGError("the file is empty", source=source)


def _rdf_part(source: Source, blocks: Iterator[bytes], suffix: str, lexicon: Path | None) -> RdfPart:
    held: list[bytes] = []
    known_size = source.size() or 0
    size = 0
    for block in blocks:
        held.append(block)
        size += len(block)
        check_rdf_size(max(size, known_size), source.name)
    if not any(block.strip() for block in held):
        raise StoryKGError("the file is empty", source=source.name)
    return RdfPart(source.name, b"".join(held), suffix, lexicon)
