"""Clauses, and how they are joined into a sentence."""

from dataclasses import replace

from kg.language.grammar.nouns import BEINGS
from kg.language.grammar.predicates import CLAUSE_PREPOSITIONS
from kg.language.grammar.subjects import COORDINATING, SubjectParser
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import GERUND

_DEEDS = ("go", "take", "give", "put", "sell", "buy", "carry", "lend", "drop", "leave")


class ClauseParser(SubjectParser):
    """Reads a sentence as a list of clauses. What it cannot follow becomes a clause with no verb."""

    def sentence(self) -> list[Clause]:
        """All the clauses of the sentence, in the order of telling."""
        found: list[Clause] = []
        waiting: list[Clause] = []
        main: Clause | None = None
        while self.at < self.end:
            start = self.at
            link = self._connective()
            joined = any(word.tag == "conjunction" or word.key == ";" for word in self.words[start : self.at])
            if self.at >= self.end:
                break
            after_comma = self.words[self.at - 1].key == "," or self.words[self.at - 2].key == ","
            latest = next((clause for clause in reversed(found[-3:]) if clause.verb), None)
            subordinate = latest is not None and latest.link not in COORDINATING
            after_comma = after_comma or (
                latest is not None
                and latest.link == "participle"
                and self.is_finite(self.skip_adverbs(self.at))
            )
            clause = self.clause(link, main if subordinate and after_comma and main else latest)

            if clause is None:
                self._skip(found, link)
                continue
            clause.fronted = (main is None or joined) and clause.link not in COORDINATING
            if clause.subject is None and clause.link not in COORDINATING and not clause.existential:
                waiting.append(clause)
            elif clause.link in COORDINATING:
                if latest is not None and latest.fronted and link in ("and", "or") and not after_comma:
                    clause.link, clause.fronted = ("or " if link == "or" else "") + latest.link, True
                else:
                    main = clause
                    for participle in waiting:
                        _give_subject(participle, clause.subject)
                    waiting.clear()
            found.append(clause)
        return found

    def _connective(self) -> str:
        link = ""
        while self.at < self.end:
            word = self.word
            if (
                word.key in ("instead of", "without", "on", "by", "despite")
                and self.peek().forms & GERUND
                and not self.peek().noun
                and self.opens_phrase(self.at + 2) | bool(self.peek(2).tag)
            ):
                link = word.key
            elif word.key == "than" and self.starts_clause(self.at + 1):
                link = "and"
            elif word.tag == "subordinator" or word.key == "as":
                is_clause = word.key not in CLAUSE_PREPOSITIONS or self.starts_clause(self.at + 1)
                if self.time_at(self.at) or not (is_clause or self.peek().forms & GERUND):
                    break
                link = "and" if word.key == "when" and link == "," and self.time_at(self.at - 3) else word.key
            elif word.key == "neither" and self.peek().tag in ("auxiliary", "modal"):
                link = "nor"
            elif word.tag == "conjunction" or (
                word.key == "for" and link == "," and self.starts_clause(self.at + 1)
            ):
                link = "because" if word.key == "for" else word.key
            elif word.tag in ("punctuation", "quote"):
                link = link or ("," if word.key == "," else ";" if self.at else "")
            else:
                break
            self.at += 1
        return link

    def _skip(self, found: list[Clause], link: str) -> None:
        """Pass over a phrase or a word that fits nowhere, keeping what it refers to."""
        start = self.at
        if not found or found[-1].verb or link:
            found.append(Clause(link))
        gap = found[-1]
        if (phrase := self.phrase("object")) is not None:
            gap.objects += (phrase,)
        elif (prepositional := self.link()) is not None:
            gap.links += (prepositional,)
        elif not self.adverb(gap):
            self.at = start + 1
        gap.skipped = " ".join([gap.skipped, *(word.text for word in self.words[start : self.at])]).strip()[
            :200
        ]

    def clauses(self, link: str, previous: Clause | None = None, embedded: bool = False) -> list[Clause]:
        """The clause at the position, and the verbs after "and" that share its subject."""
        found: list[Clause] = []
        clause = self.clause(link, previous)
        while clause is not None:
            found.append(clause)
            if self.word.key in ("because", "when", "after", "before") and self.starts_clause(self.at + 1):
                subordinator = self.accept(self.word.key)
                clause.complements += filter(None, [self.clause(subordinator, None)])
            verb_next = self.is_finite(self.skip_adverbs(self.at + 1))
            more = verb_next or (embedded and self.word.key == "and" and self.starts_clause(self.at + 1))
            acts = (
                self.verb_class(self.words[self.skip_adverbs(self.at + 1 + (self.peek().key == "had"))].verb)
                in _DEEDS
            )
            inert = (
                clause.subject is not None
                and clause.subject.form == "noun"
                and clause.subject.noun not in BEINGS
            )
            if (
                self.word.key not in ("and", "but")
                or not more
                or (verb_next and acts and (inert or clause.verb == "be") and link == "that")
            ):
                break
            self.at += 1
            clause = self.clause(link, clause)
        return found

    def clause(self, link: str, previous: Clause | None) -> Clause | None:
        """One clause. What it leaves out, it takes from `previous`."""
        start = self.at
        clause = Clause(link)
        if self._after_particle(clause):
            return clause
        self.fronted(clause)

        if self._imperative(clause, start) or self._topicalised(clause):
            return clause
        if self._cleft(clause) or self._after_auxiliary(clause, start):
            return clause
        if self._existential(clause) or self._without_subject(clause, previous):
            return clause
        clause.subject = self.phrase("subject")
        if clause.subject is not None and self.word.key in ("being", "having") and self.verb_group(clause):
            clause.link, clause.past = "participle", previous is None or previous.past
            self.complements(clause)
            return clause
        counted = clause.subject is not None and not clause.subject.words and clause.subject.links
        if (
            clause.subject is not None
            and not (counted and self.word.key in ("called", "named"))
            and self._predicate(clause)
        ):
            return clause
        self.at = start
        gapped = self._gapped(link, previous) if previous is not None else None
        if gapped is None:
            self.at = start
        return gapped

    def _gapped(self, link: str, previous: Clause) -> Clause | None:
        """A clause that leaves out its verb: "and then to the barn", "and Kit to the shed"."""
        if link not in ("and", ",", "but") or not previous.verb:
            return None
        clause = replace(previous, link=link, adverbs=(), times=(), links=(), complements=[], fronted=False)
        clause.negated = False
        while self.adverb(clause) or (self.word.key == "from" and self.peek().key == "there" and self._two()):
            pass
        clause.negated ^= previous.negated and link != "but"
        if self.word.tag not in ("preposition", "particle", "place adverb"):
            first = self.phrase("object", coordinate=False)
            if first is None:
                return None
            if previous.verb == "be" and previous.qualities and link == "and":
                clause.subject, clause.qualities = first, ()
                self.complements(clause)
                return clause if clause.qualities else None
            replaces_subject = first.form == "name" or (first.noun in BEINGS and self.opens_object(self.at))
            if previous.objects and self.opens_object(self.at):
                kept = previous.objects[:-1] if len(previous.objects) == 1 else ()
                clause.objects = (first,) if len(previous.objects) == 2 else kept
                clause.subject = previous.subject if len(previous.objects) == 2 else first
            elif previous.objects and previous.verb != "be" and not (replaces_subject and previous.links):
                clause.objects = (first,)
            elif (
                previous.links
                and not previous.objects
                and clause.has_order("then", "last")
                and not self.word.verb
            ):
                clause.links = (Link(previous.links[0].preposition, first),)
            elif previous.links and self.word.tag == "preposition":
                clause.subject = first
            else:
                return None
        elif not previous.links:
            return None
        elif (
            previous.objects
            and self.words[self.at - 1].key == ","
            and (aside := self.link("fronted")) is not None
        ):
            # "Bought a pen from Kit and, at the next stall, a key".
            other = self.phrase("object") if self.accept(",") else None
            clause.objects, clause.links = (other,) if other else previous.objects, (aside,)
        self.complements(clause)
        if clause.objects is not previous.objects and not clause.links and previous.links and link == ",":
            return None
        return clause if clause.links or clause.objects is not previous.objects else None

    def _two(self) -> bool:
        self.at += 2
        return True


def _give_subject(clause: Clause, subject: Phrase | None) -> None:
    clause.subject = subject
    for inner in clause.complements:
        inner.subject = inner.subject or subject
