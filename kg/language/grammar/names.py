"""Proper names, and the descriptions that stand beside them."""

from abc import ABC, abstractmethod

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.nouns import BEINGS, NAMING, NounParser, Role
from kg.language.grammar.syntax import Phrase
from kg.language.text.morphology import PAST, THIRD

_NAME_LINKS = ("de", "van", "von", "da", "del", "bin", "la", "al")


def is_being(phrase: Phrase) -> bool:
    """Whether the phrase is for a person, an animal or a group of them, as far as its words tell."""
    if phrase.parts:
        return is_being(phrase.parts[0])
    return phrase.form == "name" or phrase.noun in BEINGS or phrase.key in SUBJECT_PRONOUNS


class NameParser(NounParser, ABC):
    """Reads names and appositions."""

    @abstractmethod
    def phrase(self, role: Role, coordinate: bool = True) -> Phrase | None:
        """A noun phrase."""

    @abstractmethod
    def _core(self, role: Role) -> Phrase | None:
        """A noun phrase without what follows its head."""

    @abstractmethod
    def _coordinated(self, first: Phrase, role: Role, opener: str) -> Phrase:
        """A phrase with those that "and" joins to it."""

    def _name(self, role: Role) -> Phrase:
        start = self.at
        self.at += 1
        while self.at < self.end and self.at < start + 8 and len(self.words[start].text) > 1:
            if self.word.key in _NAME_LINKS and self.peek().capital:
                self.at += 1
            titled = self.words[self.at - 1].key.rstrip(".") in self.lexicon.classes["title"]
            numeral = self.word.text[0].isdigit() and not self.time_at(self.at)
            if (self.word.number is not None and self.word.capital) or (
                numeral and self.peek(-1).noun and (self.peek().tag or self.is_finite(self.at + 1))
            ):
                self.at += 1
            elif (
                not (self.is_name(self.at) or (titled and self.caseless and self.word.unknown))
                or (role in ("object", "fronted") and not titled and self._starts_next_sentence())
                or (role == "before predicate" and self.peek().tag == "genitive" and not titled)
                or (self.words[self.at - 1].first_name and self.word.first_name and role != "subject")
            ):
                break
            else:
                self.at += 1
        phrase = Phrase("name", tuple(self.words[start : self.at]))
        if self.word.key == "the" and role == "subject" and self.peek().noun in BEINGS:
            self.at += 2
            phrase.alias = Phrase("noun", (self.words[self.at - 1],), "the")
        return phrase

    def _is_bare_name(self, phrase: Phrase, role: Role) -> bool:
        """With no capitals to go by, a name is a singular with no determiner that is not a common noun."""
        if phrase.determiner or phrase.owner or phrase.number is not None or not phrase.words:
            return False
        head = phrase.words[-1]
        if head.plural:
            verb = self.words[self.skip_adverbs(self.at)]
            singular_verb = verb.key in ("is", "was", "has", "'s") or (
                verb.known_verb and not verb.tag and verb.forms & (PAST | THIRD) > 0
            )
            return head.unknown and len(phrase.words) == 1 and singular_verb
        return bool(head.first_name) or head.unknown or (role != "object" and not head.noun)

    def _starts_next_sentence(self) -> bool:
        """Whether the second of two capitalised words opens a sentence after a missing full stop."""
        if self.awaited in ("verb", "comma"):
            return False
        following = self.peek()
        with_relative = following.key == "and" and self.peek(2).tag == "possessive"
        both_first = self.word.first_name and (
            self.words[self.at - 1].first_name or not self.words[self.at - 1].capital
        )
        relative = (
            following.tag == "genitive"
            and bool(self.peek(2).kin and both_first)
            and self.words[self.at - 2].verb != "be"
        )
        return self.is_finite(self.skip_adverbs(self.at + 1)) or with_relative or relative

    def _after_verb(self) -> bool:
        """Whether the main verb has come already, so that a past form here cannot be it."""
        before = range(max(0, self.at - 30), self.at)
        embedded = any(
            self.words[index].tag in ("question word", "subordinator") or self.words[index].key == "that"
            for index in before
        )
        return not embedded and any(map(self.is_finite, before))

    def _named_owner(self, head: Phrase) -> None:
        """Attach the name in "her son Kit's house"."""
        index = self.at + (self.word.key == "," and head.owner is not None and self.peek(3).key == ",")
        if self.is_name(index) and self.words[index + 1].tag == "genitive" and not self.is_finite(index + 3):
            head.alias, self.at = Phrase("name", (self.words[index],)), index + 1

    def _apposition(self, head: Phrase, role: Role) -> bool:
        """Attach a second phrase for the same thing: "her son Tom", "Ola, the owner,", "a cat named Bo"."""
        if (
            head.alias is not None
            or head.form == "pronoun"
            or (role == "fronted" and head.noun not in BEINGS)
        ):
            return False
        start = self.at
        comma = self.accept(",", ":")
        named = self.accept(*NAMING) or self._who_is(head)
        verbal = named in NAMING and role == "subject" and not comma and not self.verb_later(self.at)
        if verbal or (
            named
            and self.word.tag in ("pronoun", "preposition", "possessive", "particle")
            and not self.is_name(self.at)
        ):
            head.alias = None
        elif named and self.at < self.end:
            head.alias = (
                self._name(role) if self.is_name(self.at) or not self.word.tag else self.phrase(role, False)
            )
            if head.plural and head.alias is not None:
                head.alias = self._coordinated(head.alias, role, "")
        elif head.form == "noun" and head.words and self._names_it(head, bool(comma)):
            head.alias = self._name(role)
            after_name = self.at
            group = self._coordinated(head.alias, role, "") if head.plural else head.alias
            if all(part.form == "name" for part in group.members):
                head.alias = group
            else:
                self.at = after_name
            if self.word.tag == "genitive" or (
                comma and role != "subject" and self._verb_follows(self.at - 1)
            ):
                head.alias = None
        elif comma and head.noun in BEINGS and role == "subject" and self.word.key in ("a", "an"):
            other = self.phrase("object", coordinate=False)
            head.alias = other.alias if other is not None and self.word.key == "," else None
        elif (
            comma
            and head.form == "noun"
            and head.noun in ("", *BEINGS)
            and role == "subject"
            and (self.peek().tag == "genitive" or self.word.tag == "possessive")
        ):
            other = self.phrase("object", coordinate=False)
            if (
                other is not None
                and other.alias is not None
                and other.kin
                and self.word.key == ","
                and self.is_finite(self.skip_adverbs(self.at + 1))
            ):
                head.words, head.determiner, head.owner, head.alias = (
                    other.words,
                    "",
                    other.owner,
                    other.alias,
                )
        elif comma and head.form == "name" and self._describes_name():
            head.alias = self.phrase("object", coordinate=False)
            closed = self.word.tag == "punctuation" and not (role == "subject" and self.peek().key == "and")
            listed = self.word.key == "," and head.alias and not is_being(head.alias) and role == "object"
            if (
                head.alias is None
                or head.alias.form != "noun"
                or not closed
                or listed
                or (role == "object" and not (is_being(head.alias) or head.alias.determiner in ("a", "an")))
            ):
                head.alias = None
        elif (
            head.form == "name"
            and self.word.tag == "possessive"
            and self.peek().kin
            and not self.is_name(self.at + 2)
        ):
            head.alias = (
                self._core(role)
                if self.peek(2).tag != "genitive"
                and self.words[start - 2].verb in ("ask", "tell", "see", "meet", "visit", "invite")
                else None
            )
        if head.alias is None:
            self.at = start
            return False
        if (
            comma
            and self.word.key == ","
            and role != "object"
            and self.peek().key not in ("who", "which", "whose")
        ):
            self.at += 1
        return True

    def _who_is(self, head: Phrase) -> str:
        """Step over "who is", "known as" or "whose name is", if a name follows it."""
        keys = [word.key for word in self.words[self.at : self.at + 4]]
        length = 3 if keys[:3] == ["whose", "name", "is"] else 2 * (keys[:2] == ["who", "is"])
        length += length == 2 and keys[2] in NAMING
        if "known" in keys and self.peek(keys.index("known") + 1).key == "as":
            length = keys.index("known") + 2 if keys[0] in ("known", "also", "who", "better") else 0
        is_name = self.is_name(self.at + length) and self.peek(length + 1).tag != "genitive"
        if not length or head.form != "noun" or not is_name:
            return ""
        self.at += length
        return "named"

    def _names_it(self, head: Phrase, after_comma: bool) -> bool:
        word = self.word
        if not (
            self.is_name(self.at)
            or (self.caseless and head.noun == "person" and word.unknown and not word.forms & PAST)
        ):
            return False
        if (
            not after_comma
            and not head.kin
            and self.depth == 1
            and self._after_verb()
            and self._starts_next_sentence()
        ):
            return False
        if head.noun in BEINGS:
            return not (after_comma and head.plural and self.peek().key not in ("and", ","))
        if head.owner is not None and self.word.first_name and head.noun != "place":
            return not (after_comma and self.peek().key == "and")
        end = next(index for index in range(self.at + 1, self.end + 1) if not self.words[index].capital)
        closed = self.words[end].key == "." or (
            self.words[end].key == ","
            and (
                self.is_finite(self.skip_adverbs(end + 1))
                or self.words[end + 1].tag in ("question word", "preposition", "conjunction")
            )
        )
        return (
            not head.noun
            and (closed if after_comma else head.owner is not None or not head.plural)
            and not (
                self._verb_follows(self.at)
                and not after_comma
                and (self.at > 3 or self.words[0].tag == "subordinator")
            )
        )

    def _describes_name(self) -> bool:
        if self.word.key in ("a", "an", "the") or self.word.tag == "possessive":
            return not self.time_at(self.at)
        return self.peek().tag == "genitive" and self.peek(2).noun in BEINGS
