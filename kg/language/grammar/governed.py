"""The clauses that a verb governs: infinitives, participles, reports and indirect questions."""

from abc import abstractmethod
from itertools import pairwise

from kg.language.grammar.adjectives import AdjectiveParser
from kg.language.grammar.frames import TOWARD
from kg.language.grammar.names import is_being
from kg.language.grammar.syntax import Clause, Link, Phrase, Quality
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

CLAUSE_PREPOSITIONS = ("before", "after", "until", "since", "as", "once")
MOVING = ("take", "give", "put", "drop", "throw", "carry", "lend", "send", "sell", "buy", "lose", "lead")
"""The classes of the verbs that move their object."""
_ON_THE_POINT = [["on", "the", noun, "of"] for noun in ("point", "verge", "brink")]
_DEEPEST = 12


class GovernedParser(AdjectiveParser):
    """Reads a clause that depends on the verb before it."""

    @abstractmethod
    def complements(self, clause: Clause) -> None:
        """Read all that depends on the verb."""

    @abstractmethod
    def clauses(self, link: str, previous: Clause | None = None) -> list[Clause]:
        """The clause at the position, with those that are coordinated with it."""

    @abstractmethod
    def gapped(self, link: str, previous: Clause) -> Clause | None:
        """A clause that leaves out the verb of `previous`."""

    @abstractmethod
    def clause_at(self, index: int) -> bool:
        """Whether a clause starts at `index`, with its subject or with phrases before that."""

    def _governed_clause(self, clause: Clause) -> bool:
        """Attach the clause at the position, if the verb can govern it."""
        word = self.word
        if self.depth > _DEEPEST:
            return False
        if self._infinitive(clause):
            return True
        if word.tag == "preposition" or word.key in CLAUSE_PREPOSITIONS:
            return self._after_preposition(clause)
        if word.tag == "question word" or word.key in ("if", "whether", "when"):
            return self._indirect_question(clause)
        if word.verb and not word.capital and (self._plain_verb(clause) or self._participle_clause(clause)):
            return True
        return self._report(clause)

    def _infinitive(self, clause: Clause) -> bool:
        word, following = self.word, self.peek()
        if clause.verb == "be":
            if word.key == "on" and [w.key for w in self.words[self.at : self.at + 4]] in _ON_THE_POINT:
                self.at += 4
                clause.verb = "plan"
                return self._embed(clause, Clause("to", clause.subject))
            if following.key == "to" and word.key in self.usage["planning"]:
                self.at += 1
                clause.verb = "plan"
                return True
        negated = word.tag == "negation"
        if (following if negated else word).key != "to" or not self._infinitive_at(
            self.at + 1 + negated, clause
        ):
            return False
        self.at += 1 + negated
        if clause.verb == "go" and clause.progressive and not clause.links and not clause.particles:
            clause.verb = "plan"
        suffers = self.word.key == "be" and self.peek().forms & PARTICIPLE and len(clause.objects) == 1
        doer = clause.objects[0] if suffers and self.verb_class(clause.verb) in MOVING else self._doer(clause)
        return self._embed(clause, Clause("to", doer, negated=negated))

    def _doer(self, clause: Clause) -> Phrase | None:
        """Who is to do what an infinitive says: Kit in "asked Kit to go", Ola in "Ola promised Kit to go"."""
        kind = self.verb_class(clause.verb)
        if clause.objects and clause.verb not in self.usage["own intent"]:
            first = clause.objects[0]
            person = is_being(first) or first.key in ("him", "her", "them", "me", "us", "you")
            if kind in ("intend", "manage", "send", "say", "know") or clause.verb == "want":
                return first
            if person and (
                kind in ("seek", "give", "lend", "put")
                or clause.verb in self.usage["urging"]
                or clause.verb in ("get", "leave", "hire")
            ):
                return first
        elif (
            clause.links and clause.links[-1].preposition == "for" and (kind == "intend" or clause.qualities)
        ):
            clause.links, last = clause.links[:-1], clause.links[-1]
            return last.object
        return clause.subject

    def _plain_verb(self, clause: Clause) -> bool:
        """An infinitive with no "to": "let her go", "go get it", "help carry it"."""
        word = self.word
        if not (word.known_verb and word.forms & BASE) or clause.links or word.key == "left":
            return False
        if clause.objects and clause.verb in self.usage["bare infinitive"]:
            if (
                word.adjective
                and clause.verb == "make"
                and (self.peek().key == "that" or not self.opens_object(self.at + 1))
            ):
                return False
            if clause.verb == "have" and (word.forms & PARTICIPLE or not is_being(clause.objects[0])):
                return False
            link = "participle" if clause.verb == "have" else "that"
            return self._embed(clause, Clause(link, clause.objects[0]))
        if clause.objects or clause.verb not in ("go", "come", "help", "dare") or self.peek(-1).forms & PAST:
            return (
                clause.verb in ("help", "dare") and not (clause.objects or word.noun) and self._joint(clause)
            )
        return bool(self.peek().tag) and not word.adjective and word.noun != "place" and self._joint(clause)

    def _joint(self, clause: Clause) -> bool:
        return self._embed(clause, Clause("to", clause.subject))

    def _participle_clause(self, clause: Clause) -> bool:
        """ "Came in carrying a tray", "found it lying there", "had it mended"."""
        word, following = self.word, self.peek()
        target = clause.objects[-1] if clause.objects and not clause.links else None
        about_object = (
            target is not None
            and clause.verb in self.usage["object participle"]
            and not (clause.verb == "leave" and target.noun == "place")
        )
        if word.forms & PARTICIPLE:
            return self._passive_participle(clause, target if about_object else None)
        if not word.forms & GERUND or not (word.known_verb or following.tag):
            return False
        if word.noun and not (self.opens_object(self.at + 1) or about_object):
            return False
        if (
            word.adjective
            and clause.verb in (*self.usage["copula"], "go")
            and not self.opens_object(self.at + 1)
        ):
            return False
        kind = self.verb_class(clause.verb)
        if not (
            following.tag
            or following.capital
            or clause.objects
            or clause.links
            or kind in ("intend", "fail", "stay")
            or clause.verb in ("go", "come")
            or (clause.verb == "keep" and not following.noun)
        ):
            return False
        if clause.verb in ("need", "want") and not clause.objects:
            return False
        if clause.links and clause.links[-1].preposition == "with" and not self.opens_object(self.at + 1):
            return self._embed(clause, Clause("participle", clause.links[-1].object, progressive=True))
        if about_object and clause.verb in ("see", "watch", "hear"):
            return self._embed(clause, Clause("that", target))
        stays = self.verb_class(word.verb) in ("stay", "contain", "belong") or word.verb == "hang"
        if target is None or not (about_object or clause.existential or stays or is_being(target)):
            target = clause.subject
        return self._embed(clause, Clause("participle", target, progressive=word.key != "having"))

    def _passive_participle(self, clause: Clause, target: Phrase | None) -> bool:
        """ "Had it mended", "lay wrapped in a rug", "snapped it shut", "returned it unopened"."""
        word = self.word
        if word.tag or self.opens_phrase(self.at + 1) or self.awaited == "verb" or clause.verb == "be":
            return False
        if word.key == "shut" or (
            not word.known_verb
            and not self.awaited
            and (word.key.startswith("un") or self.at + 1 == self.end)
        ):
            clause.qualities += (Quality(word.key, word.text),)
            self.at += 1
            return True
        rests = not (clause.objects or clause.links) and self.verb_class(clause.verb) in ("go", "stay")
        if word.adjective or (self.awaited and not rests) or not (target or rests):
            return False
        inner = Clause("participle", target or clause.subject, passive=True)
        if not self._embed(clause, inner):
            return False
        self.delegate(clause, inner)
        if rests and self.verb_class(clause.verb) == "stay" and not inner.find("by"):
            clause.complements, clause.links = clause.complements[:-1], inner.links
        return True

    def delegate(self, clause: Clause, inner: Clause) -> None:
        """Whoever "had it carried upstairs" did not hold it; whoever "wanted it brought" only meant that."""
        if clause.verb in ("have", "get"):
            clause.objects = ()
        elif clause.verb in self.usage["causing"]:
            inner.link = "to"

    def _after_preposition(self, clause: Clause) -> bool:
        word, following, after = self.word, self.peek(), self.peek(2)
        if not following.forms & GERUND or following.capital:
            return False
        if following.noun or following.adjective:
            if not (self.opens_object(self.at + 2) and following.known_verb) or self.starts_clause(
                self.at + 2
            ):
                return False
        elif not (
            following.tag or after.tag or after.capital or after.plural or word.key in CLAUSE_PREPOSITIONS
        ):
            return False
        self.at += 1
        persuaded = word.key in ("into", "from", "out of") and clause.objects and is_being(clause.objects[0])
        return self._embed(clause, Clause(word.key, clause.objects[0] if persuaded else clause.subject))

    def _reports(self, clause: Clause) -> bool:
        return (
            self.verb_class(clause.verb) in ("say", "know")
            or clause.verb in self.lexicon.classes["reporting"]
            or clause.verb in self.usage["telling"]
            or any(quality.adjective in self.usage["attitude"] for quality in clause.qualities)
        )

    def _report(self, clause: Clause) -> bool:
        if self.word.key == "that" and self.clause_at(self.at + 1) and not self._is_determiner():
            if self.gives_result():
                return False
            self.at += 1
        elif (
            clause.links
            or not (self._reports(clause) or clause.particles == ("out",))
            or not self._report_follows(clause)
        ):
            return False
        self.depth += 1
        clause.complements += self.clauses("that")
        self.depth -= 1
        return True

    def gives_result(self) -> bool:
        """Whether the "that" at the position goes with an earlier "so": "so tired that she left"."""
        for word, following in pairwise([*self._before(8), self.word]):
            text = word.text.lower()
            if text.startswith(("such", "so m")) or (
                text == "so" and (following.adjective or following.key.endswith("ly"))
            ):
                return following.adjective not in self.usage["attitude"]
        return False

    def _is_determiner(self) -> bool:
        """Whether "that" goes with the noun after it, as in "said that box was hers"."""
        following = self.peek()
        return bool(following.noun) and not (
            following.plural or following.capital or following.noun == "abstract"
        )

    def _report_follows(self, clause: Clause) -> bool:
        """Whether a clause with no "that" follows; "sees the cat and the dog is red" has none."""
        start = self.at
        verb_at = self.starts_clause(start)
        if self.awaited == "verb" and not self.verb_later(verb_at + 1):
            return False
        if (
            not verb_at
            or self.words[verb_at - 1].key == ","
            or (clause.objects and clause.verb not in self.usage["telling"])
        ):
            return False
        if clause.verb in self.usage["object participle"]:
            verb = self.words[verb_at]
            passive = verb.forms & PARTICIPLE and not verb.tag and not self.opens_object(verb_at + 1)
            if passive and (self.verb_class(verb.verb) in (*MOVING, "stay") or self.word.key in ("a", "an")):
                return self.word.tag == "pronoun" and self.word.key != "it"
        if clause.particles == ("out",) and clause.verb not in ("turn", "find", "point", "work", "figure"):
            return False
        if self.word.key == "there":
            return True
        first = self.phrase("subject", coordinate=False)
        joined = self.word.key in ("and", "or")
        self.at = start
        return first is not None and not (
            joined and clause.verb in ("see", "know", "find", "hear", "feel", "fear")
        )

    def _indirect_question(self, clause: Clause) -> bool:
        """ "Asked who had it", "laid out what we knew", "stayed where she was". None of it is stated."""
        start, word = self.at, self.word
        kind = self.verb_class(clause.verb, next(iter(clause.particles), "")) or self.verb_class(clause.verb)
        if word.tag != "question word":
            if not self._reports(clause) or (word.key == "when" and clause.verb not in ("ask", "wonder")):
                return False
            if word.key == "if" and clause.objects and clause.verb != "ask":
                return False
        elif (
            word.key in ("what", "which", "who")
            and kind in (*MOVING, "have", "swap")
            and not (
                clause.particles
                or self.peek(-1).key in ("idea", "clue")
                or self._reports(clause)
                or self.peek().key == "to"
            )
        ):
            return False
        self.at += 1
        asked = Phrase("question", determiner=word.key)
        if word.key in ("which", "what", "whose", "how") and not self.starts_clause(self.at):
            self.accept("many", "much")
            self._noun(Phrase("noun", determiner="the"), "subject")
            asked.of = self.phrase("subject") if self.accept("of") else None
        self.depth += 1
        if self.accept("to"):
            self._embed(clause, Clause("whether", clause.subject))
        elif self.word.tag not in ("punctuation", "conjunction"):
            found = self.clauses("whether", Clause(subject=asked))
            clause.complements += found
            self.at = self.at if found else start
        self.depth -= 1
        if self.at > start and word.key == "where" and kind in ("go", "put", "carry", "lead", "send"):
            clause.unsure = "the place after 'where' is the one last spoken of" * (clause.verb != "leave")
            clause.links = tuple(link for link in clause.links if link.object or link.heading)
        return self.at > start

    def _embed(self, clause: Clause, inner: Clause) -> bool:
        if not self.verb_group(inner):
            return False
        self.depth += 1
        inner.past = clause.past
        self.complements(inner)
        clause.complements.append(inner)
        self._share_place(clause, inner)
        while (parallel := self._parallel(inner)) is not None:
            inner = parallel
            clause.complements.append(inner)
        self.depth -= 1
        return True

    def _share_place(self, clause: Clause, inner: Clause) -> None:
        """Give the verb the place that stands after the clause which it governs."""
        kind = self.verb_class(clause.verb)
        if clause.links:
            return
        if kind in ("put", "leave") and not inner.objects:
            # In "left it to cool on the rack", the rack is where it was left.
            if clause.objects or clause.passive or inner.link == "participle":
                clause.links, inner.links = inner.links, ()
        elif kind == "go" and inner.link == "without" and inner.find(*TOWARD):
            clause.links, inner.links = inner.links, ()
        elif kind == "go" and not clause.objects and (inner.link == "to" or self._is_outing(clause, inner)):
            # Whoever "went to lie down in the den" went to the den.
            clause.links = tuple(
                Link("to", link.object)
                for link in inner.links[:1]
                if link.preposition in ("in", "at") and link.object and link.object.noun == "place"
            )

    def _is_outing(self, clause: Clause, inner: Clause) -> bool:
        return clause.verb == "go" and inner.link == "participle" and not inner.objects

    def _parallel(self, inner: Clause) -> Clause | None:
        """A second infinitive or participle, after "and" or a comma."""
        start = self.at
        comma = self.accept(",")
        conjunction = self.accept("and", "or")
        index = self.skip_adverbs(self.at)
        word = self.words[index]
        wanted = PARTICIPLE if inner.passive else BASE if inner.link in ("to", "that", "whether") else GERUND
        fits = word.known_verb and word.forms & wanted > 0 and not word.capital
        if wanted == BASE:
            # "Put" may be a second past, but after "meant to go and" or "let her go and" it is not.
            listed = bool(conjunction) != bool(comma) and not (comma and self.awaited)
            fits = (
                fits
                and listed
                and (not word.forms & (PAST | THIRD) or (not inner.links and inner.link == "to"))
            )
        else:
            fits = (
                fits
                and bool(conjunction)
                and not comma
                and not (inner.passive and self.opens_object(index + 1))
            )
            fits = fits and not (inner.passive and self.verb_class(word.verb) not in MOVING)
        if fits and self.depth <= _DEEPEST:
            found = Clause(inner.link, inner.subject, negated=inner.negated, passive=wanted == PARTICIPLE)
            self.verb_group(found)
            found.past = inner.past
            self.complements(found)
            return found
        if (
            conjunction == "and"
            and not comma
            and inner.links
            and not word.verb
            and not self.clause_at(self.at)
        ):
            rest = self.gapped("and", inner)
            if rest is not None and rest.subject is inner.subject:
                rest.link = inner.link
                return rest
        self.at = start
        return None
