"""A story as a file or the generator gives it: text and labels, not yet read."""

from typing import NamedTuple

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
    """One story of a corpus."""

    id: str
    lines: list[Line]

    @property
    def questions(self) -> list[Line]:
        """Its questions, in the order of `Story.questions`."""
        return [line for line in self.lines if line.is_question]

    def read(self, lexicon: Path | None = None) -> Story:
        """Read the text. Labels stay behind, so no engine can see one."""
        story = Story(self.id, lexicon=lexicon)
        for line in self.lines:
            if line.is_question:
                story.questions.append(story.pose(line.text))
            else:
                story.read_sentence(line.number, line.text)
        return story
