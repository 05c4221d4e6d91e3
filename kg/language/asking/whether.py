"""Yes/no questions."""

from dataclasses import replace

from kg.errors import UnreadableQuestion
from kg.facts import IN, IS, Sort
from kg.language.asking.event_patterns import (
    HANDLING,
    MOVING,
    adjacent,
    event_of,
    located,
    name,
    names,
    when_of,
)
from kg.language.context.reference import owners_of, there
from kg.language.context.scales import scale_of
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TOWARD, Frame, frame_of, has_members, is_abstract
from kg.language.grammar.headings import combine, relation_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase, Quality
from kg.language.meaning.atoms import atoms_of, kind_of
from kg.language.meaning.comparisons import LATER, race_link
from kg.language.meaning.generics import quantified
from kg.questions import (
    AllOf,
    Compare,
    During,
    Event,
    Happened,
    Holds,
    InState,
    IsIn,
    Kinship,
    LiesToward,
    OneOf,
    Opposite,
    Partly,
    Question,
    Together,
    Visited,
    WhoOwns,
)
from kg.rules import Atom, Term

_POSSIBLE = ("could", "might", "can", "may")


def whether(scene: Scene, asked: Interrogative, frame: Frame) -> Question:
    """What a question with no question word asks."""
    clause = frame.clause
    for quality in clause.qualities:
        if quality.degree in ("more", "less", "as") and quality.object is not None:
            return _compare(scene, clause, quality)
    if (race := race_link(clause)) is not None and LATER in scene.discourse.world.ranked:
        adjective = "late" if race.preposition in ("after", "behind") else "early"
        return _compare(scene, clause, Quality(adjective, "", "more", "than", race.object))
    headings = [link for link in clause.links if link.heading is not None]
    if headings and frame.kind in ("be", "stay", "put"):
        heading = combine([link.heading for link in headings if link.heading])
        other = next((link.object for link in headings if link.object is not None), None)
        if heading is not None:
            return LiesToward(name(scene, clause.subject), relation_of(heading), name(scene, other))
    for preposition, direction in (("under", "below"), ("over", "above")):
        if (
            (landmark := clause.find(preposition)) is not None
            and frame.kind in ("be", "stay", "put")
            and name(scene, clause.subject) in scene.discourse.world.laid_out
        ):
            return LiesToward(name(scene, clause.subject), direction, name(scene, landmark))
    if clause.verb == "fit" and (outer := located(frame)) is not None:
        inner = name(scene, clause.subject)
        return Compare(name(scene, outer), "bigger than", inner)
    found = (
        None
        if clause.negated or is_about_kind(scene, clause) or is_ruled(scene, clause)
        else _particular(scene, asked, frame)
    )
    return found or holds(scene, clause)


def is_ruled(scene: Scene, clause: Clause) -> bool:
    """Whether it asks in the words of a rule: "Does it stop here?", after "All trains stop here"."""
    if clause.past or clause.progressive or clause.verb in ("be", "have"):
        return False
    verb = clause.verb if not clause.modal else f"{clause.modal} {clause.verb}"
    scene.discourse.consulted |= not clause.perfect
    return any(f"{relation} ".startswith(f"{verb} ") for relation in scene.cast.ruled)


def is_about_kind(scene: Scene, clause: Clause) -> bool:
    """Whether the subject is a kind: "Can trolls swim?"."""
    subject = clause.subject
    if subject is None or subject.form != "noun" or subject.owner is not None or clause.existential:
        return False
    general = subject.determiner in ("a", "an", "all", "every", "any", "each") or (
        subject.plural and not subject.determiner
    )
    if general:
        scene.discourse.consulted = True
    return general and (
        kind_of(quantified(subject)) in scene.cast.kinds or names(scene, subject)[0] not in scene.cast
    )


def subject_term(scene: Scene, clause: Clause) -> tuple[Term, bool]:
    """The subject of a question about rules, and whether it is a kind."""
    if clause.subject is not None and is_about_kind(scene, clause):
        return kind_of(quantified(clause.subject)), True
    return name(scene, clause.subject), False


def holds(scene: Scene, clause: Clause) -> Question:
    """Is it true that ...?"""
    subject, generic = subject_term(scene, clause)
    atoms = atoms_of(scene, clause, subject, {})
    if not atoms:
        raise UnreadableQuestion("the question does not say what it asks about its subject")
    if len(atoms) > 1 and not clause.objects:
        parts = tuple(Holds(atom, generic) for atom in atoms)
        return (
            OneOf(tuple(str(atom.object) for atom in atoms), parts)
            if "or" in clause.adverbs
            else AllOf(parts)
        )
    atom = atoms[-1]
    if (
        atom.relation == IS
        and not (generic or atom.negated or clause.past)
        and (state := _passing_state(scene, str(subject), str(atom.object)))
    ):
        return state
    return Holds(atom, generic)


def _passing_state(scene: Scene, subject: str, adjective: str) -> Question | None:
    """The question as one about the latest state, if the story has told of a change in it."""
    rivals = (
        set(scene.lexicon.attributes["colour"]) if adjective in scene.lexicon.attributes["colour"] else set()
    )
    for entry in scene.lexicon.classes["passing state"]:
        one, other = (side.split() for side in entry.split("/"))
        rivals.update(other if adjective in one else one if adjective in other else ())
    scene.discourse.consulted = True
    if not rivals or scene.story.rules or not scene.discourse.habits.changed.intersection([subject]):
        return None
    return InState(subject, adjective, frozenset(rivals - {adjective}))


def _compare(scene: Scene, clause: Clause, quality: Quality) -> Question:
    subject, other = name(scene, clause.subject), name(scene, quality.object)
    if quality.adjective in ("high", "low") and not any(
        key.startswith("higher") for key in scene.discourse.world.ranked
    ):
        return LiesToward(subject, "above" if quality.adjective == "high" else "below", other)
    relation, more = scale_of(scene, clause, quality, [subject])
    greater, lesser = (subject, other) if more else (other, subject)
    if quality.degree == "as":
        return Holds(Atom(lesser, relation, greater, not clause.negated))
    return (
        Holds(Atom(greater, relation, lesser, True)) if clause.negated else Compare(greater, relation, lesser)
    )


def _particular(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    clause, kind, theme = frame.clause, frame.kind, frame.theme
    if kind in ("be", "stay") or (kind == "put" and (theme is None or not clause.past)):
        return _state(scene, asked, frame)
    if kind in ("have", "contain") or (
        (kind == "carry" and not frame.links(*TOWARD) and not clause.past)
        or (clause.progressive and kind == "carry")
    ):
        return _has(scene, asked, frame)
    if kind in ("own", "belong"):
        owner, thing = (clause.find("to"), frame.agent) if kind == "belong" else (frame.agent, theme)
        person = name(scene, owner, "person")
        if scene.story.rules and name(scene, thing) not in scene.cast:
            return None
        return WhoOwns(name(scene, thing), when_of(scene, clause, asked.rest), person)
    if not (clause.past or clause.perfect) or (theme is not None and is_abstract(theme)):
        return None
    place = theme if kind == "enter" or (clause.verb == "see" and theme and theme.noun == "place") else None
    if theme is None and (kind in MOVING or clause.verb in ("pass", "get", "return")):
        place = located(frame) or clause.find("through", "via")
    if place is not None:
        visitor, stop = name(scene, clause.subject), name(scene, place, "place")
        if scene.sort(stop) != "person" and (
            scene.sort(stop) == "place" or scene.sort(visitor) == "person" or kind != "go"
        ):
            return _visited(scene, asked, visitor, stop)
    vague = (
        kind == "put"
        and not clause.links
        and clause.particles[:1] not in ((), ("down",), ("back",), ("away",))
    )
    if kind in (*MOVING, *HANDLING) and (theme is not None or kind in MOVING) and not vague:
        event, _ = event_of(scene, clause)
        for other in [*asked.rest, *clause.complements]:
            if other.link in ("before", "after") and other.verb:
                second, _ = event_of(scene, other)
                return Happened(event, second) if other.link == "before" else Happened(second, event)
        if (found := adjacent(clause)) is not None and not is_abstract(found[0]):
            # "Did Ola take the cup before the pen?" and "... before Kit?"
            sibling = name(scene, found[0])
            second = (
                replace(event, agent=sibling)
                if scene.sort(sibling) == "person" and event.agent
                else replace(event, subject=sibling)
            )
            return Happened(event, second) if found[1] == "before" else Happened(second, event)
        when = when_of(scene, clause, [])
        return Happened(
            replace(event, exact=event.exact or clause.verb == "steal"),
            during=when if isinstance(when, During) else None,
        )
    return None


def _visited(scene: Scene, asked: Interrogative, visitor: str, place: str) -> Question:
    clause = asked.clause
    found = adjacent(clause)
    for other in [*asked.rest, *clause.complements]:
        frame = frame_of(other, scene.lexicon)
        if other.link in ("before", "after") and other.verb:
            scene.clause = other
            stop = located(frame) or (frame.theme if frame.kind == "enter" else None)
            if stop is not None and (
                other.subject is clause.subject or visitor in names(scene, other.subject)
            ):
                found = stop, other.link
            else:
                first, second = Event(visitor, IN, place), event_of(scene, other)[0]
                return Happened(first, second) if other.link == "before" else Happened(second, first)
    if found is not None:
        stop_name = name(scene, found[0], "place")
        return (
            Visited(visitor, place, stop_name) if found[1] == "before" else Visited(visitor, stop_name, place)
        )
    when = when_of(scene, clause, asked.rest)
    denied = (
        any(
            fact.negated and fact[::2][:2] == (visitor, place) and fact.action != "be"
            for fact in scene.lately()
        )
        if when != "now"
        else False
    )
    return Visited(visitor, place) if when == "now" or denied else IsIn(visitor, place, when)


def _state(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    clause = frame.clause
    if clause.objects and (found := _identity(scene, clause, clause.objects[0])) is not None:
        return found
    for quality in clause.qualities:
        if quality.adjective == "married" and quality.object is not None:
            return Kinship(name(scene, clause.subject), name(scene, quality.object), "spouse")
    group = clause.find("in", "on")
    if (
        clause.objects
        or clause.qualities
        or clause.verb in ("live", "work")
        or (group and has_members(group))
    ):
        return None
    subjects = names(scene, clause.subject)
    place = located(frame) or clause.find("in")
    same = place is not None and any(word.key == "same" for word in place.words)
    company = clause.find("with", "as", "along with")
    if same or "together" in clause.adverbs or (place is None and company is not None):
        other = name(scene, company) if company is not None else subjects[-1]
        when = when_of(scene, clause, asked.rest)
        held = scene.sort(subjects[0]) == "thing" and scene.sort(other) == "person" and not same
        return IsIn(subjects[0], other, when) if held else Together(subjects[0], other, when)
    container = (
        name(scene, place, "place", "container")
        if place is not None
        else there(scene, subjects)
        if "there" in clause.adverbs
        else None
    )
    if container is None:
        return None
    sequence = adjacent(clause) or any(
        other.link in ("before", "after") for other in [*asked.rest, *clause.complements]
    )
    if clause.perfect or "ever" in clause.adverbs or sequence:
        return _visited(scene, asked, subjects[0], container)
    when = when_of(scene, clause, asked.rest)
    denied = clause.past and any(
        fact.negated and fact[:4] == (subjects[0], IN, container, "be") for fact in scene.lately()
    )
    if (
        clause.past
        and when == "now"
        and not (clause.times or clause.modal or denied or "still" in clause.adverbs)
    ):
        return Visited(subjects[0], container)
    sort: Sort = (
        "thing"
        if place is not None and place.noun in ("container", "furniture", "vehicle", "thing")
        else "place"
    )
    question = IsIn(subjects[0], container, when, clause.modal in _POSSIBLE, sort)
    hidden = clause.find("under", "behind") is not None
    if hidden or not scene.discourse.plain:
        told = scene.discourse.habits.hidden.get((subjects[0], container))
        if scene.discourse.world.container(subjects[0]) == container and not (told and clause.find(told)):
            return Opposite(question) if told else Partly(question, "under or behind") if hidden else question
    return question


def _identity(scene: Scene, clause: Clause, other: Phrase) -> Question | None:
    """Is Una Ivo's daughter? Is the pen Ola's?"""
    subject = clause.subject
    if subject is not None and subject.kin and other.form == "name":
        subject, other = other, subject
    if other.kin:
        people = names(scene, subject, "person")
        relatives = owners_of(scene, other) or people[1:]
        return Kinship(people[0], relatives[0], other.kin) if relatives else None
    if other.owner is not None and not other.words:
        return WhoOwns(name(scene, subject), owner=name(scene, other.owner, "person"))
    return None


def _has(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    clause, theme = frame.clause, frame.theme
    if theme is None or is_abstract(theme):
        return None
    holder = name(scene, frame.agent, "person")
    thing = name(scene, theme, want="movable")
    if theme.determiner in ("a", "an", "any", "") and theme.form == "noun" and theme.owner is None:
        scene.discourse.consulted = True
        alike = [
            entity.name
            for entity in scene.cast.alike(theme.key)
            if scene.discourse.world.holder(entity.name) == holder
            and scene.cast[thing].words - {holder.lower()} <= entity.words
        ]
        if not alike and (scene.story.rules or thing not in scene.cast):
            return holds(scene, clause)
        thing = next(iter(alike), thing)
    return IsIn(thing, holder, when_of(scene, clause, asked.rest), clause.modal in _POSSIBLE, "person")
