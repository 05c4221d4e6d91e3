"""Readings that need no context, kept so that a sentence of a known shape is not parsed again.

A sentence is read once in an empty story. If that reading consulted nothing, it holds in any story where its
entities have the same sorts and its names stand for themselves. It then serves every sentence of the same
*shape*: the same words, but for names and plain nouns.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from kg.facts import Sort
from kg.language.context.cast import COMPOUND_HEADS
from kg.language.context.scene import Mention, Scene
from kg.language.grammar.headings import heading_of
from kg.language.grammar.parsing import Analyser
from kg.language.text.morphology import BASE, Word

_MOST_ENTRIES = 40_000
_NAME_FIELDS = (0, 2, 4, 5)
_new = tuple.__new__


class Script(NamedTuple):
    """The reading of one sentence.

    Attributes:
        facts, rules: Their fields, but for the sentence number.
        entries: For each entity its name, sort, lower case and `Cast.keys`.
    """

    facts: Sequence[tuple[Any, ...]]
    rules: tuple[tuple[Any, ...], ...]
    sorts: dict[str, Sort]
    entries: Sequence[tuple[str, Sort, str, Sequence[str]]]
    mentions: tuple[Mention, ...]


Template = Callable[[tuple[str, ...]], Script]
"""Makes the script for a sentence from the words in the open slots of its shape."""


class Shortcuts(dict[str, Script | None]):
    """The script for each text; None for a sentence that needs its context, or whose shape is new."""

    def __init__(self, analyser: Analyser, rehearse: Callable[[str], Script | None]) -> None:
        self._rehearse = rehearse
        self._classes = _Classes(analyser)
        self._slots: dict[tuple[object, ...], Callable[[list[str]], tuple[str, ...]]] = {}
        self._templates: dict[tuple[object, ...], Template | None] = {}

    def __missing__(self, text: str) -> Script | None:
        if len(self) > _MOST_ENTRIES:
            self.clear()
        if len(self._slots) + len(self._templates) > _MOST_ENTRIES:
            self._slots.clear()
            self._templates.clear()
        words = text.replace(",", " ,").replace(".", " .").replace("'", " '").replace("’", " ’").split()
        shape = tuple(map(self._classes.__getitem__, words))
        pick = self._slots.get(shape)
        if pick is None:
            if len(words) < 40:
                self._slots[shape] = _picker(
                    [at for at, part in enumerate(shape) if not isinstance(part, str)]
                )
            return None
        slots = pick(words)
        key = (pick, *map(slots.index, slots))
        template = self._templates.get(key)
        if template is not None:
            script: Script | None = template(slots)
        elif key in self._templates:
            script = None
        else:
            script = self._rehearse(text)
            template = script and _generalise(script, slots, self._classes.is_unknown)
            if script is None or template is not None:
                self._templates[key] = template
        self[text] = script
        return script


class _Classes(dict[str, object]):
    """For a word that can be swapped for others like it, what it shares with them; else the word itself."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def __missing__(self, text: str) -> object:
        if len(self) > 4 * _MOST_ENTRIES:
            self.clear()
        self[text] = found = self._class(self._analyser.tokenise.word(text))
        return found

    def is_unknown(self, text: str) -> bool:
        """Whether the lexicon has the word as no more than a first name."""
        return not self._analyser.tokenise.word(text).noun

    def _class(self, word: Word) -> object:
        text, lexicon = word.text, self._analyser.lexicon
        if len(text) == 1:
            return ("letter",) if "B" <= text <= "Z" and text != "I" else text
        plain = text.isalnum() and text[0].isalpha() and (text.islower() or text.istitle())
        if (
            not plain
            or word.tag
            or word.temporal
            or word.plural
            or word.kin
            or word.adjective
            or word.known_verb
        ):
            return text
        special = (
            text.lower() in lexicon.phrases
            or text.lower() in lexicon.classes["title"]
            or heading_of(word.key)
        )
        if (
            special
            or word.key.endswith(COMPOUND_HEADS)
            or word.key in lexicon.classes["name place"]
            or word.key in SPECIAL_NOUNS
            or word.key in lexicon.classes["transport"]
            or word.key in lexicon.genders
            or word.forms not in (0, BASE)
        ):
            return text
        if (
            word.noun in ("abstract", "group")
            or word.key in lexicon.classes["plural"]
            or (word.key.endswith(("er", "est")) and not word.noun and not word.capital)
        ):
            return text
        return (word.capital, word.noun, bool(word.first_name))


SPECIAL_NOUNS = frozenset(
    [
        *("object", "agent", "point", "item", "thing", "one", "member", "pocket", "square", "clock"),
        *("row", "column", "cell", "floor", "door", "block", "yard", "mile", "spot", "place", "area"),
        *("corner", "region", "centre", "center", "dial", "axis", "edge", "creature", "person", "pair"),
        *("couple", "lot", "am", "pm", "de", "van", "von", "da", "del", "la", "al", "left", "right"),
    ]
)
"""Nouns that some construction asks for by name."""


def _picker(positions: list[int]) -> Callable[[Sequence[Any]], tuple[str, ...]]:
    if len(positions) > 1:
        return itemgetter(*positions)
    return lambda words: tuple(words[at] for at in positions)


def _generalise(script: Script, slots: tuple[str, ...], is_unknown: Callable[[str], bool]) -> Template | None:
    """The template for a script, if the words in its slots occur in it only as the names of its entities."""
    names = [name for name in script.sorts if set(name.split()) <= set(slots)]
    spellings = [[slots.index(word) for word in name.split()] for name in names]
    # A known noun may matter as a modifier, as "kitchen" does in "the kitchen table".
    if script.rules or not all(is_unknown(word) for name in names if " " in name for word in name.split()):
        return None
    fixed = [
        value
        for fact in script.facts
        for at, value in enumerate(fact)
        if isinstance(value, str) and not (at in _NAME_FIELDS and value in names)
    ]
    fixed += [name for name in script.sorts if name not in names]
    lowered = [slot.lower() for slot in slots]
    if any(
        slot in value.lower().split() or (len(slot) > 2 and slot in value.lower())
        for slot in lowered
        for value in fixed
    ):
        return None
    if any(name not in names or not set(keys) <= set(lowered) for name, _, _, keys in script.entries if keys):
        return None
    constants: list[object] = []

    def place(value: object) -> int:
        if isinstance(value, str) and value in names:
            return names.index(value)
        constants.append(value)
        return len(names) + len(constants) - 1

    facts = [itemgetter(*map(place, fact)) for fact in script.facts]
    options = [(at, _picker([*map(place, fact[7])])) for at, fact in enumerate(script.facts) if fact[7]]
    entries = [
        (place(name), sort, [lowered.index(key) for key in keys]) for name, sort, _, keys in script.entries
    ]
    mentions = [(_picker([*map(place, mention.names)]), mention[1:]) for mention in script.mentions]
    rest = tuple(constants)
    single = (
        None
        if any(len(spelling) > 1 for spelling in spellings)
        else _picker([spelling[0] for spelling in spellings])
    )

    def template(words: Any) -> Script:
        values = (
            single(words)
            if single
            else tuple([" ".join([words[at] for at in spelling]) for spelling in spellings])
        ) + rest
        made = [fact(values) for fact in facts]
        for at, pick in options:
            made[at] = (*made[at][:7], pick(values), *made[at][8:])
        return _instance(made, values, entries, words, mentions)

    return template


def _instance(facts: list[Any], values: Any, entries: list[Any], words: Any, mentions: list[Any]) -> Script:
    sorts = {values[at]: sort for at, sort, _ in entries}
    entered = [
        (values[at], sort, values[at].lower(), keys and [words[key].lower() for key in keys])
        for at, sort, keys in entries
    ]
    mentioned = [_new(Mention, (pick(values), *more)) for pick, more in mentions]
    return _new(Script, (facts, (), sorts, entered, tuple(mentioned)))


def script_of(scene: Scene) -> Script:
    """The script for what one sentence added to an empty story."""
    sorts = scene.story.sorts
    entries = tuple((name, sort, name.lower(), scene.cast.keys(name)) for name, sort in sorts.items())
    facts, rules = tuple(fact[:-1] for fact in scene.facts), tuple(rule[:-1] for rule in scene.rules)
    return Script(facts, rules, dict(sorts), entries, tuple(scene.mentions))
