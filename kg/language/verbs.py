"""Which kind of event a clause tells of, from the class of its verb and from its construction."""

from collections.abc import Callable
from dataclasses import replace

from kg.facts import IN
from kg.language import motion, states, transfers
from kg.language.comparisons import compare, rank_in_time
from kg.language.frames import FROM, INSIDE, TOWARD, Frame, has_members, is_abstract
from kg.language.kinship import relate
from kg.language.places import is_surely_place, setting, settle
from kg.language.pronouns import GENDERS
from kg.language.reference import resolve
from kg.language.scene import Scene
from kg.language.syntax import Clause, Link, Phrase, Quality

Handler = Callable[[Scene, Frame], None]

_ASKING = frozenset(
    ["ask", "beg", "plead", "reach", "grab", "bid", "want", "need", "hope", "admire", "eye", "lunge", "dive"]
)
_LYING = ("live", "open", "work", "grow", "sleep", "loom", "rise", "stretch", "extend")
_SEARCHING = (
    "search",
    "check",
    "look",
    "ransack",
    "scour",
    "comb",
    "hunt",
    "try",
    "rummage",
    "be",
    "go",
    "inspect",
)
_SEEING = frozenset(["see", "spot", "notice", "find", "discover", "observe", "watch", "catch"])
_UNLOCATED = frozenset(["live", "work", "teach", "study", "reside", "dwell", "grow"])
_NOT_THERE = frozenset(
    [
        "look",
        "point",
        "stare",
        "gaze",
        "glance",
        "wave",
        "smile",
        "laugh",
        "shout",
        "peer",
        "peep",
        "knock",
        "believe",
        "bark",
        "aim",
        "nod",
        "frown",
        "grin",
        "glare",
        "wink",
        "marvel",
        "yell",
        "scream",
        "succeed",
        "fail",
    ]
)


def read_event(scene: Scene, frame: Frame) -> None:
    """Add the facts that one clause states."""
    clause = frame.clause
    if frame.kind not in ("be", "stay", "seem"):
        for quality in clause.qualities:
            if quality.degree:
                compare(scene, clause, resolve(scene, clause.subject, "person"), quality)
                return
    if (
        frame.theme is not None
        and frame.theme.form == "noun"
        and not frame.theme.words
        and not frame.theme.determiner
        and frame.theme.number is None
        and frame.theme.owner is None
    ):
        frame = frame._replace(objects=frame.objects[:-1])
    agent = frame.agent
    if (
        agent is not None
        and agent.determiner in ("some", "many", "most", "few")
        and not clause.past
        and not clause.links
    ):
        return
    if rank_in_time(scene, frame):
        return
    if (
        agent is not None
        and agent.key in ("nobody", "nothing", "none")
        and frame.kind not in ("be", "have", "stay")
    ):
        return
    handler = _by_word(scene, frame) or _by_class(scene, frame)
    handler(scene, frame)
    timeless = not clause.past and not clause.perfect and not clause.progressive and clause.link != "to"
    if (
        timeless
        and handler is not other
        and frame.kind not in ("be", "have", "seem")
        and _is_relation(scene, frame)
    ):
        states.relate_plainly(scene, clause, resolve(scene, clause.subject))


def note_refusal(scene: Scene, frame: Frame) -> None:
    """Before "but", asking or reaching for a thing is not getting it, and wanting it somewhere is not having it there."""
    clause = frame.clause
    if clause.verb in ("promise", "offer") and frame.objects and not clause.complements and not scene.negated:
        scene.negated, scene.guess = True, "what was offered before a 'but' was not given"
        transfers.give(scene, frame._replace(kind="give"))
        return
    wanted = clause.find("for") or (frame.theme if clause.verb in ("want", "need", "admire", "eye") else None)
    if clause.verb not in _ASKING or wanted is None or scene.negated:
        return
    scene.negated, scene.guess = True, "what was wanted before a 'but' did not come about"
    things = [name for name in resolve(scene, wanted, "thing", "movable") if name in scene.cast]
    if any(link.heading for link in clause.links):
        states.lay_out(scene, clause, things)
        return
    for asker in resolve(scene, frame.agent, "person"):
        for name in things:
            scene.state(name, IN, asker, "take", asker)


def note_search(scene: Scene, frame: Frame, sentence: list[Clause]) -> None:
    """A place that is empty, or was searched in vain, is not where the thing in an open either/or is."""
    clause = frame.clause
    empty = any(quality.adjective in ("empty", "deserted", "bare") for quality in clause.qualities)
    searched = clause.verb in _SEARCHING and any(map(_draws_blank, sentence))
    if scene.negated or not (empty or searched):
        return
    world = scene.discourse.world
    phrase = (frame.theme if searched or clause.objects else None) or (
        clause.find(*INSIDE, "through") if searched else clause.subject
    )
    for place in resolve(scene, phrase, "place"):
        for fact in list(world.undecided.values()):
            if place in (fact.object, *fact.options):
                scene.state(
                    fact.subject, IN, place, negated=True, guess="the search missed nothing" * searched
                )


def note_replacement(scene: Scene, frame: Frame, sentence: list[Clause]) -> None:
    """ "That spot" is where the sentence has just said that something else might have been."""
    clause = frame.clause
    spots = [
        phrase
        for phrase in clause.phrases()
        if phrase.determiner == "that" and phrase.key in ("spot", "site", "space", "place", "plot")
    ]
    if not spots or scene.negated:
        return
    links = [
        link
        for outer in sentence
        for inner in (outer, *outer.complements)
        for link in inner.links
        if link.heading and link.object
    ]
    others = [phrase for phrase in clause.phrases() if phrase not in spots]
    if links and others:
        states.lay_out(scene, Clause(links=(links[0],)), resolve(scene, others[0], "place"))


def _draws_blank(clause: Clause) -> bool:
    nothing = any(
        phrase.key in ("nothing", "nobody", "blank", "vain", "success", "luck", "avail")
        or phrase.determiner == "no"
        for phrase in clause.phrases()
    )
    return nothing or (clause.negated and clause.verb in ("find", "see"))


def _is_relation(scene: Scene, frame: Frame) -> bool:
    """Whether a clause in the present may be a standing fact, as "The cat visits the dog" is."""
    return len(frame.objects) == 1 and not frame.clause.links and not frame.clause.particles


def _by_word(scene: Scene, frame: Frame) -> Handler | None:
    """The verbs whose meaning depends on what follows them."""
    clause, theme = frame.clause, frame.theme
    verb = clause.verb
    if verb == "fit" and not frame.objects and frame.links("in", "inside", "into", "within"):
        return _fit
    if verb in ("marry", "wed") and (clause.past or clause.perfect or theme is not None):
        return states.marry
    if (
        clause.subject is not None
        and clause.subject.key == "you"
        and verb in ("find", "see")
        and not clause.past
    ):
        return _point_out if theme is not None and clause.links else other
    group = theme if verb == "join" else clause.find("in", "on", "to") if verb in ("be", "belong") else None
    if group is not None and has_members(group) and not clause.qualities:
        if not clause.objects or verb == "join":
            return states.enrol
    placed = (frame.kind in ("put", "go", "take") or verb == "keep") and any(
        link.heading and link.object for link in clause.links
    )
    if placed and (
        theme is not None
        or (frame.agent is not None and frame.agent.noun != "person" and frame.agent.form != "name")
    ):
        return _arrange
    if (
        verb in ("see", "show")
        and clause.past
        and (theme is not None and theme.noun == "place" or clause.find("around"))
    ):
        return _tour
    if verb == "adopt" and theme is not None and _is_person(scene, theme):
        return _adopt
    if verb == "have" and theme is not None and theme.key == "marriage":
        return states.marry
    if verb in ("call", "name") and len(frame.objects) == 2:
        return _call
    if (
        verb in ("call", "invite", "order")
        and theme is not None
        and _is_person(scene, theme)
        and frame.links(*TOWARD)
    ):
        return _summon if verb != "invite" else other
    if verb == "give" and theme is not None and theme.key == "birth":
        return _birth
    if clause.modal in ("can", "could") and not clause.past and not (verb == "be" and clause.links):
        return other
    if verb == "get" and frame.kind == "take" and theme is None:
        return (
            states.be
            if clause.qualities
            else motion.go
            if clause.links or "there" in clause.adverbs or clause.particles
            else other
        )
    lies = frame.kind in ("", "other", "stay", "lead") and theme is None and not clause.passive
    if (
        lies
        and any(link.heading for link in clause.links)
        and (verb in _LYING or (not clause.past and frame.agent is not None and frame.agent.form == "noun"))
    ):
        return _lie
    outdone = scene.lexicon.classes["outdoing"].get(verb)
    if (
        outdone
        and (theme is not None or clause.find("over"))
        and (verb != "beat" or (theme is not None and theme.form == "name"))
    ):
        return _outdo
    if (
        verb in ("relieve", "rob", "strip")
        and theme is not None
        and (theme.of is not None or clause.find("of"))
    ):
        return _deprive
    if verb == "help" and theme is not None and theme.key.endswith(("self", "selves")) and clause.find("to"):
        return _help_oneself
    if verb == "make" and theme is not None and theme.key in ("present", "gift") and theme.of is not None:
        return _make_present
    if (
        verb == "make"
        and theme is not None
        and theme.key in ("beeline", "dash", "run", "break", "trip", "visit")
        and clause.find("for", "to")
    ):
        return _go_by
    if verb == "turn" and "up" in clause.particles and theme is not None and frame.links(*INSIDE):
        return _sighting
    if (
        verb == "be"
        and clause.subject is not None
        and clause.subject.key in ("sign", "trace")
        and clause.subject.of is not None
        and clause.subject.determiner == "no"
    ):
        return _no_sign
    if verb == "have" and theme is not None and theme.form == "pronoun" and frame.links("from"):
        return transfers.take
    granted = clause.complements[0] if verb == "let" and clause.complements and theme is not None else None
    if granted is not None and granted.verb == "have" and granted.objects:
        return _grant
    if (
        verb == "show"
        and theme is not None
        and (_is_person(scene, theme) or theme.noun == "group")
        and frame.links(*TOWARD)
    ):
        return _escort
    if verb == "find" and clause.qualities:
        return other
    if (
        verb in ("return", "pass")
        and (theme is None or theme.noun == "place")
        and not (verb == "pass" and clause.times and frame.links(*INSIDE))
    ):
        return motion.go if verb == "return" or frame.links("through", *TOWARD) else other
    if verb in ("spend", "pass") and (
        is_abstract(theme) if theme else verb == "spend" or bool(clause.times and frame.links(*INSIDE))
    ):
        return _stay
    if (
        verb in _SEEING
        and theme is not None
        and frame.links(*INSIDE)
        and (frame.kind != "take" or frame.agent is None or _is_person(scene, theme))
    ):
        return _sighting
    if (
        verb in ("fill", "load", "pack", "stuff", "stock")
        and theme is not None
        and clause.find("with")
        and not frame.links(*TOWARD, *INSIDE)
    ):
        return _fill
    if (
        verb in ("empty", "unpack", "unload")
        and theme is not None
        and theme.noun in ("container", "vehicle")
        and not frame.links(*FROM)
    ):
        return _empty
    if verb == "make" and theme is not None and theme.key in ("way", "it") and frame.links(*TOWARD):
        return _go_by
    if verb == "take" and "over" in clause.particles and theme is not None and theme.noun == "place":
        return motion.enter
    if verb in ("take", "catch", "get") and theme is not None and _is_transport(theme):
        return _go_by
    if (
        verb in ("start", "begin", "end", "finish", "wind")
        and frame.links("with")
        and not frame.links(*TOWARD)
    ):
        return _start_with
    return None


def _is_transport(phrase: Phrase) -> bool:
    public = (
        "bus",
        "train",
        "tram",
        "taxi",
        "cab",
        "ferry",
        "plane",
        "subway",
        "lift",
        "elevator",
        "stair",
        "path",
        "road",
    )
    toy = any(word.adjective or word.key in ("toy", "model") for word in phrase.words[:-1])
    return (
        phrase.form == "noun"
        and (phrase.key in public or phrase.text == "cable car")
        and not toy
        and phrase.owner is None
    )


def _is_person(scene: Scene, phrase: Phrase) -> bool:
    if phrase.form == "name":
        return scene.sort(scene.cast.spellings.get(phrase.text.lower(), "")) in ("person", None)
    return phrase.noun == "person" or phrase.key in GENDERS or phrase.key in ("me", "us")


def _by_class(scene: Scene, frame: Frame) -> Handler:
    clause, kind, theme = frame.clause, frame.kind, frame.theme
    if kind in ("be", "seem"):
        return (
            states.be
            if kind == "be" or (clause.qualities and theme is None) or clause.verb == "become"
            else other
        )
    if kind == "stay":
        return (
            _stay
            if theme is None or clause.passive
            else transfers.put
            if frame.links(*INSIDE) and clause.verb in ("stand", "sit")
            else other
        )
    moves_on = bool(frame.links(*TOWARD)) or "outside" in clause.particles
    if theme is None:
        if kind in ("go", "ride", "lead") or (
            kind in ("put", "drop", "throw", "carry") and (moves_on or clause.particles or frame.links(*FROM))
        ):
            return motion.go
        if kind == "put":
            return _stay
        intransitive: dict[str, Handler] = {
            "enter": motion.enter,
            "leave": motion.leave,
            "follow": motion.follow,
            "join": motion.follow,
            "swap": transfers.swap,
            "belong": states.own,
        }
        return intransitive.get(kind) or (_by_construction if not kind or kind == "other" else other)
    if states.is_state_of_mind(theme) and kind not in ("have", "swap"):
        return _go_by if moves_on and kind in ("take", "go", "ride", "lead", "make") else other
    if kind in ("go", "ride"):
        crossed = theme.noun == "place" or theme.key in ("mile", "step", "block", "way")
        if crossed and not moves_on and clause.verb == "run":
            return other
        return (_go_by if moves_on else motion.enter) if crossed else transfers.carry
    if kind == "leave":
        return (
            motion.leave
            if _is_left_behind(scene, frame) is False
            else other
            if clause.qualities
            else transfers.put
        )
    if kind == "take":
        if len(frame.objects) > 1 and not clause.passive:
            return transfers.carry
        if frame.links("into", "onto") and clause.verb != "take":
            return transfers.put
        if theme.key in GENDERS:
            resolve(scene, frame.agent, "person", "person")
            if any(scene.cast[name].noun == "animal" for name in resolve(scene, theme)) and not moves_on:
                return transfers.take
        escorted = _is_person(scene, theme) and clause.verb in ("take", "fetch", "collect", "pick", "get")
        away = clause.verb == "take" and ("there" in clause.adverbs and "back" in clause.particles)
        return (
            transfers.carry
            if moves_on or away
            else (motion.follow if escorted and frame.links(*FROM, *INSIDE) else other)
            if _is_person(scene, theme)
            else transfers.take
        )
    if (
        kind == "lead"
        and frame.links(*FROM)
        and not moves_on
        and theme.noun not in ("vehicle", "animal", "person")
    ):
        return transfers.take
    if kind == "throw" and (catcher := clause.find("to")) is not None and _is_person(scene, catcher):
        return transfers.give
    if kind == "carry":
        goes = moves_on or clause.verb != "carry" or frame.links(*FROM) or clause.particles
        return transfers.carry if goes else states.have
    if kind in ("put", "drop", "throw", "lose"):
        if kind == "put" and clause.particles[:1] == ("over",) and not clause.links:
            return other
        receiver = (
            clause.find("to")
            if clause.verb not in ("tie", "attach", "fix", "pin", "chain", "clip", "lose")
            else None
        )
        if (len(frame.objects) > 1 and not clause.passive) or (
            receiver is not None and _is_person(scene, receiver)
        ):
            return transfers.give
        if (
            clause.verb
            in ("lock", "shut", "seal", "sweep", "knock", "kick", "tidy", "stir", "fold", "plant", "fit")
            and not clause.links
            and not clause.particles
        ):
            return other
        return (
            transfers.take
            if kind == "put" and frame.links(*FROM) and not moves_on and not frame.links(*INSIDE)
            else transfers.put
        )
    if kind == "consume":
        habitual = (
            not clause.past
            and not clause.perfect
            and (theme.determiner != "the" or theme.noun == "animal")
            and theme.form != "pronoun"
            and not theme.number
            and not theme.owner
            and theme.determiner not in ("a", "an")
        )
        return other if habitual or clause.progressive else transfers.consume
    if (
        kind in ("follow", "enter", "join")
        and not clause.past
        and not clause.perfect
        and not clause.links
        and theme.noun == "animal"
    ):
        return other
    if (
        kind == "give"
        and clause.passive
        and len(frame.objects) == 1
        and clause.find("with")
        and not clause.find("to")
    ):
        return _present
    if (
        kind in ("give", "lend", "send")
        and len(frame.objects) == 1
        and _is_person(scene, theme)
        and kind != "send"
    ):
        return _present if clause.find("with") else other
    if kind == "have" and moves_on and clause.verb == "wear":
        return transfers.carry
    if kind == "make":
        return _make
    return _TRANSITIVE.get(kind) or (_by_construction if not kind or kind == "other" else other)


def _is_left_behind(scene: Scene, frame: Frame) -> bool:
    """Whether "left the X" drops X, and does not depart from it."""
    clause, theme = frame.clause, frame.theme
    assert theme is not None
    if clause.passive or "behind" in clause.particles or "there" in clause.adverbs or len(frame.objects) > 1:
        return True
    if clause.verb != "leave" or theme.noun == "place":
        return False
    if frame.links(*INSIDE, "with", "beside", "by", "near") or theme.form in ("pronoun", "group"):
        return True
    if theme.noun in ("thing", "container", "animal"):
        return True
    scene.discourse.consulted = True
    resolve(scene, frame.agent, "person", "person")
    names = resolve(scene, theme, "place")
    if not names or scene.sort(names[0]) == "place":
        if names and not is_surely_place(scene, names[0]) and scene.cast[names[0]].sentence == scene.number:
            scene.guess = scene.guess or f"the {names[0]} is a place"
        return False
    world = scene.discourse.world
    return scene.sort(names[0]) == "thing" and (
        theme.noun not in ("vehicle", "furniture") or world.holder(names[0]) is not None
    )


def _by_construction(scene: Scene, frame: Frame) -> None:
    """A verb that is not known to move anything, read from the phrases after it."""
    clause, theme = frame.clause, frame.theme
    goals = [link for link in frame.links(*TOWARD) if not motion.is_adverb(link) or not frame.kind]
    physical = goals and all(_is_solid(scene, link) for link in goals[:1])
    guessed: Handler | None = None
    path = clause.find("through", "across", "out of")
    if (
        theme is None
        and frame.kind
        and path is not None
        and path.noun == "place"
        and clause.verb not in _NOT_THERE
        and clause.past
    ):
        guessed = motion.go
    elif frame.kind and not (
        physical
        and goals[0].preposition in ("into", "onto")
        and clause.verb not in _NOT_THERE
        and clause.verb
        not in ("bump", "crash", "change", "cut", "divide", "chop", "slice", "bite", "read", "talk")
    ):
        guessed = None
    elif theme is None and (physical or (path is not None and not is_abstract(path))):
        guessed = motion.go
    elif theme is not None and not is_abstract(theme):
        receiver = goals[0].object if goals and goals[0].preposition == "to" else None
        if len(frame.objects) > 1 or (receiver is not None and _is_person(scene, receiver)):
            guessed = transfers.give
        elif physical:
            guessed = transfers.carry
        elif frame.links(*FROM):
            guessed = transfers.take
        elif any(
            link.object is not None and link.object.noun in ("container", "furniture", "vehicle")
            for link in frame.links(*INSIDE)
        ):
            guessed = transfers.put
    if guessed is not None:
        names = {motion.go: "go", transfers.give: "give", transfers.carry: "bring", transfers.take: "take"}
        scene.guess = scene.guess or f"'{clause.verb}' is like '{names.get(guessed, 'put')}'"
        guessed(scene, frame._replace(kind="lead" if guessed is transfers.carry else frame.kind))
        return
    other(scene, frame)
    if not frame.kind and (clause.past or clause.perfect) and not scene.negated:
        things = [name for name in resolve(scene, theme) if scene.sort(name) != "person"]
        changed = things or (
            []
            if theme is not None or clause.complements or frame.links(*INSIDE)
            else resolve(scene, frame.agent)
        )
        if any(name in scene.discourse.world.placings for name in changed) or any(
            scene.sort(name) == "place" for name in changed
        ):
            scene.doubt(
                f"the verb '{clause.verb}' is not in the lexicon",
                [
                    *changed,
                    *(resolve(scene, frame.agent) if things and scene.sort(things[0]) == "place" else ()),
                ],
            )


def _is_solid(scene: Scene, link: Link) -> bool:
    phrase = link.object
    return (
        phrase is not None
        and not is_abstract(phrase)
        and (
            link.preposition != "to"
            or not _is_person(scene, phrase)
            or (phrase.form == "name" and phrase.text.lower() not in scene.cast.spellings)
        )
    )


def other(scene: Scene, frame: Frame) -> None:
    """A verb that moves nothing. Its clause is a plain relation, and may still say where its subject is."""
    clause = frame.clause
    named = clause.subject is not None and clause.subject.members[0].form == "name"
    subjects = resolve(
        scene, clause.subject, "person" if named or (not clause.passive and frame.theme) else "thing"
    )
    if frame.kind not in ("say", "intend", "fail", "manage") or frame.objects or not clause.past:
        if not any(inner.link in ("that", "whether") for inner in clause.complements):
            states.relate_plainly(scene, clause, subjects)
    habitual = not (clause.past or clause.progressive or clause.perfect) and (
        clause.verb in _UNLOCATED or not frame.links("in", "at")
    )
    if (
        habitual
        or scene.negated
        or clause.modal
        or clause.verb in _NOT_THERE
        or frame.kind in ("say", "intend", "fail")
    ):
        return
    if clause.verb in _UNLOCATED and not clause.progressive and not clause.times and clause.verb != "work":
        return
    people = [
        name
        for name in subjects
        if scene.sort(name) == "person"
        or (scene.sort(name) == "thing" and (clause.passive or not frame.objects))
    ]
    links = frame.links(*INSIDE)
    spatial = (
        links
        and links[0].object is not None
        and (
            links[0].object.noun == "place"
            or links[0].object.noun in ("container", "vehicle")
            and links[0].preposition == "in"
            or links[0].object.text.lower() in scene.cast.spellings
            or (not links[0].object.noun and links[0].object.determiner == "the")
        )
    )
    if people and (spatial or (not links and "there" in clause.adverbs)):
        place = setting(scene, frame, people, deictic=True)
        if place is not None and (
            scene.sort(place.name) == "place"
            or (
                not frame.objects
                and scene.sort(place.name) == "thing"
                and scene.cast[place.name].noun != "thing"
            )
        ):
            company = [
                name
                for name in resolve(scene, clause.find("with"), barred=people)
                if scene.sort(name) == "person"
            ]
            for name in (*people, *company):
                settle(scene, name, place)


def _stay(scene: Scene, frame: Frame) -> None:
    clause = frame.clause
    if (
        clause.verb in _UNLOCATED
        and clause.subject is not None
        and clause.subject.noun not in ("thing", "container")
        and not clause.progressive
    ) or (scene.negated and clause.verb != "be" and clause.verb not in ("stay", "remain")):
        other(scene, frame)
    else:
        states.be(scene, Frame(replace(clause, objects=()), "stay", clause.subject, ()))
        if not clause.links and not clause.qualities:
            states.relate_plainly(scene, clause, resolve(scene, clause.subject))


def _fit(scene: Scene, frame: Frame) -> None:
    inner = resolve(scene, frame.agent)
    for outer in resolve(scene, frame.links("in", "inside", "into", "within")[0].object, barred=inner):
        for name in inner:
            scene.state(outer, "bigger than", name)


def _arrange(scene: Scene, frame: Frame) -> None:
    """ "Hung the map above the desk", "the lamp goes to the left of the bed"."""
    if frame.theme is not None:
        resolve(scene, frame.agent, "person", "person")
    states.lay_out(scene, frame.clause, resolve(scene, frame.theme or frame.agent, "thing", "movable"))


def _lie(scene: Scene, frame: Frame) -> None:
    """ "Lives below Kit", "opens off the hall to the east"."""
    landmark = frame.clause.find("off", "from")
    links = tuple(
        Link("", link.object or landmark, link.heading) for link in frame.clause.links if link.heading
    )
    states.lay_out(scene, replace(frame.clause, links=links), resolve(scene, frame.agent))


def _outdo(scene: Scene, frame: Frame) -> None:
    """ "Outweighs" is "is heavier than"."""
    adjective = scene.lexicon.classes["outdoing"][frame.clause.verb]
    quality = Quality(adjective, adjective, "more", "than", frame.theme or frame.clause.find("over"))
    compare(scene, frame.clause, resolve(scene, frame.agent, "person"), quality)


def _deprive(scene: Scene, frame: Frame) -> None:
    """ "Relieved Kit of the sword"."""
    assert frame.theme is not None
    loot = frame.theme.of or frame.clause.find("of")
    clause = replace(frame.clause, links=(Link("from", frame.theme),))
    transfers.take(scene, Frame(clause, "take", frame.agent, (loot,) if loot else ()))


def _help_oneself(scene: Scene, frame: Frame) -> None:
    portion = frame.clause.find("to")
    transfers.take(scene, frame._replace(objects=(portion,) if portion else ()))


def _make_present(scene: Scene, frame: Frame) -> None:
    gift = frame.theme and frame.theme.of
    transfers.give(scene, frame._replace(kind="give", objects=(*frame.objects[:-1], gift) if gift else ()))


def _no_sign(scene: Scene, frame: Frame) -> None:
    """ "There was no sign of the cat in the den"."""
    missing = frame.clause.subject and frame.clause.subject.of
    scene.negated, scene.clause = True, replace(frame.clause, subject=missing)
    states.be(scene, Frame(scene.clause, "be", missing, ()))


def _grant(scene: Scene, frame: Frame) -> None:
    """ "Let Kit have the pen"."""
    transfers.give(
        scene, frame._replace(kind="give", objects=(*frame.objects, frame.clause.complements[0].objects[0]))
    )


def _escort(scene: Scene, frame: Frame) -> None:
    transfers.carry(scene, frame._replace(kind="lead"))


def _point_out(scene: Scene, frame: Frame) -> None:
    """ "North of the inn you will find a well" says where the well is."""
    scene.clause = replace(frame.clause, subject=frame.theme, verb="be", objects=(), existential=True)
    states.be(scene, Frame(scene.clause, "be", frame.theme, ()))


def _tour(scene: Scene, frame: Frame) -> None:
    """ "Saw the library", "was shown round the mill"."""
    shown = frame.clause.find("around")
    scene.guess = scene.guess or "what was seen was visited" * (shown is None)
    visitor = frame.theme if shown is not None else frame.agent
    motion.enter(
        scene, Frame(replace(frame.clause, links=()), "enter", visitor, (shown,) if shown else frame.objects)
    )


def _call(scene: Scene, frame: Frame) -> None:
    if not states.call(scene, frame):
        other(scene, frame)


def _summon(scene: Scene, frame: Frame) -> None:
    scene.guess = scene.guess or "whoever was called went"
    transfers.give(scene, frame._replace(kind="send"))


def _adopt(scene: Scene, frame: Frame) -> None:
    for parent in resolve(scene, frame.agent, "person", "person"):
        for child in resolve(scene, frame.theme, "person"):
            relate(scene, child, "child", parent, asserted=True)


def _birth(scene: Scene, frame: Frame) -> None:
    baby = frame.clause.find("to")
    for mother in resolve(scene, frame.agent, "person", "person"):
        for child in resolve(scene, baby, "person"):
            relate(scene, mother, "mother", child)
            if baby is not None and (baby.kin or baby.key in ("boy", "girl")):
                relate(scene, child, baby.kin or {"boy": "son", "girl": "daughter"}[baby.key], mother)


def _sighting(scene: Scene, frame: Frame) -> None:
    """ "Saw Kit in the yard" puts Kit there; finding somebody there puts the finder there too."""
    seers = resolve(scene, frame.agent, "person", "person") if not frame.clause.passive else []
    seen = [
        name
        for name in resolve(
            scene,
            frame.theme,
            "person" if frame.theme and frame.theme.form == "name" else "thing",
            "movable",
            barred=seers,
        )
        if name in scene.cast
    ]
    place = setting(scene, frame, [*seen, *seers])
    if place is None or (scene.negated and frame.clause.verb != "find"):
        return
    for name in seen:
        settle(scene, name, place, guess=f"the {name} is not there, since it was not found" * scene.negated)
    for name in seers if scene.sort(place.name) == "place" and not place.options else ():
        scene.imply(name, IN, place.name, guess="" if frame.kind == "take" else f"{name} was there to see it")


def _fill(scene: Scene, frame: Frame) -> None:
    load = frame.clause.find("with")
    assert load is not None
    clause = replace(frame.clause, links=(Link("into", frame.theme),))
    transfers.put(scene, Frame(clause, "put", frame.agent, (load,)))


def _empty(scene: Scene, frame: Frame) -> None:
    """Whatever is in the container goes where the clause says, or stays where its agent is."""
    assert frame.theme is not None
    everything = Phrase("pronoun", (scene.discourse.analyser.tokenise.word("everything"),))
    clause = replace(frame.clause, verb="put", links=(*frame.clause.links, Link("from", frame.theme)))
    if frame.clause.verb == "unload" and frame.theme.noun == "container":
        transfers.put(scene, frame)
    else:
        transfers.put(scene, Frame(clause, "put", frame.agent, (everything,)))


def _go_by(scene: Scene, frame: Frame) -> None:
    """ "Took the bus to town", "made her way to the barn"."""
    if motion.destination_links(frame):
        motion.go(scene, frame._replace(kind="go", objects=()))
    else:
        motion.enter(scene, frame)


def _start_with(scene: Scene, frame: Frame) -> None:
    """ "Starts with an axe", "ended up with the candle"."""
    load = frame.clause.find("with")
    assert load is not None
    states.have(scene, Frame(frame.clause, "have", frame.agent, (load,)))


def _present(scene: Scene, frame: Frame) -> None:
    """ "Presented Kit with a medal"."""
    gift = frame.clause.find("with")
    assert gift is not None
    transfers.give(scene, frame._replace(objects=(*frame.objects, gift)))


def _make(scene: Scene, frame: Frame) -> None:
    """Whoever makes a thing has it, for all that the story says."""
    other(scene, frame)
    clause, theme = frame.clause, frame.theme
    if (
        theme is None
        or clause.passive
        or clause.progressive
        or clause.complements
        or clause.qualities
        or scene.negated
        or not clause.past
        or clause.link in ("relative", "restrictive")
    ):
        return
    makers = resolve(scene, frame.agent, "person")
    for name in resolve(scene, theme) if makers and len(frame.objects) == 1 else ():
        if scene.sort(name) == "thing" and name not in scene.discourse.world.placings:
            scene.state(
                name,
                IN,
                makers[0],
                amount=scene.amounts.get(theme),
                guess=f"{makers[0]} has the {name} after making it",
            )


_TRANSITIVE: dict[str, Handler] = {
    "enter": motion.enter,
    "follow": motion.follow,
    "join": motion.follow,
    "lead": transfers.carry,
    "give": transfers.give,
    "lend": transfers.give,
    "send": transfers.give,
    "sell": transfers.trade,
    "buy": transfers.trade,
    "swap": transfers.swap,
    "have": states.have,
    "contain": states.have,
    "own": states.own,
}
