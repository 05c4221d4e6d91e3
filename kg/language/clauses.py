"""Clauses, and how they are joined into a sentence."""

from dataclasses import replace

from kg.language.cursor import SUBJECT_PRONOUNS
from kg.language.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD
from kg.language.phrases import BEINGS, Role
from kg.language.predicates import CLAUSE_PREPOSITIONS, PredicateParser
from kg.language.syntax import Clause, Link, Phrase, Quality

COORDINATING = ("", ",", "and", "but", "or", "so", "yet", "nor", "then", ";")
ONLY_SUBJECT = "only (of the subject)"
_DEEDS = ("go", "take", "give", "put", "sell", "buy", "carry", "lend", "drop", "leave")
_FINITE_LINKS = ("and", "but", "or", "so", "relative", "that")
_RELATIVE_WORDS = ("who", "which", "that", "whose", "where")


class ClauseParser(PredicateParser):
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

    def fronted(self, clause: Clause) -> None:
        """Attach the adverbs and phrases that come before the subject."""
        while self.at < self.end:
            word = self.word
            if word.key in ("there", "here") and self.is_finite(self.skip_adverbs(self.at + 1)):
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
            return link if link is not None and link.heading else self._nothing(start)
        if self.peek().key in ("there", "here"):
            self.at += 2
            return Link("via")
        link = self.link("before predicate" if self.peek().capital and self.peek(2).capital else "fronted")
        if link is not None and link.preposition == "with" and link.object is not None:
            self._absolute(link.object)
        return link if link is not None and (link.object or link.heading) else self._nothing(start)

    def _nothing(self, position: int) -> None:
        self.at = position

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
            clause.link, clause.verb, clause.subject = "participle", "be", previous and previous.subject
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


def _give_subject(clause: Clause, subject: Phrase | None) -> None:
    clause.subject = subject
    for inner in clause.complements:
        inner.subject = inner.subject or subject
