"""The *shape* of a sentence: its words, but with open slots for names and plain nouns.

"Ola went to the den." and "Kit went to the yard." have one shape, and so are read alike.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import Any, Final, TypeVar

from kg.language.context.cast import COMPOUND_HEADS
from kg.language.context.introductions import PARTS_PLAYED
from kg.language.grammar.diagrams import FILLERS
from kg.language.grammar.headings import heading_of
from kg.language.grammar.parsing import Analyser
from kg.language.text.morphology import BASE, Word

Key = TypeVar("Key")
Value = TypeVar("Value")
Slots = tuple[str, ...]
Speller = Callable[[Slots], tuple[str, ...]]
"""Gives the names of a sentence's entities from the words in its slots."""

MOST_REMEMBERED: Final = 40_000
_MOST_WORDS: Final = 40
_AFTER_WORD: Final = re.compile(r"[,.?'’]|$")

SPECIAL_NOUNS: Final = FILLERS | {
    *PARTS_PLAYED,
    *("thing", "one", "member", "pocket", "floor", "door", "block", "yard", "mile", "creature", "person"),
    *("pair", "couple", "lot", "am", "pm", "de", "van", "von", "da", "del", "la", "al", "left", "right"),
    *("animal", "beast", "vehicle", "youngster", "acquisition", "booty", "burden", "prize", "treasure"),
    *("sixth", "seventh", "eighth", "ninth", "tenth", "st", "overlap", "club", "outset"),
    *("contrary", "horseback", "reflection", "total", "passage", "gonna", "wanna", "theyre"),
}
"""Nouns that some construction asks for by name."""


class Memo(dict[Key, Value]):
    """The results of a function, looked up by subscript. Unlike `lru_cache`, a hit costs no call."""

    def __init__(self, function: Callable[[Key], Value], most: int = MOST_REMEMBERED) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: Key) -> Value:
        if len(self) > self._most:
            self.clear()
        self[key] = value = self._function(key)
        return value


class Shapes:
    """Tells the shapes of sentences, for one lexicon."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self._kinds: dict[Hashable, int] = {}
        self._listed: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for name, words in analyser.lexicon.classes.items():
            for word in () if name.startswith(("noun ", "name ", "verb ")) else words:
                self._listed[word] += (name,)
        self._part = Memo(self._part_of, 4 * MOST_REMEMBERED).__getitem__
        self._word = Memo(_word_of, 4 * MOST_REMEMBERED).__getitem__
        self._pickers = Memo(_slot_picker)

    def split(self, text: str) -> tuple[Hashable, Slots]:
        """A sentence's shape, which includes which of its slots hold the same word, and those words.

        A long sentence is unlikely to come again, and has the shape None.
        """
        tokens = text.split()
        if len(tokens) >= _MOST_WORDS:
            return None, ()
        pick = self._pickers[tuple(map(self._part, tokens))]
        slots = tuple(map(self._word, pick(tokens)))
        return (pick, *map(slots.index, slots)), slots

    def speller(self, names: Sequence[str], slots: Slots, others: Sequence[str]) -> Speller | None:
        """How the slots spell these names, if they do no more in a reading that has these other words."""
        spelt = [name for name in names if set(name.split()) <= set(slots)]
        words = {word for name in spelt for word in name.split()}
        # A known noun may matter as a modifier, as "kitchen" does in "the kitchen table".
        compounded = [word for name in spelt if " " in name for word in name.split()]
        if words != set(slots) or any(self._analyser.tokenise.word(word).noun for word in compounded):
            return None
        for text in map(str.lower, [*others, *(name for name in names if name not in spelt)]):
            if any(word in (text if len(word) > 2 else text.split()) for word in map(str.lower, words)):
                return None
        if not compounded and len(spelt) == len(names):
            return picker([slots.index(name) for name in names])
        forms = [
            " ".join(f"{{{slots.index(word)}}}" for word in name.split())
            if name in spelt
            else name.replace("{", "{{").replace("}", "}}")
            for name in names
        ]
        fill = "\n".join(forms).format
        return lambda slots: tuple(map(sys.intern, fill(*slots).split("\n")))

    def _part_of(self, token: str) -> int | str:
        """A number that a slot shares with the tokens that could stand in for it; else the token itself."""
        text = _word_of(token)
        kind = self._kind(self._analyser.tokenise.word(text)) if text.isalnum() else None
        return token if kind is None else self._kinds.setdefault((kind, token[len(text) :]), len(self._kinds))

    def _kind(self, word: Word) -> Hashable:
        text, key, lexicon = word.text, word.key, self._analyser.lexicon
        if len(text) == 1:
            return "letter" if "B" <= text <= "Z" and text != "I" else None
        if word.tag or word.temporal or word.plural or word.kin or word.adjective or word.known_verb:
            return None
        special = (
            not (text[0].isalpha() and (text.islower() or text.istitle()))
            or word.forms not in (0, BASE)
            or word.noun in ("abstract", "group")
            or key in SPECIAL_NOUNS
            or key in lexicon.phrases
            or key in lexicon.genders
            or f"kind {key}" in lexicon.classes
            or any(key in lexicon.classes[name] for name in ("title", "name place", "transport", "plural"))
            or key.endswith(COMPOUND_HEADS)
            or (key.endswith(("er", "est", "or", "ist")) and not word.noun and not word.capital)
            or heading_of(key)
            or (word.unknown and self._analyser.tokenise(text) != [word])
        )
        return None if special else (word.capital, word.noun, bool(word.first_name), self._listed.get(key))


def picker(positions: Sequence[int]) -> Callable[[Any], Any]:
    """Like `itemgetter`, but it gives a sequence however few the positions are."""
    if len(positions) > 1:
        return itemgetter(*positions)
    return itemgetter(slice(positions[0], positions[0] + 1) if positions else slice(0))


def _slot_picker(parts: tuple[int | str, ...]) -> Callable[[Any], Any]:
    return picker([at for at, part in enumerate(parts) if isinstance(part, int)])


def _word_of(token: str) -> str:
    """A token without its comma, full stop or "'s". Interned, so that a name is stored once."""
    return sys.intern(_AFTER_WORD.split(token, 1)[0])
