"""When a clause happens, from its time words and its tense."""

from kg.facts import IN, UNTIMED, WITH, Fact, Time
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Clause, TimeWords
from kg.language.grammar.time_words import merge

_ORDERED_BY_SYNTAX = ("relative", "restrictive", "when", "after", "once", "participle", "because")


_ALL_ALONG = ("all day", "all day long", "the whole day", "the whole time", "all the time", "the entire time")


def set_time(scene: Scene, clause: Clause, *, real: bool) -> None:
    """Give the scene the time of this clause: its own date, or the time that the telling has reached."""
    discourse = scene.discourse
    stays = (
        clause.verb == "be"
        or clause.progressive
        or (clause.passive and clause.verb in ("keep", "hold", "store"))
    )
    dated = tuple(time for time in clause.times if time.is_dated and (time.edge != "since" or stays))
    if clause.negated and any(time.edge == "until" for time in dated) and not stays:
        # "Did not leave until noon" is "left at noon".
        scene.negated, dated = False, tuple(time._replace(edge="") for time in dated)
    if not dated and not discourse.timed:
        scene.time, scene.context = UNTIMED, ()
        return
    clock, habits = discourse.clock, discourse.habits
    discourse.consulted = True
    if dated and real and not _is_vague_sequel(merge(dated), clock.running):
        words = merge(dated)
        if words.weekday is not None and (words.day == 0 or _is_today(clause)):
            clock.today_is(words.weekday)
            words = words._replace(weekday=None, day=0)
        if not clock.running and (scene.story.facts or scene.facts):
            clock.start(words, clause.past and _follows_present(scene), clause.past and bool(habits.present))
        flashback = (clause.past and clause.perfect and words.edge not in ("by", "before")) or scene.negated
        scene.time, scene.context = clock.tell(
            words, scene.number, onward=clause.has_order("then"), flashback=flashback
        )
        habits.past, discourse.timed = clause.past or clause.perfect, True
        scene.dated = scene.time._replace(words="") if scene.negated else None
    elif dated and clock.running and not real:
        scene.time, scene.context = clock.now, clock.sentences
        scene.dated = clock.locate(merge(dated))[0]
    elif (
        clock.running
        and clause.verb in ("stay", "remain", "be", "wait")
        and any(time.words.lower() in _ALL_ALONG for time in clause.times)
    ):
        scene.time, scene.context = clock.locate(TimeWords(""))[0], clock.sentences
    elif scene.dated is not None and clause.link in ("but", "when"):
        scene.time = scene.dated
    elif not clock.running:
        scene.time, scene.context = UNTIMED, ()
    elif (
        clause.link in ("to", "that", "participle", "relative", "restrictive")
        and clause.past
        and scene.time is not UNTIMED
    ):
        scene.time = scene.time._replace(words="")
    elif clause.has_order("now") and not clause.past:
        scene.time, scene.context = clock.present(), ()
    elif habits.past and not clause.past and clause.link not in ("to", "participle"):
        scene.time, scene.context = clock.afterwards(), ()
    elif clock.now.clock < clock.latest.clock and not _continues(scene, clause):
        scene.time, scene.context = clock.latest, ()
    else:
        scene.time, scene.context = clock.now, clock.sentences


def _continues(scene: Scene, clause: Clause) -> bool:
    """Whether an undated clause goes on with the last dated scene, although later things have been told."""
    clock = scene.discourse.clock
    if scene.facts:
        return scene.facts[-1].time.clock == clock.now.clock
    parts = [part for phrase in clause.phrases() for part in phrase.members]
    if clause.subject is not None and clause.subject.form == "pronoun" and scene.story.facts:
        return scene.story.facts[-1].time.clock <= clock.now.clock
    spoken = [name for part in parts if (name := scene.cast.spellings.get(part.text.lower()))]
    if any(
        name not in clock.present_then and clock.last_told.get(name, 0.0) > clock.now.clock
        for name in spoken
        if scene.sort(name) != "place"
    ):
        return False
    return any(name in clock.present_then for name in spoken) or any(part.form == "pronoun" for part in parts)


def _is_vague_sequel(words: TimeWords, running: bool) -> bool:
    """ "A moment later" only says "then", unless the story keeps a clock."""
    return not running and words.shift is not None and 0 < words.shift < 60


def _is_today(clause: Clause) -> bool:
    return (
        clause.verb == "be" and not clause.past and clause.subject is not None and clause.subject.key == "it"
    )


def _follows_present(scene: Scene) -> bool:
    """Whether the last undated sentence told how things are now."""
    last = scene.story.facts[-1].sentence if scene.story.facts else scene.number
    clauses = scene.discourse.analyser.statement(scene.story.sentences.get(last, "")).clauses
    return bool(clauses) and clauses[0].verb in ("be", "have") and not clauses[0].past


def end_stay(scene: Scene, clause: Clause, start: int) -> None:
    """Whoever was somewhere "from 2 to 4" or "until noon" is not known to be there afterwards."""
    lasts = next(
        (
            time.lasts or 1.0
            for time in clause.times
            if time.lasts or (time.edge == "until" and time.minute and not time.span)
        ),
        0.0,
    )
    for fact in scene.facts[start:] if lasts and not clause.negated else ():
        if fact.relation == IN and fact.action == "be" and scene.sort(fact.subject) == "person":
            # Half a minute early, so that an arrival elsewhere on the hour comes after it.
            scene.facts.append(fact._replace(object=None, time=Time(fact.time.clock + lasts - 0.5)))


def backdate(scene: Scene, clause: Clause, start: int) -> None:
    """Put the facts of a clause before an earlier-told fact, for "before that" and the past perfect."""
    facts = scene.facts[start:]
    earlier = clause.has_order("earlier", "start") or _is_on_the_way(scene, clause) or _is_outset(clause)
    pluperfect = clause.past and clause.perfect and clause.link not in _ORDERED_BY_SYNTAX
    pending = not scene.discourse.plain and clause.past and scene.discourse.habits.present
    if not facts or not (earlier or pluperfect or pending) or any(time.is_dated for time in clause.times):
        return
    scene.discourse.consulted = True
    moved = [fact for fact in facts if fact.relation in (IN, WITH) or fact.relation == "belongs to"]
    anchor, guess = _anchor(scene, clause, moved, earlier, pluperfect) if moved else (None, "")
    if anchor is None:
        return
    told = scene.story.facts[anchor]
    time = told.time._replace(before=anchor, words="", span=0.0)
    for index in range(start, len(scene.facts)):
        fact = scene.facts[index]
        context = tuple(sorted({*fact.context, told.sentence, *told.context} - {0, scene.number}))
        scene.facts[index] = fact._replace(time=time, context=context, guess=fact.guess or guess)
    scene.reordered = True


def _is_on_the_way(scene: Scene, clause: Clause) -> bool:
    """Whether the clause tells of a stop on the journey that the sentence before has told."""
    if "on the way" not in clause.adverbs or not clause.links or clause.objects:
        return False
    scene.discourse.consulted = True
    return any(fact.action == "go" for fact in scene.story.facts[-2:])


def _is_outset(clause: Clause) -> bool:
    return (
        clause.perfect
        and clause.past
        and clause.verb in ("begin", "start", "arrive", "set")
        and clause.find("with") is not None
    )


def _anchor(
    scene: Scene, clause: Clause, moved: list[Fact], earlier: bool, pluperfect: bool
) -> tuple[int | None, str]:
    """The index of the fact that these come just before, if they do; and the guess in that."""
    told = scene.story.facts
    present_ones = scene.discourse.habits.present
    fact = next(
        (one for one in moved if one.subject in present_ones and not (earlier or pluperfect)), moved[-1]
    )
    recent = range(len(told) - 1, max(len(told) - 60, 0) - 1, -1)
    about = [
        index
        for index in recent
        if told[index].subject == fact.subject and told[index].relation in (IN, WITH, fact.relation)
    ]
    if not about:
        return None, ""
    latest = about[0]
    while latest and told[latest - 1].sentence == told[latest].sentence:
        latest -= 1
    if clause.has_order("start") or _is_outset(clause):
        return about[-1], ""
    if earlier:
        return latest, ""
    if (
        clause.has_order("then", "now")
        or {"meanwhile", "already", "just", "soon"} & {*clause.adverbs}
        or clause.link == "by the time"
    ):
        return None, ""
    present = scene.discourse.habits.present.get(fact.subject)
    if (
        present is not None
        and present < len(told)
        and not scene.discourse.clock.running
        and present == _last_in_time(told, about)
    ):
        return present, f"this came before where {fact.subject} is now"
    if not pluperfect:
        return None, ""
    last = told[about[0]]
    if fact.action in ("take", "give", "sell", "send"):
        gained_first = fact.object is not None and fact.object in (last.source, last.object, last.agent)
        return (latest, "") if gained_first else (None, "")
    if fact.action == "be":
        return latest, ""
    return (
        (latest, "'had' tells of an earlier time")
        if last.sentence >= scene.number - 1 and last.action != "be" and fact.action == "go"
        else (None, "")
    )


def _last_in_time(told: list[Fact], about: list[int]) -> int | None:
    return next((index for index in about if told[index].time.before is None), None)
