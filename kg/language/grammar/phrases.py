"""Noun phrases and prepositional phrases."""

from abc import abstractmethod

from kg.language.grammar import headings
from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.lookahead import LookaheadParser
from kg.language.grammar.names import is_being
from kg.language.grammar.nouns import Role
from kg.language.grammar.syntax import BEINGS, Link, Phrase
from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD, Word

_MOST_NESTING = 12
_NO_MODIFIER = ("conjunction", "auxiliary", "modal", "adverb", "time", "particle", "subordinator", "negation")
_PICKING = ("from", "in", "on", "at", "with", "near", "beside", "under", "behind", "for", "by")


class PhraseParser(LookaheadParser):
    """Reads noun phrases. The clauses inside them are left to the subclass."""

    def __init__(self, words: list[Word], lexicon: Lexicon, stop: Word) -> None:
        super().__init__(words, lexicon, stop)
        self._tries = 100 + 10 * len(words)

    @abstractmethod
    def relative_clauses(self, head: Phrase, role: Role) -> bool:
        """Attach the relative clause at the position to `head`, if there is one."""

    def phrase(self, role: Role, coordinate: bool = True) -> Phrase | None:
        """A noun phrase with its modifiers, or several joined by "and" or "or"."""
        start = self.at
        key = self.words[start].key
        opener = key if key in ("either", "neither", "both") else ""
        if opener and self.opens_object(start + 1):
            self.at += any(word.key in ("or", "nor", "and") for word in self.words[start + 2 : start + 12])
        first = self._modified(role)
        if first is not None and coordinate and self.word.key in (",", "and", "or", "nor"):
            first = self._coordinated(first, role, opener)
        if first is None:
            self.at = start
        return first

    def _coordinated(self, first: Phrase, role: Role, opener: str) -> Phrase:
        parts, joined, end, conjunction = [first], 1, self.at, ""
        while self.word.key in (",", "and", "or", "nor"):
            self.accept(",")
            word = self.accept("and", "or", "nor")
            after_comma = self.words[self.at - 1 - bool(word)].key == ","
            if (
                (after_comma and role == "fronted")
                or (conjunction and (after_comma or not word))
                or (after_comma and word and len(parts) == 1 and not parts[0].alias)
            ):
                break
            if word == "or" and parts[-1].number and not parts[-1].words and self.word.number:
                # "Two or three stamps" are some stamps.
                vague = self._modified(role) or parts[-1]
                vague.number, vague.determiner, parts[-1], end = None, "some", vague, self.at
                first = parts[0]
                continue
            self.at += bool(word) and self.word.key == "also"
            if not self._continues_list(role, bool(word)) or (part := self._modified(role)) is None:
                break
            if role == "object" and self._opens_gapped(first, part):
                break
            if not part.determiner and not part.owner and part.form == "noun" and (part.noun or part.alias):
                part.owner = parts[-1].owner if part.kin or parts[-1].noun not in BEINGS else None
                part.owner = parts[-1] if part.kin and part.alias and parts[-1].form == "name" else part.owner
                part.determiner = parts[-1].determiner if not parts[-1].plural and not part.plural else ""
            parts.append(part)
            if word:
                joined, end, conjunction = len(parts), self.at, word
        self.at = end
        if joined == 1 or (
            joined == 3 and parts[2].determiner == "all" and not (parts[2].words or parts[2].of)
        ):
            # "The box, key and all" is the box.
            return first
        if joined == 2 and parts[1].key == "nothing" and self.peek(-1).key in ("else", "more"):
            return first
        if first.number == joined - 1 > 1 and first.form == "noun" and first.plural and role == "object":
            listed = self._itemised(first, parts[1:joined])
            if listed is not None:
                return listed
        if (
            first.key in ("twin", "twins")
            and joined == 3
            and all(
                part.determiner == "a" and part.key in ("boy", "girl", "son", "daughter")
                for part in parts[1:3]
            )
        ):
            # "Twins, a girl and a boy" are two children.
            parts, joined = parts[1:], 2
        if (
            first.form == "name"
            and len(first.words) == 1
            and first.key.rstrip(".") in ("mr", "mrs")
            and len(parts[1].words) > 1
        ):
            # "Mr and Mrs Hill" share their surname.
            first.words += parts[1].words[1:]
        child = parts[1]
        if (
            joined == 2
            and first.form == "name"
            and child.owner is not None
            and child.owner.form == "name"
            and child.kin in ("son", "daughter", "child")
            and (role != "subject" or self.word.key in ("is", "was", "has", "are"))
            and conjunction == "and"
        ):
            # "Ola and Kit's son" is the son of both.
            child.owner = Phrase("group", plural=True, parts=(first, child.owner))
            return child
        negative = "no" if opener == "neither" or conjunction == "nor" else ""
        group = Phrase(
            "group", (), negative, plural=True, parts=tuple(parts[:joined]), either=conjunction == "or"
        )
        self.relative_clauses(group, role)
        last = group.parts[-1]
        if role == "subject" and last.form == "name" and last.clauses and last.clauses[0].subject is last:
            # "Ola and Kit, who had been in the den, ...": the relative clause is about both.
            group.clauses, last.clauses = last.clauses, ()
            for clause in group.clauses:
                clause.retarget(last, group)
        elif (
            role == "subject"
            and last.links
            and not any(part.links or is_being(part) for part in group.parts[:-1])
        ):
            # "The pen and the key on the desk" are both there.
            group.links, last.links = last.links, ()
        return group

    def _opens_gapped(self, first: Phrase, part: Phrase) -> bool:
        """Whether the phrase after "and" has an object of its own: "gave Ola the pen and Kit the key"."""
        word = self.word
        if not (word.tag in ("determiner", "number") or word.key in ("none", "nothing")) or self.time_at(
            self.at
        ):
            return False
        if is_being(part):
            return not is_being(first) or part.form == "name" != first.form
        # "Holds a pen and the blue one a key".
        return (
            part.determiner == "the"
            and first.determiner != "the"
            and not is_being(first)
            and word.key != "that"
            and not self.starts_clause(self.at)
        )

    def _itemised(self, whole: Phrase, parts: list[Phrase]) -> Phrase | None:
        """ "Two things, a pen and a key" are those; "two children, a boy named Kit and ..." have names."""
        if whole.key in ("thing", "item", "object", "gift", "present", "possession"):
            return Phrase("group", plural=True, parts=tuple(parts))
        names = [part.alias for part in parts if part.alias is not None and part.alias.form == "name"]
        if len(names) < len(parts) or whole.noun not in BEINGS:
            return None
        for name, part in zip(names, parts, strict=True):
            name.alias, part.alias = part, None
        whole.alias = Phrase("group", plural=True, parts=tuple(names))
        return whole

    def _continues_list(self, role: Role, after_conjunction: bool) -> bool:
        word = self.word
        if not self.opens_phrase(self.at) or self.time_at(self.at):
            return False
        if role != "object":
            return word.tag != "" or self.is_name(self.at) or not self.is_finite(self.at)
        if not word.tag and not self.is_name(self.at):
            verbal = word.forms & (PAST | GERUND | PARTICIPLE) or (word.known_verb and not word.noun)
            following = self.peek()
            takes_object = word.verb and self.opens_object(self.at + 1) and not word.kin
            verbal = verbal and not (word.forms & GERUND and word.noun and following.tag == "punctuation")
            goes_on = following.tag in ("preposition", "particle", "place adverb") or word.noun == "abstract"
            if verbal or takes_object or (word.known_verb and goes_on):
                return False
            if word.adjective and not word.noun and following.tag:
                return False
        if (
            word.first_name
            and self.peek().first_name
            and self.peek().capital
            and self.starts_clause(self.at + 1)
        ):
            return True
        verb_at = self.starts_clause(self.at)
        verb = self.words[verb_at]
        # In "with a pen and a key packed in it", nothing packs.
        passive = (
            verb.forms & PARTICIPLE
            and self.needs_agent(verb)
            and self.words[verb_at + 1].tag == "preposition"
            and word.key in ("a", "an", "some")
        )
        # Nor does anything skate in "a helmet and some skates".
        counted = verb_at == self.at + 1 and word.key in ("some", "several", "many") and verb.plural
        new_clause = (
            verb_at and not (passive or counted) and (self.awaited != "verb" or word.key in SUBJECT_PRONOUNS)
        )
        return not new_clause and (after_conjunction or word.key not in SUBJECT_PRONOUNS)

    def _modified(self, role: Role) -> Phrase | None:
        """One noun phrase with what follows its head."""
        self._tries -= 1
        # Each nested clause may be tried in several ways, so past a bound nothing more is nested.
        if self.depth >= (_MOST_NESTING if self._tries > 0 else 2):
            return None
        self.depth += 1
        head = self._possessed(role)
        if head is not None and self.word.key == ":":
            head = self._listed(head, role)
        for _ in range(8):
            if (
                head is None
                or self.at >= self.end
                or not self._may_modify(role)
                or not (
                    self._apposition(head, role)
                    or self.relative_clauses(head, role)
                    or self._link(head, role)
                )
            ):
                break
        self.depth -= 1
        return head

    def _may_modify(self, role: Role) -> bool:
        """A quick look at whether anything after a noun could belong to it."""
        word = self.words[self.at]
        if word.tag == "preposition":
            return (
                role != "object"
                or self.words[self.at + 1].tag == "question word"
                or any(before.key in ("than", "as") for before in self._before(6))
            )
        if word.tag:
            return word.tag not in _NO_MODIFIER or word.capital or word.key == "also"
        # Most subjects are followed by their verb, which is no participle if it is only a past or a present.
        return not (word.known_verb and word.forms in (PAST, THIRD)) or word.capital

    def _listed(self, head: Phrase, role: Role) -> Phrase:
        """ "Three things: a comb, a cup and a key" are just those."""
        start = self.at
        if role == "object" and head.noun not in BEINGS and self.depth < 4 and (head.plural or head.number):
            self.at += 1
            listed = self.phrase("object")
            if listed is not None and listed.parts and self.at >= self.end:
                return listed
        self.at = start
        return head

    def _link(self, head: Phrase, role: Role) -> bool:
        """Attach a prepositional phrase to a subject, whose verb has yet to come, or to "the one"."""
        word = self.word
        if word.tag != "preposition" or head.form == "name":
            return False
        if role not in ("subject", "before base"):
            compared = head.determiner == "the" and self.peek(-len(head.words) - 2).key in ("than", "as")
            if (
                not compared
                or head.links
                or word.key not in _PICKING
                or (head.key != "one" and (word.key in ("for", "by", "at") or self.peek().key != "the"))
            ):
                return False
        elif word.key == "to":
            following = self.peek()
            if (
                following.known_verb
                and following.forms & BASE
                and not following.capital
                and (not following.noun or self.opens_object(self.at + 2))
            ):
                return False
        elif word.key in ("as", "than") and self.starts_clause(self.at + 1) and self.peek().tag == "pronoun":
            return False
        if word.key == "like" and not self.verb_later(self.at):
            return False
        if head.form == "pronoun" and not head.key.endswith(("one", "thing", "body")):
            return False
        start = self.at
        if self.time_at(start) or (link := self.link(role)) is None or link.object is None:
            return self._back_to(start)
        head.links += (link,)
        if any(passed.key == "," for passed in self.words[start : self.at]):
            self._raise_asides(head, link.object)
        return True

    def _raise_asides(self, head: Phrase, inner: Phrase) -> None:
        """In "the plant by the till, which we call Fred,", what stands between commas is about the plant."""
        if is_being(inner) and not is_being(head):
            return
        if inner.alias is not None and head.alias is None and not is_being(inner):
            head.alias, inner.alias = inner.alias, None
        asides = tuple(c for c in inner.clauses if c.link == "relative" and inner in (c.subject, *c.objects))
        if inner.noun in ("place", "furniture") or inner.form == "name":
            for clause in asides:
                clause.retarget(inner, head)
            head.clauses += asides
            inner.clauses = tuple(clause for clause in inner.clauses if clause not in asides)

    def link(self, role: Role = "object", coordinate: bool | None = None) -> Link | None:
        """A preposition or a direction, with its object if one follows."""
        word = self.word
        if self.directed and (
            word.key in headings.OPENERS or word.number or word.key == "a" or headings.heading_of(word.key)
        ):
            found = headings.match_heading(self.words, self.at)
            if found is not None:
                heading, self.at, has_landmark = found
                return Link("", self.phrase(role, coordinate is not False) if has_landmark else None, heading)
        if word.tag != "preposition" and word.key not in ("before", "after", "until", "since"):
            return None
        self.at += 1
        if word.key == "between":
            return Link(word.key, self.phrase("object"))
        if (
            self.word.tag == "place adverb"
            and word.key in ("at", "from", "for", "toward", "near")
            and not self.peek().noun
        ):
            self.at += 1
            return Link("to" if word.key == "at" else word.key, Phrase("noun", (self.peek(-1),), "the"))
        self.at += self.is_hedge(self.at)
        sided = self.directed and any(
            before.tag in ("possessive", "genitive") and headings.heading_of(self.words[index + 1].key)
            for index, before in enumerate(self.words[self.at : self.at + 3], self.at)
        )
        if coordinate is None:
            coordinate = role == "object" and not sided
        timed = self.time_at(self.at) and not self.word.noun
        alone = (
            self._is_subject_pronoun(self.at) and self.peek().key != "and" and word.key not in ("than", "as")
        )
        target = None if timed or alone else self.phrase(role, coordinate)
        if target is not None and word.key in ("to", "on", "at") and target.owner is not None:
            side = headings.combine([part for w in target.words if (part := headings.heading_of(w.key))])
            if (
                side
                and (side.east or side.compass)
                and (target.key == "side" or headings.heading_of(target.key))
            ):
                return Link("", target.owner, side)
        return Link(word.key, target)
