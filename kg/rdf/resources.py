"""The resources that an export describes, and their values by type."""

import math
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode

from kg.errors import StoryKGError
from kg.rdf.vocabulary import RDF, STORY_PREFIXES, Node, Statement


def shown(node: Node) -> str:
    """A node, short enough for a message."""
    for prefix, iri in STORY_PREFIXES.items():
        if isinstance(node, NamedNode) and node.value.startswith(iri):
            return f"{prefix}:{node.value.removeprefix(iri)}"
    return str(Literal(node.value[:80]) if isinstance(node, Literal) else node)


class Resources:
    """Triples by subject. Each value is taken once, so that what is left at the end is not ours."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._values: dict[Node, dict[Node, dict[Node, None]]] = {}
        for subject, predicate, object in statements:
            self._values.setdefault(subject, {}).setdefault(predicate, {})[object] = None

    def __iter__(self) -> Iterator[Node]:
        return iter(self._values)

    def left(self) -> Iterator[Statement]:
        """The triples that were not taken."""
        for subject, properties in self._values.items():
            for predicate, objects in properties.items():
                yield from ((subject, predicate, object) for object in objects)

    def peek(self, node: Node, predicate: Node) -> list[Node]:
        """The values of a property, which stay."""
        return list(self._values.get(node, {}).get(predicate, ()))

    def discard(self, node: Node, predicate: Node, object: Node) -> None:
        """Take one triple."""
        self._values.get(node, {}).get(predicate, {}).pop(object, None)

    def all(self, node: Node, predicate: Node) -> list[Node]:
        """Take the values of a property."""
        return list(self._values.get(node, {}).pop(predicate, ()))

    def one(self, node: Node, predicate: Node) -> Node | None:
        """Take the value of a property that has at most one."""
        values = self.all(node, predicate)
        if len(values) > 1:
            raise self.fault(node, predicate, f"has several values: {' and '.join(map(shown, values[:2]))}")
        return values[0] if values else None

    def required(self, node: Node, predicate: Node) -> Node:
        """Take the value of a property that has exactly one."""
        value = self.one(node, predicate)
        if value is None:
            raise self.fault(node, predicate, "is missing")
        return value

    def text(self, node: Node, predicate: Node) -> str:
        """Take a text; empty if there is none."""
        value = self.one(node, predicate)
        if value is not None and not isinstance(value, Literal):
            raise self.fault(node, predicate, f"must be a literal, not {shown(value)}")
        return "" if value is None else value.value

    def number(self, node: Node, predicate: Node) -> float | None:
        """Take a number."""
        text = self.text(node, predicate)
        try:
            number = float(text) if text else None
        except ValueError:
            number = math.nan
        if number is not None and math.isnan(number):
            raise self.fault(node, predicate, f"must be a number, not {text[:80]!r}")
        return number

    def integer(self, node: Node, predicate: Node) -> int | None:
        """Take a whole number."""
        text = self.text(node, predicate)
        try:
            return int(text) if text else None
        except ValueError:
            raise self.fault(node, predicate, f"must be a whole number, not {text[:80]!r}") from None

    def flag(self, node: Node, predicate: Node) -> bool:
        """Take a truth value; false if there is none."""
        text = self.text(node, predicate)
        if text not in ("", "true", "1", "false", "0"):
            raise self.fault(node, predicate, f"must be true or false, not {text[:80]!r}")
        return text in ("true", "1")

    def sequence(self, node: Node, predicate: Node) -> list[Node]:
        """Take the members of an RDF list. A list with a loop runs into a cell that is already taken."""
        members = []
        cell = self.one(node, predicate) or RDF.nil
        while cell != RDF.nil:
            if not self.peek(cell, RDF.first):
                raise self.fault(node, predicate, "must be a list, such as ( :a :b )")
            members.append(self.required(cell, RDF.first))
            self.discard(cell, RDF.type, RDF.List)
            cell = self.required(cell, RDF.rest)
        return members

    @staticmethod
    def fault(node: Node, predicate: Node, cause: str) -> StoryKGError:
        """The error for a property that breaks the vocabulary."""
        return StoryKGError(f"{shown(predicate)} of {shown(node)} {cause}")
