"""Answers, and the steps that prove them."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Protocol

from kg.rules import Atom

Status = Literal["proved", "likely", "unknown", "conflict"]


class Step(NamedTuple):
    """One step of a proof. `str(step)` says it in words.

    Attributes:
        rule: "stated" for a fact as told, else the name of the inference.
        premises: Conclusions of earlier steps.
        sentences: The sentences that this step itself uses.
        assumption: What the step takes for granted, in words.
        guessed: Whether that assumption makes the answer only likely.
        words: The conclusion in English.
        moves: For a step on a grid, the displacements that it adds up, as (east, north).
    """

    rule: str
    premises: tuple[Atom, ...]
    conclusion: Atom
    sentences: tuple[int, ...] = ()
    assumption: str = ""
    guessed: bool = False
    words: str = ""
    moves: tuple[tuple[int, int], ...] = ()

    def __str__(self) -> str:
        notes = [] if self.rule == "stated" and self.sentences else [self.rule]
        if self.sentences:
            notes.append(f"sentence{'s' * (len(self.sentences) > 1)} {', '.join(map(str, self.sentences))}")
        if self.assumption:
            notes.append(f"assuming {self.assumption}")
        return f"{'' if self.rule in ('stated', 'given') else 'so '}{self.words} ({'; '.join(notes)})"


def support(proof: Iterable[Step]) -> tuple[int, ...]:
    """The numbers of the sentences that a proof uses, in order."""
    return tuple(sorted({number for step in proof for number in step.sentences}))


class Clash(NamedTuple):
    """Sentences that cannot all be true, and why."""

    support: tuple[int, ...]
    message: str
    proof: tuple[Step, ...]


class Reply(Protocol):
    """What a reasoned answer and a learned guess both have."""

    @property
    def question(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def status(self) -> Status: ...
    @property
    def support(self) -> tuple[int, ...]: ...
    @property
    def alternatives(self) -> tuple[str, ...]: ...
    @property
    def unread(self) -> tuple[int, ...]: ...
    @property
    def checked(self) -> bool: ...
    @property
    def message(self) -> str: ...


def json_line(story: str, reply: Reply, **more: object) -> dict[str, Any]:
    """The line that `--json` writes, with any further fields before the message."""
    line = {
        "story": story,
        "question": reply.question,
        "answer": reply.text,
        "status": reply.status,
        "support": list(reply.support),
        "alternatives": list(reply.alternatives),
        "unread": list(reply.unread),
        "checked": reply.checked,
        **more,
    }
    return {**line, "message": reply.message} if reply.message else line
