"""The head of a noun phrase, with its determiner, its owners and its "of"."""

from kg.language.grammar.names import NameParser
from kg.language.grammar.nouns import Role
from kg.language.grammar.syntax import BEINGS, Clause, Phrase, Quality
from kg.language.text.morphology import BASE, GERUND, PAST, THIRD

_GIVING = ("give", "lend", "send", "sell", "buy", "carry", "throw", "")
_MOST_GENITIVES = 36
_LABELS = ("object", "agent", "point", "item", "objects", "agents", "points")


class HeadParser(NameParser):
    """Reads a noun phrase up to its head."""

    def _possessed(self, role: Role) -> Phrase | None:
        """A phrase with its chain of genitives and its "of"."""
        head = self._core(role)
        for _ in range(_MOST_GENITIVES):
            if head is not None and head.noun in BEINGS and not head.plural:
                self._named_owner(head)
            if head is None or self.word.tag != "genitive":
                break
            self.at += 1
            head = self._noun(Phrase("noun", owner=head), role)
        if (
            head is not None
            and head.form != "pronoun"
            and not (head.form == "name" and self.words[self.at - 2].verb in ("rob", "relieve"))
            and self.word.key == "of"
            and (self.opens_phrase(self.at + 1) or not (self.peek().tag or self.peek().forms & GERUND))
        ):
            start = self.at
            self.at += 1
            head.of = self.phrase(role, coordinate=bool(head.kin) or not head.words)
            if head.of is not None and head.number == 1 and (choice := head.of.alias or head.of).either:
                return choice
            self.at = start if head.of is None else self.at
            if head.of is not None and head.of.clauses and head.noun in ("container", "thing"):
                _raise_relatives(head, head.of)
        return head

    def _core(self, role: Role) -> Phrase | None:
        word = self.word
        if self.at >= self.end:
            return None
        is_epithet = word.key.endswith("-old") or (word.key in ("young", "poor", "tiny") and not self.at)
        self.at += is_epithet and self.is_name(self.at + 1)
        if self.is_name(self.at):
            return self._name(role)
        if word.key in (*_LABELS, "little", "old", "young", "poor", "dear") and self.is_name(self.at + 1):
            self.at += 1
            return self._name(role)
        phrase = Phrase("noun")
        start = self.at
        if word.key in ("all", "both", "only", "just", "half") and self.peek().tag in (
            "determiner",
            "possessive",
        ):
            phrase.determiner = self.accept("all", "both", "half") or self.accept("only", "just")[:0]
            word = self.word
        if word.tag == "pronoun" or (word.key == "her" and not self._noun_follows_her(role)):
            return self._pronoun(role)
        if word.tag == "possessive":
            phrase.owner = Phrase("pronoun", (word,))
            self.at += 1
        elif word.tag == "determiner":
            phrase.determiner = phrase.determiner or word.key
            self.at += 1
            if word.text.endswith(" of") and self.word.tag in ("determiner", "possessive", "pronoun"):
                phrase.of = self.phrase(role, coordinate=False)
                return phrase
            if self.word.key in _LABELS and self.is_name(self.at + 1):
                return self._core(role)
        phrase = self._noun(phrase, role)
        bare = not phrase.words and phrase.number is None and phrase.owner is None
        if bare and phrase.determiner in ("", "the", "a", "an", "every", "no"):
            self.at = start
            return None
        if phrase.owner is not None and not phrase.words and word.key == "his":
            return Phrase("pronoun", (word,))
        if self.caseless and self._is_bare_name(phrase, role):
            phrase.form, phrase.plural = "name", False
        return phrase

    def _pronoun(self, role: Role) -> Phrase | None:
        word = self.word
        self.at += 1
        pronoun = Phrase("pronoun", (word,), plural=word.key in ("they", "them", "we", "us"))
        if word.key == "none" and self.word.key == "of":
            return Phrase("noun", (), "no")
        if word.key == "nothing" and self.accept("but", "except"):
            return self._core(role)
        if word.key.endswith(("thing", "one", "body")):
            self._after_indefinite(pronoun, role)
        elif self.word.key in ("both", "all", "each") and (pronoun.plural or word.key in ("it", "you")):
            self.at += role != "object" or not (self.opens_phrase(self.at + 1) or self.peek().key == "of")
        return pronoun

    def _after_indefinite(self, pronoun: Phrase, role: Role) -> None:
        """What follows "everyone" or "something": "but Kit", "red", "else"."""
        word = self.word
        if pronoun.key == "everyone" and word.key in ("but", "except") and self.is_name(self.at + 1):
            self.at += 1
            pronoun.of = self.phrase(role)
        elif (
            role == "subject"
            and not word.tag
            and (word.adjective or not word.forms & (THIRD | PAST))
            and (self.is_finite(self.at + 1) or (word.adjective and self.peek().verb))
        ):
            self.at += 1
            pronoun.clauses = (
                Clause("restrictive", pronoun, "be", qualities=(Quality(word.key, word.text),)),
            )
        elif word.key == "else" or (word.key == "more" and self.peek().tag and self.peek().key != "than"):
            pronoun.determiner, self.at = "other" * (word.key == "else"), self.at + 1

    def _noun_follows_her(self, role: Role) -> bool:
        following = self.peek()
        is_rear = role == "subject" or self.peek(2).noun in ("place", "container", "furniture")
        if following.key == "own" or (following.key == "back" and is_rear):
            return True
        if following.key in ("back", "very", "only", "most") and following.tag:
            return (
                self.peek(-1).key in ("on", "onto", "behind", "off", "from", "over", "across")
                if following.key == "back"
                else not self.peek(2).tag
            )
        before = self.peek(-1)
        if following.tag:
            given = (
                role == "object"
                and before.tag != "preposition"
                and (self.verb_class(before.verb) in _GIVING or before.verb in self.usage["two objects"])
            )
            return (
                following.tag == "number"
                and not self.peek(2).tag
                and not given
                and not self.time_at(self.at + 1)
            )
        if following.capital and (before.verb in ("call", "name") or self.peek(2).tag) and role == "object":
            return bool(following.kin) or not (following.first_name or before.verb in ("call", "name"))
        if (
            role == "fronted"
            and following.known_verb
            and self.is_finite(self.at + 1)
            and self.opens_object(self.at + 2)
        ):
            return False
        if (
            self.words[self.at - 1].verb in ("let", "help")
            and following.known_verb
            and following.forms & BASE
        ):
            return False
        if self.time_at(self.at + 1) or (
            following.forms & GERUND and not following.noun and self.peek(2).tag
        ):
            return False
        if role == "object" and self.peek(2).tag and self.peek(2).tag != "genitive":
            return not ((following.adjective or following.known_verb) and not following.noun)
        return True


def _raise_relatives(head: Phrase, contents: Phrase) -> None:
    """In "a box of pens, which she hid", it is the box that she hid."""
    if contents.form == "noun" and not (contents.determiner or contents.owner):
        for clause in contents.clauses:
            clause.retarget(contents, head)
        head.clauses, contents.clauses = contents.clauses, ()
