"""Comparisons. Each scale has one relation, so "A is shorter than B" is "B taller than A"."""

from dataclasses import replace

from kg.language.context.reference import resolve
from kg.language.context.scales import MOST_RANKED, scale_of
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import Clause, Link, Quality

RACING = frozenset(
    ["arrive", "finish", "come", "leave", "get", "wake", "bear", "start", "reach", "cross", "join"]
)
LATER = "later than"


def compare(scene: Scene, clause: Clause, subjects: list[str], quality: Quality) -> None:
    """State a comparison, an equality or a superlative."""
    relation, more = scale_of(scene, clause, quality, subjects)
    negated = quality.negated != (clause.subject is not None and clause.subject.determiner == "no")
    if quality.degree in ("most", "least"):
        if not scene.negated and len(subjects) == 1:
            _extreme(scene, subjects[0], relation, more, quality)
        return
    sort = scene.sort(subjects[0]) if subjects else None
    others = _compared_with(scene, quality, subjects, relation) or resolve(
        scene, quality.object, sort or "thing", barred=subjects
    )
    for subject in subjects:
        for other in others:
            greater, lesser = (subject, other) if more else (other, subject)
            if quality.degree != "as":
                scene.state(greater, relation, lesser, negated=negated)
            elif scene.negated != negated:
                scene.state(lesser, relation, greater, negated=scene.negated)
            elif "twice" in clause.adverbs:
                scene.state(greater, relation, lesser)
            else:
                scene.state(lesser, relation, greater, negated=True)
                if "at least" not in clause.adverbs:
                    scene.state(greater, relation, lesser, negated=True)
    if not scene.discourse.plain:
        _outrank(scene, relation, [*subjects, *others])


def race_link(clause: Clause) -> Link | None:
    """The "before Kit" of "arrived before Kit", or the "behind Kit" of "finished behind Kit"."""
    if clause.verb not in RACING:
        return None
    racing = ("before", "after", "ahead of") + ("behind", "in front of") * (clause.verb in ("finish", "come"))
    links = [link for link in clause.links if link.preposition in racing and link.object is not None]
    return next((link for link in links if link.object and link.object.members[0].form == "name"), None)


def rank_in_time(scene: Scene, frame: Frame) -> bool:
    """State who came before whom. True if the clause says no more than that."""
    clause = frame.clause
    if race_link(clause) is None:
        extreme = (
            clause.verb in ("arrive", "finish", "come")
            and not clause.links
            and clause.has_order("first", "last")
        )
        if extreme and clause.subject is not None and clause.subject.form == "name" and not frame.objects:
            _extreme(
                scene,
                resolve(scene, clause.subject, "person")[0],
                LATER,
                clause.has_order("last"),
                Quality("", ""),
            )
        return False
    subjects = resolve(scene, clause.subject, "person", "person")
    ranking = [link for link in clause.links if race_link(replace(clause, links=(link,)))]
    for link in ranking:
        later = link.preposition in ("after", "behind")
        compare(
            scene, clause, subjects, Quality("late" if later else "early", "", "more", "than", link.object)
        )
    return len(ranking) == len(clause.links)


def _compared_with(scene: Scene, quality: Quality, subjects: list[str], relation: str) -> list[str]:
    """The rest, for "than all of them", "than either" and "than anyone"."""
    phrase = quality.object
    if phrase is None:
        return []
    sweeping = phrase.key in ("everyone", "anyone", "everything", "anything", "other", "others", "rest")
    if not (sweeping or (not phrase.words and phrase.determiner in ("all", "any", "both", "either", "the"))):
        return []
    peers = _peers(scene, subjects[0], relation) if subjects else []
    return peers[-2:] if phrase.determiner in ("both", "either") else peers


def peers_of(scene: Scene, quality: Quality) -> list[str]:
    """Who "none of them" are in "none of them is as tall as Kit": the others on that scale."""
    other = next(iter(resolve(scene, quality.object)), "")
    return _peers(scene, other, scale_of(scene, scene.clause, quality)[0])


def _peers(scene: Scene, subject: str, relation: str) -> list[str]:
    """Those on this scale or, failing that, on any; else the story's entities of the same sort."""
    ranked = scene.discourse.world.ranked
    scales = [ranked[relation]] if relation in ranked else list(ranked.values())
    found = {
        name: sentence for scale in scales if len(scale) < MOST_RANKED for name, sentence in scale.items()
    }
    for sentence, mentions in [(scene.number, scene.mentions), *scene.discourse.recent][
        : 1 if found else None
    ]:
        for mention in mentions:
            for name in mention.names:
                if scene.sort(name) == scene.sort(subject) and not scene.cast[name].plural:
                    found.setdefault(name, sentence)
    found.pop(subject, None)
    for name, sentence in found.items():
        scene.note(name, (sentence,))
    return list(found)


def _extreme(scene: Scene, subject: str, relation: str, more: bool, quality: Quality) -> None:
    listed = quality.object is not None and quality.object.form == "group"
    peers = resolve(scene, quality.object) if listed else _peers(scene, subject, relation)
    for other in peers:
        if other != subject:
            scene.state(*((subject, relation, other) if more else (other, relation, subject)))
    if not listed:
        scene.discourse.habits.extremes[relation, more] = subject, scene.number
        scene.discourse.plain = False


def _outrank(scene: Scene, relation: str, names: list[str]) -> None:
    """Whoever was called the tallest is taller than those who are compared later."""
    for more in (True, False):
        extreme, sentence = scene.discourse.habits.extremes.get((relation, more), ("", 0))
        for name in names if extreme and extreme not in names else ():
            scene.note(extreme, (sentence,))
            scene.state(
                *((extreme, relation, name) if more else (name, relation, extreme)), negated=scene.negated
            )
