"""What follows a verb: its objects, adjectives, particles and phrases."""

from itertools import pairwise

from kg.language.grammar.continuations import ContinuationParser
from kg.language.grammar.frames import FROM, INSIDE, TOWARD
from kg.language.grammar.governed import CLAUSE_PREPOSITIONS, MOVING
from kg.language.grammar.headings import match_heading
from kg.language.grammar.names import is_being
from kg.language.grammar.particles import ENDS
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD

_JOINERS = frozenset([",", "and", "or", "but", "nor"])
_PLACING = (*INSIDE, *TOWARD, *FROM, "beside", "with", "near", "by", "for", "")


class PredicateParser(ContinuationParser):
    """Reads what follows a verb."""

    def complements(self, clause: Clause) -> None:
        """Read all that depends on the verb."""
        start = max(self.at - 1, 0)
        fronted, clause.links = clause.links, ()
        while self.at < self.end:
            before = self.at
            if self.words[before].key in _JOINERS:
                found = self._goes_on(clause)
            else:
                found = self._small_word(clause) or self._governed_clause(clause) or self._argument(clause)
            if not found or self.at == before:
                break
        if clause.verb in self.usage["mended reading"] and not clause.passive:
            self._find_object(clause)
        clause.links += fronted
        clause.words = tuple(self.words[start : min(self.at, start + 12)])

    def _find_object(self, clause: Clause) -> None:
        """Undo a reading that leaves a verb short: "gave her flowers", "put in the key"."""
        if self.words[0].tag == "question word" or clause.link in ("relative", "restrictive"):
            return
        if (
            len(clause.objects) == 2
            and clause.objects[0].key == "it"
            and clause.objects[1].key in ("me", "him", "her", "us")
        ):
            # "Lent it me".
            clause.objects = clause.objects[::-1]
        elif len(clause.objects) == 1 and clause.verb in ("give", "lend", "offer"):
            gift = clause.objects[0]
            uncounted = gift.plural or gift.number or gift.key in self.usage["mass"]
            if (
                gift.owner
                and gift.owner.key == "her"
                and uncounted
                and not (clause.particles or clause.find("to"))
            ):
                clause.objects, gift.owner = (gift.owner, gift), None
        elif not clause.objects and clause.links and clause.links[0].preposition == "in":
            thing = clause.links[0].object
            if thing is not None and (
                thing.noun in ("thing", "")
                or (self.verb_class(clause.verb) == "carry" and thing.noun != "place")
            ):
                clause.objects, clause.links = (thing,), clause.links[1:]
                clause.particles += ("in",)

    def _argument(self, clause: Clause) -> bool:
        word = self.word
        if word.key in CLAUSE_PREPOSITIONS and self._is_conjunction():
            return False
        if word.key == "than" and "no sooner" in clause.adverbs:
            return False
        if self._quality(clause):
            return True
        both = word.key == "both" and any(
            later.key == "and" and (after.tag == "preposition" or bool(clause.objects) or clause.verb == "be")
            for later, after in pairwise(self.words[self.at : self.at + 9])
        )
        if (both or word.key in ("either", "neither")) and self.peek().tag == "preposition":
            clause.negated |= word.key == "neither"
            self.at += 1
        return self._link_argument(clause) or self._object(clause)

    def _link_argument(self, clause: Clause) -> bool:
        start = self.at
        if self.word.key == "than" and self.awaited != "verb" and self.starts_clause(start + 1):
            return self._compared_clause(clause)
        link = self.link()
        if link is None:
            return False
        if link.object is not None and link.object.parts and self._splits(clause, link):
            self.at = start
            link = self.link(coordinate=False) or link
        _lift_items(clause, link)
        if link.preposition in ("with", "along with") and link.object is not None:
            self._absolute(link.object)
        if link.object is not None and link.object.clauses and clause.objects:
            self.rehang(clause, link)
        clause.links += (link,)
        return True

    def _compared_clause(self, clause: Clause) -> bool:
        """ "Had a better day than Kit did": Kit is what it is compared with, and the rest states nothing."""
        self.at += 1
        self.depth += 1
        inner = self.clause("whether", None)
        self.depth -= 1
        clause.links += (Link("than", inner.subject if inner else None),)
        return True

    def _splits(self, clause: Clause, link: Link) -> bool:
        """Whether "in the box and the key" is no group, as "on the shelf" follows: these are two placings."""
        group, word = link.object, self.word
        if group is None or group.either or link.preposition == "between" or self.time_at(self.at):
            return False
        first, last = group.parts[0], group.parts[-1]
        if link.heading is not None:
            return match_heading(self.words, self.at) is not None
        if (
            word.tag != "preposition"
            or word.key not in (*_PLACING, "off")
            or link.preposition not in _PLACING
        ):
            return False
        moved = clause.objects[-1] if clause.objects else clause.subject
        same = word.key == link.preposition
        same = same or (
            word.key in (*FROM, "off") and link.preposition in (*FROM, "off") and last.noun == "thing"
        )
        if same and (clause.objects or clause.passive or is_being(first) != is_being(last)):
            return True
        if (
            moved is None
            or "for" in (word.key, link.preposition)
            or is_being(moved) != is_being(last)
            or link.preposition in (*FROM, "with", "by")
        ):
            return False
        if is_being(last):
            return not is_being(first) and word.key not in ("with", "by", *FROM)
        portable = last.noun == "thing" or (last.noun == moved.noun != first.noun) or last.number is not None
        return (portable or (not last.noun and bool(first.noun))) and word.key not in ("with", "by", *FROM)

    def _object(self, clause: Clause) -> bool:
        word, start = self.word, self.at
        later = bool(clause.objects or clause.links)
        if len(clause.objects) > 1 or self._is_subject_pronoun(start):
            return False
        verbal = not word.tag and word.forms & (PAST | THIRD) and not word.noun and not word.capital
        plural = not word.forms & PAST and not (
            later or self.awaited == "verb" or self.opens_object(start + 1)
        )
        if verbal and not plural and (self.peek().tag or later) and (word.known_verb or word.forms & PAST):
            return False
        main = (
            self.awaited == "verb"
            and later
            and word.known_verb
            and not ((word.noun and not clause.links) or word.adjective or word.capital)
        )
        if (main and not self.verb_later(start + 1)) or (word.key == "that" and self.gives_result()):
            return False
        if self.awaited != "verb" and self._is_next_subject(clause, later or bool(clause.qualities)):
            return False
        found = self.phrase("object")
        if found is None:
            return False
        if later and found.form == "noun" and not self._is_second_object(clause, found):
            self.guess(clause, start, f"'{found.text or found.determiner}' is an object of '{clause.verb}'")
        clause.objects += (found,)
        if found.clauses and self.verb_class(clause.verb) in MOVING:
            _lift_goal(clause, found.clauses[-1])
        if found.clauses and clause.verb in self.usage["causing"] and not later:
            self._lift_errand(clause, found)
        elif (
            (
                found.clauses
                and clause.verb in ("leave", "keep")
                and self._is_reduced(found, found.clauses[-1])
            )
            and self.verb_class(found.clauses[-1].verb) == "put"
            and not found.clauses[-1].find("by")
        ):
            # In "left the key hidden under the mat", the mat is where it was left.
            clause.links, found.clauses = clause.links + found.clauses[-1].links, found.clauses[:-1]
        return True

    def _is_next_subject(self, clause: Clause, complete: bool) -> bool:
        """Whether the phrase at the position is the subject of a new clause, and no object of this one."""
        if not (complete or (self.word.capital and self.at + 2 < self.end) or self.verb_later(self.at + 1)):
            return False
        verb_at = self.starts_clause(self.at)
        if not verb_at or (
            verb_at == self.at + 1 and self.word.tag in ("determiner", "number", "possessive")
        ):
            return False
        verb, last = self.words[verb_at], self.words[verb_at - 1]
        if (
            last.capital
            and not self.word.capital
            and not any(word.kin for word in self.words[self.at : verb_at])
        ):
            # In "failed his class Una went home", the next sentence starts with the name.
            return False
        sure = verb.forms & (PAST | THIRD) > 0 and not verb.forms & (PARTICIPLE | BASE) and not verb.noun
        sure = sure or bool(verb.tag) or (verb.forms & PAST > 0 and self.opens_object(verb_at + 1))
        sure = sure or (self.word.key == "you" and bool(clause.links))
        named = self.words[self.at].capital and not verb.forms & PARTICIPLE
        sure = sure or (named and verb.known_verb and verb.forms & (PAST | THIRD) > 0)
        if complete:
            return sure or not (len(clause.objects) == 1 and is_being(clause.objects[0]) and not clause.links)
        if verb.forms & BASE and clause.verb in self.usage["bare infinitive"]:
            return False
        joined = any(word.key in ("and", "or") for word in self.words[self.at : verb_at])
        if (
            joined
            or clause.subject is None
            or (clause.verb == "be" and not (clause.particles or clause.adverbs))
        ):
            return False
        if self.awaited == "clause" and verb.forms & PAST and not self.comma_later():
            sure = True
        return sure and self.awaited != "comma" and not self.needs_object(clause)

    def _is_second_object(self, clause: Clause, phrase: Phrase) -> bool:
        """Whether a noun after an object or a phrase has a place there, as in "gave Kit a pen"."""
        if not clause.objects:
            return bool(phrase.determiner or phrase.owner or phrase.number or phrase.plural)
        kind = self.verb_class(clause.verb)
        takes_two = kind in (*MOVING, "") or clause.verb in self.usage["two objects"]
        first = clause.objects[0]
        receives = is_being(first) or first.noun in ("", "place") or first.form == "group"
        return (
            takes_two
            and receives
            and not (
                clause.links and not (phrase.determiner or phrase.owner or phrase.number or phrase.plural)
            )
        )

    def _is_reduced(self, head: Phrase, inner: Clause) -> bool:
        """Whether the relative clause is a passive participle straight after its noun."""
        return (
            inner.passive
            and inner.subject is head
            and any(word is inner.words[0] and before in head.words for before, word in pairwise(self.words))
        )

    def _lift_errand(self, clause: Clause, thing: Phrase) -> None:
        """In "had the crate carried to the barn" the carrying is what happened, and picks out no crate."""
        inner = thing.clauses[-1]
        errand = inner.particles or inner.find(*TOWARD) or not inner.links
        if (
            self._is_reduced(thing, inner)
            and errand
            and thing.determiner not in ("a", "an")
            and inner.verb not in ("tie", "attach")
        ):
            thing.clauses, inner.link = thing.clauses[:-1], "participle"
            clause.complements.append(inner)
            self.delegate(clause, inner)

    def _absolute(self, phrase: Phrase) -> None:
        """Attach where the object of "with" is: "with a bag on her back", "with a barn to the north"."""
        start = self.at
        word = self.word
        self.at += word.forms & (GERUND | PARTICIPLE) > 0 and self.verb_class(word.verb) in ("stay", "put")
        self.at += self.word.tag == "adverb"
        if self.word.key == "inside" and self.peek().tag in ENDS and self.peek(-1).key != "with":
            phrase.links += (Link("in", Phrase("pronoun", determiner="it")),)
            self.at += 1
            return
        link = self.link(coordinate=False)
        inner = (
            link.object if link is not None and link.preposition in ("in", "on", "under", "inside") else None
        )
        worn = inner is not None and (inner.owner or inner.key in ("it", "arm", "hand", "shoulder"))
        if link is None or not (link.heading or worn):
            # "With its string tied" says how the string was.
            state = (
                word.forms & PARTICIPLE
                and not word.tag
                and self.words[start + 1].tag == "punctuation"
                and not self.awaited
            )
            self.at = start + bool(state)
            return
        phrase.links += (link,)
        end = self.at
        if self.accept("and") and (other := self.phrase("object", coordinate=False)) is not None:
            self._absolute(other)
            if other.links and not self.is_finite(self.skip_adverbs(self.at)):
                if link.heading and other.links[0].heading and other.links[0].object is None:
                    other.links[0].object = link.object
                # A second part, "and a barn to the north", is taken up with the first.
                phrase.clauses += (Clause("restrictive", other, "be", past=True),)
                return
        self.at = end


def _lift_items(clause: Clause, link: Link) -> None:
    """In "bought two things at the shop, a pen and a key", the pen and the key are the things."""
    whole = clause.objects[-1] if clause.objects else None
    if whole is not None and whole.key in ("thing", "item") and link.object is not None:
        place, *items = link.object.members
        if whole.number == len(items) > 1:
            link.object = place
            clause.retarget(whole, Phrase("group", plural=True, parts=tuple(items)))


def _lift_goal(clause: Clause, relative: Clause) -> None:
    """In "took the bag he was holding to the hall", it is the taking that leads to the hall."""
    if (
        relative.link == "restrictive"
        and relative.verb in ("hold", "wear", "own", "have", "need", "want", "like")
        and not relative.particles
    ):
        goals = tuple(link for link in relative.links if link.preposition in TOWARD)
        relative.links = tuple(link for link in relative.links if link not in goals)
        clause.links += goals
