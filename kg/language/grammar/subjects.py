"""A subject and its verb, and verbs whose subject is left out."""

from kg.language.grammar.governed import MOVING
from kg.language.grammar.names import is_being
from kg.language.grammar.participles import EMBEDDED, ParticipleParser
from kg.language.grammar.syntax import COORDINATING, Clause, Phrase
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

_REAL_ASIDES = ("once", "when", "after", "because", "while", "although", "since", "as")


class SubjectParser(ParticipleParser):
    """Reads a clause from its subject on, or from its verb if it has no subject of its own."""

    def _imperative(self, clause: Clause, opening: int) -> bool:
        """A command: "Go north from the mill", "so take a map"."""
        word, following = self.word, self.peek()
        if not word.forms & BASE or not word.known_verb or word.capital or (opening and clause.link != "so"):
            return False
        if (
            word.first_name
            or word.adjective
            or any(link.heading for link in clause.links)
            or following.key in ("of", "'s", "and")
            or self.is_finite(self.at + 1)
        ):
            return False
        if word.tag and (
            self._is_subject_pronoun(self.at + 1) or following.capital or following.key == "you"
        ):
            return False
        if (
            word.forms & PAST
            and "please" not in clause.adverbs
            and (opening or clause.links or following.tag == "preposition")
        ):
            return False
        if word.key == "keep" and following.forms & GERUND and self.verb_class(following.verb) == "go":
            self.at += 1
            word, following = following, self.peek()
        elif following.tag == "preposition" and word.key != "go" and self.verb_later(self.at + 2):
            return False
        takes = following.tag in ("determiner", "possessive", "particle", "pronoun", "negation")
        if word.noun and word.verb not in ("go", "walk", "turn", "look", "head", "start") and not takes:
            return False
        takes = takes or following.tag == "preposition" or self.heading_at(self.at + 1)
        if not (takes or following.forms & GERUND or not self.verb_later(self.at + 1)):
            return False
        if word.forms & PARTICIPLE and following.tag == "preposition":
            return False
        clause.link = "command"
        self.verb_group(clause)
        self.complements(clause)
        return True

    def _without_subject(self, clause: Clause, previous: Clause | None) -> bool:
        """A verb whose subject came before ("and left") or comes after it ("In the box is a key")."""
        word, following = self.word, self.peek()
        if self.at >= self.end or word.tag in ("possessive", "pronoun", "number") or self.is_name(self.at):
            return False
        if self._state(clause, previous):
            return True
        if word.key == "each" and following.forms & GERUND:
            self.at += 1
            word = following
        if not (word.verb or word.tag == "modal" or (word.key == "like" and previous and clause.link != ",")):
            return False
        stays = (
            word.forms & BASE > 0
            and self.verb_class(word.verb) in ("stay", "go")
            and self.opens_object(self.at + 1)
        )
        finite = word.tag == "auxiliary" or stays or self.is_finite(self.at)
        if (
            clause.times
            and word.key in ("came", "followed")
            and clause.link in ("", ";")
            and self.opens_object(self.at + 1)
            and not self.time_at(self.at + 1)
        ):
            # "Next came Kit".
            self._subject_after_verb(clause)
            clause.existential = False
            return True
        if clause.links and finite and not word.forms & GERUND and not self._shares(clause, previous):
            self._subject_after_verb(clause)
            return True
        return (
            self._echo(clause) or self._participial(clause, previous) or self._second_verb(clause, previous)
        )

    def _echo(self, clause: Clause) -> bool:
        """A subject after a verb of saying or an auxiliary: "“No,” said Ola", "so is Kit"."""
        word = self.word
        spoken = any(before.tag == "quote" for before in self._before(2))
        echoes = clause.link in ("so", "nor", "as") and word.tag in ("auxiliary", "modal")
        if echoes:
            echoes = (
                clause.link == "as"
                or self.peek().capital
                or (clause.link == "nor" and self.peek().tag in ("pronoun", "determiner"))
                or any(self.peek(n).tag == "punctuation" for n in (2, 3, 4))
            )
        if not ((spoken and word.forms & (PAST | THIRD)) or echoes) or not self.opens_phrase(self.at + 1):
            return False
        if echoes:
            self.at += 1
            self.verb_group(clause, word, alone=True)
        else:
            self.verb_group(clause)
        clause.subject = self.phrase("fronted")
        if echoes and clause.link == "nor" and self.word.known_verb and not self.word.tag:
            # "Nor did she take it."
            self.verb_group(clause)
            clause.past = word.forms & PAST > 0
        clause.adverbs += ("too",) * echoes
        clause.negated = clause.link == "nor"
        clause.link = "so" if clause.link == "as" else clause.link
        self.complements(clause)
        return True

    def _second_verb(self, clause: Clause, previous: Clause | None) -> bool:
        """A verb with a tense that shares the subject before it."""
        word, start = self.word, self.at
        if previous is None or self._is_nominal(clause):
            return False
        if not word.forms & PAST and previous.verb:
            if word.noun and (self.is_finite(start + 1) or word.forms & GERUND):
                return False
            if word.unknown and (not self.opens_object(start + 1) or self.starts_clause(start)):
                return False
        clause.subject = previous.subject
        if not self.verb_group(clause):
            return False
        gap_depth = self.gap_depth
        if (
            previous.passive
            and word.forms & PARTICIPLE
            and not (previous.subject and is_being(previous.subject))
        ):
            self.gap_depth = self.depth
        self.complements(clause)
        self.gap_depth = gap_depth
        clause.negated |= clause.link == "nor"
        if previous.verb and (clause.link in COORDINATING or clause.link in EMBEDDED):
            if not word.tag:
                self._inherit(clause, previous, word.forms)
            if clause.link == "and":
                self._share_object(clause, previous)
            elif (
                not clause.link
                and previous.subject
                and not any(before.tag == "quote" for before in self.words[:start])
            ):
                self.guess(clause, start, f"'{word.text}' has the same subject as '{previous.verb}'")
        return True

    def _shares(self, clause: Clause, previous: Clause | None) -> bool:
        """Whether a verb after a fronted phrase has the subject of the clause before."""
        stays = self.word.verb in ("be", "hang") or self.verb_class(self.word.verb) == "stay"
        located = (clause.links[0].heading or stays) and self.opens_phrase(self.skip_adverbs(self.at + 1))
        enters = self.verb_class(self.word.verb) == "go" and self.opens_object(self.at + 1)
        return previous is not None and not (located and not self.peek().forms & PARTICIPLE) and not enters

    def _inherit(self, clause: Clause, previous: Clause, forms: int) -> None:
        """A second verb stands under the auxiliaries of the first: "was taken out and left on the stairs"."""
        if forms & PARTICIPLE:
            kind = self.verb_class(clause.verb)
            active = kind in ("go", "stay", "belong", "say", "seem", "intend", "fail") or (
                kind == "leave" and not clause.links
            )
            active = active and clause.verb not in self.usage["telling"]
            undergone = previous.passive or (
                previous.verb == "be"
                and any(quality.text.endswith("ed") for quality in previous.qualities)
                and previous.subject is not None
                and previous.subject.noun in ("thing", "container")
            )
            clause.passive = undergone and not clause.objects and (not active or bool(clause.find("by")))
            clause.perfect = previous.perfect and (
                clause.link in ("and", "or", *EMBEDDED) or not forms & PAST
            )
            clause.modal = previous.modal if clause.perfect or clause.passive else ""
            clause.past = previous.past if clause.perfect or clause.passive else clause.past
            clause.negated |= previous.negated and clause.link in ("or", "nor")
        if forms & BASE and not forms & PAST:
            clause.modal, clause.past = previous.modal, previous.past
            clause.negated |= previous.negated and (previous.past or clause.link in ("or", "nor"))
        if clause.link == "and" and "almost" in previous.adverbs:
            clause.adverbs += ("perhaps",)

    def _share_object(self, clause: Clause, previous: Clause) -> None:
        """In "bought and later sold a boat", both verbs have the boat."""
        bare = not (previous.objects or previous.links or previous.complements or previous.qualities)
        if bare and clause.objects and self.needs_object(previous) and previous.particles in ((), ("up",)):
            previous.objects = clause.objects[-1:] * (previous.verb not in ("get", "have", "give"))

    def _predicate(self, clause: Clause) -> bool:
        """The verb after a subject, with any aside between them, and what follows it."""
        subject = clause.subject
        while self.aside(clause):
            pass
        if self.word.key in ("either", "neither") and self.is_finite(self.at + 1):
            clause.negated = self.accept(self.word.key) == "neither"
        if subject is not None and (self.word.key == "," or self.peek(-1).key == ","):
            for _ in range(3):
                if not self._interruption(clause, subject):
                    break
        elif self.word.key == "to" and subject is not None and subject.form == "noun":
            self._aim(clause)
        elif self.word.tag == "preposition" and subject is not None and subject.form == "name":
            start = self.at
            link = self.link("subject")
            if link is None or link.object is None or not self.is_finite(self.skip_adverbs(self.at)):
                self.at = start
            else:
                subject.links += (link,)
        self.at += self.word.key == "," and subject is not None and self._verb_of(subject, self.at + 1)
        word = self.words[self.skip_adverbs(self.at)]
        if (word.forms & GERUND and word.tag != "auxiliary") or not self.verb_group(clause):
            return False
        self.complements(clause)
        if clause.verb == "be" and subject is not None and subject.key in ("thing", "item"):
            self._identify_thing(clause)
        return True

    def _aim(self, clause: Clause) -> None:
        """Read the infinitive of "A plan to move it came to nothing", which states nothing."""
        start, awaited = self.at, self.awaited
        self.at, self.awaited = start + 1, "verb"
        holder = Clause()
        if (
            self.depth < 6
            and self._embed(holder, Clause("whether"))
            and self.is_finite(self.skip_adverbs(self.at))
        ):
            clause.complements += holder.complements
        else:
            self.at = start
        self.awaited = awaited

    def _verb_of(self, subject: Phrase, index: int) -> bool:
        """Whether a verb that this subject can take is at `index`."""
        index = self.skip_adverbs(index)
        word = self.words[index]
        if self.is_finite(index):
            return True
        plain = (
            word.known_verb
            and word.forms & BASE > 0
            and not word.capital
            and not (word.noun and self.words[index + 1].tag in ("punctuation", "conjunction", "auxiliary"))
        )
        third = (
            word.forms & THIRD > 0
            and word.known_verb
            and not word.capital
            and bool(self.words[index + 1].tag)
        )
        return (
            plain and (subject.plural or (not subject.noun and (not word.noun or subject.text.endswith("s"))))
        ) or (third and not subject.plural)

    def _interruption(self, clause: Clause, subject: Phrase) -> bool:
        """Read what stands between commas after a subject: "Ola, feeling cold, left"."""
        start = self.at + (self.word.key == ",")
        first = self.skip_adverbs(start)
        word = self.words[first]
        if self._verb_of(subject, start) and (self.words[start].key != "however" or word.tag):
            # Of "Ola, Kit's aunt, came in, sat down", only a verb with no object could open an aside.
            passive = word.forms & PARTICIPLE and not word.tag and not self.opens_object(first + 1)
            if not passive or self.word.key != "," or self.verb_class(word.verb) in ("go", "stay"):
                return False
        span = range(start + 1, min(self.end, start + 30))
        closing = next(
            (at for at in span if self.words[at].key == "," and self._verb_of(subject, at + 1)), None
        )
        if (
            closing is None
            or self.depth > 6
            or (word.tag == "conjunction" and word.text.lower() != "as well as")
        ):
            return False
        self.depth += 1
        self.at, awaited, self.awaited = start, self.awaited, "comma"
        self._read_aside(clause, subject)
        passed = self.words[self.at : closing]
        if any(self.verb_class(word.verb) in ("go", *MOVING) and not word.noun for word in passed):
            clause.unsure = f"'{' '.join(word.text for word in passed).strip(', ')[:60]}' changes nothing"
        self.depth -= 1
        self.at, self.awaited = max(closing, self.at) if self.word.key == "," else closing, awaited
        return True

    def _read_aside(self, clause: Clause, subject: Phrase) -> None:
        word = self.word
        if word.text.lower() == "as well as":
            self.at += 1
            other = self.phrase("object")
            clause.subject = (
                Phrase("group", plural=True, parts=(subject, *other.members)) if other else subject
            )
        elif (
            self.starts_clause(self.at)
            and self.verb_class(self.words[self.starts_clause(self.at)].verb) == "say"
        ):
            clause.unsure = "what is said is true"
        elif word.key in _REAL_ASIDES and self.starts_clause(self.at + 1):
            self.at += 1
            inner = self.clause("relative", None)
            if inner is not None and (inner.objects or inner.links or inner.qualities):
                subject.clauses += (inner,)
        elif word.key != "however":
            inner = Clause("participle")
            self.fronted(inner)
            closed = self.peek(-1).key == "," and bool(inner.links or inner.adverbs or inner.times)
            if not closed and self._without_subject(inner, Clause(subject=subject, past=True)):
                subject.clauses += (inner,) * (inner.subject is subject)
                return
            clause.links += tuple(link for link in inner.links if link.preposition in ("with", "along with"))
            clause.times += inner.times
            self.at -= self.peek(-1).key == ","
