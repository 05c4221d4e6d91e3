"""Idioms of going: "made her way to", "took the bus", "showed them to the bar"."""

from dataclasses import replace

from kg.facts import WITH
from kg.language.context import pronouns
from kg.language.context.reference import resolve
from kg.language.context.scene import POSSESSOR, SUBJECT, Scene
from kg.language.grammar.frames import INSIDE, TOWARD, Frame, is_abstract
from kg.language.grammar.syntax import BEINGS, Link, Phrase
from kg.language.meaning.activities import activity, stay
from kg.language.meaning.carrying import carry
from kg.language.meaning.following import follow
from kg.language.meaning.idioms.registry import head_of, idiom_of, read_as, with_links
from kg.language.meaning.motion import depart, enter, go, go_by
from kg.language.meaning.places import is_person, setting, settle
from kg.language.meaning.putting import put
from kg.language.meaning.states import be
from kg.language.meaning.tenses import set_time
from kg.language.meaning.transfers import give

_JOURNEYS = frozenset(["way", "it", "beeline", "dash", "run", "break", "trip", "visit"])


@idiom_of("admit", "confine", "commit", "assign")
def _be_admitted(scene: Scene, frame: Frame) -> bool:
    """Was admitted to the ward."""
    ward = frame.clause.find("to", "into")
    if ward is None or ward.noun != "place" or not is_person(scene, frame.theme):
        return False
    return read_as(scene, frame, give, kind="send")


@idiom_of("call", "order")
def _summon(scene: Scene, frame: Frame) -> bool:
    """Called them to the kitchen."""
    is_crew = (
        frame.clause.passive
        and frame.theme is not None
        and (frame.theme.key == "it" or frame.theme.noun in ("vehicle", "group"))
    )
    if not (is_person(scene, frame.theme) or head_of(frame) == "them" or is_crew) or not frame.links(*TOWARD):
        return False
    scene.guess = scene.guess or "whoever was called went"
    return read_as(scene, frame, give, kind="send")


@idiom_of("see", "show", "take")
def _tour(scene: Scene, frame: Frame) -> bool:
    """Saw the library; was shown round the mill."""
    shown = frame.clause.find("around")
    place = shown or frame.theme
    if frame.clause.verb == "take" and not (shown and is_person(scene, frame.theme)):
        return False
    if not frame.clause.past or place is None or not (shown or place.noun == "place"):
        return False
    scene.guess = scene.guess or "what was seen was visited" * (shown is None)
    return read_as(
        scene,
        with_links(frame)._replace(agent=frame.theme if shown else frame.agent),
        enter,
        place,
        kind="enter",
    )


@idiom_of("show")
def _escort(scene: Scene, frame: Frame) -> bool:
    """Showed them to the bar."""
    guest = is_person(scene, frame.theme) or (frame.theme is not None and frame.theme.noun == "group")
    return guest and bool(frame.links(*TOWARD)) and read_as(scene, frame, carry, kind="lead")


@idiom_of("get")
def _get_somewhere(scene: Scene, frame: Frame) -> bool:
    """Got tired; got to the inn."""
    clause = frame.clause
    if frame.kind != "take" or frame.objects:
        return False
    goes = clause.links or clause.particles or "there" in clause.adverbs
    return read_as(scene, frame, be if clause.qualities else go if goes else activity)


@idiom_of("spend", "pass")
def _spend_time(scene: Scene, frame: Frame) -> bool:
    """Spent Friday at the mill."""
    if frame.clause.passive and frame.agent is None and frame.links(*INSIDE):
        return _was_spent(scene, frame)
    passes_time = frame.clause.verb == "spend" or bool(frame.clause.times and frame.links(*INSIDE))
    there = frame.clause.verb == "spend" and any(
        link.object and link.object.noun == "place" for link in frame.links("in", "at")
    )
    whole = (
        there
        and frame.theme is not None
        and frame.theme.words[:1]
        and frame.theme.words[0].key in ("whole", "entire")
    )
    return (is_abstract(frame.theme) or bool(whole) if frame.theme else passes_time) and read_as(
        scene, frame, stay
    )


def _was_spent(scene: Scene, frame: Frame) -> bool:
    """ "Thursday was spent in Rome" is a stay of whoever the story is following."""
    time = frame.theme
    if time is not None and not (is_abstract(time) or any(word.temporal for word in time.words)):
        return False
    if time is not None:
        scene.resolved[time] = []
        dated = scene.discourse.analyser.statement(f"On {time.text} it happened").clauses
        set_time(scene, replace(frame.clause, times=dated[0].times if dated else ()), real=True)
    found = next(
        (one for one in pronouns.mentions(scene) if one.mention.role == SUBJECT and not one.mention.minor),
        None,
    )
    place = setting(scene, frame)
    if found is None or place is None:
        return False
    for name in found.mention.names:
        scene.note(name, found.context, f"it was {name} who spent the time there")
        settle(scene, name, place)
    return True


@idiom_of("return", "pass")
def _go_back(scene: Scene, frame: Frame) -> bool:
    """Returned to the den; passed through the hall."""
    if frame.theme is not None and frame.theme.noun != "place":
        return False
    goes = frame.clause.verb == "return" or frame.links("through", *TOWARD)
    return read_as(scene, frame, go if goes else activity)


@idiom_of("drop", "cast", "set", "make", "pitch", "put")
def _halt(scene: Scene, frame: Frame) -> bool:
    """Dropped anchor at Madeira; made camp in the pass; set foot in the shop."""
    theme = frame.theme
    bare = theme is not None and not theme.determiner and theme.key in ("anchor", "camp", "landfall", "foot")
    return bare and bool(frame.links(*INSIDE)) and read_as(scene, frame._replace(objects=()), go, kind="go")


@idiom_of("run")
def _run_out(scene: Scene, frame: Frame) -> bool:
    """Ran out of milk."""
    supply = frame.clause.find("out of")
    bare = supply is not None and supply.form == "noun" and not (supply.determiner or supply.owner)
    return bare and read_as(scene, with_links(frame), activity)


@idiom_of("run", "bump")
def _run_into(scene: Scene, frame: Frame) -> bool:
    """Ran into Kit."""
    other = frame.clause.find("into")
    if other is None or frame.objects or not is_person(scene, other.alias or other):
        return False
    if other.form == "name" and not other.words[0].first_name and other.text not in scene.cast:
        return False
    rest = [link for link in frame.clause.links if link.object is not other]
    return read_as(scene, with_links(frame, *rest), follow, other, kind="join")


@idiom_of("run", "go", "hurry", "race", "rush", "dash", "set")
def _go_after(scene: Scene, frame: Frame) -> bool:
    """Ran after Kit."""
    other = frame.clause.find("after")
    if other is None or len(frame.clause.links) > 1 or frame.objects or not is_person(scene, other):
        return False
    chase = replace(frame.clause, verb="chase", links=())
    return read_as(scene, frame._replace(clause=chase), follow, other, kind="follow")


@idiom_of("make")
def _make_way(scene: Scene, frame: Frame) -> bool:
    """Made her way to the barn; made a dash for the door."""
    return head_of(frame) in _JOURNEYS and bool(frame.links(*TOWARD, "for")) and read_as(scene, frame, go_by)


@idiom_of("take", "catch", "get")
def _ride(scene: Scene, frame: Frame) -> bool:
    """Took the bus to town; took over the bathroom."""
    theme = frame.theme
    if theme is None or theme.form != "noun":
        return False
    if theme.noun == "place" and "over" in frame.clause.particles:
        return read_as(scene, frame, enter)
    own = theme.owner is not None or any(
        word.adjective or word.key in ("toy", "model") for word in theme.words[:-1]
    )
    own = own or (theme.determiner == "the" and theme.text in scene.discourse.habits.vehicles.values())
    return (
        (theme.key in scene.lexicon.classes["transport"] or theme.text == "cable car")
        and not own
        and read_as(scene, frame, go_by)
    )


@idiom_of("be")
def _next_stop(scene: Scene, frame: Frame) -> bool:
    """Her next stop was the mill."""
    stop, place = frame.clause.subject, frame.theme
    if stop is None or place is None or stop.key not in ("stop", "destination") or not frame.clause.past:
        return False
    if stop.owner is None and not (stop.words[0].key in ("first", "next") or frame.clause.has_order("then")):
        return False
    traveller = stop.owner or Phrase("pronoun")
    if stop.owner is None:
        found = next((one for one in pronouns.mentions(scene) if one.mention.role == SUBJECT), None)
        if found is None:
            return False
        scene.resolved[traveller] = list(found.mention.names)
        for name in found.mention.names:
            scene.note(name, found.context, f"it was a stop of {name}")
    resolve(scene, traveller, "person", "person", role=POSSESSOR)
    scene.resolved[stop] = []
    return read_as(scene, frame._replace(agent=traveller), enter, kind="enter")


@idiom_of("hit")
def _hit_town(scene: Scene, frame: Frame) -> bool:
    """Hit Denver on Monday."""
    theme = frame.theme
    town = (
        theme is not None
        and theme.form == "name"
        and not theme.words[0].first_name
        and bool(frame.clause.times)
    )
    return town and read_as(scene, frame, enter)


@idiom_of("let", "turn", "shoo")
def _let_out(scene: Scene, frame: Frame) -> bool:
    """Let the hens out into the yard."""
    animate = frame.theme is not None and (
        frame.theme.noun in BEINGS or frame.theme.form in ("pronoun", "name")
    )
    released = frame.clause.verb != "turn" or "out" in frame.clause.particles
    return (
        animate
        and released
        and bool(frame.links(*TOWARD))
        and not frame.clause.complements
        and read_as(scene, frame, give, kind="send")
    )


@idiom_of("give")
def _give_lift(scene: Scene, frame: Frame) -> bool:
    """Gave her a lift to the mill."""
    is_ride = len(frame.objects) == 2 and head_of(frame) in ("lift", "ride", "piggyback")
    return (
        is_ride and bool(frame.links(*TOWARD)) and read_as(scene, frame, carry, frame.objects[0], kind="lead")
    )


@idiom_of("throw", "kick", "chuck", "turf", "order", "show", "let")
def _show_door(scene: Scene, frame: Frame) -> bool:
    """Threw him out; let her in."""
    clause, theme = frame.clause, frame.theme
    if (
        theme is None
        or scene.negated
        or clause.complements
        or frame.links(*TOWARD)
        or not is_person(scene, theme)
    ):
        return False
    hosts = resolve(scene, frame.agent, "person", "person")
    guests = resolve(scene, theme, "person", "person", barred=hosts)
    if "out" in clause.particles or clause.find("out of"):
        for host in hosts if guests and clause.verb != "order" else ():
            scene.imply(host, WITH, guests[0])
        depart(scene, guests, next(iter(resolve(scene, clause.find("out of"), "place")), None))
        return True
    for guest in guests if "in" in clause.particles and hosts and not clause.links else ():
        scene.state(guest, WITH, hosts[0], "go", guest)
    return "in" in clause.particles and bool(hosts) and not clause.links


@idiom_of("check", "get", "come")
def _get_out(scene: Scene, frame: Frame) -> bool:
    """Checked out; got up from a bed, or came down from a tree, that the clause does not name."""
    clause = frame.clause
    phrase = (clause.verb, *clause.particles)
    if (
        frame.objects
        or clause.links
        or phrase not in (("check", "out"), ("get", "up"), ("come", "down"), ("get", "down"))
    ):
        return False
    people = resolve(scene, frame.agent, "person", "person")
    spots = [scene.discourse.world.container(name) for name in people]
    if clause.verb == "check":
        depart(scene, people, None)
        return True
    if (
        not all(
            spot and (scene.sort(spot) == "thing" or scene.cast[spot].head in ("bed", "tree"))
            for spot in spots
        )
        or not spots
    ):
        return False
    for name, spot in zip(people, spots, strict=True):
        scene.note(name, (scene.discourse.world.placings[name][0].sentence,))
        scene.state(name, WITH, spot, "go", name, spot)
    return True


@idiom_of("help")
def _help_along(scene: Scene, frame: Frame) -> bool:
    """Helped her to the hall."""
    goal = frame.clause.find("to", "into")
    is_room = goal is not None and goal.noun in ("place", "vehicle", "furniture")
    return is_room and is_person(scene, frame.theme) and read_as(scene, frame, carry, kind="lead")


@idiom_of("look")
def _look_round(scene: Scene, frame: Frame) -> bool:
    """Is looking round the cellar."""
    room = frame.clause.find("around", "round")
    if room is None or room.noun != "place" or frame.objects:
        return False
    return read_as(scene, with_links(frame, Link("to", room)), go, kind="go")


@idiom_of("let")
def _let_loose(scene: Scene, frame: Frame) -> bool:
    """Let the cat out."""
    is_freed = frame.theme is not None and frame.theme.noun == "animal" and "out" in frame.clause.particles
    return is_freed and not frame.clause.links and read_as(scene, frame, put, kind="drop")
