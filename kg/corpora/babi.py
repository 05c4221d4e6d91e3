"""bAbI's numbered lines, which StepGame's text files use too.

Numbers start again at 1 with each story. A question may be followed by its label and its evidence:

    1 Ola went to the den.
    2 Where is Ola?<tab>den<tab>1
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from kg.colours import without_colours
from kg.corpora.parts import REMARKS, Correction, Part
from kg.corpora.records import Line, Record
from kg.corpora.source import check_story_size, whole_lines
from kg.errors import StoryKGError
from kg.tuples import new

_SPACE: Final = r"[^\S\n]"
_NUMBER: Final = re.compile(rf"{_SPACE}*+([0-9]{{1,9}})([.):]?)(?:{_SPACE}++|$)", re.MULTILINE)
# Searching for a line end is many times faster than searching for the start of a line.
_STORY_START: Final = re.compile(rf"\n{_SPACE}*+0{{0,8}}1[.):]?(?!\S)")
_LABELLED: Final = re.compile(r"\?(?: *+\t\s*+\S| ++\S++ ++\d)")
_LAST_FIELDS: Final = re.compile(r"(?![A-Z]).*\t[\d ]++")
_HEAD_LINES: Final = 200
_LONGEST_WRAPPED: Final = 10_000
_ONE_FIELD: Final = str.maketrans("\t\r\n", "   ")
_UNNUMBERED: Final = "this line has no sentence number"
_SMALL_NUMBERS: Final = {str(number): number for number in range(1, 500)}


def is_babi(head: str) -> bool:
    """Whether a file that starts so has bAbI's lines, and not prose or a numbered list."""
    lines = [
        line for line in without_colours(head).split("\n", _HEAD_LINES)[:_HEAD_LINES] if not _is_remark(line)
    ]
    while lines and not _NUMBER.match(lines[0]) and not _is_sentence(lines[0]):
        del lines[0]
    numbers = [_NUMBER.match(line) for line in lines]
    labelled = [line for line in lines if _NUMBER.match(line) and _LABELLED.search(line)]
    if not numbers or not (first := numbers[0]):
        # Read as prose, all the stories of a file whose first line is damaged would run into one.
        return 2 * numbers.count(None) < len(numbers) and any("\t" in line for line in labelled)
    if int(first[1]) != 1:
        return any("\t" in line for line in labelled)
    if labelled:
        return True
    if first[2]:
        # Markdown lets each item of a list be numbered 1.
        counted = [int(number[1]) for number in numbers if number]
        return all(numbers) and 1 in counted[1:] and max(counted) > 1
    # "1 apple is in the box" starts with an amount, not with a line's number.
    if not lines[0][first.end() :][:1].isupper() and _counts_things(lines):
        return False
    return len(lines) == 1 or bool(numbers[1] and int(numbers[1][1]) <= 2)


def _counts_things(lines: list[str]) -> bool:
    from kg.language.numbering import counts_things

    return len(lines) < 2 or counts_things(lines[1])


def cut(blocks: Iterable[str], source: str) -> Iterator[Part]:
    """Cut a file where stories start."""
    held: list[str] = []
    line, index, starts = 1, 0, 0
    for block in map(without_colours, whole_lines(blocks, source)):
        found = [match.start() for match in _STORY_START.finditer("\n" + block)]
        if found and starts:
            text = "".join([*held, block[: found[-1]]])
            yield BabiPart(source, text, line, index)
            line += text.count("\n")
            index += starts + len(found) - 1
            held, starts = [block[found[-1] :]], 1
        else:
            # A file cut off at the top starts with the end of a story, which counts as one.
            starts += len(found) + (not starts and _has_number(block[: found[0]] if found else block))
            held.append(block)
            check_story_size(sum(map(len, held)), source, line)
    yield BabiPart(source, "".join(held), line, index)


class BabiPart(Part):
    """Whole stories in bAbI's numbered lines."""

    format = "babi"

    def records(self) -> list[Record]:
        records: list[Record] = []
        lines: list[Line] = []
        last = heading = stray = 0
        for file_line, row in enumerate(self.text.split("\n"), self.line):
            head, _, text = row.partition(" ")
            if (number := _SMALL_NUMBERS.get(head)) is None:
                if not (match := _NUMBER.match(row)):
                    if _is_remark(row) or _join_wrapped(lines, row):
                        continue
                    if not records:
                        stray = stray or file_line * _is_sentence(row)
                    elif _is_sentence(row) or "?" in row or _is_rest_of_question(lines, row):
                        self._blame(records, _UNNUMBERED, file_line)
                    heading = heading or file_line
                    continue
                number, text = int(match[1]), row[match.end() :]
            if number == 1 or not records:
                lines, heading = [], 0
                records.append(Record(str(self.index + len(records)), lines))
                if stray and len(records) == 1:
                    self._blame(records, _UNNUMBERED, stray)
            elif heading:  # It would have been one, had a new story followed it.
                self._blame(records, _UNNUMBERED, heading)
            elif number <= last:
                self._blame(records, f"number {number} follows {last}; a new story starts at 1", file_line)
            last = number
            if text[-1:] == "." and "\t" not in text and "?" not in text:
                lines.append(new(Line, (number, text.lstrip(), False, None, (), file_line)))
            elif text.strip():
                lines.append(new(Line, (number, *_split_fields(text, number), file_line)))
        return records

    def corrected(self, corrections: Sequence[Correction]) -> str:
        rows = self.text.split("\n")
        records = self.records() if corrections else []
        for change in corrections:
            question = records[change.story].questions[change.question]
            row = _write_line(question._replace(label=change.label, support=change.support))
            rows[question.file_line - self.line] = row
        return "\n".join(rows)

    def _blame(self, records: list[Record], cause: str, line: int) -> None:
        if records[-1].fault is None:
            records[-1] = records[-1]._replace(fault=self.fault(cause, line))


def write_babi(record: Record) -> str:
    r"""A story in bAbI's lines, numbered from 1.

    >>> write_babi(Record("0", [Line(1, "Ola ran home."), Line(0, "Where is Ola?", True, "home", (1,))]))
    '1 Ola ran home.\n2 Where is Ola?\thome\t1\n'

    Raises:
        StoryKGError: If a question's evidence is no statement of the story.
    """
    numbers = {line.number: number for number, line in enumerate(record.lines, 1) if not line.is_question}
    rows = []
    for number, line in enumerate(record.lines, 1):
        if not numbers.keys() >= set(line.support):
            raise StoryKGError(f"story {record.id} has no sentence among {line.support}")
        rows.append(
            _write_line(line._replace(number=number, support=tuple(map(numbers.__getitem__, line.support))))
        )
    return "\n".join([*rows, ""])


def _join_wrapped(lines: list[Line], row: str) -> bool:
    """Add a row to the last statement, if it is plainly the rest of it."""
    if not lines or lines[-1].is_question or _is_sentence(lines[-1].text) or "?" in row:
        return False
    if wrapped := len(lines[-1].text) < _LONGEST_WRAPPED and (_is_sentence(row) or row.lstrip()[0].islower()):
        lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {row.strip()}")
    return wrapped


def _is_rest_of_question(lines: list[Line], row: str) -> bool:
    """Whether a row has the label and evidence that the question above it lacks, and so is no heading."""
    return bool(lines and lines[-1].is_question and not lines[-1].support and _LAST_FIELDS.fullmatch(row))


def _split_fields(text: str, number: int) -> tuple[str, bool, str | None, tuple[int, ...]]:
    """The text, whether it is a question, its label and its evidence."""
    fields = text.split("\t")
    if len(fields) == 3 and fields[0].rstrip()[-1:] == "?" and text.count("?") == 1:
        evidence = [_SMALL_NUMBERS.get(word, 0) for word in fields[2].split()]
        if evidence and all(evidence):
            return fields[0].strip(), True, fields[1].strip() or None, tuple(evidence)
    sentence, mark, rest = text.partition("?")
    if not mark or rest[:1] in tuple("\"'”’"):
        from kg.language import is_question

        sentence, _, rest = text.strip().partition("\t")
        if mark or not ((rest.strip() and sentence.rstrip()[-1] not in ".!") or is_question(sentence)):
            return " ".join(text.split()), False, None, ()
        mark = ""
    question = (sentence + mark).strip().translate(_ONE_FIELD)
    label, tab, evidence_text = rest.lstrip("? ").strip().partition("\t")
    if tab:
        return question, True, label.strip(), _earlier_numbers(evidence_text, number)
    # With spaces for tabs, the first word is the label even if it is a number.
    words = label.split()
    end = len(words)
    while end > 1 and _earlier_numbers(words[end - 1], number):
        end -= 1
    support = _earlier_numbers(" ".join(words[end:]), number)
    return question, True, " ".join(words[:end]) or None, support


def _earlier_numbers(text: str, limit: int) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if all(word.isdecimal() and len(word) < 10 and int(word) < limit for word in words):
        return tuple(map(int, words))
    return ()


def _write_line(line: Line) -> str:
    row = f"{line.number} {line.text.translate(_ONE_FIELD)}"
    if line.label is None:
        return row
    return f"{row}\t{line.label.translate(_ONE_FIELD)}\t{' '.join(map(str, line.support))}"


def _is_remark(row: str) -> bool:
    """Whether a row is blank, a comment or a rule of dashes."""
    return row.lstrip().startswith(REMARKS) or not any(map(str.isalnum, row))


def _is_sentence(row: str) -> bool:
    return row.rstrip().endswith((".", "!", "?"))


def _has_number(text: str) -> bool:
    return any(map(_NUMBER.match, text.split("\n")))
