"""Where a movement ends, from the phrases of its clause or from the story so far."""

from kg.facts import WITH
from kg.language.context import pronouns
from kg.language.context.reference import resolve, there
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.frames import FROM, INSIDE, TOWARD, Frame
from kg.language.grammar.syntax import Link
from kg.language.meaning.places import Place, nest, outdoors, place_of
from kg.language.meaning.vehicles import last_vehicle

_BOUND_FOR = frozenset(["head", "leave", "make", "set", "depart", "sail", "start", "take", "bolt", "dash"])
_ARRIVING = frozenset(["arrive", "enter", "come", "appear", "turn", "show", "land", "reappear"])


def destination_links(frame: Frame) -> list[Link]:
    """The link that says where a movement ends, then those that say where that is."""
    calls = frame.clause.verb in ("stop", "drop", "swing", "come", "pop", "call") and not frame.objects
    links = frame.links(*TOWARD, *INSIDE, "for", "outside", "beside")
    links = [link for link in links if not (is_worn(link) and is_personal(Link("", frame.agent)))]
    if calls and not links:
        return [Link("to", link.object) for link in frame.links("by")]
    bound_for = frame.clause.verb in _BOUND_FOR and frame.kind != "take"
    links = [link for link in links if link.preposition != "for" or bound_for]
    goals = [link for link in links if link.preposition in (*TOWARD, "for")]
    named = [link for link in goals if not is_adverb(link)] or [link for link in links if not is_adverb(link)]
    if goals and not [link for link in goals if not is_adverb(link)] and frame.clause.find("on", "in"):
        named = [
            link
            for link in named
            if link.object is not None and link.object.noun not in ("vehicle", "animal")
        ]
    if (
        goals
        and is_adverb(goals[0])
        and any(time.shift and time.words.lower().startswith("after") for time in frame.clause.times)
    ):
        # In "got home after a day at the beach", the beach is where the day was spent.
        named = [link for link in named if link.preposition not in INSIDE]
        links = [link for link in links if link.preposition not in INSIDE]
    candidates = named or goals
    if not candidates:
        return []
    goal = (
        candidates[-1]
        if candidates[-1].preposition in TOWARD
        and is_personal(candidates[0]) is False
        and not is_personal(candidates[-1])
        and (_is_room(candidates[-1]) or not _is_room(candidates[0]))
        else candidates[0]
    )
    return [
        goal,
        *(
            link
            for link in links[links.index(goal) + 1 :]
            if link.preposition in INSIDE and not _is_conveyance(link)
        ),
    ]


def passes_through(frame: Frame) -> bool:
    """Whether the movement goes through or across some place."""
    return any(map(_is_room, frame.links("through", "across")))


def _is_room(link: Link) -> bool:
    return link.object is not None and link.object.noun == "place"


def is_adverb(link: Link) -> bool:
    phrase = link.object
    return phrase is not None and len(phrase.words) == 1 and phrase.words[0].tag == "place adverb"


def is_worn(link: Link) -> bool:
    """Whether it is like "in a tweed jacket"."""
    phrase = link.object
    return (
        link.preposition == "in"
        and phrase is not None
        and phrase.noun == "thing"
        and bool(phrase.determiner in ("a", "an") or phrase.owner)
    )


def is_personal(link: Link) -> bool:
    return link.object is not None and (link.object.form == "name" or link.object.noun == "person")


def _is_conveyance(link: Link) -> bool:
    phrase = link.object
    return phrase is not None and (
        phrase.noun in ("vehicle", "animal", "thing") or (phrase.noun == "container")
    )


def destination(scene: Scene, frame: Frame, movers: list[str]) -> Place | None:
    """Where a movement ends, if the clause says so."""
    clause = frame.clause
    links = destination_links(frame)
    if (
        links
        and links[0].object
        and links[0].object.key == "ashore"
        and (vessel := last_vehicle(scene, movers))
    ):
        return Place(vessel, relation=WITH)
    if links:
        place = place_of(scene, links[0], movers)
        if place is not None:
            nest(scene, place, links[1:])
            if links[0].preposition == "toward":
                scene.guess = scene.guess or f"{' and '.join(movers)} got as far as the {place.name}"
            if links[0].preposition == "outside" and scene.sort(place.name) == "place":
                return None
        return place
    others = [name for phrase in frame.objects for name in scene.resolved.get(phrase, ())]
    movers = [
        *movers,
        *(name for link in frame.links(*FROM) for name in resolve(scene, link.object, "place")),
    ]
    if "there" in clause.adverbs and (
        name := there(scene, [*others, *movers] if frame.kind == "join" else movers)
    ):
        return Place(name)
    if "outside" in clause.particles:
        return outdoors(scene)
    return None


def implied_destination(scene: Scene, frame: Frame, party: list[str]) -> Place | None:
    """ "Went back" returns to the place before; "came in" is to where the story is."""
    clause = frame.clause
    if clause.verb == "return" or "back" in clause.particles:
        earlier = scene.discourse.world.earlier.get(party[0])
        if earlier is not None and earlier.object is not None and not earlier.options:
            scene.note(party[0], (earlier.sentence, *earlier.context), f"'back' is to the {earlier.object}")
            return Place(earlier.object)
    if clause.link in ("relative", "restrictive") and party[0] in scene.discourse.world.placings:
        return None
    if (clause.verb in _ARRIVING and not {"out", "off", "away"} & {*clause.particles}) or {"in", "inside"} & {
        *clause.particles
    }:
        boxed = scene.sort(party[0]) == "thing" and "in" in clause.particles
        here = scene.discourse.world.container(party[0]) if clause.verb != "arrive" else None
        barred = [*party, here or ""]
        found = pronouns.antecedent(
            scene, "it" if boxed else "there", "container" if boxed else "place", SUBJECT, barred, None
        )
        if (
            found is not None
            and found[0].distance < 3
            and (boxed or scene.sort(found[0].mention.names[0]) == "place")
        ):
            name = found[0].mention.names[0]
            scene.note(name, found[0].context, f"{party[0]} came to the {name}")
            return Place(name)
    return None
