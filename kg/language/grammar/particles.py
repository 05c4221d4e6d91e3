"""The small words after a verb: particles, and words that act as adverbs."""

from kg.language.grammar.relatives import RelativeParser
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.morphology import GERUND, Word

ENDS = ("punctuation", "conjunction")
_FIXED = {("let", "go"), ("get", "rid"), ("take", "hold"), ("get", "hold"), ("stay", "put"), ("make", "do")}


class ParticleParser(RelativeParser):
    """Tells a particle from a preposition, and an adverb from an object."""

    def _small_word(self, clause: Clause) -> bool:
        word = self.word
        if word.tag in ("determiner", "possessive") and word.key in ("the", "a", "an", "his", "her"):
            return self.adverb(clause)
        if word.key == "there" and self.is_finite(self.at + 1) and self.peek().tag and self.awaited != "verb":
            return False
        if word.tag == "negation" and clause.verb != "be" and word.key != "nowhere":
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
        elif word.tag == "place adverb" and clause.find("from") is not None and self.peek(-1).first_name:
            pass  # "Borrowed it from Kit upstairs" takes nobody upstairs.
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
            if self.words[start + 1].tag == "preposition" and self.opens_object(self.at):
                # "Not to the shed but the barn" says its preposition once.
                self.at -= 1
                self.words[self.at] = self.words[start + 1]
            return True
        return self._back_to(start)

    def _acts_as_adverb(self, clause: Clause, word: Word, following: Word) -> bool:
        """Whether the word acts as an adverb here: "has two left", "did it herself", "said no"."""
        if word.key == "left":
            return clause.verb in ("have", "be") and not self.opens_phrase(self.at + 1)
        if word.key in ("either", "no"):
            return following.tag in ENDS and bool(
                clause.links or clause.objects or clause.verb in ("say", "tell")
            )
        if word.key in ("each", "apiece"):
            return following.tag in ENDS and bool(clause.objects)
        if word.key == "right":
            return following.tag in ("preposition", "subordinator", "adverb", "particle")
        if word.key == "so":
            manner = (
                following.tag == "adverb"
                and following.key.endswith("ly")
                and (self.peek(2).key == "that" or self.peek(2).tag == "punctuation")
            )
            return manner or (clause.verb in ("do", "think", "say") and following.tag in ENDS)
        reflexive = word.tag == "pronoun" and word.key.endswith(("self", "selves"))
        return word.tag == "quote" or (reflexive and bool(clause.objects or clause.links))

    def _is_particle(self, clause: Clause) -> bool:
        word, following = self.word, self.peek()
        gerund = following.forms & GERUND and not following.noun and not self.opens_phrase(self.at + 1)
        if gerund and word.key in ("on", "by", "about", "in"):
            # "Thought about going" has its particle, but "left on seeing her" has a preposition.
            return not clause.objects and bool(self.verb_class(clause.verb, word.key))
        if word.key == "by" and not following.tag and following.verb and not self.time_at(self.at + 1):
            # "Paid by barter".
            return False
        if self.is_hedge(self.at + 1):
            return not clause.objects and self.verb_class(clause.verb, word.key) not in ("", "go", "stay")
        if (
            self.time_at(self.at + 1)
            or not self.opens_phrase(self.at + 1)
            or self._is_subject_pronoun(self.at + 1)
        ):
            if word.key in ("near", "opposite", "under"):
                return (
                    following.tag in ENDS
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
            or (following.adjective and not following.noun and self.peek(2).tag in ENDS)
        ):
            return True
        if (
            clause.objects
            or clause.links
            or clause.passive
            or clause.particles
            or self.depth == self.gap_depth
        ):
            return False
        head = following if not following.tag else self.peek(2)
        active = (
            self.verb_class(clause.verb) in ("other", "make", "take", "intend", "") and clause.verb != "get"
        )
        if (
            active
            and head.noun in ("thing", "container")
            and (word.key == "up" or (word.key == "on" and clause.verb in ("take", "try", "pull")))
        ):
            return True
        if (clause.verb, word.key) == ("hang", "on"):
            return False
        if f"{clause.verb} {word.key}" in self.usage["phrasal"] and head.noun != "place":
            return True
        phrasal = self.verb_class(clause.verb, word.key)
        transitive = (
            self.verb_class(clause.verb) in ("put", "take", "give", "carry", "drop", "lend", "sell")
            and clause.verb != "get"
            and (clause.subject is None or clause.subject.noun not in ("thing", "furniture", "container"))
        )
        return phrasal not in ("", "go", "stay") or (
            transitive and word.key in ("up", "down", "off", "over", "along")
        )
