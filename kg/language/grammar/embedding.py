"""How far a relative or reported clause reaches: which of the verbs after it are still its own."""

from kg.language.grammar.gapping import GappingParser
from kg.language.grammar.governed import MOVING
from kg.language.grammar.names import is_being
from kg.language.grammar.syntax import Clause
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

_DEEDS = ("go", "ride", "enter", "leave", "have", *MOVING)


class EmbeddingParser(GappingParser):
    """Reads the clauses that stand under one "who" or "that"."""

    def _resumes(self, inner: Clause, index: int) -> bool:
        """Whether the verb at `index`, after "and", goes on from the main clause and not from `inner`."""
        word = self.words[index]
        if not word.forms & PAST or word.forms & BASE:
            return word.forms & PAST > 0 and self._is_inert(inner) and self.opens_object(index + 1)
        if (
            (inner.modal or ((not inner.past or inner.perfect) and inner.link != "relative"))
            and not word.tag
            and not (
                word.forms & PARTICIPLE and (inner.perfect or inner.passive) and not self._is_inert(inner)
            )
            and (not word.forms & PARTICIPLE or self.opens_object(index + 1) or not inner.passive)
        ):
            return True
        deed_at = self.skip_adverbs(index + (word.key == "had"))
        deed = self.words[deed_at]
        acts = (
            self.verb_class(deed.verb) in _DEEDS
            or self.opens_object(index + 1)
            or self.opens_object(deed_at + 1)
        )
        still_passive = inner.passive and word.forms & PARTICIPLE > 0 and not self.opens_object(index + 1)
        if self._is_inert(inner) and not still_passive and word.verb != "be":
            return acts and (inner.link != "relative" or deed.verb != "have")
        return acts and (
            inner.link == "whether" or (inner.link == "that" and (inner.verb == "be" or inner.progressive))
        )

    def _is_inert(self, clause: Clause) -> bool:
        """Whether a thing is the subject of a state or a passive, so that no deed can share it."""
        subject = clause.subject
        if subject is None or is_being(subject) or (subject.form == "pronoun" and subject.key != "it"):
            return False
        if not subject.noun and subject.form == "noun" and clause.link == "relative":
            return False
        stative = clause.verb == "be" or self.verb_class(clause.verb) in ("stay", "belong", "seem", "contain")
        return stative or clause.passive or clause.link != "relative"

    def clauses(self, link: str, previous: Clause | None = None) -> list[Clause]:
        """The clause at the position, and those after it that stand under the same word."""
        found: list[Clause] = []
        if link == "that" and self.word.tag == "subordinator" and self.starts_clause(self.at + 1):
            condition = self.clause(self.accept(self.word.key), None)
            self.accept(",")
            found += [condition] if condition and condition.link in ("when", "after", "because") else []
        elif link == "relative" and previous is not None and self.word.key == ",":
            aside = Clause(link, previous.subject)
            return [aside] if self._predicate(aside) else []
        clause = self.clause(link, previous)
        listed = False
        while clause is not None:
            found.append(clause)
            self._dependents(clause)
            start = self.at
            comma, conjunction = (
                self.accept(","),
                self.accept("and", "but", *["or"] * (self.peek().key == "that")),
            )
            listed = listed or bool(comma and not conjunction)
            clause = self._next_clause(link, clause, bool(comma), conjunction, listed)
            if clause is None:
                self.at = start
            else:
                clause.link = link
        return found

    def _dependents(self, clause: Clause) -> None:
        """Attach what depends on an embedded clause, and not on the main one: "who ran off, dropping it"."""
        word, following = self.word, self.peek()
        if word.key in ("because", "when", "after", "before", "since", "while") and self.starts_clause(
            self.at + 1
        ):
            if self.awaited != "verb" or self.verb_later(self.starts_clause(self.at + 1) + 1):
                clause.complements += filter(None, [self.clause(self.accept(word.key), None)])
        elif word.key == "," and following.forms & GERUND and not following.noun and self._acts(clause):
            start, self.at = self.at, self.at + 1
            inner = Clause(",")
            if self._participial(inner, clause):
                clause.complements.append(inner)
            else:
                self.at = start

    def _acts(self, clause: Clause) -> bool:
        """Whether what follows the next comma is about this clause's subject, not the main one's."""
        if self.awaited in ("comma", "verb") or clause.subject is None or clause.link == "whether":
            return False
        if not (is_being(clause.subject) or (not clause.subject.noun and clause.subject.key != "it")):
            return False
        stative = clause.verb == "be" or clause.perfect or clause.progressive
        stative = stative or (
            self.verb_class(clause.verb) in ("stay", "have", "own", "seem", "seek", "know")
            and clause.verb not in ("spot", "notice", "see", "hear")
        )
        return not stative or (clause.link == "that" and self.peek().forms & GERUND > 0)

    def _next_clause(
        self, link: str, clause: Clause, comma: bool, conjunction: str, listed: bool
    ) -> Clause | None:
        """The clause after "and" or a comma, if it stands under the same word as `clause`."""
        if not (comma or conjunction):
            return None
        index = self.skip_adverbs(self.at)
        word = self.words[index]
        if conjunction and word.key == "that" and link == "that" and self.starts_clause(index + 1):
            self.at = index + 1
            return self.clause(link, None)
        if (
            conjunction
            and word.key in ("who", "which")
            and link == "relative"
            and self.is_finite(self.skip_adverbs(index + 1))
        ):
            self.at = index + 1
            return self.clause(link, clause)
        verb_next = self.is_finite(index) or (clause.perfect and word.forms & PARTICIPLE > 0)
        verb_next = verb_next or (bool(clause.modal) and word.known_verb and word.forms & BASE > 0)
        verb_next = verb_next or (
            not clause.past and word.known_verb and word.forms & THIRD > 0 and link == "relative"
        )
        if comma:
            same_tense = clause.past == (word.forms & PAST > 0) and self.words[index + 1].key != "by"
            goes_on = verb_next and listed and same_tense and link == "relative" and self._acts(clause)
            return self.clause(link, clause) if goes_on else None
        if verb_next:
            return (
                None
                if self.awaited != "comma" and self._resumes(clause, index)
                else self.clause(link, clause)
            )
        if link == "that" and conjunction == "and" and self.starts_clause(self.at):
            return self.clause(link, clause)
        return self.gapped("and", clause) if conjunction == "and" and not self.clause_at(self.at) else None
