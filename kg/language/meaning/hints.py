"""What a clause lets the reader gather beyond what it says."""

from kg.facts import IN, WITH, Fact
from kg.language.context.reference import resolve
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.frames import INSIDE, Frame
from kg.language.grammar.syntax import ONLY_SUBJECT, Clause
from kg.language.meaning.layout import lay_out
from kg.language.meaning.motion import vacate
from kg.language.meaning.transfers import give

_ASKING = frozenset(
    ["ask", "beg", "plead", "reach", "grab", "bid", "want", "need", "hope", "lunge", "dive", "long", "pester"]
)
_COVETING = frozenset(["want", "need", "admire", "eye", "fancy", "covet", "consider", "examine", "inspect"])
_GAZING = frozenset(["gaze", "look", "stare", "haggle", "linger", "hesitate", "dither"])
NOT_DONE = "it did not happen, since the story says only that it nearly did or was meant to"
_OFFERED = "what was only offered was not given"
_SEARCHING = ("search", "check", "look", "ransack", "scour", "comb", "hunt", "try", "rummage", "inspect")


def note_offer(scene: Scene, frame: Frame) -> None:
    """What is offered is not given, unless the story goes on to say that it was accepted."""
    clause = frame.clause
    if scene.negated or not clause.past:
        return
    if clause.verb == "offer" and frame.objects and not clause.complements:
        scene.negated, scene.guess = True, _OFFERED
        give(scene, frame._replace(kind="give"))
    elif clause.verb == "accept" and not frame.objects:
        for fact in [fact for fact in [*scene.lately()[-8:], *scene.facts] if fact.guess == _OFFERED][-1:]:
            scene.note(fact.subject, (fact.sentence, *fact.context))
            scene.state(*fact[:6], amount=fact.amount)


def note_leavers(scene: Scene, frame: Frame) -> None:
    """After "only Kit stayed", the others who were there have gone."""
    clause = frame.clause
    remains = (
        clause.verb in ("stay", "remain")
        or (clause.verb == "leave" and clause.passive)
        or [one.text for one in clause.qualities] == ["left"]
    )
    if ONLY_SUBJECT not in clause.adverbs or not remains or clause.links or scene.negated:
        return
    world, stayers = scene.discourse.world, resolve(scene, clause.subject, "person")
    room = world.container(stayers[0]) if stayers else None
    if room is not None:
        scene.context += (world.placings[stayers[0]][0].sentence,)
        vacate(scene, room, scene.sort(stayers[0]), but=stayers)


def note_refusal(scene: Scene, frame: Frame) -> None:
    """Before "but", asking or reaching for a thing, or wanting it somewhere, does not bring that about."""
    clause = frame.clause
    if clause.verb == "promise" and frame.objects and not clause.complements and not scene.negated:
        scene.negated, scene.guess = True, "what was promised before a 'but' was not given"
        give(scene, frame._replace(kind="give"))
        return
    wanted = clause.find("for") or (frame.theme if clause.verb in _COVETING else None)
    wanted = clause.find("at", "over") if clause.verb in _GAZING else wanted
    if clause.verb not in _ASKING | _COVETING | _GAZING or wanted is None or scene.negated:
        return
    scene.negated, scene.guess = True, "what was wanted before a 'but' did not come about"
    things = [name for name in resolve(scene, wanted, "thing", "movable") if name in scene.cast]
    if any(link.heading for link in clause.links):
        lay_out(scene, clause, things)
        return
    for asker in resolve(scene, frame.agent, "person"):
        for name in things:
            scene.state(name, IN, asker, "take", asker)


def note_unrealised(scene: Scene) -> None:
    """Nothing came of the things and places that a sentence names only in what did not happen."""
    told = {
        name for fact in scene.facts if fact.relation in (IN, WITH) for name in (fact.subject, fact.object)
    }
    people = [
        name
        for one in scene.mentions
        if one.role == SUBJECT
        for name in one.names
        if scene.sort(name) == "person"
    ]
    for clause in scene.unrealised if people else ():
        phrases = clause.phrases()[
            not clause.passive and bool(clause.subject and clause.subject.noun != "abstract") :
        ]
        phrases += [link.object for phrase in phrases for link in phrase.links if link.object is not None]
        for name in {
            name: None for phrase in phrases for name in scene.resolved.get(phrase, ()) if name not in told
        }:
            if scene.sort(name) == "thing":
                scene.add(Fact(name, IN, None, "send", negated=True, guess=NOT_DONE, time=scene.time))
            elif scene.sort(name) == "place":
                for person in people[:1]:
                    scene.add(
                        Fact(person, IN, name, "go", person, negated=True, guess=NOT_DONE, time=scene.time)
                    )


def note_search(scene: Scene, frame: Frame, sentence: list[Clause]) -> None:
    """A place that is empty, or was searched in vain, is not where the thing in an open either/or is."""
    clause = frame.clause
    empty = any(quality.adjective in ("empty", "deserted", "bare") for quality in clause.qualities)
    searches = clause.verb in _SEARCHING or (
        clause.verb in ("be", "go") and clause.find("through", "over") is not None
    )
    rules_out = clause.verb in ("eliminate", "exclude") or (clause.verb, *clause.particles) == ("rule", "out")
    searched = rules_out or (searches and any(map(_draws_blank, sentence)))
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


def _draws_blank(clause: Clause) -> bool:
    nothing = any(
        phrase.key in ("nothing", "nobody", "blank", "vain", "success", "luck", "avail")
        or phrase.determiner == "no"
        for phrase in clause.phrases()
    )
    return nothing or (clause.negated and clause.verb in ("find", "see"))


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
        lay_out(scene, Clause(links=(links[0],)), resolve(scene, others[0], "place"))
