"""Verb groups, and the objects, adjectives, particles and phrases that follow them."""

from abc import abstractmethod

from kg.language.grammar.adjectives import DEGREES, AdjectiveParser
from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.names import is_being
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import BASE, FINITE, GERUND, PARTICIPLE, PAST, THIRD, Word

PARTICLES = frozenset(
    [
        *("up", "down", "off", "over", "on", "in", "around", "along", "behind", "inside", "outside"),
        *("through", "by", "across", "past", "about", "below"),
    ]
)
CLAUSE_PREPOSITIONS = ("before", "after", "until", "since", "as", "once")
_PLANNING = ("about", "going", "supposed", "meant", "due")
_ATTITUDES = (
    *("clear", "obvious", "sure", "certain", "glad", "proud", "aware", "worried", "sorry", "pleased"),
    *("afraid", "convinced"),
)
_ON_THE_POINT = [["on", "the", noun, "of"] for noun in ("point", "verge", "brink")]


class PredicateParser(AdjectiveParser):
    """Reads what follows a subject."""

    @abstractmethod
    def clauses(self, link: str, previous: Clause | None = None, embedded: bool = False) -> list[Clause]:
        """The clause at the position, with those that are coordinated with it."""

    def complements(self, clause: Clause) -> None:
        """Read all that depends on the verb."""
        start = max(self.at - 1, 0)
        fronted, clause.links = clause.links, ()
        while self.at < self.end:
            before = self.at
            if self.word.key in (",", "and", "or", "but", "nor"):
                found = self._goes_on(clause)
            else:
                found = self._small_word(clause) or self._governed_clause(clause) or self._argument(clause)
            if not found or self.at == before:
                break
        clause.links += fronted
        clause.words = tuple(self.words[start : min(self.at, start + 12)])

    def _small_word(self, clause: Clause) -> bool:
        word = self.word
        if word.tag == "negation" and clause.verb != "be":
            return False
        if word.key == "then" and (self.starts_clause(self.at + 1) or self.is_finite(self.at + 1)):
            return False
        if word.key in DEGREES and self._quality(clause):
            return True
        if self.heading_at(self.at + (word.tag == "adverb")) and word.key != "straight":
            return word.tag == "adverb" and self.adverb(clause)
        if self.adverb(clause):
            return True
        following = self.peek()
        remains = word.key == "left" and clause.verb in ("have", "be") and not self.opens_phrase(self.at + 1)
        remains = remains or (
            word.key == "either"
            and following.tag in ("punctuation", "conjunction")
            and bool(clause.links or clause.objects)
        )
        hedge = word.key == "right" and following.tag in ("preposition", "subordinator", "adverb", "particle")
        if (
            word.tag == "quote"
            or remains
            or hedge
            or (word.key.endswith(("self", "selves")) and (clause.objects or clause.links))
        ):
            clause.adverbs += (word.key,)
        elif word.tag == "place adverb":
            clause.links += (Link("to", Phrase("noun", (word,), "the")),)
        elif word.tag == "particle" or (word.key in PARTICLES and self._is_particle(clause, word, following)):
            clause.particles += (word.key,)
        elif (
            not clause.objects and word.key in ("go", "rid", "hold") and clause.verb in ("let", "get", "take")
        ):
            clause.particles += (word.key,)
            self.at += following.key == "of"
        else:
            return False
        self.at += 1
        return True

    def _is_particle(self, clause: Clause, word: Word, following: Word) -> bool:
        if self.time_at(self.at + 1) or not self.opens_phrase(self.at + 1):
            return not (word.key == "about" and following.key == "to") and not (
                word.key in ("in", "on", "by", "inside")
                and self.at + 1 == self.end
                and self.words[0].tag == "question word"
            )
        if clause.objects or clause.links or clause.passive or clause.particles:
            return False
        phrasal = self.verb_class(clause.verb, word.key)
        transitive = (
            self.verb_class(clause.verb) in ("put", "take", "give", "carry", "drop", "lend", "sell")
            and clause.verb != "get"
        )
        transitive = transitive and (
            clause.subject is None or clause.subject.noun not in ("thing", "furniture", "container")
        )
        return phrasal not in ("", "go", "stay") or (
            transitive and word.key in ("up", "down", "off", "over", "along")
        )

    def _governed_clause(self, clause: Clause) -> bool:
        """An infinitive, a gerund or a reported clause."""
        word, following = self.word, self.peek()
        kind = self.verb_class(clause.verb)
        if clause.verb == "be" and [w.key for w in self.words[self.at : self.at + 4]] in _ON_THE_POINT:
            self.at += 4
            clause.verb = "plan"
            return self._embed(clause, Clause("to", clause.subject))
        if word.key in _PLANNING and following.key == "to" and clause.verb == "be":
            self.at += 1
            clause.verb = "plan"
            return True
        negated = word.tag == "negation" and following.key == "to"
        if (word.key == "to" or negated) and self._infinitive_at(self.at + 1 + negated, clause):
            self.at += 1 + negated
            if clause.verb == "go" and clause.progressive and not clause.links and not clause.particles:
                clause.verb = "plan"
            controller = (
                clause.objects[0] if clause.objects and kind in ("intend", "manage", "send") else None
            )
            return self._embed(clause, Clause("to", controller or clause.subject, negated=negated))
        bare = (
            clause.verb in ("let", "make", "help", "see", "watch", "hear")
            and clause.objects
            and not clause.links
        )
        if bare and word.forms & (BASE | GERUND) and word.known_verb and not word.capital:
            return self._embed(clause, Clause("that", clause.objects[0]))
        if (
            word.forms & GERUND
            and (word.known_verb or following.tag)
            and not word.capital
            and not word.noun
            and (following.tag or clause.objects or clause.links or kind in ("go", "intend", "fail", "stay"))
        ):
            latest = (
                clause.links[-1].object if clause.links and clause.links[-1].preposition == "with" else None
            )
            own = latest or (clause.objects[-1] if clause.objects and not clause.links else None)
            return self._embed(clause, Clause("participle", own or clause.subject, progressive=True))
        if word.tag == "preposition" or word.key in CLAUSE_PREPOSITIONS:
            gerund = following.forms & GERUND and not following.noun and not following.capital
            if gerund and (self.peek(2).tag or self.peek(2).capital or self.peek(2).plural):
                self.at += 1
                return self._embed(clause, Clause(word.key, clause.subject))
        minded = any(quality.adjective in _ATTITUDES for quality in clause.qualities)
        reports = kind in ("say", "know") or clause.verb in self.lexicon.classes["reporting"] or minded
        asks = word.tag == "question word" or word.key in ("if", "whether")
        if (word.key == "that" and self.starts_clause(self.at + 1)) or (
            asks and reports and word.key != "when"
        ):
            self.at += 1
        elif (
            not (reports or clause.particles == ("out",)) or clause.links or not self._reported_clause(clause)
        ):
            return False
        if self.depth > 12:
            return False
        self.depth += 1
        clause.complements += self.clauses("whether" if asks else "that", embedded=True)
        self.depth -= 1
        return True

    def _reported_clause(self, clause: Clause) -> bool:
        """Whether a clause with no "that" follows; "sees the cat and the dog is red" has none."""
        start = self.at
        if not self.starts_clause(start):
            return False
        first = self.phrase("subject", coordinate=False)
        joined = self.word.key in ("and", "or")
        self.at = start
        return first is not None and not (
            joined and clause.verb in ("see", "know", "find", "hear", "feel", "fear")
        )

    def _embed(self, clause: Clause, inner: Clause) -> bool:
        if self.depth > 12 or not self.verb_group(inner):
            return False
        self.depth += 1
        inner.past = clause.past
        self.complements(inner)
        clause.complements.append(inner)
        if (
            self.verb_class(clause.verb) in ("put", "leave")
            and (clause.objects or clause.passive or inner.link == "participle")
            and not (clause.links or inner.objects)
        ):
            # In "left it to cool on the rack", the rack is where it was left.
            clause.links, inner.links = inner.links, ()
        elif (
            self.verb_class(clause.verb) == "go"
            and not clause.links
            and not clause.objects
            and inner.link == "to"
        ):
            # Whoever "went to lie down in the den" went to the den.
            clause.links = tuple(
                Link("to", link.object)
                for link in inner.links[:1]
                if link.preposition in ("in", "at") and link.object and link.object.noun == "place"
            )
        while self.word.key in ("and", "or") and self._parallel_verb(inner):
            self.at += 1
            inner = Clause(inner.link, inner.subject, negated=inner.negated)
            self.verb_group(inner)
            inner.past = clause.past
            self.complements(inner)
            clause.complements.append(inner)
        self.depth -= 1
        return True

    def _parallel_verb(self, inner: Clause) -> bool:
        word = self.words[self.skip_adverbs(self.at + 1)]
        wanted = BASE if inner.link == "to" else GERUND
        return (
            word.known_verb
            and word.forms & wanted > 0
            and not word.capital
            and not word.forms & (PAST | THIRD)
        )

    def _argument(self, clause: Clause) -> bool:
        word = self.word
        if word.key in CLAUSE_PREPOSITIONS and self.starts_clause(self.at + 1):
            return False
        if self._quality(clause):
            return True
        correlative = word.key != "both" or any(
            later.key == "and" for later in self.words[self.at : self.at + 8]
        )
        if word.key in ("either", "neither", "both") and self.peek().tag == "preposition" and correlative:
            clause.negated |= word.key == "neither"
            self.at += 1
        start = self.at
        if (link := self.link()) is not None:
            gapped = link.object is not None and link.object.parts and self.word.key == link.preposition
            parts = link.object.parts if link.object is not None else ()
            new_subject = len(parts) == 2 and is_being(parts[1]) and not is_being(parts[0])
            if (
                gapped
                and (clause.objects or new_subject)
                and link.object is not None
                and not link.object.either
            ):
                # "The pen in the box and the key in the tin" is two placings.
                self.at = start + 1
                link = Link(link.preposition, self.phrase("object", coordinate=False))
            if link.preposition in ("with", "along with") and link.object is not None:
                self._absolute(link.object)
            clause.links += (link,)
            return True
        if len(clause.objects) > 1 or (word.key in SUBJECT_PRONOUNS and len(word.text) > 1):
            return False
        if (
            not word.tag
            and word.forms & (PAST | THIRD)
            and not word.noun
            and not word.capital
            and (self.peek().tag or clause.objects or clause.links)
            and (word.known_verb or word.forms & PAST)
        ):
            return False
        if (clause.objects or clause.links or clause.qualities) and self.starts_clause(self.at):
            return False
        found = self.phrase("object")
        if found is not None:
            clause.objects += (found,)
        return found is not None

    def _absolute(self, phrase: Phrase) -> None:
        """Attach where the object of "with" is: "with a bag on her back", "with a barn to the north"."""
        start = self.at
        self.at += self.word.forms & GERUND > 0 and self.verb_class(self.word.verb) in ("stay", "put")
        self.at += self.word.tag == "adverb"
        link = self.link()
        inner = (
            link.object if link is not None and link.preposition in ("in", "on", "under", "inside") else None
        )
        if link is not None and (
            link.heading
            or (inner is not None and (inner.owner or inner.key in ("it", "arm", "hand", "shoulder")))
        ):
            phrase.links += (link,)
        else:
            self.at = start
        end = self.at
        if (
            end > start
            and self.accept("and")
            and (other := self.phrase("object", coordinate=False)) is not None
        ):
            self._absolute(other)
            if other.links and not self.verb_later(self.at):
                # A second part, "and a barn to the north", is taken up with the first.
                phrase.clauses += (Clause("restrictive", other, "be", past=True),)
                return
        self.at = end

    def _goes_on(self, clause: Clause) -> bool:
        """Step over a comma or conjunction after which the same clause has more to say."""
        start = self.at
        comma = self.accept(",")
        conjunction = self.accept("and", "or", "nor", "but")
        word = self.word
        if conjunction in ("or", "nor") and clause.links:
            self.at += (
                word.key in ("up", "down", "out", "back", "else", "over", "still", "somewhere")
                and self.peek().tag == "preposition"
            )
            word = self.word
        if conjunction in ("or", "nor") and clause.links and word.tag in ("preposition", "place adverb"):
            last, other = clause.links[-1], self.link()
            if other and other.object and last.object:
                parts = (*last.object.members, *other.object.members)
                last.object = Phrase("group", parts=parts, either=conjunction == "or")
                return True
        elif clause.qualities and self._quality(clause):
            clause.adverbs += ("or",) * (conjunction == "or")
            return True
        elif (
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
        elif comma and not conjunction and not self._clause_after_phrase():
            if word.tag in ("preposition", "adverb", "time", "particle", "place adverb") or self.time_at(
                self.at
            ):
                return not word.key.startswith(("then", "after")) or self._back_to(start)
            described = word.adjective or (word.forms & PARTICIPLE and not word.forms & PAST)
            if (
                described
                and self.peek().key in ("in", "on", "under", "inside", "behind")
                and not any(link.object for link in clause.links)
            ):
                self.at += 1
                return True
            aside = self.words[start - 1].tag in ("adverb", "time") or self.words[start - 1].capital
            if (
                aside
                and len(clause.objects) < 2
                and not clause.links
                and word.key in ("a", "an", "the", "some")
            ):
                return True
        return self._back_to(start)

    def _clause_after_phrase(self) -> bool:
        """Whether the adverb or phrase at the position belongs to a clause that follows it."""
        start = self.at
        scratch = Clause()
        while self.adverb(scratch):
            pass
        if self.at == start and self.word.key != "with":
            self.link()
        follows = self.starts_clause(self.at) or self.word.forms & (FINITE | PARTICIPLE | GERUND) > 0
        follows = follows and not (self.at == start and self.word.key in ("a", "an"))
        self.at = start
        return follows
