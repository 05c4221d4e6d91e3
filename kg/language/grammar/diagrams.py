"""Sentences that only lay things out: "B is at A's 3 o'clock", "A and B are in a row with A on the left".

Their syntax is loose and their wording varies without end, so they are read by cues. Each thing mentioned is
a figure or a landmark, and the direction words that follow a figure add up to where it lies.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kg.language.grammar.clauses import ClauseParser
from kg.language.grammar.headings import STEP_UNITS, combine, heading_of, relation_of
from kg.language.grammar.syntax import Heading, Phrase
from kg.language.text.morphology import PAST, Word
from kg.relations import OVERLAP, SAME_COLUMN, SAME_ROW

_UP, _DOWN = Heading(0, 1), Heading(0, -1)
_CUES = {
    **dict.fromkeys(["over", "up", "higher", "front", "overhead", "atop", "on top of", "in front of"], _UP),
    **{
        f"{point}ern": heading
        for point in ("north", "south", "east", "west")
        if (heading := heading_of(point))
    },
    **dict.fromkeys(["ahead of", "uppermost", "high"], _UP),
    **dict.fromkeys(["under", "underneath", "beneath", "down", "low", "underside", "behind", "rear"], _DOWN),
}
_HOURS = dict(
    enumerate(
        [
            (0, 1),
            (1, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (1, -1),
            (0, -1),
            (-1, -1),
            (-1, -1),
            (-1, 0),
            (-1, 1),
            (-1, 1),
        ]
    )
)
FILLERS = frozenset(
    [
        *("object", "agent", "point", "item", "position", "place", "spot", "location", "direction"),
        *("side", "corner", "edge", "part", "quadrant", "region", "area", "hand", "angle", "degree"),
        *("gap", "space", "distance", "plane", "line", "row", "column", "level", "axis", "height"),
        *("clock", "clockface", "face", "dial", "hour", "center", "centre", "middle", "o'clock"),
        *("diagonal", "horizontal", "vertical", "parallel", "adjacent", "same", "small", "little"),
        *("slight", "short", "relation", "respect", "view", "perspective", "viewpoint", "labeled"),
        *("labelled", "marked", "named", "called", "next", "close", "opposite", "straight", "due"),
        *("exact", "other", "off-center", "off-centre", "further", "farther", "apart", "square", "cell"),
        *("45-degree", "mark", "end", "half", "neighbour", "neighbor", "way"),
    ]
)
_VERBS = frozenset(
    [
        *("be", "place", "position", "locate", "situate", "sit", "stand", "lie", "rest", "present"),
        *("appear", "find", "set", "put", "hang", "see", "look", "view", "align", "line", "arrange"),
        *("stack", "occupy", "share", "overlap", "coincide", "point", "face", "fall", "offset", "shift"),
        *("have", "stay", "remain", "float"),
    ]
)
_OVER_UNDER = ("over", "under", "beneath", "underneath")
_CLOCKS = frozenset(["o'clock", "clock", "clockface", "dial"])
_LINED = frozenset(["row", "column", "horizontal", "vertical", "overlaps", "overlap", "side by side"])
_TELLING = _CLOCKS | _LINED | {"same", *_OVER_UNDER}
_GOVERNING = frozenset(["of", "to", "from", "than", "as", "relative to", "beside", "near", "above", "below"])
_SAME_SPOT = frozenset(["place", "position", "spot", "location", "point", "cell", "square"])
_LINES = {
    "row": SAME_ROW,
    "horizontal": SAME_ROW,
    "level": SAME_ROW,
    "column": SAME_COLUMN,
    "vertical": SAME_COLUMN,
}


class Placing(NamedTuple):
    """Where a figure lies from a landmark."""

    figure: Phrase
    relation: str
    landmark: Phrase
    distance: int | None = None


@dataclass(slots=True)
class _Figure:
    phrase: Phrase
    landmark: Phrase | None = None
    cues: list[Heading] = field(default_factory=list)
    hours: list[int] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)


class DiagramParser(ClauseParser):
    """Reads a sentence by its cues, if it has nothing else in it."""

    def placings(self) -> list[Placing] | None:
        """What the sentence lays out; None if it is not such a sentence."""
        if not any(map(_may_lay_out, self.words)):
            return None
        keys = {word.text.lower() for word in self.words} | {word.key for word in self.words}
        lettered = (
            len({word.text for at, word in enumerate(self.words) if len(word.text) == 1 and self.is_name(at)})
            > 1
        )
        clocked = bool(keys & _CLOCKS) or any(":00" in key for key in keys)
        clocked = clocked or (lettered and any(_hours_of(key) for key in keys))
        lined = bool(keys & _LINED)
        stacked = any(
            word.key in _OVER_UNDER and ("directly" in keys or following.capital)
            for word, following in pairwise(self.words)
        )
        # Beside "and to the left", a word such as "up" or "beneath" is a direction too.
        self._sideways = "and" in keys and bool(keys & {"left", "right"})
        if not (lettered or clocked or lined or stacked or "same" in keys or any(map(heading_of, keys))):
            return None
        if keys & {"not", "never", "no longer", "or", "nor"} or ("than" in keys and not lettered):
            return None
        self._figures: list[_Figure] = []
        self._pending = _Figure(Phrase("noun"))
        self._named: dict[str, Phrase] = {}
        self._governed = False
        while self.at < self.end:
            if not (self._cue(lettered, clocked) or self._mention(lettered) or self._filler(lettered)):
                return None
        if len(self._named) != 2:
            return None
        return self._directions(lettered) or self._alignment(keys, lettered)

    def _cue(self, lettered: bool, clocked: bool) -> bool:
        word, following = self.word, self.peek()
        figure = self._figures[-1] if self._figures else self._pending
        if word.capital and self.at and len(word.text) > 1:
            return False
        if clocked and (hours := _hours_of(word.key)):
            figure.hours += hours
            self.at += 1
            return True
        number = word.number
        if (number or word.key == "a") and following.lemma in STEP_UNITS and not clocked:
            figure.steps.append(number or 1)
            self.at += 2
            return True
        if number is not None:
            if clocked and 0 < number <= 12:
                figure.hours.append(number)
            self.at += 1
            return (
                clocked or following.lemma == "degree" or following.key == "°" or self._back_to(self.at - 1)
            )
        loose = (
            lettered
            or self._sideways
            or self.words[self.at - 1].key == "directly"
            or (word.key in _OVER_UNDER and following.capital)
        )
        cue = (
            heading_of(word.key) or (loose and (_CUES.get(word.text.lower()) or _CUES.get(word.key))) or None
        )
        if (
            cue is None
            or following.key in ("there", "here")
            or (word.key == "over" and following.key in ("to", "on"))
        ):
            return False
        intensifies = following.key in (
            *("above", "below", "under", "over", "on", "at", "beside", "in front of"),
        )
        if (
            word.key == "right"
            and intensifies
            and self.words[self.at - 1].key not in ("the", "upper", "lower")
        ):
            cue = None
        elif not (following.tag or following.lemma in FILLERS or heading_of(following.key)) and not (
            self.is_name(self.at + 1) or following.verb in _VERBS or word.tag == "preposition"
        ):
            return False
        figure.cues += [cue] if cue else []
        self._governed = word.tag == "preposition"
        self.at += 1
        return True

    def _mention(self, lettered: bool) -> bool:
        start, word = self.at, self.word
        if word.key in ("it", "its", "itself") and self._named:
            self.at += 1
            current = self._figures[-1].phrase if self._figures else None
            others = [phrase for phrase in self._named.values() if phrase is not current]
            if not (self._governed or word.key == "its"):
                return True
            phrase = others[-1] if others else None
        elif lettered:
            phrase = Phrase("name", (word,)) if len(word.text) == 1 and self.is_name(start) else None
            self.at += 1
        elif not self.is_name(start) and (
            self._is_filler(self.at + (word.tag == "determiner")) or word.tag in ("pronoun", "possessive")
        ):
            return False
        else:
            phrase = self._core("subject") if word.tag == "determiner" or self.is_name(start) else None
            if phrase is not None and (not phrase.words or phrase.determiner not in ("", "the", "a", "an")):
                phrase = None
        if phrase is None:
            return self._back_to(start)
        if phrase.determiner == "the" and self.word.tag == "genitive" and self.peek().tag:
            # "The butcher's" is a shop.
            return self._back_to(start)
        phrase = self._named.setdefault(phrase.text.lower(), phrase)
        if self._governed or word.key == "its" or self.word.tag == "genitive":
            (self._figures[-1] if self._figures else self._pending).landmark = phrase
        elif not self._figures:
            self._pending.phrase = phrase
            self._figures.append(self._pending)
        else:
            self._figures.append(_Figure(phrase))
        self._governed = False
        return True

    def _is_filler(self, index: int) -> bool:
        word = self.words[index]
        if self.is_name(index):
            return False
        following = self.words[index + 1]
        ends = (
            bool(following.tag) or following.lemma in FILLERS or following.capital or following.verb in _VERBS
        )
        framing = word.lemma in FILLERS and (
            word.key not in ("clock", "square") or following.key in ("face", ",")
        )
        return word.tag == "number" or heading_of(word.key) is not None or (framing and ends)

    def _filler(self, lettered: bool) -> bool:
        word = self.word
        if word.tag:
            if word.tag in ("possessive", "time", "quote", "question word", "modal") and not lettered:
                return False
        elif not (word.lemma in FILLERS or word.verb in _VERBS):
            if not lettered or self.verb_class(word.verb) not in ("", "other", "stay", "seem"):
                return False
        elif (
            word.forms & PAST
            and word.verb in ("put", "place", "set", "find", "hang", "fall")
            and not lettered
            and not any(before.verb == "be" for before in self.words[max(0, self.at - 2) : self.at])
        ):
            return False
        # "In a row with Q" names the landmark, but "P and Q are in a row with Q on the left" a figure.
        in_line_with = (
            word.key == "with"
            and len(self._named) == 1
            and self.words[self.at - 1].lemma in (*_LINES, "line")
        )
        if word.key in _GOVERNING or in_line_with:
            self._governed = True
        elif word.tag in ("auxiliary", "conjunction", "punctuation") or word.key in ("with", "while"):
            self._governed = False
        self.at += 1
        return True

    def _directions(self, lettered: bool) -> list[Placing] | None:
        first, second = self._named.values()
        steps: list[Heading] = []
        distances: set[int] = set()
        figure = first
        for part in self._figures:
            heading = _by_clock(part.hours) if part.hours else combine(part.cues) if part.cues else None
            if heading is None:
                if part.cues or part.hours:
                    return None
                continue
            if part.landmark is part.phrase or len(set(part.steps)) > 1:
                return None
            figure = figure if steps else part.phrase
            sign = 1 if part.phrase is figure else -1
            steps.append(Heading(sign * heading.east, sign * heading.north, heading.compass))
            distances.update(part.steps)
        anchored = any(part.landmark or part.hours for part in self._figures) or len(self._figures) > 2
        heading = combine(steps) if steps and (lettered or anchored or len(steps) > 1) else None
        if heading is None or len(distances) > 1:
            return None
        return [
            Placing(
                figure,
                relation_of(heading),
                second if figure is first else first,
                max(distances, default=None),
            )
        ]

    def _alignment(self, keys: set[str], lettered: bool) -> list[Placing] | None:
        first, second = self._named.values()
        if any(part.cues or part.hours for part in self._figures):
            return None
        if keys & {"overlaps", "overlap", "coincide", "coincides", "overlapping"}:
            return [Placing(first, OVERLAP, second)]
        lines = {_LINES[key] for key in keys & _LINES.keys()}
        if len(lines) == 1:
            return [Placing(first, lines.pop(), second)]
        people = any(word.first_name for phrase in (first, second) for word in phrase.words)
        if "same" in keys and keys & _SAME_SPOT and not people:
            return [Placing(first, OVERLAP, second)]
        return [] if lettered and keys & {"there", "here"} else None


@lru_cache(maxsize=50_000)
def _may_lay_out(word: Word) -> bool:
    """Whether the word could make its sentence a diagram. Most sentences have none such."""
    is_letter = len(word.text) == 1 and word.text.isalpha() and word.text != "a"
    keys = (word.text.lower(), word.key)
    return is_letter or any(key in _TELLING or ":00" in key or heading_of(key) for key in keys)


def _hours_of(word: str) -> list[int]:
    """The hour that a time on a clock face points to, or the two that it lies between."""
    if time := re.fullmatch(r"(1[0-2]|0?[1-9]):([0-5][0-9])", word):
        return [int(time[1])] if time[2] == "00" else [int(time[1]), int(time[1]) + 1]
    return [12] if word in ("noon", "midday", "midnight") else []


def _by_clock(hours: list[int]) -> Heading | None:
    return combine([Heading(*_HOURS[hour % 12]) for hour in hours])
