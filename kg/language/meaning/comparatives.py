"""The ways in which a comparison, a race or a fit is worded, in statements and in questions alike."""

from dataclasses import replace

from kg.language.context.reference import resolve
from kg.language.context.scales import LATER, MEASURING
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import BEINGS, Clause, Link, Phrase, Quality

RACING = frozenset(
    ["arrive", "finish", "come", "leave", "get", "wake", "bear", "start", "reach", "cross", "join"]
)
_LINING_UP = ("be", "stand", "wait", "queue", "walk", "march")
_HAPPENING = ("be", "come", "happen", "take", "hold", "occur", "start", "begin")
CONTESTS = frozenset(
    ["race", "queue", "line", "sprint", "marathon", "contest", "competition", "final", "quiz", "tournament"]
)
_SIZES = ("big", "large", "small", "long", "short", "wide", "narrow", "tall")


def plain_comparison(scene: Scene, clause: Clause) -> Clause:
    """The clause with its comparison as an adjective phrase, however it is worded; or as it is."""
    keys = [word.key for word in clause.words]
    if "same" in keys:
        return _equality(scene, clause, keys)
    if "than" not in keys or clause.subject is None:
        return clause
    other = clause.find("than") or next((one.object for one in clause.qualities if one.object), None)
    words = clause.words[: keys.index("than")]
    if clause.verb in ("better", "worse") and other is not None:
        # "Did better than Kit, but worse than Ola".
        subject = scene.clauses[0].subject if clause.subject.key == "worse" else clause.subject
        adjective = "bad" if "worse" in (clause.subject.key, clause.verb) else "good"
        return Clause(clause.link, subject, "be", qualities=(Quality(adjective, "", "more", "than", other),))
    at = next(
        (index for index, word in enumerate(words) if word.degree == 1 or word.key == "more"), len(words)
    )
    at += keys[at : at + 1] == ["more"]
    nouns = words[at + 1 :]
    if other is None or not nouns or any(word.tag for word in nouns) or not words[at].adjective:
        return clause
    if clause.verb == "be" or (words[at].adjective in ("good", "bad") and nouns[-1].noun == "person"):
        quality = Quality(words[at].adjective, words[at].text, "more", "than", other)
        return replace(clause, objects=(), links=(), qualities=(quality,))
    if scene.lexicon.verbs.get(clause.verb) not in ("have", "own", "make", "carry", "take", "ride", "buy"):
        return clause
    # "Ola has a bigger garden than Kit" compares their gardens.
    ours, theirs = (Phrase("noun", nouns, owner=one) for one in (clause.subject, other.owner or other))
    quality = Quality(words[at].adjective, words[at].text, "more", "than", theirs)
    return replace(clause, subject=ours, verb="be", objects=(), links=(), qualities=(quality,))


def _equality(scene: Scene, clause: Clause, keys: list[str]) -> Clause:
    """ "Is about the same size as Kit", "costs the same as the jug"."""
    noun = keys[keys.index("same") + 1 :][:1]
    adjective = MEASURING.get(clause.verb) or scene.lexicon.classes["measure"].get("".join(noun))
    other = clause.find("as")
    if adjective is None or other is None:
        return clause
    return replace(
        clause, objects=(), links=(), qualities=(Quality(adjective, adjective, "as", "as", other),)
    )


def superlative(quality: Quality) -> str:
    """A superlative as one adjective: "tallest", "most expensive"."""
    text = quality.text.lower()
    return text if text.endswith("st") else f"{quality.degree} {text}"


def fitting_in(clause: Clause) -> tuple[Phrase | None, Phrase | None] | None:
    """The bigger and the smaller in "fits in", "is too big for" and "is small enough to go in"."""
    outer = clause.find("in", "inside", "into", "within", "through", "under")
    if outer is not None and (clause.verb == "fit" or (clause.verb == "squeeze" and clause.modal)):
        return outer, clause.subject
    size = next((quality.adjective for quality in clause.qualities if not quality.degree), "")
    if size not in _SIZES or all(word.key not in ("too", "enough") for word in clause.words):
        return None
    others = [
        inner.find("in", "inside", "into") or next(iter(inner.objects), None) for inner in clause.complements
    ]
    other = clause.find("for") or next(iter(others), None)
    if other is None or other.noun in BEINGS or (other.form != "noun" and other.key != "it"):
        return None
    return (other, clause.subject) if size in ("small", "short", "narrow") else (clause.subject, other)


def race_link(scene: Scene, clause: Clause) -> Link | None:
    """The link in "arrived before Kit", "is behind Kit in the queue" or "was after the parade"."""
    for link in clause.links:
        other = link.object.members[0] if link.object is not None else None
        if other is None or link.preposition not in ("before", "after", "ahead of", "behind", "in front of"):
            continue
        in_time = link.preposition in ("before", "after")
        is_rival = (
            other.form in ("name", "question")
            or other.key in ("everyone", "them", "other")
            or not other.words
        )
        if clause.verb in RACING and (in_time or link.preposition == "ahead of") and is_rival:
            return link
        if clause.verb in ("finish", "come") and not in_time and (is_rival or clause.verb == "finish"):
            return link
        if (
            clause.verb in _LINING_UP
            and not in_time
            and (link.preposition == "ahead of" or is_contest(scene))
        ):
            return link
        if (
            in_time
            and clause.verb in _HAPPENING
            and len(clause.links) == 1
            and _are_events(scene, clause, other)
        ):
            return link
    return None


def is_contest(scene: Scene) -> bool:
    """Whether the story is about a race or a queue."""
    return bool(contest_sentences(scene))


def contest_sentences(scene: Scene) -> list[int]:
    """The recent sentences that speak of a race or a queue, the latest first."""
    scene.discourse.consulted = True
    numbers = [scene.number, *(number for number, _ in reversed(scene.discourse.recent))]
    texts = {number: scene.story.sentences.get(number, "").lower().split() for number in numbers}
    return [number for number in texts if any(word.strip(".,;:") in CONTESTS for word in texts[number])]


def _are_events(scene: Scene, clause: Clause, other: Phrase) -> bool:
    subject = clause.subject
    if subject is None or clause.qualities or any(one.key != "place" for one in clause.objects):
        return False
    if scene.asking:
        return any(name in scene.discourse.world.ranked.get(LATER, ()) for name in resolve(scene, other))
    return all(
        one.form == "noun" and one.noun not in ("person", "animal", "place")
        for one in (subject.members[0], other)
    )


def comparative_in(clause: Clause) -> str:
    """The adjective of a comparative that was parsed as something else: "earlier", "further from"."""
    if clause.find("beyond") or clause.find("near"):
        return "far" if clause.find("beyond") else "near"
    if worded := next((word.adjective for word in clause.words if word.degree == 1), ""):
        return worded
    order = next((time.words.lower() for time in clause.times if not time.is_dated), "")
    earlier, later = ("old", "young") if clause.verb == "bear" else ("early", "late")
    return {"earlier": earlier, "later": later}.get(order, "")
