"""A file of stories that can be opened at any of them, with only that part of it parsed."""

from bisect import bisect_right

from kg import StoryKGError
from kg.corpora import Record, Source, read_parts
from tpr.scoring import Verdict
from ui.dashboard.server import LAUNCH


class Corpus:
    """An upload, or the text that was typed.

    Attributes:
        size: How many stories it has.

    Raises:
        StoryKGError: If it is not a file of stories.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self._parts = list(read_parts(source, lexicon=LAUNCH.lexicon))
        self._parsed: dict[int, list[Record]] = {}
        self.size = self._parts[-1].index + len(self._records(len(self._parts) - 1)) if self._parts else 0
        if not self.size:
            raise StoryKGError("it holds no story", source=source.name)

    def record(self, index: int) -> Record:
        """The story at that place, from 0."""
        part = bisect_right(self._parts, index, key=lambda part: part.index) - 1
        return self._records(part)[index - self._parts[part].index]

    def find(self, verdict: Verdict) -> tuple[int, int]:
        """The place of the story that a verdict is about, and of the question among the story's.

        Raises:
            StoryKGError: If the verdict is about another file.
        """
        wanted = (verdict.answer["story"], verdict.line, verdict.answer["question"], verdict.label)
        for part in reversed(range(bisect_right(self._parts, verdict.line, key=lambda part: part.line))):
            for index, record in enumerate(self._records(part), self._parts[part].index):
                for number, line in enumerate(record.questions):
                    if (record.id, line.file_line, line.text, line.label) == wanted:
                        return index, number
        raise StoryKGError("there is no such question", source=self.source.name, line=verdict.line)

    def _records(self, part: int) -> list[Record]:
        if part not in self._parsed:
            self._parsed = {part: self._parts[part].records()}
        return self._parsed[part]
