"""The six things that an engine can be asked, and the form of its replies.

This is all that exists twice: `kg.search` answers by graph search and `tpr.inference` by tensor algebra.
Everything else, in `kg.plans`, is written once on top. Moments are indices into the timeline, and `end` is
the number of its facts that the question may use.
"""

from collections.abc import Callable, Hashable, Sequence
from sys import maxsize
from typing import Any, Final, Literal, NamedTuple, Protocol

from kg.facts import IN, WITH, Fact
from kg.program import Clause, Program, Triple
from kg.questions import Event, Role
from kg.relations import DIRECTIONS
from kg.timeline import Timeline


def places(fact: Fact) -> bool:
    """Whether the fact starts a new stay of its subject."""
    return fact.relation in (IN, WITH) and not fact.negated and fact.amount is None


def denies(fact: Fact) -> bool:
    """Whether the fact says that its subject is not, or no longer, in a container."""
    return fact.negated and fact.relation == IN and fact.action == "be" and fact.amount is None


def is_timeless(fact: Fact) -> bool:
    """Whether the fact is a plain triple, as walks and rules use."""
    return fact.relation not in (IN, WITH) and not fact.options


class Hop(NamedTuple):
    """A step from one entity to another, by the fact at `moment`.

    Attributes:
        turned: In a walk, the step goes from the fact's object to its subject. In a chain of containers,
            `start` is not in `stop` but lies where `stop` was at that moment.
    """

    start: str
    stop: str
    moment: int
    turned: bool = False


class Locate(NamedTuple):
    """The chain of containers of `subject` once the first `at` facts have happened; gives `Whereabouts`."""

    timeline: Timeline
    subject: str
    at: int
    end: int


class Whereabouts(NamedTuple):
    """A chain of containers, up to the *top*: the first entity whose own container is not known.

    Attributes:
        hops: From the subject outwards. Round a cycle of containers they go at least once, and then stop.
        since: The moment at which the top's present stay began; -1 if it has never moved.
        options: Where the top may be, if an either/or is still open.
        denials: Where members of the chain were said not to be, during their present stays. Those that
            narrow an either/or count even if they come after `at`, as nothing moved in between.
    """

    hops: Sequence[Hop]
    since: int
    options: Sequence[str]
    denials: Sequence[Hop]


class Match(NamedTuple):
    """The facts from moment `start` to before `end` that fit a pattern; gives `Hit`s in time order.

    Attributes:
        event: Its roles and actions must fit; its verb is not looked at.
        want: The role whose filler each hit names.
        among: "placings" keeps the facts that start a stay, and an object then fits any alternative of an
            either/or; "standing" keeps those of them whose subject has not moved again before `end`.
    """

    timeline: Timeline
    event: Event
    want: Role
    start: int
    end: int
    among: Literal["facts", "placings", "standing"] = "facts"
    pick: Literal["all", "first", "last"] = "all"


class Hit(NamedTuple):
    """A fact that fits, and what fills the wanted role."""

    moment: int
    name: str | None


FORWARD: Final = 1
BACKWARD: Final = 2
Links = Callable[[str, bool], int]
"""Given a relation and whether it is negated, the ways that a walk may cross it: FORWARD, BACKWARD or 0."""


def any_direction(relation: str, negated: bool) -> int:
    """The `Links` of a map: each stated direction, either way."""
    return FORWARD | BACKWARD if relation in DIRECTIONS and not negated else 0


Tree = dict[str, Hop]
"""Each entity reached, with the hop that reached it; nearest first."""


class Walk(NamedTuple):
    """Shortest walks from `start`, until `goal` is reached or nothing more is; gives a `Tree`.

    Of equally short ways into an entity, the latest fact is taken. A goal that is the start seeks a cycle.
    """

    timeline: Timeline
    start: str
    links: Links
    end: int
    goal: str | None = None
    most_hops: int = maxsize


class Offset(NamedTuple):
    """Positions on a grid around `origin`, a direction with no distance being one step; gives a `Layout`."""

    timeline: Timeline
    origin: str
    end: int
    most_hops: int = maxsize


class Layout(NamedTuple):
    """Positions as (east, north), the walks that gave them, and the facts that they do not satisfy.

    Only the facts of entities nearer than `most_hops` are tested.
    """

    positions: dict[str, tuple[int, int]]
    tree: Tree
    clashes: list[int]


class Derive(NamedTuple):
    """What the timeless facts, the `given` triples and the rules yield; gives `Consequences`.

    Attributes:
        subject, object: None is a variable.
    """

    timeline: Timeline
    program: Program
    given: tuple[Triple, ...]
    end: int
    subject: str | None
    relation: str
    object: str | None

    @property
    def premises_key(self) -> Hashable:
        """Equal for requests that reason from the same facts and rules, and so can share their work."""
        return self.timeline, self.program, id(self.given), self.end


class Reason(NamedTuple):
    """Why a triple holds: by a clause, else by the fact at `moment`, else because it was given."""

    triple: Triple
    moment: int = -1
    clause: Clause | None = None
    premises: Sequence[Hashable] = ()


class Consequences(NamedTuple):
    """The (subject, object) pairs that hold, each with a handle that `reason` explains."""

    pairs: dict[tuple[str, str], Any]
    reason: Callable[[Any], Reason]


class Reach(NamedTuple):
    """`Derive` in bulk, for a relation that is the transitive closure of stated ones; gives `Reached`.

    Attributes:
        sources: Those relations, each with whether it is reversed.
        goals: For each start, the one entity that is asked about; None to find them all.
        backwards: Find what reaches each start. Only without goals.
    """

    timeline: Timeline
    sources: tuple[tuple[str, bool], ...]
    end: int
    starts: Sequence[str]
    goals: Sequence[str] | None
    backwards: bool


class Reached(NamedTuple):
    """For each start of a `Reach`, how many entities it reaches, and their names."""

    counts: Sequence[int]
    names: Callable[[int], list[str]]


Request = Locate | Match | Walk | Offset | Derive | Reach


class Solver(Protocol):
    """Answers requests in batches."""

    def solve(self, requests: Sequence[Request]) -> list[Any]:
        """The reply to each request."""


class Engine(Solver, Protocol):
    """Keeps what it built for a timeline until told to forget it."""

    def keep_only(self, timelines: set[Timeline]) -> None:
        """Forget all other timelines."""
