"""Composing kin relations: their moves are strung together, and shortened wherever two of them allow."""

from typing import Final, NamedTuple

_SHORTER: Final = {
    "UD": ("B", ""),
    "BB": ("B", ""),
    "BU": ("U", ""),
    "DB": ("D", ""),
    "DU": ("S", "the parents of a child are married"),
    "US": ("U", "a parent's spouse is a parent"),
    "SD": ("D", "a spouse's child is one's own"),
    "SS": ("", "nobody has two spouses"),
}
_MAY_RETURN: Final = ("UD", "BB", "DU")
"""Pairs of moves that can end at the person that they began with."""
_MOST_LINES: Final = 16


class Person(NamedTuple):
    """Someone that a move starts or ends at. "Grandmother" passes through a parent with no name."""

    is_named: bool = False
    gender: str | None = None

    def could_be(self, other: "Person") -> bool:
        """Whether the two might be one and the same."""
        differ = None not in (self.gender, other.gender) and self.gender != other.gender
        return not (self.is_named and other.is_named) and not differ


class Line(NamedTuple):
    """One way that a relative may be reached: the moves, who each one starts from, and what is assumed."""

    moves: str = ""
    starts: tuple[Person, ...] = ()
    guesses: tuple[str, ...] = ()


def extend(lines: list[Line], moves: str, start: Person, stop: Person, guess: str = "") -> list[Line]:
    """The ways to go on by one stated relation, the likeliest first."""
    people = [start, *[Person()] * (len(moves) - 1), stop]
    if guess:
        lines = [line._replace(guesses=(*line.guesses, guess)) for line in lines]
    for index, move in enumerate(moves):
        lines = [after for line in lines for after in _push(line, move, *people[index : index + 2])]
    return lines[:_MOST_LINES]


def _push(line: Line, move: str, start: Person, stop: Person) -> list[Line]:
    moves, starts, guesses = line
    likelier: list[Line] = []
    rarer: list[Line] = []
    while move and moves[-1:] + move in _SHORTER:
        pair, start = moves[-1] + move, starts[-1]
        moves, starts = moves[:-1], starts[:-1]
        if pair in _MAY_RETURN and start.could_be(stop):
            if pair == "DU" and start.gender is not None and start.gender == stop.gender:
                return [
                    *likelier,
                    Line(moves, starts, (*guesses, "a child has one mother and one father")),
                    *rarer,
                ]
            # An unnamed parent of one's child is likelier oneself than one's spouse.
            (likelier if pair == "DU" else rarer).append(Line(moves, starts, guesses))
        move, guess = _SHORTER[pair]
        guesses += (guess,) if guess else ()
    return [*likelier, Line(moves + move, starts + (start,) * len(move), guesses), *rarer]
