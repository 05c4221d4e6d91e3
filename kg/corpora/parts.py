"""A corpus is cut into parts of whole stories. Cutting is cheap, so that workers can do the parsing."""

from collections.abc import Sequence
from typing import ClassVar, Final, NamedTuple

from kg.corpora.records import Record
from kg.errors import StoryKGError

REMARKS: Final = ("#", "//", "```")
"""A line of a corpus that starts so is a comment, or the fence of pasted Markdown."""


class Correction(NamedTuple):
    """A new label.

    Attributes:
        story: The place of its story in `Part.records()`, from 0.
        question: The place of its question in `Record.questions`, from 0.
        support: The sentences that bear it out.
    """

    story: int
    question: int
    label: str
    support: tuple[int, ...]


class Part:
    """A stretch of a file. The texts of a file's parts, joined, are the text of the file.

    Attributes:
        format: "text", "babi", "json", "csv" or "rdf".
        source: The name of the file.
        line: The line of the file on which `text` starts.
        index: How many stories come before it in the file.
    """

    format: ClassVar[str]

    def __init__(self, source: str, text: str, line: int = 1, index: int = 0) -> None:
        self.source = source
        self.text = text
        self.line = line
        self.index = index

    def records(self) -> list[Record]:
        """Parse its stories. One that is malformed comes with a `fault`."""
        raise NotImplementedError

    def corrected(self, corrections: Sequence[Correction]) -> str:
        """Its text with these labels changed, and nothing else."""
        raise NotImplementedError

    def fault(self, cause: str, line: int) -> StoryKGError:
        """An error at a line of the file."""
        return StoryKGError(cause, source=self.source, line=line)
