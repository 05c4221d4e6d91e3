"""Questions, put back in the order of a statement with the question word in its gap."""

from typing import NamedTuple

from kg.language.grammar.clauses import ClauseParser
from kg.language.grammar.gaps import fill_gap
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import BASE, GERUND, THIRD, Word

_PREAMBLES = (
    ("can", "you", "tell", "me"),
    ("could", "you", "tell", "me"),
    ("do", "you", "know"),
    ("do", "we", "know"),
    ("tell", "me"),
    ("is", "it", "true", "that"),
    ("is", "it", "the", "case", "that"),
    ("is", "it", "possible", "that"),
    ("is", "it", "certain", "that"),
    ("does", "it", "follow", "that"),
    ("true", "or", "false", ":"),
)
_LONGEST_BEFORE_CHOICES = 30
_ADVERBIAL = ("where", "why", "how", "when")


class Interrogative(NamedTuple):
    """The analysis of a question.

    Attributes:
        asks: The question word, or "how many"; "" for a yes/no question.
        gap: The question phrase, which stands in `clause` where the answer would.
        rest: The clauses after the main one: "before Kit left".
        choices: What "which ..., A or B?" offers.
    """

    asks: str
    gap: Phrase | None
    clause: Clause
    rest: list[Clause]
    choices: tuple[Phrase, ...]
    words: list[Word]


class QuestionParser(ClauseParser):
    """Reads one question."""

    def question(self) -> Interrogative | None:
        """The question, or None if it has no verb where one is needed."""
        clause, before, words = Clause(), [], self.words
        choices = self._choices()
        while self.accept("so", "and", "but", "ok", "okay", "please", "well", ","):
            pass
        if self.word.tag == "subordinator" and self.starts_clause(self.at + 1):
            link = self.accept(self.word.key)
            before = self.clauses(link)
            self.accept(",")
        elif self.peek().tag != "question word" and self.word.tag not in (
            "auxiliary",
            "modal",
            "question word",
        ):
            self.fronted(clause)
        declarative = self._preamble(clause)
        preposition = self.accept(self.word.key) if self.peek().tag == "question word" else ""
        asks, gap = self._question_phrase(clause)
        if not (self._inverted(clause, gap, asks) if not declarative else self._declarative(clause, gap)):
            return None
        if gap is not None and clause.subject is not gap:
            if preposition:
                clause.links += (Link(preposition, gap),)
            elif (asks not in _ADVERBIAL and not asks.startswith("how ")) or asks == "how many":
                fill_gap(clause, gap)
        return Interrogative(asks, gap, clause, before + self.sentence(), choices, words)

    def _preamble(self, clause: Clause) -> bool:
        for preamble in _PREAMBLES:
            if all(self.peek(ahead).key == key for ahead, key in enumerate(preamble)):
                self.at += len(preamble)
                self.accept("if", "whether", ",")
                clause.modal = "could" if "possible" in preamble else "must" if "certain" in preamble else ""
                return self.word.tag not in ("auxiliary", "modal") or self.is_name(self.at)
        return False

    def _question_phrase(self, clause: Clause) -> tuple[str, Phrase | None]:
        if self.word.tag != "question word" and self.word.key != "when":
            return "", None
        asks = self.accept(self.word.key)
        gap = Phrase("question", determiner=asks)
        if asks == "how" and self.word.tag not in ("auxiliary", "modal") and self.word.key != "to":
            asks = f"how {self.accept(self.word.key)}"
        if asks in ("what", "which", "whose", "how many", "how much"):
            first = self.word
            self.at += first.key == "1"
            if self.peek().tag in ("auxiliary", "modal") and not first.tag and asks != "what":
                gap.words, gap.plural, self.at = (first,), first.plural, self.at + 1
            elif first.known_verb and first.forms & THIRD and self._is_rest_of_predicate(self.at + 1):
                pass
            elif not self.is_finite(self.at) or (first.noun and self.is_finite(self.at + 1)):
                noun = (
                    self._noun(Phrase("noun", determiner="the"), "subject")
                    if not self.heading_at(self.at)
                    else gap
                )
                gap.words, gap.plural = noun.words, noun.plural
        if asks == "how many" and gap.words and self.accept("than"):
            clause.links += (Link("than", self.phrase("subject")),)
        self.accept("else")
        if self.accept("of", "among"):
            gap.of = self.phrase("subject")
        while self.adverb(clause):
            pass
        return asks, gap

    def _is_rest_of_predicate(self, index: int) -> bool:
        """Whether a preposition and no verb follow, as after "What stands"."""
        is_link = self.words[index].tag == "preposition" or self.heading_at(index)
        return is_link and not self.verb_later(index)

    def _declarative(self, clause: Clause, gap: Phrase | None) -> bool:
        if gap is not None and self.is_finite(self.at):
            return self._inverted(clause, gap, gap.determiner)
        clause.subject = self.phrase("subject")
        return clause.subject is not None and self._predicate(clause)

    def _inverted(self, clause: Clause, gap: Phrase | None, asks: str) -> bool:
        auxiliary = self.word
        if asks == "how" and self.accept("to"):
            return self._predicate(clause)
        if auxiliary.tag in ("auxiliary", "modal") and self._subject_follows(auxiliary, gap, asks):
            self.at += 1
            clause.negated = bool(self.accept("not")) and gap is not None
            if self.accept("there"):
                clause.existential, clause.subject = True, gap
            needs_base = auxiliary.tag == "modal" or auxiliary.verb == "do"
            if clause.subject is None:
                clause.subject = self.phrase("before base" if needs_base else "before predicate")
            if needs_base and clause.subject is not None:
                self._give_back_verb(clause.subject)
            self.verb_group(clause, auxiliary)
            self.complements(clause)
            return clause.subject is not None
        if gap is None:
            return self._declarative(clause, None)
        clause.subject = gap
        return self._predicate(clause)

    def _give_back_verb(self, subject: Phrase) -> None:
        """In "Did the ship reach Malta?" the verb is not a part of the subject."""
        following = self.words[self.skip_adverbs(self.at)]
        has_verb = following.forms & BASE > 0 and not following.capital and following.known_verb
        last = subject.words[-1] if len(subject.words) > 1 else None
        if last is not None and last.known_verb and last is self.words[self.at - 1] and not last.capital:
            is_lost = not has_verb and (following.capital or following.tag not in ("", "auxiliary"))
            if is_lost or following.plural:
                subject.words, self.at = subject.words[:-1], self.at - 1
                subject.plural = subject.words[-1].plural and subject.form == "noun"

    def _subject_follows(self, auxiliary: Word, gap: Phrase | None, asks: str) -> bool:
        """Whether the auxiliary comes before a subject: "Who has Kit met?", not "Who has the pen?"."""
        if gap is None or asks in _ADVERBIAL:
            return True
        start = self.at
        self.at += 1 + (self.peek().key == "not")
        word = self.word
        follows = word.key == "there" and auxiliary.verb == "be"
        verbal = (
            not self.is_name(self.at)
            and not word.tag
            and ((word.known_verb and not word.noun) or word.adjective)
        )
        needs_base = auxiliary.tag == "modal" or auxiliary.verb == "do"
        emphatic = needs_base and word.known_verb and word.forms & BASE > 0 and not word.capital
        verbal = verbal or word.key in ("more", "less", "most", "least")
        verbal = verbal or (emphatic and not word.plural and (self.peek().tag != "" or self.peek().capital))
        opens = (
            self.opens_phrase(self.at)
            and not verbal
            and not self.heading_at(self.at)
            and not self.time_at(self.at)
        )
        ranks = word.key == "the" and (self.peek().degree or self.peek().key in ("most", "least"))
        if opens and (
            needs_base or not ranks or self._ends_open() or gap.key in ("color", *self.lexicon.attributes)
        ):
            subject = self.phrase("before base" if needs_base else "before predicate")
            following = self.words[self.skip_adverbs(self.at)]
            if subject is not None and auxiliary.verb == "have":
                follows = following.key in ("got", "been") or self._may_follow(auxiliary, following)
                follows = follows or (asks == "how many" and subject.form != "noun")
            elif subject is not None:
                bare = (
                    subject.form == "noun"
                    and not subject.determiner
                    and not subject.owner
                    and not subject.plural
                )
                follows = not bare or (
                    self.at < self.end
                    and following.key not in ("than", "and", ",")
                    and (needs_base or following.key not in ("of", "to"))
                )
        self.at = start
        return follows

    def _ends_open(self) -> bool:
        """Whether the question ends in a preposition or a participle, which lacks its object."""
        last = self.words[self.end - 1]
        return last.tag == "preposition" or (last.known_verb and last.forms == GERUND and not last.noun)

    def _choices(self) -> tuple[Phrase, ...]:
        """Take ", A or B" off the end of a question that has a question word before it."""
        keys = [word.key for word in self.words[: self.end]]
        asked = next(
            (index for index, word in enumerate(self.words) if word.tag == "question word"), self.end
        )
        for index in range(asked + 2, min(self.end, asked + _LONGEST_BEFORE_CHOICES) if "or" in keys else 0):
            if keys[index] in (",", ":", ";"):
                self.at = index + 1 + (self.words[index + 1].tag == "preposition")
                group: Phrase | None
                if self.end == index + 4 and keys[index + 2] == "or" and not self.is_name(index + 1):
                    # Single words, such as "north or south", need not be nouns.
                    parts = tuple(Phrase("noun", (self.words[at],), "the") for at in (index + 1, index + 3))
                    group, self.at = Phrase("group", parts=parts, either=True), self.end
                else:
                    group = self.phrase("object")
                reached, self.at = self.at, 0
                if group is not None and group.either and reached >= self.end:
                    self.words, self.end = self.words[:index] + self.words[self.end :], index
                    return group.parts
        return ()
