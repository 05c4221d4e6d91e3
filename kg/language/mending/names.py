"""Punctuation that has been left out around a word that is known to be a name."""

from kg.language.grammar.parsing import analyser
from kg.language.text.morphology import Word

_MAY_END = ("", "adverb", "particle", "place adverb", "number", "pronoun")
_BEFORE_NOUNS = ("determiner", "possessive", "preposition", "number")


def starts_sentence(before: str, rest: str) -> bool:
    """Whether `rest`, which begins with a name, is a new sentence although `before` has no full stop.

    >>> starts_sentence("Ola took him fishing", "Kit went home")
    True
    >>> starts_sentence("Ola said that her son", "Kit went home")
    False
    """
    parser = analyser(None)
    words = [parser.tokenise.word(text) for text in before.split()[-3:]]
    if not words or not _may_end(words[-1], words[:-1]):
        return False
    return is_sentence(rest) and parser.has_clause(before)


def is_sentence(text: str) -> bool:
    """Whether the text starts with a subject and its verb."""
    first = next(iter(analyser(None).statement(text).clauses), None)
    return bool(first and first.verb and first.subject and not first.link)


def is_common_noun(text: str) -> bool:
    """Whether a word is no part of a name, though it has a capital."""
    word = analyser(None).tokenise.word(text.lower())
    return bool(word.noun) and not (word.tag or word.first_name)


def _may_end(last: Word, earlier: list[Word]) -> bool:
    """Whether a sentence can end in this word, which a name would not go on from."""
    if last.tag not in _MAY_END or (last.noun == "person" and last.key != "person"):
        return False
    is_noun = bool(last.noun) and any(word.tag in _BEFORE_NOUNS or "'" in word.text for word in earlier)
    if earlier and earlier[-1].key == "to":
        is_noun = is_noun and not last.known_verb
    return is_noun or not last.known_verb or last.text.endswith("ing")
