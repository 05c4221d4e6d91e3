"""Auxiliaries and their verb, with the adverbs among them."""

import itertools

from kg.language.grammar.phrases import PhraseParser
from kg.language.grammar.syntax import Clause
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, Word

STATES = ("married", "related", "gone", "located", "situated", "lost", "stuck", "known")
_OCCASIONS = ("practice", "sleep", "rest", "dance", "break", "lunch", "start", "end", "mind", "hand", "face")


class VerbParser(PhraseParser):
    """Reads a verb group."""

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
        elif (word.key == "yet" and (clause.negated or self.peek().tag == "punctuation")) or (
            word.key == "once" and (self.is_finite(self.at + 1) or self.peek().tag == "punctuation")
        ):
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
        if word.key in STATES:
            return word.key in ("located", "situated", "lost", "stuck", "gone")
        if word.forms & BASE and word.noun and not self.peek().tag:
            return False
        by_someone = self.peek().key == "by"
        return (
            word.forms & PARTICIPLE > 0 and (not word.adjective or by_someone) and self.peek().key != "than"
        )

    def _infinitive_at(self, index: int, clause: Clause) -> bool:
        index = self.skip_adverbs(index)
        word = self.words[index]
        if word.capital or not word.forms & BASE or self.is_name(index):
            return False
        if word.known_verb and (word.noun in ("", "abstract") and word.key not in _OCCASIONS):
            return True
        governs = self.verb_class(clause.verb) in ("intend", "fail", "manage", "seek")
        return (self.opens_object(index + 1) and not self.time_at(index + 1)) or (
            governs and not clause.objects
        )
