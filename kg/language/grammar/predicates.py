"""What follows a verb: its objects, adjectives, particles and phrases."""

from itertools import pairwise

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.frames import FROM, INSIDE, TOWARD
from kg.language.grammar.governed import CLAUSE_PREPOSITIONS, MOVING
from kg.language.grammar.names import is_being
from kg.language.grammar.relatives import RelativeParser
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import BASE, FINITE, GERUND, PARTICIPLE, PAST, THIRD, Word

_JOINERS = frozenset([",", "and", "or", "but", "nor"])
_ENDS = ("punctuation", "conjunction")
_PLACING = (*INSIDE, *TOWARD, *FROM, "beside", "with", "near", "by", "")
_FIXED = {("let", "go"), ("get", "rid"), ("take", "hold"), ("get", "hold"), ("stay", "put"), ("make", "do")}


class PredicateParser(RelativeParser):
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
        if clause.verb in ("give", "lend", "offer", "put", "pack", "add") and not clause.passive:
            self._find_object(clause)
        clause.links += fronted
        clause.words = tuple(self.words[start : min(self.at, start + 12)])

    def _find_object(self, clause: Clause) -> None:
        """Undo a reading that leaves a verb short: "gave her flowers", "put in the key"."""
        if self.words[0].tag == "question word" or clause.link in ("relative", "restrictive"):
            return
        if len(clause.objects) == 1 and clause.verb in ("give", "lend", "offer"):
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
            if thing is not None and thing.noun in ("thing", ""):
                clause.objects, clause.links = (thing,), clause.links[1:]
                clause.particles += ("in",)

    def _small_word(self, clause: Clause) -> bool:
        word = self.word
        if word.tag in ("determiner", "possessive") and word.key in ("the", "a", "an", "his", "her"):
            return self.adverb(clause)
        if word.tag == "negation" and clause.verb != "be":
            return self._denied_phrase()
        if word.key == "then" and (self.starts_clause(self.at + 1) or self.is_finite(self.at + 1)):
            return False
        if self.awaited == "verb" and word.tag in ("adverb", "time") and self._is_main_verb(self.at):
            return False
        if word.key in self.usage["degree"] and self._quality(clause):
            return True
        if self.heading_at(self.at + (word.tag == "adverb")) and word.key != "straight":
            return word.tag == "adverb" and self.adverb(clause)
        if self.adverb(clause):
            return True
        following = self.peek()
        if self._acts_as_adverb(clause, word, following):
            clause.adverbs += (word.key,)
        elif word.tag == "place adverb":
            clause.links += (Link("to", Phrase("noun", (word,), "the")),)
        elif word.tag == "particle" or (word.key in self.usage["particle"] and self._is_particle(clause)):
            clause.particles += (word.key,)
        elif (clause.verb, word.key) in _FIXED and not clause.objects:
            clause.particles += (word.key,)
            self.at += following.key == "of"
        elif clause.verb == "let" and word.key in ("fall", "drop", "slip") and not clause.objects:
            clause.verb = "drop"
        else:
            return False
        self.at += 1
        return True

    def _is_main_verb(self, index: int) -> bool:
        """Whether the adverb at `index` belongs to the verb after it: "whoever took it still has it"."""
        key = self.words[index].key
        leads = key in ("still", "also", "then", "never", "always", "almost", "soon") or key.endswith("ly")
        return leads and self.is_finite(self.skip_adverbs(index))

    def _denied_phrase(self, *, subject: bool = False) -> bool:
        """Pass over the first half of "not to Kit but to Ola"."""
        start = self.at
        self.at += 1
        denied = self.link() or self.phrase("object", coordinate=False)
        self.accept(",")
        if denied is not None and self.accept("but") and (subject or not self.starts_clause(self.at)):
            return True
        return self._back_to(start)

    def _acts_as_adverb(self, clause: Clause, word: Word, following: Word) -> bool:
        """Whether the word acts as an adverb here: "has two left", "did it herself", "said no"."""
        if word.key == "left":
            return clause.verb in ("have", "be") and not self.opens_phrase(self.at + 1)
        if word.key in ("either", "no"):
            return following.tag in _ENDS and bool(clause.links or clause.objects or clause.verb == "say")
        if word.key == "right":
            return following.tag in ("preposition", "subordinator", "adverb", "particle")
        if word.key == "so":
            return clause.verb in ("do", "think", "say") and following.tag in _ENDS
        reflexive = word.tag == "pronoun" and word.key.endswith(("self", "selves"))
        return word.tag == "quote" or (reflexive and bool(clause.objects or clause.links))

    def _is_particle(self, clause: Clause) -> bool:
        word, following = self.word, self.peek()
        gerund = following.forms & GERUND and not following.noun and not self.opens_phrase(self.at + 1)
        if gerund and word.key in ("on", "by", "about", "in"):
            # "Thought about going" has its particle, but "left on seeing her" has a preposition.
            return not clause.objects and bool(self.verb_class(clause.verb, word.key))
        if (
            self.time_at(self.at + 1)
            or not self.opens_phrase(self.at + 1)
            or self._is_subject_pronoun(self.at + 1)
        ):
            if word.key in ("near", "opposite", "under"):
                return (
                    following.tag in _ENDS
                    and clause.link != "relative"
                    and self.words[0].tag != "question word"
                )
            return not (word.key == "about" and following.key == "to") and not (
                word.key in ("in", "on", "by", "inside")
                and self.at + 1 == self.end
                and self.words[0].tag == "question word"
            )
        if word.key in ("up", "down", "off", "on", "over") and (
            self.heading_at(self.at + 1)
            or (following.adjective and not following.noun and self.peek(2).tag in _ENDS)
        ):
            return True
        if clause.objects or clause.links or clause.passive or clause.particles:
            return False
        phrasal = self.verb_class(clause.verb, word.key)
        transitive = (
            self.verb_class(clause.verb) in ("put", "take", "give", "carry", "drop", "lend", "sell")
            and clause.verb != "get"
            and (clause.subject is None or clause.subject.noun not in ("thing", "furniture", "container"))
        )
        return phrasal not in ("", "go", "stay") or (
            transitive and word.key in ("up", "down", "off", "over", "along")
        )

    def _argument(self, clause: Clause) -> bool:
        word = self.word
        if word.key in CLAUSE_PREPOSITIONS and self._is_conjunction():
            return False
        if word.key == "than" and "no sooner" in clause.adverbs:
            return False
        if self._quality(clause):
            return True
        both = word.key == "both" and any(later.key == "and" for later in self.words[self.at : self.at + 8])
        if (both or word.key in ("either", "neither")) and self.peek().tag == "preposition":
            clause.negated |= word.key == "neither"
            self.at += 1
        return self._link_argument(clause) or self._object(clause)

    def _is_conjunction(self) -> bool:
        """Whether the "before", "after" or "as" at the position opens a clause."""
        following = self.peek()
        inverted = self.word.key == "as" and following.tag in ("auxiliary", "modal")
        return (
            inverted
            or bool(self.starts_clause(self.at + 1) and self.awaited != "verb")
            or (
                following.key in SUBJECT_PRONOUNS
                or (following.key == "there" and self.is_finite(self.at + 2))
            )
        )

    def _link_argument(self, clause: Clause) -> bool:
        start = self.at
        link = self.link()
        if link is None:
            return False
        if link.object is not None and link.object.parts and self._splits(clause, link):
            self.at = start
            link = self.link(coordinate=False) or link
        if link.preposition in ("with", "along with") and link.object is not None:
            self._absolute(link.object)
        if link.object is not None and link.object.clauses and clause.objects:
            self.rehang(clause, link)
        clause.links += (link,)
        return True

    def _splits(self, clause: Clause, link: Link) -> bool:
        """Whether "in the box and the key" is no group, as "on the shelf" follows: these are two placings."""
        group, word = link.object, self.word
        if group is None or group.either or link.preposition == "between" or self.time_at(self.at):
            return False
        first, last = group.parts[0], group.parts[-1]
        if link.heading is not None:
            return self.heading_at(self.at)
        if word.tag != "preposition" or word.key not in _PLACING or link.preposition not in _PLACING:
            return False
        moved = clause.objects[-1] if clause.objects else clause.subject
        same = word.key == link.preposition
        if same and (clause.objects or clause.passive or is_being(first) != is_being(last)):
            return True
        if moved is None or is_being(moved) != is_being(last) or link.preposition in (*FROM, "with", "by"):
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
        if verbal and (self.peek().tag or later) and (word.known_verb or word.forms & PAST):
            return False
        if self.awaited != "verb" and self._is_next_subject(clause, later or bool(clause.qualities)):
            return False
        found = self.phrase("object")
        if found is None:
            return False
        if later and found.form == "noun" and not self._is_second_object(clause, found):
            self.guess(clause, start, f"'{found.text or found.determiner}' is an object of '{clause.verb}'")
        clause.objects += (found,)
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
        if not complete and not self.verb_later(self.at + 1):
            return False
        verb_at = self.starts_clause(self.at)
        if not verb_at:
            return False
        verb = self.words[verb_at]
        sure = verb.forms & (PAST | THIRD) > 0 and not verb.forms & (PARTICIPLE | BASE) and not verb.noun
        sure = sure or bool(verb.tag) or (verb.forms & PAST > 0 and self.opens_object(verb_at + 1))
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
        return takes_two and receives and not (clause.links and not phrase.determiner and not phrase.plural)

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
        if self.word.key == "inside" and self.peek().tag in _ENDS and self.peek(-1).key != "with":
            phrase.links += (Link("in", Phrase("pronoun", determiner="it")),)
            self.at += 1
            return
        link = self.link(coordinate=False)
        inner = (
            link.object if link is not None and link.preposition in ("in", "on", "under", "inside") else None
        )
        worn = inner is not None and (inner.owner or inner.key in ("it", "arm", "hand", "shoulder"))
        if link is None or not (link.heading or worn):
            self.at = start
            return
        phrase.links += (link,)
        end = self.at
        if self.accept("and") and (other := self.phrase("object", coordinate=False)) is not None:
            self._absolute(other)
            if other.links and not self.verb_later(self.at):
                if link.heading and other.links[0].heading and other.links[0].object is None:
                    other.links[0].object = link.object
                # A second part, "and a barn to the north", is taken up with the first.
                phrase.clauses += (Clause("restrictive", other, "be", past=True),)
                return
        self.at = end

    def _goes_on(self, clause: Clause) -> bool:
        """Step over a comma or conjunction after which the same clause has more to say."""
        start = self.at
        comma = self.accept(",")
        conjunction = self.accept("and", "or", "nor", "but")
        if conjunction in ("or", "nor") and clause.links and self._other_place(clause, conjunction):
            return True
        if clause.qualities and self._quality(clause):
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
        if self._clause_after_phrase():
            return False
        if word.tag in ("preposition", "adverb", "time", "particle", "place adverb") or self.time_at(self.at):
            # In "went to the den and then, having eaten, to the yard", the yard is not where she ate.
            elsewhere = word.key in TOWARD and clause.link == "participle" and self.peek(-1).key == ","
            elsewhere = elsewhere and self.verb_class(clause.verb) not in ("go", "ride", *MOVING)
            return not (word.key.startswith(("then", "after")) or elsewhere or self._is_conjunction_as())
        described = word.adjective or (word.forms & PARTICIPLE and not word.forms & PAST)
        if described and self.peek().key in ("in", "on", "under", "inside", "behind"):
            self.at += 1
            return self.awaited not in ("comma", "clause")
        aside = before.tag in ("adverb", "time") or before.capital
        takes_more = len(clause.objects) < 2 and not clause.links
        return aside and takes_more and word.key in ("a", "an", "the", "some")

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
