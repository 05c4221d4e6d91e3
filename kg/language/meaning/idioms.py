"""Verbs whose meaning depends on the words around them: "made a present of", "took the bus", "called Kit".

Each function reads its construction and returns True, or returns False to leave the verb to its class.
"""

from collections.abc import Callable
from dataclasses import replace

from kg.facts import IN
from kg.language.context.kinship import CHILDREN, relate
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, INSIDE, TOWARD, Frame, has_members, is_abstract
from kg.language.grammar.nouns import BEINGS
from kg.language.grammar.syntax import Link, Phrase, Quality
from kg.language.meaning.activities import activity, change_state, stay
from kg.language.meaning.atoms import MEMBER_OF, relate_plainly
from kg.language.meaning.carrying import carry
from kg.language.meaning.comparisons import compare
from kg.language.meaning.having import have, own
from kg.language.meaning.identity import call, marry
from kg.language.meaning.layout import lay_out
from kg.language.meaning.motion import enter, go, go_by
from kg.language.meaning.places import is_person, setting, settle
from kg.language.meaning.putting import put
from kg.language.meaning.states import be, subjects_of
from kg.language.meaning.transfers import consume, give, take

Idiom = Callable[[Scene, Frame], bool]

_IDIOMS: dict[str, list[Idiom]] = {}
_JOURNEYS = frozenset(["way", "it", "beeline", "dash", "run", "break", "trip", "visit"])
_LYING = ("live", "open", "work", "grow", "sleep", "loom", "rise", "stretch", "extend")


def read_idiom(scene: Scene, frame: Frame) -> bool:
    """Read the clause if it is one of these constructions."""
    for idiom in _IDIOMS.get(frame.clause.verb, ()):
        if idiom(scene, frame):
            return True
    if frame.clause.verb in scene.lexicon.classes["outdoing"]:
        return _outdo(scene, frame)
    return any(link.heading for link in frame.clause.links) and (_arrange(scene, frame) or _lie(scene, frame))


def _of(*verbs: str) -> Callable[[Idiom], Idiom]:
    def register(idiom: Idiom) -> Idiom:
        for verb in verbs:
            _IDIOMS.setdefault(verb, []).append(idiom)
        return idiom

    return register


def _as(
    scene: Scene, frame: Frame, handler: Callable[[Scene, Frame], None], *objects: Phrase, kind: str = ""
) -> bool:
    """Read the clause as another kind of event, with these objects if any are given."""
    handler(scene, frame._replace(kind=kind or frame.kind, objects=objects or frame.objects))
    return True


def _with_links(frame: Frame, *links: Link) -> Frame:
    return frame._replace(clause=replace(frame.clause, links=links))


def _head(frame: Frame) -> str:
    return frame.theme.key if frame.theme is not None else ""


def _arrange(scene: Scene, frame: Frame) -> bool:
    """Hung the map above the desk; the lamp goes to the left of the bed."""
    agent = frame.agent
    places = frame.kind in ("put", "go", "take") or frame.clause.verb == "keep"
    inanimate = agent is not None and agent.noun != "person" and agent.form != "name"
    if (
        not places
        or not (frame.theme or inanimate)
        or not any(link.heading and link.object for link in frame.clause.links)
    ):
        return False
    if frame.theme is not None:
        resolve(scene, agent, "person", "person")
    lay_out(scene, frame.clause, resolve(scene, frame.theme or agent, "thing", "movable"))
    return True


def _lie(scene: Scene, frame: Frame) -> bool:
    """Lives below Kit; opens off the hall to the east."""
    clause = frame.clause
    standing = not clause.past and frame.agent is not None and frame.agent.form == "noun"
    if (
        frame.kind not in ("", "other", "stay", "lead")
        or frame.objects
        or not (standing or clause.verb in _LYING)
    ):
        return False
    landmark = clause.find("off", "from")
    links = tuple(Link("", link.object or landmark, link.heading) for link in clause.links if link.heading)
    lay_out(scene, replace(clause, links=links), resolve(scene, frame.agent))
    return True


def _outdo(scene: Scene, frame: Frame) -> bool:
    """Outweighs the plum; towers over Kit."""
    clause = frame.clause
    other = frame.theme or clause.find("over")
    if other is None or (clause.verb == "beat" and other.form != "name"):
        return False
    adjective = scene.lexicon.classes["outdoing"][clause.verb]
    compare(scene, clause, subjects_of(scene, clause), Quality(adjective, adjective, "more", "than", other))
    return True


@_of("bear")
def _born(scene: Scene, frame: Frame) -> bool:
    """Was born in Rome."""
    if frame.clause.words[:1] and frame.clause.words[0].key == "born":
        relate_plainly(scene, frame.clause, resolve(scene, frame.clause.subject, "person"))
        return True
    return False


@_of("take", "have")
def _light_verb(scene: Scene, frame: Frame) -> bool:
    """Took a shower; has a house."""
    theme = frame.theme
    if theme is None or theme.determiner not in ("a", "an"):
        return False
    if theme.key in ("shower", "bath", "seat", "step", "stand"):
        return _as(scene, frame, activity)
    if theme.noun != "place" or frame.clause.verb != "have" or not is_person(scene, frame.agent):
        return False
    relate_plainly(scene, frame.clause, resolve(scene, frame.agent, "person"))
    resolve(scene, theme, "place")
    return _as(scene, frame, own)


@_of("use", "break", "spill", "waste", "crack", "pop")
def _use_up(scene: Scene, frame: Frame) -> bool:
    """Broke two eggs."""
    return (
        frame.theme is not None
        and frame.theme.number is not None
        and not frame.clause.complements
        and _as(scene, frame, consume)
    )


@_of("paint", "dye", "colour", "color")
def _recolour(scene: Scene, frame: Frame) -> bool:
    """Painted the car blue."""
    colours = [quality.adjective for quality in frame.clause.qualities]
    if not colours or frame.theme is None:
        return False
    resolve(scene, frame.agent, "person")
    change_state(scene, resolve(scene, frame.theme), colours[0])
    return True


@_of("fit")
def _fit(scene: Scene, frame: Frame) -> bool:
    """Fits inside the box."""
    links = frame.links("in", "inside", "into", "within")
    if frame.objects or not links:
        return False
    inner = resolve(scene, frame.agent)
    for outer in resolve(scene, links[0].object, barred=inner):
        for name in inner:
            scene.state(outer, "bigger than", name)
    return True


@_of("marry", "wed", "have")
def _marriage(scene: Scene, frame: Frame) -> bool:
    """Married Kit; have a happy marriage."""
    clause = frame.clause
    married = (
        _head(frame) == "marriage"
        if clause.verb == "have"
        else clause.past or clause.perfect or bool(frame.objects)
    )
    return married and _as(scene, frame, marry)


@_of("adopt")
def _adopt(scene: Scene, frame: Frame) -> bool:
    """Adopted Kit."""
    if not is_person(scene, frame.theme):
        return False
    for parent in resolve(scene, frame.agent, "person", "person"):
        for child in resolve(scene, frame.theme, "person"):
            relate(scene, child, "child", parent, asserted=True)
    return True


@_of("give")
def _birth(scene: Scene, frame: Frame) -> bool:
    """Gave birth to a son."""
    if _head(frame) != "birth":
        return False
    baby = frame.clause.find("to")
    kin = "" if baby is None else baby.kin or CHILDREN.get(baby.key, "")
    for mother in resolve(scene, frame.agent, "person", "person"):
        for child in resolve(scene, baby, "person"):
            relate(scene, mother, "mother", child)
            if kin:
                relate(scene, child, kin, mother)
    return True


@_of("call", "name")
def _naming(scene: Scene, frame: Frame) -> bool:
    """Is called Kit; named him Kit."""
    return len(frame.objects) == 2 and call(scene, frame)


@_of("call", "order")
def _summon(scene: Scene, frame: Frame) -> bool:
    """Called them to the kitchen."""
    if not (is_person(scene, frame.theme) or _head(frame) == "them") or not frame.links(*TOWARD):
        return False
    scene.guess = scene.guess or "whoever was called went"
    return _as(scene, frame, give, kind="send")


@_of("join", "be", "belong")
def _membership(scene: Scene, frame: Frame) -> bool:
    """Joined the choir; is in the chess club."""
    clause = frame.clause
    group = (
        frame.theme if clause.verb == "join" else None if clause.objects else clause.find("in", "on", "to")
    )
    inanimate = clause.subject is not None and clause.subject.noun in (
        "thing",
        "container",
        "furniture",
        "vehicle",
    )
    if group is None or not has_members(group) or clause.qualities or inanimate:
        return False
    members = resolve(scene, clause.subject, "person", "person")
    for name in resolve(scene, group):
        for member in members:
            scene.state(member, MEMBER_OF, name)
    return True


@_of("be")
def _no_sign(scene: Scene, frame: Frame) -> bool:
    """There was no sign of the cat in the den."""
    sign = frame.clause.subject
    if sign is None or sign.key not in ("sign", "trace") or sign.of is None or sign.determiner != "no":
        return False
    scene.negated, scene.clause = True, replace(frame.clause, subject=sign.of)
    return _as(scene, Frame(scene.clause, "be", sign.of, ()), be)


@_of("find", "see", "have")
def _point_out(scene: Scene, frame: Frame) -> bool:
    """North of the inn you will find a well."""
    clause = frame.clause
    shows = clause.verb != "have" or any(link.heading for link in clause.links)
    if clause.subject is None or clause.subject.key != "you" or clause.past or not shows:
        return False
    if frame.theme is not None and clause.links:
        scene.clause = replace(clause, subject=frame.theme, verb="be", objects=(), existential=True)
        be(scene, Frame(scene.clause, "be", frame.theme, ()))
    return True


@_of("find")
def _opinion(scene: Scene, frame: Frame) -> bool:
    """Found it heavy."""
    return bool(frame.clause.qualities) and _as(scene, frame, activity)


@_of("see", "show")
def _tour(scene: Scene, frame: Frame) -> bool:
    """Saw the library; was shown round the mill."""
    shown = frame.clause.find("around")
    place = shown or frame.theme
    if not frame.clause.past or place is None or not (shown or place.noun == "place"):
        return False
    scene.guess = scene.guess or "what was seen was visited" * (shown is None)
    return _as(
        scene,
        _with_links(frame)._replace(agent=frame.theme if shown else frame.agent),
        enter,
        place,
        kind="enter",
    )


@_of("show")
def _escort(scene: Scene, frame: Frame) -> bool:
    """Showed them to the bar."""
    guest = is_person(scene, frame.theme) or (frame.theme is not None and frame.theme.noun == "group")
    return guest and bool(frame.links(*TOWARD)) and _as(scene, frame, carry, kind="lead")


@_of("locate", "see", "spot", "notice", "find", "discover", "observe", "watch", "catch", "turn")
def _sighting(scene: Scene, frame: Frame) -> bool:
    """Saw Kit in the yard. Finding a thing is taking it, unless nobody is said to have found it."""
    clause, theme = frame.clause, frame.theme
    takes = frame.kind == "take" and frame.agent is not None and not is_person(scene, theme)
    if (
        theme is None
        or takes
        or not frame.links(*INSIDE)
        or (clause.verb == "turn" and "up" not in clause.particles)
    ):
        return False
    seers = [] if clause.passive else resolve(scene, frame.agent, "person", "person")
    seen = resolve(scene, theme, "person" if theme.form == "name" else "thing", "movable", barred=seers)
    place = setting(scene, frame, [*seen, *seers])
    if place is None or (scene.negated and clause.verb != "find"):
        return True
    for name in seen:
        if name in scene.cast:
            settle(
                scene, name, place, guess=f"the {name} is not there, since it was not found" * scene.negated
            )
    for name in seers if scene.sort(place.name) == "place" and not place.options else ():
        scene.imply(name, IN, place.name, guess="" if frame.kind == "take" else f"{name} was there to see it")
    return True


@_of("get")
def _get_somewhere(scene: Scene, frame: Frame) -> bool:
    """Got tired; got to the inn."""
    clause = frame.clause
    if frame.kind != "take" or frame.objects:
        return False
    goes = clause.links or clause.particles or "there" in clause.adverbs
    return _as(scene, frame, be if clause.qualities else go if goes else activity)


@_of("spend", "pass")
def _spend_time(scene: Scene, frame: Frame) -> bool:
    """Spent Friday at the mill."""
    passes_time = frame.clause.verb == "spend" or bool(frame.clause.times and frame.links(*INSIDE))
    return (is_abstract(frame.theme) if frame.theme else passes_time) and _as(scene, frame, stay)


@_of("return", "pass")
def _go_back(scene: Scene, frame: Frame) -> bool:
    """Returned to the den; passed through the hall."""
    if frame.theme is not None and frame.theme.noun != "place":
        return False
    goes = frame.clause.verb == "return" or frame.links("through", *TOWARD)
    return _as(scene, frame, go if goes else activity)


@_of("make")
def _make_way(scene: Scene, frame: Frame) -> bool:
    """Made her way to the barn; made a dash for the door."""
    return _head(frame) in _JOURNEYS and bool(frame.links(*TOWARD, "for")) and _as(scene, frame, go_by)


@_of("take", "catch", "get")
def _ride(scene: Scene, frame: Frame) -> bool:
    """Took the bus to town; took over the bathroom."""
    theme = frame.theme
    if theme is None or theme.form != "noun":
        return False
    if theme.noun == "place" and "over" in frame.clause.particles:
        return _as(scene, frame, enter)
    own = theme.owner is not None or any(
        word.adjective or word.key in ("toy", "model") for word in theme.words[:-1]
    )
    own = own or (theme.determiner == "the" and theme.text in scene.discourse.habits.vehicles.values())
    return (
        (theme.key in scene.lexicon.classes["transport"] or theme.text == "cable car")
        and not own
        and _as(scene, frame, go_by)
    )


@_of("relieve", "rob", "strip")
def _deprive(scene: Scene, frame: Frame) -> bool:
    """Relieved Kit of the sword."""
    loot = frame.theme and (frame.theme.of or frame.clause.find("of"))
    return loot is not None and _as(
        scene, _with_links(frame, Link("from", frame.theme)), take, loot, kind="take"
    )


@_of("help")
def _help_oneself(scene: Scene, frame: Frame) -> bool:
    """Helped herself to a bun."""
    portion = frame.clause.find("to")
    return (
        portion is not None and _head(frame).endswith(("self", "selves")) and _as(scene, frame, take, portion)
    )


@_of("have")
def _have_from(scene: Scene, frame: Frame) -> bool:
    """Had it from Kit."""
    return _head(frame) in ("it", "them") and bool(frame.links("from")) and _as(scene, frame, take)


@_of("make")
def _make_present(scene: Scene, frame: Frame) -> bool:
    """Made a present of it to Kit."""
    gift = frame.theme.of if frame.theme is not None and _head(frame) in ("present", "gift") else None
    return gift is not None and _as(scene, frame, give, *frame.objects[:-1], gift, kind="give")


@_of("let")
def _let_have(scene: Scene, frame: Frame) -> bool:
    """Let Kit have the pen."""
    gifts = [gift for inner in frame.clause.complements[:1] if inner.verb == "have" for gift in inner.objects]
    return bool(gifts and frame.objects) and _as(scene, frame, give, frame.objects[0], gifts[0], kind="give")


@_of("hit")
def _hit_town(scene: Scene, frame: Frame) -> bool:
    """Hit Denver on Monday."""
    theme = frame.theme
    town = (
        theme is not None
        and theme.form == "name"
        and not theme.words[0].first_name
        and bool(frame.clause.times)
    )
    return town and _as(scene, frame, enter)


@_of("turn")
def _turn_over(scene: Scene, frame: Frame) -> bool:
    """Turned it over to Kit."""
    return (
        "over" in frame.clause.particles
        and bool(frame.objects and frame.links("to"))
        and _as(scene, frame, give, kind="give")
    )


@_of("let", "turn", "shoo")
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
        and _as(scene, frame, give, kind="send")
    )


@_of("present", "supply", "issue", "award", "serve", "entrust")
def _present_with(scene: Scene, frame: Frame) -> bool:
    """Presented Kit with a medal."""
    gift = frame.clause.find("with")
    if gift is None or len(frame.objects) != 1 or frame.clause.find("to"):
        return False
    return _as(scene, frame, give, frame.objects[0], gift)


@_of("fill", "load", "pack", "stuff", "stock")
def _fill_with(scene: Scene, frame: Frame) -> bool:
    """Filled the jar with beans."""
    load = frame.clause.find("with")
    if load is None or frame.theme is None or frame.links(*TOWARD, *INSIDE):
        return False
    return _as(scene, _with_links(frame, Link("into", frame.theme)), put, load, kind="put")


@_of("empty", "unpack", "unload")
def _empty(scene: Scene, frame: Frame) -> bool:
    """Emptied the bag onto the bed: all that was in it goes there."""
    clause, theme = frame.clause, frame.theme
    holds = ("vehicle",) if clause.verb == "unload" else ("container", "vehicle")
    if theme is None or theme.noun not in holds or frame.links(*FROM):
        return False
    everything = Phrase("pronoun", (scene.discourse.analyser.tokenise.word("everything"),))
    emptying = replace(clause, verb="put", links=(*clause.links, Link("from", theme)))
    return _as(scene, frame._replace(clause=emptying), put, everything, kind="put")


@_of("start", "begin", "end", "finish", "wind")
def _start_with(scene: Scene, frame: Frame) -> bool:
    """Starts with an axe; ended up with the candle."""
    links = [] if frame.links(*TOWARD) else frame.links("with")
    load = links[0].object if links else None
    return load is not None and _as(scene, frame, have, load, kind="have")
