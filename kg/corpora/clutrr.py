"""CLUTRR's CSV. Only the columns `story`, `query` and `target` are read: the others give the answer away."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from kg.corpora.parts import REMARKS, Correction, Part
from kg.corpora.records import Line, Record
from kg.corpora.source import BLOCK_BYTES, MAX_STORY_CHARACTERS, check_story_size, whole_lines
from kg.corpora.text import split_story

_COLUMNS: Final = (("story",), ("query", "question"), ("target", "answer", "label"))
_TITLE_ROWS: Final = 10
_NAME: Final = r"\s*+(.{1,200}?)\s*+"
_PAIR: Final = re.compile(rf"[(\[]?{_NAME},{_NAME}[)\]]?")
_QUOTES: Final = "'\"‘’“”"
_BEFORE_NAME: Final = re.compile(r"(?<=[\w\]]) ++(?=\[)")
_AFTER_NAME: Final = re.compile(r"\] ([A-Z][a-z]++)(?= [a-z])")
_STOP: Final = re.compile(r"[.!?] ")
_LONGEST_SENTENCE: Final = 300
_MENDS: Final = (
    # A tokeniser split "was n't" and "[Jay] 's", and in "[Jay] 'uncle" it lost the s.
    (re.compile(r" (n['’]t|['’](?:s|d|m|ll|re|ve))\b(?!['’])"), r"\1"),
    (re.compile(r"\] ['’](?=[a-z]++(?!['’]))"), "]'s "),
    (re.compile(r"\[([^\[\]]*+)\]"), r"\1"),
    (re.compile(r" ([.,;!?])(?!\S)"), r"\1"),
    (re.compile("´"), "'"),
)


class Header(NamedTuple):
    """The row that names the columns.

    Attributes:
        line: Its line in the file. What stands above it is a title.
        columns: The places of the story, the query and the target, where they are present.
    """

    line: int
    delimiter: str
    cells: list[str]
    columns: list[int | None]


def find_header(head: str, *, needed: int) -> Header | None:
    """The header among a file's first rows, if one has the first `needed` of our three columns."""
    for line, row in enumerate(head.split("\n", _TITLE_ROWS)[:_TITLE_ROWS], 1):
        for delimiter in ",;\t|":
            cells = row.split(delimiter)
            names = [cell.strip().strip('"').strip().lower() for cell in cells]
            columns = [next((names.index(n) for n in known if n in names), None) for known in _COLUMNS]
            if None not in columns[:needed] and (len(cells) > 1 or not set(row) & set(",;\t|")):
                return Header(line, delimiter, names, columns)
    return None


def cut(blocks: Iterable[str], source: str, header: Header) -> Iterator[Part]:
    """Cut a file between rows. A quoted cell may span lines, so this takes a CSV parser."""
    held: list[str] = []
    line, index, size, stories = 1, 0, 0, 0

    def lines() -> Iterator[str]:
        nonlocal size
        for block in whole_lines(blocks, source):
            for text in io.StringIO(block):
                held.append(text)
                size += len(text)
                check_story_size(size, source, line)
                yield text

    for _ in _rows(lines(), header, line):
        stories += 1
        if size >= BLOCK_BYTES:
            yield CsvPart(source, "".join(held), line, index, header)
            line, index, size, stories = line + len(held), index + stories, 0, 0
            held.clear()
    yield CsvPart(source, "".join(held), line, index, header)


class _Row(NamedTuple):
    line: int
    last_line: int
    cells: list[str]
    is_unclosed: bool


def _rows(lines: Iterator[str], header: Header, first_line: int) -> Iterator[_Row]:
    """The rows that hold stories: not the header, a title, a comment or an empty row."""
    for _ in range(first_line, header.line + 1):
        first_line += 1
        next(lines, None)
    csv.field_size_limit(MAX_STORY_CHARACTERS)
    ran_out = False

    def watched() -> Iterator[str]:
        """The parser asks for a line past the last, before it gives a row, only inside an open quote."""
        nonlocal ran_out
        yield from lines
        ran_out = True

    reader = csv.reader(watched(), delimiter=header.delimiter, skipinitialspace=True)
    line = first_line
    for cells in reader:
        filled = [cell for cell in cells if cell.strip()]
        remark = len(filled) == 1 and cells[0].startswith(REMARKS)
        if filled and not remark and [cell.strip().lower() for cell in cells] != header.cells:
            yield _Row(line, first_line + reader.line_num - 1, cells, ran_out)
        line = first_line + reader.line_num


class CsvPart(Part):
    """Rows of a table, a story each."""

    format = "csv"

    def __init__(self, source: str, text: str, line: int, index: int, header: Header) -> None:
        super().__init__(source, text, line, index)
        self.header = header

    def records(self) -> list[Record]:
        lines = self.text.split("\n")
        return [
            self._record(str(index), row, lines[row.line - self.line : row.last_line - self.line + 1])
            for index, row in enumerate(self._rows(), self.index)
        ]

    def corrected(self, corrections: Sequence[Correction]) -> str:
        lines, rows, target = self.text.split("\n"), self._rows(), self.header.columns[2]
        for change in reversed(corrections):
            row, out = rows[change.story], io.StringIO()
            # A spreadsheet would run a cell that starts like a formula.
            label = "'" + change.label if change.label.startswith(tuple("=+-@")) else change.label
            cells = [label if column == target else cell for column, cell in enumerate(row.cells)]
            csv.writer(out, delimiter=self.header.delimiter, lineterminator="\n").writerow(cells)
            lines[row.line - self.line : row.last_line - self.line + 1] = [out.getvalue()[:-1]]
        return "\n".join(lines)

    def _rows(self) -> list[_Row]:
        return list(_rows(io.StringIO(self.text), self.header, self.line))

    def _record(self, id: str, row: _Row, lines: list[str]) -> Record:
        cells, width = row.cells, len(self.header.cells)
        story, query, target = (
            cells[column].strip() if column is not None and column < len(cells) else ""
            for column in self.header.columns
        )
        questions = [Line(0, _question(query), True, target or None, (), row.line)] if query else []
        statements = split_story(mend(story), 0, row.line, count_lines=False)
        # A row may leave out its last cells, but not lose them to a stray quote.
        is_short = len(cells) <= (self.header.columns[1] or 0) or (
            len(cells) < width and _has_stray_quote(lines, self.header.delimiter)
        )
        if row.is_unclosed:
            cause = "a quote in this row is never closed"
        elif is_short or any(map(str.strip, cells[width:])):
            cause = f"this row has {len(cells)} cells and the header has {width}; check its quotes"
        elif not statements:
            cause = "the story is empty"
        elif target and not query:
            cause = "the query is empty"
        else:
            return Record(id, statements + questions)
        return Record(id, [], self.fault(cause, row.line))


def _has_stray_quote(lines: list[str], delimiter: str) -> bool:
    """Whether some cell of a row goes on after its closing quote."""
    trimmed = [delimiter.join(map(str.rstrip, line.rstrip().split(delimiter))) for line in lines]
    try:
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def mend(story: str) -> str:
    """Undo CLUTRR's brackets and tokenising. Its stories were joined from snippets, some with no full stop.

    >>> mend("[Ivo] 'aunt, [Una], did n't see [Lea] [Lea] 's son went to the den [Una] went home .")
    "Ivo's aunt, Una, didn't see Lea. Lea's son went to the den. Una went home."
    """
    return _untokenised(_BEFORE_NAME.sub(_gap_before_name, _AFTER_NAME.sub(_after_name, story)))


def _untokenised(text: str) -> str:
    for pattern, replacement in _MENDS:
        text = pattern.sub(replacement, text)
    return text


def _gap_before_name(gap: re.Match[str]) -> str:
    from kg.language.mending.names import is_sentence, starts_sentence

    story, (start, end) = gap.string, gap.span()
    before = _STOP.split(story[max(start - _LONGEST_SENTENCE, 0) : start])[-1]
    rest = _STOP.split(story[end : end + _LONGEST_SENTENCE])[0]
    if before.endswith("]"):
        # In "visited [Una] [Ivo]'s aunt as promised" it is a comma that is missing.
        is_apposition = re.match(r"\[\w+\] ?'s \w+ [a-z]", rest) and not is_sentence(_untokenised(rest))
        return ", " if is_apposition else ". "
    return ". " if starts_sentence(_untokenised(before), _untokenised(rest)) else " "


def _after_name(noun: re.Match[str]) -> str:
    """ "[Ivo] Birthday party" lacks its 's. Without the brackets it would be one name."""
    from kg.language.mending.names import is_common_noun

    return f"]'s {noun[1].lower()}" if is_common_noun(noun[1]) else noun[0]


def _question(query: str) -> str:
    """The query ('A', 'B') asks what B is to A. Anything else is taken to be a question already."""
    if query.endswith("?") or not (pair := _PAIR.fullmatch(query)):
        return mend(query)
    first, second = (name.strip(_QUOTES) for name in pair.groups())
    return f"How is {second} related to {first}?"
