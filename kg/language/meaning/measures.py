"""Ages, prices, heights, floors, placings and timetables: numbers that put things in order."""

import re
from typing import NamedTuple

from kg.facts import IN, Fact
from kg.language.context.kinship import learn_gender
from kg.language.context.reference import resolve
from kg.language.context.scales import LATER, scale_of
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Clause, Quality
from kg.language.text.morphology import Word
from kg.wording import ORDINALS

PLACE = "place"
"""The relation between a runner and "second"."""
TIME = "time"
"""The relation between an event and the words that say when it is."""

_FIGURE = re.compile(r"([$£€¥]?)(\d[\d,]*(?:\.\d+)?) ?([a-z]*)")
_BORN = "year of birth"
_SOLID = ("person", "animal", "place", "furniture", "container")
_TIMETABLED = ("be", "start", "begin", "happen", "open", "hold", "take")


class Quantity(NamedTuple):
    """A number with the currency sign before it or the unit after it."""

    number: float
    sign: str = ""
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.sign}{self.number:g} {self.unit}".strip()


def measure_of(scene: Scene, clause: Clause, adjective: str, names: list[str]) -> str:
    """The noun for what an adjective or the clause's verb measures: "age" for "young"; "" if none."""
    relation = scale_of(scene, clause, Quality(adjective, "", "more"), names)[0]
    return next((noun for noun in scene.lexicon.classes["measure"] if _relation(scene, noun) == relation), "")


def _relation(scene: Scene, measure: str) -> str:
    adjective = scene.lexicon.classes["measure"][measure]
    return scale_of(scene, scene.clause, Quality(adjective, "", "more"))[0]


def _quantity(scene: Scene, words: tuple[Word, ...]) -> tuple[Quantity, tuple[Word, ...]] | None:
    """The first number among the words, if a sign, a unit or no noun goes with it; and the words after it."""
    units = scene.lexicon.classes["unit"]
    for index, word in enumerate(words):
        figure = _FIGURE.fullmatch(word.text.lower())
        if figure is None and word.number is None:
            continue
        sign, digits, unit = figure.groups() if figure else ("", str(word.number), "")
        rest = words[index + 1 :]
        if not unit and rest and rest[0].lemma in units:
            unit, rest = rest[0].text, rest[1:]
        elif (unit and unit not in units) or (not (sign or unit) and rest and not rest[0].tag):
            return None
        return Quantity(float(digits.replace(",", "")), sign, unit), rest
    return None


def words_after_verb(scene: Scene, clause: Clause) -> tuple[Word, ...]:
    """The predicate's words, with a "two years" that was parsed as a time ahead of them."""
    first = clause.words[0].text if clause.words else ""
    ahead = next((time.words for time in clause.times if time.lasts and time.words.endswith(first)), "")
    return (*(scene.discourse.analyser.tokenise(ahead) if ahead else ()), *clause.words[1:])


def read_measure(scene: Scene, clause: Clause) -> bool:
    """State how old, tall, heavy or dear something is. True if that is what the clause says."""
    if (
        clause.verb not in ("be", "cost", "weigh", "measure", "price", "stand", "turn", "pay")
        or scene.negated
    ):
        return False
    found = _quantity(scene, words_after_verb(scene, clause))
    bought = clause.find("for") if clause.verb == "pay" else clause.subject
    if found is None or bought is None or clause.existential or any(time.is_dated for time in clause.times):
        return False
    quantity, rest = found
    if clause.words and any(time.words.lower().startswith("in ") for time in clause.times):
        return False
    adjective = next((word.adjective for word in rest[:1] if word.adjective), "")
    if clause.verb in ("be", "turn", "stand") and not adjective:
        is_bare = (
            not (clause.links or quantity.unit) and bought.members[0].form != "noun"
        ) or bought.noun == "person"
        unit = (
            "dollar" if quantity.sign else scene.discourse.analyser.tokenise.word(quantity.unit or ".").lemma
        )
        if clause.links or rest[1:] or not (is_bare or unit in scene.lexicon.classes["unit"]):
            return False
        adjective = scene.lexicon.classes["unit"].get(unit, "old").split()[0]
        if adjective == "long" or (adjective == "old" and (quantity.unit or clause.words[1].text == "one")):
            return False
    names = resolve(scene, bought, "person" if bought.members[0].form == "name" else "thing")
    measure = "price" if clause.verb in ("price", "pay") else measure_of(scene, clause, adjective, names)
    if measure == "age" and quantity.unit.startswith("year"):
        quantity = quantity._replace(unit="")
    for name in names if measure else ():
        _note(scene, name, measure, quantity)
        for noun in clause.objects[:1] if measure == "age" else ():
            learn_gender(scene, name, scene.lexicon.gender(noun.key))
    return bool(measure) and clause.verb != "pay"


def difference_in(scene: Scene, clause: Clause) -> int | None:
    """By how much, in "two years older" and "$10 cheaper"."""
    words = words_after_verb(scene, clause)
    found = _quantity(scene, words[: next((i for i, word in enumerate(words) if word.key == "than"), 0)])
    if found is None or not (found[0].sign or found[0].unit) or found[0].number % 1:
        return None
    return int(found[0].number)


def _known(scene: Scene, measure: str) -> dict[str, tuple[Quantity, Fact]]:
    known = {}
    for fact in (*scene.lately(), *scene.facts):
        if fact.relation == measure and (figure := _FIGURE.fullmatch(str(fact.object).lower())):
            known[fact.subject] = Quantity(float(figure[2].replace(",", "")), figure[1], figure[3]), fact
    return known


def _note(scene: Scene, name: str, measure: str, quantity: Quantity) -> None:
    """State a measure, how it ranks with those told before, and the measures that follow from it."""
    size, family = _size(scene, quantity)
    others = {
        other: (value[0], fact)
        for other, (known, fact) in _known(scene, measure).items()
        if (value := _size(scene, known))[1] == family
    }
    scene.state(name, measure, str(quantity))
    _rank(scene, name, size, others, _relation(scene, measure))
    work_out(scene, _relation(scene, measure))


def _size(scene: Scene, quantity: Quantity) -> tuple[float, str]:
    """The quantity in its smallest unit, and a word that only comparable quantities share."""
    unit = scene.discourse.analyser.tokenise.word(quantity.unit).lemma if quantity.unit else quantity.sign
    _, factor, *family = scene.lexicon.classes["unit"].get(unit, "old 12").split()
    return quantity.number * float(factor), "".join(family)


def work_out(scene: Scene, relation: str, times: tuple[str, float, str] | None = None) -> None:
    """Give a measure to whoever is so much more or less than, or so many `times`, one who has one."""
    measures = [noun for noun in scene.lexicon.classes["measure"] if _relation(scene, noun) == relation]
    known = _known(scene, measures[0]) if measures else {}
    gaps = [fact for fact in (*scene.lately(), *scene.facts) if fact.relation == relation and fact.amount]
    steps = [(fact.subject, 1.0, fact.amount or 0, str(fact.object), fact.sentence) for fact in gaps]
    steps += [(times[0], times[1], 0, times[2], scene.number)] if times else []
    for greater, factor, gap, lesser, sentence in steps:
        if (greater in known) != (lesser in known):
            name, (base, fact) = (lesser, known[greater]) if greater in known else (greater, known[lesser])
            number = base.number * factor + gap if name == greater else (base.number - gap) / factor
            scene.note(name, (*fact.context, fact.sentence, sentence))
            _note(scene, name, measures[0], base._replace(number=number))
            return


def _rank(
    scene: Scene, name: str, value: float, others: dict[str, tuple[float, Fact]], relation: str
) -> None:
    """Compare with the nearest on each side; the rest follows from that."""
    ranked = sorted((size, other, fact) for other, (size, fact) in others.items() if other != name)
    lower, higher = [one for one in ranked if one[0] < value], [one for one in ranked if one[0] > value]
    level = [one for one in ranked if one[0] == value][:1] if relation.endswith(" than") else []
    for size, other, fact in (*lower[-1:], *higher[:1], *level):
        context, scene.context = scene.context, (*scene.context, *fact.context, fact.sentence)
        pair = (name, other) if size < value else (other, name)
        for greater, lesser in (pair, pair[::-1]) if size == value else (pair,):
            scene.state(greater, relation, lesser, negated=size == value)
        scene.context = context


def note_place(scene: Scene, name: str, place: str) -> None:
    """State that somebody came "second"."""
    told = [
        fact for fact in (*scene.lately(), *scene.facts) if fact.relation == PLACE and fact.object in ORDINALS
    ]
    others = {fact.subject: (float(ORDINALS.index(str(fact.object))), fact) for fact in told}
    scene.state(name, PLACE, place)
    _rank(scene, name, ORDINALS.index(place), others, LATER)


def note_order(scene: Scene, clause: Clause) -> bool:
    """Rank by a floor, a year of birth or the time of an event. True if the clause says no more than that."""
    subject = clause.subject
    if subject is None or scene.negated:
        return False
    spot = clause.find("on", "in")
    if (
        spot is not None
        and clause.verb in ("be", "live", "work")
        and (level := _floor(spot.text)) is not None
    ):
        told = [
            fact
            for fact in (*scene.lately(), *scene.facts)
            if fact.relation.endswith(IN) and not fact.negated
        ]
        others = {f.subject: (n, f) for f in told if (n := _floor(f.object or "")) is not None}
        for name in resolve(scene, subject, "person" if subject.members[0].form == "name" else "place"):
            _rank(scene, name, level, others, "above")
        return False
    dated = [time for time in clause.times if time.is_dated]
    if dated and dated[0].year and clause.verb == "bear" and clause.passive:
        born = {name: (-year.number, fact) for name, (year, fact) in _known(scene, _BORN).items()}
        for name in resolve(scene, subject, "person"):
            scene.state(name, _BORN, str(dated[0].year))
            _rank(scene, name, -dated[0].year, born, _relation(scene, "age"))
        return False
    said = any(
        (
            clause.links,
            clause.particles,
            clause.qualities,
            clause.complements,
            *(one.key != PLACE for one in clause.objects),
        )
    )
    if (
        not dated
        or said
        or clause.verb not in _TIMETABLED
        or subject.form != "noun"
        or subject.noun in _SOLID
    ):
        return False
    events = {fact.subject: (fact.time.clock, fact) for fact in scene.lately() if fact.relation == TIME}
    for name in resolve(scene, subject):
        scene.state(name, TIME, dated[0].words)
        _rank(scene, name, scene.time.clock, events, LATER)
    return True


def _floor(name: str) -> float | None:
    """The number in "third floor"."""
    level, _, noun = name.lower().partition(" ")
    if noun not in ("floor", "storey", "story"):
        return None
    return 0 if level == "ground" else ORDINALS.index(level) + 1 if level in ORDINALS else None
