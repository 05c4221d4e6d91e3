"""Facts, counts and lists in English."""

from collections.abc import Iterable, Mapping
from typing import Final

from kg.facts import BELONGS_TO, GENDER, IN, IS, IS_A, WITH, Fact, Sort
from kg.graph import StoryGraph
from kg.inflection import counted, is_measure, predicate
from kg.kin_words import meaning
from kg.relations import KIN_SUFFIX
from kg.rules import Atom, Rule, Term

_UNITS: Final = (
    *("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS: Final = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINALS: Final = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)
_WEEKDAYS: Final = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY: Final = 24 * 60
_SPEAKERS: Final = {"I": ("am", "my"), "we": ("are", "our"), "you": ("are", "your")}
_EVENTS: Final = {
    "go": ("went", "go", "to {object}"),
    "take": ("took", "take", "{subject}"),
    "give": ("gave", "give", "{subject} to {object}"),
    "put": ("put", "put", "{subject} in {object}"),
    "drop": ("put down", "put down", "{subject}"),
    "send": ("sent", "send", "{subject} to {object}"),
}


_LOWER_CASE: Final = (
    *("at", "by", "in", "last", "next", "on", "that", "the", "this", "today", "tonight", "yesterday"),
    *("after", "before", "from", "since", "tomorrow", "until"),
)


def count_word(number: int) -> str:
    """A count as an answer spells it: `none`, `two`, `forty-one`; digits from 100."""
    if not 0 <= number < 100:
        return str(number)
    if number < 20:
        return _UNITS[number]
    return _TENS[number // 10 - 2] + (f"-{_UNITS[number % 10]}" if number % 10 else "")


def ordinal(number: int) -> str:
    """A position from 1: `first`, `third`; digits after the tenth."""
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    return (
        f"{number}{'th' if number % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    )


def weekday(minutes: float) -> str:
    """The day that is so many minutes from the start of a Monday."""
    return _WEEKDAYS[int(minutes // _DAY % 7)]


def clock_time(minutes: float) -> str:
    """The time that is so many minutes from a midnight: `8:45 am`, `2 pm`."""
    hour, minute = divmod(round(minutes) % _DAY, 60)
    return f"{(hour - 1) % 12 + 1}{f':{minute:02}' if minute else ''} {'pm' if hour >= 12 else 'am'}"


def duration(minutes: int) -> str:
    """A length of time in the largest unit that measures it exactly: `two hours`, `ninety minutes`."""
    unit, size = next(pair for pair in (("day", _DAY), ("hour", 60), ("minute", 1)) if not minutes % pair[1])
    return f"{count_word(minutes // size)} {unit}{'s' * (minutes != size)}"


_PLURALS = ("people", "children", "men", "women", "mice", "geese", "teeth", "feet")


def is_plural(name: str) -> bool:
    """Whether a name such as "coins" stands for an untold number of things."""
    return name.rpartition(" ")[2] in _PLURALS or (
        name.islower()
        and name.endswith("s")
        and not name.endswith(("ss", "us", "'s", "sis", "atlas", "canvas"))
    )


def listed(names: Iterable[str], empty: str = "nothing") -> str:
    """A list as an answer spells it."""
    return ",".join(names) or empty


def the(name: Term | None, sorts: Mapping[str, Sort]) -> str:
    """An entity's name, with an article if it needs one."""
    if name is None:
        return "somewhere unknown"
    name = str(name)
    return f"the {name}" if name in sorts and name[:1].islower() and name not in _SPEAKERS else name


def _is(name: Term | None, sorts: Mapping[str, Sort]) -> str:
    if name in _SPEAKERS and name in sorts:
        return _SPEAKERS[str(name)][0]
    return "are" if name in sorts and is_plural(str(name)) and " of " not in str(name) else "is"


def _a(kind: str) -> str:
    return f"{'an' if kind[:1] in 'aeiou' else 'a'} {kind}"


def phrase(atom: Atom, sorts: Mapping[str, Sort]) -> str:
    """A triple as a clause. Those of a graph that never was a story stay triples."""
    subject, relation, object_ = the(atom.subject, sorts), atom.relation, the(atom.object, sorts)
    is_ = _is(atom.subject, sorts) + " not" * atom.negated
    if relation == IN and sorts.get(str(atom.object)) == "person":
        has, does = ("has", "does") if _is(atom.object, sorts) == "is" else ("have", "do")
        return f"{object_} {f'{does} not have' if atom.negated else has} {subject}"
    if relation == IN and atom.object is None:
        return f"{subject} {is_} gone"
    if relation == BELONGS_TO and atom.object is None:
        return f"{subject} {is_} somebody else's"
    if relation == WITH:
        return f"{subject} {is_} where {object_} then was"
    if relation in (IS, GENDER):
        return f"{subject} {is_} {atom.object}"
    if relation == IS_A:
        return f"{subject} {is_} {_a(str(atom.object))}"
    if relation.endswith(KIN_SUFFIX) and sorts.get(str(atom.subject)) == "person" and meaning(relation):
        whose = _SPEAKERS[object_][1] if object_ in _SPEAKERS else f"{object_}'s"
        return f"{subject} {is_} {whose} {relation.removesuffix(KIN_SUFFIX)}"
    if not sorts:
        said = f"{'not ' * atom.negated}{relation}"
    elif relation == "place" and atom.object in ORDINALS:
        said = "did not come" if atom.negated else "came"
    elif relation == "time" or is_measure(relation, object_):
        return f"the {relation} of {subject} is{' not' * atom.negated} {object_}"
    else:
        said = predicate(relation, _is(atom.subject, sorts), atom.negated)
        object_ = counted(object_) if relation == "have" else object_
    return f"{subject} {said}" if atom.object is None else f"{subject} {said} {object_}"


def retell(fact: Fact, sorts: Mapping[str, Sort]) -> str:
    """A stated fact as a clause."""
    subject = the(fact.subject, sorts) if fact.amount is None else f"{fact.amount} × {fact.subject}"
    object_ = " or ".join(the(name, sorts) for name in (fact.object, *fact.options))
    if fact.relation in (IN, WITH) and fact.agent and fact.action in _EVENTS and fact.object:
        past, bare, rest = _EVENTS[fact.action]
        if fact.relation == WITH and fact.action == "go":
            rest = "to where {object} was"
        mover = subject if fact.action == "go" else the(fact.agent, sorts)
        words = f"{mover} {f'did not {bare}' if fact.negated else past} "
        words += rest.format(subject=subject, object=object_)
    elif fact.relation == IN and fact.negated and fact.object is fact.agent is None and fact.action != "be":
        words = f"nothing came of it for {subject}"
    elif fact.relation == IN and fact.negated and fact.agent and fact.action in _EVENTS:
        deed = "leave" if fact.action == "go" else f"part with {subject}"
        origin = f" {the(fact.source, sorts)}" if fact.action == "go" and fact.source else ""
        words = f"{subject if fact.action == 'go' else the(fact.agent, sorts)} did not {deed}{origin}"
    elif fact.amount is not None and fact.relation.endswith(KIN_SUFFIX) and meaning(fact.relation):
        word = fact.relation.removesuffix(KIN_SUFFIX)
        plural = (
            "children"
            if word == "child"
            else word.replace("-in-law", "") + "s" + "-in-law" * ("-in-" in word)
        )
        words = f"{object_} has {fact.amount} {word if fact.amount == 1 else plural}"
    elif fact.amount is not None and fact.relation != IN:
        words = f"{phrase(Atom(*fact[:3], fact.negated), sorts)}, by {fact.amount}"
    else:
        if fact.options and fact.relation == IS_A:
            object_ = " or ".join([str(fact.object), *map(_a, fact.options)])
        told = object_ if fact.options else fact.object
        words = phrase(
            Atom(fact.subject if fact.amount is None else subject, fact.relation, told, fact.negated), sorts
        )
    return f"{words}, {_lower_first(fact.time.words)}" if fact.time.words else words


def _lower_first(words: str) -> str:
    """Time words as they read inside a sentence. A name of a day or a month keeps its capital."""
    first = words.partition(" ")[0].lower()
    return words[:1].lower() + words[1:] if first in _LOWER_CASE else words


def describe(rule: Rule, sorts: Mapping[str, Sort]) -> str:
    """A rule as a sentence."""

    def clause(atom: Atom) -> str:
        subject, object_ = (
            f"x{term + 1}" if isinstance(term, int) else term for term in (atom.subject, atom.object)
        )
        return phrase(Atom(subject or "", atom.relation, object_, atom.negated), sorts)

    return f"if {' and '.join(map(clause, rule.body))}, then {clause(rule.head)}"


def readings_by_sentence(story: StoryGraph) -> dict[int, list[str]]:
    """For each sentence, the facts and rules that were read from it, in words."""
    readings: dict[int, list[str]] = {number: [] for number in story.sentences}
    statements: list[Fact | Rule] = [*story.facts, *story.rules]
    for statement in statements:
        words = (
            retell(statement, story.sorts)
            if isinstance(statement, Fact)
            else describe(statement, story.sorts)
        )
        readings.setdefault(statement.sentence, []).append(f"{words} (a guess)" if statement.guess else words)
    return readings
