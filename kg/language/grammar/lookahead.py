"""Whether a subject and its verb come next, found by reading ahead and stepping back."""

from kg.language.grammar.cursor import OBJECT_PRONOUNS, SUBJECT_PRONOUNS
from kg.language.grammar.heads import HeadParser
from kg.language.grammar.names import is_being
from kg.language.grammar.nouns import NAMING
from kg.language.grammar.syntax import Phrase
from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, GERUND, PAST, THIRD, Word

_ASIDES = ("adverb", "time", "preposition", "subordinator")


class LookaheadParser(HeadParser):
    """Tells where a clause starts."""

    def __init__(self, words: list[Word], lexicon: Lexicon, stop: Word) -> None:
        super().__init__(words, lexicon, stop)
        self._clause_starts: dict[int, int] = {}

    def starts_clause(self, index: int) -> int:
        """If a subject and its verb come at `index`, the position of that verb; else 0."""
        if index not in self._clause_starts:
            self._clause_starts[index] = 0
            position, awaited, troubles = self.at, self.awaited, len(self.troubles)
            self.at, self.awaited = index, ""
            self._clause_starts[index] = self._subject_and_verb()
            self.at, self.awaited = position, awaited
            del self.troubles[troubles:]
        return self._clause_starts[index]

    def _subject_and_verb(self) -> int:
        key = self.word.key
        if key in OBJECT_PRONOUNS or self.at >= self.end - 1:
            return 0
        if key == "there":
            index = self.skip_adverbs(self.at + 1)
            return index * self.is_finite(index)
        subject = self.phrase("subject", coordinate=False)
        if subject is None:
            return 0
        plural = subject.plural
        if self.word.key in ("and", "or") and (is_being(subject) or self._opens_subordinate(subject)):
            self.at += 1
            other = self.phrase("subject", coordinate=False)
            if other is None or is_being(other) != is_being(subject):
                return 0
            plural = True
        index = self._after_aside(self.skip_adverbs(self.at))
        word = self.words[index]
        if subject.form == "pronoun" and not word.tag:
            you = (
                key == "you"
                and word.known_verb
                and (
                    not word.noun
                    or self.opens_object(index + 1)
                    or self.peek(-2).tag in ("subordinator", "conjunction")
                )
            )
            return index * bool(key in SUBJECT_PRONOUNS or word.forms & (THIRD | PAST) or you)
        if word.capital or (word.key in NAMING and subject.form != "name"):
            return 0
        if word.key == "be":
            # "Ordered that the door be shut".
            return index * any(before.key == "that" for before in self._before(6))
        verbal = word.key == "like" or (word.forms & BASE > 0 and word.known_verb)
        present = plural and verbal and (not word.noun or self.opens_object(index + 1))
        unknown = word.unknown and word.forms & THIRD > 0 and self.opens_object(index + 1)
        named = subject.form == "name" and word.known_verb and word.forms & THIRD > 0
        return index * (self.is_finite(index) or present or unknown or named)

    def _opens_subordinate(self, subject: Phrase) -> bool:
        """Whether "the pen and the key" follows a word such as "that", so that both are the subject."""
        before = self.words[self.at - len(subject.words) - 1 - bool(subject.determiner or subject.owner)]
        return before.key in ("that", "where") or (
            before.tag == "subordinator" and before.key not in ("before", "after")
        )

    def _after_aside(self, index: int) -> int:
        """The position after a short aside between commas that starts at `index`; else `index`."""
        first = self.words[index + 1]
        if self.words[index].key != "," or not (first.tag in _ASIDES or first.forms & GERUND):
            return index
        for closing in range(
            index + 2, min(self.end, index + (10 if self.peek(-2).tag != "preposition" else 3))
        ):
            if self.words[closing].key == ",":
                return self.skip_adverbs(closing + 1)
        return index
