"""Which kind of event a clause tells of, from the class of its verb or, failing that, its construction."""

from collections.abc import Callable
from dataclasses import replace

from kg.language.context.pronouns import GENDERS
from kg.language.context.reference import mention, resolve
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.frames import FROM, INSIDE, TOWARD, Frame, is_abstract
from kg.language.grammar.syntax import Phrase, with_phrase
from kg.language.meaning.activities import NOT_THERE, activity, make, stay
from kg.language.meaning.atoms import read_unplaced, relate_plainly
from kg.language.meaning.carrying import carry, take_away
from kg.language.meaning.company import note_companion
from kg.language.meaning.comparisons import read_ranking
from kg.language.meaning.destinations import is_adverb, passes_through
from kg.language.meaning.following import follow
from kg.language.meaning.having import have, own
from kg.language.meaning.idioms import read_idiom
from kg.language.meaning.motion import enter, go, go_by, is_gone, leave
from kg.language.meaning.places import is_person, is_surely_place
from kg.language.meaning.putting import put
from kg.language.meaning.states import be
from kg.language.meaning.trading import swap, trade
from kg.language.meaning.transfers import consume, give, take

Handler = Callable[[Scene, Frame], None]

_FASTENING = ("tie", "attach", "fix", "pin", "chain", "clip", "lose")
_NEEDS_A_PLACE = ("lock", "shut", "seal", "sweep", "knock", "kick", "tidy", "stir", "fold", "plant", "fit")
_NEEDS_A_RECEIVER = ("feed", "serve", "deal", "grant", "issue", "supply", "present", "restore", "yield")
_ADDRESSING = (
    *("listen", "speak", "complain", "apply", "appeal", "object", "refer", "respond", "signal", "gesture"),
    *("phone", "call", "ring", "text", "contribute", "adapt", "adjust", "attend", "pray", "relate", "beckon"),
)
_NEEDS_ONE_DOER = ("consume", "give", "lend", "send", "sell", "put", "drop", "throw", "lose")
_INTO_NO_PLACE = ("bump", "crash", "change", "cut", "divide", "chop", "slice", "bite", "read", "talk")
_INTRANSITIVE: dict[str, Handler] = {
    "enter": enter,
    "leave": leave,
    "follow": follow,
    "join": follow,
    "swap": swap,
    "belong": own,
    "go": go,
    "ride": go,
    "lead": go,
}
_TRANSITIVE: dict[str, Handler] = {
    "enter": enter,
    "follow": follow,
    "join": follow,
    "lead": carry,
    "give": give,
    "lend": give,
    "send": give,
    "sell": trade,
    "buy": trade,
    "swap": swap,
    "have": have,
    "contain": have,
    "own": own,
    "make": make,
}


def read_event(scene: Scene, frame: Frame) -> None:
    """Add the facts that one clause states."""
    clause, agent = frame.clause, frame.agent
    if clause.link == "as" and clause.verb == "put" and not clause.links:
        return
    if read_unplaced(scene, frame) or read_ranking(scene, frame):
        return
    if (
        agent is not None
        and agent.key in ("nobody", "nothing")
        and (only := clause.find("except")) is not None
    ):
        clause = scene.clause = with_phrase(clause, agent, only)
        frame = frame._replace(clause=clause, agent=only)
    elif agent is not None:
        some = agent.determiner in ("some", "many", "most", "few") and not clause.past and not clause.links
        nobody = agent.key in ("nobody", "nothing", "none") and frame.kind not in ("be", "have", "stay")
        if some or nobody:
            return
        if agent.determiner in ("no", "neither") and frame.kind not in ("be", "stay", "seem", "have"):
            scene.negated = not scene.negated
    if agent is not None and agent.either and frame.kind in _NEEDS_ONE_DOER and not scene.negated:
        if frame.links(*TOWARD, *INSIDE):
            scene.doubt(
                "it does not say which of them",
                [*resolve(scene, agent, "person"), *resolve(scene, frame.theme)],
            )
        else:
            scene.guess = scene.guess or "whoever did that is the last to have had it"
            scene.discourse.consulted, scene.discourse.plain = True, False
            take(scene, frame._replace(kind="take"))
        return
    if _each_on_their_own(scene, frame):
        return
    if clause.modal in ("can", "could") and not clause.past and not (clause.verb == "be" and clause.links):
        activity(scene, frame)
    elif not (note_companion(scene, frame) or read_idiom(scene, frame)):
        handler, negated = _by_class(scene, frame), scene.negated
        handler(scene, frame)
        if handler not in (activity, _by_construction) and _may_be_standing(frame):
            scene.negated = negated if frame.theme and frame.theme.determiner == "no" else scene.negated
            relate_plainly(scene, clause, resolve(scene, clause.subject))


def _each_on_their_own(scene: Scene, frame: Frame) -> bool:
    """Read "Kit and Una each took two apples" once for each of them."""
    clause, theme = frame.clause, frame.theme
    if (
        "each" not in clause.adverbs
        or clause.passive
        or theme is None
        or frame.kind in ("be", "have", "other", "")
    ):
        return False
    people = resolve(scene, frame.agent, "person", "person")
    if len(people) < 2 or not (theme.number or theme.determiner in ("a", "an")):
        return False
    once = replace(clause, adverbs=tuple(adverb for adverb in clause.adverbs if adverb != "each"))
    for person in people:
        one, own = Phrase("name"), replace(theme)
        scene.resolved[one] = [person]
        mention(scene, [person], SUBJECT)
        read_event(scene, Frame(once, frame.kind, one, (*frame.objects[:-1], own)))
        scene.resolved.setdefault(theme, scene.resolved.get(own, []))
    mention(scene, people, SUBJECT)
    return True


def _may_be_standing(frame: Frame) -> bool:
    """Whether a clause may also be a standing fact that rules speak of, as "The cat visits the dog" is."""
    clause = frame.clause
    timeless = not (clause.past or clause.perfect or clause.progressive or clause.link == "to")
    return (
        timeless
        and frame.kind not in ("be", "seem")
        and clause.verb != "have"
        and len(frame.objects) == 1
        and not (clause.links or clause.particles)
    )


def _by_class(scene: Scene, frame: Frame) -> Handler:
    clause, kind, theme = frame.clause, frame.kind, frame.theme
    if theme is not None and theme.key == "way" and _moves_on(frame) and (theme.owner or kind == "enter"):
        return go_by
    if kind in ("be", "seem"):
        return (
            be
            if kind == "be" or (clause.qualities and theme is None) or clause.verb == "become"
            else activity
        )
    if kind == "stay":
        if theme is None or clause.passive:
            return stay
        return put if frame.links(*INSIDE) and clause.verb in ("stand", "sit") else activity
    if is_gone(clause):
        return go
    if (
        kind == "go"
        and theme is None
        and "too" in clause.adverbs
        and not (clause.links or clause.particles or "there" in clause.adverbs)
    ):
        return follow
    if theme is None:
        if kind in ("put", "drop", "throw", "carry") and (
            _moves_on(frame) or clause.particles or frame.links(*FROM)
        ):
            return go
        handler = stay if kind == "put" else _INTRANSITIVE.get(kind)
    elif (
        clause.verb == "have" and theme.key in ("tea", "coffee") and not (theme.determiner or theme.owner)
    ) or (kind in ("take", "lose", "make", "give") and _is_figure_of_speech(theme)):
        return activity
    elif (
        not _is_remainder(theme)
        and all(map(is_abstract, theme.members))
        and kind != "swap"
        and not (kind == "have" and theme.alias)
    ):
        return go_by if _moves_on(frame) and kind in ("take", "go", "ride", "lead", "make") else activity
    else:
        handler = _with_object(scene, frame, theme) or _TRANSITIVE.get(kind)
    return handler or (_by_construction if kind in ("", "other") else activity)


def _is_figure_of_speech(theme: Phrase) -> bool:
    """Whether it is like "track" in "lost track": a lone word for a place or an action, with no article."""
    bare = (
        theme.form == "noun"
        and len(theme.words) == 1
        and not (theme.determiner or theme.owner or theme.plural)
    )
    return (
        bare
        and not theme.number
        and (theme.noun == "place" or (not theme.noun and theme.words[0].known_verb))
    )


def _is_remainder(theme: Phrase) -> bool:
    return theme.key == "rest" and theme.determiner == "the"


def _moves_on(frame: Frame) -> bool:
    return bool(frame.links(*TOWARD)) or "outside" in frame.clause.particles


def _with_object(scene: Scene, frame: Frame, theme: Phrase) -> Handler | None:
    """The classes whose meaning depends on their object and on the phrases after it."""
    clause, kind, moves_on = frame.clause, frame.kind, _moves_on(frame)
    standing = not (clause.past or clause.perfect)
    if kind in ("go", "ride"):
        if theme.noun != "place" and theme.key not in ("mile", "step", "block", "way"):
            return carry
        return go_by if moves_on else activity if clause.verb == "run" else enter
    if kind == "leave" and len(frame.objects) > 1 and is_person(scene, frame.objects[0]):
        return give
    if kind == "leave":
        return leave if not _is_left_behind(scene, frame, theme) else activity if clause.qualities else put
    if (
        clause.verb == "deliver"
        and not (clause.links or clause.particles)
        and clause.past
        and len(frame.objects) == 1
        and theme.determiner == "the"
    ):
        return _unload
    if kind == "take":
        return _taking(scene, frame, theme)
    if clause.verb == "forget" and not (
        theme.noun or clause.links or scene.cast.alike(theme.key) or theme.form != "noun"
    ):
        return activity
    if kind in ("put", "drop", "throw", "lose"):
        return _putting(scene, frame)
    if (
        kind == "lead"
        and frame.links(*FROM)
        and not moves_on
        and theme.noun not in ("vehicle", "animal", "person")
    ):
        return take
    if kind == "carry":
        return (
            carry
            if moves_on
            or passes_through(frame)
            or clause.verb != "carry"
            or frame.links(*FROM)
            or clause.particles
            else have
        )
    if clause.verb in ("sew", "bake", "weave", "knit") and frame.links("into", "inside"):
        return put
    if kind == "consume":
        particular = theme.form == "pronoun" or theme.number or theme.owner or theme.determiner in ("a", "an")
        diet = standing and not particular and (theme.determiner != "the" or theme.noun == "animal")
        return activity if diet or clause.progressive else consume
    if clause.verb == "join" and theme.noun == "place" and not clause.links:
        return enter
    if kind in ("follow", "enter", "join") and standing and not clause.links and theme.noun == "animal":
        return activity
    if kind in ("give", "lend") and len(frame.objects) == 1:
        unaddressed = clause.verb in _NEEDS_A_RECEIVER and not (clause.links or clause.particles)
        handed = clause.find("to") is not None
        if unaddressed or (is_person(scene, theme) and not handed):
            return activity
    return carry if clause.verb == "wear" and (moves_on or passes_through(frame)) else None


def _taking(scene: Scene, frame: Frame, theme: Phrase) -> Handler:
    clause = frame.clause
    if len(frame.objects) > 1 and not clause.passive:
        return carry
    if clause.verb == "put" or (frame.links("into", "onto") and clause.verb != "take"):
        return put
    if _moves_on(frame) or (
        clause.verb == "take" and "there" in clause.adverbs and "back" in clause.particles
    ):
        return carry
    if theme.key in GENDERS:
        resolve(scene, frame.agent, "person", "person")
        if any(scene.cast[name].noun == "animal" for name in resolve(scene, theme)):
            return take
    unloaded = theme.noun == "furniture" or ("there" in clause.adverbs and _is_aboard(scene, frame))
    if unloaded and {"out", "off"} & {*clause.particles} and not clause.links:
        # Nobody walks about with the fridge that they got out of a van.
        return _unload
    if not is_person(scene, theme):
        return take_away if {"out", "away"} & {*clause.particles} and not clause.links else take
    fetches = clause.verb in ("take", "fetch", "collect", "pick", "get") and frame.links(*FROM, *INSIDE)
    return follow if fetches else activity


def _is_aboard(scene: Scene, frame: Frame) -> bool:
    """Whether what is taken "off" or "out" is a load."""
    if "off" in frame.clause.particles:
        return True
    if "out" not in frame.clause.particles or frame.theme is None or frame.theme.form != "noun":
        return False
    holders = map(scene.discourse.world.container, resolve(scene, frame.theme))
    return any(holder and scene.cast[holder].noun == "vehicle" for holder in holders)


def _unload(scene: Scene, frame: Frame) -> None:
    put(scene, frame._replace(kind="drop"))


def _putting(scene: Scene, frame: Frame) -> Handler:
    clause = frame.clause
    receiver = None if clause.verb in _FASTENING else clause.find("to")
    if (len(frame.objects) > 1 and not clause.passive) or is_person(scene, receiver):
        return give
    if clause.verb == "put" and is_person(scene, frame.theme) and not clause.links:
        return activity
    tips_over = frame.kind == "put" and clause.particles[:1] == ("over",)
    if not frame.links(*TOWARD, *INSIDE) and clause.verb == "fold" and frame.theme and frame.theme.number:
        return make
    if not clause.links and (tips_over or (clause.verb in _NEEDS_A_PLACE and not clause.particles)):
        return activity
    lifts = (
        frame.kind == "put"
        and clause.verb != "add"
        and frame.links(*FROM)
        and not (_moves_on(frame) or frame.links(*INSIDE))
    )
    return take if lifts else put


def _is_left_behind(scene: Scene, frame: Frame, theme: Phrase) -> bool:
    """Whether "left the X" drops X, and does not depart from it."""
    clause = frame.clause
    if clause.passive or "behind" in clause.particles or "there" in clause.adverbs or len(frame.objects) > 1:
        return True
    if clause.verb != "leave" or theme.noun == "place":
        return False
    if any(inner.link == "whether" for inner in clause.complements):
        # "Left the cart where it was".
        return True
    placed = frame.links(*INSIDE, "beside", "by", "near") or is_person(scene, clause.find("with"))
    if (
        theme.key == "it"
        and not placed
        and (
            scene.negated
            or clause.link in ("after", "when", "before")
            or frame.links("for")
            or _was_there(scene)
        )
    ):
        return not any(scene.sort(name) == "place" for name in resolve(scene, theme, "place", "place"))
    if placed or theme.form in ("pronoun", "group") or theme.noun in ("thing", "container", "animal"):
        return True
    resolve(scene, frame.agent, "person", "person")
    for name in resolve(scene, theme, "place"):
        if scene.sort(name) == "thing":
            return theme.noun not in ("vehicle", "furniture") or bool(scene.discourse.world.holder(name))
        if (
            scene.sort(name) == "place"
            and not is_surely_place(scene, name)
            and scene.cast[name].sentence == scene.number
        ):
            scene.guess = scene.guess or f"the {name} is a place"
    return False


def _was_there(scene: Scene) -> bool:
    """Whether the clause goes on from "Ola was in the den, but"."""
    last = next(reversed(scene.facts), None)
    is_stay = last is not None and last.action == "be" and scene.sort(last.object or "") == "place"
    return is_stay and scene.clause.link == "but"


def _by_construction(scene: Scene, frame: Frame) -> None:
    """Read a verb that is not known to move anything from the phrases after it, as a guess."""
    like = _suggested(scene, frame)
    if like:
        scene.guess = scene.guess or f"'{frame.clause.verb}' is like '{like}'"
        handlers: dict[str, Handler] = {"go": go, "give": give, "push": carry, "take": take, "put": put}
        handlers[like](scene, frame._replace(kind="lead" if like == "push" else frame.kind))
        return
    activity(scene, frame)
    if not frame.kind and (frame.clause.past or frame.clause.perfect) and not scene.negated:
        _report_unknown(scene, frame)


def _suggested(scene: Scene, frame: Frame) -> str:
    """The plain verb that the construction suggests; "" if it suggests no movement."""
    clause, theme = frame.clause, frame.theme
    goal = next((link for link in frame.links(*TOWARD) if not (frame.kind and is_adverb(link))), None)
    receives = goal is not None and goal.preposition == "to" and is_person(scene, goal.object)
    stranger = (
        goal is not None
        and goal.object is not None
        and goal.object.form == "name"
        and goal.object.text.lower() not in scene.cast.spellings
    )
    solid = goal is not None and (stranger or not receives)
    path = clause.find("through", "across", "out of")
    if frame.kind:
        if clause.verb in NOT_THERE:
            return ""
        if theme is None and path is not None and path.noun == "place" and clause.past:
            return "go"
        if goal is None or clause.verb in _INTO_NO_PLACE:
            return ""
        room = (
            goal.object is not None
            and goal.object.noun == "place"
            and bool(goal.object.determiner or goal.object.owner)
        )
        agent = frame.agent
        mobile = agent is not None and (
            is_person(scene, agent) or agent.noun in ("animal", "vehicle") or agent.form == "pronoun"
        )
        journey = room and clause.past and not clause.passive and clause.verb not in _ADDRESSING
        if goal.preposition not in ("into", "onto") and not (journey and theme is None and mobile):
            return ""
    if theme is None:
        return "go" if solid or (path is not None and not is_abstract(path)) else ""
    if theme.key.endswith(("self", "selves")):
        return ""
    if len(frame.objects) > 1 or receives:
        return "give"
    if solid or frame.links(*FROM):
        return "push" if solid else "take"
    holders = ("container", "furniture", "vehicle")
    return "put" if any(link.object and link.object.noun in holders for link in frame.links(*INSIDE)) else ""


def _report_unknown(scene: Scene, frame: Frame) -> None:
    """An unknown verb could have moved its object or, if it has none or that is a place, its subject."""
    world = scene.discourse.world
    changed = [name for name in resolve(scene, frame.theme) if scene.sort(name) != "person"]
    on_place = any(scene.sort(name) == "place" for name in changed)
    if on_place or not (frame.objects or frame.clause.complements or frame.links(*INSIDE)):
        changed += resolve(scene, frame.agent)
    if on_place or any(name in world.placings for name in changed):
        scene.doubt(f"the verb '{frame.clause.verb}' is not in the lexicon", changed)
