"""When a clause happens, from its time words and its tense."""

from kg.facts import IN, UNTIMED, WITH, Fact, Time
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Clause, TimeWords
from kg.language.grammar.time_words import DAY, merge
from kg.language.meaning.flashbacks import anchor_for, ends_past_state, is_whole_day, reckoned_from
from kg.primitives import places

_WEEK = 7 * DAY
_MOMENT = 0.25
"""The minutes by which an undated move follows the dated one that it undoes."""
_REACH = 60
_EVER_SINCE = 366 * DAY
_DAYS_END = ("the end of the day", "the end of the shift", "the end of the evening")
_ALL_ALONG = ("all day", "all day long", "the whole day", "the whole time", "all the time", "the entire time")


def set_time(scene: Scene, clause: Clause, *, real: bool) -> None:
    """Give the scene the time of this clause: its own date, or the time that the telling has reached."""
    discourse = scene.discourse
    stays = (
        clause.verb == "be"
        or clause.progressive
        or (clause.passive and clause.verb in ("keep", "hold", "store"))
    )
    dated = tuple(
        time
        for time in clause.times
        if time.is_dated and (time.edge != "since" or stays or _rests(scene, clause))
    )
    dated = tuple(time for time in dated if not is_whole_day(clause, time))
    actual = tuple(time for time in dated if time.edge != "for")
    real, dated = real and (bool(actual) or not dated), actual or dated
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
        if words.shift is not None and (before := _flashback_before(scene)) is not None:
            clock.move_to(before.time, (*before.context, before.sentence))
        if not clock.running and (scene.story.facts or scene.facts):
            follows = _parts_with_own(scene, clause) or ends_past_state(scene, clause)
            after_present = clause.past and not follows and _follows_present(scene)
            clock.start(words, after_present, clause.past and bool(habits.present), follows=follows)
        flashback = (clause.past and clause.perfect and words.edge not in ("by", "before")) or scene.negated
        scene.time, scene.context = clock.tell(
            words, scene.number, onward=clause.has_order("then"), flashback=flashback
        )
        habits.past, discourse.timed = clause.past or clause.perfect, True
        scene.dated = scene.time._replace(words="") if scene.negated else None
    elif real and clock.running and (reckoned := reckoned_from(scene, clause)) is not None:
        scene.time, scene.context = reckoned
        clock.move_to(scene.time, (*scene.context, scene.number))
    elif dated and clock.running and not real:
        scene.time, scene.context = clock.now, clock.sentences
        scene.dated = clock.named = clock.locate(merge(dated))[0]
    elif clock.running and (pointed := _pointed_to(scene, clause)) is not None:
        scene.time, scene.context = pointed, clock.sentences
    elif (
        clock.running
        and clause.verb in ("stay", "remain", "be", "wait")
        and any(time.words.lower() in _ALL_ALONG for time in clause.times)
    ):
        scene.time, scene.context = clock.locate(TimeWords(""))[0], clock.sentences
    elif clock.running and (visit := _visit_meant(scene, clause)) is not None:
        scene.time, scene.context = visit.time._replace(words=""), (*visit.context, visit.sentence)
        scene.guess = scene.guess or f"that was during the stop at the {visit.object}"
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
    elif "there" in clause.adverbs and clause.past and (before := _flashback_before(scene)) is not None:
        scene.time, scene.context = before.time._replace(words=""), (before.sentence,)
    elif clause.has_order("now") and not clause.past:
        scene.time, scene.context = clock.present(), ()
    elif habits.past and not clause.past and clause.link not in ("to", "participle"):
        scene.time, scene.context = clock.afterwards(), ()
    elif clock.now.clock < clock.latest.clock and not _continues(scene, clause):
        scene.time, scene.context = clock.latest, ()
    else:
        scene.time, scene.context = clock.now, clock.sentences


def _pointed_to(scene: Scene, clause: Clause) -> Time | None:
    """The time of "that day", of "the day in between" or of "all week"."""
    clock, spoken = scene.discourse.clock, " ".join(time.words.lower() for time in clause.times)
    if spoken in ("that day", "that hour", "at that time"):
        return clock.named._replace(words=spoken)
    if spoken.endswith(_DAYS_END):
        return Time(clock.day_of(clock.now.clock) + DAY - 2)
    days = [fact.time.clock for fact in (*scene.story.facts[-20:], *scene.facts) if fact.time.words]
    if (
        "between" in spoken
        and len(days := list(dict.fromkeys(days))) > 1
        and abs(days[-1] - days[-2]) == 2 * DAY
    ):
        return Time((days[-1] + days[-2]) / 2, DAY, spoken)
    if spoken in ("all week", "the whole week") and days and clause.verb in ("be", "stay", "remain", "spend"):
        return Time(min(days), _WEEK, spoken)
    return None


def _visit_meant(scene: Scene, clause: Clause) -> Fact | None:
    """The earlier stop on a dated journey at which somebody "was given a staff at the hostel"."""
    spot = clause.find("at", "in")
    gains = scene.lexicon.verbs.get(clause.verb) in ("give", "take", "buy")
    if spot is None or not (gains and clause.past) or clause.times or clause.link or scene.facts:
        return None
    place = scene.cast.spelt(spot.text)
    stops = [fact for fact in scene.story.facts[-_REACH:] if fact[1:3] == (IN, place) and fact.time.words]
    is_past = place and len(stops) == 1 and stops[0].time.clock < scene.discourse.clock.latest.clock
    return stops[0] if is_past else None


def _flashback_before(scene: Scene) -> Fact | None:
    """The last fact, if it stepped back in time: "She had been at the dentist's. She went there because"."""
    last = next(iter(scene.facts[-1:] or scene.story.facts[-1:]), None)
    return (
        last
        if last is not None and last.time.words and last.time.clock < scene.discourse.clock.now.clock
        else None
    )


def _rests(scene: Scene, clause: Clause) -> bool:
    return scene.lexicon.verbs.get(clause.verb) in ("stay", "have", "own", "belong")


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


def _parts_with_own(scene: Scene, clause: Clause) -> bool:
    """Whether the story began with whose it is: "Ola has a bike. She lent it to Kit yesterday"."""
    held = [fact for fact in scene.story.facts[-_REACH:] if fact.relation == IN]
    parts_with = scene.lexicon.verbs.get(clause.verb) in ("give", "lend", "sell", "send", "put", "lose")
    if (
        not (held and parts_with and clause.past)
        or clause.passive
        or clause.perfect
        or scene.discourse.habits.present
    ):
        return False
    givers = resolve(scene, clause.subject, "person", "person")
    return all(fact.action == "be" for fact in held) and any(fact.object in givers for fact in held)


def _follows_present(scene: Scene) -> bool:
    """Whether the last undated sentence told how things are now."""
    last = scene.story.facts[-1].sentence if scene.story.facts else scene.number
    clauses = scene.discourse.analyser.statement(scene.story.sentences.get(last, "")).clauses
    is_state = bool(clauses) and (
        clauses[0].verb in ("be", "have") or clauses[0].progressive or clauses[0].passive
    )
    return is_state and not clauses[0].past


def end_stay(scene: Scene, clause: Clause, start: int) -> None:
    """Give a stay the length that its time words do: "from 2 to 4", "since Monday", "for an hour"."""
    if clause.perfect and clause.verb == "be" and _is_all_along(clause):
        scene.facts[start:] = [fact._replace(verb=fact.verb or "stay") for fact in scene.facts[start:]]
    if scene.discourse.timed:
        _step_on(scene, clause, start)
        _hedge_undated(scene, clause, start)
    limit = next((time for time in clause.times if time.lasts or time.edge in ("since", "until")), None)
    if limit is None or (clause.negated and limit.edge != "until") or not scene.discourse.timed:
        return
    if limit.is_dated and limit.edge == "for":
        return
    if limit.lasts and not (limit.is_dated or limit.edge == "for" or clause.verb == "spend"):
        return
    is_placeless = clause.verb in ("stay", "remain", "wait") and not any(map(places, scene.facts[start:]))
    if is_placeless:
        _stay_on(scene, clause)
    for index in range(start, len(scene.facts)):
        fact = scene.facts[index]
        stays = fact.action == "be" or limit.edge == "since" or (limit.edge == "for" and fact.action == "go")
        if fact.relation == IN and stays and not fact.negated and fact.object is not None:
            _stretch_stay(scene, clause, limit, index)
    if is_placeless and clause.verb == "wait":
        # The end of a wait is no departure.
        scene.facts[start:] = [fact for fact in scene.facts[start:] if fact[1:3] != (IN, None)]


def _step_on(scene: Scene, clause: Clause, start: int) -> None:
    """Put an undated move just after the hour at which its subject was said to be elsewhere."""
    time, clock = scene.time, scene.discourse.clock
    if time.words or time.span or time.clock != clock.now.clock or (clause.past and clause.perfect):
        return
    told = [fact for fact in (*scene.story.facts[-_REACH:], *scene.facts[:start]) if places(fact)]
    dated = {
        fact.subject: fact.object
        for fact in told
        if fact.time.words and fact.time[:2] == time[:2] and fact.object is not None
        if fact.sentence != scene.number or clause.has_order("then")
    }
    moves = [fact for fact in scene.facts[start:] if places(fact) and fact.subject in dated]
    if any(
        fact.object != dated[fact.subject] and (fact.action != "be" or clause.has_order("then"))
        for fact in moves
    ):
        scene.time = time._replace(clock=time.clock + _MOMENT)
        scene.facts[start:] = [fact._replace(time=scene.time) for fact in scene.facts[start:]]
        clock.move_to(scene.time, clock.sentences)


def _hedge_undated(scene: Scene, clause: Clause, start: int) -> None:
    """When an undated move happened is a guess, if its subject's dates were told out of order."""
    clock = scene.discourse.clock
    if not clause.past or clock.now.clock >= clock.latest.clock or scene.number in clock.sentences:
        return
    dated = {fact.subject for fact in scene.story.facts[-_REACH:] if fact.time.words and places(fact)}
    for index, fact in enumerate(scene.facts[start:], start):
        if places(fact) and fact.subject in dated and not (fact.time.words or fact.guess):
            scene.facts[index] = fact._replace(guess="what is told with no time came next")


def _stay_on(scene: Scene, clause: Clause) -> None:
    """Whoever "stayed for an hour", with no word of where, did so where they were."""
    if scene.negated or clause.qualities or any(link.object for link in clause.links):
        return
    for name in resolve(scene, clause.subject, "person"):
        just_told = (fact for fact in reversed(scene.facts) if fact.subject == name and places(fact))
        last = next(just_told, None) or scene.discourse.world.last(name)
        if last is not None and last.relation == IN and last.object is not None and not last.options:
            scene.note(name, (*last.context, last.sentence), last.guess)
            scene.state(name, IN, last.object)


def _is_all_along(clause: Clause) -> bool:
    whole = any(time.words.lower().startswith(("all ", "the whole")) for time in clause.times)
    return not clause.past and (whole or not {"always", "all along"}.isdisjoint(clause.adverbs))


def _stretch_stay(scene: Scene, clause: Clause, limit: TimeWords, index: int) -> None:
    fact, clock = scene.facts[index], scene.discourse.clock
    time, lasts = fact.time, limit.lasts
    in_days = (
        lasts >= DAY if lasts else limit.minute is None or (limit.weekday is not None and bool(limit.span))
    )
    if limit.edge == "since":
        scene.facts[index] = fact._replace(time=time._replace(span=_EVER_SINCE if in_days else time.span))
        return
    if limit.edge == "until" or (limit.edge == "for" and clause.perfect):
        lasts = lasts or min(_WEEK if in_days else DAY / 2, time.clock - _last_move(scene, fact, index) - 1)
        time = time._replace(clock=time.clock - lasts)
        lasts += limit.edge == "until"
    if in_days:
        scene.facts[index] = fact._replace(time=time._replace(span=max(lasts, time.span)))
    elif time.span or (limit.edge == "until" and limit.span):
        return
    else:
        scene.facts[index] = fact._replace(time=time)
        is_personal = "person" in (scene.sort(fact.subject), scene.sort(fact.object or ""))
        if is_personal and fact.amount is None and not (limit.edge == "for" and clause.perfect):
            # Half a minute early, so that an arrival elsewhere on the hour comes after it.
            end = Time(time.clock // 1 + lasts)
            scene.facts.append(fact._replace(object=None, action="be", time=Time(end.clock - 0.5)))
            if limit.edge == "until":
                clock.move_to(end, clock.sentences)
    if limit.edge != "until" and not clause.perfect:
        end = Time(time.clock + lasts - DAY, DAY) if in_days else Time(time.clock // 1 + lasts)
        clock.move_to(end, (*clock.sentences, scene.number))


def _last_move(scene: Scene, stay: Fact, index: int) -> float:
    """When the subject was last placed before the end of this stay."""
    told = (*scene.lately(), *scene.facts[:index])
    placings = [fact for fact in told if fact.subject == stay.subject and fact.relation in (IN, WITH)]
    moves = [fact.time.clock for fact in placings if fact.time.clock < stay.time.clock]
    return max(moves, default=stay.time.clock - 2 * _WEEK)


def backdate(scene: Scene, clause: Clause, start: int) -> None:
    """Put the facts of a clause before an earlier-told fact, for "before that" and the past perfect."""
    if len(scene.facts) == start or any(
        time.is_dated and not is_whole_day(clause, time) for time in clause.times
    ):
        return
    anchor, guess = anchor_for(scene, clause, start)
    if anchor is None:
        return
    told = (
        scene.story.facts[anchor]
        if anchor < len(scene.story.facts)
        else scene.facts[anchor - len(scene.story.facts)]
    )
    time = told.time._replace(before=anchor, words="", span=0.0)
    for index in range(start, len(scene.facts)):
        fact = scene.facts[index]
        context = tuple(sorted({*fact.context, told.sentence, *told.context} - {0, scene.number}))
        scene.facts[index] = fact._replace(time=time, context=context, guess=fact.guess or guess)
    scene.reordered = True


def end_former_state(scene: Scene, start: int) -> None:
    """What "used to" be somewhere is not there now. It was there before wherever it was last placed."""
    former = [fact for fact in scene.facts[start:] if places(fact) and fact.amount is None]
    placed = {fact.subject: index for index, fact in enumerate(scene.story.facts[-_REACH:]) if places(fact)}
    for fact in former:
        if fact.subject in placed:
            anchor = max(len(scene.story.facts) - _REACH, 0) + placed[fact.subject]
            time = scene.story.facts[anchor].time._replace(before=anchor, words="", span=0.0)
            scene.facts[scene.facts.index(fact)], scene.reordered = fact._replace(time=time), True
        else:
            scene.add(fact._replace(negated=True))
