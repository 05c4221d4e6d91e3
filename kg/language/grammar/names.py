"""Proper names, and the descriptions that stand beside them."""

from abc import ABC, abstractmethod

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.nouns import NAMING, NounParser, Role
from kg.language.grammar.syntax import BEINGS, Phrase
from kg.language.text.morphology import BASE, GERUND, PAST, THIRD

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
        while (
            self.at < self.end
            and self.at < start + 8
            and (len(self.words[start].text) > 1 or self._is_initial(start))
        ):
            if self.word.key in _NAME_LINKS and self.peek().capital:
                self.at += 1
            titled = self.words[self.at - 1].key.rstrip(".") in self.lexicon.classes["title"]
            numeral = self.word.text[0].isdigit() and not self.time_at(self.at)
            if (self.word.number is not None and self.word.capital) or (
                numeral
                and (self.peek(-1).noun or self.peek(-1).key == "number")
                and (self.peek().tag or self.is_finite(self.at + 1))
            ):
                self.at += 1
            elif (
                not (self.is_name(self.at) or (titled and self.caseless and self.word.unknown))
                or (role in ("object", "fronted") and not titled and self._starts_next_sentence())
                or (
                    role == "before predicate"
                    and self.peek().tag == "genitive"
                    and not (titled or self.peek(-1).kin)
                )
                or (self.words[self.at - 1].first_name and self.word.first_name and role != "subject")
            ):
                break
            else:
                self.at += 1
        phrase = Phrase("name", tuple(self.words[start : self.at]))
        if self.word.tag == "genitive" and self.peek().capital and self.peek().noun == "place":
            # "Queen's Bridge" is no queen's.
            owner = phrase.words[-1]
            phrase.words = (
                *phrase.words[:-1],
                owner.but(text=f"{owner.text}'s", key=f"{owner.key}'s", first_name=""),
                self.peek(),
            )
            self.at += 2
        if self.word.key == "the" and self._is_epithet(role):
            self.at += 2
            phrase.alias = Phrase("noun", (self.words[self.at - 1],), "the")
        return phrase

    def _is_initial(self, index: int) -> bool:
        """Whether the letter at `index` opens a name such as "J K Smith"."""
        surname = next(word for word in self.words[index:] if len(word.text) > 1 or not word.capital)
        return not index and surname.capital and not surname.tag and self.words[index].key not in ("a", "i")

    def _is_epithet(self, role: Role) -> bool:
        """Whether "the baker" after a name is the same person; after "gave Kit" it is the gift."""
        word = self.peek()
        if role == "subject":
            return word.noun in BEINGS or (word.unknown and self.is_finite(self.at + 2))
        after_preposition = any(before.tag == "preposition" for before in self._before(3)[-2:-1])
        return (
            after_preposition
            and (word.noun == "person" or word.unknown)
            and self.peek(2).tag in ("punctuation", "preposition", "conjunction")
        )

    def _is_bare_name(self, phrase: Phrase, role: Role) -> bool:
        """With no capitals to go by, a name is a singular with no determiner that is not a common noun."""
        if phrase.determiner or phrase.owner or phrase.number is not None or not phrase.words:
            return False
        head = phrase.words[-1]
        if head.forms & GERUND or [word.key for word in self._before(3)[:2]] in (
            ["kind", "of"],
            ["type", "of"],
            ["sort", "of"],
        ):
            return False
        if head.plural:
            verb = self.words[self.skip_adverbs(self.at)]
            singular_verb = verb.key in ("is", "was", "has", "'s") or (
                verb.known_verb and not verb.tag and verb.forms & (PAST | THIRD) > 0
            )
            named = self.peek(-2).key in ("is", "was") and self.word.tag == "punctuation"
            return head.unknown and len(phrase.words) == 1 and (singular_verb or named)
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
        index = self.skip_adverbs(self.at + 1)
        allowed = self.words[index].forms & BASE and any(
            word.verb in self.usage["bare infinitive"] for word in self._before(4)
        )
        return (self.is_finite(index) and not allowed) or with_relative or relative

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
            and head.alias.form == "name"
            and head.alias.alias is None
            and self.word.key == ","
            and self.peek().kin
            and self.peek(2).key == "of"
        ):
            # "The dowager Una, mother of the king".
            return self._apposition(head.alias, role)
        if (
            head.alias is not None
            or head.form == "pronoun"
            or (role == "fronted" and head.noun not in BEINGS)
        ):
            return False
        start = self.at
        comma = bool(self.accept(",", ":"))
        named = self.accept(*NAMING) or self._who_is(head)
        if named:
            head.alias = self._given_name(head, role, verbal=named in NAMING and not comma)
        elif (
            head.form == "noun"
            and head.words
            and self.peek().tag != "genitive"
            and self._names_it(head, comma, role)
        ):
            head.alias = self._names_beside(head, role, comma)
        elif comma and head.form == "name":
            head.alias = self._description_of_name(role)
        elif comma:
            head.alias = self._name_in_description(head, role)
        elif head.form == "name" and self.peek().kin:
            head.alias = self._unmarked_relative(role)
        if head.alias is None:
            return self._back_to(start)
        if (
            comma
            and self.word.key == ","
            and role != "object"
            and self.peek().key not in ("who", "which", "whose")
        ):
            self.at += 1
        return True

    def _given_name(self, head: Phrase, role: Role, *, verbal: bool) -> Phrase | None:
        """What follows "called", unless that is the main verb: "the boy called his mother"."""
        is_name = self.is_name(self.at)
        introduced = is_name and head.determiner in ("a", "an") and self.at > len(head.words) + 2
        if verbal and role == "subject" and not introduced and not self.verb_later(self.at):
            return None
        if self.at >= self.end or (
            self.word.tag in ("pronoun", "preposition", "possessive", "particle") and not is_name
        ):
            return None
        name = self._name(role) if is_name or not self.word.tag else self.phrase(role, False)
        return self._coordinated(name, role, "") if head.plural and name is not None else name

    def _names_beside(self, head: Phrase, role: Role, comma: bool) -> Phrase | None:
        """ "Her son Tom", "her sons, Tom and Kit"."""
        name = self._name(role)
        after_name = self.at
        group = (
            self._coordinated(name, role, "")
            if head.plural or (comma and head.key in ("couple", "pair"))
            else name
        )
        if any(part.form != "name" for part in group.members):
            group, self.at = name, after_name
        new_clause = (
            comma and role != "subject" and self._verb_follows(self.at - 1) and self.awaited != "verb"
        )
        if self.word.tag == "genitive" or new_clause:
            return None
        if (
            head.noun in ("thing", "abstract")
            and (self._is_trade(head) or name.words[0].first_name)
            and comma
        ):
            head.words = (*head.words[:-1], head.words[-1].but(noun="person"))
        return group

    def _is_trade(self, head: Phrase) -> bool:
        """Whether a noun for a thing may as well be for a person: "the dishwasher", "its holder"."""
        return head.noun in ("thing", "container", "abstract") and head.key.endswith(("er", "or"))

    def _description_of_name(self, role: Role) -> Phrase | None:
        """ "Ola, the owner,"."""
        if not self._describes_name():
            return None
        other = self.phrase("object", coordinate=False)
        closed = (
            self.word.tag == "punctuation" or (other is not None and bool(other.kin) and role == "object")
        ) and not (role == "subject" and self.peek().key == "and")
        if other is None or other.form != "noun" or not closed:
            return None
        if role == "object" and not is_being(other):
            # It may be the next in a list: "Kit, a dog and a cat".
            listed = self.word.key == "," and self.peek().key not in ("who", "and", "but")
            return other if other.determiner in ("a", "an") and not listed else None
        return other

    def _name_in_description(self, head: Phrase, role: Role) -> Phrase | None:
        """The name in "the guide, a man named Kit,", "the groom, Ola's son Kit," or "our ship, the Ark"."""
        word, following = self.word, self.peek()
        if head.form != "noun" or not head.words or self.depth > 4:
            return None
        if (
            word.key == "the"
            and following.capital
            and self.peek(2).tag == "punctuation"
            and not head.words[-1].capital
        ):
            self.at += 2
            return Phrase("name", (following,)) if role == "subject" or self.at >= self.end else None
        related = following.tag == "genitive" or word.tag == "possessive"
        if head.noun not in ("", *BEINGS) or head.plural or not (related or word.key in ("a", "an")):
            return None
        other = self.phrase("object", coordinate=False)
        if (
            other is None
            or other.alias is None
            or other.alias.form != "name"
            or self.word.tag != "punctuation"
        ):
            return None
        if related:
            if not (role == "subject" and other.kin and self.is_finite(self.skip_adverbs(self.at + 1))):
                return None
            head.words, head.determiner, head.owner = other.words, "", other.owner
        elif role != "subject" and self.word.key == "," and self.peek().key not in ("who", "whose"):
            return None
        elif (
            other.noun in BEINGS
            and other.alias.alias is None
            and other.key not in ("man", "woman", "boy", "girl")
        ):
            other.alias.alias = Phrase("noun", other.words, "a")
        head.clauses += other.clauses
        return other.alias

    def _unmarked_relative(self, role: Role) -> Phrase | None:
        """ "Asked Kit her son" lacks its commas; "gave Kit her son" would not."""
        if self.word.tag != "possessive" or self.is_name(self.at + 2) or self.peek(2).tag == "genitive":
            return None
        return (
            self._core(role)
            if self.peek(-2).verb in ("ask", "tell", "see", "meet", "visit", "invite")
            else None
        )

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

    def _names_it(self, head: Phrase, after_comma: bool, role: Role) -> bool:
        word = self.word
        if not (
            self.is_name(self.at)
            or (self.caseless and head.noun == "person" and word.unknown and not word.forms & PAST)
        ):
            return False
        if (
            role == "fronted"
            and not after_comma
            and head.noun == "animal"
            and self._verb_follows(self.at)
            and not self.comma_later()
        ):
            return False
        if not after_comma and not head.kin and role == "object" and self._starts_next_sentence():
            return False
        if (
            after_comma
            and role == "object"
            and self.peek().tag in ("determiner", "possessive", "number")
            and not self.time_at(self.at + 1)
        ):
            return False
        if head.noun == "group" and not (after_comma or head.determiner or head.owner):
            return False
        if head.noun in BEINGS:
            return not (after_comma and head.plural and self.peek().key not in ("and", "or", ","))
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
        if after_comma:
            return closed and (
                not head.noun or role == "subject" or (self._is_trade(head) and self.words[end].key == ".")
            )
        # In "before the move Ola left", Ola is the subject; in "the huntress Ola left" she is the huntress.
        opener = self.peek(-len(head.words) - 2)
        adverbial = role != "subject" or opener.tag in ("preposition", "subordinator")
        verb = self.words[end]
        if (
            not (adverbial or head.plural)
            and self.is_finite(end)
            and (verb.verb == "be" or head.noun == "vehicle")
            and not self.verb_later(end + 2)
        ):
            return True
        adverbial = adverbial or not head.words[-1].unknown
        return (
            not head.noun
            and (head.owner is not None or not head.plural)
            and not (self._verb_follows(self.at) and adverbial)
        )

    def _describes_name(self) -> bool:
        if self.word.key in ("a", "an", "the") or self.word.tag == "possessive":
            return not self.time_at(self.at)
        related = bool(self.word.kin) and self.peek().key == "of"
        ahead = 1 + (self.word.capital and self.peek().capital)
        return related or (self.peek(ahead).tag == "genitive" and self.peek(ahead + 1).noun in BEINGS)
