"""Where an undated clause goes among what was told before it: "before that", "after the mill", "had gone"."""

from kg.facts import BELONGS_TO, IN, WITH, Fact, Time
from kg.language.context.scene import Scene
from kg.language.grammar.frames import frame_of
from kg.language.grammar.syntax import Clause, Phrase, TimeWords
from kg.language.grammar.time_words import DAY
from kg.timeline import time_order

_ORDERED_BY_SYNTAX = ("relative", "restrictive", "when", "after", "once", "participle", "because")
_REACH = 60
"""How many facts back a clause can be put."""
_NOWHERE = (None, "")


_STATES = ("be", "stay", "have", "contain", "own", "belong")


def anchor_for(scene: Scene, clause: Clause, start: int) -> tuple[int | None, str]:
    """The index of the fact that those of this clause come just before, if they do; and the guess in that."""
    moved = [fact for fact in scene.facts[start:] if fact.relation in (IN, WITH, BELONGS_TO)]
    if not moved:
        return _NOWHERE
    if _is_finale(clause):
        scene.discourse.habits.present[moved[-1].subject] = len(scene.story.facts) + len(scene.facts) - 1
        scene.discourse.plain = False
        return _NOWHERE
    in_between = any(link.preposition == "between" and link.object is None for link in clause.links)
    earlier = (
        clause.has_order("earlier")
        or (clause.link == "but" and clause.has_order("first", "start"))
        or in_between
        or _is_on_the_way(scene, clause)
    )
    if (
        earlier
        and any(time.words.endswith("ago") for time in clause.times)
        and ends_past_state(scene, clause)
    ):
        scene.discourse.consulted = True
        return _NOWHERE
    outset = clause.has_order("start") or _is_outset(clause)
    pluperfect = clause.past and clause.perfect and clause.link not in _ORDERED_BY_SYNTAX
    pending = not scene.discourse.plain and clause.past and scene.discourse.habits.present
    landmark = _landmark(clause)
    if (
        clause.past
        and not (earlier or outset or landmark)
        and (known := _explained(scene, moved)) is not None
    ):
        return _first_of_sentence(scene, known), ""
    if not (earlier or outset or pluperfect or pending or landmark):
        return _NOWHERE
    scene.discourse.consulted = True
    if pluperfect and start and not (earlier or outset) and _opens_with_when(scene):
        return len(scene.story.facts), ""
    alike = [index for index, fact in enumerate(scene.facts[:start]) if fact[:2] == moved[-1][:2]]
    if earlier and alike and clause.link in ("and", "but", ","):
        return len(scene.story.facts) + alike[-1], ""
    present = scene.discourse.habits.present
    fact = next((one for one in moved if one.subject in present and not (earlier or pluperfect)), moved[-1])
    about = _about(scene, fact)
    if not about:
        return _NOWHERE
    if landmark is not None and (found := _beside(scene, about, *landmark)) is not None:
        return found[0], ""
    if outset and not clause.perfect and scene.story.facts[about[-1]].verb in ("arrive", "come", "enter"):
        return _NOWHERE
    if outset:
        return _first_of_sentence(scene, _in_time(scene, about)[0]), ""
    if earlier:
        return _first_of_sentence(scene, about[-1]), ""
    return _by_tense(scene, clause, fact, about, pluperfect)


def _explained(scene: Scene, moved: list[Fact]) -> int | None:
    """The index of "Kit has the cup", if these facts tell how he came by it: "He got it from Ola"."""
    gain = next(
        (fact for fact in moved if fact.relation == IN and fact.action in ("give", "take", "sell")), None
    )
    if (
        gain is None
        or gain.amount is not None
        or gain.source in (None, gain.object)
        or not scene.discourse.timed
    ):
        return None
    about = _about(scene, gain)
    last = scene.story.facts[about[-1]] if about else None
    is_held = last is not None and last[1:4] == (IN, gain.object, "be") and not last.negated
    return about[-1] if is_held else None


def _about(scene: Scene, fact: Fact) -> list[int]:
    """The recent facts that say where the same subject is, or whose."""
    told = scene.story.facts
    recent = range(max(len(told) - _REACH, 0), len(told))
    relations = (IN, WITH, fact.relation)
    return [i for i in recent if told[i].subject == fact.subject and told[i].relation in relations]


def _in_time(scene: Scene, indices: list[int]) -> list[int]:
    """Recent facts in the order of time."""
    first = max(len(scene.story.facts) - _REACH, 0)
    facts = [
        fact._replace(time=fact.time._replace(before=fact.time.before - first))
        if fact.time.before is not None
        else fact
        for fact in scene.story.facts[first:]
    ]
    return [first + index for index in time_order(facts) if first + index in indices]


def _first_of_sentence(scene: Scene, index: int) -> int:
    told = scene.story.facts
    while (
        index
        and told[index - 1].sentence == told[index].sentence
        and told[index - 1].time == told[index].time
    ):
        index -= 1
    return index


def _landmark(clause: Clause) -> tuple[str, Phrase] | None:
    """The stop or the holder that the clause is placed by: "before the pool", "between A and B"."""
    for link in clause.links:
        if link.preposition in ("before", "after") and link.object is not None:
            return link.preposition, link.object
        if link.preposition == "between" and link.object is not None and link.object.parts and clause.past:
            return "after", link.object.parts[0]
    return None


def _known_as(scene: Scene, phrase: Phrase) -> list[str]:
    """The entities that a phrase could name. Unlike resolving it, this brings in none."""
    alike = [entity.name for entity in scene.cast.alike(phrase.key)] if phrase.words else []
    return [scene.cast.spelt(phrase.text) or ""] if scene.cast.spelt(phrase.text) else alike


def _beside(scene: Scene, about: list[int], side: str, phrase: Phrase) -> tuple[int | None] | None:
    """The anchor for just before or after a stop on the subject's way; None if it made no such stop."""
    told, names, stops = scene.story.facts, _known_as(scene, phrase), _in_time(scene, about)
    there = [position for position, index in enumerate(stops) if told[index].object in names]
    if not there:
        had = [index for index in stops if told[index].source in names]
        return (_first_of_sentence(scene, had[0]),) if had and side == "before" else None
    if side == "after":
        return (_first_of_sentence(scene, stops[there[-1] + 1]) if there[-1] + 1 < len(stops) else None,)
    arrival = there[-1]
    while arrival - 1 in there:
        arrival -= 1
    return (stops[arrival],)


def reckoned_from(scene: Scene, clause: Clause) -> tuple[Time, tuple[int, ...]] | None:
    """The time of "two days after the dock" or "ten minutes before Kit", and the sentences that fix it."""
    length = next((time for time in clause.times if time.lasts and not time.edge), None)
    if any(time.words.lower() == "the day" for time in clause.times):
        length = TimeWords("a day", lasts=DAY)
    if length is None or (landmark := _landmark(clause)) is None:
        return None
    names = _known_as(scene, landmark[1])
    deed = landmark[1].words[-1].verb if landmark[1].words and not names else None
    for fact in reversed(scene.story.facts[-_REACH:]):
        is_meant = (
            fact.object in names or fact.subject in names or (deed and deed in (fact.relation, fact.verb))
        )
        if fact.time.words and not fact.negated and is_meant:
            clock = fact.time.clock + (length.lasts if landmark[0] == "after" else -length.lasts)
            words = f"{length.words} {'later' if landmark[0] == 'after' else 'earlier'}"
            return Time(clock, DAY if length.lasts >= DAY else 0.0, words), (*fact.context, fact.sentence)
    return None


def _opens_with_when(scene: Scene) -> bool:
    """Whether the sentence is like "When Kit came in, Ola had gone"."""
    clauses = scene.discourse.analyser.statement(scene.story.sentences.get(scene.number, "")).clauses
    return bool(clauses) and clauses[0].link in ("when", "by the time") and not clauses[0].perfect


def _is_on_the_way(scene: Scene, clause: Clause) -> bool:
    """Whether the clause tells of a stop on the journey that the sentence before has told."""
    if "on the way" not in clause.adverbs or not clause.links or clause.objects:
        return False
    scene.discourse.consulted = True
    return any(fact.action == "go" for fact in scene.story.facts[-2:])


def _is_outset(clause: Clause) -> bool:
    """ "Had started the day in the barn", "had arrived with two"."""
    if clause.verb in ("begin", "start") and clause.past:
        return clause.perfect or bool(clause.times or clause.objects) or clause.link == ""
    return clause.perfect and clause.past and clause.verb in ("arrive", "set") and bool(clause.find("with"))


def is_whole_day(clause: Clause, time: TimeWords) -> bool:
    """Whether these are the words of "began the morning", which date nothing."""
    return clause.verb in ("begin", "start", "end", "finish") and time.words.lower().startswith("the ")


def _is_finale(clause: Clause) -> bool:
    """ "Ended the day at the inn": whatever is told of the day afterwards came before that."""
    whole = any(is_whole_day(clause, time) for time in clause.times)
    is_last = bool(clause.words) and clause.words[-1].key == "last" and clause.has_order("last")
    return clause.past and (is_last or (clause.verb in ("end", "finish") and whole))


def _by_tense(
    scene: Scene, clause: Clause, fact: Fact, about: list[int], pluperfect: bool
) -> tuple[int | None, str]:
    """A past tense comes before where somebody is now, and a past perfect before what was told last."""
    told = scene.story.facts
    goes_on = {"meanwhile", "already", "just", "soon"} & {*clause.adverbs} or clause.link == "by the time"
    present = scene.discourse.habits.present.get(fact.subject)
    last_told = next((index for index in reversed(about) if told[index].time.before is None), None)
    if goes_on or clause.has_order("then", "now"):
        # "Then" goes on with a flashback, if the story is in one.
        anchor = told[about[-1]].time.before
        return (
            (anchor, "")
            if clause.has_order("then") and anchor is not None and anchor == present
            else _NOWHERE
        )
    if present is not None and not scene.discourse.clock.running and present == last_told:
        return present, f"this came before where {fact.subject} is now"
    if not pluperfect:
        return _NOWHERE
    last, latest = told[about[-1]], _first_of_sentence(scene, about[-1])
    if fact.action in ("take", "give", "sell", "send"):
        gained_first = fact.object is not None and fact.object in (last.source, last.object, last.agent)
        return (latest, "") if gained_first else _NOWHERE
    if fact.action == "be":
        return latest, ""
    follows_move = last.sentence >= scene.number - 1 and last.action != "be" and fact.action == "go"
    return (latest, "'had' tells of an earlier time") if follows_move else _NOWHERE


def ends_past_state(scene: Scene, clause: Clause) -> bool:
    """Whether it is like "He came home an hour ago", told just after "Kit was at work"."""
    is_state = (
        clause.perfect
        or clause.progressive
        or (frame_of(clause, scene.lexicon).kind in _STATES and not clause.complements)
    )
    if is_state or not clause.past or clause.subject is None or not scene.story.facts:
        return False
    before = scene.discourse.analyser.statement(scene.story.sentences.get(scene.number - 1, "")).clauses
    return bool(before) and all(
        one.past and not one.times and frame_of(one, scene.lexicon).kind in _STATES for one in before
    )
