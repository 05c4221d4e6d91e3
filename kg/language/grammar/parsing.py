"""Text to its analysis, with the caches that all readers of one lexicon share."""

from functools import lru_cache
from os import PathLike
from typing import NamedTuple

from kg.language.grammar.clauses import ClauseParser
from kg.language.grammar.diagrams import DiagramParser, Placing
from kg.language.grammar.interrogatives import Interrogative, QuestionParser
from kg.language.grammar.retries import parse
from kg.language.grammar.syntax import Clause
from kg.language.text.lexicon import Lexicon, load_lexicon
from kg.language.text.morphology import Word
from kg.language.text.tokens import Tokeniser

MOST_WORDS = 1000
"""A longer sentence is not parsed, and is reported as unread."""

_CACHED = 4096


class Analysis(NamedTuple):
    """A statement as clauses or, if it only lays things out, as placings. A very long one has neither."""

    words: list[Word]
    clauses: list[Clause]
    placings: list[Placing] | None = None


class Analyser:
    """Parses the sentences of any number of stories."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.tokenise = Tokeniser(lexicon)
        self._stop = self.tokenise.word(".")
        self.statement = lru_cache(_CACHED)(self._statement)
        self.question = lru_cache(_CACHED)(self._question)

    def _statement(self, text: str) -> Analysis:
        words = self.tokenise(text)
        if len(words) > MOST_WORDS:
            return Analysis(words, [])
        placings = DiagramParser(words, self.lexicon, self._stop).placings() if len(words) < 60 else None
        if placings is not None:
            return Analysis(words, [], placings)
        return Analysis(words, parse(words, self.lexicon, self._stop))

    def _question(self, text: str) -> Interrogative | None:
        words = self.tokenise(text)
        if len(words) > MOST_WORDS:
            return None
        return QuestionParser(words, self.lexicon, self._stop).question()

    def has_clause(self, text: str) -> bool:
        """Whether the text says something, and is not just a noun phrase."""
        analysis = self.statement(text)
        return analysis.placings is not None or any(c.verb and c.subject for c in analysis.clauses)

    def opens_clause(self, text: str) -> bool:
        """Whether the text starts as a sentence does."""
        words = self.tokenise(text)[:MOST_WORDS]
        if not words or words[0].tag == "question word" or (words[0].tag == "auxiliary" and words[0].capital):
            return True
        parser = ClauseParser(words, self.lexicon, self._stop)
        parser.accept("if", "when", "but", "and", "so", "while", "after", "before")
        parser.fronted(Clause())
        return parser.starts_clause(parser.at) > 0 or (words[0].tag == "auxiliary" and text.endswith("?"))


def analyser(path: str | PathLike[str] | None) -> Analyser:
    """The analyser for the built-in lexicon with the words in this file."""
    return _analyser(load_lexicon(path))


_analyser = lru_cache(maxsize=8)(Analyser)
