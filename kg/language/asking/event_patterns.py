"""The parts of a question that several kinds share: who it is about, which event, and when."""

from kg.errors import UnreadableQuestion
from kg.facts import IN, WITH, Action, Sort
from kg.language.context.pronouns import Want
from kg.language.context.reference import resolve, there
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, INSIDE, TAKEN_TO, TOWARD, Frame, frame_of
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.grammar.time_words import merge
from kg.language.meaning.destinations import destination_links
from kg.questions import Around, During, Event, Role, When

_GAINING: tuple[Action, ...] = ("take", "give", "send", "sell")
_RECEIVING = {"receive": ("give", "send"), "accept": ("give", "send", "take"), "borrow": ("take", "give")}
_PLAIN_VERBS = ("go", "get", "take", "be", "give", "pick up", "put", "come", "move", "leave", "drop", "grab")
_TELLING_VERBS = (
    *("win", "inherit", "earn", "eat", "drink", "lose", "burn", "destroy", "smash", "donate", "rent"),
    "hire",
)
_LOANS = {"borrow": "lend", "lend": "borrow"}
MOVING = ("go", "ride", "enter", "leave", "follow", "join")
HANDLING = (
    *("take", "give", "lend", "send", "sell", "buy", "put", "drop", "throw", "lose", "carry", "lead"),
    *("swap", "consume"),
)


def names(scene: Scene, phrase: Phrase | None, sort: Sort = "thing", want: Want = "any") -> list[str]:
    """The entities that a phrase of a question refers to.

    Raises:
        UnreadableQuestion: If it has a pronoun that points to nothing, or is missing.
    """
    found = resolve(scene, phrase, sort, want)
    if not found:
        spoken = phrase and (phrase.text or phrase.determiner)
        raise UnreadableQuestion(
            f"it is not clear what '{spoken}' refers to"
            if spoken
            else "the question does not say what it is about"
        )
    return found


def name(scene: Scene, phrase: Phrase | None, sort: Sort = "thing", want: Want = "any") -> str:
    """The one entity that a phrase refers to; of a group, which keeps together, the first."""
    return names(scene, phrase, sort, want)[0]


def event_of(scene: Scene, clause: Clause, gap: Phrase | None = None) -> tuple[Event, Role | None]:
    """The pattern for the event that a clause tells of, and the role of the question word in it."""
    outer, scene.clause = scene.clause, clause
    frame = frame_of(clause, scene.lexicon)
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
    plain = verb in _PLAIN_VERBS or frame.kind in (*MOVING, "buy", "sell")
    relation = IN if actions and "drop" not in actions and frame.kind not in ("follow", "join") else None
    if frame.kind == "take" and actions == ("take",):
        # Carrying a thing off is taking it too, but is not what "Who picked it up?" is after.
        verbs = [
            fact.verb
            for fact in scene.lately()
            if fact.subject == found.get("subject") and fact.action == "take"
        ]
        plain = plain and not (verbs and scene.lexicon.verbs.get(verbs[-1]) == "carry")
    if verb in _LOANS and all(fact.verb != verb for fact in scene.lately()):
        verb = _LOANS[verb]
    if frame.kind in ("follow", "join") and frame.theme is not None:
        relation = WITH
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
        verb in _TELLING_VERBS,
    )
    return event, asked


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


def when_of(scene: Scene, clause: Clause, rest: list[Clause]) -> When:
    """The time that a question asks about."""
    dated = tuple(time for time in clause.times if time.is_dated)
    if dated:
        scene.discourse.consulted = True
        time, _ = scene.discourse.clock.locate(merge(dated))
        return During(time.clock, time.span)
    for other in [*rest, *clause.complements]:
        if (
            other.link in ("before", "after", "when", "while", "once", "as", "until", "by the time")
            and other.verb
        ):
            taken = other.link == "when" and frame_of(other, scene.lexicon).kind in ("take", "buy")
            side_is_before = other.link in ("before", "until") or (taken and other.verb == "find")
            return Around(event_of(scene, other)[0], "before" if side_is_before else "after")
    return "start" if clause.has_order("start", "first") else "now"


def adjacent(clause: Clause) -> tuple[Phrase, str] | None:
    """The phrase after "before" or "after", and which of the two it is."""
    for link in clause.links:
        if link.preposition in ("before", "after") and link.object is not None:
            return link.object, link.preposition
    return None


def located(frame: Frame) -> Phrase | None:
    """The place in "in the garden"."""
    links = frame.links(*INSIDE) or frame.links(*TOWARD)
    return links[0].object if links else None
