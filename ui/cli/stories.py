"""Go through a file's stories for a command: skip the malformed, and sum up what was not read."""

import os
from collections.abc import Iterator, Sequence

from kg import Story
from kg.corpora import Record, Source, UnreadSummary, check_lexicon, find_files, read_records
from ui.cli.options import BAD_INPUT
from ui.cli.terminal import warn
from ui.words import count


class Stories:
    """The stories of a file, one at a time. A malformed one is reported, and the rest go on."""

    def __init__(self, file: str, encoding: str = "utf-8", lexicon: str | None = None) -> None:
        self.source = Source(file, encoding=encoding)
        self.lexicon = lexicon
        self.unread = UnreadSummary()
        self.faults = 0

    def __iter__(self) -> Iterator[tuple[Record, Story]]:
        """Each story, with the record that it was read from."""
        check_lexicon(self.lexicon)
        for record in read_records(self.source, lexicon=self.lexicon):
            try:
                story = record.read(self.lexicon)
            except Exception as error:
                self.report(record, error)
                continue
            self.unread.note(story, record, self.source.name)
            yield record, story

    def report(self, record: Record, error: Exception) -> None:
        """Say what is wrong with one story."""
        self.faults += 1
        warn(str(record.locate(error, self.source.name)))

    def finish(self) -> int:
        """Sum up the unread sentences, and give the exit status so far."""
        warn_of_unread(self.unread)
        return BAD_INPUT if self.faults else 0


def sources_in(paths: Sequence[str], encoding: str) -> list[Source]:
    """The files at these paths, with folders opened, each named once."""
    files = dict.fromkeys(os.fspath(file) for path in paths for file in find_files(path))
    return [Source(file, encoding=encoding) for file in files]


def warn_of_unread(unread: UnreadSummary) -> None:
    """One short summary, however many sentences were not read."""
    if unread.count:
        more = ", such as" if unread.count > len(unread.examples) > 0 else ""
        warn(f"could not read all of {count(unread.count, 'sentence')} out of {unread.sentences:,}{more}:")
        for example in (*unread.examples, *unread.unsupported):
            warn(f"  {example}")
