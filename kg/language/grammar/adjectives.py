"""Adjective phrases and comparisons."""

from kg.language.grammar.syntax import BEINGS, Clause, Quality
from kg.language.grammar.verb_groups import STATES, VerbParser
from kg.language.text.morphology import BASE, GERUND, PAST, THIRD, unknown_stem


class AdjectiveParser(VerbParser):
    """Reads what a predicate says that something is like."""

    def _quality(self, clause: Clause) -> bool:
        """An adjective phrase: "red", "afraid of mice", "less heavy than Kit", "not as tall as Kit"."""
        start = self.at
        copular = clause.verb in self.usage["copula"] and not clause.objects
        negated = bool(clause.qualities) and bool(self.accept("not"))
        if (
            self.word.key == "no"
            and (self.peek().degree == 1 or self.peek().key in ("more", "less"))
            and "than" in (self.peek(2).key, self.peek(3).key)
        ):
            negated, self.at = True, self.at + 1
        if copular and self.word.key in ("either", "neither") and not clause.qualities:
            return self._paired_qualities(clause)
        while self.word.key in self.usage["degree"] or (self.word.tag == "adverb" and clause.qualities):
            self.at += 1
        self.at += self.word.key == "the" and (
            (self.peek().degree > 0 and not self.peek().noun) or self.peek().key in ("most", "least")
        )
        degree = self.accept("more", "less", "fewer", "most", "least", "as")
        degree = "as" if self.words[self.at - 1].key == "so" and self.peek().key == "as" else degree
        word, following = self.word, self.peek()
        if degree == "as" and word.key in ("many", "much") and following.noun and self.peek(2).key == "as":
            self.at += 2
            return self._compared(clause, Quality("", following.key, degree), start)
        if (degree and word.key in ("than", "much", "many")) or (
            degree in ("most", "least") and word.tag and clause.verb in ("cost", "weigh", "earn")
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
        if degree == "more" and word.noun and not (word.adjective or copular or following.key == "than"):
            # "Bought more apples".
            return self._back_to(start)
        compares = (
            (
                following.key == "than"
                and (bool(word.degree) or word.key.endswith("er") or not word.known_verb)
            )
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
        elif (copular or word.key == "full") and self._completes(clause):
            self.at += 1
            quality.preposition, quality.object = following.key, self.phrase("object")
        clause.qualities += (quality,)
        return True

    def _paired_qualities(self, clause: Clause) -> bool:
        """The first adjective of "either red or blue" or "neither red nor blue"."""
        start, denies = self.at, self.word.key == "neither"
        self.at += 1
        paired = any(word.key in ("or", "nor") for word in self.words[self.at : self.at + 16])
        if not (paired and self.word.key not in ("either", "neither") and self._quality(clause)):
            return self._back_to(start)
        clause.negated |= denies
        return True

    def _completes(self, clause: Clause) -> bool:
        """Whether the "of" or "to" at the position belongs to the adjective before it: "afraid of mice"."""
        if self.word.key not in ("of", "to") or (self.peek().forms & GERUND and self.peek(2).tag):
            return False
        return self.word.key == "of" or not self._infinitive_at(self.at + 1, clause, after_adjective=True)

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
        if clause.existential and not clause.objects:
            return False
        if word.adjective:
            verbal = word.forms & PAST and self.opens_object(self.at + 1)
            return not verbal and (copular or not word.noun or bool(clause.objects))
        if clause.link == "participle" and clause.verb == "be" and not clause.qualities:
            return True
        subject = clause.subject
        if (
            self.caseless
            and word.unknown
            and subject
            and subject.noun == "person"
            and (subject.kin or subject.determiner == "the")
        ):
            # With no capitals, "the bride is samira" names her.
            return False
        if word.plural or word.kin or (word.forms & (PAST | THIRD) and (clause.qualities or word.known_verb)):
            return word.key in STATES
        first = not clause.links and (not clause.qualities or word.unknown)
        return (
            copular
            and first
            and word.noun not in BEINGS
            and (
                clause.verb == "be"
                or (
                    word.unknown
                    and (clause.verb != "get" or word.key.endswith(("y", "ed", "ful", "ish", "less", "ous")))
                )
            )
        )

    def _compared(self, clause: Clause, quality: Quality, start: int) -> bool:
        self.at += self.word.key in ("up", "down", "away", "even", "still") and self.peek().key == "than"
        if quality.degree in ("most", "least"):
            while (not self.word.tag and not self.word.capital) or self.word.key == "1":
                self.at += 1
        elif not self.word.tag and self.word.noun and self.peek().key != "than":
            return self._back_to(start)
        quality.preposition = self.accept("than", "as", "of", "among")
        if quality.preposition:
            self._standard(quality)
        elif quality.degree == "as" or (
            not quality.adjective and quality.degree not in ("most", "least", "more")
        ):
            return self._back_to(start)
        clause.qualities += (quality,)
        return True

    def _standard(self, quality: Quality) -> None:
        """What is compared with: "than Kit is", but nothing in "than it looks" or "than she had hoped"."""
        verb_at = (
            self.starts_clause(self.at)
            if quality.preposition in ("than", "as") and self.awaited != "verb"
            else 0
        )
        end = verb_at
        while verb_at and self.words[end].tag in ("auxiliary", "modal", "adverb"):
            end += 1
        verb = self.words[end]
        judged = self.verb_class(verb.verb) in ("intend", "say", "know", "seem") or verb.verb == "remember"
        able = quality.degree == "as" and self.word.tag == "pronoun" and self.peek().key in ("can", "could")
        if verb_at and verb.key == "used" and self.words[end + 1].key == "to":
            quality.preposition, quality.degree, self.at = "", "", end + 2 + (self.words[end + 2].key == "be")
        elif verb_at and (judged or able) and (able or self.words[end + 1].tag):
            quality.preposition, quality.degree, self.at = "", "", end + judged
        elif verb_at and quality.degree == "as" and verb.adjective and self.words[verb_at].verb == "be":
            # "As wise as he was foolish".
            quality.preposition, quality.degree, self.at = "", "", end + 1
        elif verb_at and verb.tag in ("punctuation", "conjunction"):
            quality.object, self.at = self.phrase("subject"), end
        else:
            quality.object = self.phrase("object")
