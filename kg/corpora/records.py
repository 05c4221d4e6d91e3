"""A story as a file or the generator gives it: text and labels, not yet read."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.collector import in_stretches
from kg.errors import StoryKGError
from kg.story import Path, Story


class Line(NamedTuple):
    """One statement or question.

    Attributes:
        number: A statement's sentence number; a bAbI file numbers its questions too, else they have 0.
        label: The answer that the file gives to a question, if any; `a|b` accepts either.
        support: The sentences that the file gives as evidence.
        file_line: Where it stands in its file, from 1.
    """

    number: int
    text: str
    is_question: bool = False
    label: str | None = None
    support: tuple[int, ...] = ()
    file_line: int = 0


class Record(NamedTuple):
    """One story of a corpus.

    Attributes:
        fault: What is wrong with it in its file. `lines` then holds what could be made out.
        graph: The story itself, if its file holds facts and no text.
    """

    id: str
    lines: list[Line]
    fault: StoryKGError | None = None
    graph: Story | None = None

    @property
    def questions(self) -> list[Line]:
        """Its questions, in the order of `Story.questions`."""
        return [line for line in self.lines if line.is_question]

    def read(self, lexicon: Path | None = None) -> Story:
        """Read the text. Labels stay behind, so no engine can see one.

        Raises:
            StoryKGError: The record's `fault`, if it has one.
        """
        if self.fault is not None:
            raise self.fault
        if self.graph is not None:
            return self.graph
        story = Story(self.id, lexicon=lexicon)

        def read(lines: Sequence[Line]) -> None:
            for line in lines:
                if line.is_question:
                    story.questions.append(story.pose(line.text))
                else:
                    story.read_sentence(line.number, line.text)

        in_stretches(read, self.lines)
        return story

    def locate(self, error: Exception, source: str) -> StoryKGError:
        """The error as a fault of this story; see `story_fault`."""
        return story_fault(error, source, self.lines[0].file_line if self.lines else None)


def story_fault(error: Exception, source: str, line: int | None) -> StoryKGError:
    """An error met in one story, with that story's place unless it has one already.

    Even a defect of ours is reported so, since it should not cost the rest of a corpus.
    """
    if not isinstance(error, StoryKGError):
        return StoryKGError(f"storykg failed on this story: {error!r}", source=source, line=line)
    if error.source is None:
        error.source, error.line = source, line
    return error


def check_lexicon(lexicon: Path | None) -> None:
    """Raise a lexicon's fault before a corpus is read, so that it is not blamed on each story."""
    if lexicon is not None:
        Story(lexicon=lexicon).reader  # noqa: B018
