"""What can be asked. The reader turns English into these; `kg.plans` has a plan for each.

`kg.compounds` has the questions that are made of these.
Names are those of the story's entities. A name that the story never mentions is allowed, and unknown.
"""

from dataclasses import dataclass
from typing import Literal

from kg.facts import Action, Sort
from kg.rules import Atom

Role = Literal["subject", "object", "agent", "source"]


@dataclass(frozen=True, slots=True)
class Event:
    """A pattern over facts, with the roles of `Fact`. What is left empty fits anything.

    Attributes:
        verb: Preferred, not required: "Who gave" is met by "handed" unless some fit says "gave".
        exact: The verb is required: "Who won the cup" is not met by "picked up".
    """

    subject: str | None = None
    relation: str | None = None
    object: str | None = None
    agent: str | None = None
    source: str | None = None
    actions: tuple[Action, ...] = ()
    verb: str = ""
    exact: bool = False


@dataclass(frozen=True, slots=True)
class During:
    """A stretch of the story's clock, as in `Time`: "on Tuesday", "at 4 pm"."""

    clock: float
    span: float


@dataclass(frozen=True, slots=True)
class Around:
    """Just before or just after the latest event that fits: "before Bashir bought it"."""

    event: Event
    side: Literal["before", "after"]


When = During | Around | Literal["start", "now"]


@dataclass(frozen=True, slots=True)
class Question:
    """The base of all questions."""


@dataclass(frozen=True, slots=True)
class WhereIs(Question):
    """Where is X? `level` is "place" for "which room", and "container" for "what is X in"."""

    subject: str
    when: When = "now"
    level: Literal["any", "place", "container"] = "any"


@dataclass(frozen=True, slots=True)
class AdjacentStop(Question):
    """Where was X before (or after) the garden?"""

    subject: str
    place: str
    side: Literal["before", "after"] = "before"


@dataclass(frozen=True, slots=True)
class IsIn(Question):
    """Is X in the garden? Does Ola have X?

    Attributes:
        could: An open either/or gives yes.
        sort: What the wording takes the container for, in case the story does not mention it.
    """

    subject: str
    container: str
    when: When = "now"
    could: bool = False
    sort: Sort = "place"


@dataclass(frozen=True, slots=True)
class Visited(Question):
    """Has X been in the garden? With `before`: was it there before it was at that other place?"""

    subject: str
    place: str
    before: str | None = None


@dataclass(frozen=True, slots=True)
class Together(Question):
    """Is X with Y? Are they in the same place?"""

    subject: str
    other: str
    when: When = "now"


@dataclass(frozen=True, slots=True)
class WhoHas(Question):
    """Who has X?"""

    subject: str
    when: When = "now"


@dataclass(frozen=True, slots=True)
class AdjacentHolder(Question):
    """Who had X before (or after) Ola?"""

    subject: str
    holder: str
    side: Literal["before", "after"] = "before"


@dataclass(frozen=True, slots=True)
class WhoOwns(Question):
    """Whose is X? With `owner`: does that person own X?"""

    subject: str
    when: When = "now"
    owner: str | None = None


@dataclass(frozen=True, slots=True)
class Contents(Question):
    """What is Ola carrying? Who is in the den? How many coins has Ola?

    Attributes:
        people: List people, not things.
        count: Give their number.
        kind: Only what has this name, head noun or kind, in the singular.
    """

    container: str
    when: When = "now"
    people: bool = False
    count: bool = False
    kind: str | None = None


@dataclass(frozen=True, slots=True)
class WhoDid(Question):
    """Who gave the pen to Kit? What did Ola give? The answer fills `role` in the event.

    Attributes:
        pick: Which of several events answers; "all" lists them, and "count" counts what they moved.
        during: Only the events of that time count.
    """

    event: Event
    role: Role
    pick: Literal["last", "first", "all", "count"] = "last"
    during: During | None = None


@dataclass(frozen=True, slots=True)
class Happened(Question):
    """Did Ola give Kit the pen? With `before`: did that happen before this other event?"""

    event: Event
    before: Event | None = None
    during: During | None = None


@dataclass(frozen=True, slots=True)
class Thwarted(Question):
    """Did it happen? No if the story tells that something of the kind did not; it is never yes."""

    event: Event


@dataclass(frozen=True, slots=True)
class Why(Question):
    """Why did Ola go to the den? What for? With `negated`: why did she not?"""

    event: Event
    negated: bool = False


@dataclass(frozen=True, slots=True)
class WhereNext(Question):
    """Where will Ola go?"""

    subject: str


@dataclass(frozen=True, slots=True)
class Holds(Question):
    """Is it true that ...? With `generic`, the subject is a kind: "Can trolls swim?"."""

    atom: Atom
    generic: bool = False


@dataclass(frozen=True, slots=True)
class Fill(Question):
    """What is Ola afraid of? Who is red? The atom has one variable, whose value is the answer."""

    atom: Atom
    generic: bool = False


@dataclass(frozen=True, slots=True)
class Attribute(Question):
    """What colour is Ola? `values` are the adjectives that would answer; others of its kind may tell."""

    subject: str
    values: frozenset[str]
    generic: bool = False


@dataclass(frozen=True, slots=True)
class Compare(Question):
    """Is A bigger than B? With `choose`: which of the two is (or, with "less", is not)?"""

    subject: str
    relation: str
    other: str
    choose: Literal["more", "less"] | None = None


@dataclass(frozen=True, slots=True)
class Extreme(Question):
    """Who is the tallest (or, with `least`, the shortest)? `relation` is a comparison or a direction.

    Attributes:
        among: By default, all on that scale.
        skip: How many to pass over from that end: 1 for "the second tallest". None asks for the middle one.
    """

    relation: str
    least: bool = False
    among: tuple[str, ...] = ()
    skip: int | None = 0


@dataclass(frozen=True, slots=True)
class Ranking(Question):
    """All on a scale in order, from the most (or the `least`). With `subject`: its position, as "third"."""

    relation: str
    least: bool = False
    subject: str | None = None


@dataclass(frozen=True, slots=True)
class Beyond(Question):
    """Who is taller (or, with `less`, shorter) than Ola? With `nearest`, only the next one."""

    relation: str
    other: str
    less: bool = False
    nearest: bool = False


@dataclass(frozen=True, slots=True)
class LiesToward(Question):
    """Is A north of B? `direction` is a key of `DIRECTIONS`."""

    subject: str
    direction: str
    other: str


@dataclass(frozen=True, slots=True)
class Neighbour(Question):
    """What is north of B? With `converse`: what is B north of?"""

    relation: str
    other: str
    converse: bool = False


@dataclass(frozen=True, slots=True)
class Between(Question):
    """What lies between A and B?"""

    subject: str
    other: str


@dataclass(frozen=True, slots=True)
class Bearing(Question):
    """Where does A lie from B? `words` picks north-east or upper-right; by default, as the story does."""

    subject: str
    other: str
    words: Literal["compass", "picture"] | None = None


@dataclass(frozen=True, slots=True)
class Directions(Question):
    """How do you go from the first stop to the last, by way of those between?"""

    stops: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Kinship(Question):
    """What is A to B? With `word`, as in `kg.relations`: is A that relative of B?

    The word "relative" asks whether they are related at all.
    """

    subject: str
    other: str
    word: str | None = None


@dataclass(frozen=True, slots=True)
class Relative(Question):
    """Who is B's aunt? With `wants`: how many aunts has B, or has B any?"""

    word: str
    other: str
    wants: Literal["names", "count", "any"] = "names"


@dataclass(frozen=True, slots=True)
class WhenDid(Question):
    """When did Ola go to the den? The answer is the story's own time words, unless they are relative.

    Attributes:
        unit: "day" or "time", if the question asks for one of those.
        midnight, monday: The start of some day and of some Monday, if the story names hours and weekdays.
    """

    event: Event
    unit: str = ""
    midnight: float | None = None
    monday: float | None = None


@dataclass(frozen=True, slots=True)
class HowLong(Question):
    """How long was Ola in the den?"""

    subject: str
    place: str


@dataclass(frozen=True, slots=True)
class Stops(Question):
    """Where has X been? The places in the order of time, with any repeats if `repeats`."""

    subject: str
    repeats: bool = False


@dataclass(frozen=True, slots=True)
class Holders(Question):
    """Who has had X? The people in the order of time, with any repeats if `repeats`."""

    subject: str
    repeats: bool = False


@dataclass(frozen=True, slots=True)
class Owners(Question):
    """Who has owned X? The people in the order of time."""

    subject: str


@dataclass(frozen=True, slots=True)
class Sometime(Question):
    """Was X in the den, or did Ola have it, at some time on Monday?"""

    subject: str
    container: str
    during: During


@dataclass(frozen=True, slots=True)
class WhereMightBe(Question):
    """Where could X be? The alternatives that are still open."""

    subject: str


@dataclass(frozen=True, slots=True)
class Company(Question):
    """Who is with Ola?"""

    subject: str
    when: When = "now"


@dataclass(frozen=True, slots=True)
class Belongings(Question):
    """What does Ola own?"""

    owner: str


@dataclass(frozen=True, slots=True)
class Feature(Question):
    """What colour is Ola's badge, if all that is known is that people like her have or wear "a red badge"?"""

    owner: str
    noun: str
    values: frozenset[str]
    generic: bool = False


@dataclass(frozen=True, slots=True)
class InState(Question):
    """Is the door open? The latest word on the adjective, or on one of its `rivals`, decides."""

    subject: str
    adjective: str
    rivals: frozenset[str] = frozenset()
