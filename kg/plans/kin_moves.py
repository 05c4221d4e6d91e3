"""Composing kin relations. Their moves are strung together, and an engine shortens the string by rule.

What the next person is to the first follows from what the last one is: a parent's child is a sibling. The
plan itself only keeps track of who might be whom, since a relative with no name may be someone met before.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from kg.kin_words import NO_MOVE, SHORTER
from kg.plans.running import Plan
from kg.plans.scene import Scene
from kg.primitives import Consequences, Derive
from kg.program import Program
from kg.rules import Atom, Rule, X, Y

_LEADS_TO: Final = "leads to"
"""The subject is a move, and the object a position on the walk."""
_PROGRAM: Final = Program(
    [
        Rule((Atom(pair[0], _LEADS_TO, X), Atom(X, pair[1], Y)), Atom(shorter, _LEADS_TO, Y), "kinship")
        for pair, (shorter, _) in SHORTER.items()
    ]
)
_MAY_RETURN: Final = ("UD", "BB", "DU")
"""Pairs of moves that can end at the person that they began with."""
_MOST_LINES: Final = 16
_MOVES_AT_ONCE: Final = 32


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

    def assuming(self, guess: str) -> "Line":
        """The same line with one more assumption, unless that is empty or made already."""
        return self._replace(guesses=(*self.guesses, guess)) if guess and guess not in self.guesses else self


def compose(scene: Scene, moves: str, people: Sequence[Person]) -> Plan[list[Line]]:
    """The shortest forms of a walk, the likeliest first. `people` are those before and after each move."""
    lines = [Line()]
    derived: dict[tuple[str, int], str] = {}
    for at, move in enumerate(moves):
        longer = []
        for line in lines:
            last = line.moves[-1:]
            if last + move in SHORTER and (last, at) not in derived:
                derived |= yield from _derive(scene, last, moves, at)
            if last + move in SHORTER and (last, at) in derived:
                longer += _shortened(line, move, derived[last, at], people[at + 1])
            else:
                longer.append(Line(line.moves + move, (*line.starts, people[at]), line.guesses))
        lines = longer[:_MOST_LINES]
    return lines


def _derive(scene: Scene, last: str, moves: str, start: int) -> Plan[dict[tuple[str, int], str]]:
    """Run the rules along the walk while one applies. For a move and the position it has led to, the next."""
    ahead = range(start, min(start + _MOVES_AT_ONCE, len(moves)))
    given = ((last, _LEADS_TO, str(start)), *[(str(at), moves[at], str(at + 1)) for at in ahead])
    found: Consequences = yield Derive(scene.timeline, _PROGRAM, given, 0, None, _LEADS_TO, None)
    # With crosstalk, the tensor engine may give any symbol for a move.
    reached = {at: move for move, at in found.pairs if move in (*"UDBS", NO_MOVE)}
    return {
        (reached[str(at)], at): reached[str(at + 1)]
        for at in ahead
        if str(at) in reached and str(at + 1) in reached
    }


def _shortened(line: Line, move: str, shorter: str, stop: Person) -> list[Line]:
    """The line with `shorter` for its last move and this one; and with neither, if they may lead back."""
    pair, start = line.moves[-1] + move, line.starts[-1]
    back = Line(line.moves[:-1], line.starts[:-1], line.guesses)
    onward = back if shorter == NO_MOVE else line._replace(moves=back.moves + shorter)
    onward = onward.assuming(SHORTER[pair][1])
    if pair not in _MAY_RETURN or not start.could_be(stop):
        return [onward]
    if pair != "DU":
        return [onward, back]
    if start.gender is not None and start.gender == stop.gender:
        return [back.assuming("a child has one mother and one father")]
    # An unnamed parent of one's child is likelier oneself than one's spouse.
    return [back, onward]
