"""`storykg ask`: answer questions about a story."""

import gc
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Final, NamedTuple

from typer import Option

from kg import Story, StoryKGError
from kg.corpora import Line, Record
from kg.story import Asked
from tpr import Answer, Settings, answer_batch
from tpr.corpus import all_but_faulty, count_symbols
from ui.cli import options
from ui.cli.answers import open_model, summary, warn_of_capacity
from ui.cli.explain import explain_answer, explain_reading
from ui.cli.stories import Stories
from ui.cli.terminal import progress, say, warn, write_json
from ui.words import count

LINES_PER_BATCH: Final = 8000
BATCHES_PER_COLLECTION: Final = 16

Questions = Annotated[
    list[str] | None,
    Option("--question", "-q", metavar="QUESTION", help="Ask this at the end of the story. May be repeated."),
]


class _Told(NamedTuple):
    """A story, and its record with the `-q` questions added."""

    record: Record
    story: Story


def command(
    file: options.File,
    questions: Questions = None,
    explain: options.Explain = False,
    reading: options.Reading = None,
    engine: options.Engine = "both",
    dim: options.Dim = None,
    lexicon: options.Lexicon = None,
    model: options.Model = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> int:
    """Answer the file's own questions, each as of its place in the story, then each -q as of the end."""
    guesser = None if model is None else open_model(model, reading, engine, dim, lexicon)
    settings = Settings(reading=reading or "default", engine=engine, dim=dim)
    stories = Stories(file, encoding, lexicon)
    report = _Report(stories.source.name, explain, as_json, dim)

    def skip(told: _Told, error: Exception) -> None:
        stories.report(told.record, error)

    with progress("Answering", None) as advance:
        for number, batch in enumerate(_batches(stories, questions or []), 1):
            if guesser is None:
                for told, answers in all_but_faulty(partial(_answer, settings), batch, skip):
                    report.show_story(told, answers, several=len(batch) > 1)
            else:
                for guess in all_but_faulty(guesser.predict, [told.record for told in batch], stories.report):
                    report.show_guess(guess.to_dict(), guess.explain())
            advance()
            if number % BATCHES_PER_COLLECTION == 0:
                gc.collect()  # The reasoner makes its batch old, and so Python would seldom look at it.
    status = stories.finish()
    if not report.asked and not status:
        warn(f"{stories.source.name} has no question; ask one with -q")
    if dim is not None:
        warn_of_capacity(dim, report.symbols, report.disagreements, engine)
    elif report.disagreements:
        warn(f"the engines disagree on {count(report.disagreements, 'question')}")
        return options.DISAGREEMENT
    return options.BAD_INPUT if report.failed else status


def _batches(stories: Stories, questions: Sequence[str]) -> Iterator[list[_Told]]:
    added = [Line(0, question.strip(), True) for question in questions]
    batch: list[_Told] = []
    size = 0
    try:
        for record, story in stories:
            if size >= LINES_PER_BATCH:
                yield batch
                batch, size = [], 0
            # An RDF file holds its questions in the graph, and has no lines.
            own = record.lines or [Line(0, asked.text, True) for asked in story.questions]
            story.questions += [story.pose(line.text) for line in added]
            story.release_reader()
            batch.append(_Told(record._replace(lines=own + added), story))
            size += len(own) + len(added) + 1
    except StoryKGError:
        yield batch  # What came before the fault is still answered.
        raise
    yield batch


def _answer(settings: Settings, batch: list[_Told]) -> list[tuple[_Told, list[Answer]]]:
    answers = iter(
        answer_batch([(story, asked) for _, story in batch for asked in story.questions], settings)
    )
    return [(told, [next(answers) for _ in told.story.questions]) for told in batch]


class _Report:
    """Shows answers, and counts what decides the exit status."""

    def __init__(self, source: str, explain: bool, as_json: bool, dim: int | None) -> None:
        self.source = source
        self.explain = explain
        self.as_json = as_json
        self.dim = dim
        self.stories = self.asked = self.unreadable = self.disagreements = self.symbols = 0
        self.option_unreadable = False

    @property
    def failed(self) -> bool:
        """Whether a -q could not be read, or no question at all. Others may be a character's own words."""
        return self.option_unreadable or 0 < self.unreadable == self.asked

    def show_story(self, told: _Told, answers: list[Answer], several: bool) -> None:
        record, story = told
        if self.dim is not None:
            self.symbols = max(self.symbols, count_symbols(story))
        if not self.as_json and (answers or self.explain):
            if self.stories:
                say()
            if several or self.stories:
                say(f"Story {story.id}")
            self.stories += 1
            if self.explain:
                for text in explain_reading(story, answers):
                    say(text)
        for line, asked, answer in zip(record.questions, story.questions, answers, strict=True):
            self._show_answer(answer)
            self._warn(line, asked, answer)

    def show_guess(self, guess: dict[str, object], reasons: list[str]) -> None:
        self.asked += 1
        if self.as_json:
            write_json(guess)
            return
        say(str(guess["question"]))
        say(f"  {summary(guess)}")
        for reason in reasons if self.explain else ():
            say(f"    {reason}")

    def _show_answer(self, answer: Answer) -> None:
        self.asked += 1
        line = answer.to_dict()
        if self.as_json:
            if answer.rival:
                line["rival"] = answer.rival.to_dict()
            if self.explain:
                line |= {"proof": list(map(str, answer.proof)), "derivation": answer.derivation().lines()}
            write_json(line)
            return
        if self.explain:
            say()
        say(line["question"])
        say(f"  {summary(line)}")
        if answer.rival:
            say(f"  but graph search says: {summary(answer.rival.to_dict())}")
        for text in explain_answer(answer) if self.explain else ():
            say(f"  {text}")

    def _warn(self, line: Line, asked: Asked, answer: Answer) -> None:
        where = f"{self.source}, line {line.file_line}: " if line.file_line else ""
        if asked.question is None:
            self.unreadable += 1
            self.option_unreadable |= not line.file_line
            if self.unreadable <= 5:
                warn(f"{where}{asked.message}")
        if answer.rival:
            self.disagreements += 1
            if self.as_json and self.dim is None:
                warn(f"{where}{asked.text} Tensors say {answer.text}; graph search, {answer.rival.text}.")
