"""Questions that are made of other questions. `kg.plans.compounds` and `kg.plans.lists` answer them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Literal

from kg.graph import StoryGraph
from kg.questions import Question
from kg.rules import Rule


@dataclass(frozen=True, slots=True)
class OwnerOf(Question):
    """Whose bag is the heaviest? The owner of what answers the inner question."""

    question: Question


@dataclass(frozen=True, slots=True)
class NumberOf(Question):
    """How many children has Ola? The length of the list that answers the inner question."""

    question: Question


@dataclass(frozen=True, slots=True)
class AllOf(Question):
    """Are Ola and Kit in the den? Each part is a yes/no question."""

    parts: tuple[Question, ...]


@dataclass(frozen=True, slots=True)
class Opposite(Question):
    """Is Ola not in the den? Yes and no change places."""

    question: Question


@dataclass(frozen=True, slots=True)
class Partly(Question):
    """A question that asks more than `question` does. Its answer is at most likely.

    Attributes:
        ignored: The words that `question` leaves out. A yes stands only if its proof's sentences have them.
    """

    question: Question
    ignored: str


@dataclass(frozen=True, slots=True)
class Reckoning(Question):
    """Arithmetic on the counts that `parts` ask for.

    Attributes:
        operation: "sum", with `number` added; "difference", the first less the second; "most" or "fewest",
            answered by one of `choices`; or "equals" or "at least", which test that difference, or the one
            count, against `number`.
    """

    operation: Literal["sum", "difference", "most", "fewest", "equals", "at least"]
    parts: tuple[Question, ...]
    number: int = 0
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Assuming(Question):
    """A question that was read on a guess, so that its answer is at most likely."""

    question: Question
    guess: str


@dataclass(frozen=True, slots=True)
class Somebody(Question):
    """Who was offered it? An inner answer that is a thing or a place is at most likely."""

    question: Question


@dataclass(frozen=True, slots=True)
class Otherwise(Question):
    """Several readings of one question, the closest first. The first that the story settles answers."""

    parts: tuple[Question, ...]


@dataclass(frozen=True, slots=True)
class Cases(Question):
    """Where is the person who has the key? `question` finds one of `names`, whose part answers."""

    question: Question
    names: tuple[str, ...]
    parts: tuple[Question, ...]


@dataclass(frozen=True, slots=True)
class Which(Question):
    """Who is not in the den? Is it red or blue? The answer lists the choices whose yes/no part gives yes.

    Attributes:
        empty: The answer if each gives no.
        by_elimination: If none gives yes, those that are not ruled out are the likely answer.
    """

    choices: tuple[str, ...]
    parts: tuple[Question, ...]
    empty: str = "nobody"
    by_elimination: bool = False


@dataclass(frozen=True, slots=True)
class Exists(Question):
    """Does anyone have the key? Yes if the inner question is answered by a name, no if by nobody."""

    question: Question


@dataclass(frozen=True, slots=True)
class Merged(Question):
    """What do Ola and Kit have? The answers to all the parts, as one list."""

    parts: tuple[Question, ...]


@dataclass(frozen=True, slots=True)
class Among(Question):
    """Which tools has Ola? The inner answer, with only `names` kept in it or, with `excluded`, left out."""

    question: Question
    names: tuple[str, ...]
    excluded: bool = False


@dataclass(frozen=True, slots=True)
class Nth(Question):
    """Who had it second? One item of the inner answer, counted from 0; -1 is the last."""

    question: Question
    index: int


@dataclass(frozen=True, slots=True)
class Precedes(Question):
    """Did Ola have it before Kit? Whether `first` comes before `second` in the inner answer."""

    question: Question
    first: str
    second: str


@dataclass(frozen=True, slots=True)
class Tally(Question):
    """How many legs has Pip? The number in an inner answer such as "8 leg". `noun`, if any, must end it."""

    question: Question
    noun: str = ""


@dataclass(frozen=True, slots=True)
class Surely(Question):
    """Must it be in the den? "Maybe" is no."""

    question: Question


@dataclass(frozen=True, slots=True)
class Adjacent(Question):
    """Who borrowed it before Kit? The item of the inner answer that is next to `other`."""

    question: Question
    other: str
    side: Literal["before", "after"]


@dataclass(frozen=True, slots=True)
class Bridged(Question):
    """A question that, if unsettled, is asked again with the rules that join one wording to another.

    Attributes:
        bridges: Gives those rules for a question and a story.
    """

    question: Question
    bridges: Callable[[Question, StoryGraph], list[Rule]]


def parts_of(value: object) -> Iterator[object]:
    """A question, the questions inside it, and all their names and words."""
    yield value
    if isinstance(value, tuple):
        for part in value:
            yield from parts_of(part)
    elif is_dataclass(value):
        for field in fields(value):
            yield from parts_of(getattr(value, field.name))
