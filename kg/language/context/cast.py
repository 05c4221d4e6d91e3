"""The people, places and things of a story, and the words by which each can be found."""

import unicodedata
from collections.abc import Set
from dataclasses import dataclass
from itertools import islice

from kg.facts import Sort
from kg.graph import StoryGraph
from kg.language.text.tokens import Tokeniser

_MOST_ALIKE = 12
COMPOUND_HEADS = (
    *(
        "bag",
        "box",
        "case",
        "book",
        "phone",
        "coat",
        "boat",
        "pot",
        "basket",
        "cake",
        "ball",
        "brush",
        "paper",
    ),
    *("board", "cloth", "stick", "lamp", "pan", "cup", "fish", "bird", "knife", "watch", "chair", "ship"),
    *(
        "cart",
        "barrow",
        "shell",
        "stone",
        "gun",
        "spoon",
        "light",
        "pipe",
        "bell",
        "berry",
        "nut",
        "tray",
        "jar",
        "glass",
        "card",
        "note",
        "sack",
        "bottle",
        "bin",
        "bread",
        "bike",
    ),
)
"""A "handbag" may be called "the bag"."""
_SEXED_ENDINGS = {"woman": "female", "girl": "female", "maid": "female", "lady": "female", "boy": "male"}
_UNINDEXED = frozenset(["of", "the", "and", "mr", "mrs", "ms", "dr", "miss"])


@dataclass(slots=True)
class Entity:
    """What is known of how an entity is spoken of.

    Attributes:
        words: The words, in lower case and the singular, that a phrase for it may use.
        named: Whether it has a proper name.
        noun: The lexicon's class for its head noun.
        sentence: The sentence that brought it in; 0 if that is not known.
        gender: As the story tells it. `likely_gender` is from its first name or a doubtful pronoun.
        landmark: What its first phrase placed it by: "door", for "the plant by the door".
        counted: Whether it is a stock of like things, of which facts move a part.
    """

    name: str
    words: set[str]
    head: str
    named: bool
    noun: str = ""
    plural: bool = False
    sentence: int = 0
    owner: str | None = None
    gender: str = ""
    gender_sentence: int = 0
    likely_gender: str = ""
    counted: bool = False
    indefinite: bool = False
    landmark: str = ""


class Cast:
    """An index of a story's entities.

    Attributes:
        spellings: Each name, by its lower case.
        heads: The names that a shorter phrase may stand for, by a word of that phrase, oldest first.
        kinds, ruled: The kinds that rules are about, and the relations that they conclude.
        brought_in: For the entities that a shortcut brought in, in which sentence.
        contested: Whether some name is also a phrase for another entity.
    """

    __slots__ = (
        "_entities",
        "_tokenise",
        "brought_in",
        "contested",
        "heads",
        "indexed",
        "kinds",
        "ruled",
        "spellings",
        "story",
    )

    def __init__(self, story: StoryGraph, tokenise: Tokeniser) -> None:
        self.story = story
        self.spellings: dict[str, str] = {}
        self.heads: dict[str, list[str]] = {}
        self.kinds: set[str] = set()
        self.ruled: set[str] = set()
        self.brought_in: dict[str, int] = {}
        self.contested = False
        self.indexed = 0
        self._tokenise = tokenise
        self._entities: dict[str, Entity] = {}

    def catch_up(self) -> None:
        """Index the entities that the story gained from elsewhere."""
        sorts = self.story.sorts
        if len(sorts) > self.indexed:
            for name in reversed(list(islice(reversed(sorts), len(sorts) - self.indexed))):
                self._index(name)

    def add(self, name: str, sort: Sort, sentence: int) -> Entity:
        """Bring in a new entity."""
        self.story.sorts[name] = sort
        self._index(name)
        entity = self[name]
        entity.sentence = sentence
        return entity

    def _index(self, name: str) -> None:
        self.indexed += 1
        self.spellings.setdefault(name.lower(), name)
        self.spellings.setdefault(_bare(name), name)
        for key in self.keys(name):
            self.heads.setdefault(key, []).append(name)

    def spelt(self, text: str) -> str | None:
        """The entity with this name but for capitals, accents and hyphens. Bill is not "the bill"."""
        if text in self:
            return text
        name = self.spellings.get(text.lower()) or self.spellings.get(_bare(text))
        if name is not None and name.swapcase()[0] == text[0] and name[1:] == text[1:]:
            word = self._tokenise.word(text.lower())
            if (
                word.first_name
                and word.noun not in ("", "person")
                and text.istitle() != (self.story.sorts[name] == "person")
            ):
                return None
        return name

    def keys(self, name: str) -> tuple[str, ...]:
        """The words other than the name itself by which the entity can be found."""
        parts = name.split()
        if len(parts) > 1 and name[0].isupper() and parts[-1][0].isupper():
            return tuple(key for part in parts if (key := part.lower().rstrip(".")) not in _UNINDEXED)
        nouns = [parts[parts.index("of", 1) - 1]] if "of" in parts[1:] else []
        keys = [self._tokenise.word(noun.lower()).lemma for noun in (*nouns, *parts[-1:])]
        if keys and (head := keys[-1]).endswith(COMPOUND_HEADS):
            keys += [
                ending for ending in COMPOUND_HEADS if head.endswith(ending) and len(head) > len(ending) + 2
            ]
        return () if keys == [name.lower()] or (len(parts) == 1 and name[0].isupper()) else tuple(keys)

    def call(self, name: str, words: list[str]) -> None:
        """Let a description, such as "the owner", stand for an entity from now on."""
        self[name].words.update(words)
        alike = self.heads.setdefault(words[-1], [])
        if name not in alike[-_MOST_ALIKE:]:
            alike.append(name)
        self.contested |= self.spellings.get(words[-1], name) != name

    def has_any(self, heads: Set[str]) -> bool:
        """Whether some entity goes by one of these words."""
        return not (self.spellings.keys().isdisjoint(heads) and self.heads.keys().isdisjoint(heads))

    def alike(self, key: str) -> list[Entity]:
        """The latest entities that this head word could refer to, the latest first."""
        names = [*dict.fromkeys(self.heads.get(key, [])[: -_MOST_ALIKE - 1 : -1])]
        exact = self.spellings.get(key)
        return [self[name] for name in (names if exact is None or exact in names else [*names, exact])]

    def __contains__(self, name: str) -> bool:
        return name in self.story.sorts

    def __getitem__(self, name: str) -> Entity:
        entity = self._entities.get(name)
        if entity is None:
            entity = self._describe(name)
            if name in self.story.sorts:
                self._entities[name] = entity
                entity.sentence = self.brought_in.get(name, 0)
        return entity

    def _describe(self, name: str) -> Entity:
        parts = name.split() or [name]
        words = [self._tokenise.word(part.lower().removesuffix("'s") or ".") for part in parts]
        head = words[parts.index("of", 1) - 1] if "of" in parts[1:] else words[-1]
        named = (parts[-1][:1].isupper() and not (name.isupper() and head.noun)) or bool(
            head.first_name and head.unknown
        )
        entity = Entity(name, {word.lemma.rstrip(".") for word in words}, head.lemma, named)
        entity.words.update(self.keys(name) if not named else ())
        lexicon = self._tokenise.lexicon
        if named:
            entity.gender = lexicon.gender(words[0].key.rstrip(".")) if len(words) > 1 or head.kin else ""
            entity.likely_gender = next((word.first_name for word in words if word.first_name), "")
        else:
            entity.noun = lexicon.nouns.get(name.lower(), head.noun)
            entity.plural, entity.gender = head.plural, lexicon.gender(head.lemma)
            if entity.noun == "person" and not entity.gender:
                entity.gender = next(
                    (sex for end, sex in _SEXED_ENDINGS.items() if head.lemma.endswith(end)), ""
                )
        return entity


def _bare(name: str) -> str:
    """The name in lower case, with no hyphens or accents."""
    lower = name.lower().replace("-", " ")
    if lower.isascii():
        return lower
    letters = "".join(char for char in unicodedata.normalize("NFD", lower) if not unicodedata.combining(char))
    return letters if letters.isascii() else lower
