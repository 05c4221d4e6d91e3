"""The names that the nodes of a user's own graph go by."""

import re
from collections.abc import Mapping
from functools import cached_property

from pyoxigraph import BlankNode, Literal, NamedNode

from kg.errors import StoryKGError
from kg.rdf.vocabulary import BASE, STANDARD_PREFIXES, XSD, Node, minted_name
from kg.rules import Rule

_BARE_LITERALS = {
    XSD.integer: re.compile(r"[+-]?[0-9]+"),
    XSD.decimal: re.compile(r"[+-]?[0-9]*\.[0-9]+"),
    XSD.boolean: re.compile("true|false"),
}


class Naming:
    """Names nodes as Turtle would: `:wheel`, `<http://example.org/car>`, `"red"@en`, `4`, `_:b1`.

    No such name is one of the relations that have a meaning in stories. The prefixes `rdf`, `rdfs`, `owl`
    and `xsd` always have their usual meaning.

    Attributes:
        prefixes: Those of the file, and the usual four.
        nodes: The node behind each name.
        numbers: The sentence numbers that stand for the graph's triples.
        rules: Those that its axioms gave.
    """

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self.prefixes = {**dict(sorted(prefixes.items())), **STANDARD_PREFIXES}
        self.nodes: dict[str, Node] = {}
        self.numbers = range(0)
        self.rules: frozenset[Rule] = frozenset()
        self._short = {iri: f"{prefix}:" for prefix, iri in reversed(self.prefixes.items())}
        self._short.update({iri: f"{prefix}:" for prefix, iri in STANDARD_PREFIXES.items()})
        self._namespace = re.compile("|".join(map(re.escape, sorted(self._short, key=len, reverse=True))))
        self._blanks: dict[str, str] = {}

    def add(self, nodes: list[Node]) -> list[str]:
        """Name these nodes, and keep them."""
        names = list(map(self.name, nodes))
        self.nodes.update(zip(names, nodes, strict=True))
        if self._blanks:
            # The parser labels blank nodes at random; exports must not vary.
            self.nodes.update((name, BlankNode(name[2:])) for name in names if name.startswith("_:"))
        return names

    def name(self, node: Node) -> str:
        """The name of a node. Blank nodes are numbered as they come."""
        if isinstance(node, NamedNode):
            iri = node.value
            match = self._namespace.match(iri)
            return self._short[match[0]] + iri[match.end() :] if match else f"<{iri}>"
        if isinstance(node, BlankNode):
            return self._blanks.setdefault(node.value, f"_:b{len(self._blanks) + 1}")
        if not isinstance(node, Literal):
            return f"<<( {' '.join(map(self.name, node))} )>>"
        if node.language or node.datatype == XSD.string:
            return str(node)
        bare = _BARE_LITERALS.get(node.datatype)
        if bare and bare.fullmatch(node.value):
            return node.value
        return f"{Literal(node.value)}^^{self.name(node.datatype)}"

    def resolve(self, term: object, *, relation: bool = False) -> str:
        """The name that a user means by a name, an IRI, an rdflib term, a number or a bare word.

        A bare word is the end of an IRI (`wheel` for `ex:wheel`), or else a string. So is `:wheel`, if the
        graph has no such prefix.

        Raises:
            StoryKGError: If a bare word fits several IRIs.
        """
        if type(term) is not str:
            from kg.rdf.bridge import to_node

            return self.known_name(to_node(term))
        if term in self.nodes:
            return term
        if relation and term == "a":
            return "rdf:type"
        if f":{term}" in self.nodes:
            return f":{term}"
        if (iri := self.expand(term)) is not None:
            return self.known_name(iri)
        fits = self._by_last_part.get(term.removeprefix(":"), ())
        if len(fits) > 1:
            raise StoryKGError(f"{term} could be {' or '.join(fits[:5])}; say which")
        text = str(Literal(term.encode(errors="backslashreplace").decode()))
        return fits[0] if fits else text if text in self.nodes else term

    def known_name(self, node: Node) -> str:
        """The name of a node, which may also be an entity or a relation of a story."""
        name = self.name(node)
        return name if name in self.nodes else minted_name(node) or name

    def expand(self, text: str) -> NamedNode | None:
        """The IRI that is written here in full, in angle brackets or with a known prefix."""
        prefix, colon, local = text.partition(":")
        if text.startswith("<") and text.endswith(">"):
            iri = text[1:-1] if colon else BASE + text[1:-1]
        elif colon and prefix in self.prefixes and not local.startswith("//"):
            iri = self.prefixes[prefix] + re.sub(r"\\(.)", r"\1", local)
        elif local.startswith("//") or (colon and self._is_full_iri(text)):
            iri = text
        else:
            return None
        try:
            return NamedNode(iri)
        except ValueError:
            return None

    def _is_full_iri(self, text: str) -> bool:
        """Whether this is, by the graph's namespaces or nodes, an IRI with no brackets."""
        return text.startswith("urn:") or f"<{text}>" in self.nodes or bool(self._namespace.match(text))

    @cached_property
    def _by_last_part(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, node in self.nodes.items():
            if isinstance(node, NamedNode):
                names.setdefault(re.split("[/#:]", node.value)[-1], []).append(name)
        return names
