"""RDF files to numbered triples. Nothing but the given bytes is ever read."""

import codecs
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, chain, count
from operator import attrgetter
from pathlib import PurePath
from typing import Final, NamedTuple
from xml.parsers import expat

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from kg.errors import LimitExceeded, StoryKGError
from kg.rdf.vocabulary import BASE, Node, Statement

SUFFIXES: Final = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".jsonld": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
}
MAX_NESTING: Final = 200
"""Of JSON values, XML elements and triple terms. Far deeper ones overflow the parser's stack."""
MAX_ENTITY: Final = 1_000
"""Bytes that one XML entity may stand for."""


class Triples(NamedTuple):
    """Triples in the order of their file, each as three indices into `nodes`.

    Attributes:
        skipped: The keys of a JSON-LD file that stand for no predicate.
    """

    nodes: list[Node]
    indices: list[int]
    prefixes: Mapping[str, str]
    skipped: tuple[str, ...] = ()

    def statements(self) -> Iterator[Statement]:
        """The triples themselves."""
        nodes = map(self.nodes.__getitem__, self.indices)
        return zip(nodes, nodes, nodes, strict=True)


def number_nodes(statements: Iterable[Statement], prefixes: Mapping[str, str]) -> Triples:
    """Keep each node once, however often it occurs."""
    numbers: dict[Node, int] = defaultdict(count().__next__)
    indices = list(map(numbers.__getitem__, chain.from_iterable(statements)))
    return Triples(list(numbers), indices, prefixes)


def parse_triples(data: bytes, name: str) -> Triples:
    """Parse UTF-8 bytes in the format that the suffix of `name` stands for. Named graphs are merged.

    Raises:
        StoryKGError: With the line and the cause, if the file is broken, empty or refers to another.
    """
    format = SUFFIXES.get(PurePath(name).suffix.lower())
    if format is None:
        raise StoryKGError(f"the name of an RDF file ends in one of {', '.join(SUFFIXES)}")
    data = data.removeprefix(codecs.BOM_UTF8)
    declared: dict[str, str] = {}
    if format == RdfFormat.RDF_XML:
        data, declared = _checked_xml(data)
    elif format == RdfFormat.JSON_LD:
        _check_json_nesting(data)
    elif b")>>" in data and re.search(rb"(?:\)>>\s*){%d}" % MAX_NESTING, data):
        raise _too_deep()
    try:
        triples = _read(data, format)
    except SyntaxError as error:
        raise StoryKGError(_cause(error, format), line=error.lineno or _failing_line(data, format)) from None
    except MemoryError:
        raise LimitExceeded("the file, or one of its terms (at most 16 MB each), is too large") from None
    if not triples.indices:
        raise StoryKGError(
            f"no triples in this {format.name} file" + ", which lacks a @context" * bool(triples.skipped)
        )
    return triples._replace(prefixes=declared or triples.prefixes)


def _read(data: bytes, format: RdfFormat) -> Triples:
    skipped = dict.fromkeys(_undefined_keys(data) if format == RdfFormat.JSON_LD else ())
    parser = parse(data, format, base_iri=BASE)
    triples = number_nodes(map(attrgetter("subject", "predicate", "object"), parser), {})
    return triples._replace(prefixes=parser.prefixes, skipped=tuple(skipped))


def _undefined_keys(data: bytes | io.BytesIO) -> Iterator[str]:
    """Look at what the JSON-LD parser drops in silence unless it is lenient. A bad IRI is an error."""
    for quad in parse(data, RdfFormat.JSON_LD, base_iri=BASE, lenient=True):
        if ":" not in quad.predicate.value:
            yield quad.predicate.value
            continue
        for node in (quad.subject, quad.predicate, quad.object):
            try:
                if isinstance(node, NamedNode):
                    NamedNode(node.value)
                elif isinstance(node, Literal):
                    NamedNode(node.datatype.value)
                    Literal("", language=node.language)
            except ValueError as error:
                raise SyntaxError(f"{node} is not valid ({error})") from None


def _cause(error: SyntaxError, format: RdfFormat) -> str:
    if "LoadDocumentCallback" in error.msg:
        return "a @context or @import that names another document is not loaded; put the context in the file"
    cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
    return f"broken {format.name}: {cause[:300]}"


class _ByLine(io.BytesIO):
    """Hands out at most a line at a time, so that its position shows how far a parser has come."""

    def read(self, size: int | None = -1, /) -> bytes:
        return self.readline(size)


def _failing_line(data: bytes, format: RdfFormat) -> int:
    """Where the parser stops, for errors that do not say."""
    stream = _ByLine(data)
    try:
        for _ in (
            _undefined_keys(stream) if format == RdfFormat.JSON_LD else parse(stream, format, base_iri=BASE)
        ):
            pass
    except SyntaxError as error:
        # JSON-LD is read an object at a time, so the parser may be well past the term that it names.
        named = re.match(r"<(?:[^>]*[/#])?([^>]+)>", error.msg)
        if named and (start := data.find(named[1].encode(), 0, stream.tell())) >= 0:
            stream.seek(start + 1)
    return data.count(b"\n", 0, max(stream.tell() - 1, 0)) + 1


def _too_deep(line: int | None = None) -> LimitExceeded:
    return LimitExceeded(f"nested more than {MAX_NESTING} levels deep", line=line)


def _check_json_nesting(data: bytes) -> None:
    brackets = re.sub(rb'"(?:[^"\\]++|\\.)*+"?|[^][{}"]+', b"", data)
    if max(accumulate(1 if byte in b"[{" else -1 for byte in brackets), default=0) > MAX_NESTING:
        raise _too_deep()


def _checked_xml(data: bytes) -> tuple[bytes, dict[str, str]]:
    """Well-formed XML, with bare line feeds and no declaration of its encoding; and its prefixes.

    The RDF/XML parser would take a file that is cut short, expand entities without end, and forget each
    prefix at the end of its element.
    """
    data = re.sub(rb"\A(\s*)<\?xml\s[^>\n]*\?>", rb"\1", data.replace(b"\r\n", b"\n"))
    _check_entities(data)
    checker = expat.ParserCreate("utf-8")
    depth = 0
    prefixes: dict[str, str] = {}

    def enter(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if depth == 0:
            prefixes.update(
                (key[6:], iri) for key, iri in attributes.items() if key.startswith("xmlns") and iri
            )
        depth += 1
        if depth > MAX_NESTING:
            raise _too_deep(checker.CurrentLineNumber)

    def leave(name: str) -> None:
        nonlocal depth
        depth -= 1

    checker.StartElementHandler, checker.EndElementHandler = enter, leave
    try:
        checker.Parse(data, True)
    except expat.ExpatError as error:
        cause = "the file ends early" if depth and error.code == 3 else expat.ErrorString(error.code)
        raise StoryKGError(f"broken RDF/XML: {cause}", line=error.lineno) from None
    return data, prefixes


def _check_entities(data: bytes) -> None:
    sizes: dict[bytes, int] = {}
    for match in re.finditer(rb"<!ENTITY\s*(?:%\s*)?([^\s<]+)\s+([^<]*)", data):
        name, value = match[1], match[2].strip()
        sizes[name] = len(value) + sum(sizes.get(used, 0) for used in re.findall(rb"&([^&;]+);", value))
        external = value.startswith((b"SYSTEM", b"PUBLIC"))
        if external or sizes[name] > MAX_ENTITY:
            line = data.count(b"\n", 0, match.start()) + 1
            if external:
                raise StoryKGError("an XML entity that names another document is not loaded", line=line)
            raise LimitExceeded(f"an XML entity stands for more than {MAX_ENTITY:,} bytes", line=line)
