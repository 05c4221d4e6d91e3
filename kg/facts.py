"""What a story states: typed facts, and the sorts of the things that they are about."""

from typing import Final, Literal, NamedTuple

Sort = Literal["person", "place", "thing"]
"""A person is anything that acts, animals too. A thing can be carried, or is furniture or a vehicle."""

Action = Literal["be", "go", "take", "give", "put", "drop", "send", "sell"]

IN: Final = "in"
"""The subject is in, on, at or held by the object. With no object it has gone nobody knows where."""
WITH: Final = "with"
"""The subject is wherever the object is at that moment, and stays there when the object moves on."""
BELONGS_TO: Final = "belongs to"
IS: Final = "is"
"""The object is an adjective."""
IS_A: Final = "is a"
"""The object is a kind, in the singular."""
GENDER: Final = "gender"
"""The object is "female" or "male"."""

INVOLVED: Final = "this long sentence means what it was read to mean"
"""The guess in a fact whose reading is in doubt only because its sentence is long."""

HANDS_ON: Final = frozenset({"take", "give", "put", "drop"})
"""Actions whose agent, thing and destination are all in one place."""


class Time(NamedTuple):
    """When a fact holds. Facts are ordered by `clock`, then by the order of telling.

    Attributes:
        clock: Minutes on the story's own clock, whose zero is arbitrary.
        span: How many minutes the time words cover: 1440 for "on Monday", 0 if there are none.
        words: The time words as told.
        before: The index of a fact, told earlier, that this one comes just before ("before that").
            It overrides `clock`.
    """

    clock: float = 0.0
    span: float = 0.0
    words: str = ""
    before: int | None = None


UNTIMED: Final = Time()


class Fact(NamedTuple):
    """One stated fact, as `subject relation object` with the roles of the event that brought it about.

    | Sentence                     | subject | relation | object | action | agent | source |
    |------------------------------|---------|----------|--------|--------|-------|--------|
    | Ola went to the den.         | Ola     | in       | den    | go     | Ola   |        |
    | Ola took the pen from Kit.   | pen     | in       | Ola    | take   | Ola   | Kit    |
    | Ola gave the pen to Kit.     | pen     | in       | Kit    | give   | Ola   | Ola    |
    | Ola put the pen in the box.  | pen     | in       | box    | put    | Ola   | Ola    |
    | Ola dropped the pen.         | pen     | with     | Ola    | drop   | Ola   | Ola    |
    | Ola has the pen.             | pen     | in       | Ola    | be     |       |        |
    | Ola left.                    | Ola     | in       |        | go     | Ola   |        |
    | The pen is bigger than ...   | pen     | bigger than | ... | be     |       |        |
    | Ola sees Kit.                | Ola     | see      | Kit    | be     |       |        |

    A sale is two facts with the action `sell`, one `in` and one `belongs to`. `kg.relations` has the
    relations of space, comparison and kinship. Any other string is a relation with no built-in meaning.

    Attributes:
        verb: The lemma of the verb as told, with its particle: "lend", "pick up".
        options: For an either/or, the alternatives to `object`.
        amount: How many of the subject ("three coins"), or how many steps in a direction. A counted
            fact moves a part of a stock; it does not place the subject as a whole.
        negated: With the action `be`, the fact is false from now on. With another, the event did not happen.
        reason: The motive or purpose that the story gives: "hungry", "spanner".
        guess: The assumption that the reading rests on, in words; an answer that uses it is only likely.
        context: Earlier sentences that the reading needs, such as the one that a pronoun points to.
        sentence: The number of the sentence that states it; 0 if it came from no sentence.
    """

    subject: str
    relation: str
    object: str | None = None
    action: Action = "be"
    agent: str | None = None
    source: str | None = None
    verb: str = ""
    options: tuple[str, ...] = ()
    amount: int | None = None
    negated: bool = False
    reason: str = ""
    guess: str = ""
    context: tuple[int, ...] = ()
    time: Time = UNTIMED
    sentence: int = 0
