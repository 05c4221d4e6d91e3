"""What a SPARQL query gives."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from pyoxigraph import (
    Literal,
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    RdfFormat,
    Triple,
    parse,
    parse_query_results,
    serialize,
)

from kg.errors import StoryKGError
from kg.rdf.naming import Naming
from kg.rdf.vocabulary import Node

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


class Solutions:
    """The results of a query. Iterating gives its `rows`; it is true if it has any, or if an ASK holds.

    Attributes:
        variables: The columns. Those of a CONSTRUCT are subject, predicate and object.
        terms: The rows as pyoxigraph terms; None where a variable is unbound.
        answer: The answer to an ASK; else None.
        is_graph: Whether the query was a CONSTRUCT or a DESCRIBE.
    """

    def __init__(self, content: bytes, prefixes: dict[str, str], *, triples: bool) -> None:
        self._content, self._prefixes = content, prefixes
        self.is_graph = triples
        self.variables: tuple[str, ...] = ()
        self.terms: list[tuple[Node | None, ...]] = []
        self.answer: bool | None = None
        if triples:
            self.variables = ("subject", "predicate", "object")
            found = {quad.triple for quad in parse(content, RdfFormat.N_TRIPLES, lenient=True)}
            self.terms = [tuple(triple) for triple in sorted(found, key=str)]
        elif isinstance(results := self._parsed(), QueryBoolean):
            self.answer = bool(results)
        else:
            self.variables = tuple(variable.value for variable in results.variables)
            self.terms = [tuple(solution) for solution in results]

    def _parsed(self) -> QuerySolutions | QueryBoolean:
        return parse_query_results(self._content, QueryResultsFormat.TSV)

    @cached_property
    def rows(self) -> list[tuple[str | None, ...]]:
        """The rows as text: IRIs with the graph's prefixes, and the bare values of literals."""
        naming = Naming(self._prefixes)

        def text(node: Node | None) -> str | None:
            return None if node is None else node.value if isinstance(node, Literal) else naming.name(node)

        return [tuple(map(text, row)) for row in self.terms]

    def __iter__(self) -> Iterator[tuple[str | None, ...]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.terms)

    def __bool__(self) -> bool:
        return bool(self.answer or self.terms)

    def __repr__(self) -> str:
        content = f"{len(self):,} rows of {self.variables}" if self.answer is None else self.answer
        return f"Solutions({content})"

    def to_csv(self) -> str:
        """CSV with full IRIs. Text that a spreadsheet would run as a formula starts with an apostrophe."""
        out = io.StringIO()
        rows: Sequence[Sequence[str]] = [
            self.variables,
            *([_cell(node) for node in row] for row in self.terms),
        ]
        csv.writer(out).writerows(rows if self.answer is None else [["answer"], [str(self.answer).lower()]])
        return out.getvalue()

    def to_json(self) -> str:
        """The W3C's SPARQL results JSON; for a CONSTRUCT, JSON-LD."""
        if self.is_graph:
            return self._graph(RdfFormat.JSON_LD)
        return (self._parsed().serialize(format=QueryResultsFormat.JSON) or b"").decode()

    def to_turtle(self) -> str:
        """The graph that a CONSTRUCT made."""
        return self._graph(RdfFormat.TURTLE)

    def _graph(self, format: RdfFormat) -> str:
        if not self.is_graph:
            raise StoryKGError("only CONSTRUCT and DESCRIBE give a graph")
        triples = (Triple(*row) for row in self.terms)  # type: ignore[arg-type]
        return (serialize(triples, format=format, prefixes=self._prefixes) or b"").decode()


def _cell(node: Node | None) -> str:
    if node is None:
        return ""
    return as_cell(node.value if isinstance(node, NamedNode | Literal) else str(node))


def as_cell(text: str) -> str:
    """Text for a CSV file: what a spreadsheet would run as a formula gets a leading apostrophe.

    >>> as_cell("=1+1"), as_cell("-2")
    ("'=1+1", '-2')
    """
    runs = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if runs and not _NUMBER.fullmatch(text) else text
