"""A short account of the sentences that the reader could not read, for a corpus of any size."""

from typing import Final

from kg.corpora.records import Record
from kg.story import Story

_EXAMPLES: Final = 5
_KINDS: Final = 100
_QUOTED_CHARACTERS: Final = 100


class UnreadSummary:
    """How many of how many `sentences` were not read in full, and the first few as `examples`.

    Attributes:
        unsupported: A line for each kind of RDF axiom that is not supported.
    """

    def __init__(self) -> None:
        self.sentences = 0
        self.count = 0
        self.examples: list[str] = []
        self.unsupported: list[str] = []

    def note(self, story: Story, record: Record, source: str) -> None:
        """Count in a story, which was read from this record of this file."""
        self.sentences += len(story.sentences)
        if not story.unread:
            return
        reasons = {unread.sentence: unread.reason for unread in story.unread}
        self.count += len(reasons)
        if record.graph is not None:
            from kg.rdf import list_unsupported

            self._list([f"{source}: {kind}" for kind in list_unsupported(story)])
        for line in record.lines:
            if len(self.examples) == _EXAMPLES:
                break
            if not line.is_question and line.number in reasons:
                text = line.text[:_QUOTED_CHARACTERS] + "..." * (len(line.text) > _QUOTED_CHARACTERS)
                where = f"{source}, line {line.file_line}, sentence {line.number}"
                self.examples.append(f'{where}: "{text}" ({reasons[line.number]})')

    def add(self, other: "UnreadSummary") -> None:
        """Count in another summary."""
        self.sentences += other.sentences
        self.count += other.count
        self.examples = (self.examples + other.examples)[:_EXAMPLES]
        self._list(other.unsupported)

    def _list(self, kinds: list[str]) -> None:
        self.unsupported = list(dict.fromkeys(self.unsupported + kinds))[:_KINDS]
