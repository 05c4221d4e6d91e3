"""How a clause opens: what comes before its subject, and subjects that are moved or left out."""

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.predicates import CLAUSE_PREPOSITIONS
from kg.language.grammar.relatives import RelativeParser, fill_gap
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

COORDINATING = ("", ",", "and", "but", "or", "so", "yet", "nor", "then", ";")
ONLY_SUBJECT = "only (of the subject)"
_FINITE_LINKS = ("and", "but", "or", "so", "relative", "that")


class SubjectParser(RelativeParser):
    """Reads a clause up to its verb."""

    def fronted(self, clause: Clause) -> None:
        """Attach the adverbs and phrases that come before the subject."""
        while self.at < self.end:
            word = self.word
            if word.key in ("there", "here") and (
                self.is_finite(self.skip_adverbs(self.at + 1)) or self.peek().key == "being"
            ):
                return
            if word.key == "only" and self.peek().tag in ("", "pronoun") and not self.time_at(self.at):
                clause.adverbs += (ONLY_SUBJECT,)
            if word.tag == "negation" and self.peek().key in ("all", "every", "everyone", "everything"):
                clause.adverbs += ("perhaps",)
            if self.adverb(clause) or ((clause.adverbs or clause.times or clause.links) and self.accept(",")):
                continue
            if word.tag in ("particle", "place adverb") or (
                word.key in ("outside", "inside") and self._bare()
            ):
                if word.tag == "place adverb":
                    clause.links += (Link("in", Phrase("noun", (word,), "the")),)
                self.at += 1
                continue
            if self.is_name(self.at) and not self.heading_at(self.at):
                return
            link = self._fronted_link()
            if link is None:
                return
            clause.links += (link,)
            if self.accept(","):
                self._skip_aside()

    def _skip_aside(self) -> None:
        """Pass over the middle of "North of the mill, half hidden by trees, is a tower"."""
        for index in range(self.at, min(self.end, self.at + 12)):
            if self.words[index].key == ",":
                inverted = self.words[index + 1].verb in ("be", "lie", "stand") and self.opens_object(
                    index + 2
                )
                self.at = index + 1 if inverted and not self.opens_object(self.at) else self.at
                return

    def _bare(self) -> bool:
        following = self.peek()
        return following.key in SUBJECT_PRONOUNS or following.key == "," or following.capital

    def _fronted_link(self) -> Link | None:
        start = self.at
        if self.word.tag != "preposition" and self.word.key not in CLAUSE_PREPOSITIONS:
            link = self.link("fronted")
            link = link if link is not None and link.heading else None
            self.at = self.at if link else start
            return link
        if self.word.key == "between" and (self.peek().key in (*SUBJECT_PRONOUNS, ",", "it")):
            self.at += 1
            return Link("via")
        if self.peek().key in ("there", "here"):
            self.at += 2
            return Link("via")
        link = self.link("before predicate" if self.peek().capital and self.peek(2).capital else "fronted")
        if link is not None and link.preposition == "with" and link.object is not None:
            self._absolute(link.object)
        if link is not None and (link.object or link.heading):
            return link
        self.at = start
        return None

    def _imperative(self, clause: Clause, opening: int) -> bool:
        """A sentence that opens with a command: "Go north from the mill"."""
        word, following = self.word, self.peek()
        takes = following.tag in ("determiner", "possessive", "preposition", "particle") or self.heading_at(
            self.at + 1
        )
        commands = (
            word.known_verb and word.forms & BASE and not word.first_name and not word.adjective and takes
        )
        if (
            opening
            or not commands
            or following.key == "of"
            or (word.noun and word.key not in ("go", "walk", "turn", "look", "head"))
        ):
            return False
        if word.forms & PARTICIPLE and following.tag == "preposition":
            return False
        clause.link = "command"
        self.verb_group(clause)
        self.complements(clause)
        return True

    def _after_particle(self, clause: Clause) -> bool:
        """A subject after its particle and verb: "In went a coin"."""
        if (
            self.word.key not in ("in", "out", "off")
            or self.peek().verb not in ("go", "come", "fall")
            or not self.opens_object(self.at + 2)
        ):
            return False
        particle = self.accept(self.word.key)
        self.verb_group(clause)
        clause.subject, clause.particles = self.phrase("object"), (particle,)
        return True

    def _topicalised(self, clause: Clause) -> bool:
        """An object that comes first: "These she carried upstairs"."""
        if self.word.key not in ("this", "these", "those") or not (
            self.peek().key in SUBJECT_PRONOUNS or self.peek().first_name
        ):
            return False
        topic = Phrase("noun", determiner=self.accept(self.word.key))
        clause.subject = self.phrase("subject")
        found = self._predicate(clause)
        fill_gap(clause, topic)
        return found

    def _cleft(self, clause: Clause) -> bool:
        """ "It was Ola, not Kit, who left" is "Ola left"."""
        start = self.at
        if self.word.key != "it" or self.peek().verb != "be" or not self.opens_object(start + 2):
            return False
        self.at += 2
        subject = self._possessed("object")
        if subject is not None:
            self._apposition(subject, "subject")
        if self.accept(",", "and") and self.accept("not"):
            self._possessed("object")
            self.accept(",")
        if subject is not None and self.accept("who", "that") and self.is_finite(self.skip_adverbs(self.at)):
            clause.subject = subject
            return self._predicate(clause)
        return self._back_to(start)

    def _after_auxiliary(self, clause: Clause, opening: int) -> bool:
        """A subject after its auxiliary: "Only then did Ola leave", "had she asked"."""
        start, auxiliary = self.at, self.word
        if (
            auxiliary.key not in ("did", "had")
            or not self.opens_object(start + 1)
            or (start == opening and clause.link not in ("", ","))
        ):
            return False
        self.at += 1
        subject = self.phrase("before base", coordinate=False)
        if (
            subject is None
            or not self._may_follow(auxiliary, self.words[self.skip_adverbs(self.at)])
            or not (subject.form != "noun" or start > opening)
        ):
            return self._back_to(start)
        clause.subject, clause.link = subject, clause.link if start > opening else "if"
        self.verb_group(clause, auxiliary)
        self.complements(clause)
        return True

    def _existential(self, clause: Clause) -> bool:
        if self.word.key not in ("there", "here"):
            return False
        self.at += 1
        self.verb_group(clause)
        clause.existential = True
        self.complements(clause)
        if clause.objects:
            clause.subject, clause.objects = clause.objects[0], clause.objects[1:]
        return True

    def _without_subject(self, clause: Clause, previous: Clause | None) -> bool:
        """A verb whose subject came before ("and left") or comes after it ("In the box is a key")."""
        word, following = self.word, self.peek()
        if self.is_name(self.at) or self.at >= self.end:
            return False
        state = word.adjective or (
            word.forms & PARTICIPLE and clause.link in ("", ",") and following.key == ","
        )
        if state and not word.noun and following.key in (",", "and") and not self._lists_adjectives(self.at):
            clause.link, clause.verb, clause.subject = (
                "participle",
                "be",
                previous.subject if previous else None,
            )
            return self._quality(clause)
        if word.key == "each" and following.forms & GERUND:
            self.at += 1
            word, following = following, self.peek()
        if not (word.verb or word.tag == "modal" or (word.key == "like" and previous and clause.link != ",")):
            return False
        if (
            clause.links
            and (word.tag == "auxiliary" or self.is_finite(self.at))
            and not self._shares(clause, previous)
        ):
            self.verb_group(clause)
            self.complements(clause)
            clause.subject, clause.objects = next(iter(clause.objects), None), clause.objects[1:]
            clause.existential = True
            return True
        spoken = any(before.tag == "quote" for before in self.words[max(0, self.at - 2) : self.at])
        echoes = (
            clause.link in ("so", "nor")
            and word.tag in ("auxiliary", "modal")
            and self.opens_object(self.at + 1)
        )
        if (spoken and word.forms & (PAST | THIRD) and self.opens_phrase(self.at + 1)) or (
            echoes and self._echoes()
        ):
            self.verb_group(clause)
            clause.subject = self.phrase("fronted")
            clause.adverbs += ("too",) * echoes
            clause.negated = clause.link == "nor"
            self.complements(clause)
            return True
        participial = True
        nominal = not word.tag and not following.tag and not following.capital and self.starts_clause(self.at)
        nominal = nominal and not (
            word.known_verb and (clause.link == "relative" or (word.forms & THIRD and not word.noun))
        )
        if (
            word.forms & GERUND
            and (not word.noun or following.adjective or self.opens_object(self.at + 1))
            and not nominal
        ):
            clause.progressive = word.key != "having"
            self._participle(clause, previous)
        elif word.forms & PARTICIPLE and clause.link not in _FINITE_LINKS and self._is_passive():
            clause.passive = True
            self._participle(clause, previous)
        elif (
            previous is None
            or nominal
            or (word.noun and not word.forms & PAST and self.is_finite(self.at + 1))
            or (word.unknown and not word.forms & PAST and not self.opens_object(self.at + 1))
        ):
            return False
        else:
            clause.subject, participial = previous.subject, False
        if not self.verb_group(clause):
            return False
        self.complements(clause)
        if previous is not None and clause.link in COORDINATING and not word.tag:
            self._inherit(clause, previous, word.forms)
        elif participial:
            clause.past = previous.past if previous else True
        return True

    def _echoes(self) -> bool:
        """Whether only a subject follows the auxiliary, as in "so is Kit"."""
        return self.peek().capital or self.peek(3).tag == "punctuation"

    def _shares(self, clause: Clause, previous: Clause | None) -> bool:
        """Whether a verb after a fronted phrase has the subject of the clause before."""
        located = (
            clause.links[0].heading or self.word.verb == "be" or self.verb_class(self.word.verb) == "stay"
        )
        return previous is not None and not located

    def _is_passive(self) -> bool:
        following = self.words[self.skip_adverbs(self.at + 1)]
        kind = self.verb_class(self.word.verb, self.peek().key) or self.verb_class(self.word.verb)
        intransitive = kind in ("go", "ride", "stay", "leave") and self.word.forms & PAST
        return not self.word.tag and (
            following.key == "by" or (following.tag == "preposition" and not intransitive)
        )

    def _participle(self, clause: Clause, previous: Clause | None) -> None:
        clause.link = "participle" if clause.link in COORDINATING else clause.link
        clause.subject = previous.subject if previous else None

    def _inherit(self, clause: Clause, previous: Clause, forms: int) -> None:
        """A second verb stands under the auxiliaries of the first: "was taken out and left on the stairs"."""
        if forms & PARTICIPLE:
            intransitive = self.verb_class(clause.verb) in (
                "go",
                "stay",
                "belong",
                "leave" * (not clause.links),
            ) and not clause.find("by")
            clause.passive = previous.passive and not clause.objects and not intransitive
            clause.perfect = previous.perfect and clause.link == "and"
            clause.modal = previous.modal if clause.perfect or clause.passive else ""
            clause.past = previous.past if clause.perfect or clause.passive else clause.past
        if forms & BASE and not forms & PAST:
            clause.modal, clause.past = previous.modal, previous.past
            clause.negated |= previous.negated and (previous.past or clause.link in ("or", "nor"))
        if clause.link == "and" and "almost" in previous.adverbs:
            clause.adverbs += ("perhaps",)

    def _predicate(self, clause: Clause) -> bool:
        """The verb after a subject, with any aside between them, and what follows it."""
        subject = clause.subject
        while self.aside(clause):
            pass
        if (
            self.word.key == ","
            and subject is not None
            and not self.is_finite(self.skip_adverbs(self.at + 1))
        ):
            self._interruption(clause, subject)
        elif self.word.tag == "preposition" and subject is not None and subject.form == "name":
            start = self.at
            link = self.link("subject")
            if link is None or link.object is None or not self.is_finite(self.skip_adverbs(self.at)):
                self.at = start
            else:
                subject.links += (link,)
        plural = subject is not None and subject.plural and self._is_plain_verb(self.at + 1)
        self.at += self.word.key == "," and (plural or self.is_finite(self.skip_adverbs(self.at + 1)))
        word = self.words[self.skip_adverbs(self.at)]
        if (word.forms & GERUND and word.tag != "auxiliary") or not self.verb_group(clause):
            return False
        self.complements(clause)
        return True

    def _is_plain_verb(self, index: int) -> bool:
        word = self.words[self.skip_adverbs(index)]
        return word.known_verb and word.forms & BASE > 0 and not word.noun and not word.capital

    def _interruption(self, clause: Clause, subject: Phrase) -> None:
        """Read what stands between commas after a subject: "Ola, feeling cold, left"."""
        closing = next(
            (
                index
                for index in range(self.at + 2, min(self.end, self.at + 30))
                if self.words[index].key == ","
                and (
                    self.is_finite(self.skip_adverbs(index + 1))
                    or (subject.plural and self._is_plain_verb(index + 1))
                )
            ),
            None,
        )
        if closing is None or self.depth > 6:
            return
        self.depth += 1
        self.at += 1
        inner = Clause("participle")
        self.fronted(inner)
        if self.at < closing and self._without_subject(inner, Clause(subject=subject, past=True)):
            subject.clauses += (inner,)
        else:
            clause.links += tuple(link for link in inner.links if link.preposition in ("with", "along with"))
        self.depth -= 1
        self.at = closing
