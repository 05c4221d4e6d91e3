"""What can come before a subject: adverbs, phrases and purposes."""

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.governed import CLAUSE_PREPOSITIONS
from kg.language.grammar.headings import heading_of
from kg.language.grammar.predicates import PredicateParser
from kg.language.grammar.syntax import ONLY_SUBJECT, Clause, Link, Phrase

_DIRECTED = ("up", "down", "over", "off", "along", "around", "in", "on")


class OpeningParser(PredicateParser):
    """Reads a clause up to its subject."""

    def clause_at(self, index: int) -> bool:
        """Whether a clause starts at `index`, with its subject or with phrases before that."""
        word = self.words[index]
        if self.starts_clause(index):
            return True
        if word.key in ("if", "when", "although", "while", "because"):
            return bool(self.starts_clause(index + 1))
        if self.depth > 4 or not (
            word.tag in ("preposition", "adverb", "time", "subordinator") or self.time_at(index)
        ):
            return False
        position, self.at = self.at, index
        self.depth += 1
        self.fronted(Clause())
        self.depth -= 1
        inverted = self.word.verb in ("be", "stand", "lie") and self.opens_object(self.at + 1)
        found = self.at > index and bool(
            self.starts_clause(self.at) or (inverted and self.peek(-1).key != ",")
        )
        self.at = position
        return found

    def fronted(self, clause: Clause) -> None:
        """Attach the adverbs and phrases that come before the subject."""
        start = self.at
        first = self.words[start]
        if first.tag in ("pronoun", "possessive") or (first.first_name and first.capital and first.unknown):
            return
        if first.key in ("today", "tomorrow", "yesterday", "tonight") and self.peek().tag == "genitive":
            self.words[start] = first.but(tag="", capital=False, temporal=False, noun="abstract")
            return
        if not start and not first.tag:
            self._supposition()
        while self.at < self.end:
            word = self.word
            if word.key in ("there", "here") and (
                self.is_finite(self.skip_adverbs(self.at + 1)) or self.peek().key == "being"
            ):
                return
            if word.key == "only" and self.peek().tag in ("", "pronoun") and not self.time_at(self.at):
                clause.adverbs += (ONLY_SUBJECT,)
            if word.tag == "negation" and self.peek().key in ("all", "every", "everyone", "everything"):
                clause.adverbs += ("perhaps",)
            elif word.key == "not" and self.opens_object(self.at + 1) and self._denied_phrase(subject=True):
                return
            if (
                word.key == "from"
                and self.peek(2).key == "to"
                and all(heading_of(self.peek(n).key) for n in (1, 3))
            ):
                # "From left to right".
                self.at += 4
                continue
            if self._is_time_subject(clause):
                if word.temporal and not word.first_name:
                    self.words[self.at] = word.but(capital=False, noun="abstract", unknown=False)
                return
            if (
                self.adverb(clause)
                or (self.at > start and self.accept(","))
                or self._direction(clause, self.at == start)
            ):
                continue
            if not self._fronted_phrase(clause):
                return

    def _is_time_subject(self, clause: Clause) -> bool:
        """Whether a time is the subject itself: "The evening went badly", "when Friday came"."""
        word = self.word
        found = self.time_at(self.at) if word.tag in ("", "determiner") else None
        if found is None or not self.is_finite(found[1]) or found[0].order or found[0].shift is not None:
            return False
        verb = self.words[found[1]]
        return clause.link not in ("and", "but", ",", "relative") and not (
            verb.verb == "come" and self.opens_object(found[1] + 1)
        )

    def _supposition(self) -> None:
        """Pass over the "suppose" or "let's say" that sets up a puzzle."""
        skipped = 2 * (self.word.key == "let" and self.peek().key in ("'s", "us"))
        if self.peek(skipped).key in ("suppose", "assume", "say", "imagine") and self.starts_clause(
            skipped + 1
        ):
            self.at = skipped + 1

    def _direction(self, clause: Clause, first: bool) -> bool:
        """A word of direction or place with no object: "Back at the house", "Off he went", "Upstairs"."""
        word, following = self.word, self.peek()
        if word.tag == "place adverb":
            clause.links += (Link("in", Phrase("noun", (word,), "the")),)
        elif word.key in ("outside", "inside"):
            if not (
                following.key in SUBJECT_PRONOUNS or following.key in (",", "there") or following.capital
            ):
                return False
            clause.particles += (word.key,) * (clause.link in ("once", "while", "when"))
        elif word.tag == "particle" or word.key in _DIRECTED:
            if self._is_subject_pronoun(self.at + 1) or (
                following.key == "it" and self.is_finite(self.at + 2)
            ):
                clause.particles += (word.key,) * first
            elif word.tag != "particle" and (following.tag != "preposition" or word.key in ("in", "on")):
                return False
        else:
            return False
        self.at += 1
        return True

    def _fronted_phrase(self, clause: Clause) -> bool:
        word = self.word
        if word.key == "to" and self.comma_later() and self._infinitive_at(self.at + 1, clause):
            return self._purpose(clause)
        if self.is_name(self.at) and not self.heading_at(self.at):
            return False
        link = self._fronted_link() or self._in_hand()
        if link is None:
            return False
        clause.links += (link,)
        if self.accept(","):
            self._skip_aside()
        return True

    def _purpose(self, clause: Clause) -> bool:
        """ "To save time, Ola ran"."""
        start, awaited = self.at, self.awaited
        self.at, self.awaited = start + 1, "clause"
        found = self.depth < 4 and self._embed(clause, Clause("to"))
        self.awaited = awaited
        return found or self._back_to(start)

    def _in_hand(self) -> Link | None:
        """ "Tray in hand," is "with a tray"."""
        word = self.word
        if not word.tag and [later.key for later in self.words[self.at + 1 : self.at + 4]] == [
            "in",
            "hand",
            ",",
        ]:
            self.at += 3
            return Link("with", Phrase("noun", (word,), "the"))
        return None

    def _skip_aside(self) -> None:
        """Pass over the middle of "North of the mill, half hidden by trees, is a tower"."""
        for index in range(self.at, min(self.end, self.at + 12)):
            if self.words[index].key == ",":
                inverted = self.words[index + 1].verb in ("be", "lie", "stand") and self.opens_object(
                    index + 2
                )
                self.at = index + 1 if inverted and not self.opens_object(self.at) else self.at
                return

    def _fronted_link(self) -> Link | None:
        start, word, following = self.at, self.word, self.peek()
        if word.tag != "preposition" and word.key not in CLAUSE_PREPOSITIONS:
            link = self.link("fronted")
            link = link if link is not None and link.heading else None
            self.at = self.at if link else start
            return link
        if word.key == "between" and following.key in (*SUBJECT_PRONOUNS, ",", "it"):
            self.at += 1
            return Link("via")
        if word.key == "between" and self.opens_phrase(self.at + 1):
            self.at += 1
            return Link(word.key, self.phrase("fronted"))
        if following.key in ("there", "here"):
            self.at += 2
            return Link("via")
        link = self.link("before predicate" if following.capital and self.peek(2).capital else "fronted")
        if link is None or not (link.object or link.heading):
            self.at = start
            return None
        if link.object is not None and self.word.key == "and" and self.comma_later():
            # "With a pen and a key, Ola left".
            end, self.at = self.at, start
            both = self.link("fronted", coordinate=True)
            link, self.at = (both, self.at) if both and self.word.key == "," else (link, end)
        if link.preposition == "with" and link.object is not None:
            self._absolute(link.object)
            self._rest_of_absolute()
        return link

    def _rest_of_absolute(self) -> None:
        """Pass over the state in "With the ogre close behind her," or "With the work done,"."""
        if self.word.tag == "preposition" or self.opens_object(self.at):
            return
        for index in range(self.at, min(self.end, self.at + 5)):
            if self.words[index].key == ",":
                self.at = index if self.starts_clause(index + 1) else self.at
                return
