"""A chain of containers, as plans use it and as proofs show it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kg.facts import IN, WITH
from kg.plans.proof import STAYS_PUT, Explain, Proof, all_of, citing
from kg.plans.running import Plan
from kg.plans.scene import Scene
from kg.primitives import Hit, Hop, Locate, Whereabouts, places
from kg.questions import Event
from kg.rules import Atom
from kg.tuples import new


class Trail(NamedTuple):
    """Where `subject` is at moment `at`. The first four fields are those of `Whereabouts`.

    Attributes:
        inferred: For each hop or denial that no sentence states, how it is known.
        choice: How the options are known, if not just from the top's own either/or.
        clash: If the chain rests on a contradiction, the proof of that.
    """

    hops: Sequence[Hop]
    since: int
    options: Sequence[str]
    denials: Sequence[Hop]
    subject: str
    at: int
    inferred: dict[Hop, Explain] | None = None
    clash: Explain | None = None
    choice: Explain | None = None

    @property
    def containers(self) -> list[str]:
        """From the nearest outwards."""
        return [hop.stop for hop in self.hops if not hop.turned]

    @property
    def top(self) -> str:
        """The first entity on the chain whose own container is not known."""
        return self.hops[-1].stop if self.hops else self.subject

    @property
    def began(self) -> int:
        """The moment since which all of this has been so; -1 if since the start."""
        inferred = self.inferred or ()
        return max([self.since, *[hop.moment for hop in self.hops if hop not in inferred]])

    def place(self, scene: Scene) -> str | None:
        """The nearest place on the chain, which may be the subject itself."""
        if scene.is_place(self.subject):
            return self.subject
        return next((hop.stop for hop in self.hops if scene.is_place(hop.stop)), None)

    def extended(self, hop: Hop, why: Explain, above: Trail) -> Trail:
        """This chain, then a hop that was inferred, then the chain of that hop's container."""
        return self._replace(
            hops=[*self.hops, hop, *above.hops],
            since=max(self.since, above.since),
            options=above.options,
            denials=[*self.denials, *above.denials],
            inferred={**(self.inferred or {}), hop: why, **(above.inferred or {})},
            clash=above.clash,
            choice=above.prove_options,
        )

    def prove(self, proof: Proof, container: str | None = None) -> Atom | None:
        """Prove that the subject is in `container`, by default the top. None if there is no hop to show."""
        conclusion = None
        for hop in self.hops:
            link = self._prove_hop(proof, hop)
            if conclusion is not None:
                rule = "left where it was" if conclusion.relation == WITH else "transitivity"
                relation = WITH if hop.turned else IN
                link = proof.infer(
                    rule, (conclusion, link), Atom(self.subject, relation, hop.stop), given=STAYS_PUT
                )
            conclusion = link
            if hop.stop == container and not hop.turned:
                break
        return conclusion

    def prove_all(self, proof: Proof) -> list[Atom]:
        """Prove the chain, and cite what began the top's stay."""
        chain = self.prove(proof)
        return [*([chain] if chain else []), *proof.cite([self.since] if self.since >= 0 else [])]

    def prove_options(self, proof: Proof) -> None:
        """Prove that the top is at one of the options."""
        if self.choice is not None:
            self.choice(proof)
        elif self.since >= 0:
            fact = proof.scene.facts[self.since]
            narrowing = [
                d for d in self.denials if d.start == self.top and d.stop in (fact.object, *fact.options)
            ]
            proof.cite([self.since, *[denial.moment for denial in narrowing]])

    def prove_denial(self, proof: Proof, denial: Hop) -> Atom:
        """Prove that a member of the chain is not in some container."""
        if not self.inferred or denial not in self.inferred:
            return proof.stated(denial.moment)
        premises = proof.conclusions(self.inferred[denial])
        return proof.infer("elsewhere", premises, Atom(denial.start, IN, denial.stop, True))

    def _prove_hop(self, proof: Proof, hop: Hop) -> Atom:
        link = Atom(hop.start, WITH if hop.turned else IN, hop.stop)
        if self.inferred and hop in self.inferred:
            self.inferred[hop](proof)
            return link
        told = proof.stated(hop.moment)
        fact = proof.scene.facts[hop.moment]
        ruled_out = {fact.object, *fact.options} - {hop.stop} if fact.options else ()
        denials = [d.moment for d in self.denials if d.start == hop.start and d.stop in ruled_out]
        return proof.infer("elimination", (told, *proof.cite(denials)), link) if denials else link


def follow(scene: Scene, subject: str, at: int) -> Plan[Trail]:
    """The chain of containers as stated, less what a denial has ended."""
    found: Whereabouts = yield new(Locate, (scene.timeline, subject, at, scene.end))
    trail = new(Trail, (*found, subject, at, None, None, None))
    hops = found.hops
    if len(hops) > 1 or (hops and hops[0].stop == subject):
        moments = [hop.moment for hop in hops]
        if len(set(moments)) < len(moments) or found.since in moments:
            return trail._replace(hops=(), clash=_cycle(hops))
    for hop in hops:
        if scene.facts[hop.moment].time.words and (rival := _same_moment(scene, hop, trail)) is not None:
            return trail._replace(clash=citing(rival, hop.moment))
    return (yield from narrow(scene, _cut_at_denials(trail))) if found.denials else trail


def narrow(scene: Scene, trail: Trail) -> Plan[Trail]:
    """Drop the alternatives that are denied of some member of the chain, and go on if just one is left."""
    denials = [denial for option in trail.options if (denial := denial_of(scene, trail, option))]
    left = [option for option in trail.options if all(option != denial.stop for denial in denials)]
    choice = all_of(
        [trail.prove_options, *[partial(trail.prove_denial, denial=denial) for denial in denials]]
    )
    if len(left) != 1:
        return trail._replace(options=left, choice=choice)

    def explain(proof: Proof) -> None:
        proof.infer("only alternative", proof.conclusions(choice), Atom(trail.top, IN, left[0]))

    above = yield from follow(scene, left[0], trail.at)
    return trail.extended(Hop(trail.top, left[0], trail.since), explain, above)


def held_by(scene: Scene, container: str, at: int) -> Plan[list[Hit]]:
    """What was last placed directly in a container, in the order of arrival."""
    if len(scene.sorts) ** 2 * 20 > at:
        hits: list[Hit] = yield scene.match(Event(relation=IN, object=container), end=at, among="standing")
        return hits
    # In a long story of few entities, asking after each is quicker than going through the container's past.
    latest = yield [scene.match(Event(name), end=at, among="placings", pick="last") for name in scene.sorts]
    moments = sorted(hit.moment for hits in latest for hit in hits)
    found = yield [
        scene.match(Event(relation=IN, object=container), "subject", m, m + 1, "placings") for m in moments
    ]
    return [hit for hits in found for hit in hits]


def denial_of(scene: Scene, trail: Trail, container: str) -> Hop | None:
    """A denial that keeps the trail's subject out of the container, if nothing has moved since."""
    starts = [hop.start for hop in trail.hops]
    for denial in reversed(trail.denials):
        if denial.stop == container and (denial.start in starts or denial.start == trail.top):
            above = trail.hops[starts.index(denial.start) :] if denial.start in starts else ()
            if all(hop.moment < denial.moment for hop in above) and (
                not above or trail.since <= denial.moment
            ):
                return denial
    if trail.since >= 0:
        fact = scene.facts[trail.since]
        if fact.object is None and fact.source == container:
            return Hop(trail.top, container, trail.since)
    return None


def _cycle(hops: Sequence[Hop]) -> Explain:
    moments = [hop.moment for hop in hops]
    starts = [hop.start for hop in hops]
    loop = moments[starts.index(hops[-1].stop) :] if hops[-1].stop in starts else moments
    return citing(*sorted(set(loop)))


def _same_moment(scene: Scene, hop: Hop, trail: Trail) -> int | None:
    """The moment of a fact that has the same subject in another place at the same clock time."""
    fact = scene.facts[hop.moment]
    if fact.time.span > 1 or fact.action != "be" or not scene.is_place(hop.stop):
        return None
    for moment in range(hop.moment - 1, -1, -1):
        other = scene.facts[moment]
        if other.time.clock != fact.time.clock:
            break
        if other.subject == fact.subject and places(other):
            elsewhere = scene.is_place(other.object) and other.object not in trail.containers
            return moment if elsewhere and other.action == "be" and other.time == fact.time else None
    return None


def _cut_at_denials(trail: Trail) -> Trail:
    """End the chain where something was said not to be in a container that is further up it."""
    for index, hop in enumerate(trail.hops):
        for denial in trail.denials:
            if denial.start != hop.start or denial.moment >= trail.at:
                continue
            for above in trail.hops[index:]:
                if above.moment > denial.moment:
                    break
                if above.stop == denial.stop and not above.turned:
                    return trail._replace(hops=trail.hops[:index], since=denial.moment, options=())
    return trail
