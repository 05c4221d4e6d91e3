"""Time expressions: "on Monday", "at half past two", "two days earlier", "before that"."""

import re
from typing import Any

from kg.language.grammar.syntax import TimeWords
from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import PAST, Word

DAY = 1440.0
SAME_MONTH = -1
"""The month of "on the 7th"."""
_CLOCK = re.compile(r"(\d\d?)[:.](\d\d)")
_ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|th)?")
_LEADS = frozenset(
    [
        *("on", "at", "in", "by", "during", "around", "about", "before", "after", "until", "since", "for"),
        *("throughout", "over", "within", "from", "between", "toward"),
    ]
)
_HEDGES = frozenset(
    ["just", "early", "late", "shortly", "around", "about", "exactly", "right", "soon", "only"]
)
_POINTERS = frozenset(
    [
        *("the", "this", "that", "next", "last", "following", "previous", "same", "very", "1", "all"),
        *("every", "each", "whole", "entire", "a", "an", "some", "several", "long", "half", "few", "many"),
        *("first", "second", "third", "final", "most"),
    ]
)
_LIMITS = ("before", "after", "until", "by")
_MEALS = frozenset(["breakfast", "lunch", "dinner", "supper"])
_MERIDIEM = {"am": 0, "a.m": 0, "a.m.": 0, "pm": 720, "p.m": 720, "p.m.": 720}
OPENERS = (
    _LEADS
    | _HEDGES
    | _POINTERS
    | {"up", "quarter", "moments", "minutes", "hours", "days", "weeks", "months", "years"}
)
"""With numbers and `Word.temporal`, the words that a time expression can start with."""

Match = tuple[TimeWords, int]


def match_time(words: list[Word], start: int, lexicon: Lexicon) -> Match | None:
    """The time expression at `start` and where it ends. `words` ends in padding."""
    found = _with_lead(words, start, lexicon)
    if found is None:
        return None
    time, end = found
    return time._replace(words=" ".join([word.text for word in words[start:end]])), end


def merge(times: tuple[TimeWords, ...]) -> TimeWords:
    """One expression from several: "on Monday" and "at noon"."""
    merged = times[0]
    for time in times[1:]:
        given: dict[str, Any] = {
            name: value for name, value in time._asdict().items() if value or (value == 0 and name in _ZERO)
        }
        if merged.minute is not None and time.minute is not None:
            exact, part = sorted((merged, time), key=lambda one: one.span)
            afternoon = exact.bare_hour and (part.minute or 0) >= 720
            minute = (exact.minute or 0) % 720 + 720 * afternoon if exact.bare_hour else exact.minute
            given |= {"minute": minute, "span": exact.span, "bare_hour": False}
        given["words"] = f"{merged.words} {time.words}"
        merged = merged._replace(**given)
    return merged


_ZERO = ("day", "weekday", "month", "minute", "shift")


def _with_lead(words: list[Word], index: int, lexicon: Lexicon) -> Match | None:
    for _ in range(2):
        index += words[index].key in _HEDGES and (words[index + 1].key in _LEADS or words[index + 1].temporal)
    lead = words[index].key if words[index].key in _LEADS else ""
    if words[index].key == "up" and words[index + 1].key in ("to", "until") and words[index + 2].temporal:
        lead, index = "until", index + 1
    if lead == "in" and words[index + 1].key in ("last", "next", "yesterday", "today", "this"):
        # In "brought in last week", "in" goes with the verb.
        return None
    index += bool(lead)
    if lead:
        index += words[index].key in _HEDGES
    found = _clock_time(words, index, lead) or _stretch(words, index, lead, lexicon)
    found = found or _named_time(words, index, lead, lexicon)
    if found is None:
        return None
    time, end = found
    if (whole := _range(words, time, end, lead, lexicon)) is not None:
        return whole
    is_noun = words[end].key in ("line", "point", "gate", "date")
    if (is_noun or not time.order) and _is_modifier(words, index, end):
        return None
    if (
        lead == "from"
        and words[end].key in ("on", "onwards", "onward")
        and words[end + 1].tag != "determiner"
    ):
        lead, end = "since", end + 1
    if time.is_dated and (lead == "since" or (lead in _LIMITS and time.shift is None)):
        time = time._replace(edge=lead)
    if lead == "for" and time.is_dated and not time.lasts and time.shift is None:
        # "Booked for Friday" names a time at which nothing has happened.
        return time._replace(edge="for"), end
    if lead in ("for", "within"):
        time = TimeWords("", lasts=time.lasts, edge="for") if lead == "for" and time.lasts else TimeWords("")
    return time, end


def _is_modifier(words: list[Word], start: int, end: int) -> bool:
    """Whether the words are part of a noun phrase: "Monday's paper", "the night nurse"."""
    following = words[end]
    is_goal = start > 0 and words[start - 1].key in ("to", "into") and words[start].key == "the"
    if is_goal and not (following.tag or following.temporal or following.capital or following.forms & PAST):
        return True
    if following.tag or following.temporal or following.capital or not following.noun:
        return following.tag == "genitive"
    opened = words[start].key in ("the", "a", "an") or (start > 0 and words[start - 1].tag == "determiner")
    return not following.known_verb or (opened and not following.plural and not following.forms & PAST)


def _range(words: list[Word], first: TimeWords, end: int, lead: str, lexicon: Lexicon) -> Match | None:
    """ "From 2 to 4 pm", "Monday and Tuesday": the first time, and how long it lasts."""
    joined = words[end].key in ("to", "until", "and", "through") and first.is_dated
    if not joined or not (lead in ("from", "between") or first.weekday is not None):
        return None
    found = _clock_time(words, end + 1, "until") or _named_time(words, end + 1, "until", lexicon)
    if found is None:
        return None
    last, end_of_last = found
    if first.weekday is not None and last.weekday is not None:
        days = (last.weekday - first.weekday) % 7 + 1
        # "Monday and Friday" are two times, and in "... on Monday and Tuesday she left" so are these.
        apart = words[end].key == "and" and lead != "between" and (days > 2 or words[end_of_last].capital)
        return None if apart else (first._replace(lasts=days * DAY), end_of_last)
    if lead not in ("from", "between"):
        return None
    if first.month is not None and last.month is not None:
        return first._replace(lasts=((last.month - first.month) % 12 + 1) * 31 * DAY), end_of_last
    if first.minute is None or last.minute is None:
        return first, end_of_last
    if first.bare_hour and not last.bare_hour:
        afternoon = first.minute % 720 + 720 <= last.minute
        first = first._replace(minute=first.minute % 720 + 720 * afternoon, bare_hour=False)
    return first._replace(lasts=(last.minute - (first.minute or 0)) % 720), end_of_last


def _clock_time(words: list[Word], index: int, lead: str) -> Match | None:
    offset = 0
    index += words[index].key == "a" and words[index + 1].key == "quarter"
    word = words[index]
    if (
        words[index + 1].key in ("past", "to")
        and words[index + 2].number is not None
        and lead not in ("", "from")
    ):
        offset = {"half": 30, "quarter": 15}.get(word.key) or word.number or 0
        offset *= 1 if words[index + 1].key == "past" else -1
        index += 2
        word = words[index]
    digits = _CLOCK.fullmatch(word.key)
    hour = int(digits[1]) if digits else word.number
    if hour is None or hour > 24:
        return None
    minute = hour * 60 + offset + (int(digits[2]) if digits else 0)
    index += 1
    if words[index].number in (15, 30) and not digits:
        minute, index = minute + (words[index].number or 0), index + 1
    certain = bool(digits or offset) or words[index].key == "o'clock"
    index += words[index].key == "o'clock"
    if words[index].key in _MERIDIEM:
        return TimeWords("", minute=minute - 720 * (hour == 12) + _MERIDIEM[words[index].key]), index + 1
    following = words[index]
    stands_alone = (
        (following.tag and following.key not in ("of", "very") and following.number is None)
        or following.capital
        or following.temporal
    )
    ranges = (
        lead in ("from", "between")
        and following.key in ("to", "until", "and")
        and words[index + 1].key[0].isdigit()
    )
    if certain or ranges or (lead in ("at", "by", "until", "before", "after", "around") and stands_alone):
        index += following.key == "sharp"
        return TimeWords("", minute=minute, bare_hour=0 < hour <= 12 and not word.key.startswith("0")), index
    return None


def _stretch(words: list[Word], index: int, lead: str, lexicon: Lexicon) -> Match | None:
    """A length of time, or a time reckoned from another: "for an hour", "the next day", "a week ago"."""
    pointers: list[str] = []
    count = None
    while (words[index].key in _POINTERS or words[index].number is not None) and len(pointers) < 4:
        pointers.append(words[index].key)
        count = words[index].number or count
        index += 1
    name = words[index].lemma
    unit = float(lexicon.classes["time unit"].get(name, 0))
    if not unit or (name in ("second", "while") and not words[index].plural and pointers[-1:] != ["a"]):
        return None
    if (
        not lead
        and pointers[:1] in (["a"], ["no"], ["every"])
        and pointers[-1] in ("first", "second", "third", "final")
    ):
        return None
    if name == "time":
        whole = {"whole", "entire", "all", "this", "some", "long"} & {*pointers}
        if whole and words[index + 1].key in ("ago", "later", "earlier"):
            return TimeWords("", "then" if words[index + 1].key == "later" else "earlier"), index + 2
        return (TimeWords(""), index + 1) if whole else None
    length = unit * (count or (3 if words[index].plural else 0.5 if "half" in pointers else 1))
    after = words[index + 1]
    if name in lexicon.classes["season"] and not count and after.key not in ("before", "after"):
        return None
    takes_object = after.key in ("before", "after") and not _ends_phrase(words[index + 2])
    if after.text.lower() in ("later", "afterwards", "after", "after that") and not takes_object:
        return TimeWords("", shift=length, unit=unit), index + 2
    if after.text.lower() in ("earlier", "before", "previously", "before that") and not takes_object:
        return TimeWords("", shift=-length, unit=unit), index + 2
    if lead in ("before", "after") and after.tag == "auxiliary":
        return None
    if after.key == "ago":
        return TimeWords("", day=-round(length / DAY)) if unit >= DAY else TimeWords("", "earlier"), index + 2
    if takes_object and (other := _with_lead(words, index + 1, lexicon)) is not None:
        return _reckoned(other, length if after.key == "after" else -length)
    if lead == "after" and "the" not in pointers:
        return TimeWords("", shift=length, unit=unit), index + 1
    if name == "night" and "all" not in pointers and not words[index].plural and not takes_object:
        return None
    if lead == "at" and pointers == ["the"] and name == "weekend":
        return TimeWords("", weekday=5, lasts=2 * DAY), index + 1
    if count and unit < DAY and {"previous", "last", "past"} & {*pointers}:
        return TimeWords("", lasts=length, edge="for"), index + 1
    for pointer, sign in (("next", 1), ("following", 1), ("previous", -1), ("last", -1)):
        if pointer in pointers:
            if pointer == "last" and "the" not in pointers:
                return TimeWords("", day=-round(unit / DAY), week=-1), index + 1
            shifted = TimeWords("", shift=sign * unit, unit=unit, lasts=length if count and sign > 0 else 0.0)
            return shifted if unit >= DAY and after.key != "of" else TimeWords(""), index + 1
    is_subject = not lead and pointers[:1] in (["the"], ["a"]) and after.forms & PAST and not after.noun
    if not (lead or pointers) or after.key == "of" or is_subject:
        return None
    is_counted = count or pointers[-1:] in (["a"], ["an"]) or takes_object
    return TimeWords("", lasts=length if is_counted else 0.0), index + 1


def _reckoned(other: Match, shift: float) -> Match:
    """ "The day before Thursday", "ten minutes after noon"."""
    time, end = other
    if time.weekday is not None and abs(shift) >= DAY:
        return time._replace(weekday=int(time.weekday + shift // DAY) % 7, edge=""), end
    if time.minute is not None and not time.span and abs(shift) < DAY:
        return time._replace(minute=time.minute + shift, edge=""), end
    return other


def _ends_phrase(word: Word) -> bool:
    return word.tag in ("punctuation", "conjunction", "auxiliary")


def _named_time(words: list[Word], index: int, lead: str, lexicon: Lexicon) -> Match | None:
    classes = lexicon.classes
    word = words[index]
    if lead == "before" and word.tag in ("punctuation", "conjunction") and words[index - 2].key != ",":
        return TimeWords("", order="earlier"), index
    if word.key in classes["time order"] and (word.tag or _is_adverb(words, index, lexicon)):
        if lead in ("", "until", "by", "for", "from", "since"):
            return TimeWords("", order=classes["time order"][word.key]), index + 1
        return None
    pointers: list[str] = []
    while words[index].key in _POINTERS and len(pointers) < 3:
        pointers.append(words[index].key)
        index += 1
    part = words[index].key in ("middle", "end", "start", "rest") and words[index + 2].key == "the"
    if part and words[index + 1].key == "of" and words[index + 3].key in classes["part of day"]:
        return _part_of_day(words, index + 3, lead, ["the"], lexicon)
    if pointers[-1:] in (["whole"], ["all"]) and words[index].key == "of" and words[index + 1].temporal:
        pointers, index = [], index + 1
    word = words[index]
    week = ("next" in pointers or "following" in pointers) - ("last" in pointers or "previous" in pointers)
    if word.key in classes["day"] and not pointers:
        return TimeWords("", day=int(classes["day"][word.key])), index + 1
    if word.lemma in classes["weekday"] and not ({"a", "an"} & {*pointers}):
        habitual = word.plural or "every" in pointers
        time = (
            TimeWords("") if habitual else TimeWords("", weekday=int(classes["weekday"][word.key]), week=week)
        )
        return time, index + 1
    if word.key in classes["part of day"]:
        return _part_of_day(words, index, lead, pointers, lexicon)
    if word.number is not None and 1500 < word.number < 3000 and lead in ("in", "by", "until", "since"):
        return TimeWords("", year=word.number), index + 1
    return _date(words, index, lead, pointers, lexicon)


def _is_adverb(words: list[Word], index: int, lexicon: Lexicon) -> bool:
    """Whether "first", "last" or "next" stands alone, and is not about the noun after it."""
    following = words[index + 1]
    if (
        following.lemma in lexicon.classes["time unit"]
        or following.key in lexicon.classes["holiday"]
        or (following.temporal and not following.tag)
    ):
        return False
    return bool(
        following.tag or following.capital or (following.known_verb and not following.noun) or not index
    )


def _part_of_day(
    words: list[Word], index: int, lead: str, pointers: list[str], lexicon: Lexicon
) -> Match | None:
    name = words[index].key
    follows_day = index > 0 and words[index - 1].temporal
    if name in _MEALS and (lead in ("", "for", "on", "in", "from", "about") or "a" in pointers):
        return None
    if not (lead or pointers or follows_day or name == "tonight"):
        return None
    if pointers == ["a"] and not lead and not index - 1:
        return None
    if {"all", "every", "each", "whole", "a", "1"} & {*pointers}:
        return TimeWords(""), index + 1
    if words[index + 1].key == "of" and words[index + 2].key == "the" and not words[index + 3].temporal:
        # "On the night of the wedding".
        return TimeWords(""), index + 4
    hour, length = map(float, lexicon.classes["part of day"][name].split())
    time = TimeWords("", minute=hour * 60, span=length * 60)
    if "this" in pointers or name == "tonight" or ("last" in pointers and "the" not in pointers):
        return time._replace(day=-("last" in pointers)), index + 1
    if words[index + 1].key == "before" and "the" in pointers and not lead:
        return time._replace(shift=-DAY, unit=DAY), index + 2
    if {"next", "following", "previous"} & {*pointers}:
        return time._replace(shift=-DAY if "previous" in pointers else DAY, unit=DAY), index + 1
    return time, index + 1


def _date(words: list[Word], index: int, lead: str, pointers: list[str], lexicon: Lexicon) -> Match | None:
    """A month or a season, with its day and year if they are given."""
    months, seasons = lexicon.classes["month"], lexicon.classes["season"]
    date = _ORDINAL.fullmatch(words[index].key)
    if date:
        index += 1 + (words[index + 1].key == "of")
    name = words[index].key
    if name in seasons and (
        lead in ("in", "until", "by", "since", "during")
        or (pointers and pointers[0] != "a" and name != "fall")
    ):
        if "all" in pointers or {"last", "previous"} & {*pointers}:
            return TimeWords(
                "", order="" if "all" in pointers else "earlier" * ("previous" in pointers)
            ), index + 1
        if lead or pointers != ["the"]:
            return TimeWords("", month=int(seasons[name]), span=3 * 31 * DAY), index + 1
    if name in lexicon.classes["holiday"] and (lead not in ("", "for", "in", "from") or pointers == ["last"]):
        month, day = map(int, lexicon.classes["holiday"][name].split())
        return TimeWords("", month=month, date=day), index + 1 + (words[index + 1].key == "day")
    if date and pointers == ["the"] and lead == "on" and not date[0].isdecimal() and name not in months:
        following = words[index]
        is_day = following.tag or following.capital
        return (
            (TimeWords("", month=SAME_MONTH, date=int(date[1])), index) if is_day and name != "of" else None
        )
    if name not in months:
        return None
    index += 1
    if not date and (date := _ORDINAL.fullmatch(words[index].key)):
        index += 1
    year = words[index].number if 1500 < (words[index].number or 0) < 3000 else None
    # April, May and June are people too: "a gift for June", "seen by May".
    personal = words[index - 1].first_name or name == "may"
    if not (
        date or year or lead in ("in", "during", "until", "since") or pointers or (lead and not personal)
    ):
        return None
    return TimeWords("", month=int(months[name]), date=date and int(date[1]), year=year), index + bool(year)
