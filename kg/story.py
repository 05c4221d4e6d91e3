"""`Story`: a story graph that reads English, and keeps the questions asked along the way."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from kg.collector import in_stretches
from kg.errors import UnreadableQuestion
from kg.facts import Fact, Sort
from kg.graph import StoryGraph
from kg.questions import Question
from kg.rules import Atom, Rule
from kg.tuples import new

if TYPE_CHECKING:
    import networkx as nx
    import rdflib

    from kg.language import Reader
    from kg.rdf import Solutions
    from kg.rdf.naming import Naming

Path = str | PathLike[str]


class Asked(NamedTuple):
    """A question, read as of its place in the story.

    Attributes:
        question: What it asks; None if it could not be read, and then `message` says why.
        facts, rules, unread: How many of each the story had when it was asked.
    """

    text: str
    question: Question | None
    facts: int
    rules: int
    unread: int
    message: str = ""


class Story(StoryGraph):
    """A story that can be told more, and asked about with `tpr.Reasoner`.

    >>> story = Story.from_text("Mary took the key. She went to the garden.")
    >>> [fact[:3] for fact in story.facts if fact.relation == "in"]
    [('key', 'in', 'Mary'), ('Mary', 'in', 'garden')]

    Attributes:
        questions: The questions in the story's own text.
        lexicon: A file of words to add to the reader's own.
        naming: How the nodes of a user's own RDF graph are named, if the story came from one.
    """

    def __init__(self, id: str = "0", *, lexicon: Path | None = None) -> None:
        super().__init__(id)
        self.lexicon = lexicon
        self.questions: list[Asked] = []
        self.naming: Naming | None = None
        self._reader: Reader | None = None

    @classmethod
    def from_text(cls, text: str, *, id: str = "0", lexicon: Path | None = None) -> Self:
        """Read running text. Sentences that cannot be read are listed in `unread`."""
        from kg.language import unquoted

        story = cls(id, lexicon=lexicon)
        story.tell(unquoted(text))
        return story

    @staticmethod
    def from_file(path: Path, *, encoding: str = "utf-8", lexicon: Path | None = None) -> "Story":
        """Read a file of one story, in any format that the commands take.

        Raises:
            StoryKGError: If it cannot be read, or holds several stories: see `kg.corpora.read_stories`.
        """
        from kg.corpora import Source, read_story

        return read_story(Source(path, encoding=encoding), lexicon=lexicon)

    @classmethod
    def from_facts(
        cls, statements: Iterable[Fact | Rule], *, id: str = "0", sorts: Mapping[str, Sort] | None = None
    ) -> Self:
        """Make a story of facts and rules. Each one without a sentence number gets the next.

        Args:
            sorts: Which entities are a "person", a "place" or a "thing", where their roles do not show it.
        """
        story = cls(id)
        story.sorts.update(sorts or {})
        story.add(map(story._numbered, statements))
        return story

    @staticmethod
    def from_rdf(source: "Path | rdflib.Graph", *, lexicon: Path | None = None) -> "Story":
        """Load an export, or any other graph, from an RDF file or from rdflib. Nothing is ever fetched.

        Axioms become rules, and those that are not supported are listed in `unread`.
        """
        from kg.rdf import read_story

        return read_story(source, lexicon)

    @classmethod
    def from_networkx(cls, graph: "nx.Graph[Any]", *, relation: str = "relation") -> Self:
        """Make a fact of each edge. Its relation is the attribute `relation`, else its key, else "edge".

        Nodes are named by `str`. The relations of an undirected graph are symmetric.
        """
        from kg.network import load_networkx

        story = cls()
        load_networkx(story, graph, relation)
        return story

    @property
    def reader(self) -> "Reader":
        """The reader, which remembers who and what was mentioned."""
        if self._reader is None:
            self._reader = _reader_class()(self, self.lexicon)
        return self._reader

    def release_reader(self) -> None:
        """Let go of the reader, once the story will be told no more.

        The two refer to each other. Apart, they are freed at once, with no search by the garbage collector.
        """
        self._reader = None

    def tell(self, more: str | Fact | Rule) -> None:
        """Go on with the story. Questions in the text join `questions`, and take no sentence number."""
        if not isinstance(more, str):
            self.add([self._numbered(more)])
            return
        from kg.language import is_question, split_sentences

        def read(sentences: Sequence[str]) -> None:
            for sentence in sentences:
                if is_question(sentence):
                    self.questions.append(self.pose(sentence))
                else:
                    self.read_sentence(self._next_number(), sentence)

        in_stretches(read, split_sentences(more))

    def read_sentence(self, number: int, text: str) -> None:
        """Read one statement under the given number."""
        self.sentences[number] = text
        (self._reader or self.reader).read(number, text)

    def pose(self, question: str | Question) -> Asked:
        """Read a question as of the story so far."""
        facts, rules, unread = len(self.facts), len(self.rules), len(self.unread)
        if not isinstance(question, str):
            if not isinstance(question, Question):
                raise TypeError(f"a question is text or a Question, not {type(question).__name__}")
            return Asked(repr(question), question, facts, rules, unread)
        try:
            return new(Asked, (question, self.reader.read_question(question), facts, rules, unread, ""))
        except UnreadableQuestion as error:
            return Asked(question, None, facts, rules, unread, str(error))

    def to_networkx(self) -> "nx.MultiDiGraph[str]":
        """The stated facts as a multigraph; see `kg.network.to_networkx`."""
        from kg.network import to_networkx

        return to_networkx(self)

    def to_rdflib(self, *, inferred: Iterable[Atom] = ()) -> "rdflib.Graph":
        """The triples of the story's export, with any `inferred` ones from `Reasoner.inferred()`."""
        from kg.rdf import to_rdflib

        return to_rdflib(self, inferred=inferred)

    def sparql(self, query: str, **options: Any) -> "Solutions":
        """Query the triples of the story's export; `kg.rdf.sparql` has the options."""
        from kg.rdf import sparql

        return sparql(self, query, **options)

    def resolve(self, *pattern: object) -> tuple[str | None, ...]:
        """The story's names for a subject, a relation and an object; None stays None.

        In a user's own graph each may also be an IRI, its last part, or an rdflib term.
        """
        return tuple(self.resolve_all([term], relation=place == 1)[0] for place, term in enumerate(pattern))

    def resolve_all(self, terms: Sequence[Any], *, relation: bool = False) -> Sequence[str | None]:
        """The same for many entities, or for many relations."""
        naming = self.naming
        if naming is None and self.sorts and not relation:
            return [None if term is None else self._entity(str(term)) for term in terms]
        if set(map(type, terms)) <= {str, type(None)} and (
            naming is None or all(map(naming.nodes.__contains__, filter(None, terms)))
        ):
            return terms
        return [
            None if term is None else naming.resolve(term, relation=relation) if naming else str(term)
            for term in terms
        ]

    def _entity(self, words: str) -> str:
        """An entity's name as the story spells it, whatever the case, and with or without "the"."""
        bare = words.removeprefix("the ").removeprefix("The ")
        return next((name for name in (words, bare, bare.lower(), bare.title()) if name in self.sorts), words)

    def __repr__(self) -> str:
        sizes = f"{len(self.sentences)} sentences, {len(self.facts)} facts, {len(self.rules)} rules"
        return f"<Story {self.id!r}: {sizes}>"

    def _repr_html_(self) -> str:
        from kg.notebook import story_html

        return story_html(self)

    def _numbered(self, statement: Fact | Rule) -> Fact | Rule:
        if not isinstance(statement, Fact | Rule):
            raise TypeError(f"a story is told text, a Fact or a Rule, not {type(statement).__name__}")
        number = statement.sentence or self._next_number()
        self.sentences.setdefault(number, "")
        return statement._replace(sentence=number)

    def _next_number(self) -> int:
        return next(reversed(self.sentences), 0) + 1


@cache
def _reader_class() -> "type[Reader]":
    """A story of facts alone never imports the reader, and a corpus does so once."""
    from kg.language import Reader

    return Reader
