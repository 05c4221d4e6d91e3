"""The words that a story is told in: the usual ones, a user's own, or invented ones."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from random import Random

from kg.errors import StoryKGError

Vocabulary = Mapping[str, tuple[str, ...]]
"""Lists of words by category, as in `usual.toml`."""

PEOPLE = ("women", "men")

_CAPITALISED = frozenset({*PEOPLE, "markers"})
_ONE_WORD = frozenset({"kinds", "adjectives", "markers"})
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
# Hardly any English word has three open syllables and then one of these, and none is an inflection.
_ENDINGS = "bkpv"
_NAME = r"[^\W_]+(?:[ '’-][^\W_]+)*"


@cache
def usual_vocabulary() -> Vocabulary:
    """The words that ship with the generator."""
    lists = tomllib.loads(Path(__file__).with_name("usual.toml").read_text(encoding="utf-8"))
    return {category: tuple(words) for category, words in lists.items()}


def read_vocabulary(path: str | Path) -> Vocabulary:
    """Read a TOML file of word lists. A category that it leaves out keeps the usual words.

    Raises:
        StoryKGError: If the file cannot be read, or holds anything but lists of distinct names.
    """
    try:
        lists = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
        own = _checked(lists)
    except OSError as error:
        raise StoryKGError(error.strerror or str(error), source=str(path)) from error
    except (ValueError, RecursionError) as error:
        raise StoryKGError(f"not a vocabulary: {error}", source=str(path)) from error
    taken = {noun_forms(word)[0].casefold() for words in own.values() for word in words}
    return {
        category: own.get(category) or tuple(w for w in usual if noun_forms(w)[0].casefold() not in taken)
        for category, usual in usual_vocabulary().items()
    }


def _checked(lists: Mapping[str, object]) -> Vocabulary:
    if not any(lists.values()):
        raise ValueError("it lists no words")
    seen: set[str] = set()
    checked = {}
    for category, words in lists.items():
        if category not in usual_vocabulary():
            raise ValueError(f"{category!r} is none of {', '.join(usual_vocabulary())}")
        if not isinstance(words, list):
            raise ValueError(f"{category} must be a list of words")
        pattern = f"{_NAME}(?:/{_NAME})?" if category == "kinds" else _NAME
        for word in words:
            if not isinstance(word, str) or not re.fullmatch(pattern, word):
                raise ValueError(
                    f"{word!r} must be letters or digits, joined by spaces, hyphens or apostrophes"
                )
            name = noun_forms(word)[0].casefold()
            if name in seen:
                raise ValueError(f"{word!r} is listed twice")
            seen.add(name)
        checked[category] = tuple(capitalised(word) if category in _CAPITALISED else word for word in words)
    return checked


def noun_forms(entry: str) -> tuple[str, str]:
    """The singular and plural of an entry such as "cat" or "wolf/wolves"."""
    singular, _, plural = entry.partition("/")
    return singular, plural or f"{singular}s"


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the rest as it is."""
    return text[0].upper() + text[1:]


def with_article(noun: str) -> str:
    """The noun after "a" or "an"."""
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


class Words:
    """Deals out the words of one story, none twice. When a list runs out, it invents more."""

    def __init__(self, rng: Random, vocabulary: Vocabulary) -> None:
        self._rng = rng
        self._vocabulary = vocabulary
        self._left: dict[str, list[str]] = {}
        self._invented: set[str] = set()
        self._fixed: dict[str, str] = {}

    def take(self, category: str) -> str:
        """A word of this category that the story has not had."""
        left = self._unused(category)
        if not left:
            return self._more(category)
        index = self._rng.randrange(len(left))
        left[index], left[-1] = left[-1], left[index]
        return left.pop()

    def fixed(self, role: str, category: str) -> str:
        """The word that has this role throughout the story, such as the place where the hungry go."""
        if role not in self._fixed:
            self._fixed[role] = self.take(category)
        return self._fixed[role]

    def person(self) -> str:
        """A new name of a woman or a man."""
        return self.take(self.gender())

    def gender(self) -> str:
        """The category for a new person: "women" or "men", and if only one has names left, that one."""
        return self._rng.choice([category for category in PEOPLE if self._unused(category)] or PEOPLE)

    def invent(self) -> str:
        """A new word that can be pronounced and means nothing."""
        word = "".join(self._rng.choices(_SYLLABLES, k=3)) + self._rng.choice(_ENDINGS)
        while word in self._invented:
            word = self._rng.choice(_SYLLABLES) + word
        self._invented.add(word)
        return word

    def _unused(self, category: str) -> list[str]:
        if category not in self._left:
            self._left[category] = list(self._vocabulary.get(category, ()))
        return self._left[category]

    def _more(self, category: str) -> str:
        name = self.invent()
        if category not in _ONE_WORD and self._rng.random() < 0.25:
            name = f"{name} {self.invent()}"
        return name.title() if category in _CAPITALISED else name


class SharedWords(Words):
    """Deals the names that another part of the story already uses, and then new ones."""

    def __init__(self, rng: Random, source: Words, cast: Vocabulary, categories: Iterable[str]) -> None:
        super().__init__(rng, {category: cast.get(category, ()) for category in categories})
        self._source = source
        self._fixed = source._fixed

    def _more(self, category: str) -> str:
        return self._source.take(category)
