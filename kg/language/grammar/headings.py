"""Direction words: "north-east of", "to the upper left of", "three steps south of"."""

from typing import Final

from kg.language.grammar.syntax import Heading
from kg.language.text.morphology import Word
from kg.relations import COMPASS, OVERLAP, PICTURE

_COMPASS_POINTS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}
_SIDES = {
    **dict.fromkeys(["left", "lefthand", "leftward", "leftwards", "leftmost"], (-1, 0)),
    **dict.fromkeys(["right", "righthand", "rightward", "rightwards", "rightmost"], (1, 0)),
    **dict.fromkeys(["above", "upper", "top", "topmost", "upward", "upwards"], (0, 1)),
    **dict.fromkeys(["below", "lower", "bottom", "downward", "downwards"], (0, -1)),
}
STEP_UNITS: Final = frozenset(
    [
        *("step", "pace", "block", "mile", "kilometre", "kilometer", "km", "metre", "meter", "yard"),
        *("foot", "unit", "square", "space", "cell", "place", "position", "door", "floor", "row"),
        *("column", "spot", "tile", "league"),
    ]
)
_INTENSIFIERS = frozenset(
    ["due", "directly", "just", "immediately", "straight", "somewhere", "far", "further"]
)
OPENERS: Final = _INTENSIFIERS | {"to", "on", "at", "in"}
"""With numbers and direction words, the words that a direction phrase can start with."""


def _direction_words() -> dict[str, Heading]:
    words = {word: Heading(*step) for word, step in _SIDES.items()}
    points = dict(_COMPASS_POINTS)
    for vertical in ("north", "south"):
        for horizontal in ("east", "west"):
            points[vertical + horizontal] = (points[horizontal][0], points[vertical][1])
    for point, step in points.items():
        words.update({point + ending: Heading(*step, True) for ending in ("", "ward", "wards", "ern")})
    return words


_WORDS = _direction_words()
_RELATIONS = {
    **{(*step, True): relation for relation, step in COMPASS.items()},
    **{(*step, False): relation for relation, step in PICTURE.items()},
}


def heading_of(key: str) -> Heading | None:
    """The direction that one word gives: "north", "bottom-left"."""
    if "-" not in key:
        return _WORDS.get(key)
    parts = [_WORDS.get(part) for part in key.split("-") if part not in ("hand", "side")]
    return combine([part for part in parts if part]) if parts and all(parts) else None


def has_direction(words: list[Word]) -> bool:
    """Whether any of the words may give a direction."""
    keys = [word.key for word in words]
    return not _WORDS.keys().isdisjoint(keys) or "-" in "".join(keys)


def combine(headings: list[Heading]) -> Heading | None:
    """The direction that several words give together; None if they contradict each other."""
    easts = {heading.east for heading in headings} - {0}
    norths = {heading.north for heading in headings} - {0}
    if len(easts) > 1 or len(norths) > 1:
        return None
    return Heading(sum(easts), sum(norths), any(heading.compass for heading in headings))


def relation_of(heading: Heading) -> str:
    """The relation of `kg.relations` for a direction."""
    return _RELATIONS.get(heading[:3], OVERLAP)


def match_heading(words: list[Word], index: int) -> tuple[Heading, int, bool] | None:
    """The direction phrase at `index`, where it ends, and whether a landmark should follow."""
    if words[index].key == "left" and words[index - 1].key in (
        "nothing",
        "none",
        "little",
        "anything",
        "much",
    ):
        return None
    distance = None
    if (words[index].number or words[index].key in ("a", "an")) and words[index + 1].lemma in STEP_UNITS:
        distance, index = words[index].number or 1, index + 2
    index += words[index].key in _INTENSIFIERS or (
        words[index].key == "right" and words[index + 1].key in _SIDES
    )
    framed = words[index].key in ("to", "on", "at", "in") and words[index + 1].key == "the"
    index += 2 * framed
    start = index
    parts = []
    while (part := heading_of(words[index].key)) and index < start + 2:
        parts.append(part)
        index += 1
    heading = combine(parts) if parts else None
    if heading is None:
        return None
    heading = heading._replace(distance=distance)
    if words[index - 1].key in ("above", "below"):
        return heading, index, True
    for filler in ("hand", "side"):
        index += words[index].key == filler
    has_landmark = words[index].key == "of" or (words[index].key == "from" and heading.compass)
    if not heading.compass and (not heading.east or not (framed or has_landmark)):
        return None
    if not has_landmark and not words[index].tag and not (words[index].known_verb or words[index].capital):
        return None
    if not has_landmark and framed and words[index].noun:
        return None
    return heading, index + has_landmark, has_landmark
