"""Who has it? Whose is it? What is in there, and how many?"""

from __future__ import annotations

from itertools import pairwise

from kg.facts import BELONGS_TO, IN, IS_A
from kg.plans.events import windows
from kg.plans.histories import hands
from kg.plans.meetings import trace
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.plans.trails import Trail, follow, held_by
from kg.plans.whereabouts import CARRIES_WHAT_IS_TOLD, as_of
from kg.primitives import Hit
from kg.questions import AdjacentHolder, Company, Contents, Event, WhoHas, WhoOwns
from kg.rules import Atom
from kg.wording import count_word, is_plural, listed


def who_has(scene: Scene, question: WhoHas) -> Plan[Finding]:
    """The nearest person on the chain of containers."""

    def plan(at: int) -> Plan[Finding]:
        trail = yield from follow(scene, question.subject, at)
        if trail.clash:
            return conflict(trail.clash)
        holder = next(filter(scene.is_person, trail.containers), None)
        if holder is not None:
            return Finding(holder, "proved", lambda proof: trail.prove(proof, holder))
        people = tuple(filter(scene.is_person, trail.options))
        if people or not trail.hops:
            return Finding("unknown", "unknown", trail.prove_all, people)

        placed = scene.facts[trail.hops[0].moment]
        if placed.verb == "keep" and placed.agent is not None and trail.containers:
            return _kept_by(Finding(placed.agent, "proved"), trail, trail.containers[0])
        for container in trail.containers:
            keeper = yield from who_owns(scene, WhoOwns(container))
            if scene.is_person(keeper.text):
                return _kept_by(keeper, trail, container)

        def explain(proof: Proof) -> None:
            nobody = Atom(trail.subject, IN, "nobody")
            words = f"nobody has {proof.name(trail.subject)}"
            proof.infer("no holder", trail.prove_all(proof), nobody, given=CARRIES_WHAT_IS_TOLD, words=words)

        return Finding("nobody", "proved", explain)

    return as_of(scene, question.when, question.subject, plan)


def _kept_by(keeper: Finding, trail: Trail, container: str) -> Finding:
    """What lies in Ola's shed is, loosely, something that Ola has."""

    def explain(proof: Proof) -> None:
        premises = [trail.prove(proof, container), *proof.conclusions(all_of([keeper.explain]))]
        guess = "people have what is in a place or container of theirs"
        words = f"{proof.name(keeper.text)} has {proof.name(trail.subject)}"
        proof.infer(
            "keeping", filter(None, premises), Atom(trail.subject, IN, keeper.text), guess=guess, words=words
        )

    return Finding(keeper.text, "likely", explain, ("nobody",))


def company(scene: Scene, question: Company) -> Plan[Finding]:
    """The other people in the place where someone is."""

    def plan(at: int) -> Plan[Finding]:
        trail = yield from trace(scene, question.subject, at)
        if (place := trail.place(scene)) is None:
            return UNKNOWN
        others = [
            t
            for t in (yield from _inside(scene, Contents(place, people=True), at))
            if t.subject != trail.subject
        ]
        if any(other.clash or other.options for other in others):
            return UNKNOWN
        explain = all_of([trail.prove_all, *[other.prove_all for other in others]])
        return Finding(
            listed([other.subject for other in others], "nobody"), "proved", explain, exhaustive=True
        )

    return as_of(scene, question.when, question.subject, plan)


def adjacent_holder(scene: Scene, question: AdjacentHolder) -> Plan[Finding]:
    """Of the people through whose hands the thing went, read off the one next to the holder."""
    for start in windows(scene):
        pairs = pairwise((yield from hands(scene, question.subject, start)))
        passes = [pair[:: -1 if question.side == "before" else 1] for pair in pairs][::-1]
        if passes := [(own, other) for own, other in passes if own.name == question.holder != other.name]:
            break
    if not passes:
        return UNKNOWN
    answer, *others = dict.fromkeys(str(other.name) for _, other in passes)
    return Finding(answer, "proved", citing(*sorted(hit.moment for hit in passes[0])), tuple(others))


def who_owns(scene: Scene, question: WhoOwns) -> Plan[Finding]:
    """The latest owner that the story names. Holding a thing is not owning it."""

    def plan(at: int) -> Plan[Finding]:
        hits: list[Hit] = yield scene.match(Event(question.subject, BELONGS_TO), "object", end=at)
        for hit in reversed(hits):
            fact = scene.facts[hit.moment]
            if fact.options or hit.name is None:
                break
            if not fact.negated:
                answer = hit.name if question.owner is None else "yes" if hit.name == question.owner else "no"
                return Finding(answer, "proved", citing(hit.moment))
            if fact.action == "be":
                return Finding("no", "proved", citing(hit.moment)) if hit.name == question.owner else UNKNOWN
        return UNKNOWN

    return as_of(scene, question.when, question.subject, plan)


def contents(scene: Scene, question: Contents) -> Plan[Finding]:
    """What a person or container holds directly, or all that is in a place, in order of arrival."""
    container = question.container

    def plan(at: int) -> Plan[Finding]:
        trails = yield from _inside(scene, question, at)
        for trail in trails:
            if trail.clash:
                return conflict(trail.clash)
        if any(container in trail.options for trail in trails):
            return Finding("unknown", "unknown", all_of([trail.prove_all for trail in trails]))
        amounts = {trail.subject: 1 for trail in trails}
        explains: list[Explain] = [lambda proof: [trail.prove(proof, container) for trail in trails]]
        if scene.timeline.outline.has_amounts and not question.people:
            stock, moments = yield from _stock(scene, question, at)
            if any(amount < 0 for amount in stock.values()):
                return UNKNOWN
            amounts |= {name: amount for name, amount in stock.items() if amount}
            explains += [citing(*moments)] if moments else []
        if question.count and any(is_plural(trail.subject) for trail in trails) and question.kind is not None:
            return UNKNOWN
        if not amounts and len(explains) == 1:
            if question.kind is not None and not (yield from _ever_held(scene, question, at)):
                return UNKNOWN
            if (emptied := (yield from _emptied(scene, container, at))) is None:
                return UNKNOWN
            explains = [emptied]
        text = (
            count_word(sum(amounts.values()))
            if question.count
            else listed(
                [name.removeprefix(f"{container}'s ") for name in amounts],
                "nobody" if question.people else "nothing",
            )
        )

        def conclude(proof: Proof) -> None:
            verb = "has" if scene.is_person(container) else "holds"
            words = f"{proof.name(container)} {verb} {text.replace(',', ', ')}"
            proof.infer(
                "count" if question.count else "list",
                (),
                Atom(container, "holds", text),
                given=CARRIES_WHAT_IS_TOLD if verb == "has" else "there is no more than the story says",
                words=words,
            )

        return Finding(text, "proved", all_of([*explains, conclude]), exhaustive=True)

    def at_the_start() -> Plan[Finding]:
        at = yield from _outset(scene, container)
        return UNKNOWN if at is None else (yield from plan(at))

    return at_the_start() if question.when == "start" else as_of(scene, question.when, "", plan)


def _outset(scene: Scene, container: str) -> Plan[int | None]:
    """The moment after the story has said what a container holds, and before any of that changes."""
    gains: list[Hit]
    gains, losses = yield [
        scene.match(event) for event in (Event(relation=IN, object=container), Event(source=container))
    ]
    if not gains or (losses and losses[0].moment < gains[0].moment):
        return None
    opening = scene.facts[gains[0].moment].sentence
    changes = [hit.moment for hit in losses] + [
        hit.moment
        for hit in gains
        if (fact := scene.facts[hit.moment]).action != "be" and fact.sentence != opening
    ]
    end = min(changes, default=scene.end)
    return max(hit.moment for hit in gains if hit.moment < end or hit is gains[0]) + 1


def _inside(scene: Scene, question: Contents, at: int) -> Plan[list[Trail]]:
    container = question.container
    if scene.is_place(container):
        names = [
            name for name, sort in scene.sorts.items() if sort == ("person" if question.people else "thing")
        ]
        names = yield from _of_kind(scene, names, question.kind)
        trails = yield from gather([trace(scene, name, at) for name in names])
        trails = [trail for trail in trails if container in trail.containers or container in trail.options]
        return sorted(trails, key=lambda trail: trail.began)
    hits = yield from held_by(scene, container, at)
    names = [hit.name for hit in hits if hit.name and scene.is_person(hit.name) == question.people]
    if question.kind is not None:
        names = yield from _of_kind(scene, names, question.kind)
    trails = yield from gather([follow(scene, name, at) for name in names])
    return [t for t in trails if t.clash or container in (t.containers[:1] if t.hops else t.options)]


def _of_kind(scene: Scene, names: list[str], kind: str | None) -> Plan[list[str]]:
    if kind is None:
        return names
    hits: list[Hit] = yield scene.match(Event(relation=IS_A, object=kind))
    members = {hit.name for hit in hits if not scene.facts[hit.moment].negated}
    return [
        name
        for name in names
        if name in members or name.rpartition(" ")[2] in (kind, kind + "s") or name == kind
    ]


def _stock(scene: Scene, question: Contents, at: int) -> Plan[tuple[dict[str, int], list[int]]]:
    """Add up the counted things that came and went, from the last statement of how many there were."""
    gains, losses = yield [
        scene.match(Event(object=question.container, relation=IN), end=at),
        scene.match(Event(source=question.container), end=at),
    ]
    names = yield from _of_kind(scene, [hit.name for hit in gains + losses], question.kind)
    stock: dict[str, int] = {}
    moments: dict[str, list[int]] = {}
    for (moment, name), sign in sorted([*[(hit, 1) for hit in gains], *[(hit, -1) for hit in losses]]):
        fact = scene.facts[moment]
        if fact.amount is None or fact.negated or fact.relation == BELONGS_TO or name not in names:
            continue
        if fact.action == "be" and sign > 0:
            stock[name], moments[name] = 0, []
        stock[name] = stock.get(name, 0) + sign * fact.amount
        moments.setdefault(name, []).append(moment)
    return stock, [moment for used in moments.values() for moment in used]


def _ever_held(scene: Scene, question: Contents, at: int) -> Plan[list[str]]:
    """The things of the kind that the container has had. With none, the story is not about its having any."""
    hits: list[Hit] = yield scene.match(Event(relation=IN, object=question.container), end=at)
    names = [hit.name for hit in hits if hit.name and not scene.facts[hit.moment].negated]
    return (yield from _of_kind(scene, names, question.kind))


def _emptied(scene: Scene, container: str, at: int) -> Plan[Explain | None]:
    """Why there is nothing: where the last thing went, or just that the story knows the container."""
    held: list[Hit] = yield scene.match(
        Event(relation=IN, object=container), end=at, among="placings", pick="last"
    )
    if held and held[0].name:
        thing, after = Event(subject=held[0].name), held[0].moment + 1
        gone = yield scene.match(thing, start=after, end=at, among="placings", pick="first")
        gone = gone or (
            yield scene.match(Event(held[0].name, IN, container), start=after, end=at, pick="first")
        )
        return citing(held[0].moment, *[hit.moment for hit in gone])
    if not scene.is_person(container):
        return None
    for event in (Event(subject=container), Event(object=container), Event(source=container)):
        if mentions := (yield scene.match(event, pick="last")):
            return citing(mentions[0].moment)
    return None
