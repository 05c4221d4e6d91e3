"""Verb groups, and the objects, adjectives, particles and phrases that follow them."""

from abc import abstractmethod

from kg.language.cursor import SUBJECT_PRONOUNS
from kg.language.morphology import BASE, FINITE, GERUND, PARTICIPLE, PAST, THIRD, Word, unknown_stem
from kg.language.phrases import BEINGS, PhraseParser
from kg.language.syntax import Clause, Link, Phrase, Quality

PARTICLES = frozenset(
    ["up", "down", "off", "over", "on", "in", "around", "along", "behind", "inside", "outside", "through"]
    + ["by", "across", "past", "about", "below"]
)
CLAUSE_PREPOSITIONS = ("before", "after", "until", "since", "as", "once")
_PLANNING = ("about", "going", "supposed", "meant", "due")
_COPULAR = ("be", "seem", "look", "feel", "become", "sound", "smell", "taste", "turn", "get", "grow", "stay")
_STATES = ("married", "related", "gone", "located", "situated", "lost", "stuck", "known")
_ATTITUDES = (
    "clear",
    "obvious",
    "sure",
    "certain",
    "glad",
    "proud",
    "aware",
    "worried",
    "sorry",
    "pleased",
    "afraid",
    "convinced",
)
_REPORTING = frozenset(
    """find feel hope wish expect promise agree decide tell warn suggest ask imagine dream pretend swear remind
    learn suppose fear remember forget""".split()
)
_OCCASIONS = ("practice", "sleep", "rest", "dance", "break", "lunch", "start", "end", "mind", "hand", "face")
_ON_THE_POINT = [["on", "the", noun, "of"] for noun in ("point", "verge", "brink")]
_DEGREES = ("very", "much", "far", "quite", "rather", "too", "even", "slightly", "so", "somewhat", "way")


class PredicateParser(PhraseParser):
    """Reads what follows a subject."""

    @abstractmethod
    def clauses(self, link: str, previous: Clause | None = None, embedded: bool = False) -> list[Clause]:
        """The clause at the position, with those that are coordinated with it."""

    def adverb(self, clause: Clause) -> bool:
        """Attach the adverb, negation or time expression at the position."""
        word = self.word
        if word.key == "last" and clause.negated and not clause.verb:
            return False
        if (time := self.time()) is not None:
            clause.times += (time,)
            return True
        if word.tag == "negation":
            clause.negated = not clause.negated or word.key == "nowhere"
        elif word.key == "yet" and (clause.negated or self.peek().tag == "punctuation"):
            pass
        elif word.key == "once" and (self.is_finite(self.at + 1) or self.peek().tag == "punctuation"):
            pass
        elif word.tag not in ("adverb", "time") or self.is_name(self.at):
            return False
        clause.adverbs += (word.key,)
        self.at += 1
        return True

    def aside(self, clause: Clause) -> bool:
        """Attach adverbs, or a phrase between commas, that stand before the verb."""
        if self.adverb(clause) or (self.word.key in ("all", "both", "each", "itself", "himself", "herself")):
            self.at += self.word.key in ("all", "both", "each", "itself", "himself", "herself")
            return True
        if self.word.key != "," or clause.verb:
            return False
        start, before = self.at, (clause.adverbs, clause.times, clause.negated)
        self.at += 1
        while self.adverb(clause) or self.accept("though"):
            pass
        if self.at > start + 1 and self.accept(","):
            return True
        self.at = start
        clause.adverbs, clause.times, clause.negated = before
        return False

    def verb_group(self, clause: Clause, auxiliary: Word | None = None) -> bool:
        """Read auxiliaries and the main verb. A question has already given its `auxiliary`."""
        start = self.at
        group = [auxiliary] if auxiliary else []
        while len(group) < 6:
            while self.aside(clause):
                pass
            word = self.word
            if group and group[-1].verb == "have" and word.key == "yet" and self.peek().key == "to":
                # "Has yet to return it" is "has not returned it".
                self.at += 2
                group, clause.negated, clause.perfect = [], True, True
                continue
            if group and word.key == "since":
                self.at += 1
                continue
            if (
                word.key == "left"
                and group
                and group[-1].key == "have"
                and len(group) > 1
                and group[0].verb == "do"
            ):
                break
            if not (self._may_follow(group[-1], word) if group else self._may_open(word, clause)):
                break
            group.append(word)
            self.at += 1
            if word.tag not in ("auxiliary", "modal"):
                break
        if not group:
            self.at = start
            return False
        first, main = group[0], group[-1]
        clause.modal = clause.modal or (first.key if first.tag == "modal" else "")
        clause.past = first.forms & PAST > 0 and not (first.forms & BASE and self._is_present(clause))
        for helper, word in zip(group, group[1:], strict=False):
            clause.perfect |= helper.verb == "have"
            clause.progressive |= helper.verb == "be" and word.forms & GERUND > 0
            clause.passive |= helper.verb in ("be", "get") and not word.forms & GERUND
        clause.verb = "lay" if main.key == "lay" and self.opens_object(self.at) else main.verb or main.key
        clause.verb = "do" if main.tag == "modal" else clause.verb
        clause.known_verb = clause.verb in self.lexicon.verbs or clause.verb == "be"
        if (
            clause.verb in ("count", "qualify", "work", "serve", "act")
            and self.word.key == "as"
            and self.peek().key in ("a", "an", "the")
        ):
            clause.verb, self.at = "be", self.at + 1
        if clause.passive and clause.modal == "can" and clause.verb in ("see", "find"):
            clause.verb, clause.passive, clause.modal = "be", False, ""
        if (
            main.key == "got"
            and first.verb == "have"
            and not first.forms & PAST
            and self.word.tag not in ("preposition", "particle", "place adverb")
        ):
            clause.verb, clause.perfect = "have", False
        return True

    def _is_present(self, clause: Clause) -> bool:
        """ "Put" is present only after a plural subject, and even there the past is likelier."""
        subject = clause.subject
        return subject is not None and subject.plural and subject.form == "noun" and not subject.determiner

    def _may_open(self, word: Word, clause: Clause) -> bool:
        if word.tag:
            after_comma = self.words[self.at - 1].key == ","
            verbal = word.key == "like" and not after_comma and self.peek().tag != "punctuation"
            return (word.tag in ("auxiliary", "modal") and self.at < self.end) or verbal
        if word.capital and self.at and clause.subject is not None:
            return False
        if word.verb:
            return True
        subject = clause.subject
        return (
            subject is not None
            and (subject.form != "noun" or subject.plural)
            and self.opens_object(self.at + 1)
        )

    def _may_follow(self, helper: Word, word: Word) -> bool:
        if (word.tag and word.tag != "auxiliary" and word.key != "like") or word.capital:
            return False
        if self.heading_at(self.at):
            return False
        if helper.tag == "modal" or helper.verb == "do":
            return word.forms & BASE > 0 or word.key == "like" or (not word.tag and not word.plural)
        if helper.verb == "have":
            return word.forms & PARTICIPLE > 0 and not (word.unknown and self.peek().noun)
        if word.forms & GERUND:
            return not word.adjective
        if word.key in _STATES:
            return word.key in ("located", "situated", "lost", "stuck", "gone")
        if word.forms & BASE and word.noun and not self.peek().tag:
            return False
        by_someone = self.peek().key == "by"
        return (
            word.forms & PARTICIPLE > 0 and (not word.adjective or by_someone) and self.peek().key != "than"
        )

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
        if word.key in _DEGREES and self._quality(clause):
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
        transitive = self.verb_class(clause.verb) in ("put", "take", "give", "carry", "drop", "lend", "sell")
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
        if word.forms & GERUND and (word.known_verb or following.tag) and not word.capital and not word.noun:
            if following.tag or clause.objects or clause.links or kind in ("go", "intend", "fail", "stay"):
                latest = (
                    clause.links[-1].object
                    if clause.links and clause.links[-1].preposition == "with"
                    else None
                )
                own = latest or (clause.objects[-1] if clause.objects and not clause.links else None)
                return self._embed(clause, Clause("participle", own or clause.subject, progressive=True))
        if word.tag == "preposition" or word.key in CLAUSE_PREPOSITIONS:
            gerund = following.forms & GERUND and not following.noun and not following.capital
            if gerund and (self.peek(2).tag or self.peek(2).capital or self.peek(2).plural):
                self.at += 1
                return self._embed(clause, Clause(word.key, clause.subject))
        minded = any(quality.adjective in _ATTITUDES for quality in clause.qualities)
        reports = kind in ("say", "know") or clause.verb in _REPORTING or minded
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

    def _infinitive_at(self, index: int, clause: Clause) -> bool:
        index = self.skip_adverbs(index)
        word, following = self.words[index], self.words[index + 1]
        if word.capital or not word.forms & BASE or self.is_name(index):
            return False
        if word.known_verb and (word.noun in ("", "abstract") and word.key not in _OCCASIONS):
            return True
        governs = self.verb_class(clause.verb) in ("intend", "fail", "manage", "seek")
        return (self.opens_object(index + 1) and not self.time_at(index + 1)) or (
            governs and not clause.objects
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
        if word.key in ("either", "neither", "both") and self.peek().tag == "preposition":
            clause.negated |= word.key == "neither"
            self.at += 1
        start = self.at
        if (link := self.link()) is not None:
            gapped = link.object is not None and link.object.parts and self.word.key == link.preposition
            if gapped and clause.objects and link.object is not None and not link.object.either:
                # "The pen in the box and the key in the tin" is two placings.
                self.at = start + 1
                link = Link(link.preposition, self.phrase("object", coordinate=False))
            if link.preposition in ("with", "along with") and link.object is not None:
                self._absolute(link.object)
            clause.links += (link,)
            return True
        if len(clause.objects) > 1 or (word.key in SUBJECT_PRONOUNS and len(word.text) > 1):
            return False
        if not word.tag and word.forms & (PAST | THIRD) and not word.noun and not word.capital:
            if (self.peek().tag or clause.objects or clause.links) and (word.known_verb or word.forms & PAST):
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

    def _back_to(self, position: int) -> bool:
        self.at = position
        return False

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

    def _quality(self, clause: Clause) -> bool:
        """An adjective phrase: "red", "afraid of mice", "less heavy than Kit", "not as tall as Kit"."""
        start = self.at
        copular = clause.verb in _COPULAR and not clause.objects
        negated = bool(clause.qualities) and bool(self.accept("not"))
        while self.word.key in _DEGREES or (self.word.tag == "adverb" and clause.qualities):
            self.at += 1
        self.at += self.word.key == "the" and (self.peek().degree > 0 or self.peek().key in ("most", "least"))
        degree = self.accept("more", "less", "fewer", "most", "least", "as")
        degree = "as" if self.words[self.at - 1].key == "so" and self.peek().key == "as" else degree
        word, following = self.word, self.peek()
        if (
            degree
            and word.key in ("than", "much", "many")
            or (degree in ("most", "least") and word.tag and clause.verb in ("cost", "weigh", "earn"))
        ):
            self.at += word.key in ("much", "many")
            return self._compared(clause, Quality("", "", degree.replace("fewer", "less")), start)
        if word.tag not in ("", "adverb") or word.capital or self.at >= self.end or self.heading_at(self.at):
            return self._back_to(start)
        if word.tag == "adverb" and not (degree and following.key in ("than", "as")):
            return self._back_to(start)
        if degree and following.key == "than" and not word.adjective and (word.plural or word.noun):
            self.at += 1
            return self._compared(clause, Quality("", word.key, degree.replace("fewer", "less")), start)
        compares = (
            following.key == "than"
            or (following.key == "even" and self.peek(2).key == "than")
            or (word.degree == 1 and (bool(following.tag) or not following.noun))
        )
        adjective = word.adjective or word.key
        if compares and not degree:
            adjective, degree = word.adjective or unknown_stem(word.key, "er"), "more"
        elif word.degree == 2 or (
            word.unknown and word.key.endswith("est") and self.words[self.at - 1].key == "the"
        ):
            adjective, degree = word.adjective or unknown_stem(word.key, "est"), "most"
        elif not degree and not self._is_predicate(clause, copular):
            return self._back_to(start)
        if degree in ("most", "least") and not copular and (clause.objects or self.words[start].key == "the"):
            return self._back_to(start)
        self.at += 1
        quality = Quality(adjective, word.text, degree, negated=negated)
        if degree:
            return self._compared(clause, quality, start)
        if not following.tag and following.noun and not following.capital and not self.time_at(self.at):
            quality.adjective = quality.text = f"{word.key} {following.key}"
            self.at += 1
        elif copular and following.key in ("of", "to") and not self._infinitive_at(self.at + 1, clause):
            self.at += 1
            quality.preposition, quality.object = following.key, self.phrase("object")
        clause.qualities += (quality,)
        return True

    def _is_predicate(self, clause: Clause, copular: bool) -> bool:
        """Whether the open word at the position is an adjective that stands alone."""
        word, following = self.word, self.peek()
        if self.words[self.at - 1].key == "the":
            return False
        if word.key == "half" and following.noun and copular:
            return True
        alone = bool(following.tag) or following.capital or self.time_at(self.at + 1) is not None
        alone = alone or (self.depth > 0 and self.is_finite(self.at + 1))
        alone = alone or (following.forms & BASE > 0 and following.known_verb and not following.noun)
        if not alone or following.tag == "genitive" or self.is_name(self.at):
            return False
        if following.key == "," and self._lists_adjectives(self.at) and not copular:
            return False
        if word.adjective:
            verbal = word.forms & PAST and self.opens_object(self.at + 1)
            return not verbal and (copular or not word.noun or bool(clause.objects))
        if clause.link == "participle" and clause.verb == "be" and not clause.qualities:
            return True
        if word.plural or word.kin or (word.forms & (PAST | THIRD) and (clause.qualities or word.known_verb)):
            return word.key in _STATES
        first = not clause.links and (not clause.qualities or word.unknown)
        return copular and first and word.noun not in BEINGS and (clause.verb == "be" or word.unknown)

    def _compared(self, clause: Clause, quality: Quality, start: int) -> bool:
        self.at += self.word.key in ("up", "down", "away", "even", "still") and self.peek().key == "than"
        if quality.degree in ("most", "least"):
            while (not self.word.tag and not self.word.capital) or self.word.key == "1":
                self.at += 1
        elif not self.word.tag and self.word.noun and self.peek().key != "than":
            return self._back_to(start)
        quality.preposition = self.accept("than", "as", "of", "among")
        if quality.preposition:
            quality.object = self.phrase("object")
            ends = self.peek().tag in ("punctuation", "conjunction")
            self.at += self.word.tag == "auxiliary" and ends
        elif quality.degree == "as" or (
            not quality.adjective and quality.degree not in ("most", "least", "more")
        ):
            return self._back_to(start)
        clause.qualities += (quality,)
        return True
