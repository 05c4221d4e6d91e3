"""Stories in JSON: one a line, or in one document such as StepGame's. Both are read a part at a time.

{"id": "a", "story": "Ola ran home.", "questions": [{"question": "Where is Ola?", "answer": "home"}]}

{"0": {"story": ["P is above Q."], "question": "Where is Q from P?", "label": "below"}, ...}
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

from kg.corpora.parts import REMARKS, Correction, Part
from kg.corpora.records import Line, Record
from kg.corpora.source import check_story_size, whole_lines
from kg.corpora.text import split_story
from kg.errors import StoryKGError

_REMARK: Final = f"(?:{'|'.join(REMARKS)}).*+"
_PREAMBLE: Final = re.compile(rf"\A(?:\s++|{_REMARK})*+")
_START: Final = re.compile(r'\{\s*+["}]|\[\s*+[{\]]')
_KEYED: Final = re.compile(r'\{\s*+"(?:\d++"|(?!story")[^"\n]*+"\s*+:\s*+\{\s*+"(?:story|questions?|label)")')
_BETWEEN_VALUES: Final = re.compile(rf"(?:[\s,\[\]]++|{_REMARK})*+")
_BETWEEN_MEMBERS: Final = re.compile(rf"(?:[\s,{{}}]++|{_REMARK})*+")
_COLON: Final = re.compile(r"\s*+:\s*+")
_LABEL_KEYS: Final = ("answer", "label", "target")
_READ_KEYS: Final = ("story", "questions", "question", *_LABEL_KEYS)
_BROKEN: Final = (ValueError, RecursionError)


class _Entry(NamedTuple):
    """One story's JSON value (or the error in its place), and where it stands in a part."""

    key: str | None
    value: Any
    start: int
    end: int


class _Ambiguous(dict[str, Any]):
    """An object that gives `key` two values, of which JSON would silently keep the last."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for key, value in pairs if len(found) < len(pairs) else ():
        if key in _READ_KEYS and value != found[key]:
            ambiguous = _Ambiguous(found)
            ambiguous.key = key
            return ambiguous
    return found


_DECODER: Final = json.JSONDecoder(strict=False, object_pairs_hook=_object)


def is_json(head: str) -> bool:
    """Whether a file that starts so is JSON."""
    return bool(_START.match(_PREAMBLE.sub("", head)))


def cut(blocks: Iterable[str], source: str, head: str) -> Iterator[Part]:
    """Cut a file between stories."""
    head = _PREAMBLE.sub("", head)
    first, _, rest = head.partition("\n")
    keyed, listed = bool(_KEYED.match(head)), first.startswith("[")
    indented = first.startswith("{") and not first.rstrip(", ").endswith("}") and rest.lstrip()[:1] == '"'
    if keyed or listed or indented:
        return _cut_document(blocks, source, keyed=keyed, closer=listed)
    return _cut_lines(blocks, source)


def _cut_lines(blocks: Iterable[str], source: str) -> Iterator[Part]:
    line, index = 1, 0
    for text in whole_lines(blocks, source):
        yield JsonLinesPart(source, text, line, index)
        line += text.count("\n")
        index += sum(map(_holds_story, text.split("\n")))


def _cut_document(blocks: Iterable[str], source: str, *, keyed: bool, closer: bool) -> Iterator[Part]:
    text, line, index, wait = "", 1, 0, 0
    for block in blocks:
        text += block
        if len(text) < wait:
            continue
        ends = [entry.end for entry in _scan(text, keyed) if not isinstance(entry.value, Exception)]
        if ends:
            yield JsonDocumentPart(source, text[: ends[-1]], line, index, keyed)
            line += text.count("\n", 0, ends[-1])
            text, index = text[ends[-1] :], index + len(ends)
        check_story_size(len(text), source, line)
        # What is left is an unfinished story. Doubling keeps the scans of a long one linear in all.
        wait = 2 * len(text)
    last = JsonDocumentPart(source, text, line, index, keyed)
    yield last
    entries = list(last.entries())
    tail = text[entries[-1].end :] if entries else text
    broken = bool(entries) and isinstance(entries[-1].value, Exception)
    if not broken and (keyed or closer) and ("}" if keyed else "]") not in tail:
        raise last.fault("the JSON stops before its closing bracket", line + text.count("\n"))


def _scan(text: str, keyed: bool) -> Iterator[_Entry]:
    """The values in a stretch of a document, up to the first that is broken or unfinished."""
    between = _BETWEEN_MEMBERS if keyed else _BETWEEN_VALUES
    end = 0
    while (gap := between.match(text, end)) and (start := gap.end()) < len(text):
        key = None
        try:
            if keyed:
                key, end = _DECODER.raw_decode(text, start)
                if not (colon := _COLON.match(text, end)):
                    raise json.JSONDecodeError("Expecting ':' delimiter", text, end)
                start = colon.end()
            value, end = _DECODER.raw_decode(text, start)
        except _BROKEN as error:
            yield _Entry(None, error, getattr(error, "pos", start), len(text))
            return
        yield _Entry(None if key is None else str(key), value, start, end)


class _JsonPart(Part):
    format = "json"
    after_error = ""

    def entries(self) -> Iterator[_Entry]:
        raise NotImplementedError

    def records(self) -> list[Record]:
        records = []
        line, counted = self.line, 0
        for index, entry in enumerate(self.entries(), self.index):
            line += self.text.count("\n", counted, entry.start)
            counted = entry.start
            records.append(self._record(entry, str(index) if entry.key is None else entry.key, line))
        return records

    def corrected(self, corrections: Sequence[Correction]) -> str:
        entries, records = (list(self.entries()), self.records()) if corrections else ([], [])
        for change in corrections:
            # Questions inside the story's text come first, so count from the end.
            from_end = change.question - len(records[change.story].questions)
            question = _question_entries(entries[change.story].value)[from_end]
            question[next(key for key in _LABEL_KEYS if key in question)] = change.label
            if "support" in question:
                question["support"] = change.support
        pieces, done = [], 0
        for story in sorted({change.story for change in corrections}):
            entry = entries[story]
            ascii_only = self.text[entry.start : entry.end].isascii()
            pieces += [self.text[done : entry.start], json.dumps(entry.value, ensure_ascii=ascii_only)]
            done = entry.end
        return "".join([*pieces, self.text[done:]])

    def _record(self, entry: _Entry, id: str, line: int) -> Record:
        value = entry.value
        if isinstance(value, Exception):
            reason = getattr(value, "msg", "too deep or too long").removesuffix(" at").lower()
            return Record(id, [], self.fault(f"this is not valid JSON ({reason}){self.after_error}", line))
        if not isinstance(value, dict):
            return Record(id, [], self.fault('expected an object with a "story"', line))
        if isinstance(value.get("id"), str | int) and value["id"] != "":
            id = str(value["id"])
        questions: list[Line] = []
        try:
            asked = _question_entries(value)
            questions = [_question(question, line) for question in asked]
            for each in (value, *asked):
                if isinstance(each, _Ambiguous):
                    raise StoryKGError(f'"{each.key}" is given twice in one object')
            return Record(id, _statements(value.get("story"), line) + questions)
        except StoryKGError as error:
            return Record(id, questions, self.fault(error.cause, line))


class JsonLinesPart(_JsonPart):
    """Lines of JSON, a story each."""

    def entries(self) -> Iterator[_Entry]:
        start = 0
        for row in self.text.split("\n"):
            if _holds_story(row):
                try:
                    value = _DECODER.decode(row.strip().removesuffix(","))
                except _BROKEN as error:
                    value = error
                yield _Entry(None, value, start, start + len(row))
            start += len(row) + 1


class JsonDocumentPart(_JsonPart):
    """Some members of one JSON object (if `keyed`) or list."""

    after_error = "; the rest of the file is not read"

    def __init__(self, source: str, text: str, line: int, index: int, keyed: bool) -> None:
        super().__init__(source, text, line, index)
        self.keyed = keyed

    def entries(self) -> Iterator[_Entry]:
        return _scan(self.text, self.keyed)


def write_jsonl(record: Record) -> str:
    """A story as a line of JSON.

    The format asks its questions at the end. So a story with questions midway takes one line for each
    place where it stops to ask, with the story so far and the ids "7", "7.1", "7.2".

    >>> print(write_jsonl(Record("7", [Line(1, "Ola ran home."), Line(0, "Who ran?", True)])), end="")
    {"id": "7", "story": "Ola ran home.", "questions": [{"question": "Who ran?"}]}
    """
    rows: list[str] = []
    told: list[str] = []
    numbers: dict[int, int] = {}
    questions: list[dict[str, object]] = []
    for line, following in zip(record.lines, [*record.lines[1:], None], strict=False):
        if line.is_question:
            questions.append({"question": line.text})
            if line.label is not None:
                questions[-1]["answer"] = line.label
            if line.support:
                questions[-1]["support"] = [numbers[number] for number in line.support if number in numbers]
        else:
            told.append(line.text)
            numbers[line.number] = len(told)
        if following is None or (questions and not following.is_question):
            id = f"{record.id}.{len(rows)}" if rows else record.id
            rows.append(json.dumps({"id": id, "story": " ".join(told), "questions": questions}) + "\n")
            questions = []
    return "".join(rows)


def _holds_story(row: str) -> bool:
    return bool(row.strip()) and not row.lstrip().startswith(REMARKS)


def _statements(story: object, line: int) -> list[Line]:
    if isinstance(story, str):
        lines = split_story(story, 0, line, count_lines=False)
    elif isinstance(story, list) and all(isinstance(sentence, str) for sentence in story):
        sentences = filter(None, map(str.strip, story))
        lines = [Line(number, text, False, None, (), line) for number, text in enumerate(sentences, 1)]
    else:
        raise StoryKGError('expected a "story" that is text, or a list of sentences')
    if not lines:
        raise StoryKGError("the story is empty")
    return lines


def _question_entries(value: dict[str, Any]) -> list[Any]:
    questions = value.get("questions")
    if questions is None:
        return [value] if "question" in value else []
    return questions if isinstance(questions, list) else [questions]


def _question(entry: object, line: int) -> Line:
    if isinstance(entry, str):
        entry = {"question": entry}
    if not isinstance(entry, dict) or not isinstance(text := entry.get("question"), str):
        raise StoryKGError('expected a "question" that is text')
    label = _label(next((entry[key] for key in _LABEL_KEYS if key in entry), None))
    support = entry.get("support")
    if not isinstance(support, list) or not all(type(number) is int for number in support):
        support = []
    return Line(0, text.strip(), True, label, tuple(support), line)


def _label(value: object) -> str | None:
    match value:
        case None:
            return None
        case bool():
            return "yes" if value else "no"
        case str() | int():
            return str(value).strip() or None
        case float():
            return f"{value:.15g}"
        case list() if all(isinstance(item, str) for item in value):
            return ",".join(value) or "nothing"
    raise StoryKGError("expected an answer that is text, a number, true, false or a list of words")
