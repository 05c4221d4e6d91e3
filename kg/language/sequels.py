"""Two common ways in which a sentence differs from one that needs no context: a pronoun, or a date.

"Then she went to the den" is read as "Ola went to the den" when only Ola can be meant, and "Yesterday Ola
went to the den" as that same sentence on the story's clock. Either gives what the full reading would.
"""

from collections.abc import Hashable
from typing import Final, NamedTuple

from kg.language.context.pronouns import GENDERS
from kg.language.context.scene import SUBJECT, Discourse, Mention
from kg.language.grammar.cursor import Cursor
from kg.language.grammar.parsing import Analyser
from kg.language.grammar.syntax import Clause
from kg.language.shapes import MOST_REMEMBERED, Shapes

_MOST_WORDS: Final = 12
_PRONOUNS: Final = ("he", "she", "they")


class Sequel(NamedTuple):
    """A sentence without its opening "then she", or without its date.

    Attributes:
        dating: A clause with nothing but that date and a past tense.
    """

    rest: str
    pronoun: str = ""
    dating: Clause | None = None


class Sequels:
    """Finds sequels. What is cut from one sentence of a shape is cut from all."""

    def __init__(self, analyser: Analyser, shapes: Shapes) -> None:
        self._analyser, self._shapes = analyser, shapes
        self._cuts: dict[Hashable, tuple[slice, Sequel] | None] = {}

    def find(self, text: str) -> Sequel | None:
        """The sentence as a sequel, if it is a short one in the simple past."""
        texts = text.removesuffix(".").split()
        if len(texts) > _MOST_WORDS or not all(map(str.isalpha, texts)):
            return None
        word = self._analyser.tokenise.word
        if not any(each.lower() in _PRONOUNS or word(each).temporal for each in texts):
            return None
        shape = self._shapes.split(text)[0]
        if shape not in self._cuts:
            if len(self._cuts) > MOST_REMEMBERED:
                self._cuts.clear()
            self._cuts[shape] = _cut(texts, _as_sequel(self._analyser, text))
        cut = self._cuts[shape]
        return cut and Sequel(" ".join(texts[cut[0]]) + ".", *cut[1][1:])


def _cut(texts: list[str], sequel: Sequel | None) -> tuple[slice, Sequel] | None:
    """Which of a sentence's words its sequel keeps."""
    if sequel is None:
        return None
    kept = sequel.rest.removesuffix(".").split()
    return next(
        ((at, sequel) for at in (slice(-len(kept), None), slice(len(kept))) if texts[at] == kept), None
    )


def _as_sequel(analyser: Analyser, text: str) -> Sequel | None:
    words = analyser.tokenise(text)
    if len(words) < 4 or any(word.tag in ("auxiliary", "conjunction", "subordinator") for word in words):
        return None
    cursor = Cursor(words, analyser.lexicon, analyser.tokenise.word("."))
    opening = cursor.time()
    if opening is not None and opening.order == "then" and cursor.word.key in _PRONOUNS:
        return Sequel(" ".join(word.text for word in words[cursor.at + 1 :]) + ".", cursor.word.key)
    rest = words[cursor.at :]
    if opening is None and (closing := cursor.time_at(len(words) - 2) or cursor.time_at(len(words) - 1)):
        opening = closing[0] if closing[1] == len(words) else None
        rest = words[: -len(closing[0].words.split())]
    simple = len(rest) > 2 and rest[0].capital and rest[1].key.endswith(("ed", "went"))
    if (
        opening is None
        or opening.day is None
        or not simple
        or any(word.temporal for word in rest)
        or rest[-1].tag
    ):
        return None
    return Sequel(
        " ".join(word.text for word in rest) + ".", dating=Clause(verb="go", past=True, times=(opening,))
    )


def sole_antecedent(discourse: Discourse, pronoun: str) -> Mention | None:
    """The subject of the sentence before, if the pronoun fits it and that sentence has nobody else."""
    if not discourse.recent:
        return None
    sentence, mentions = discourse.recent[-1]
    if len(mentions) < 2 or discourse.story.sorts.get(mentions[-1].names[0]) != "place":
        return None
    subject = mentions[-2]
    if subject.role != SUBJECT or subject.guess or len(mentions) - 2 not in (0, len(subject.names)):
        return None
    if pronoun == "they":
        fits = len(subject.names) == 2
    else:
        entity = discourse.cast[subject.names[0]]
        fits = len(subject.names) == 1 and (entity.gender or entity.likely_gender) == GENDERS[pronoun]
        # A relative's gender becomes a fact once a pronoun gives it, which takes the full reading.
        fits = fits and bool(entity.gender or not discourse.habits.gendered)
    return subject._replace(context=subject.context or (sentence,)) if fits else None
