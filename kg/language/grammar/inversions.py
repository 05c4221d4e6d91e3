"""Clauses whose parts stand out of their plain order."""

from abc import abstractmethod

from kg.language.grammar.gaps import fill_gap
from kg.language.grammar.openings import OpeningParser
from kg.language.grammar.syntax import Clause, Link, Phrase


class InversionParser(OpeningParser):
    """Reads clefts, fronted objects and subjects that follow their verb, as if they stood in plain order."""

    @abstractmethod
    def _predicate(self, clause: Clause) -> bool:
        """The verb after a subject, and what follows it."""

    def _inverted_clause(self, clause: Clause, opening: int) -> bool:
        """Read the clause at the position if its first word shows one of these orders."""
        key = self.word.key
        if key in ("there", "here"):
            return self._existential(clause)
        if key == "it":
            return self._cleft(clause)
        if key in ("what", "all") and self._pseudo_cleft(clause):
            return True
        if self.word.tag == "question word" and not opening:
            return self._question_as_subject(clause)
        if self.word.degree == 1 and "than" in (self.peek().key, self.peek(2).key):
            return self._after_comparison(clause)
        return key in ("did", "had", "has", "have", "should", "does") and self._after_auxiliary(
            clause, opening
        )

    def _question_as_subject(self, clause: Clause) -> bool:
        """ "Where she got it is a mystery"."""
        start, holder = self.at, Clause(verb="know")
        self.awaited = "verb"
        found = self._indirect_question(holder) and self.is_finite(self.skip_adverbs(self.at))
        self.awaited = ""
        if found:
            clause.subject, clause.complements = (
                Phrase("question", determiner=self.words[start].key),
                holder.complements,
            )
        return (found and self._predicate(clause)) or self._back_to(start)

    def _after_comparison(self, clause: Clause) -> bool:
        """ "Slower than Ola was Kit"."""
        start, awaited, inner = self.at, self.awaited, Clause(verb="be")
        self.awaited = "verb"
        found = self._quality(inner) and self.word.verb == "be" and self.opens_phrase(self.at + 1)
        self.awaited = awaited
        if not found:
            return self._back_to(start)
        self.verb_group(clause)
        clause.subject, clause.qualities = self.phrase("object"), inner.qualities
        return True

    def _after_particle(self, clause: Clause) -> bool:
        """A subject after its particle and verb: "In went a coin"."""
        if (
            self.word.key not in ("in", "out", "off", "up", "down", "along", "back")
            or self.verb_class(self.peek().verb) != "go"
            or not self.is_finite(self.at + 1)
            or not self.opens_object(self.at + 2)
        ):
            return False
        particle = self.accept(self.word.key)
        self.verb_group(clause)
        clause.subject, clause.particles = self.phrase("object"), (particle,)
        self.complements(clause)
        return True

    def _topicalised(self, clause: Clause) -> bool:
        """An object that comes first: "These she carried upstairs", "The comb she flung away"."""
        topic = self.phrase("fronted")
        if topic is None or not self.starts_clause(self.at):
            return False
        first = topic.members[0]
        if not (
            first.determiner
            or first.owner
            or first.number
            or first.form == "name"
            or first.key == "everything"
        ) or topic.key in ("way", "time"):
            return False
        clause.subject = self.phrase("subject")
        if not self._lacking_predicate(clause) or not self.has_gap(clause, strict=topic.noun == "abstract"):
            return False
        fill_gap(clause, topic)
        return True

    def _lacking_predicate(self, clause: Clause) -> bool:
        """A verb and what follows it, whose object has come already."""
        gap_depth, self.gap_depth = self.gap_depth, self.depth
        found = self._predicate(clause)
        self.gap_depth = gap_depth
        return found

    def _cleft(self, clause: Clause) -> bool:
        """ "It was Ola, not Kit, who left" is "Ola left"."""
        start = self.at
        if self.peek().verb != "be":
            return False
        self.at += 2
        denied = self.word.key == "not" and self.is_name(self.at + 1) and self.peek(2).key in ("who", "that")
        self.at += denied
        if not self.opens_object(self.at) or self.time_at(self.at):
            return self._cleft_circumstance(clause) or self._back_to(start)
        focus = self._possessed("object")
        if focus is not None:
            self._apposition(focus, "subject")
        if self.accept(",", "and") and self.accept("not"):
            self._possessed("object")
            self.accept(",")
        if focus is None or not self.accept("who", "that"):
            return self._back_to(start)
        if self.is_finite(self.skip_adverbs(self.at)):
            clause.subject, clause.negated = focus, denied
            found = self._predicate(clause)
            if denied and self.word.key == "but" and self.is_name(self.at + 1) and self.at + 2 == self.end:
                self.at += 1
                clause.subject, clause.negated = self.phrase("object"), False
            return found
        if (
            not denied
            and focus.noun != "abstract"
            and focus.determiner not in ("a", "an")
            and self.starts_clause(self.at)
        ):
            inner = Clause(subject=self.phrase("subject"))
            if self._lacking_predicate(inner) and self.has_gap(inner, strict=True):
                fill_gap(inner, focus)
                _become(clause, inner)
                return True
        return self._back_to(start)

    def _cleft_circumstance(self, clause: Clause) -> bool:
        inner = Clause()
        start = self.at
        self.at += self.word.key == "not" and self.peek().key == "until"
        self.at += self.word.key == "only"
        if self.word.key == "there" and self.peek().key == "that":
            self.adverb(inner)
        elif self.word.tag == "preposition" and not self.time_at(self.at):
            inner.links = (Link(self.accept(self.word.key), self._possessed("object")),)
        else:
            self.fronted(inner)
        if not (
            self.at > start and not inner.negated and self.accept("that") and self.starts_clause(self.at)
        ):
            return False
        inner.times = tuple(time._replace(edge="") if time.edge == "until" else time for time in inner.times)
        inner.subject = self.phrase("subject")
        if not self._predicate(inner) or (inner.links and self.has_gap(inner, strict=True)):
            return False
        _become(clause, inner)
        return True

    def _pseudo_cleft(self, clause: Clause) -> bool:
        """ "All she had was a penny" is "she had a penny"."""
        start, awaited = self.at, self.awaited
        self.at += 1 + (self.peek().key == "that")
        if self.word.tag in ("determiner", "possessive") or not self.starts_clause(self.at):
            return self._back_to(start)
        self.awaited = "verb"
        inner = Clause(subject=self.phrase("subject"))
        found = self._lacking_predicate(inner)
        self.awaited = awaited
        if found and self.accept("is", "was", "were", "are") and (focus := self.phrase("object")) is not None:
            fill_gap(inner, focus)
            _become(clause, inner)
            return True
        return self._back_to(start)

    def _identify_thing(self, clause: Clause) -> None:
        """ "The only thing she took was the lamp" is "she took the lamp"."""
        thing = clause.subject
        if thing is None or len(clause.objects) != 1 or clause.negated or thing.determiner != "the":
            return
        focus = clause.objects[0]
        if len(thing.clauses) == 1 and thing.clauses[0].objects[-1:] == (thing,):
            inner = thing.clauses[0]
            inner.objects = (*inner.objects[:-1], focus)
            _become(clause, inner)
        elif thing.links and not thing.clauses:
            clause.subject, clause.objects, clause.links = focus, (), thing.links + clause.links

    def _after_auxiliary(self, clause: Clause, opening: int) -> bool:
        """A subject after its auxiliary: "Only then did Ola leave", "had she asked"."""
        start, auxiliary = self.at, self.word
        if not self.opens_object(start + 1) or (start == opening and clause.link not in ("", ",")):
            return False
        if auxiliary.key in ("has", "have", "does") and not (clause.negated or "not only" in clause.adverbs):
            return False
        self.at += 1
        subject = self.phrase("before base", coordinate=False)
        if (
            subject is None
            or not self._may_follow(auxiliary, self.words[self.skip_adverbs(self.at)])
            or not (subject.form != "noun" or start > opening or self.word.key in ("not", "been"))
        ):
            return self._back_to(start)
        clause.subject, clause.link = subject, clause.link if start > opening else "if"
        self.verb_group(clause, auxiliary)
        self.complements(clause)
        return True

    def _existential(self, clause: Clause) -> bool:
        self.at += 1
        self.verb_group(clause)
        clause.existential = True
        self.complements(clause)
        # In "there seems to be a key", the key is the subject of both verbs.
        holder = clause.complements[0] if clause.complements and not clause.objects else clause
        if holder.objects and (holder is clause or holder.verb == "be"):
            clause.subject = holder.subject = holder.objects[0]
            holder.objects, holder.existential = holder.objects[1:], True
        for inner in clause.complements:
            inner.subject = inner.subject or clause.subject
        return True

    def _subject_after_verb(self, clause: Clause) -> None:
        """ "In the box is a key"."""
        self.verb_group(clause)
        clause.verb = "lie" if clause.verb == "lay" else clause.verb
        self.complements(clause)
        clause.subject, clause.objects = next(iter(clause.objects), None), clause.objects[1:]
        clause.existential = True
        for inner in clause.complements:
            inner.subject = inner.subject or clause.subject

    def _subject_after_participle(self, clause: Clause) -> None:
        """ "Hidden under the bed was a box" is "a box was under the bed"."""
        placed = clause.passive or self.verb_class(clause.verb) in ("stay", "put")
        if placed and clause.links and not (clause.objects or clause.find("for")) and self.word.verb == "be":
            inner = Clause(links=clause.links, adverbs=clause.adverbs)
            self._subject_after_verb(inner)
            clause.link = "" if clause.link == "participle" else clause.link
            _become(clause, inner)


def _become(clause: Clause, inner: Clause) -> None:
    """Make `clause` say what `inner` does, keeping its own link and what came before its subject."""
    inner.link, inner.times = clause.link, clause.times + inner.times
    inner.links += tuple(link for link in clause.links if link not in inner.links)
    for name in Clause.__slots__:
        setattr(clause, name, getattr(inner, name))
