"""Relative clauses."""

from abc import abstractmethod

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.frames import FROM
from kg.language.grammar.gaps import INTRANSITIVE, GapParser, fill_gap, open_slot
from kg.language.grammar.governed import MOVING
from kg.language.grammar.names import is_being
from kg.language.grammar.nouns import Role
from kg.language.grammar.syntax import BEINGS, Clause, Link, Phrase
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

_RELATIVE_WORDS = ("who", "which", "that", "whose", "where")
_CIRCUMSTANCES = ("way", "place", "time", "day", "moment", "reason", "night", "year", "morning")


class RelativeParser(GapParser):
    """Reads the clauses that hang on a noun."""

    @abstractmethod
    def clause(self, link: str, previous: Clause | None) -> Clause | None:
        """One clause."""

    def relative_clauses(self, head: Phrase, role: Role) -> bool:
        """Attach "who left", ", which she hid", "she had found" or "grown by Kit" to `head`."""
        if self.depth > 8 or (role == "before predicate" and self.word.key not in ("that", "who", "which")):
            return False
        start, awaited = self.at, self.awaited
        comma = bool(self.accept(","))
        if role in ("subject", "before base"):
            self.awaited = "comma" if comma else "verb"
        self.depth += 1
        found = self._relative(head, role, comma)
        self.depth -= 1
        self.awaited = awaited
        if not found:
            return self._back_to(start)
        naming = found[0]
        named = (
            naming.verb in ("call", "name", "nickname", "christen")
            and len(naming.objects) == 2
            and naming.objects[0].form == "name"
        )
        if named and head.form == "noun":
            head.alias, found = naming.objects[0], found[1:]
        head.clauses += tuple(found)
        self.at += comma and role == "subject" and self.word.key == ","
        return True

    def _relative(self, head: Phrase, role: Role, comma: bool) -> list[Clause]:
        word, following = self.word, self.peek()
        if following.key == "of" and self.peek(2).key in ("which", "who") and word.tag != "preposition":
            return self._partitive(head, role, comma)
        preposition = word.key if word.tag == "preposition" and following.key in ("who", "which") else ""
        self.at += bool(preposition)
        word = self.word
        if word.key in _RELATIVE_WORDS:
            if not self._can_hang(head, comma):
                return []
            self.at += 1
            if word.key == "whose":
                owned = self._noun(Phrase("noun", owner=head), "subject")
                self._apposition(owned, "subject")
                return self._relative_body(owned, "", role, comma)
            preposition = "where" if word.key == "where" else preposition
            return self._relative_body(head, preposition, role, comma, sure=word.key != "that")
        if preposition or comma:
            return []
        indefinite = head.form == "pronoun" and head.key.endswith(("thing", "one"))
        indefinite = indefinite or (
            head.determiner == "all"
            and self.peek(-2).verb == "be"
            and self.peek(-1).key == "all"
            and word.key in SUBJECT_PRONOUNS
        )
        if not indefinite and (head.form != "noun" or head.clauses or not (head.words or head.number)):
            return []
        if word.verb and not word.tag and not word.capital:
            return self._reduced(head, role)
        contact = role != "fronted" and (head.determiner or head.owner or indefinite or head.plural)
        if (
            contact
            and (word.key in SUBJECT_PRONOUNS or self.opens_object(self.at))
            and self.starts_clause(self.at)
        ):
            return self._relative_body(head, "", role, False, sure=False)
        return []

    def _partitive(self, head: Phrase, role: Role, comma: bool) -> list[Clause]:
        """ "All of which", "two of whom"."""
        word = self.word
        if not (head.plural or head.number) or not (
            word.number or word.tag == "determiner" or word.key == "none"
        ):
            return []
        self.at += 3
        if word.key in ("all", "both", "each"):
            return self._relative_body(head, "", role, comma)
        determiner = "" if word.number else "no" if word.key == "none" else word.key
        return self._relative_body(Phrase("noun", (), determiner, word.number, of=head), "", role, comma)

    def _can_hang(self, head: Phrase, comma: bool) -> bool:
        """Whether the relative word at the position fits this noun."""
        key = self.word.key
        if head.form == "pronoun" and not head.key.endswith(("one", "thing")):
            return False
        first = head.words[0] if head.words else None
        personal = head.noun == "person" or (
            head.form == "name" and first is not None and bool(first.first_name)
        )
        if key == "that":
            told = (is_being(head) or head.form == "pronoun") and any(
                word.verb in self.usage["telling"] for word in self._before(5)
            )
            told = told or self.gives_result()
            return not comma and head.form != "name" and not (told and self.starts_clause(self.at + 1))
        if key in ("who", "whose"):
            return (
                head.noun in ("", *BEINGS)
                or (key == "whose" and self.depth < 3)
                or head.of is not None
                or head.alias is not None
                or not comma
            )
        if key == "which":
            return not (personal and comma and head.determiner not in ("a", "an"))
        return key != "where" or comma or (not personal and head.noun not in ("thing", "animal"))

    def distant_relative(self, clause: Clause) -> bool:
        """Attach a relative clause after a comma to an earlier phrase: "gave it to Kit, which he hid"."""
        key = self.peek(self.word.tag == "preposition").key
        if key not in ("who", "which", "where", "whose") or self.awaited == "comma":
            return False
        start = self.at
        self.at -= 1
        for phrase in reversed(clause.phrases()[clause.subject is not None :]):
            if self.relative_clauses(phrase, "object"):
                return True
        self.at = start
        if self.word.key != "which":
            return False
        # It is about the whole clause, as in "she left, which annoyed Kit", or about an earlier "it".
        self.at += 1
        things = [phrase for phrase in clause.objects if phrase.key in ("it", "them")]
        head = things[0] if things and self.starts_clause(self.at) else Phrase("question", determiner="which")
        self.depth += 1
        found = self._relative_body(head, "", "object", True) if self.depth < 8 else []
        self.depth -= 1
        if head.form == "question":
            for inner in found:
                inner.link = "whether"
                inner.objects = tuple(phrase for phrase in inner.objects if phrase is not head)
            clause.complements += found
        else:
            head.clauses += tuple(found)
        return bool(found) or self._back_to(start)

    def rehang(self, clause: Clause, link: Link) -> None:
        """In "took a key from the shelf, which she gave to Kit", it is the key that she gave."""
        near, thing = link.object, clause.objects[-1]
        if near is None or is_being(near) or is_being(thing) or thing.noun == "place":
            return
        fixed = near.noun == "place" or (near.noun in ("furniture", "container") and link.preposition in FROM)
        first = near.clauses[0]
        moved = near in first.objects or (first.passive and first.subject is near)
        if not (fixed and moved and self.verb_class(first.verb) in MOVING) or first.verb == "find":
            return
        for inner in near.clauses:
            inner.retarget(near, thing)
            if near.noun == "container":
                inner.unsure = f"'which' is the {thing.text}, not the {near.text}"
        thing.clauses, near.clauses = thing.clauses + near.clauses, ()

    def trailing_participle(self, clause: Clause) -> bool:
        """Attach a participle after a comma to the object: "gave her a ring, made in Rome"."""
        word, subject = self.word, clause.subject
        last = clause.links[-1].object if clause.links else None
        thing = clause.objects[-1] if clause.objects else last if last and last.noun == "thing" else None
        if thing is None or word.tag or word.capital or self.awaited in ("comma", "verb") or self.depth > 8:
            return False
        kind = self.verb_class(word.verb)
        if word.forms & GERUND:
            seen = clause.verb in ("find", "see", "notice", "spot", "discover", "hear", "leave")
            fits = seen and not clause.links and (kind == "stay" or is_being(thing)) and thing.noun != "place"
            fits = fits and kind not in (*MOVING, "go", "leave", "say", "know", "intend", "have")
        else:
            fits = (
                word.forms & PARTICIPLE > 0 and kind in (*MOVING, "make") and self.peek().tag == "preposition"
            )
            fits = (
                fits
                and self.peek().key not in ("up", "down", "off", "over")
                and (thing.form == "noun" or thing.key in ("it", "them"))
            )
            fits = fits and subject is not None and not is_being(thing) and thing.noun != "place"
            listed = (
                word.forms & PAST
                and self.peek().key != "by"
                and any(later.key == "and" for later in self.words[self.at : self.at + 12])
            )
            fits = fits and not listed and not self.verb_class(word.verb, self.peek().key).startswith("go")
        if not fits or clause.verb == "be" or clause.qualities:
            return False
        start = self.at
        inner = self._reduced_body(thing)
        if inner.objects and inner.passive:
            return self._back_to(start)
        thing.clauses += (inner,)
        return True

    def _reduced(self, head: Phrase, role: Role) -> list[Clause]:
        """A relative clause with no "that is": "the key found by Kit", "the man holding it"."""
        word, following = self.word, self.peek()
        before_verb = role in ("subject", "before base")
        if word.forms & GERUND:
            if not (
                word.key == "belonging" or (before_verb and word.known_verb) or self._describes_place(head)
            ):
                return []
        elif (
            not word.forms & PARTICIPLE
            or self.opens_object(self.at + 1)
            or self.depth > 4
            or (
                self.verb_class(word.verb) in INTRANSITIVE
                and word.forms & PAST
                and (before_verb or following.key != "by")
            )
            or (not before_verb and not self._is_passive_after_object(role))
        ):
            return []
        # Things make nothing, so in "toys made of wood float" a main verb is sure to come.
        made = (word.key, following.key) in (("made", "of"), ("made", "from")) or (
            self.needs_agent(word) and following.tag == "preposition" and head.noun in ("thing", "container")
        )
        if before_verb and not (
            head.form == "pronoun" or made or self.verb_later(self.at + 1 + (following.tag != "auxiliary"))
        ):
            return []
        start = self.at
        inner = self._reduced_body(head)
        if before_verb:
            if any(passed.key == "," for passed in self.words[start : self.at]) and not self._has_aside(
                inner
            ):
                return []
            resumed = self.word.key == "," and self.words[self.at - 1].key != "," and self._has_aside(inner)
            self.at += resumed
            said = inner.links or inner.objects or inner.particles or inner.times or inner.adverbs
            verb = self.words[self.skip_adverbs(self.at)]
            if not said or not (
                self.is_finite(self.skip_adverbs(self.at))
                or (verb.known_verb and verb.forms & (BASE if head.plural else THIRD))
            ):
                return []
        return [] if inner.passive and inner.objects else [inner]

    def _describes_place(self, head: Phrase) -> bool:
        """Whether the gerund says where the noun before it is: "gave it to the man sitting opposite"."""
        after_preposition = any(word.tag == "preposition" for word in self._before(len(head.words) + 2)[:1])
        stays = self.verb_class(self.word.verb) in ("stay", "contain") or self.word.verb in ("hang", "lean")
        return (
            after_preposition
            and stays
            and head.noun != "place"
            and self.peek(-len(head.words) - 2).key != "with"
        )

    def _has_aside(self, clause: Clause) -> bool:
        last = clause.links[-1].object if clause.links else None
        return last is not None and (
            last.alias is not None or any(c.link == "relative" for c in last.clauses)
        )

    def _is_passive_after_object(self, role: Role) -> bool:
        word, following = self.word, self.peek()
        if role != "object" or word.adjective:
            return False
        if following.key in ("by", "like") or (not word.forms & PAST and following.tag != "genitive"):
            return following.tag != "" and (self.awaited != "verb" or not word.forms & PAST)
        if self.awaited or following.tag not in ("preposition", "adverb", "particle", "place adverb"):
            return False
        return (
            self.verb_class(word.verb) in (*MOVING, "make", "other", "leave", "have") and self._after_verb()
        )

    def _reduced_body(self, head: Phrase) -> Clause:
        gerund = self.word.forms & GERUND > 0
        inner = Clause("restrictive", head, passive=not gerund, progressive=gerund)
        self.depth += 1
        self.verb_group(inner)
        inner.past = inner.passive
        self.complements(inner)
        self.depth -= 1
        return inner

    def _relative_body(
        self, head: Phrase, preposition: str, role: Role, comma: bool, *, sure: bool = True
    ) -> list[Clause]:
        """The clauses after a relative word. Unless `sure`, they are relative only if they lack a phrase."""
        index = self.skip_adverbs(self.at)
        word = self.words[index]
        unmarked = self.peek(-1).key != "that" and not sure
        is_subject = not (preposition or unmarked) and (
            self.is_finite(index)
            or bool(
                word.verb
                and not word.capital
                and (self.peek(-1).key == "who" or not self.starts_clause(self.at))
            )
        )
        is_subject = is_subject or (not (preposition or unmarked) and self._agrees_with(head, index, role))
        if not (is_subject or self.clause_at(self.at) or self.word.key == ","):
            return []
        is_subject = is_subject or (self.word.key == "," and not preposition and self._verb_after_aside())
        antecedent = Clause(subject=head) if is_subject else None
        gap_depth, self.gap_depth = self.gap_depth, -1 if is_subject or preposition else self.depth
        if comma or role == "subject":
            found = self.clauses("relative", antecedent)
        else:
            found = [clause] if (clause := self.clause("relative", antecedent)) else []
        self.gap_depth = gap_depth
        if not (sure or is_subject or not found or head.key in _CIRCUMSTANCES):
            strict = unmarked and role != "subject" and self._may_run_on()
            closed = not unmarked and role == "subject" and self.is_finite(self.skip_adverbs(self.at))
            strict = strict or (
                head.noun == "abstract"
                and not unmarked
                and found[0].verb not in ("have", "make", "do")
                and self.verb_class(found[0].verb) != "other"
            )
            if (
                not closed
                and (unmarked or strict or found[0].objects)
                and not self.has_gap(found[0], strict=strict)
            ):
                return []
        for position, clause in enumerate(found):
            clause.link = "relative" if comma else "restrictive"
            if preposition:
                clause.links += (Link("at" if preposition == "where" else preposition, head),) * (
                    not position
                )
            elif is_subject or (position and not self._shares_gap(clause)):
                continue
            elif head.key not in _CIRCUMSTANCES or open_slot(clause):
                fill_gap(clause, head)
        return found

    def _agrees_with(self, head: Phrase, index: int, role: Role) -> bool:
        """Whether what may be a noun is the verb: "anything that lives in it", "things that float are"."""
        word, following = self.words[index], self.words[index + 1]
        if not word.known_verb or word.capital:
            return False
        if not head.plural:
            return word.forms & THIRD > 0 and following.tag == "preposition" and following.key != "of"
        has_verb = following.forms & (PAST | THIRD) and not following.noun and following.key != "are"
        return role == "subject" and word.forms & BASE > 0 and not has_verb

    def _shares_gap(self, clause: Clause) -> bool:
        """Whether the second verb of "which she bought and wrapped" has the same object as the first."""
        departs = clause.verb == "leave" and (not clause.links or clause.find("for") is not None)
        return self.has_gap(clause, strict=False) and not departs

    def _verb_after_aside(self) -> bool:
        """Whether the position opens the aside in "who, feeling cold, left"."""
        for index in range(self.at + 2, min(self.end, self.at + 20)):
            if self.words[index].key == ",":
                return self.is_finite(self.skip_adverbs(index + 1))
        return False

    def _may_run_on(self) -> bool:
        """Whether a new clause could start here with no comma or conjunction before it."""
        return self.awaited == "clause" or self.caseless
