"""`storykg export`: write stories as a graph."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Option

from kg import Atom, Story, StoryKGError
from kg.corpora import Part, UnreadSummary, check_lexicon, open_output, ordered_map, read_parts
from kg.rdf import FORMAT_OF_SUFFIX, Format, Prepared, prepare_export, write_export
from ui.cli import options
from ui.cli.stories import Stories
from ui.cli.terminal import progress, warn

FormatOption = Annotated[
    Format | None,
    Option(
        "--format", help="By default what the suffix of OUT stands for, or else turtle.", show_default=False
    ),
]
Inferred = Annotated[bool, Option("--inferred", help="Add the triples that follow from the stated ones.")]


class Inference(NamedTuple):
    """How to infer triples, as the options say."""

    reading: str | None
    engine: options.Engine
    dim: int | None

    def triples(self, story: Story) -> list[Atom]:
        """All that follows from the story and is not stated."""
        from tpr import Reasoner

        return Reasoner(story, reading=self.reading or "default", engine=self.engine, dim=self.dim).inferred()

    @staticmethod
    def stop_at_disagreement(error: StoryKGError) -> None:
        """Raise the error if the engines differ: that is no fault of one story, and nothing is written."""
        from tpr import Disagreement

        if isinstance(error, Disagreement):
            raise error


def command(
    file: options.File,
    format: FormatOption = None,
    output: options.Output = None,
    inferred: Inferred = False,
    reading: options.Reading = None,
    engine: options.Engine = "both",
    dim: options.Dim = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = "utf-8",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> int:
    """Write each story's facts, rules, sentences and questions, and its end state, as RDF or GraphML."""
    format = format or FORMAT_OF_SUFFIX.get(Path(output or "").suffix.lower(), "turtle")
    stories = Stories(file, encoding, lexicon)
    inference = Inference(reading, engine, dim) if inferred else None
    prepared = prepare_stories(stories, format, inference, workers, scheduler)
    with open_output(output, binary=True, inputs=[file, *filter(None, [lexicon])]) as out:
        write_export(prepared, out, format)
    return stories.finish()


def prepare_stories(
    stories: Stories,
    format: Format,
    inference: Inference | None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Prepared]:
    """The file's stories, ready to be written. A bad one is reported, and the rest go on.

    Raises:
        StoryKGError: If no story is left, so that no empty export takes the place of a file.
    """
    if inference:
        from ui.cli.answers import check_reading

        check_reading(inference.reading)
    check_lexicon(stories.lexicon)
    work = partial(_prepare_part, format=format, inference=inference, lexicon=stories.lexicon)
    parts = read_parts(stories.source, lexicon=stories.lexicon)
    faults: list[StoryKGError] = []
    written = 0
    with progress("Exporting", None) as advance:
        for prepared, bad, unread in ordered_map(work, parts, workers, scheduler):
            stories.unread.add(unread)
            stories.faults += len(bad)
            faults += bad
            written += len(prepared)
            if written:
                _report(faults)
                faults.clear()
            yield from prepared
            advance()
    if not written:
        _report(faults[:-1])
        raise faults[-1] if faults else StoryKGError("there is no story", source=stories.source.name)


def _report(faults: Iterable[StoryKGError]) -> None:
    for fault in faults:
        warn(str(fault))


def _prepare_part(
    part: Part, format: Format, inference: Inference | None, lexicon: str | None
) -> tuple[list[Prepared], list[StoryKGError], UnreadSummary]:
    prepared, faults, unread = [], [], UnreadSummary()
    for record in part.records():
        try:
            story = record.read(lexicon)
            unread.note(story, record, part.source)
            prepared.append(
                prepare_export(story, format, inferred=inference.triples(story) if inference else ())
            )
        except Exception as error:
            if inference:
                inference.stop_at_disagreement(record.locate(error, part.source))
            faults.append(record.locate(error, part.source))
    return prepared, faults, unread
