"""Answer the labelled questions of a corpus, a part at a time. Scoring and audit both build on this."""

import gc
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from operator import attrgetter
from typing import Final, NamedTuple, TypeVar

from kg import Story, StoryKGError
from kg.collector import without_collection
from kg.corpora import (
    Line,
    Part,
    Source,
    check_lexicon,
    find_files,
    ordered_map,
    read_parts,
    story_fault,
)
from kg.story import Asked, Path
from kg.tuples import new
from tpr.answer import Answer
from tpr.reasoner import EngineName, Reasoner, Settings, answer_batch
from tpr.tally import Batch, Tally, Verdict

Files = Iterable[Path | Source]
Item = TypeVar("Item")
Result = TypeVar("Result")

_STEPGAME_QUESTION: Final = re.compile(r"(?i)what\s+is\s+the\s+relation\s+of\s+(?:the\s+)?agent\s")


class Options(NamedTuple):
    """How to answer a corpus.

    Attributes:
        reading: None leaves it to `choose_reading`.
        workers, scheduler: As in `kg.corpora.ordered_map`.
    """

    reading: str | None = None
    engine: EngineName = "both"
    dim: int | None = None
    lexicon: Path | None = None
    workers: int | None = None
    scheduler: str | None = None

    def settings(self, reading: str | None = None, *, brief: bool = False) -> Settings:
        """The reasoner's settings.

        Raises:
            StoryKGError: If a value is not one of those allowed.
        """
        return Settings(self.reading or reading or "default", self.engine, self.dim, brief=brief)


class Posed(NamedTuple):
    """A labelled question, read as of its place in its story.

    Attributes:
        place: The place of its story in the part, and its own among the story's questions.
    """

    place: tuple[int, int]
    line: Line
    label: str
    story: Story
    asked: Asked
    reading: str

    def verdict(self, source: str, outcome: str, answer: Answer) -> Verdict:
        """Set the answer beside the label."""
        rival = answer.rival.to_dict() if answer.rival else None
        return Verdict(
            source, self.line.file_line, self.label, outcome, self.reading, answer.to_dict(), rival
        )


def choose_reading(question: str, otherwise: str = "default") -> str:
    """The reading `grid` for a question of StepGame's form, whose every direction is one step.

    >>> choose_reading("What is the relation of the agent P to the agent Q?"), choose_reading("Where is P?")
    ('grid', 'default')
    """
    return "grid" if _STEPGAME_QUESTION.match(question) else otherwise


def count_symbols(story: Story) -> int:
    """How many vectors the story's codebook has."""
    return len(Reasoner(story, engine="tpr", basis="sparse").vectors().names)


def map_parts(work: Callable[[Part], Batch], files: Files, options: Options) -> Iterator[Batch]:
    """Do the work on each part of each file or folder, in order. A file's fault ends that file only."""
    options.settings()  # Bad options are refused once, and not blamed on each story.
    check_lexicon(options.lexicon)
    return ordered_map(
        partial(_work_on, work), _parts(files, options.lexicon), options.workers, options.scheduler
    )


def tally_by_file(batches: Iterable[Batch], progress: Callable[[Batch], object] | None) -> dict[str, Tally]:
    """Add up batches, showing each to `progress` as it comes."""
    tallies: dict[str, Tally] = {}
    for batch in batches:
        tallies.setdefault(batch.source, Tally()).add(batch.tally)
        if progress is not None:
            progress(batch)
    return tallies


def all_but_faulty(
    work: Callable[[list[Item]], list[Result]],
    items: list[Item],
    report: Callable[[Item, Exception], None],
) -> list[Result]:
    """Do the work on all items at once. If one fails, report it, and do the others one by one."""
    try:
        return work(items)
    except Exception as error:
        if len(items) == 1:
            report(items[0], error)
            return []
    return [result for item in items for result in all_but_faulty(work, [item], report)]


def answer_part(
    part: Part, options: Options, batch: Batch, usual: str, *, brief: bool = False
) -> list[tuple[Posed, Answer]]:
    """Answer a part's labelled questions, and note in `batch` all but their outcomes.

    Args:
        usual: The reading to take, if neither the options nor a question's form name one.
        brief: As in `Settings`.
    """

    def skip(questions: list[Posed], error: Exception) -> None:
        fault = story_fault(error, part.source, questions[0].line.file_line)
        batch.skip(fault, [question.line for question in questions])

    posed = _pose(part, options, batch, usual)
    stories = [list(questions) for _, questions in groupby(posed, attrgetter("story"))]
    answered = all_but_faulty(partial(_answer, options, brief), stories, skip)
    batch.tally.readings = {question.reading for question in posed}
    batch.tally.disagreements = sum(answer.rival is not None for _, answer in answered)
    return answered


def _pose(part: Part, options: Options, batch: Batch, usual: str) -> list[Posed]:
    posed, tally = [], batch.tally
    for index, record in enumerate(part.records()):
        questions = record.questions
        try:
            story = record.read(options.lexicon)
        except Exception as error:
            batch.skip(record.locate(error, part.source), questions)
            continue
        story.release_reader()
        tally.unread.note(story, record, part.source)
        if options.dim is not None:
            tally.symbols = max(tally.symbols, count_symbols(story))
        tally.unlabelled += len(story.questions)
        for number, (line, asked) in enumerate(zip(questions, story.questions, strict=False)):
            if line.label is not None:
                tally.unlabelled -= 1
                reading = options.reading or choose_reading(line.text, usual)
                posed.append(new(Posed, ((index, number), line, line.label, story, asked, reading)))
    return posed


def _answer(options: Options, brief: bool, stories: list[list[Posed]]) -> list[tuple[Posed, Answer]]:
    posed = list(chain.from_iterable(stories))
    answers: dict[str, Iterator[Answer]] = {}
    for reading in {question.reading for question in posed}:
        pairs = [(question.story, question.asked) for question in posed if question.reading == reading]
        answers[reading] = iter(answer_batch(pairs, options.settings(reading, brief=brief)))
    return [(question, next(answers[question.reading])) for question in posed]


def _parts(files: Files, lexicon: Path | None) -> Iterator[Part | Batch]:
    for file in files:
        for source in [file] if isinstance(file, Source) else map(Source, find_files(file)):
            try:
                yield from read_parts(source, lexicon=lexicon)
            except StoryKGError as error:
                yield Batch(source.name, Tally(faults=1), errors=[error], cut_short=True)


def _work_on(work: Callable[[Part], Batch], part: Part | Batch) -> Batch:
    if isinstance(part, Batch):
        return part
    with without_collection():
        batch = work(part)
        # Whatever cycles the work left are still young, so one short search frees them.
        gc.collect(0)
    batch.tally.characters = len(part.text)
    return batch
