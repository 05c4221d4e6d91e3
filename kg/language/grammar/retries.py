"""A second look at a sentence that did not parse cleanly, with one word read another way."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from kg.language.grammar.clauses import ClauseParser
from kg.language.grammar.syntax import Clause
from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD, Word

_MOST_TRIES = 4
_SHORT = 24
_LONGEST = 40


def parse(words: list[Word], lexicon: Lexicon, stop: Word) -> list[Clause]:
    """The clauses of a sentence. If it took a second look to read them all, they say what that assumed."""
    parser = ClauseParser(words, lexicon, stop)
    clauses = parser.sentence()
    if not 0 < len(parser.troubles) < 4 or len(words) > _LONGEST:
        return clauses
    changes = islice(_changes(words, parser.troubles[0]), _MOST_TRIES)
    if not clauses[0].verb and len(words) <= _SHORT:
        changes = islice(chain(_main_verbs(words), changes), 2 * _MOST_TRIES)
    for index, word, assumption in changes:
        changed = [*words[:index], word, *words[index + 1 :]]
        if word.known_verb and not word.noun and index + 1 < len(words) and _may_be_plural(words[index + 1]):
            changed[index + 1] = words[index + 1].as_noun()
        other = ClauseParser(changed, lexicon, stop)
        found = other.sentence()
        if not other.troubles and all(clause.subject is not None for clause in found):
            affected = [clause for clause in found if word in clause.words or _has(clause, word)] or found
            for clause in affected:
                clause.unsure = clause.unsure or assumption
            return found
    return clauses


def _may_be_plural(word: Word) -> bool:
    """Whether a word after the verb may be its object, and not a verb too: "tells lies"."""
    return word.plural and word.forms & THIRD > 0 and not word.tag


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


def _main_verbs(words: list[Word]) -> Iterator[tuple[int, Word, str]]:
    """The words that may be the present tense that a sentence lacks: "the cars in the yard need fuel"."""
    if any(word.forms & PAST and not word.forms & BASE and not word.forms & PARTICIPLE for word in words):
        return
    plural = False
    for index, (before, word) in enumerate(pairwise(words), 1):
        plural = plural or before.plural or before.key in ("people", "fish", "sheep", "deer", "all")
        after_noun = not before.tag and (before.noun or not before.adjective)
        fits = (
            word.forms & (THIRD | BASE if plural else THIRD)
            and word.known_verb
            and not word.tag
            and not word.capital
        )
        if fits and after_noun and index > 1 and (word.forms & THIRD or index + 1 < len(words)):
            # As a third person too, a plain form cannot be passed over.
            yield (
                index,
                word.as_verb().but(forms=word.forms | THIRD, plural=False),
                f"'{word.text}' is a verb",
            )
