"""The event that a clause of a question tells of, as a pattern over facts."""

from kg.facts import IN, IS, WITH, Action
from kg.language.asking.referents import name
from kg.language.context.pronouns import Want
from kg.language.context.reference import resolve, there
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, INSIDE, TAKEN_TO, TOWARD, Frame, frame_of
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.meaning.atoms import atoms_of
from kg.language.meaning.destinations import destination_links
from kg.questions import Event, Role

_GAINING: tuple[Action, ...] = ("take", "give", "send", "sell")
_RECEIVING = {
    "receive": ("give", "send"),
    "accept": ("give", "send", "take"),
    "borrow": ("take", "give", "send"),
}

MOVING = ("go", "ride", "enter", "leave", "follow", "join")
HANDLING = (
    *("take", "give", "lend", "send", "sell", "buy", "put", "drop", "throw", "lose", "carry", "lead"),
    *("swap", "consume"),
)


def event_of(scene: Scene, clause: Clause, gap: Phrase | None = None) -> tuple[Event, Role | None]:
    """The pattern for the event that a clause tells of, and the role of the question word in it."""
    frame = frame_of(clause, scene.lexicon)
    if is_plain(frame):
        return _plain_event(scene, clause), None
    outer, scene.clause = scene.clause, clause
    roles, actions = _roles(scene, frame)
    found: dict[str, str] = {}
    asked = None
    for role, phrase in roles.items():
        if phrase is not None and phrase is gap:
            asked = role
        elif phrase is not None and not _is_vague(phrase):
            want: Want = "movable" if role == "subject" and frame.objects else "any"
            found[role] = name(scene, phrase, "thing", want)
    if "there" in clause.adverbs and frame.kind in MOVING and (place := there(scene)):
        found["object"] = place
    scene.clause = outer
    verb = " ".join([clause.verb, *clause.particles[:1]])
    verb = verb if verb in scene.lexicon.verbs else clause.verb
    # Any verb of going or taking will do for "go" or "get"; a more telling one is preferred where it is used.
    classes = scene.lexicon.classes
    plain = verb in classes["general verb"] or frame.kind in (*MOVING, "buy", "sell", "stay", "have")
    relation = IN if actions and "drop" not in actions and frame.kind not in ("follow", "join") else None
    if frame.kind == "take" and actions == ("take",):
        # Carrying a thing off is taking it too, but is not what "Who picked it up?" is after.
        verbs = [
            fact.verb
            for fact in scene.lately()
            if fact.subject == found.get("subject") and fact.action == "take"
        ]
        plain = plain and not (verbs and scene.lexicon.verbs.get(verbs[-1]) == "carry")
    if actions and not plain and verb not in classes["everyday verb"] and verb not in ("lend", "borrow"):
        is_untold = all(fact.verb.partition(" ")[0] != clause.verb for fact in scene.lately())
        scene.guess = scene.guess or f"'{verb}' is another word for what the story tells" * is_untold
    if frame.kind == "send" and all(scene.lexicon.verbs.get(fact.verb) != "send" for fact in scene.lately()):
        scene.guess = scene.guess or f"to hand a thing over is to {clause.verb} it"
    if frame.kind in ("follow", "join") and frame.theme is not None:
        relation = WITH
    if frame.kind in ("go", "enter") and "object" not in found and asked is None and clause.verb != "leave":
        # One may arrive by joining somebody.
        relation = None
    if not actions:
        relation, plain = TAKEN_TO, True
    event = Event(
        found.get("subject"),
        relation,
        found.get("object"),
        found.get("agent"),
        found.get("source"),
        actions,
        "" if plain else verb,
        verb in classes["telling verb"]
        or (verb == "steal" and any(fact.verb == verb for fact in scene.lately())),
    )
    return event, asked


def is_plain(frame: Frame) -> bool:
    """Whether the clause tells of something other than going, being somewhere or moving things."""
    clause = frame.clause
    if frame.kind in ("be", "seem"):
        return bool(clause.qualities) and not clause.links
    if clause.verb == "bear" and clause.passive and not frame.links(*TOWARD):
        return True
    placed = clause.verb == "see" and frame.theme is not None and frame.theme.noun == "place"
    moves = frame.kind in (*MOVING, *HANDLING, "stay", "have") or frame.links("into", "onto")
    return not (moves or placed or (not frame.kind and frame.links(*TOWARD)))


def _plain_event(scene: Scene, clause: Clause) -> Event:
    subject = name(scene, clause.subject)
    if clause.passive and clause.verb == "bear":
        return Event(subject, IS, "born")
    if clause.passive and clause.find("by") is None:
        return Event(relation=clause.verb, object=subject)
    for atom in atoms_of(scene, clause, subject, {})[:1]:
        return Event(str(atom.subject), atom.relation, None if atom.object is None else str(atom.object))
    return Event(subject, clause.verb)


def _is_vague(phrase: Phrase) -> bool:
    return (phrase.form == "pronoun" and phrase.key.endswith(("one", "thing"))) or phrase.form == "question"


def _roles(scene: Scene, frame: Frame) -> tuple[dict[Role, Phrase | None], tuple[Action, ...]]:
    clause, kind, agent, theme = frame.clause, frame.kind, frame.agent, frame.theme
    goals = destination_links(frame)
    goal = goals[0].object if goals else None
    origin = clause.find(*FROM)
    receiver = frame.objects[0] if len(frame.objects) > 1 else clause.find("to")
    if len(frame.objects) > 1 and theme is not None and theme.determiner == "who":
        theme, receiver = receiver, theme
    if kind in ("be", "stay") or clause.verb == "see":
        return {"subject": agent, "object": goal or theme}, ("go", "be", "put", "send")
    if kind == "leave" and theme is not None and (theme.noun == "place" or scene.sort(theme.text) == "place"):
        return {"subject": agent, "source": theme}, ("go",)
    if kind == "have" and theme is not None:
        return {"object": agent, "subject": theme}, ("be", *_GAINING)
    if kind == "swap" and (theme is None or clause.find("for") is not None):
        return {"source": agent, "object": clause.find("with")}, ("give",)
    if theme is None or kind in ("enter", "follow", "join"):
        thing = (
            agent is not None
            and agent.form != "question"
            and scene.sort(next(iter(resolve(scene, agent)), "")) == "thing"
        )
        return {"subject": agent, "object": theme or goal, "source": origin if goal is None else None}, (
            "go",
            "put",
            "send",
        ) if thing else ("go",)
    if kind in ("give", "lend") and receiver is None and not clause.passive and _is_someone(scene, theme):
        return {"agent": agent, "object": theme}, ("give", "send")
    if kind in ("give", "send", "throw") and (receiver is not None or kind != "throw"):
        return {"agent": agent, "subject": theme, "object": receiver}, (
            "give",
            "send",
            "put",
        ) if kind == "send" else ("give", "send")
    if kind == "lend":
        return {"source": agent, "subject": theme, "object": receiver}, ("give", "take")
    if kind == "sell":
        return {"source": agent, "subject": theme, "object": receiver}, ("sell",)
    if kind == "buy":
        return {"object": agent, "subject": theme, "source": origin}, ("sell",)
    if kind == "swap":
        return {"source": agent, "subject": theme, "object": clause.find("with")}, ("give",)
    if kind == "take" and not frame.links(*TOWARD):
        if clause.verb in ("get", "obtain", "acquire", "win", *_RECEIVING):
            actions = _RECEIVING.get(clause.verb, _GAINING)
            return {"object": agent, "subject": theme, "source": origin}, tuple(
                a for a in _GAINING if a in actions
            )
        return {"agent": agent, "subject": theme, "source": origin}, ("take",)
    if kind in ("consume", "lose"):
        return {"agent": agent, "subject": theme}, ("send", "put")
    if kind in ("put", "drop", "leave", "throw"):
        placed = goal is not None and (kind == "put" or goal.noun != "place")
        return {"agent": agent, "subject": theme, "object": goal}, ("put", "send") if placed else (
            "drop",
            "put",
        ) if clause.verb == "drop" else ("drop", "put", "send")
    solid = goal is not None and (
        goal.form == "question" or scene.sort(name(scene, goal, "place")) != "person"
    )
    if solid and not (goal is not None and goal.noun in ("container", "furniture") and kind == "lead"):
        return {"agent": agent, "subject": theme, "object": goal}, ()
    return {"agent": agent, "subject": theme, "object": goal}, ("send", "go", "put", "take", "give")


def _is_someone(scene: Scene, phrase: Phrase) -> bool:
    """Whether the one object of "paid" or "fed" is who gets something, and not what is given."""
    if scene.clause.verb not in ("pay", "feed", "serve", "repay", "supply"):
        return False
    return phrase.determiner == "who" or any(scene.sort(one) == "person" for one in resolve(scene, phrase))


def located(frame: Frame) -> Phrase | None:
    """The place in "in the garden"."""
    links = frame.links(*INSIDE) or frame.links(*TOWARD)
    return links[0].object if links else None
