"""The run of words that a noun and its modifiers must be among."""

from kg.language.grammar.cursor import Cursor
from kg.language.grammar.syntax import BEINGS
from kg.language.text.morphology import GERUND, PARTICIPLE, PAST, THIRD, Word

_ARTICLES = ("the", "a", "an")


class RunParser(Cursor):
    """Finds how far a noun phrase could reach."""

    def _run(self, opened: bool) -> list[int]:
        """The positions of the open words from here on, which a noun and its modifiers must be among."""
        words = self.words
        run: list[int] = []
        for index in range(self.at, min(self.end, self.at + 16)):
            word = words[index]
            if not word.tag or self._is_open_here(index, run, opened):
                run.append(index)
            elif opened and not words[index + 1].tag and self._grades(index, run):
                continue
            elif not (word.key in (",", "and") and run and self._more_modifiers(index, words[run[-1]])):
                break
        return run

    def _grades(self, index: int, run: list[int]) -> bool:
        """Whether the word only grades an adjective: "a very old box", "a big enough box"."""
        word, before, following = self.words[index], self.words[index - 1], self.words[index + 1]
        if run:
            return word.key == "enough" and bool(before.adjective) and not before.noun
        return word.tag == "adverb" and not (
            before.number and following.forms & THIRD and following.known_verb
        )

    def _is_open_here(self, index: int, run: list[int], opened: bool) -> bool:
        """Whether a word of a closed class is part of a noun here: "the oil can", "room 12", "the lorry"."""
        word, following = self.words[index], self.words[index + 1]
        previous = self.words[run[-1]] if run else None
        if word.tag == "punctuation" or not (opened or run):
            return False
        if word.capital and index and self.is_name(index):
            return True
        if word.number is not None:
            return previous is not None and self._is_label(index, previous, opened or len(run) > 1)
        if (
            opened
            and (previous is None or (previous.adjective and not previous.noun))
            and self._is_noun_too(index)
        ):
            return True
        if previous is None:
            modifies = following.adjective or following.forms & (PARTICIPLE | GERUND)
            return word.tag == "adverb" and (
                word.key.endswith("ly") and word.key[:-2] not in self.lexicon.adjectives
                if following.tag
                else not modifies
            )
        if word.key == "home":
            return previous.key in self.usage["before home"]
        if word.key in ("can", "well") and previous.forms & GERUND:
            return True
        if previous.noun in BEINGS or not following.tag:
            return False
        modal = following.tag in ("negation", "adverb") or following.key in (
            "be",
            "have",
            "do",
            "ahead of",
            "ahead",
            "before",
            "after",
            "away",
        )
        return (
            word.text.lower() in ("mine", "till")
            and opened
            and following.tag not in ("pronoun", "determiner")
        ) or (word.key in ("can", "well") and not modal)

    def _is_label(self, index: int, previous: Word, opened: bool) -> bool:
        """Whether the number at `index` tells which one the noun before it is, as in "table nine"."""
        word, following = self.words[index], self.words[index + 1]
        if previous.plural or previous.tag or self.time_at(index) or following.key == "of":
            return False
        if previous.key == "number":
            return True
        bare = not opened and (
            index < 2 or self.words[index - 2].tag in ("preposition", "conjunction", "punctuation")
        )
        labels = (word.text.isdecimal() and bool(previous.noun or not opened)) or (
            bare and previous.noun not in BEINGS and not previous.first_name
        )
        return labels and bool(following.tag or following.capital or self.is_finite(index + 1))

    def _is_noun_too(self, index: int) -> bool:
        """Whether a closed word is a noun or a modifier here: "the till", "the back door", "the out tray"."""
        word, before = self.words[index], self.words[index - 1]
        if word.text.lower() not in self.usage["noun too"] or (
            before.tag in ("determiner", "number") and before.key not in _ARTICLES
        ):
            return False
        if word.key in ("inside", "outside", "past") and not before.tag and self.opens_object(index + 1):
            return False
        if word.key == "back" and before.key == "his" and self.words[index - 2].key == "of":
            return not self.words[index - 3].number
        return word.key not in ("in", "out", "up", "down") or (
            before.key == "the" and not self.words[index + 1].tag
        )

    def _more_modifiers(self, index: int, previous: Word) -> bool:
        """Whether the comma or "and" at `index` stands between two adjectives of one noun."""
        following, after = self.words[index + 1], self.words[index + 2]
        after_modifier = bool(previous.adjective or previous.unknown) and not previous.noun
        if (
            following.tag
            or following.capital
            or (after.capital and bool(previous.noun))
            or following.forms & PAST
            or (after.tag and after.key != ",")
        ):
            return False
        if index == 2 and self.words[0].forms & GERUND and self.words[0].verb in self.usage["copula"]:
            # "Feeling faint, old Kit sat down".
            return False
        if previous.adjective:
            return bool(following.adjective) or (
                following.unknown and (after_modifier or (index < 3 and self._lists_adjectives(index - 1)))
            )
        return after_modifier and index <= 3 and self.words[index].key == "," and not previous.plural
