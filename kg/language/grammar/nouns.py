"""Where a noun and its modifiers end, in a run of open words."""

from typing import Literal

from kg.language.grammar.cursor import Cursor
from kg.language.grammar.syntax import Phrase
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

Role = Literal["subject", "object", "fronted", "before base", "before predicate"]
"""What follows the phrase: its verb, anything, a subject, the verb after "did", or the end of "Is X Y?"."""
BEINGS = ("person", "animal", "group")
NAMING = ("named", "called", "labeled", "labelled", "nicknamed", "marked", "titled")
_ARTICLES = ("the", "a", "an")
_TRAILING_ADJECTIVES = ("full", "open", "shut", "closed", "empty", "next", "first", "last")


class NounParser(Cursor):
    """Tells a noun from the verb or adjective that follows it."""

    def _noun(self, phrase: Phrase, role: Role) -> Phrase:
        """Fill in the number, modifiers and head that follow a determiner or a genitive."""
        self.at += self.word.key in ("other", "only", "last", "remaining") and self.peek().number is not None
        if (
            self.word.text.lower() == "one"
            and phrase.determiner in ("the", "this", "that")
            and not self.peek().noun
        ):
            self.at += 1
            phrase.words = (self.words[self.at - 1],)
            return phrase
        if self.word.number is not None and not self.time_at(self.at):
            phrase.number = self.word.number
            self.at += 1
            while self.word.number in (12, 100, 1000) and self.word.text.lower() in (
                "dozen",
                "hundred",
                "thousand",
            ):
                phrase.number, self.at = phrase.number * (self.word.number or 1), self.at + 1
            if phrase.number >= 100 and self.word.key == "and" and 0 < (self.peek().number or 0) < 100:
                phrase.number, self.at = phrase.number + (self.peek().number or 0), self.at + 2
            if phrase.number >= 20 and 0 < (self.word.number or 0) < 10:
                phrase.number, self.at = phrase.number + (self.word.number or 0), self.at + 1
        if self.accept("more"):
            phrase.determiner = "another"
        opened = bool(phrase.determiner or phrase.owner or phrase.number)
        run = self._run(opened)
        run = run[: self._head_count(run, role, opened)]
        run = run[: self._before_inverted_verb(run, role)]
        if run:
            self.at = run[-1] + 1
        phrase.words = tuple(self.words[index] for index in run)
        if run and self.word.key in ("1", "ones") and not self.word.text.isdecimal():
            phrase.plural = self.word.key == "ones"
            phrase.words += (self.word,)
            self.at += 1
        elif run:
            head = phrase.words[-1]
            invariant = self.lexicon.classes["plural"].get(head.key) == head.key
            agrees = head.unknown and not opened and role == "subject" and self.word.key in ("are", "were")
            phrase.plural = (
                head.plural or agrees or (invariant and phrase.determiner in ("", "all") and not phrase.owner)
            )
        return phrase

    def _run(self, opened: bool) -> list[int]:
        """The positions of the open words from here on, which a noun and its modifiers must be among."""
        words = self.words
        run: list[int] = []
        index = self.at
        while index < self.end and len(run) < 12:
            word, following = words[index], words[index + 1]
            previous = words[run[-1]] if run else None
            modifying = previous is None or (
                bool(previous.adjective or previous.unknown) and not previous.noun
            )
            if (
                not word.tag
                or (word.capital and index and (opened or run) and self.is_name(index))
                or (
                    self._is_noun_too(index)
                    and opened
                    and (previous is None or (previous.adjective and modifying))
                )
                or (
                    word.text in ("mine", "till")
                    and previous
                    and opened
                    and previous.noun not in BEINGS
                    and following.tag
                )
            ):
                run.append(index)
            elif word.key in ("can", "well") and previous and (previous.forms & GERUND or following.tag):
                modal = following.tag in ("negation", "adverb") or following.key in ("be", "have", "do")
                if not (previous.forms & GERUND) and modal:
                    break
                run.append(index)
            elif (
                word.number is not None
                and previous
                and (
                    word.text.isdecimal()
                    or (not opened and len(run) == 1 and words[run[0] - 1].tag == "preposition")
                )
                and (previous.noun or not opened)
                and not previous.plural
                and not self.time_at(index)
                and (following.tag or following.capital or self.is_finite(index + 1))
            ):
                run.append(index)
            elif word.tag == "adverb" and opened and previous is None and not following.tag:
                if not following.adjective and not following.forms & (PARTICIPLE | GERUND):
                    run.append(index)
            elif word.tag == "adverb" and word.key.endswith("ly") and opened and previous is None:
                run.append(index)
            elif not (word.key in (",", "and") and previous and self._more_modifiers(index, modifying)):
                break
            index += 1
        return run

    def _is_noun_too(self, index: int) -> bool:
        """Whether a closed word is a noun or a modifier here: "the till", "the back door", "the out tray"."""
        word, before = self.words[index], self.words[index - 1]
        if word.text.lower() not in self.usage["noun too"] or (
            before.tag in ("determiner", "number") and before.key not in _ARTICLES
        ):
            return False
        return word.key not in ("in", "out", "up", "down") or (
            before.key == "the" and not self.words[index + 1].tag
        )

    def _more_modifiers(self, index: int, after_modifier: bool) -> bool:
        """Whether the comma or "and" at `index` stands between two adjectives of one noun."""
        previous, following, after = self.words[index - 1], self.words[index + 1], self.words[index + 2]
        if following.tag or following.capital or following.forms & PAST or (after.tag and after.key != ","):
            return False
        if previous.adjective:
            return bool(following.adjective) or (
                following.unknown and (after_modifier or (index < 3 and self._lists_adjectives(index - 1)))
            )
        return after_modifier and index <= 3 and self.words[index].key == "," and not previous.plural

    def _head_count(self, run: list[int], role: Role, opened: bool) -> int:
        """How many words of a run belong to the noun phrase."""
        words = self.words
        if (
            run
            and not words[run[0]].noun
            and words[run[0] - 1].key != "of"
            and (self.is_finite(run[0]) and not opened and words[run[0] + 1].tag)
        ):
            return 0
        if (
            run
            and role == "subject"
            and words[run[0] - 1].tag == "genitive"
            and words[run[0]].known_verb
            and self.is_finite(run[0])
            and not self.verb_later(run[0] + 1)
        ):
            return 0
        if run and opened and role == "subject" and words[run[0] - 1].tag != "possessive":
            stands_alone = words[run[0] - 1].key not in ("the", "a", "an", "every", "no")
            if stands_alone and self.is_finite(run[0]) and len(run) == 1 and not self.verb_later(run[0] + 1):
                return 0
        for count in range(1, len(run)):
            index = run[count]
            word, previous = words[index], words[run[count - 1]]
            if word.capital or self.is_name(index):
                if (previous.noun in BEINGS or previous.plural) and (not previous.capital or previous.kin):
                    return count
                if not previous.capital and not previous.adjective:
                    return count
                runs_on = role in ("object", "fronted") and self.awaited not in ("verb", "comma")
                if previous.capital and runs_on and self.is_finite(index + 1):
                    return count
            elif self.caseless and word.unknown and not word.forms & PAST:
                # With no capitals, an unknown word is a name in "her son kit" and "at the gate kit left".
                named = previous.kin or (previous.noun == "person" and words[index + 1].tag == "punctuation")
                if (named and (role != "subject" or not word.forms & THIRD)) or (
                    role == "fronted" and self.is_finite(index + 1)
                ):
                    return count
            if words[index + 1].key == "than":
                return count
            if previous.adjective and not previous.noun and count + 1 == len(run) and not word.forms & PAST:
                continue
            if self.time_at(index) or self.heading_at(index) or word.key in NAMING:
                return count
            if not word.capital and self._ends_noun(run, count, role):
                return count
        return len(run)

    def _before_inverted_verb(self, run: list[int], role: Role) -> int:
        """How many words are left for a question's subject, if its verb or predicate is among them."""
        words = self.words
        heads = [count + 1 for count in range(len(run) - 1) if words[run[count]].noun]
        if role == "before base" and len(run) > 1 and not self._base_verb_at(run[-1] + 1):
            verbs = [count for count in range(1, len(run)) if words[run[count]].known_verb]
            return (verbs[-1:] or heads[-1:] or [len(run) - 1])[0]
        polar = words[0].tag == "auxiliary" and words[1].key != "there"
        if role == "before predicate" and polar and len(run) > 1 and run[-1] + 1 == self.end:
            return (heads[:1] or [len(run) - 1])[0]
        return len(run)

    def _base_verb_at(self, index: int) -> bool:
        word = self.words[self.skip_adverbs(index)]
        return word.forms & BASE > 0 or word.tag == "genitive" or word.key in ("of", "and", "or")

    def _ends_noun(self, run: list[int], count: int, role: Role) -> bool:
        """Whether the word at `run[count]` is a verb or an adjective that follows the noun."""
        index = run[count]
        word, previous, following = self.words[index], self.words[run[count - 1]], self.words[index + 1]
        last = count + 1 == len(run)
        if (previous.adjective or previous.tag == "adverb") and not (
            previous.noun or last or previous.capital
        ):
            return False
        if word.forms & (PAST | PARTICIPLE) and not word.forms & BASE:
            nominal = word.noun or (word.unknown and role != "object")
            if not nominal or (word.unknown and previous.noun and self.opens_object(index + 1)):
                return not (word.unknown and last and not previous.noun and following.tag == "punctuation")
            return role == "subject" and not self.verb_later(index + 1)
        if word.forms & GERUND and not word.noun:
            compound = (
                not last and following.noun in ("place", "container", "furniture") and not following.plural
            )
            closes = (
                following.tag == "punctuation"
                and role == "object"
                and not previous.plural
                and previous.noun not in BEINGS
            )
            named = role == "subject" and self.is_finite(index + 1) and previous.noun not in BEINGS
            return not (compound or closes or named) and (word.known_verb or bool(previous.noun))
        if following.key == "than" or (word.key in ("more", "less") and not last):
            return True
        if word.adjective and last and role != "subject" and not word.plural:
            if not word.noun and (previous.noun or previous.capital or role == "before predicate"):
                return True
            if word.key in _TRAILING_ADJECTIVES:
                return True
        if role == "before base":
            return word.forms & BASE > 0 and word.known_verb and (not word.noun or previous.plural)
        if role == "before predicate":
            return previous.plural and bool(previous.noun)
        agrees = word.forms & (BASE | PAST if previous.plural else THIRD | PAST) > 0 or (
            word.forms & BASE > 0 and previous.key in self.lexicon.classes["plural"]
        )
        if not agrees:
            only_verb = word.known_verb and not word.noun and bool(previous.noun) and role == "subject"
            only_verb = only_verb and not self.verb_later(index + 1) and self.depth > 1
            return only_verb or (previous.plural and bool(previous.noun) and not word.noun)
        if role == "object":
            return (
                word.known_verb
                and ((not word.noun and word.forms & PAST > 0) or self.opens_object(index + 1))
            ) or (previous.plural and previous.noun in BEINGS and not word.noun)
        if (
            self.is_finite(self.skip_adverbs(index + 1)) and word.verb != "get"
        ) or following.tag == "genitive":
            return False
        if word.known_verb and (not word.noun or self.opens_object(index + 1)):
            return True
        later_verb = any(
            self.words[other].known_verb and not self.words[other].noun for other in run[count + 1 :]
        )
        return (
            not later_verb
            and not self.verb_later(index + 1)
            and following.key not in ("and", ",", "that", "who")
        )
