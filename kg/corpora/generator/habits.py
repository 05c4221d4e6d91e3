"""Puzzles of what individuals do and are like: their day, their fears, their colours and their motives."""

from kg.corpora.generator.narrator import GOES, TAKES
from kg.corpora.generator.script import Asker, Draft, Query
from kg.corpora.generator.words import noun_forms, with_article

_TIMES = ("yesterday", "this morning", "this afternoon", "this evening")
_COLOURS = ("white", "gray", "green", "yellow", "brown", "black")
_MOTIVES = ("hungry", "thirsty", "tired", "bored")


def _asker(draft: Draft, settled: list[Query], untold: list[Query]) -> Asker:
    return lambda answerable: draft.rng.choice(settled if answerable else untold)


def itineraries(draft: Draft) -> Asker:
    """Where was Ola before the den? Time words give the order, not the telling."""
    rng = draft.rng
    places = [draft.words.take("places") for _ in range(6)]
    settled, untold = [], []
    while draft.room:
        person = draft.words.person()
        stops = rng.sample(places, min(draft.room, rng.randint(2, len(_TIMES))))
        first = rng.randint(0, len(_TIMES) - len(stops))
        clauses = []
        for time, place in zip(_TIMES[first:], stops, strict=False):
            event = f"{person} {rng.choice(GOES)} the {place}"
            clauses.append(draft.add(rng.choice((f"{time} {event}", f"{event} {time}"))))
        for index, place in enumerate(stops):
            text = f"Where was {person} before the {place}?"
            if index:
                settled.append(Query(text, stops[index - 1], clauses[index - 1 : index + 1]))
            else:
                untold.append(Query(text))
    return _asker(draft, settled, untold)


def _member(draft: Draft, kind: str, after: int | None = None) -> tuple[str, int]:
    name = draft.words.person()
    return name, draft.add(f"{name} is {with_article(kind)}", after)


def _loner(draft: Draft) -> list[str]:
    """If gaps are wanted, the only member of a kind of which nothing is told."""
    return [_member(draft, noun_forms(draft.words.take("kinds"))[0])[0]] if draft.gaps else []


def fears(draft: Draft) -> Asker:
    """What is Ola afraid of? Her kind tells."""
    rng = draft.rng
    untold = [Query(f"What is {name} afraid of?") for name in _loner(draft)]
    kinds = [noun_forms(draft.words.take("kinds")) for _ in range(draft.room // 2 + 1)]
    feared = []
    for index, (kind, plural) in enumerate(kinds[1:], 1):
        other, others = kinds[index - rng.randrange(1, len(kinds))]
        feared.append((kind, other, draft.add(f"{plural} are afraid of {others}")))
    settled = []
    while draft.room:
        kind, other, rule = rng.choice(feared)
        name, clause = _member(draft, kind)
        settled.append(Query(f"What is {name} afraid of?", other, (rule, clause)))
    return _asker(draft, settled, untold)


def colours(draft: Draft) -> Asker:
    """What color is Ola? Others of her kind tell; the most of them and the last of them agree."""
    rng = draft.rng
    untold = [Query(f"What color is {name}?") for name in _loner(draft)]
    settled = []
    while draft.room >= 3:
        kind = noun_forms(draft.words.take("kinds"))[0]
        colour, odd_colour = rng.sample(_COLOURS, 2)
        exception = None
        if draft.room >= 7 and rng.random() < 0.25:
            name, clause = _member(draft, kind)
            exception = draft.add(f"{name} is {odd_colour}", after=clause)
        evidence = []
        for _ in range(1 if exception is None else 2):
            name, clause = _member(draft, kind, after=exception)
            evidence += [clause, draft.add(f"{name} is {colour}", after=exception)]
        name, clause = _member(draft, kind)
        settled.append(Query(f"What color is {name}?", colour, [*evidence, clause]))
    while draft.room:
        _member(draft, noun_forms(draft.words.take("kinds"))[0])
    return _asker(draft, settled, untold)


def motives(draft: Draft) -> Asker:
    """Why did Ola go to the den? Where will Kit go? Only once the story has shown where his motive leads."""
    rng, words = draft.rng, draft.words
    goals = {motive: words.fixed(motive, "places") for motive in _MOTIVES}
    shown: dict[str, tuple[int, int]] = {}
    settled, untold = [], []
    if draft.gaps:
        person = words.person()
        draft.add(f"{person} {rng.choice(GOES)} the {words.take('places')}")
        untold.append(Query(f"Where will {person} go?"))
    while draft.room:
        person = words.person()
        motive = rng.choice(list(shown) if shown and rng.random() < 0.5 else _MOTIVES)
        state = draft.add(f"{person} is {motive}")
        if motive in shown and (not draft.room or rng.random() < 0.6):
            settled.append(Query(f"Where will {person} go?", goals[motive], (*shown[motive], state)))
        elif draft.room:
            trip = draft.add(f"{person} {rng.choice(GOES)} the {goals[motive]}", after=state)
            shown[motive] = state, trip
            settled.append(Query(f"Why did {person} go to the {goals[motive]}?", motive, (state, trip)))
            if draft.room and rng.random() < 0.6:
                thing = words.take("things")
                taking = draft.add(f"{person} {rng.choice(TAKES)} the {thing} there", after=trip)
                settled.append(Query(f"Why did {person} get the {thing}?", motive, (state, taking)))
    return _asker(draft, settled, untold)
