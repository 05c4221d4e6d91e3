"""Questions with "and", "or", "not", "anyone" or a description in them, built from simple ones."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from kg.compounds import AllOf, Among, Assuming, Cases, Exists, Merged, Nth, Opposite, Otherwise, Which
from kg.errors import UnreadableQuestion
from kg.language.asking.counts import counting
from kg.language.asking.leftovers import qualified
from kg.language.asking.order_words import position_of
from kg.language.asking.rankings import is_ranking
from kg.language.asking.referents import (
    MOST_CANDIDATES,
    candidates,
    entities,
    is_vague_noun,
    name,
    names,
    standing_for,
)
from kg.language.context.scene import Scene
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase, with_phrase
from kg.questions import Fill, Holds, Question, WhoDid

_MUTUAL = ("together", "same", "related", "married", "each other", "alike", "between", "meet", "met", "swap")
_ANY = {
    "anyone": "who",
    "someone": "who",
    "nobody": "who",
    "anything": "what",
    "something": "what",
    "nothing": "what",
}
_EVERY = {"everyone": "who", "everything": "what"}
_MOST_READINGS = 500


class Composer:
    """Takes a question apart until `simple` can read each part."""

    def __init__(self, scene: Scene, simple: Callable[[Scene, Interrogative], Question]) -> None:
        self.scene, self.simple = scene, simple
        self._readings = 0

    def read(self, asked: Interrogative) -> Question:
        """The question, built from simple ones where it has to be."""
        scene, self._readings = self.scene, self._readings + 1
        if self._readings > _MOST_READINGS:
            raise UnreadableQuestion("it combines too many questions")
        scene.clause = asked.clause
        for reader in (self._described, self._quantified, self._chosen, self._denied):
            if (question := reader(asked)) is not None:
                return question
        question = counting(scene, asked) or self._distributed(asked)
        question = question or qualified(scene, asked, self.simple(scene, asked))
        clause = asked.clause
        if (
            clause.verb == "leave"
            and clause.subject is asked.gap
            and asked.asks == "who"
            and not clause.links
        ):
            # A story tells where people go, and seldom what they leave.
            return (
                Otherwise((question, self._by_trial(asked))) if clause.past and clause.objects else question
            )
        return question

    def _each(self, asked: Interrogative, old: Phrase, new: Iterable[Phrase]) -> tuple[Question, ...]:
        return tuple(self.read(asked._replace(clause=with_phrase(asked.clause, old, one))) for one in new)

    def _each_in_gap(self, asked: Interrogative, choices: list[str]) -> tuple[Question, ...]:
        """For each choice, the yes/no question whether it is the answer."""
        assert asked.gap is not None
        polar = asked._replace(asks="", gap=None, choices=())
        return self._each(polar, asked.gap, [standing_for(self.scene, choice) for choice in choices])

    def _described(self, asked: Interrogative) -> Question | None:
        """Where is the person who has the key?"""
        scene = self.scene
        for phrase in asked.clause.phrases():
            if phrase.clauses and phrase.form == "noun" and is_vague_noun(scene, phrase.key):
                personal = phrase.noun == "person" or (phrase.noun != "place" and phrase.key in ("one", "1"))
                gap = Phrase("question", determiner="who" if personal else "what")
                gap.words = phrase.words if phrase.noun == "place" else ()
                inner = with_phrase(phrase.clauses[0], phrase, gap)
                meant = self.read(Interrogative(gap.determiner, gap, inner, [], (), list(inner.words)))
                choices = candidates(scene, gap)
                parts = self._each(asked, phrase, [standing_for(scene, choice) for choice in choices])
                return Cases(meant, tuple(choices), parts)
        return None

    def _quantified(self, asked: Interrogative) -> Question | None:
        """Does anyone have it? Is everyone in the den?"""
        scene, clause = self.scene, asked.clause
        phrase = next((p for p in clause.phrases() if p.form == "pronoun" and p.key in _ANY | _EVERY), None)
        if phrase is None and clause.subject is not None and clause.subject.key == "they":
            phrase = clause.subject if any(word.key == "all" for word in asked.words) else None
        if phrase is None:
            return None
        scene.discourse.consulted = True
        if scene.story.rules and phrase.key not in _ANY:
            return None
        gap = Phrase("question", determiner=(_ANY | _EVERY).get(phrase.key, "who"))
        if asked.asks:
            return self._by_trial(asked) if asked.asks == "who" and clause.verb != "give" else None
        if phrase.key not in _ANY:
            everyone = [standing_for(scene, one) for one in candidates(scene, gap)]
            return AllOf(self._each(asked, phrase, [one for one in everyone if one.noun != "animal"]))
        inner = replace(with_phrase(clause, phrase, gap), negated=False)
        found = Exists(self.read(asked._replace(asks=gap.determiner, gap=gap, clause=inner)))
        return Opposite(found) if clause.negated != (phrase.key in ("nobody", "nothing")) else found

    def _chosen(self, asked: Interrogative) -> Question | None:
        """Who has it, Ola or Kit? Which of Ola and Kit went there first? Who is tall but slow?"""
        scene, clause, gap = self.scene, asked.clause, asked.gap
        if gap is None:
            group = next((phrase for phrase in clause.phrases() if phrase.either), None)
            if group is None or (position_of(clause) is None and not is_ranking(clause)):
                return None
            gap = Phrase("question", determiner="which")
            inner = with_phrase(clause, group, gap)
            return self.read(asked._replace(asks="which", gap=gap, clause=inner, choices=group.parts))
        if len(clause.qualities) > 1 and clause.subject is gap and all(q.object for q in clause.qualities):
            return self._by_trial(asked)
        offered = asked.choices or (gap.of.parts if gap.of is not None else ())
        if not offered or asked.asks not in ("who", "what", "which", "where") or is_ranking(clause):
            return None
        if (counted := counting(scene, asked)) is not None:
            return counted
        plain = self.simple(scene, asked)
        if asked.asks == "where" and position_of(clause) is None:
            return plain
        choices = [name(scene, choice) for choice in offered]
        if (index := position_of(clause)) is not None:
            if isinstance(plain, Nth | WhoDid):
                whole = plain.question if isinstance(plain, Nth) else replace(plain, pick="all")
                return Nth(Among(whole, tuple(choices)), index)
            return plain
        return Otherwise((self._by_trial(asked, choices), Among(plain, tuple(choices))))

    def _by_trial(self, asked: Interrogative, choices: list[str] | None = None) -> Question:
        """Ask of each candidate whether it is the answer."""
        assert asked.gap is not None
        empty = "neither" if choices else "nobody" if asked.asks == "who" else "nothing"
        choices = choices or candidates(self.scene, asked.gap)
        parts = self._each_in_gap(asked, choices)
        return Which(tuple(choices), parts, empty, by_elimination=asked.clause.negated)

    def _denied(self, asked: Interrogative) -> Question | None:
        """Is Ola not in the den? Who is not?"""
        scene, clause = self.scene, asked.clause
        if not clause.negated or asked.asks == "why" or counting(scene, asked):
            return None
        affirmed = self.read(asked._replace(clause=replace(clause, negated=False)))
        if isinstance(affirmed, Holds | Fill):
            return None
        if asked.gap is None:
            return Opposite(affirmed)
        if asked.asks not in ("who", "what", "which") or not entities(scene):
            raise UnreadableQuestion(
                "a story does not list what is not so, so this cannot be asked with 'not'"
            )
        if {"no longer", "anymore"} & {*clause.adverbs} and clause.verb == "be":
            choices = candidates(scene, asked.gap)
            once = asked._replace(clause=replace(clause, negated=False, perfect=True))
            pairs = zip(self._each_in_gap(once, choices), self._each_in_gap(asked, choices), strict=True)
            return Which(tuple(choices), tuple(map(AllOf, pairs)))
        return self._by_trial(asked)

    def _distributed(self, asked: Interrogative) -> Question | None:
        """A question about a group, as one question for each member."""
        scene, clause = self.scene, asked.clause
        group = next((phrase for phrase in clause.phrases() if phrase.parts), None)
        subject = clause.subject
        is_several = subject is not None and (
            subject.key == "they" or (not subject.words and subject.determiner in ("all", "both"))
        )
        if (
            group is None
            and subject is not None
            and is_several
            and asked.gap is None
            and not _is_mutual(asked, clause)
        ):
            members = [one for one in names(scene, subject) if one in scene.cast]
            if len(members) > 1:
                return AllOf(self._each(asked, subject, [standing_for(scene, one) for one in members]))
        if group is None or len(group.parts) > MOST_CANDIDATES or _is_mutual(asked, clause):
            return None
        if asked.gap is not None:
            if clause.subject is asked.gap and not group.either:
                whole = qualified(scene, asked, self.simple(scene, asked))
                return Otherwise((self._by_trial(asked), Assuming(whole, "the others make no difference")))
            together = asked.asks in ("where", "what", "which") and group is clause.subject
            return Merged(self._each(asked, group, group.parts)) if together else None
        parts = self._each(asked, group, group.parts)
        if not group.either:
            return AllOf(tuple(map(Opposite, parts)) if group.determiner == "no" else parts)
        if any(word.key == "either" for word in asked.words):
            return Opposite(AllOf(tuple(map(Opposite, parts))))
        is_said_of = clause.verb == "be" and group in clause.objects
        choices = [part.text if is_said_of and part.words else name(scene, part) for part in group.parts]
        return Which(tuple(choices), parts, "neither")


def _is_mutual(asked: Interrogative, clause: Clause) -> bool:
    """Whether the question is about how the members of its group stand to one another."""
    if asked.asks and is_ranking(clause):
        return True
    return clause.negated or any(word.key in _MUTUAL or (word.kin and word.plural) for word in asked.words)
