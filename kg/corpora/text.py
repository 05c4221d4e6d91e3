"""Running text: one story, with its questions where they fall."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from kg.collector import without_collection
from kg.corpora.parts import Correction, Part
from kg.corpora.records import Line, Record
from kg.corpora.source import check_story_size
from kg.tuples import new

_LABEL: Final = re.compile(r"\? *+\t\s*?([^\s.!?][^\t\n.!?]*+)(?:\t[\d ]*+)?$", re.MULTILINE)
_SEARCH_WINDOW: Final = 2000


def cut(blocks: Iterable[str], source: str) -> Iterator[Part]:
    """The whole file is one story, and so one part."""
    held: list[str] = []
    for block in blocks:
        held.append(block)
        check_story_size(sum(map(len, held)), source)
    yield TextPart(source, "".join(held))


class TextPart(Part):
    """One story in running text. A question that ends its line may have a tab and a label after it."""

    format = "text"

    def records(self) -> list[Record]:
        with without_collection():
            lines = self._parse()[0]
        return [Record("0", lines)] if lines else []

    def corrected(self, corrections: Sequence[Correction]) -> str:
        spans = self._parse()[1]
        pieces, done = [], 0
        for change in corrections:
            start, end = spans[change.question]
            pieces += [self.text[done:start], change.label]
            done = end
        return "".join([*pieces, self.text[done:]])

    def _parse(self) -> tuple[list[Line], dict[int, tuple[int, int]]]:
        """The lines, and where the label of each labelled question stands."""
        lines: list[Line] = []
        spans: dict[int, tuple[int, int]] = {}
        done, statements, file_line = 0, 0, 1
        for match in _LABEL.finditer(self.text):
            more = split_story(self.text[done : match.start() + 1], statements, file_line)
            lines += more
            statements += sum(not line.is_question for line in more)
            if more and more[-1].is_question:
                lines[-1] = lines[-1]._replace(label=match[1].strip())
                spans[len(lines) - statements - 1] = match.start(1), match.end()
            file_line += self.text.count("\n", done, match.end())
            done = match.end()
        return lines + split_story(self.text[done:], statements, file_line), spans


def split_story(text: str, told: int = 0, file_line: int = 1, *, count_lines: bool = True) -> list[Line]:
    """Split text into statements, numbered after `told`, and questions.

    Without `count_lines` all get the same `file_line`, as befits a field of JSON or CSV.
    """
    from kg.language import is_question, split_sentences, unquoted

    lines = []
    start = end = 0
    for sentence in split_sentences(text if told else unquoted(text)):
        if count_lines:
            # The splitter mends wrapped lines and odd quotes, so a sentence may not be there as it is.
            window = end + len(sentence) + _SEARCH_WINDOW
            found = text.find(sentence, end, window)
            if found < 0:
                found = max(end, text.find(sentence.partition(" ")[0], end, window))
            file_line += text.count("\n", start, found)
            start, end = found, found + len(sentence) - 1
        if is_question(sentence):
            lines.append(Line(0, sentence, True, None, (), file_line))
        else:
            told += 1
            lines.append(new(Line, (told, sentence, False, None, (), file_line)))
    return lines
