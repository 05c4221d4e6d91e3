"""The parser's position in a sentence, and what it can tell by looking a few words ahead."""

from typing import Literal

from kg.language.grammar import headings, time_words
from kg.language.grammar.syntax import Clause, TimeWords
from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, FINITE, GERUND, PARTICIPLE, PAST, THIRD, Word

PADDING = 10
SUBJECT_PRONOUNS = frozenset(["i", "he", "she", "we", "they"])
OBJECT_PRONOUNS = frozenset(["me", "him", "us", "them"])
PHRASE_OPENERS = ("determiner", "possessive", "pronoun", "number")
_SKIPPED = ("adverb", "negation", "time")
_LOOKAHEAD = 40
_AFTER_VERB = ("north", "south", "east", "west", "out", "away")
_NOT_BEFORE_MAIN_VERB = ("the", "a", "to", "and", "who", "which")


class Cursor:
    """A list of words and a position in it.

    Attributes:
        words: The sentence, then full stops, so that looking ahead needs no bounds check.
        end: How many words the sentence has.
        depth: How deeply the phrase or clause at the position is nested.
        caseless: Whether the sentence was typed with no capitals to mark its names.
        directed: Whether any word of the sentence may give a direction.
        awaited: What has yet to come after the clause at the position: the main "verb" after a relative
            clause in its subject, the same after a "comma", or the main "clause" after a subordinate one.
        troubles: The positions where the parser had to skip or guess.
    """

    def __init__(self, words: list[Word], lexicon: Lexicon, stop: Word) -> None:
        self.lexicon = lexicon
        self.end = len(words)
        self.caseless = not any(word.capital for word in words)
        self.directed = headings.has_direction(words)
        self.usage = lexicon.usage
        self.awaited: Literal["", "verb", "comma", "clause"] = ""
        self.troubles: list[int] = []
        self.words = words + [stop] * PADDING
        self.at = 0
        self.depth = 0
        self._times: dict[int, time_words.Match | None] = {}

    @property
    def word(self) -> Word:
        """The word at the position."""
        return self.words[self.at]

    def peek(self, ahead: int = 1) -> Word:
        """A word after the position."""
        return self.words[self.at + ahead]

    def accept(self, *keys: str) -> str:
        """Step over the next word if it is one of these, and return it."""
        key = self.words[self.at].key
        if key in keys and self.at < self.end:
            self.at += 1
            return key
        return ""

    def _back_to(self, position: int) -> bool:
        """Give up a reading: return to `position`."""
        self.at = position
        return False

    def _before(self, count: int) -> list[Word]:
        """The last few words before the position."""
        return self.words[max(0, self.at - count) : self.at]

    def guess(self, clause: Clause, position: int, assumption: str) -> None:
        """Record that the clause was read only by assuming something."""
        clause.unsure = assumption
        self.troubles.append(position)

    def comma_later(self) -> bool:
        """Whether a comma comes after the position."""
        return any(word.key == "," for word in self.words[self.at : self.at + _LOOKAHEAD])

    def _is_subject_pronoun(self, index: int) -> bool:
        word = self.words[index]
        return word.key in SUBJECT_PRONOUNS and len(word.text) > 1

    def time_at(self, index: int) -> time_words.Match | None:
        """The time expression that starts at `index`."""
        word = self.words[index]
        if not (word.temporal or word.key in time_words.OPENERS or word.number or word.key[0].isdigit()):
            return None
        if index not in self._times:
            plain = self._leads_to_thing(index)
            self._times[index] = None if plain else time_words.match_time(self.words, index, self.lexicon)
        return self._times[index]

    def _leads_to_thing(self, index: int) -> bool:
        """Whether the words at `index` are like "in the box", which is surely no time."""
        words = self.words
        index += words[index].tag == "preposition"
        index += words[index].tag in ("determiner", "possessive")
        word, following = words[index], words[index + 1]
        if word.temporal:
            # "The March Hare".
            return (
                word.capital
                and words[index - 1].key == "the"
                and following.capital
                and bool(following.noun)
                and not following.temporal
            )
        concrete = word.noun not in ("", "abstract") or word.tag == "pronoun" or bool(word.first_name)
        return concrete and not (following.temporal or word.lemma in self.lexicon.classes["time unit"])

    def time(self) -> TimeWords | None:
        """Step over a time expression, and return it."""
        found = self.time_at(self.at)
        if found is None:
            return None
        self.at = found[1]
        return found[0]

    def heading_at(self, index: int) -> bool:
        """Whether a direction phrase starts at `index`."""
        if not self.directed:
            return False
        first = self.words[index + (self.words[index].key == "due")]
        return headings.heading_of(first.key) is not None and bool(headings.match_heading(self.words, index))

    def is_name(self, index: int) -> bool:
        """Whether the word at `index` is marked as a name, or as part of one."""
        word = self.words[index]
        if len(word.text) == 1 and word.text.isalpha():
            return self._is_letter_name(index)
        if not word.capital:
            return word.unknown and bool(word.first_name) and (self.caseless or self.end < 9)
        if word.tag:
            if index > 1 and self.words[index - 1].capital and word.key in self.usage["noun too"]:
                return True
            return (word.tag == "modal" and (index > 0 or self.words[1].key in (",", "and"))) or (
                bool(word.first_name) and self._verb_follows(index)
            )
        if index and self.words[index - 1].tag != "quote":
            return not word.temporal or self.time_at(index) is None
        following = self.words[index + 1]
        if word.key == "half":
            return False
        if following.number is not None and following.capital and word.noun:
            # "Exhibit Nine".
            return True
        if word.key.rstrip(".") in self.lexicon.classes["title"] and following.capital:
            return True
        if word.first_name or (
            self.is_name(index + 1)
            and not word.temporal
            and (not word.known_verb or (bool(word.noun) and self.is_finite(index + 2)))
        ):
            return True
        if (
            word.forms & GERUND
            and word.known_verb
            and not following.tag
            and (following.plural or following.adjective)
        ):
            return False
        if (
            following.key == "the"
            and not word.known_verb
            and not word.adjective
            and self.words[index + 2].noun
            and self.is_finite(index + 3)
        ):
            return True
        if word.noun == "abstract" and following.tag != "genitive" and following.key not in ("and", ","):
            kind = self.verb_class(self.words[self.skip_adverbs(index + 1)].verb)
            return self._verb_follows(index) and (
                kind in ("go", "take", "give", "put", "drop", "have") or word.key in self.usage["virtue"]
            )
        if word.adjective and following.plural and following.noun and not self.opens_object(index + 2):
            return False
        if word.plural or word.lemma in self.lexicon.classes["plural"]:
            return word.unknown and (self._is_singular_verb(index + 1) or not self._takes_plural(index + 1))
        if following.key == "are":
            return False
        if following.tag == "genitive" or self._verb_follows(index):
            return not (word.unknown and following.plural and self.words[index + 2].key == "are")
        if following.key == ",":
            modifier = not self.words[index + 2].capital and not self.words[index + 2].tag
            participle = word.forms & (PARTICIPLE | GERUND) and self.words[index + 2].key not in (
                "who",
                "whose",
            )
            return not ((modifier and self._lists_adjectives(index)) or participle or word.adjective)
        if word.unknown:
            if following.tag:
                participle = word.forms & (GERUND | PARTICIPLE) and following.tag in (
                    "preposition",
                    "particle",
                )
                opens = word.forms & GERUND and following.tag in PHRASE_OPENERS
                return not (opens or (participle and self.comma_later() and len(word.text) > 4))
            plural = following.plural and (self._takes_plural(index + 2) or self.words[index + 2].key == ",")
            if following.known_verb and not following.noun and not self.verb_later(index + 2):
                return not following.forms & GERUND and not plural
            return following.unknown and following.forms & (THIRD | PAST) > 0 and not plural
        return following.key in ("and", "or") and (not word.adjective or self.words[index + 2].capital)

    def _lists_adjectives(self, index: int) -> bool:
        """Whether words like "Red, cold things are" start at `index`."""
        for word in self.words[index + 2 : index + 8]:
            if word.tag and word.key != ",":
                return False
            if word.plural:
                return True
        return False

    def _is_letter_name(self, index: int) -> bool:
        word, following = self.words[index], self.words[index + 1]
        if word.key == "a":
            bare = following.tag in ("auxiliary", "punctuation", "genitive", "conjunction", "preposition")
            inside = word.capital and index > 0 and self.words[index - 1].tag not in ("punctuation", "quote")
            return bare or inside or (following.forms & THIRD > 0 and following.known_verb)
        if word.key == "i":
            letters = [w for w in self.words[:60] if len(w.text) == 1 and w.key.isalpha() and w.key != "i"]
            lettered = any(w.key != "a" or (w.capital and w is not self.words[0]) for w in letters)
            lettered = lettered or (self.words[0].key == "a" and self._is_letter_name(0))
            named = index > 0 and self.words[index - 1].tag in ("preposition", "")
            labelled = self.words[index - 1].key in ("agent", "object", "point")
            return (
                lettered
                or labelled
                or following.key == "'s"
                or (following.forms & THIRD > 0 and following.key not in ("am", "are"))
                or (named and following.tag == "punctuation")
            )
        return True

    def _verb_follows(self, index: int) -> bool:
        index = self.skip_adverbs(index + 1)
        word = self.words[index]
        if word.tag in ("auxiliary", "modal"):
            return True
        return (
            not word.capital
            and word.known_verb
            and word.forms & (THIRD | PAST) > 0
            and not (
                word.noun
                and word.plural
                and self._takes_plural(index + 1)
                and self.words[index + 1].tag != "preposition"
            )
        )

    def _is_singular_verb(self, index: int) -> bool:
        word = self.words[self.skip_adverbs(index)]
        return word.key == "was" or (word.forms & THIRD > 0 and word.key != "are" and word.known_verb)

    def _takes_plural(self, index: int) -> bool:
        """Whether a verb that shows a plural subject, or a rule's "can", is at `index`."""
        word = self.words[self.skip_adverbs(index)]
        if word.key in ("are", "were", "can", "that", "like"):
            return True
        return word.forms & FINITE == BASE and not word.capital and not (word.noun and not word.known_verb)

    def skip_adverbs(self, index: int) -> int:
        """The first position from `index` that holds no adverb."""
        words = self.words
        while words[index].tag in _SKIPPED or words[index].key in ("all", "both", "each", "first"):
            index += 1
        return index

    def is_finite(self, index: int) -> bool:
        """Whether the word at `index` is almost surely a verb with a tense."""
        word = self.words[index]
        if word.tag:
            return (word.tag == "auxiliary" and word.forms & FINITE > 0 and word.key != "be") or (
                word.tag == "modal" and not (word.capital and index)
            )
        if word.capital:
            return False
        if word.forms & PAST:
            return not word.noun or self.opens_phrase(index + 1) or self.words[index + 1].tag == "preposition"
        return (
            word.forms & THIRD > 0
            and word.known_verb
            and (not word.noun or self.opens_object(index + 1) or self.words[index + 1].key in _AFTER_VERB)
        )

    def verb_later(self, index: int) -> bool:
        """Whether a finite verb comes at or after `index`, before another clause could start."""
        for position in range(index, min(self.end, index + _LOOKAHEAD)):
            word = self.words[position]
            next_clause = word.key == "and" and self.words[position - 1].key == ","
            if (
                word.tag == "subordinator"
                or word.key in ("then", "but", "so", ";", ":", "you")
                or word.key in SUBJECT_PRONOUNS
                or next_clause
            ):
                return False
            if (
                self.is_finite(position)
                and self.words[position - 1].key not in _NOT_BEFORE_MAIN_VERB
                and not (word.adjective and self.words[position + 1].noun)
            ):
                return True
        return False

    def is_hedge(self, index: int) -> bool:
        """Whether the adverb at `index` belongs to the phrase after it: "just three", "very thick glass"."""
        word, following = self.words[index], self.words[index + 1]
        if word.tag != "adverb" or word.key not in self.usage["hedge"]:
            return False
        return following.tag in ("number", "determiner") or bool(
            following.adjective and not self.words[index + 2].tag
        )

    def opens_object(self, index: int) -> bool:
        """Whether a determiner, a pronoun or a name is at `index`."""
        word = self.words[index]
        return (word.tag in PHRASE_OPENERS and word.key != "that") or (
            index < self.end and self.is_name(index)
        )

    def opens_phrase(self, index: int) -> bool:
        """Whether a noun phrase could start at `index`."""
        word = self.words[index]
        if word.tag:
            return word.tag in PHRASE_OPENERS or (index < self.end and self.is_name(index))
        return bool(
            word.noun or word.unknown or word.adjective or word.capital or not self.words[index + 1].tag
        )

    def verb_class(self, verb: str, particle: str = "") -> str:
        """The class of a verb, or of the verb with this particle; "" if the lexicon lacks it."""
        return self.lexicon.verbs.get(f"{verb} {particle}" if particle else verb, "")

    def needs_agent(self, verb: Word) -> bool:
        """Whether the verb puts or makes things, and is never what a thing does by itself."""
        return (
            self.verb_class(verb.verb) in ("put", "make") and verb.verb not in self.usage["also intransitive"]
        )
