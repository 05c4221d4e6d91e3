"""One tab's story, with all that has been worked out about it. A new question reuses it."""

from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import count
from typing import Any, Final, NamedTuple, TypeVar, cast

from kg import StoryKGError
from kg.answers import Status, Step, support
from kg.corpora import Record
from kg.rdf import PatternReader
from kg.replay import Replay
from kg.story import Asked
from kg.suggestions import suggest_questions
from kg.wording import readings_by_sentence
from tpr import Answer, Reasoner
from ui.dashboard.server import LAUNCH

T = TypeVar("T")

_SUGGESTIONS: Final = 4
_MOST_RESULTS: Final = 25
_serials = count()


class Outcome(NamedTuple):
    """The answer to a question or to a triple pattern, as the pages show it.

    Attributes:
        asked: The question as it was read; None for a pattern.
        told: How many of the story's sentences come before the question.
        label: The answer that the file gives.
        rival: What graph search says, if it differs.
    """

    question: str
    text: str
    status: Status
    checked: bool
    proof: tuple[Step, ...]
    told: int
    asked: Asked | None = None
    alternatives: tuple[str, ...] = ()
    unread: tuple[int, ...] = ()
    message: str = ""
    label: str | None = None
    rival: str | None = None

    @property
    def support(self) -> tuple[int, ...]:
        """The numbers of the sentences that the proof uses."""
        return support(self.proof)


class Workbench:
    """A story that has been read.

    Attributes:
        serial: Tells it from every other, for the keys of widgets that start afresh with each story.
        numbers: Those of its sentences, in order.
        unit: What its sentences are called.
    """

    def __init__(self, record: Record, reading: str) -> None:
        self.record = record
        self.story = record.read(LAUNCH.lexicon)
        self.reading = reading
        self.serial = next(_serials)
        self.numbers = list(self.story.sentences)
        self.unit = "sentence" if self.story.naming is None else "triple"
        self._kept: dict[str, tuple[Hashable, Any]] = {}

    def keep(self, name: str, depends_on: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, made again only when `depends_on` or the reading changes."""
        key = (depends_on, self.reading)
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, make()
        return cast(T, self._kept[name][1])

    @property
    def reasoner(self) -> Reasoner:
        """Both engines, under the chosen reading."""
        return self.keep("reasoner", None, lambda: Reasoner(self.story, self.reading))

    @cached_property
    def replay(self) -> Replay:
        """The story at any point of its telling."""
        return Replay(self.story)

    @cached_property
    def readings(self) -> dict[int, list[str]]:
        """What each sentence was read as."""
        return readings_by_sentence(self.story)

    @cached_property
    def unread(self) -> dict[int, str]:
        """Why each unread sentence is so."""
        return {unread.sentence: unread.reason for unread in self.story.unread}

    @cached_property
    def invited(self) -> list[str]:
        """The questions that the story invites, other than its own."""
        own = {asked.text for asked in self.story.questions}
        return [question for question in suggest_questions(self.story) if question not in own]

    @property
    def suggestions(self) -> list[str]:
        """A few of those that it settles."""

        def settled() -> list[str]:
            if self.story.naming is not None:
                return self.invited
            return [a.question for a in self.reasoner.ask_many(self.invited) if a.status != "unknown"]

        return self.keep("suggestions", None, settled)[:_SUGGESTIONS]

    def sentence(self, number: int) -> str:
        """Its text, or for a graph with no text what it states."""
        return self.story.sentences.get(number) or "; ".join(self.readings.get(number, ()))

    def ask(self, question: str) -> Outcome:
        """Answer as of the end. A graph that never was a story is asked in triple patterns."""

        def answer() -> Outcome:
            if self.story.naming is not None:
                return self._match(question)
            return _outcome(self.reasoner.ask(question), self.story.pose(question), len(self.numbers))

        return self.keep("outcome", question, answer)

    def ask_own(self, index: int) -> Outcome:
        """Answer one of the story's own questions, as of its place."""
        answer, asked = self.keep("own", None, self.reasoner.answer_own)[index], self.story.questions[index]
        places = [place for place, line in enumerate(self.record.lines) if line.is_question]
        if places:
            return _outcome(answer, asked, places[index] - index)._replace(
                label=self.record.lines[places[index]].label
            )
        told = sum(self.replay.told_by(number) <= asked.facts for number in self.numbers)
        return _outcome(answer, asked, told)

    def _match(self, text: str) -> Outcome:
        nothing = Outcome(text, "unknown", "unknown", False, (), len(self.numbers))
        try:
            pattern = self.keep("patterns", None, lambda: PatternReader(self.story)).read(text)
        except StoryKGError as error:
            return nothing._replace(message=str(error))
        fits = [
            (result, ", ".join(bindings.values()) or "yes")
            for result in self.reasoner.query(*pattern.names)
            if (bindings := pattern.bind((result.subject, result.relation, result.object))) is not None
        ]
        if not fits:
            absent = " or ".join(pattern.unknown)
            return nothing._replace(checked=True, message=absent and f"the graph has no {absent}")
        shown = fits[:_MOST_RESULTS]
        return nothing._replace(
            text="; ".join(words for _, words in shown),
            status="proved",
            checked=all(result.checked for result, _ in fits),
            proof=tuple(dict.fromkeys(step for result, _ in shown for step in result.proof)),
            message=f"these are the first {len(shown)} of {len(fits):,} results" * (len(fits) > len(shown)),
        )


def _outcome(answer: Answer, asked: Asked, told: int) -> Outcome:
    return Outcome(
        answer.question,
        answer.text,
        answer.status,
        answer.checked,
        answer.proof,
        told,
        asked,
        answer.alternatives,
        answer.unread,
        answer.message,
        rival=answer.rival.text if answer.rival else None,
    )
