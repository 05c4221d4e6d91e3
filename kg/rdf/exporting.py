"""Stories to files: Turtle, N-Triples, JSON-LD, RDF/XML and GraphML."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, Final, Literal, NamedTuple
from xml.parsers import expat

from pyoxigraph import NamedNode, RdfFormat, Triple, parse, serialize

from kg.errors import StoryKGError
from kg.rdf.describing import describe, has_telling, prefixes_of
from kg.rdf.vocabulary import SKG, Node, Statement, encode, story_node
from kg.rules import Atom
from kg.story import Story

if TYPE_CHECKING:
    import rdflib

Format = Literal["turtle", "nt", "json-ld", "xml", "graphml"]
FORMAT_OF_SUFFIX: Final[dict[str, Format]] = {
    ".ttl": "turtle",
    ".nt": "nt",
    ".jsonld": "json-ld",
    ".json": "json-ld",
    ".rdf": "xml",
    ".owl": "xml",
    ".xml": "xml",
    ".graphml": "graphml",
}
_SYNTAX: Final = {"nt": RdfFormat.N_TRIPLES, "json-ld": RdfFormat.JSON_LD, "xml": RdfFormat.RDF_XML}
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
_NOT_A_NAME = "text that is not valid Unicode, or a predicate or class that ends in no XML name"


class Prepared(NamedTuple):
    """One story, ready to be written. Making it is most of the work, and can be done in another process.

    Attributes:
        told: Whether it has an `skg:Story`, as a user's own graph has not.
        content: Turtle; or for GraphML, a NetworkX graph.
    """

    id: str
    told: bool
    prefixes: dict[str, str]
    content: Any


def export(
    story: Story,
    format: Format = "turtle",
    *,
    state: Iterable[Atom] | None = None,
    inferred: Iterable[Atom] = (),
) -> str:
    """The text of a story's export; see `describe` for `state` and `inferred`.

    >>> from kg import Fact
    >>> ":pier rel:south_of :inn ." in export(Story.from_facts([Fact("pier", "south of", "inn")]))
    True
    """
    out = io.BytesIO()
    write_export([prepare_export(story, format, state=state, inferred=inferred)], out, format)
    return out.getvalue().decode()


def to_rdflib(
    story: Story, *, state: Iterable[Atom] | None = None, inferred: Iterable[Atom] = ()
) -> "rdflib.Graph":
    """The triples of a story's export, as an rdflib graph."""
    from kg.rdf.bridge import make_graph

    return make_graph(describe(story, state, inferred), prefixes_of(story))


def prepare_export(
    story: Story,
    format: Format = "turtle",
    *,
    state: Iterable[Atom] | None = None,
    inferred: Iterable[Atom] = (),
) -> Prepared:
    """Do one story's share of the work of `write_export`."""
    if format == "graphml":
        from kg.network import to_networkx

        return Prepared(story.id, True, {}, to_networkx(story, inferred))
    prefixes = prefixes_of(story)
    return Prepared(
        story.id, has_telling(story), prefixes, to_turtle(describe(story, state, inferred), prefixes)
    )


def to_turtle(statements: Iterable[Statement], prefixes: dict[str, str]) -> bytes:
    """These triples as Turtle. Prefixes that only JSON-LD or XML would allow are left out."""
    triples = (Triple(*statement) for statement in statements)  # type: ignore[arg-type]
    return serialize(triples, format=RdfFormat.TURTLE, prefixes=writable(prefixes)) or b""


def writable(prefixes: dict[str, str]) -> dict[str, str]:
    """Those of the prefixes that every format, and SPARQL, can declare."""
    return {
        prefix: iri
        for prefix, iri in prefixes.items()
        if re.fullmatch(r"(?!xml)([A-Za-z]([\w.-]*[\w-])?)?", prefix, re.ASCII) and _is_iri(iri)
    }


def _is_iri(text: str) -> bool:
    try:
        return bool(NamedNode(text))
    except ValueError:
        return False


def write_export(stories: Iterable[Prepared], out: IO[bytes], format: Format = "turtle") -> None:
    """Write stories as one file. RDF is written as they come; GraphML needs them all at once.

    Raises:
        StoryKGError: If the story has a character or a predicate that XML cannot hold.
    """
    keyed = _with_keys(stories)
    if format == "graphml":
        from kg.network import write_graphml

        write_graphml([(key, story.content) for key, story in keyed], _XmlOutput(out))
        return
    first = next(keyed, None)
    if first is None:
        return
    documents = (_placed(story, key, order) for order, (key, story) in enumerate(chain([first], keyed), 1))
    if format == "turtle":
        out.writelines(documents)
        return
    quads = chain.from_iterable(parse(turtle, RdfFormat.TURTLE, lenient=True) for turtle in documents)
    prefixes = writable(first[1].prefixes)
    try:
        serialize(quads, _XmlOutput(out) if format == "xml" else out, _SYNTAX[format], prefixes=prefixes)
    except OSError as error:
        if error.errno is not None:
            raise
        raise StoryKGError(f"{error}; export to Turtle instead") from None
    if format != "nt":
        out.write(b"\n")


def _with_keys(stories: Iterable[Prepared]) -> Iterator[tuple[str, Prepared]]:
    """Give each story a key of its own, even if ids repeat: `7`, `7.2`, `7.3`."""
    seen: Counter[str] = Counter()
    for story in stories:
        seen[story.id] += 1
        yield encode(story.id) + (f".{seen[story.id]}" if seen[story.id] > 1 else ""), story


def _placed(story: Prepared, key: str, order: int) -> bytes:
    """The story's Turtle as part of a corpus: with its place, and moved to its key if its id is taken."""
    turtle: bytes = story.content
    if not story.told or order == 1:
        return turtle
    old = story_node(story.id).value
    new = old.removesuffix(encode(story.id)) + key
    if new != old:
        turtle = to_turtle(_moved(turtle, old, new), {**story.prefixes, "": f"{new}:"})
    return b"\n" + turtle + f"<{new}> {SKG.order} {order} .\n".encode()


def _moved(turtle: bytes, old: str, new: str) -> Iterator[Statement]:
    def move(node: Node) -> Node:
        if isinstance(node, NamedNode) and f"{node.value}:".startswith(f"{old}:"):
            return NamedNode(new + node.value.removeprefix(old))
        return node

    for quad in parse(turtle, RdfFormat.TURTLE):
        yield move(quad.subject), quad.predicate, move(quad.object)


class _XmlOutput(io.BytesIO):
    """Passes XML on, and stops what XML parsers would refuse or change."""

    def __init__(self, out: IO[bytes]) -> None:
        self._out = out
        self._checker = expat.ParserCreate(namespace_separator=" ")

    def write(self, data: Any, /) -> int:
        text = bytes(data)
        try:
            self._checker.Parse(text)
        except expat.ExpatError:
            match = _NOT_IN_XML.search(text)
            what = f"the character {match[0].decode()!a}" if match else _NOT_A_NAME
            raise StoryKGError(f"XML cannot hold {what}; export to Turtle instead") from None
        self._out.write(text.replace(b"\r", b"&#13;"))
        return len(text)
