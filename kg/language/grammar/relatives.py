"""Relative clauses, and the gaps in them."""

from abc import abstractmethod

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.nouns import Role
from kg.language.grammar.predicates import PredicateParser
from kg.language.grammar.syntax import Clause, Link, Phrase, Quality
from kg.language.text.morphology import GERUND, PARTICIPLE, PAST

_RELATIVE_WORDS = ("who", "which", "that", "whose", "where")


class RelativeParser(PredicateParser):
    """Reads the clauses that hang on a noun."""

    @abstractmethod
    def clause(self, link: str, previous: Clause | None) -> Clause | None:
        """One clause."""

    def relative_clauses(self, head: Phrase, role: Role) -> bool:
        """Attach "who left", ", which she hid", "she had found" or "grown by Kit" to `head`."""
        if self.depth > 8 or (role == "before predicate" and self.word.key not in ("that", "who", "which")):
            return False
        start = self.at
        comma = self.accept(",")
        self.depth += 1
        found = self._relative(head, role, bool(comma))
        self.depth -= 1
        if not found:
            self.at = start
            return False
        naming = found[0]
        if (
            naming.verb == "call"
            and len(naming.objects) == 2
            and naming.objects[0].form == "name"
            and head.form == "noun"
        ):
            head.alias, found = naming.objects[0], found[1:]
        head.clauses += tuple(found)
        self.at += bool(comma) and role == "subject" and self.word.key == ","
        return True

    def _relative(self, head: Phrase, role: Role, comma: bool) -> list[Clause]:
        if (
            self.word.key in ("all", "both", "each")
            and self.peek().key == "of"
            and self.peek(2).key in ("which", "who")
        ):
            if not head.plural:
                return []
            self.at += 2
        preposition = (
            self.word.key if self.word.tag == "preposition" and self.peek().key in ("who", "which") else ""
        )
        self.at += bool(preposition)
        word = self.word
        if word.key in _RELATIVE_WORDS:
            personal = head.form == "pronoun" and not head.key.endswith(("one", "thing"))
            if (word.key == "that" and (comma or head.form == "name")) or personal:
                return []
            self.at += 1
            if word.key == "whose":
                owned = self._noun(Phrase("noun", owner=head), "subject")
                self._apposition(owned, "subject")
                return self._relative_body(owned, "", role, comma)
            return self._relative_body(head, "where" if word.key == "where" else preposition, role, comma)
        if preposition or comma or head.form != "noun" or head.clauses or not (head.words or head.number):
            return []
        if self._is_reduced(role):
            clause = Clause(
                "restrictive", head, passive=not word.forms & GERUND, progressive=word.forms & GERUND > 0
            )
            self.verb_group(clause)
            clause.past = clause.passive
            self._complements_before_verb(clause, role)
            return [clause]
        contact = (
            word.key in SUBJECT_PRONOUNS
            or word.key == "you"
            or (role == "subject" and self.opens_object(self.at))
        )
        if contact and role != "fronted" and (head.determiner or head.owner) and self.starts_clause(self.at):
            return self._relative_body(head, "", role, False)
        return []

    def _is_reduced(self, role: Role) -> bool:
        word, following = self.word, self.peek()
        if word.tag or word.capital:
            return False
        if word.key == "belonging" or (word.forms & GERUND and role == "subject" and word.known_verb):
            return role != "subject" or self.verb_later(self.at + 1)
        if not word.forms & PARTICIPLE or following.tag not in ("preposition", "adverb"):
            return False
        intransitive = self.verb_class(word.verb) in ("go", "ride", "stay", "leave")
        if role == "subject":
            return following.key == "by" and not intransitive and self.verb_later(self.at + 2)
        return (
            role == "object"
            and self.depth < 4
            and (
                following.key in ("by", "like")
                or not word.forms & PAST
                or (self.verb_class(word.verb) in ("put", "make", "other") and self._after_verb())
            )
        )

    def _complements_before_verb(self, clause: Clause, role: Role) -> None:
        if role == "subject":
            while (link := self.link("subject")) is not None:
                clause.links += (link,)
            if clause.links:
                return
        self.complements(clause)

    def _relative_body(self, head: Phrase, preposition: str, role: Role, comma: bool) -> list[Clause]:
        index = self.skip_adverbs(self.at)
        word = self.words[index]
        is_subject = not preposition and (
            self.is_finite(index) or (word.verb and not self.starts_clause(self.at))
        )
        if not is_subject and not self.starts_clause(self.at) and not self.time_at(self.at):
            return []
        antecedent = Clause(subject=head) if is_subject else None
        if comma or role == "subject":
            found = self.clauses("relative", antecedent)
        else:
            found = [clause] if (clause := self.clause("relative", antecedent)) else []
        for position, clause in enumerate(found):
            clause.link = "relative" if comma else "restrictive"
            if preposition:
                clause.links += (Link("at" if preposition == "where" else preposition, head),) * (
                    not position
                )
            elif not is_subject and not (position and clause.objects):
                fill_gap(clause, head)
        return found


def fill_gap(clause: Clause, filler: Phrase) -> None:
    """Put a relative's noun, or a question's "what", where the clause lacks a phrase."""
    while clause.complements and not _open_slot(clause):
        inner = clause.complements[-1]
        if inner.link not in ("to", "that") or (inner.objects and not _open_slot(inner)):
            break
        if clause.links and not clause.objects and clause.verb != "go":
            break
        clause = inner
    slot = _open_slot(clause)
    if slot is not None:
        slot.object = filler
    elif clause.particles[-1:] in (("in",), ("on",), ("inside",)) and (clause.objects or clause.verb == "be"):
        clause.links += (Link(clause.particles[-1], filler),)
    else:
        clause.objects += (filler,)


def _open_slot(clause: Clause) -> Link | Quality | None:
    for quality in clause.qualities:
        if quality.preposition and quality.object is None:
            return quality
    return next(
        (link for link in reversed(clause.links) if link.object is None and link.preposition != "via"), None
    )
