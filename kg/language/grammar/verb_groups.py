"""Auxiliaries and their verb, with the adverbs among them."""

import itertools

from kg.language.grammar.phrases import PhraseParser
from kg.language.grammar.syntax import Clause
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, Word

STATES = ("married", "related", "gone", "located", "situated", "lost", "stuck", "known")

_FLOATING = ("all", "both", "each", "itself", "himself", "herself", "themselves", "myself")


class VerbParser(PhraseParser):
    """Reads a verb group."""

    def adverb(self, clause: Clause) -> bool:
        """Attach the adverb, negation or time expression at the position."""
        word = self.words[self.at]
        if (found := self.time_at(self.at)) is not None:
            if word.key == "last" and clause.negated and not clause.verb:
                return False
            clause.times += (found[0],)
            self.at = found[1]
            return True
        if not word.tag:
            return False
        if (
            (word.number or word.key in ("several", "many", "some"))
            and self.peek().key == "times"
            and not self.peek(2).degree
            and self.peek(2).key != "as"
        ):
            self.at += 2
            return True
        if (
            word.text.lower() in ("once", "twice")
            and self.peek().key in ("a", "every")
            and self.peek(2).lemma in self.lexicon.classes["time unit"]
        ):
            self.at += 3
            return True
        if word.tag == "negation":
            clause.negated = self.peek(-1).key != "from" if word.key == "nowhere" else not clause.negated
        elif word.tag not in ("adverb", "time") or self.is_name(self.at):
            return False
        clause.adverbs += (word.key,)
        self.at += 1
        return True

    def aside(self, clause: Clause) -> bool:
        """Attach adverbs, or a phrase between commas, that stand before the verb."""
        if self.adverb(clause):
            self.at += self.word.key in _FLOATING
            return True
        key = self.words[self.at].key
        if key in _FLOATING:
            clause.adverbs += (key,) * (key == "each")
            self.at += 1
            return True
        if key != "," or clause.verb:
            return False
        start, before = self.at, (clause.adverbs, clause.times, clause.negated)
        self.at += 1
        while self.adverb(clause):
            pass
        if self.at > start + 1 and self.accept(","):
            return True
        self.at = start
        clause.adverbs, clause.times, clause.negated = before
        return False

    def verb_group(self, clause: Clause, auxiliary: Word | None = None, *, alone: bool = False) -> bool:
        """Read auxiliaries and the main verb. An `auxiliary` before the subject may stand `alone`."""
        start = self.at
        group = [auxiliary] if auxiliary else []
        while len(group) < 6 and not alone:
            while self.aside(clause):
                pass
            word = self.word
            if group and group[-1].verb == "have" and word.key == "yet" and self.peek().key == "to":
                # "Has yet to return it" is "has not returned it".
                self.at += 2
                group, clause.negated, clause.perfect = [], True, True
                continue
            if not (self._continues_group(group, clause) if group else self._may_open(word, clause)):
                break
            group.append(word)
            self.at += 1
            following = self.word
            passive = (
                word.verb == "get"
                and following.forms & PARTICIPLE
                and following.known_verb
                and not following.adjective
            )
            if word.tag not in ("auxiliary", "modal") and not (passive and self.peek().tag):
                break
        if not group:
            self.at = start
            return False
        first, main = group[0], group[-1]
        clause.modal = clause.modal or (first.key if first.tag == "modal" else "")
        clause.past = first.forms & PAST > 0 and not (first.forms & BASE and self._is_present(clause))
        for helper, word in itertools.pairwise(group):
            clause.perfect |= helper.verb == "have"
            clause.progressive |= helper.verb == "be" and word.forms & GERUND > 0
            clause.passive |= helper.verb in ("be", "get") and not word.forms & GERUND
        clause.verb = main.verb or (main.key if main.tag else main.as_verb().verb)
        if main.key == "lay" and (
            len(group) > 1 or clause.link == "to" or self.opens_object(self.at) or self.word.noun
        ):
            clause.verb, clause.past = (
                "lay",
                clause.past
                and not self._is_present(clause)
                and (first is not main or self.opens_object(self.at)),
            )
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

    def _continues_group(self, group: list[Word], clause: Clause) -> bool:
        """Whether the word at the position is the verb after these auxiliaries, and not their object."""
        helper, word, subject = group[-1], self.word, clause.subject
        if not self._may_follow(helper, word):
            return False
        asked = self.peek(-1) is not helper
        if helper.verb == "do" and not asked:
            return word.known_verb and (
                not word.noun
                or self.opens_object(self.at + 1)
                or word.key in ("go", "stay", "leave", "return")
            )
        if helper.verb == "have" and group[0].verb == "do":
            return False
        if (
            helper.key in ("have", "has")
            and not asked
            and subject is not None
            and self.peek().noun
            and not word.tag
        ):
            # "All camels have padded feet", but "the camels have eaten hay".
            return not (subject.determiner in ("all", "every", "no") or self._is_present(clause))
        return True

    def _is_present(self, clause: Clause) -> bool:
        """ "Put" is present only after a plural subject, and even there the past is likelier."""
        subject = clause.subject
        return (
            subject is not None
            and subject.plural
            and subject.form == "noun"
            and not (subject.determiner or subject.number)
        )

    def _may_open(self, word: Word, clause: Clause) -> bool:
        if word.tag == "modal" and word.capital and self.at:
            return False
        if word.tag:
            after_comma = self.words[self.at - 1].key == ","
            verbal = word.key == "like" and not after_comma and self.peek().tag != "punctuation"
            return (word.tag in ("auxiliary", "modal") and self.at < self.end) or verbal
        if (word.capital and self.at and clause.subject is not None) or self.heading_at(self.at):
            return False
        if word.verb or clause.link == "to":
            return True
        subject = clause.subject
        return (
            subject is not None
            and (subject.form != "noun" or subject.plural)
            and (self.opens_object(self.at + 1) or self.peek().key == "that")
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
            return not word.adjective or (word.known_verb and self.opens_object(self.at + 1))
        if word.key in STATES:
            return word.key in ("located", "situated", "lost", "stuck", "gone")
        if word.forms & BASE and word.noun and not self.peek().tag:
            return False
        if not word.forms & PARTICIPLE or self.peek().key == "than":
            return False
        fastened = self.peek().key in ("to", "onto", "into") and self.verb_class(word.verb) == "put"
        return not word.adjective or fastened or self._agent_follows(word)

    def _agent_follows(self, participle: Word) -> bool:
        """Whether "by" shows that a word such as "locked" is a passive, and no adjective."""
        for word in self.words[self.at + 1 : self.at + (8 if participle.known_verb else 2)]:
            if word.key == "by" or word.tag in ("punctuation", "conjunction", "subordinator"):
                return word.key == "by"
        return False

    def _infinitive_at(self, index: int, clause: Clause, *, after_adjective: bool = False) -> bool:
        """Whether the word after "to" is a verb."""
        index = self.skip_adverbs(index)
        word, following = self.words[index], self.words[index + 1]
        if word.capital or word.plural or (word.tag and word.tag != "auxiliary") or self.is_name(index):
            return word.key == "like" and not word.capital
        if word.key == "bed" and clause.verb == "go":
            return False
        governs = self.verb_class(clause.verb) in ("intend", "fail", "manage", "seek") and not clause.objects
        if not word.forms & BASE:
            phrasal = bool(self.verb_class(word.key, following.key))
            takes = following.tag in ("determiner", "possessive", "pronoun") and not self.time_at(index + 1)
            return not word.forms and (
                (governs and not clause.passive)
                or phrasal
                or (
                    takes
                    and following.key != "that"
                    and not self.is_finite(index + 2)
                    and word.noun != "place"
                    and not self.awaited
                )
            )
        countable = word.noun != "place" or (not following.tag and following.plural)
        labelled = word.noun and (
            (following.number is not None and self.words[index + 2].tag)
            or (following.noun == "place" and not following.plural)
        )
        directed = (
            clause.verb == "be"
            or self.verb_class(clause.verb) not in ("other", "make")
            or clause.find("from") is not None
        )
        if (
            word.known_verb
            and countable
            and not labelled
            and not (directed and word.key in self.usage["occasion"])
        ):
            return True
        if word.known_verb and (
            after_adjective
            or clause.qualities
            or following.key == "out"
            or self.verb_class(word.verb, following.key) == "other"
        ):
            return True
        return governs or (
            self.opens_object(index + 1)
            and not self.time_at(index + 1)
            and not self._is_subject_pronoun(index + 1)
        )
