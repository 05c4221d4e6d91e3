"""A second look at a sentence that did not parse cleanly, with one word read another way."""

from collections.abc import Iterator
from itertools import islice

from kg.language.grammar.clauses import ClauseParser
from kg.language.grammar.syntax import Clause
from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, GERUND, PAST, THIRD, Word

_MOST_TRIES = 4
_LONGEST = 40


def parse(words: list[Word], lexicon: Lexicon, stop: Word) -> list[Clause]:
    """The clauses of a sentence. If it took a second look to read them all, they say what that assumed."""
    parser = ClauseParser(words, lexicon, stop)
    clauses = parser.sentence()
    if not 0 < len(parser.troubles) < 4 or len(words) > _LONGEST:
        return clauses
    for index, word, assumption in islice(_changes(words, parser.troubles[0]), _MOST_TRIES):
        other = ClauseParser([*words[:index], word, *words[index + 1 :]], lexicon, stop)
        found = other.sentence()
        if not other.troubles and all(clause.subject is not None for clause in found):
            affected = [clause for clause in found if word in clause.words or _has(clause, word)] or found
            for clause in affected:
                clause.unsure = clause.unsure or assumption
            return found
    return clauses


def _has(clause: Clause, word: Word) -> bool:
    return any(word in member.words for phrase in clause.phrases() for member in phrase.members)


def _changes(words: list[Word], trouble: int) -> Iterator[tuple[int, Word, str]]:
    """The words near the trouble that have another reading, with that reading."""
    ahead = range(trouble, min(len(words), trouble + 6))
    for index in (*ahead[:1], *range(trouble - 1, max(trouble - 4, -1), -1), *ahead[1:]):
        word, before = words[index], words[index - 1]
        if word.tag or (word.capital and index):
            continue
        if (
            index
            and word.verb
            and not word.noun
            and word.forms & (BASE | THIRD | GERUND)
            and not word.forms & PAST
        ):
            yield index, word.as_noun(), f"'{word.text}' is a noun"
        agrees = word.forms & PAST or (
            word.key.endswith("s") != before.plural and word.plural == word.key.endswith("s")
        )
        if index > trouble and agrees and not before.tag and (word.noun or word.unknown or word.adjective):
            yield index, word.as_verb(), f"'{word.text}' is a verb"
