"""Verbs of going, leaving, following and leading."""

from kg.facts import IN, WITH
from kg.language import pronouns
from kg.language.frames import FROM, INSIDE, TOWARD, Frame, is_abstract
from kg.language.places import Place, as_movable, nest, place_of, setting, settle
from kg.language.reference import mention, resolve, there
from kg.language.scene import SUBJECT, Scene
from kg.language.syntax import Link, Phrase

_BOUND_FOR = frozenset(["head", "leave", "make", "set", "depart", "sail", "start", "take", "bolt", "dash"])
_ARRIVING = frozenset(["arrive", "enter", "come", "appear", "turn", "show", "land", "reappear"])
_IN_PLACE = frozenset(
    [
        "fall",
        "jump",
        "dance",
        "step",
        "hop",
        "skip",
        "leap",
        "bounce",
        "stumble",
        "duck",
        "continue",
        "settle",
    ]
    + [
        "report",
        "file",
        "blow",
        "charge",
        "spring",
        "tumble",
        "squeeze",
        "swim",
        "float",
        "fly",
        "pad",
        "scale",
    ]
    + ["gather", "assemble", "perch", "cross", "paddle", "skate", "ski", "surf", "flutter", "limp", "stagger"]
)


def destination_links(frame: Frame) -> list[Link]:
    """The link that says where a movement ends, then those that say where that is."""
    links = frame.links(*TOWARD, *INSIDE, "for", "outside", "beside")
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
    candidates = named or goals
    if not candidates:
        return []
    goal = (
        candidates[-1]
        if candidates[-1].preposition in TOWARD
        and _is_personal(candidates[0]) is False
        and not _is_personal(candidates[-1])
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


def is_adverb(link: Link) -> bool:
    phrase = link.object
    return phrase is not None and len(phrase.words) == 1 and phrase.words[0].tag == "place adverb"


def _is_personal(link: Link) -> bool:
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
    if links:
        place = place_of(scene, links[0], movers)
        if place is not None:
            nest(scene, place, links[1:])
            if links[0].preposition == "toward":
                scene.guess = scene.guess or f"{' and '.join(movers)} got as far as the {place.name}"
            if links[0].preposition == "outside" and scene.sort(place.name) == "place":
                return None
        return place
    if "there" in clause.adverbs and (name := there(scene, movers)):
        return Place(name)
    if "outside" in clause.particles:
        word = scene.discourse.analyser.tokenise.word("outside")
        return Place(resolve(scene, Phrase("noun", (word,), "the"), "place")[0])
    return None


def go(scene: Scene, frame: Frame) -> None:
    """Somebody goes somewhere, or a thing does."""
    clause = frame.clause
    movers = resolve(scene, frame.agent, "person", "person" if clause.verb not in ("fall", "roll") else "any")
    if frame.agent is not None and frame.agent.either:
        scene.doubt("it does not say which of them went", movers)
        return
    movers = [name for name in movers if name in scene.cast]
    for name in movers:
        if scene.cast[name].noun == "animal":
            scene.story.set_sort(name, "person")
    if not movers or (clause.verb == "go" and clause.qualities):
        return
    if frame.kind == "ride" or (clause.verb in ("get", "climb", "step", "hop", "jump") and not clause.links):
        aboard = scene.discourse.world.container(movers[0])
        if aboard is not None and scene.cast[aboard].noun in ("vehicle", "animal"):
            scene.discourse.habits.vehicles[movers[0]] = aboard
        if (
            frame.kind != "ride"
            and movers[0] in scene.discourse.habits.vehicles
            and {"out", "off"} & {*clause.particles}
        ):
            vehicle = scene.discourse.habits.vehicles[movers[0]]
            for name in movers:
                scene.state(name, WITH, vehicle, "go", name)
            return
    if frame.kind == "ride" and (vehicle := scene.discourse.habits.vehicles.get(movers[0], "")):
        last = scene.discourse.world.last(movers[0])
        still = last is not None and last.object in (vehicle, scene.discourse.world.container(vehicle))
        scene.note(
            vehicle, (last.sentence,) if last else (), "" if still else f"{movers[0]} still has the {vehicle}"
        )
        movers = [*movers, vehicle]
    travel(scene, frame, movers)


def travel(scene: Scene, frame: Frame, movers: list[str], place: Place | None = None) -> None:
    """Move these entities, and their company, as the links of the clause say. The first is the agent."""
    clause = frame.clause
    if not frame.objects and all(
        scene.sort(name) == "thing" and scene.cast[name].noun != "vehicle" for name in movers
    ):
        for link in frame.links("from", "to"):
            if link.object is not None and link.object.form == "name" and len(link.object.words) == 1:
                resolve(scene, link.object, "person")
    sources = [place_of(scene, link, movers) for link in frame.links(*FROM)]
    source = sources[0] if sources else None
    place = place or destination(scene, frame, movers)
    party = [*movers, *_company(scene, frame, movers)]
    if source is not None and place is None and scene.negated and not scene.guess:
        for name in movers:
            scene.state(name, IN, source.name, negated=True)
    if source is not None and not source.options and (place is None or place.name != source.name):
        for name in party:
            scene.imply(
                name,
                WITH if scene.sort(source.name) == scene.sort(name) == "person" else IN,
                source.name,
                amount=_amount(scene, frame),
            )
    stops = [
        place_of(scene, link, movers)
        for link in frame.links("via", "through", "across", "around", "along", "past", "up", "down")
    ]
    for stop, link in zip(
        stops, frame.links("via", "through", "across", "around", "along", "past", "up", "down"), strict=True
    ):
        if stop is not None and scene.sort(stop.name) == "place":
            if place is not None and link.preposition in ("via", "through"):
                _arrive(scene, frame, party, stop, None)
            elif place is None and source is None and link.preposition != "past":
                place = stop
                scene.guess = scene.guess or f"{party[0]} stayed in the {stop.name}"
    if place is None and stops and stops[0] is not None and scene.sort(party[0]) == "thing":
        place = stops[0] if frame.links("down") else None
    place = place or (None if source else _implied_destination(scene, frame, party))
    if place is not None:
        goal = destination_links(frame)[:1]
        stages = (
            scene.resolved.get(goal[0].object, []) if goal and goal[0].object and not place.options else []
        )
        for stage in stages[:-1] if scene.sort(place.name) == "place" else ():
            _arrive(scene, frame, party, Place(stage), None)
        _arrive(scene, frame, party, place, source)
    elif source is not None and scene.sort(source.name) != "place":
        _arrive(scene, frame, party, Place(source.name, relation=WITH), source)
    elif source is not None or _goes_away(frame):
        depart(scene, party, source.name if source else None)
    elif (
        clause.verb not in _IN_PLACE
        and not scene.negated
        and not ({"on", "up", "around"} & {*clause.particles})
    ):
        if not any(
            link.object is not None and is_abstract(link.object) and link.object.key == "sleep"
            for link in clause.links
        ):
            scene.doubt(f"it does not say where '{clause.verb}' leads", party)


def _amount(scene: Scene, frame: Frame) -> int | None:
    phrase = frame.theme or frame.agent
    return scene.amounts.get(phrase) if phrase is not None else None


def _arrive(scene: Scene, frame: Frame, party: list[str], place: Place, source: Place | None) -> None:
    leaders = (
        [name for name in scene.resolved.get(frame.agent, []) if scene.sort(name) == "person"]
        if frame.agent
        else []
    )
    for name in party:
        amount = _amount(scene, frame) if scene.cast[name].counted else None
        if scene.sort(name) == "person" and (name in leaders or not frame.objects):
            settle(scene, name, place, "go", name, amount=amount)
        elif scene.sort(name) == "place":
            continue
        elif scene.sort(place.name) == "person" and not frame.objects:
            settle(scene, name, place, "send", amount=amount)
        else:
            origin = source.name if source else scene.cast[name].owner if amount else None
            origin = _stock_owner(scene, frame) or origin if amount else origin
            settle(
                scene,
                name,
                place,
                "go" if scene.sort(name) == "person" else "send",
                next(iter(leaders), None),
                origin,
                amount=amount,
            )


def _stock_owner(scene: Scene, frame: Frame) -> str | None:
    phrase = frame.theme or frame.agent
    owner = phrase and (phrase.of or phrase).owner
    return (
        next(iter(scene.resolved.get(owner or frame.agent or Phrase("noun"), [])), None)
        if owner or frame.theme
        else None
    )


def _goes_away(frame: Frame) -> bool:
    clause = frame.clause
    away = {"away", "off", "out"} & {*clause.particles} or {"elsewhere", "somewhere", "out of sight"} & {
        *clause.adverbs
    }
    gone = clause.verb in ("vanish", "disappear", "escape", "retreat") or frame.kind == "leave"
    outing = clause.verb == "go" and (
        clause.perfect
        or clause.passive
        or clause.find("for")
        or any(c.link == "participle" for c in clause.complements)
    )
    return bool(away or gone or outing)


def depart(scene: Scene, party: list[str], source: str | None) -> None:
    """They leave for nobody knows where."""
    for name in party:
        if scene.sort(name) != "place":
            last = scene.discourse.world.last(name) if source is None else None
            known = last is not None and last.relation == IN and not last.options and last.object is not None
            if last is not None and known:
                scene.note(name, (last.sentence, *last.context))
            origin = last.object if last is not None and known else source
            scene.state(name, IN, None, "go", name if scene.sort(name) == "person" else None, origin)


def _implied_destination(scene: Scene, frame: Frame, party: list[str]) -> Place | None:
    """ "Went back" returns to the place before; "came in" is to where the story is."""
    clause = frame.clause
    if clause.verb == "return" or "back" in clause.particles:
        earlier = scene.discourse.world.earlier.get(party[0])
        if earlier is not None and earlier.object is not None and not earlier.options:
            scene.note(party[0], (earlier.sentence, *earlier.context), f"'back' is to the {earlier.object}")
            return Place(earlier.object)
    if (clause.verb in _ARRIVING and not {"out", "off", "away"} & {*clause.particles}) or {"in", "inside"} & {
        *clause.particles
    }:
        found = pronouns.antecedent(scene, "there", "place", SUBJECT, party, None)
        if found is not None and found[0].distance < 3:
            name = found[0].mention.names[0]
            scene.note(name, found[0].context, f"{party[0]} came to the {name}")
            return Place(name)
    return None


def _company(scene: Scene, frame: Frame, movers: list[str]) -> list[str]:
    """Who goes along. What goes "with" somebody is carried; what they go "without" stays."""
    company = []
    for link in frame.links("with", "along with"):
        for name in resolve(
            scene,
            link.object,
            "person" if _is_personal(link) else "thing",
            barred=movers if link.object and link.object.key != "her" else (),
        ):
            if name in movers or name not in scene.cast:
                continue
            if scene.sort(name) == "person":
                company.append(name)
            elif scene.sort(name) == "thing":
                hold(
                    scene,
                    name,
                    movers[0],
                    next(
                        (
                            scene.amounts.get(part)
                            for part in (link.object.members if link.object else ())
                            if name in scene.resolved.get(part, ())
                        ),
                        None,
                    ),
                )
    for link in frame.links("without"):
        for name in resolve(scene, link.object):
            if scene.sort(name) == "thing" and scene.discourse.world.container(name) in movers:
                scene.state(name, WITH, movers[0], "drop", movers[0], movers[0])
    for link in frame.links("in", "on", "by")[:1] if frame.links(*TOWARD) else ():
        if (
            link.object is not None
            and link.object.noun in ("vehicle", "animal")
            and (link.object.determiner or link.object.owner)
        ):
            company += [name for name in resolve(scene, link.object) if name in scene.cast]
    if company and not frame.objects:
        mention(scene, [*movers, *(name for name in company if scene.sort(name) == "person")], SUBJECT)
    return company


def hold(scene: Scene, thing: str, holder: str, amount: int | None = None) -> None:
    """Make sure that somebody has a thing before they go off with it."""
    as_movable(scene, thing)
    world = scene.discourse.world
    last = world.last(thing)
    if scene.negated:
        return
    if world.container(thing) == holder and last is not None:
        scene.imply(thing, IN, holder)
    elif world.holder(thing) != holder and not (amount and world.stocks.get((thing, holder))):
        scene.state(thing, IN, holder, "take", holder, amount=amount)


def enter(scene: Scene, frame: Frame) -> None:
    """ "Entered the barn", "reached the bridge", "boarded the bus"."""
    theme = frame.theme
    if theme is None or is_abstract(theme) or (frame.links(*TOWARD) and frame.clause.verb == "climb"):
        if not (frame.clause.verb == "reach" and theme is None):
            go(scene, frame._replace(objects=()))
        return
    movers = [name for name in resolve(scene, frame.agent, "person", "person") if name in scene.cast]
    place = place_of(scene, Link("to", theme), movers)
    if place is not None and movers:
        outer = setting(scene, frame, movers) if scene.sort(place.name) == "person" else None
        if outer is not None:
            scene.imply(place.name, IN, outer.name)
        travel(scene, frame._replace(objects=()), movers, outer or place)


def leave(scene: Scene, frame: Frame) -> None:
    """ "Left the kitchen", "left for the park", "left"."""
    movers = [name for name in resolve(scene, frame.agent, "person", "person") if name in scene.cast]
    origin = place_of(scene, Link("from", frame.theme), movers) if frame.theme is not None else None
    if not movers:
        return
    if scene.negated:
        if origin is not None:
            for name in movers:
                scene.state(name, IN, origin.name, negated=True)
            depart(scene, movers, origin.name)
        return
    for name in movers if origin is not None else ():
        scene.imply(name, IN, origin.name if origin else None)
    if frame.links(*TOWARD, "for", *FROM) or origin is None:
        travel(scene, frame._replace(objects=()), movers)
    else:
        depart(scene, [*movers, *_company(scene, frame, movers)], origin.name)


def follow(scene: Scene, frame: Frame) -> None:
    """ "Followed Ola to the barn", "joined Kit", "met in the lobby"."""
    clause = frame.clause
    followers = resolve(scene, frame.agent, "person", "person") if not clause.passive else []
    theme = frame.theme or clause.find("with")
    leaders = resolve(scene, theme, "person", barred=followers, role=1 if not clause.passive else None)
    followers = followers or resolve(scene, frame.agent, "person", "person", barred=leaders)
    followers = [name for name in followers if name in scene.cast]
    if theme is None and not frame.links(*TOWARD, *INSIDE):
        found = _last_mover(scene, followers)
        leaders = [found] if found else []
    leaders = [
        name
        for name in leaders
        if (scene.sort(name) == "person" and scene.cast[name].noun != "group")
        or (scene.sort(name) == "thing" and frame.kind == "follow")
    ]
    place = destination(scene, frame, followers) if followers else None
    if place is not None:
        for name in leaders:
            scene.imply(name, IN, place.name) if not place.options and scene.sort(
                place.name
            ) != "person" else None
        for name in followers:
            settle(scene, name, place, "go", name)
        for name in followers if leaders and not place.options else ():
            scene.state(name, WITH, leaders[0], "go", name)
    elif (
        leaders
        and scene.sort(leaders[0]) == "thing"
        and (holder := scene.discourse.world.container(leaders[0]))
    ):
        for name in followers:
            settle(scene, name, Place(holder), "go" if scene.sort(name) == "person" else "send")
    elif leaders:
        guess = (
            f"{followers[0]} caught up with {leaders[0]}"
            if followers and clause.verb in ("chase", "pursue", "trail")
            else ""
        )
        for name in followers:
            scene.state(name, WITH, leaders[0], "go", name, guess=guess)
    if frame.kind == "join" and followers and leaders:
        mention(scene, [*followers, *leaders], SUBJECT)


def _last_mover(scene: Scene, barred: list[str]) -> str | None:
    for candidate in pronouns.mentions(scene):
        name = candidate.mention.names[0]
        if candidate.mention.role == SUBJECT and name not in barred and scene.sort(name) == "person":
            scene.note(name, candidate.context)
            return name
    return None
