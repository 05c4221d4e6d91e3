"""What is in there, and how many? Who is with her?"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from kg.facts import BELONGS_TO, IN, IS_A
from kg.plans.doubts import if_all_is_read, if_all_is_understood
from kg.plans.holdings import who_owns
from kg.plans.meetings import trace, trace_all
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.plans.trails import Trail, follow, held_by
from kg.plans.whereabouts import CARRIES_WHAT_IS_TOLD, as_of
from kg.primitives import Hit, Request
from kg.questions import Company, Contents, Event, WhoOwns
from kg.rules import Atom
from kg.wording import count_word, is_plural, listed

_MOST_BESIDE = 8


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
        gone = None if scene.brief else (yield from _departures(scene, place, [trail, *others], at))
        explain = all_of([trail.prove_all, *[other.prove_all for other in others], gone])
        names = listed([other.subject for other in others], "nobody")
        finding = Finding(names, "proved", explain, exhaustive=True)
        return finding if others else if_all_is_understood(scene, finding)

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
        explains: list[Explain | None] = [lambda proof: [trail.prove(proof, container) for trail in trails]]
        stock: dict[str, int] = {}
        if scene.timeline.outline.has_amounts and not question.people:
            stock, moments = yield from _stock(scene, question, at)
            if any(amount < 0 for amount in stock.values()):
                return UNKNOWN
            if question.count and any(_has_untold_number(scene, trail, moments) for trail in trails):
                return UNKNOWN
            explains += [citing(*moments)] if moments else []
            for heap, why in (yield from _heaps_within(scene, question, at)) if question.kind else ():
                more, moments = yield from _stock(scene, replace(question, container=heap), at)
                stock = {name: stock.get(name, 0) + max(more.get(name, 0), 0) for name in stock | more}
                explains += [why, citing(*moments)]
            amounts = {name: amount for name, amount in (amounts | stock).items() if amount}
        uncounted = any(is_plural(trail.subject) and trail.subject not in stock for trail in trails)
        if question.count and uncounted and (question.kind is not None or question.people):
            return UNKNOWN
        if not amounts and len(explains) == 1:
            if question.kind is not None and not (yield from _ever_held(scene, question, at)):
                return UNKNOWN
            if not question.people and (yield from _inside(scene, replace(question, people=True), at)):
                return (
                    UNKNOWN
                    if question.count
                    else (yield from contents(scene, replace(question, people=True)))
                )
            if (emptied := (yield from _emptied(scene, container, at))) is None:
                return UNKNOWN
            explains = [emptied]
        elif not scene.brief:
            explains.append((yield from _departures(scene, container, trails, at)))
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

        finding = Finding(text, "proved", all_of([*explains, conclude]), exhaustive=True)
        return (if_all_is_read if amounts else if_all_is_understood)(scene, finding)

    def at_the_start() -> Plan[Finding]:
        at = yield from _outset(scene, container)
        return UNKNOWN if at is None else (yield from plan(at))

    return at_the_start() if question.when == "start" else as_of(scene, question.when, "", plan)


def _outset(scene: Scene, container: str) -> Plan[int | None]:
    """The moment after the story has said what a container holds, and before any of that changes."""
    gains: list[Hit]
    losses: list[Hit]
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
    return int(max(hit.moment for hit in gains if hit.moment < end or hit is gains[0])) + 1


def _inside(scene: Scene, question: Contents, at: int) -> Plan[list[Trail]]:
    container = question.container
    if scene.is_place(container):
        names = [
            name for name, sort in scene.sorts.items() if sort == ("person" if question.people else "thing")
        ]
        names = yield from _of_kind(scene, names, question.kind)
        trails = yield from trace_all(scene, [(name, at) for name in names])
        trails = [trail for trail in trails if container in trail.containers or container in trail.options]
        return sorted(trails, key=lambda trail: trail.began)
    hits = yield from held_by(scene, container, at)
    is_carrier = scene.is_person(container)
    pockets = [
        str(hit.name) for hit in hits if str(hit.name).endswith("pocket") and scene.is_person(container)
    ]
    for pocket in pockets:
        hits = sorted(
            [*[hit for hit in hits if hit.name != pocket], *(yield from held_by(scene, pocket, at))]
        )
    names = [
        hit.name
        for hit in hits
        if hit.name and (scene.is_person(hit.name) == question.people or (is_carrier and not question.people))
    ]
    if question.kind is not None:
        names = yield from _of_kind(scene, names, question.kind)
    trails = yield from gather([follow(scene, name, at) for name in names])
    holders = {container, *pockets}
    return [t for t in trails if t.clash or holders & set(t.containers[:1] if t.hops else t.options)]


def _departures(scene: Scene, container: str, trails: list[Trail], at: int) -> Plan[Explain]:
    """Where the things went that the sentences of the proof put there too, so that it holds by itself."""
    listed_now, gone = {trail.subject for trail in trails}, {}
    sorts = {scene.sorts.get(name) for name in listed_now}
    for moment in {hop.moment for trail in trails for hop in trail.hops}:
        told = scene.facts[moment]
        reach = _MOST_BESIDE * (5 if told.context else 1)
        for other in range(max(moment - reach, 0), min(moment + _MOST_BESIDE, at)):
            fact = scene.facts[other]
            if (
                fact[1:3] == (IN, container)
                and fact.sentence in (told.sentence, *told.context)
                and fact.subject not in listed_now
                and (scene.sorts.get(fact.subject) in sorts or not scene.is_place(container))
            ):
                gone[other] = fact.subject
    requests: list[Request] = []
    for other, name in sorted(gone.items()):
        requests += [
            scene.match(Event(name), start=other + 1, end=at, among="placings", pick="first"),
            scene.match(Event(name, IN, container), start=other + 1, end=at, pick="last"),
        ]
    found: list[list[Hit]] = (yield requests) if requests else []
    moments: list[Hit] = []
    for moves, denials in zip(found[::2], found[1::2], strict=True):
        moments += moves or [hit for hit in denials if scene.facts[hit.moment].negated]
    return citing(*[hit.moment for hit in moments])


def _heaps_within(scene: Scene, question: Contents, at: int) -> Plan[list[tuple[str, Explain | None]]]:
    """The containers of counted things that are in a place, or that a person holds or owns, with proofs."""
    container = question.container
    hits: list[Hit] = yield scene.match(Event(question.kind, IN), "object", end=at)
    heaps = dict.fromkeys(str(hit.name) for hit in hits if hit.name and scene.facts[hit.moment].amount)
    found: list[tuple[str, Explain | None]] = []
    for heap in [heap for heap in heaps if heap != container and scene.sorts.get(heap) == "thing"]:
        trail = yield from follow(scene, heap, at)
        if container in trail.containers:
            found.append((heap, partial(trail.prove, container=container)))
        elif not any(map(scene.is_person, trail.containers)):
            owner = yield from who_owns(scene, WhoOwns(heap))
            found += [(heap, owner.explain)] * (owner.text == container)
    return found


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


def _has_untold_number(scene: Scene, trail: Trail, moments: list[int]) -> bool:
    """Whether uncounted ones came too: "had some, and bought two", or "had two, and bought more"."""
    counted = [moment for moment in moments if scene.facts[moment].subject == trail.subject]
    if not counted or not trail.hops:
        return False
    came = trail.hops[0].moment
    if came < min(counted):
        return scene.facts[min(counted)].action != "be"
    fact = scene.facts[came]
    is_unread = any(one.sentence == fact.sentence for one in scene.story.unread)
    return is_unread and fact.action != "be" and came > max(counted)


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
