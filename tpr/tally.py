"""The results of scoring or auditing: plain data, which can come back from a worker."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kg import StoryKGError
from kg.corpora import Line, UnreadSummary


class Verdict(NamedTuple):
    """One label, set beside our answer.

    Attributes:
        outcome: From scoring, "correct", "unknown" or "wrong"; from an audit, the finding.
        answer: The answer's `to_dict()`.
        rival: The same for the graph engine, if the engines disagree.
        sentences: In an audit, the text of each sentence that the answer rests on or doubts.
        proof: In an audit, the steps in words.
    """

    source: str
    line: int
    label: str
    outcome: str
    reading: str
    answer: dict[str, Any]
    rival: dict[str, Any] | None = None
    sentences: tuple[tuple[int, str], ...] = ()
    proof: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The answer's line of JSON, with the label and where it stands."""
        place = {"file": self.source, "line": self.line, "reading": self.reading}
        return self.answer | {"label": self.label} | place | ({"rival": self.rival} if self.rival else {})


@dataclass
class Tally:
    """The counts for a part of a file, a file or a corpus. They add up.

    Attributes:
        outcomes: How many labels had each outcome. Those of malformed stories are "skipped",
            and each such story counts for at least one.
        unlabelled: How many questions have no label. They are not answered.
        faults: How many stories or files were malformed.
        disagreements: How often the two engines differed.
        symbols: The most symbols in one story; counted only with `dim`.
        characters: How much of the file was read.
    """

    outcomes: Counter[str] = field(default_factory=Counter)
    readings: set[str] = field(default_factory=set)
    unread: UnreadSummary = field(default_factory=UnreadSummary)
    unlabelled: int = 0
    faults: int = 0
    disagreements: int = 0
    symbols: int = 0
    characters: int = 0

    @property
    def questions(self) -> int:
        """How many questions have a label."""
        return self.outcomes.total()

    @property
    def correct(self) -> int:
        """How many labels accept our answer."""
        return self.outcomes["correct"]

    @property
    def accuracy(self) -> float:
        """The share of labels that accept our answer, from 0 to 1."""
        return self.correct / max(self.questions, 1)

    def add(self, other: "Tally") -> None:
        """Count in another tally."""
        self.outcomes.update(other.outcomes)
        self.readings |= other.readings
        self.unread.add(other.unread)
        self.unlabelled += other.unlabelled
        self.faults += other.faults
        self.disagreements += other.disagreements
        self.symbols = max(self.symbols, other.symbols)
        self.characters += other.characters


@dataclass
class Batch:
    """The results for one part of a file.

    Attributes:
        verdicts: Those that were asked for, and any on which the engines disagree, in the file's order.
        errors: What is wrong with each malformed story, or with the file.
        corrected: The part's text with its labels corrected, if an audit was asked for that.
        cut_short: The rest of the file could not be read.
    """

    source: str
    tally: Tally = field(default_factory=Tally)
    verdicts: list[Verdict] = field(default_factory=list)
    errors: list[StoryKGError] = field(default_factory=list)
    corrected: str = ""
    cut_short: bool = False

    def skip(self, error: StoryKGError, questions: list[Line]) -> None:
        """Count a malformed story, whose labels are all misses."""
        self.errors.append(error)
        self.tally.faults += 1
        self.tally.outcomes["skipped"] += max(sum(line.label is not None for line in questions), 1)
