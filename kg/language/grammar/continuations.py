"""Commas and conjunctions after which the same clause has more to say."""

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.nouns import NAMING
from kg.language.grammar.particles import ParticleParser
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import FINITE, GERUND, PARTICIPLE, PAST

RANKS = ("second", "third", "fourth", "fifth")


def is_ranking(clause: Clause) -> bool:
    """Whether the clause is like "Ola came first"."""
    ranked = clause.has_order("first") or any(quality.adjective in RANKS for quality in clause.qualities)
    return ranked and not clause.objects


class ContinuationParser(ParticleParser):
    """Tells whether a clause goes on after a comma or a conjunction."""

    def _is_conjunction(self) -> bool:
        """Whether the "before", "after" or "as" at the position opens a clause."""
        following = self.peek()
        if self.word.key == "as" and self.peek(2).key == "as":
            return False
        inverted = self.word.key == "as" and following.tag in ("auxiliary", "modal")
        return (
            inverted
            or bool(self.starts_clause(self.at + 1) and self.awaited != "verb")
            or (
                following.key in SUBJECT_PRONOUNS
                or (following.key in ("there", "it") and self.is_finite(self.at + 2))
            )
        )

    def _goes_on(self, clause: Clause) -> bool:
        """Step over a comma or conjunction after which the same clause has more to say."""
        start = self.at
        comma = self.accept(",")
        conjunction = self.accept("and", "or", "nor", "but")
        if (conjunction, self.word.key, self.peek().key) == ("and", "nothing", "else") and self.peek(
            2
        ).tag == "punctuation":
            self.at += 2
            return True
        if conjunction in ("or", "nor") and clause.links and self._other_place(clause, conjunction):
            return True
        if (
            conjunction == "and"
            and self.word.key in ("before", "after")
            and clause.find("before", "after")
            and not self._is_conjunction()
        ):
            return True
        if conjunction == "but" and clause.negated and clause.qualities:
            # In "not as old as Kit but older than Ola", the "not" ends at "but".
            return self._back_to(start)
        if (
            clause.qualities
            and not (self.awaited == "clause" and self.is_name(self.at + 1))
            and self._quality(clause)
        ):
            clause.adverbs += ("or",) * (conjunction == "or")
            return True
        if (
            conjunction == "and"
            and clause.links
            and clause.links[-1].heading
            and not self.verb_later(self.at)
        ):
            while self.word.tag == "adverb":
                self.at += 1
            if (link := self.link()) is not None and link.heading and not self.is_finite(self.at):
                clause.links += (link,)
                return True
        elif comma and not conjunction and self._after_comma(clause):
            return True
        return self._back_to(start)

    def _other_place(self, clause: Clause, conjunction: str) -> bool:
        """ "In the den or up on the roof"."""
        start = self.at
        hedges = ("up", "down", "out", "back", "else", "over", "still", "somewhere", "perhaps")
        self.at += self.word.key in hedges and self.peek().tag in ("preposition", "place adverb")
        last, word = clause.links[-1], self.word
        other = self.link() if word.tag == "preposition" else None
        if word.tag == "place adverb":
            other, self.at = Link("to", Phrase("noun", (word,), "the")), self.at + 1
        if other is None or other.object is None or last.object is None:
            return self._back_to(start)
        last.object = Phrase(
            "group", parts=(*last.object.members, *other.object.members), either=conjunction == "or"
        )
        return True

    def _after_comma(self, clause: Clause) -> bool:
        word, before = self.word, self.peek(-2)
        if self.distant_relative(clause) or self.trailing_participle(clause):
            return True
        if (
            word.key in NAMING
            and self.is_name(self.at + 1)
            and self.peek(2).tag == "punctuation"
            and clause.verb == "have"
            and clause.objects
            and self._apposition(clause.objects[-1], "object")
        ):
            # "Has a son too, named Kit".
            return True
        if self._said_aside(clause) or self._whereabouts_aside(clause):
            return True
        if (
            word.key == "that"
            and (self._reports(clause) or clause.verb == "be")
            and not clause.complements
            and self.starts_clause(self.at + 1)
        ):
            return True
        if word.key == "to" and self._infinitive_at(self.at + 1, clause):
            return self.awaited not in ("comma", "clause") or self.comma_later()
        if word.key == "not" and clause.objects and not clause.links and self._denied_aside():
            return True
        if (
            (clause.subject is None and clause.objects and self._object_after_link())
            or self.ranks_other(clause)
            or self._next_stage(clause)
            or self._clause_after_phrase()
            or (word.key == "for" and self.starts_clause(self.at + 1))
        ):
            return False
        if word.tag in ("preposition", "adverb", "time", "particle", "place adverb") or self.time_at(self.at):
            # In "went to the den and then, having eaten, to the yard", the yard is not where she ate.
            resumes = (
                self.awaited == "clause"
                and word.tag in ("preposition", "particle")
                and not self.comma_later()
            )
            return not (word.key.startswith(("then", "after")) or resumes or self._is_conjunction_as())
        described = word.adjective or (word.forms & PARTICIPLE and not word.forms & PAST)
        if described and self.peek().key in ("in", "on", "under", "inside", "behind"):
            self.at += 1
            return self.awaited not in ("comma", "clause")
        aside = before.tag in ("adverb", "time") or before.capital
        takes_more = len(clause.objects) < 2 and not clause.links
        return aside and takes_more and word.key in ("a", "an", "the", "some")

    def ranks_other(self, clause: Clause) -> bool:
        """Whether the position is at the "with" of "Ola came first, with Kit second"."""
        return self.word.key == "with" and self.peek(2).key in (*RANKS, "last") and is_ranking(clause)

    def _object_after_link(self) -> bool:
        """Whether the position opens a clause with no verb, such as "in the tin a key"."""
        start = self.at
        found = self.link("fronted") is not None and self.opens_object(self.at) and not self.time_at(self.at)
        found = found and not self.starts_clause(self.at)
        self.at = start
        return found

    def _denied_aside(self) -> bool:
        """Pass over the middle of "put the key, not the coin, in the tin"."""
        start = self.at
        self.at += 1
        found = (
            self.phrase("object", coordinate=False) is not None
            and self.accept(",")
            and self.word.tag == "preposition"
        )
        return bool(found) or self._back_to(start)

    def _next_stage(self, clause: Clause) -> bool:
        """Whether a second time and place follow: "spent the morning at home, the afternoon in town"."""
        if not clause.links:
            return False
        start, earlier = self.at, clause.links[0].preposition
        if (time := self.time_at(start)) is not None:
            preposition = self.words[time[1]]
            again = bool(clause.times) and (clause.verb == "spend" or preposition.key == earlier)
            return again and preposition.tag == "preposition" and not self.time_at(time[1])
        if self.word.key != earlier or self.link(coordinate=False) is None:
            return self._back_to(start)
        timed = clause.times and self.time_at(self.at)
        leg = earlier == "from" and self.word.key == "to" and clause.find("to")
        # "Went to the shed, to the barn and then to the house".
        listed = (
            earlier == "to"
            and self.word.key in (",", "and")
            and any(self.peek(ahead).key == "to" for ahead in (1, 2, 3))
        )
        self.at = start
        return bool(timed or leg or listed)

    def _whereabouts_aside(self, clause: Clause) -> bool:
        """In "went to the abbey, south of the lake", it is the abbey that lies there."""
        start = self.at
        place = clause.links[-1].object if clause.links and clause.links[-1].heading is None else None
        if place is None or clause.verb == "be" or not self.heading_at(start + (self.word.tag == "adverb")):
            return False
        self.at += self.word.tag == "adverb"
        link = self.link()
        if (
            link is None
            or link.object is None
            or not (link.heading and link.heading.compass)
            or self.word.tag != "punctuation"
        ):
            return self._back_to(start)
        place.links += (link,)
        return True

    def _said_aside(self, clause: Clause) -> bool:
        """Pass over the middle of "it belonged, he said, to Kit"."""
        verb_at = self.starts_clause(self.at) if self.peek(2).key == "," or self.peek(3).key == "," else 0
        said = (
            verb_at
            and self.verb_class(self.words[verb_at].verb) == "say"
            and self.words[verb_at + 1].key == ","
        )
        if not said or clause.objects or clause.links or self.awaited:
            return False
        self.at, clause.unsure = verb_at + 2, "what is said is true"
        return True

    def _is_conjunction_as(self) -> bool:
        return self.word.key == "as" and self._is_conjunction()

    def _clause_after_phrase(self) -> bool:
        """Whether the adverb or phrase at the position belongs to a clause that follows it."""
        start = self.at
        scratch = Clause()
        while self.adverb(scratch):
            pass
        if self.at == start and self.word.key != "with":
            self.link("fronted" if self.awaited == "clause" else "object")
        elif self.at > start and self.awaited == "clause":
            self.accept(",")
        moved = self.at > start
        verbal = self.word.forms & (FINITE | PARTICIPLE | GERUND) > 0 and (moved or not self.word.adjective)
        follows = bool(self.starts_clause(self.at)) or (verbal and (moved or self.word.forms & FINITE > 0))
        follows = follows and (moved or self.word.key not in ("a", "an"))
        self.at = start
        return follows
