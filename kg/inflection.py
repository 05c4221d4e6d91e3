"""A plain relation as a predicate: `live in` is "lives in", and `be bear in` is "was born in"."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from kg.language.text.lexicon import Lexicon

_MODALS: Final = {"can": "cannot", "must": "must not", "should": "should not"}
_VERBS_WITH_OF: Final = (
    *("hear", "smell", "think", "dream", "consist", "approve", "die", "know", "speak"),
    *("tire", "taste"),
)
_DOUBLES: Final = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]|.*(mit|fer|trol|gret)")


def _lexicon() -> Lexicon:
    # The reader imports this package's wording, so it cannot be imported first.
    from kg.language.text.lexicon import load_lexicon

    return load_lexicon()


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) or word in ("go", "do") else f"{word}s"


def _participle(verb: str) -> str:
    if verb == "bear":
        return "born"
    for entry in _lexicon().classes["irregular"]:
        if entry.startswith(f"{verb} "):
            return entry.split()[2]
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ied"
    return f"{verb}{verb[-1]}ed" if _DOUBLES.fullmatch(verb) else f"{verb.removesuffix('e')}ed"


def _is_verbal(words: list[str]) -> bool:
    """Whether a relation starts with a verb, unlike "afraid of", "taller than" and "beside"."""
    lexicon, first, last = _lexicon(), words[0], words[-1]
    if last in ("than", "as") or first == "taken":
        return False
    if last == "of":
        return first in _VERBS_WITH_OF or words[1:2] == ["to"]
    if first in lexicon.adjectives and words[1:] == ["to"]:
        return False
    if first in lexicon.verbs or first in ("have", "do"):
        return True
    described = len(words) > 1 and (first in lexicon.adjectives or first.endswith("ed"))
    return first not in lexicon.tags and not described


@lru_cache(maxsize=4096)
def predicate(relation: str, be: str, negated: bool) -> str:
    """The relation as it follows a subject that takes `be`: "is", "are" or "am".

    >>> predicate("live in", "is", False), predicate("can enter", "is", True), predicate("like", "are", True)
    ('lives in', 'cannot enter', 'do not like')
    """
    relation = re.sub(r"^be can ", "can be ", relation.replace("belongs to", "belong to"))
    relation = re.sub(r"\bbe (\w+)", lambda found: f"be {_participle(found[1])}", relation)
    words = re.sub(r"(?<= )is\b", "be", relation).split()
    if not words:
        return relation
    first, *rest = words
    if first in _MODALS:
        start = _MODALS[first] if negated else first
    elif first == "be":
        start = ({"are": "were"}.get(be, "was") if rest[:1] == ["born"] else be) + " not" * negated
    elif not _is_verbal(words):
        start = f"{be}{' not' * negated} {first}"
    elif negated:
        start = f"{'does' if be == 'is' else 'do'} not {first}"
    else:
        start = first if be != "is" else "has" if first == "have" else _with_s(first)
    return " ".join([start, *rest])


def is_measure(relation: str, value: str) -> bool:
    """Whether a triple gives a figure, such as an age, a price or a year of birth."""
    has_figure = any(character.isdigit() for character in value)
    return has_figure and (relation == "year of birth" or relation in _lexicon().classes["measure"])


def counted(words: str) -> str:
    """A kind with a number before it, in the plural: `10 coin` is "10 coins"."""
    found = re.fullmatch(r"(\d+ (?:[a-z]+ )*)([a-z]+)", words)
    if found is None or words.startswith("1 ") or found[2] in ("am", "pm") or re.search("[^s]s$", words):
        return words
    plurals = (plural for plural, one in _lexicon().classes["plural"].items() if one == found[2])
    return found[1] + next(plurals, _with_s(found[2]))
