"""Why? What for?"""

from dataclasses import replace

from kg.compounds import Otherwise
from kg.facts import IN
from kg.language.asking.event_patterns import MOVING, event_of, is_plain, located
from kg.language.asking.referents import name
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TOWARD, Frame
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Phrase
from kg.questions import Event, Fill, Question, Why
from kg.rules import Atom, X


def reason(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Why did Ola go to the den? What did she go there for? What was she looking for?"""
    clause = frame.clause
    if (
        asked.asks not in ("why", "what", "who")
        or (asked.asks == "who" and not clause.complements)
        or clause.subject is gap
    ):
        return None
    purpose = clause.find("for", "after") is gap or any(
        inner.link == "to" and gap in inner.phrases() for inner in clause.complements if frame.kind in MOVING
    )
    wants = frame.kind == "seek" and (frame.theme is gap or purpose)
    if asked.asks == "what" and (wants or (purpose and frame.kind in ("be", "other", "stay"))):
        seeker, place = name(scene, clause.subject, "person"), clause.find("from") or located(frame)
        errand = Why(Event(seeker, IN, name(scene, place, "place") if place else None))
        relation = f"{clause.verb} for" if purpose else clause.verb
        told = Fill(Atom(seeker, relation, X))
        return Otherwise((errand, told) if place else (told, errand)) if place or wants else None
    if asked.asks != "why" and not (purpose and frame.kind in (*MOVING, "take", "carry")):
        return None
    clause = replace(clause, negated=False, complements=[] if purpose else clause.complements)
    event, _ = event_of(scene, clause, gap)
    events = [event]
    if not is_plain(frame) and frame.agent is not None and (doer := name(scene, frame.agent, "person")):
        if frame.theme is not None and frame.links(*TOWARD) and frame.kind in ("take", "carry"):
            events.insert(0, event_of(scene, replace(clause, verb="go", objects=()), gap)[0])
            events.append(Event(doer, object=event.object))
        elif event.subject == doer:
            # Going there, staying there and hiding there all have the same reason.
            events.append(Event(doer, IN, event.object, source=event.source))
        else:
            events += [Event(event.subject, agent=doer), Event(doer, clause.verb)]
    elif event.subject is not None:
        events.append(Event(event.subject, event.relation))
    return Otherwise(tuple(Why(one, asked.clause.negated) for one in dict.fromkeys(events)))
