"""What does she own? Whose is it that ...? What is her badge like?"""

from itertools import groupby

from kg.compounds import OwnerOf
from kg.facts import BELONGS_TO, IN
from kg.plans.compounds import Planner, resting_on
from kg.plans.holdings import SWAPPING, titles, who_owns
from kg.plans.kinds import fill
from kg.plans.proof import all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, gather
from kg.plans.scene import Scene
from kg.primitives import Hit
from kg.questions import Belongings, Event, Feature, Fill, Owners, WhoOwns
from kg.rules import Atom, X
from kg.wording import listed


def belongings(scene: Scene, question: Belongings) -> Plan[Finding]:
    """Of all that the person ever owned, what has no later owner."""
    hits: list[Hit] = yield scene.match(Event(relation=BELONGS_TO, object=question.owner))
    had: list[Hit] = yield scene.match(Event(relation=IN, object=question.owner))
    had = [
        hit
        for hit in had
        if scene.facts[hit.moment].verb in ("have", *SWAPPING) and not scene.facts[hit.moment].negated
    ]
    things = list(dict.fromkeys(hit.name for hit in sorted(hits + had) if hit.name))
    found = yield from gather([who_owns(scene, WhoOwns(thing)) for thing in things])
    if not things:
        return UNKNOWN
    kept = [
        thing for thing, owner in zip(things, found, strict=True) if owner.text in (question.owner, "unknown")
    ]
    # What someone "has", and nobody is said to own, is taken to be theirs.
    assumed = any(owner.status == "unknown" for owner in found)
    explain = all_of([citing(*[hit.moment for hit in had if assumed]), *[owner.explain for owner in found]])
    return Finding(listed(kept), "likely" if assumed else "proved", explain, exhaustive=True)


def owners(scene: Scene, question: Owners) -> Plan[Finding]:
    """Each owner, after whoever the first of them bought it from."""
    hits = yield from titles(scene, question.subject, scene.end)
    hits = [hit for hit in hits if hit.name and not scene.facts[hit.moment].negated]
    if not hits:
        return UNKNOWN
    names = [scene.facts[hits[0].moment].source, *(hit.name for hit in hits)]
    text = listed(name for name, _ in groupby(names) if name)
    return Finding(text, "proved", citing(*[hit.moment for hit in hits]), exhaustive=True)


def owner_of(plan_for: Planner, scene: Scene, question: OwnerOf) -> Plan[Finding]:
    """Find the thing, then its owner."""
    thing = yield from plan_for(scene, question.question)
    if thing.text not in scene.sorts:
        return UNKNOWN if thing.status != "conflict" else thing
    if scene.is_person(thing.text):
        return thing
    owner = yield from who_owns(scene, WhoOwns(thing.text))
    return owner if owner.status == "unknown" else resting_on([thing, owner], owner.text)


def feature(scene: Scene, question: Feature) -> Plan[Finding]:
    """Derive what the person has or wears, and read the adjective off the thing with that noun."""
    for relation in ("have", "wear", "carry", "get"):
        found = yield from fill(scene, Fill(Atom(question.owner, relation, X), question.generic))
        things = [
            words
            for thing in found.text.split(",")
            if (words := thing.split())[-1] in (question.noun, "one", *question.values) or not question.noun
        ]
        values = [word for words in things for word in words if word in question.values]
        if values:
            return found._replace(text=values[0], alternatives=tuple(values[1:]))
    return UNKNOWN
