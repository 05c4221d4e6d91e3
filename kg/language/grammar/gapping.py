"""Clauses that leave out their verb, and other words that follow a whole clause."""

from dataclasses import replace

from kg.language.grammar.continuations import RANKS, is_ranking
from kg.language.grammar.names import is_being
from kg.language.grammar.subjects import SubjectParser
from kg.language.grammar.syntax import Clause, Link, Phrase, Quality


class GappingParser(SubjectParser):
    """Fills in what a clause leaves out from the one before it."""

    def gapped(self, link: str, previous: Clause) -> Clause | None:
        """A clause that leaves out its verb: "and then to the barn", "and Kit to the shed"."""
        if link not in ("and", ",", "but", ";") or not previous.verb:
            return None
        clause = replace(previous, link=link, adverbs=(), times=(), links=(), complements=[])
        clause.negated = clause.fronted = False
        start = self.at
        while self.adverb(clause) or self._from_there() or (self.at > start and self.accept(",")):
            pass
        denies = clause.negated
        clause.negated ^= previous.negated and link != "but"
        if self.word.tag in ("preposition", "particle", "place adverb") or (
            self.heading_at(self.at) and (previous.verb != "be" or self._object_after_link())
        ):
            return self._new_links(clause, previous)
        if self.word.tag in ("punctuation", "conjunction"):
            return None
        first = self.phrase("object", coordinate=denies)
        if first is None:
            return None
        if denies and self.word.tag in ("punctuation", "conjunction", "subordinator"):
            return clause if _substitute(clause, previous, first) else None
        self.at += link == ";" and self.word.key == ","
        if not self._new_phrase(clause, previous, first):
            return None
        if clause.objects and not clause.links and self.verb_class(clause.verb) == "put":
            # "Put a shirt in the case, then a towel."
            clause.links = previous.links
        return clause

    def _from_there(self) -> bool:
        found = self.word.key == "from" and self.peek().key == "there"
        self.at += 2 * found
        return found

    def _new_links(self, clause: Clause, previous: Clause) -> Clause | None:
        """ "And then to the barn"."""
        if not previous.links and not (
            previous.particles or self.verb_class(previous.verb) in ("go", "leave")
        ):
            return None
        if self.word.tag == "particle" or self.peek().tag == "preposition":
            clause.particles = ()
        if previous.objects and self.peek(-1).key == "," and self.peek(-2).tag != "":
            # "Bought a pen from Kit and, at the next stall, a key".
            aside = self.link("fronted")
            other = self.phrase("object") if self.accept(",") else None
            clause.objects, clause.links = (other,) if other else previous.objects, (aside,) if aside else ()
        if len(clause.objects) == 1 and self.word.tag == "preposition" and self._object_after_link():
            # "In the box he found a tin, and in the tin a key".
            link = self.link("fronted")
            clause.objects, clause.links = (), (link,) if link else ()
        elif previous.existential and self._object_after_link():
            # "In the box is a tin, and in the tin a key".
            link = self.link("fronted")
            clause.subject, clause.links = self.phrase("object"), (link,) if link else ()
        self.complements(clause)
        if not clause.links and clause.particles == ("back",) and (origin := previous.find("from")):
            clause.links = (Link("to", origin),)
        return clause if clause.links or clause.particles == ("back",) else None

    def _new_phrase(self, clause: Clause, previous: Clause, first: Phrase) -> bool:
        """Give the phrase that opens a gapped clause the role of its like in the clause before."""
        word, objects = self.word, previous.objects
        if is_ranking(previous) and (word.key == "last" or word.key in RANKS) and first.form == "name":
            # "Ola came first, Kit second and Una last".
            clause.subject, clause.qualities = first, ()
            self.complements(clause)
            return True
        if (
            word.key == "too"
            and self.peek().tag == "punctuation"
            and is_being(first)
            and not any(map(is_being, previous.phrases()[1:]))
        ):
            # "Kit went to the shed, Una too".
            clause.subject, clause.links, self.at = first, previous.links, self.at + 1
            return True
        if (
            word.key == "than"
            and len(previous.qualities) == 1
            and previous.qualities[0].preposition == "than"
        ):
            # "Kit is taller than Una, and Una than Bo".
            self.at += 1
            clause.subject, clause.qualities = (
                first,
                (replace(previous.qualities[0], object=self.phrase("object")),),
            )
            return clause.qualities[0].object is not None
        if word.key == "with" and first.key in ("he", "she"):
            # "They left, he with a pail and she with a lamp".
            clause.subject = first
            self.complements(clause)
            clause.links += tuple(link for link in previous.links if link.preposition != "with")
            return True
        if (
            previous.qualities
            and not objects
            and clause.link in ("and", ",")
            and self.word.tag != "punctuation"
        ):
            clause.subject, clause.qualities = first, ()
            self.complements(clause)
            return bool(clause.qualities)
        placed = word.tag in ("preposition", "place adverb", "particle") or self.heading_at(
            self.at + (word.tag == "adverb")
        )
        is_load = bool(objects) and first.noun == "animal" and first.determiner in ("a", "an")
        like_subject = (
            previous.subject is not None and is_being(first) and is_being(previous.subject) and not is_load
        )
        if (
            like_subject
            and word.key == "to"
            and self.verb_class(previous.verb) in ("go", "leave")
            and not previous.links
        ):
            # "They went their separate ways, Kit to the pool".
            clause.subject, clause.objects, clause.verb = first, (), "go"
        elif objects and self.opens_object(self.at):
            clause.subject = previous.subject if len(objects) == 2 else first
            clause.objects = ((first,) if len(objects) == 2 else ()) + self._lone_object()
        elif previous.times and self.time_at(self.at) and self._at_other_time(clause, previous, first):
            self.complements(clause)
            return True
        elif (
            objects and previous.verb != "be" and not (like_subject and not is_being(objects[-1]) and placed)
        ):
            # A phrase alone after a comma describes the one before it.
            parallel = (placed and previous.links and word.key != "of") or (
                previous.times and self.time_at(self.at)
            )
            if clause.link == "," and not clause.has_order("then", "last") and not parallel:
                return False
            if first.form == "noun" and not (
                first.determiner or first.owner or first.number or first.noun or first.plural
            ):
                return False
            clause.objects = (*objects[:-1], first)
        elif (
            previous.links
            and not objects
            and (clause.has_order("then", "last") or (word.key, self.peek().key) == ("and", "then"))
            and not word.verb
        ):
            clause.links = (Link(previous.links[0].preposition, first),)
            self.complements(clause)
            return True
        elif (
            previous.links
            and placed
            and (clause.link != "," or like_subject or (first.determiner == "the" and first.key != "one"))
        ):
            clause.subject, clause.existential = first, False
        else:
            return False
        self.complements(clause)
        return bool(clause.links) or clause.objects is not objects

    def _at_other_time(self, clause: Clause, previous: Clause, first: Phrase) -> bool:
        """ "Kit left at noon, Una at one", or "went to Leeds on Monday, York on Tuesday"."""
        others = [phrase for phrase in previous.phrases() if phrase is not previous.subject]
        someone = _is_personal if previous.links else is_being
        if (
            previous.subject is not None
            and someone(first)
            and is_being(previous.subject)
            and not any(map(someone, others))
        ):
            clause.subject, clause.links = first, previous.links
            return True
        if len(previous.links) != 1 or previous.objects or not previous.links[0].preposition:
            return False
        clause.links = (Link(previous.links[0].preposition, first),)
        return True

    def _lone_object(self) -> tuple[Phrase, ...]:
        """The object in "the tin a key and the box a pen", where "and" opens the next clause."""
        start = self.at
        group = self.phrase("object")
        parted = (
            group is not None
            and len(group.parts) == 2
            and self.opens_object(self.at)
            and not self.time_at(self.at)
        )
        self.at = start
        single = self.phrase("object", coordinate=False) if parted else None
        return (single,) if single else ()

    def second_comparison(self, link: str, previous: Clause) -> Clause | None:
        """The end of "colder than the pond, though not as cold as the lake"."""
        negated = self.word.key == "not"
        if (
            not previous.qualities
            or self.peek(negated).key not in ("as", "so")
            or not self.peek(negated + 1).adjective
        ):
            return None
        start = self.at
        self.at += negated
        clause = replace(
            previous,
            link="but" if link == "although" else link,
            qualities=(),
            links=(),
            adverbs=(),
            times=(),
            complements=[],
            negated=negated,
        )
        if self.peek(2).tag == "punctuation" and previous.qualities[-1].object is not None:
            # "Wider than the pond but not as deep" is about the pond again.
            clause.qualities = (
                Quality(
                    self.peek().adjective,
                    self.peek().text,
                    "as",
                    preposition="as",
                    object=previous.qualities[-1].object,
                ),
            )
            self.at += 2
        self.complements(clause)
        self.at = self.at if clause.qualities else start
        return clause if clause.qualities else None

    def afterthought(self, previous: Clause) -> bool:
        """Attach a phrase after a comma or a colon to an earlier one that it names or describes."""
        start = self.at
        if self.is_name(start) or self.word.key == "either":
            listed = self.phrase("object")
            if (
                listed is not None
                and self.word.tag in ("punctuation", "conjunction")
                and _specify(previous, listed)
            ):
                return True
            return self._back_to(start)
        nouns = [phrase for phrase in reversed(previous.phrases()) if phrase.form in ("noun", "name")]
        described = next(
            (phrase for phrase in nouns if self.peek(-2) in (phrase.alias or phrase).words),
            nouns[0] if nouns else None,
        )
        if (
            (self.word.key not in ("a", "an", "the") and self.word.tag != "possessive")
            or described is None
            or described.clauses
        ):
            return False
        inner = Clause("relative", described, "be", past=previous.past)
        self.awaited = "clause"
        self.complements(inner)
        if (
            len(inner.objects) != 1
            or inner.objects[0].parts
            or self.word.tag not in ("punctuation", "conjunction")
        ):
            return self._back_to(start)
        head = inner.objects[0]
        things = {head.noun, described.noun} <= {"thing", "container"}
        if things and not inner.links and described in previous.objects:
            # "Took a pen, a key" is a list that lacks its "and".
            previous.objects = (*previous.objects[:-1], Phrase("group", plural=True, parts=(described, head)))
            return True
        described.clauses += (inner,)
        if self.word.key == "," and self.peek().tag == "preposition" and not self.clause_at(self.at + 1):
            self.at, self.awaited = self.at + 1, ""
            self.complements(previous)
        return True


def pair_off(clause: Clause) -> list[Clause]:
    """ "Ola and Kit went to the den and the hall respectively", as one clause for each of them."""
    subjects = clause.subject.parts if clause.subject is not None else ()
    groups = [phrase for phrase in clause.phrases()[1:] if len(phrase.parts) == len(subjects) > 1]
    if len(groups) != 1 or clause.complements:
        clause.unsure = "'respectively' changes nothing"
        return [clause]
    group = groups[0]
    pairs: list[Clause] = []
    for subject, part in zip(subjects, group.parts, strict=True):
        if part.number is not None and not part.words:
            part.words, part.plural = group.parts[-1].words, part.number != 1
        objects = tuple(part if phrase is group else phrase for phrase in clause.objects)
        links = tuple(
            Link(link.preposition, part, link.heading) if link.object is group else link
            for link in clause.links
        )
        pairs.append(
            replace(
                clause,
                link="and" if pairs else clause.link,
                subject=subject,
                objects=objects,
                links=links,
                adverbs=(),
                complements=[],
            )
        )
    return pairs


def _is_personal(phrase: Phrase) -> bool:
    """Whether the phrase is surely for someone, which a name such as "York" is not."""
    return is_being(phrase) and (phrase.form != "name" or any(word.first_name for word in phrase.words))


def _substitute(clause: Clause, previous: Clause, denied: Phrase) -> bool:
    """Put the phrase of ", not the barn" in the place of the last one like it."""
    person = is_being(denied)
    for link in reversed(previous.links):
        like = link.object is not None and is_being(link.object) == person
        if like and not (denied.noun == "thing" and previous.objects):
            clause.links = (Link(link.preposition, denied, link.heading),)
            return True
    clause.links = previous.links
    for index in reversed(range(len(previous.objects))):
        if is_being(previous.objects[index]) == person:
            clause.objects = (*previous.objects[:index], denied, *previous.objects[index + 1 :])
            return True
    clause.subject = denied
    return previous.subject is not None and is_being(previous.subject) == person


def _specify(previous: Clause, listed: Phrase) -> bool:
    """Take the names in "two puppies this year, Bo and Rex", or the choice in "one thing, either X or Y"."""
    for phrase in reversed(previous.phrases()):
        if listed.either and phrase.key == "thing":
            previous.retarget(phrase, listed)
            return True
        several = phrase.plural or (phrase.number or 0) > 1
        fits = several == bool(listed.parts) and phrase.number in (None, len(listed.members))
        named = all(part.form == "name" for part in listed.members)
        if (
            named
            and fits
            and phrase.form == "noun"
            and phrase.alias is None
            and (is_being(phrase) or not phrase.noun)
        ):
            phrase.alias = listed
            return True
    return False
