"""Triple patterns as people type them: `:wheel :partOf ?whole`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pyoxigraph import Literal, RdfFormat, parse

from kg.errors import StoryKGError
from kg.facts import IN
from kg.rdf.describing import has_telling, prefixes_of
from kg.rdf.exporting import to_turtle
from kg.rdf.naming import Naming
from kg.rdf.vocabulary import AT, BASE, decode
from kg.story import Story

_TERM = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\S*|\S+""")


class Pattern(NamedTuple):
    """A pattern over a story's names.

    Attributes:
        names: The subject, the relation and the object, as `Reasoner.query` takes them.
        variables: The variable in each place, without its question mark; None where there is a name.
        unknown: The terms that the story does not have, as typed.
        places: For `at`, which is `in` a place, the objects that count.
    """

    text: str
    names: tuple[str | None, str | None, str | None]
    variables: tuple[str | None, ...]
    unknown: tuple[str, ...]
    places: frozenset[str] | None = None

    def bind(self, triple: Sequence[str | None]) -> dict[str, str] | None:
        """The values that a result gives the variables; None if it does not fit after all."""
        if self.places is not None and triple[2] not in self.places:
            return None
        bindings: dict[str, str] = {}
        for variable, value in zip(self.variables, triple, strict=True):
            if variable and (value is None or bindings.setdefault(variable, value) != value):
                return None
        return bindings


class PatternReader:
    """Reads patterns about one story, with the prefixes of its file.

    >>> from kg import Fact
    >>> reader = PatternReader(Story.from_facts([Fact("old pier", "south of", "inn")]))
    >>> reader.read(':old_pier "south of" ?x').names
    ('old pier', 'south of', None)
    """

    def __init__(self, story: Story) -> None:
        self._prefixes = prefixes_of(story)
        self._naming = story.naming or Naming({})
        self._iris = Naming(self._prefixes)
        atoms = [atom for rule in story.rules for atom in (*rule.body, rule.head)]
        self._is_told = has_telling(story)
        self._places = frozenset(name for name, sort in story.sorts.items() if sort == "place")
        stated = story.facts if self._is_told else []
        self._told = {name for triple in (*stated, *atoms) for name in triple[:3]} | story.sorts.keys()

    def read(self, text: str) -> Pattern:
        """Read three terms: variables, prefixed names, IRIs, literals, or names in quotes or bare.

        Raises:
            StoryKGError: If there are more or fewer, or a prefix is not the file's.
        """
        terms = _TERM.findall(text.strip().removesuffix(" ."))
        if len(terms) != 3:
            raise StoryKGError(
                f"a pattern has three terms, such as ':a :partOf ?x', but this has {len(terms)};"
                " put a name with spaces in quotes"
            )
        variables = tuple(term[1:] if re.fullmatch(r"[?$]\w+", term) else None for term in terms)
        subject, relation, object = names = [
            None if variable else self._name(term, place == 1)
            for place, (term, variable) in enumerate(zip(terms, variables, strict=True))
        ]
        places = self._places if relation == AT and not self._has(AT) else None
        if places is not None:
            relation = names[1] = IN
        unknown = (term for term, name in zip(terms, names, strict=True) if name and not self._has(name))
        return Pattern(text, (subject, relation, object), variables, tuple(unknown), places)

    def _has(self, name: str) -> bool:
        return name in self._naming.nodes or name in self._told

    def _name(self, term: str, relation: bool) -> str:
        if term[0] in "\"'":
            literal = self._literal(term)
            name = self._naming.name(literal)
            return literal.value if literal.value in self._told and name not in self._naming.nodes else name
        if self._has(term):
            return term
        if (iri := self._iris.expand(term)) is not None:
            return self._naming.known_name(iri)
        if re.match(r"<|(?!_:)[\w.-]+:", term) and f"<{term}>" not in self._naming.nodes:
            known = " ".join(f"{prefix}:" for prefix in self._prefixes)
            raise StoryKGError(f"{term} is no IRI, and has none of the file's prefixes ({known})")
        if relation and term == "a" and "rdf:type" not in self._naming.nodes and "is a" in self._told:
            return "is a"
        name = self._naming.resolve(term, relation=relation)
        return (
            name
            if name in self._naming.nodes or not self._is_told
            else self._spelt(decode(term.removeprefix(":")))
        )

    def _spelt(self, words: str) -> str:
        """The story's own spelling of a name, if only capitals differ."""
        fits = [name for name in self._told if isinstance(name, str) and name.lower() == words.lower()]
        return fits[0] if len(fits) == 1 else words

    def _literal(self, term: str) -> Literal:
        header = to_turtle([(self._iris.expand("rdf:nil"),) * 3], self._prefixes)  # type: ignore[list-item]
        try:
            *_, quad = parse(header + f"<s> <p> {term} .".encode(), RdfFormat.TURTLE, base_iri=BASE)
        except (SyntaxError, UnicodeError):
            quad = None
        if quad is None or not isinstance(quad.object, Literal):
            raise StoryKGError(f"{term} is not a literal as Turtle writes them")
        return quad.object
