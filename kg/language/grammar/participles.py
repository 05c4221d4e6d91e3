"""Clauses with no subject and no tense: "carrying a tray", "followed by Kit", "tired and hungry"."""

from kg.language.grammar.governed import MOVING
from kg.language.grammar.inversions import InversionParser
from kg.language.grammar.syntax import COORDINATING, Clause
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

EMBEDDED = ("relative", "that", "whether")
_FINITE_LINKS = ("and", "but", "or", "so", *EMBEDDED)


class ParticipleParser(InversionParser):
    """Reads a participle or an adjective that stands as a clause."""

    def _state(self, clause: Clause, previous: Clause | None) -> bool:
        """An adjective with no verb: "Tired and hungry,", "Unable to find it,", "and glad to be home"."""
        start = self.at
        index = start + (self.word.key in self.usage["degree"])
        word, following = self.words[index], self.words[index + 1]
        lone = word.forms & PARTICIPLE and clause.link in ("", ",") and following.key == "," and not word.tag
        lone = lone and (previous is None or not word.known_verb or not word.forms & PAST)
        compared = word.degree == 1 and following.key == "than" and previous is not None
        if not (word.adjective or lone) or word.noun or word.capital or (word.degree and not compared):
            return False
        if (
            word.known_verb
            and clause.link in _FINITE_LINKS
            and (word.forms & PAST or (previous and previous.perfect and word.forms & PARTICIPLE))
        ):
            return False
        completed = following.key in (
            "to",
            "of",
            "with",
            "that",
            "for",
            "from",
            "about",
            "at",
            "after",
            "than",
        )
        ends = following.key in (",", "and") or (following.key == "." and previous is not None)
        if not (completed or (ends and not self._lists_adjectives(index))) or clause.link in EMBEDDED:
            return False
        inner = Clause(
            "participle", previous.subject if previous else None, "be", past=not previous or previous.past
        )
        if not self._quality(inner):
            return self._back_to(start)
        if completed or following.key == "and" or self.word.key == ",":
            self.complements(inner)
        clause.link, clause.verb, clause.subject, clause.past = inner.link, "be", inner.subject, inner.past
        clause.qualities, clause.complements = inner.qualities, inner.complements
        clause.links += inner.links
        return True

    def _is_nominal(self, clause: Clause) -> bool:
        """Whether the word at the position, which could be a verb, opens a subject: "Moving day came"."""
        word, following = self.word, self.peek()
        if word.tag or following.tag or following.capital or not self.starts_clause(self.at):
            return False
        if (
            word.known_verb
            and not word.noun
            and word.forms & (PAST | GERUND)
            and self.starts_clause(self.at) == self.at + 1
            and clause.link
        ):
            return False
        if (
            word.forms & GERUND
            and clause.link in (",", "and")
            and self.words[self.starts_clause(self.at)].noun
        ):
            return False
        return not (word.known_verb and (clause.link == "relative" or (word.forms & THIRD and not word.noun)))

    def _participial(self, clause: Clause, previous: Clause | None) -> bool:
        word, following = self.word, self.peek()
        if word.forms & GERUND:
            verbal = (
                not word.noun or following.adjective or following.tag in ("preposition", "particle", "adverb")
            )
            if not (verbal or self.opens_object(self.at + 1)) or self._is_nominal(clause):
                return False
            clause.progressive = word.key != "having"
        elif (
            word.forms & PARTICIPLE
            and clause.link not in _FINITE_LINKS
            and self._is_passive(clause, previous)
        ):
            clause.passive = True
        elif not (clause.link == "instead of" and word.forms & BASE):
            return False
        leads = clause.link in ("and", "but") and any(before.key == "," for before in self._before(2))
        clause.link = "participle" if clause.link in COORDINATING else clause.link
        clause.subject = previous.subject if previous else None
        if not self.verb_group(clause):
            return False
        awaited = self.awaited
        self.awaited = awaited or ("" if previous and not leads else "clause")
        self.complements(clause)
        self.awaited = awaited
        clause.past = previous.past if previous else True
        if clause.subject is None:
            self._subject_after_participle(clause)
        return True

    def _is_passive(self, clause: Clause, previous: Clause | None) -> bool:
        word, following = self.word, self.words[self.skip_adverbs(self.at + 1)]
        if word.tag:
            return False
        if previous is None or previous.subject is None or not previous.verb or not word.forms & PAST:
            return (
                (bool(following.tag or self.time_at(self.at + 1)) and not self.opens_object(self.at + 1))
                or not word.forms & PAST
                or (following.key == "that")
            )
        if clause.link not in COORDINATING:
            return bool(following.tag) and not self.opens_object(self.at + 1)
        kind = self.verb_class(word.verb, self.peek().key) or self.verb_class(word.verb)
        if following.key == "by":
            return True
        # In a list of deeds, "looked at it" is active: "She came in, looked at it and left".
        listed = (
            any(later.key == "and" for later in self.words[self.at : self.at + 12]) and not previous.passive
        )
        active = kind in ("go", "ride", "stay", "leave", "seem", "say", "seek", "intend") or (
            listed and (kind not in MOVING or self.peek().key in ("up", "down", "off", "on", "over"))
        )
        return following.tag == "preposition" and not active
