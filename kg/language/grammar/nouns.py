"""Where a noun and its modifiers end, in a run of open words."""

from typing import Literal

from kg.language.grammar.runs import RunParser
from kg.language.grammar.syntax import BEINGS, Phrase
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD, Word

Role = Literal["subject", "object", "fronted", "before base", "before predicate"]
"""What follows the phrase: its verb, anything, a subject, the verb after "did", or the end of "Is X Y?"."""
NAMING = ("named", "called", "labeled", "labelled", "nicknamed", "marked", "titled")
_TRAILING_ADJECTIVES = ("full", "open", "shut", "closed", "empty", "next", "first", "last")


class NounParser(RunParser):
    """Tells a noun from the verb or adjective that follows it."""

    def _noun(self, phrase: Phrase, role: Role) -> Phrase:
        """Fill in the number, modifiers and head that follow a determiner or a genitive."""
        self.at += self.word.key == "own" and self.peek().number is not None
        if (
            phrase.owner is not None
            and role == "object"
            and self.word.key in ("first", "next")
            and self.peek().tag in ("punctuation", "conjunction")
        ):
            # "Went to the baker's first".
            return phrase
        if self.word.tag or self.word.key in ("other", "last", "remaining", "more"):
            self.at += (
                self.word.key == "only" and self.peek().text.lower() == "one" and phrase.determiner == "the"
            )
            if (
                self.word.text.lower() == "one"
                and phrase.determiner in ("the", "this", "that")
                and not self.peek().noun
            ):
                self.at += 1
                phrase.words = (self.peek(-1),)
                return phrase
            self._quantity(phrase)
            if (
                role == "object"
                and phrase.number is not None
                and self.word.key in ("left", "extra")
                and self.peek().tag
            ):
                phrase.determiner = "another" if self.word.key == "extra" else phrase.determiner
                self.at += 1
                return phrase
        elif self.word.key in ("fewer", "less") and self.peek().plural:
            return phrase
        other = phrase.number is not None and self.peek(-2).key == "other" and self.peek(-2)
        opened = bool(phrase.determiner or phrase.owner or phrase.number)
        run = self._run(opened)
        if len(run) > 1 or (run and self.words[run[0]].verb):
            several = (phrase.number or 0) > 1 or phrase.determiner in ("these", "those", "both", "several")
            run = run[: self._head_count(run, role, opened, several)]
            run = run[: self._before_inverted_verb(run, role)] if role.startswith("before") else run
        if not run:
            phrase.determiner = "other" if other else phrase.determiner
            return phrase
        self.at = run[-1] + 1
        phrase.words = tuple([self.words[index] for index in run])
        if len(run) > 1 and (
            noun := self.lexicon.nouns.get(f"{phrase.words[-2].key} {phrase.words[-1].lemma}")
        ):
            # An audio guide is no guide.
            phrase.words = (*phrase.words[:-1], phrase.words[-1].but(noun=noun))
        phrase.words = (other, *phrase.words) if other else phrase.words
        head, word = phrase.words[-1], self.word
        is_gift = self.peek().key == "of" and head.noun in BEINGS
        if word.key in ("1", "ones") and not (word.text.isdecimal() or self.time_at(self.at) or is_gift):
            phrase.plural = word.key == "ones"
            phrase.words += (word,)
            self.at += 1
        else:
            invariant = self.lexicon.classes["plural"].get(head.key) == head.key
            agrees = (
                (invariant or (head.unknown and not opened))
                and role == "subject"
                and word.key in ("are", "were")
            )
            phrase.plural = (
                head.plural or agrees or (invariant and phrase.determiner in ("", "all") and not phrase.owner)
            )
        return phrase

    def _quantity(self, phrase: Phrase) -> None:
        """ "Two", "the other three", "two hundred and five", "four more"."""
        word = self.word
        self.at += word.key in ("other", "only", "last", "remaining") and self.peek().number is not None
        self.at += word.key == "much" and self.peek().degree == 1 and bool(phrase.determiner)
        if self.word.number is not None and not self.time_at(self.at):
            number = self.word.number
            self.at += 1
            while self.word.text.lower() in ("dozen", "hundred", "thousand") and number < 10**9:
                number, self.at = number * (self.word.number or 1), self.at + 1
            if number >= 100 and self.word.key == "and" and 0 < (self.peek().number or 0) < 100:
                number, self.at = number + (self.peek().number or 0), self.at + 2
            if number >= 20 and 0 < (self.word.number or 0) < 10:
                number, self.at = number + (self.word.number or 0), self.at + 1
            phrase.number = number
        if self.accept("more") and phrase.determiner != "no":
            phrase.determiner = "some" if phrase.number is None else "another"

    def _head_count(self, run: list[int], role: Role, opened: bool, several: bool) -> int:
        """How many words of a run belong to the noun phrase."""
        words = self.words
        if words[run[0]].verb and self._lacks_noun(run, role, opened):
            return 0
        for count in range(1, len(run)):
            index = run[count]
            word, previous = words[index], words[run[count - 1]]
            if self._name_follows(index, previous, role):
                return count
            if words[index + 1].key == "than" and (word.degree or not word.noun):
                return count
            if word.key in NAMING or (count + 1 < len(run) and self.heading_at(index)):
                return count
            if previous.adjective and not previous.noun and not previous.capital:
                if self._adjective_is_head(index, previous, role):
                    return count
                if count + 1 < len(run) or not word.forms & PAST:
                    continue
            ranked = (
                opened and count == 1 and previous.key in ("first", "second", "third") and role == "subject"
            )
            if (self.time_at(index) and not ranked) or self.heading_at(index):
                return count
            awaits_plural = several and word.plural and not previous.plural
            if not word.capital and not awaits_plural and self._ends_noun(run, count, role):
                return count
        return len(run)

    def _lacks_noun(self, run: list[int], role: Role, opened: bool) -> bool:
        """Whether the first word of the run is already the verb: "Ola's went first", "two were lost"."""
        index = run[0]
        word, before, following = self.words[index], self.words[index - 1], self.words[index + 1]
        if role == "subject" and before.number and word.forms & PAST and (following.tag or following.capital):
            return not self.verb_later(index + 1)
        if (
            role == "subject"
            and before.number
            and word.forms & BASE
            and word.known_verb
            and self.opens_object(index + 1)
        ):
            return not self.verb_later(index + 1)
        several = (before.number or 0) > 1 or (
            before.key == "more" and self.words[index - 2].number is not None
        )
        if role == "subject" and (several or before.number) and word.verb == "get":
            return True
        if role == "subject" and several and word.forms & BASE and word.known_verb and following.tag:
            # "Two fly away", but "two fish in a bowl".
            return self.lexicon.classes["plural"].get(word.key) != word.key and not self.verb_later(index + 1)
        if word.key in NAMING and (before.number or before.key == "another"):
            return self.is_name(index + 1) and self.words[index + 2].tag != "genitive"
        if (
            role == "subject"
            and before.text.isdecimal()
            and self.words[index - 2].key == "the"
            and word.forms & THIRD
            and word.known_verb
        ):
            # "The 12 runs hourly".
            return bool(following.tag) and following.key != "of" and not self.verb_later(index + 1)
        if not self.is_finite(index):
            return False
        if not opened:
            plural_object = word.forms & THIRD and (
                before.tag == "preposition"
                or (before.verb and following.tag in ("punctuation", "conjunction"))
            )
            return not word.noun and before.key != "of" and bool(following.tag) and not plural_object
        if role != "subject" or self.verb_later(index + 1):
            return False
        if before.tag == "genitive" or before.key == "his":
            return word.known_verb and (before.tag == "genitive" or not word.noun)
        stands_alone = before.tag != "possessive" and before.key not in ("the", "a", "an", "every", "no")
        return stands_alone and (
            len(run) == 1
            or self.heading_at(index + 1)
            or (word.known_verb and not word.noun and not word.forms & PARTICIPLE)
        )

    def _name_follows(self, index: int, previous: Word, role: Role) -> bool:
        """Whether the word at `index` is a name that stands after the noun, and is no part of it."""
        word = self.words[index]
        if word.capital or self.is_name(index):
            if (previous.noun in BEINGS or previous.plural) and (not previous.capital or previous.kin):
                return True
            if not previous.capital:
                subject_next = (
                    role == "fronted"
                    and self._verb_follows(index)
                    and self.words[index - 2].key not in ("the", "a", "an")
                )
                festive = (
                    word.key in ("christmas", "easter")
                    and bool(self.words[index + 1].noun)
                    and not self.words[index + 1].capital
                )
                return (
                    not (previous.adjective or festive)
                    or subject_next
                    or (role != "subject" and bool(previous.noun and word.first_name))
                )
            runs_on = role in ("object", "fronted") and self.awaited not in ("verb", "comma")
            return runs_on and self.is_finite(index + 1)
        if self.caseless and word.unknown and not word.forms & PAST:
            # With no capitals, an unknown word is a name in "her son kit" and "at the gate kit left".
            named = previous.kin or (previous.noun == "person" and self.words[index + 1].tag == "punctuation")
            return bool(named and (role != "subject" or not word.forms & THIRD)) or (
                role == "fronted" and self.is_finite(index + 1)
            )
        return False

    def _adjective_is_head(self, index: int, adjective: Word, role: Role) -> bool:
        """Whether the verb at `index` shows that no noun follows the adjective: "a second leads south"."""
        word = self.words[index]
        if (
            role != "subject"
            or not word.known_verb
            or not word.forms & (THIRD | PAST)
            or self.verb_later(index + 1)
        ):
            return False
        standing = adjective.degree or adjective.key in (
            "second",
            "third",
            "fourth",
            "other",
            "latter",
            "former",
        )
        takes = self.opens_object(index + 1) or self.heading_at(index + 1)
        return takes or (bool(standing) and not word.noun and not word.forms & PARTICIPLE)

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

    def _opens_sentence(self, index: int) -> bool:
        """Whether no verb comes before `index`."""
        return not any(map(self.is_finite, range(max(0, index - 20), index)))

    def _base_verb_at(self, index: int) -> bool:
        word = self.words[self.skip_adverbs(index)]
        return word.forms & BASE > 0 or word.tag == "genitive" or word.key in ("of", "and", "or")

    def _is_due(self, run: list[int], count: int, role: Role) -> bool:
        """Whether the word at `run[count]` is a verb that the sentence calls for at this point."""
        index = run[count]
        word, governor = self.words[index], self.words[run[0] - 2].verb
        if not word.known_verb or not word.forms & (BASE | THIRD):
            return False
        if role == "fronted":
            # "Over the jars comes the salt".
            return word.forms & THIRD > 0 and not word.noun and self.opens_object(index + 1)
        if role != "object" or index != run[-1]:
            return False
        if governor == "let" and word.key in ("fall", "drop", "slip", "go"):
            return True
        seen = (
            governor in ("see", "watch", "hear")
            and word.forms & BASE > 0
            and not (word.noun or word.adjective)
        )
        return seen or (self.awaited == "verb" and index + 1 == self.end)

    def _ends_noun(self, run: list[int], count: int, role: Role) -> bool:
        """Whether the word at `run[count]` is a verb or an adjective that follows the noun."""
        index = run[count]
        word, previous, following = self.words[index], self.words[run[count - 1]], self.words[index + 1]
        last = count + 1 == len(run)
        if previous.tag == "adverb" and not last:
            return False
        if self._is_due(run, count, role):
            return True
        if (
            role == "subject"
            and word.plural
            and word.noun
            and following.key in ("need", "want", "like", "have", "contain")
            and not previous.capital
        ):
            return False
        if (
            word.key in self.usage["noun like past"]
            and previous.noun not in BEINGS
            and not previous.plural
            and not self.opens_object(index + 1)
        ):
            return role == "subject" and following.tag != "punctuation" and not self.verb_later(index + 1)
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
                and role in ("object", "fronted")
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
        if (
            word.forms & BASE
            and word.known_verb
            and not self.verb_later(index + 1)
            and following.tag != "punctuation"
        ):
            # A plain verb can end a plural subject: "a pen and a key lie", "guests in tents wear".
            joined = (
                role == "subject" and self.words[run[0] - 2].key == "and" and self._opens_sentence(run[0] - 2)
            )
            inner = self.awaited == "verb" or (
                role == "subject" and self.depth > 1 and any(earlier.plural for earlier in self._before(8))
            )
            sure = (
                previous.plural
                or self.opens_object(index + 1)
                or not (word.noun or (following.known_verb and not following.noun))
            )
            sure = sure or (
                following.tag in ("preposition", "particle")
                and following.key != "of"
                and (word.key == "go" or (role == "subject" and self.depth == 2))
            )
            sure = sure or (
                role == "subject"
                and index + 2 == self.end
                and not following.tag
                and (following.plural or not following.known_verb)
            )
            if (previous.noun or (previous.unknown and self.opens_object(index + 1))) and (
                joined or (inner and sure)
            ):
                return True
        if not agrees:
            only_verb = word.known_verb and not word.noun and bool(previous.noun) and role == "subject"
            only_verb = only_verb and not self.verb_later(index + 1) and self.depth > 1
            return only_verb or (previous.plural and bool(previous.noun) and not word.noun)
        if (
            role == "object"
            and self.awaited == "verb"
            and word.known_verb
            and word.forms & THIRD
            and not self.verb_later(index + 1)
        ):
            return bool(previous.noun or previous.unknown) and (
                self.opens_phrase(index + 1) or following.tag in ("adverb", "preposition", "particle")
            )
        if role == "object":
            return (
                word.known_verb
                and ((not word.noun and word.forms & PAST > 0) or self.opens_object(index + 1))
            ) or (previous.plural and previous.noun in BEINGS and not word.noun)
        if (
            self.is_finite(self.skip_adverbs(index + 1)) and word.verb not in ("get", "lie")
        ) or following.tag == "genitive":
            return False
        if word.known_verb and (
            not word.noun
            or self.opens_object(index + 1)
            or (following.forms & GERUND and following.known_verb and word.verb in ("keep", "start", "stop"))
        ):
            return True
        later_verb = any(
            self.words[other].known_verb and not self.words[other].noun for other in run[count + 1 :]
        )
        return (
            not later_verb
            and not self.verb_later(index + 1)
            and following.key not in ("and", ",", "that", "who")
        )
