"""Clauses that repeat an earlier predicate without saying it: "so did Kit", "but she didn't"."""

from dataclasses import replace

from kg.language.context.reference import resolve
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.syntax import COORDINATING, Clause


def echoed(scene: Scene, position: int) -> Clause:
    """The clause, with a predicate that it leaves out filled in: "Kit is too", "but Ola didn't"."""
    clause = scene.clauses[position]
    same = (
        len(clause.objects) == 1
        and (
            clause.objects[0].key == "same"
            or (clause.objects[0].number == 1 and not clause.objects[0].words and "too" in clause.adverbs)
        )
    ) or "likewise" in clause.adverbs
    empty = not (
        clause.links or clause.qualities or clause.complements or clause.particles or clause.existential
    )
    if (
        clause.verb not in ("be", "do", "have")
        or not empty
        or (clause.objects and not same)
        or clause.subject is None
    ):
        return clause
    obeys = (
        clause.verb == "do"
        and not clause.negated
        and not clause.objects
        and _was_told(scene.clauses[:position])
    )
    if (
        clause.link not in COORDINATING
        or "there" in clause.adverbs
        or any(time.is_dated for time in clause.times)
        or not (
            same
            or obeys
            or clause.negated
            or _answers_denial(scene, clause)
            or {"too", "also"} & {*clause.adverbs}
        )
    ):
        return clause
    earlier = scene.clauses[:position]
    if not earlier and scene.discourse.recent:
        number = scene.discourse.recent[-1][0]
        earlier = scene.discourse.analyser.statement(scene.story.sentences.get(number, "")).clauses
        for name in resolve(scene, clause.subject, "person", role=SUBJECT):
            scene.note(name, (number,))
    scene.discourse.consulted = True
    model = next((other for other in reversed(earlier) if other.verb and other.link in COORDINATING), None)
    if (
        model is not None
        and model.complements
        and clause.verb == "do"
        and model.complements[-1].link in ("to", "that")
    ):
        # "She promised to return it. She didn't."
        model = replace(model.complements[-1], modal="", past=True, times=())
    if model is None or (
        (model.verb == "be" or model.progressive or model.passive) != (clause.verb == "be")
        and clause.verb != "have"
    ):
        return clause
    if clause.objects and clause.objects[0].number == 1 and model.objects:
        # "Kit has one too" is another one.
        model = replace(
            model, objects=(*model.objects[:-1], replace(model.objects[-1], determiner="a", owner=None))
        )
    return replace(
        model, link=clause.link, subject=clause.subject, negated=clause.negated, times=clause.times
    )


def _answers_denial(scene: Scene, clause: Clause) -> bool:
    """Whether it is like "Kit does", after "Ola doesn't have it"."""
    if clause.verb not in ("do", "be") or clause.objects or len(scene.clauses) > 1:
        return False
    scene.discourse.consulted = True
    return any(mention.denied for _, mentions in list(scene.discourse.recent)[-1:] for mention in mentions)


def _was_told(earlier: list[Clause]) -> bool:
    """Whether an earlier clause has the subject told or asked to do something."""
    return any(
        other.passive and other.complements and other.verb in ("tell", "ask", "order", "instruct", "bid")
        for other in earlier
    )
