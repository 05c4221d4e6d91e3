"""The layout of a text: its title, its bullets and numbering, and which line breaks end a sentence."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import Final

from kg.language.grammar.parsing import analyser
from kg.language.headlines import without_headline
from kg.language.mending.capitals import is_shouted
from kg.language.mending.stops import CLOSED, SURE, odds_of_break
from kg.language.numbering import as_bullets
from kg.language.text.lexicon import load_lexicon
from kg.language.text.morphology import BASE, PAST, THIRD

_MARKER: Final = re.compile(r"[-*•◦‣▪–—·+>]+\s+|[•◦‣▪]|\(?\d{1,7}[.):]\s+|\(?[a-z]\)\s+")
_LATER_NUMBER: Final = re.compile(r"(?!1\.)\d+\.\s")
_HEADING: Final = re.compile(r"#{1,6}\s.*|(?i:title)\s*:.*|(?i:chapter|part)\s+[\dIVXLC]+\b.*|[-=*_~\s]+")
_LABEL: Final = re.compile(r"(?i)(?:q|question|story)\s*\d*\s*:\s*")
_PLAIN_LINE: Final = re.compile(r"(?!(?i:chapter|part) )[A-Za-z]{2,}+(?: [A-Za-z]++)*+[.?]")
_FULL_STOP: Final = re.compile(r"""(?<![^\s.])([^\s.]*+)\.["'’”»)\]]*+(?=\s|$)""")
_NOTED_QUESTION: Final = re.compile(r"\?[^?]*\)$")
_CAPITAL_FIRST: Final = re.compile(r"[^a-z]*?[A-Z]")
_SPLIT_WORD: Final = re.compile(r"\w-$")
_NEVER_LAST: Final = re.compile(r"(?i)\b(?:the|an?|and|or|to|of|into|from|at|his|their|than|is|was)$")
_SAMPLE: Final = 12
"""How many line breaks show what a paragraph's breaks are."""
_NARROWEST: Final = 12


def blocks(lines: list[str]) -> Iterator[str]:
    """Stretches of text that no sentence crosses: paragraphs, list items, and one-sentence lines."""
    if all(map(_PLAIN_LINE.fullmatch, lines)):
        yield " ".join(lines)  # There is no marker or heading to drop, and punctuation settles every break.
        return
    lines = without_headline(as_bullets([" ".join(line.split()) for line in lines]))
    paragraphs = [[*group] for is_written, group in groupby(lines, bool) if is_written]
    if sum(map(len, paragraphs)) < 2:
        yield from (_unmarked(line) for line in lines)
        return
    unmarked = [line for line in lines if line and not _MARKER.match(line)]
    is_punctuated = 3 * sum(map(_has_full_stop, unmarked)) >= len(unmarked) > 0
    for at, paragraph in enumerate(paragraphs):
        width = _width(paragraph)
        if not at and _has_title(paragraph, width, is_punctuated):
            paragraph = paragraph[1:]
        yield from _joined(paragraph, width, is_punctuated or width > 0)


def _unmarked(line: str) -> str:
    found = _MARKER.match(line) or _LABEL.match(line)
    return "" if _HEADING.fullmatch(line) else line[found.end() :] if found else line


def _joined(lines: list[str], width: int, is_punctuated: bool) -> Iterator[str]:
    """The blocks of one paragraph, which is wrapped at `width` unless that is 0."""
    block: list[str] = []
    is_list = bool(lines and _MARKER.match(lines[0]))
    for above, line in pairwise(["", *lines]):
        # A lone "12." is no list, but the end of the sentence above.
        is_stray = bool(block) and above[-1].isalpha() and _LATER_NUMBER.match(line) is not None
        is_wrapped = is_stray or (bool(block and width) and _is_full(above, line, width) and _is_open(above))
        # Wrapping may bring a dash or a number to the start of a line.
        is_text = is_wrapped and not is_list and above[-1] != ":" and line[0] not in "#=*•_~"
        text = line if is_text and any(map(str.isalnum, line)) else _unmarked(line)
        if block and (
            text != line or not (is_wrapped or _runs_on(" ".join(block[-3:]), line, is_punctuated))
        ):
            yield " ".join(block)
            block = []
        if block and _SPLIT_WORD.search(above):
            block[-1] = _rejoined(block[-1], text)
        elif text:
            block.append(text)
    if block:
        yield " ".join(block)


def _rejoined(line: str, below: str) -> str:
    """Join at a hyphen, which is dropped from "kit-/chen" and kept in "step-/son"."""
    word, head, tail = analyser(None).tokenise.word, line[:-1].rpartition(" ")[2], re.split(r"\W", below)[0]
    is_broken = not word(head + tail).unknown and word(tail).unknown
    return line[: len(line) - is_broken] + below


def _is_open(line: str) -> bool:
    """Whether punctuation leaves it open if the line's sentence goes on."""
    return not (CLOSED.search(line) or _NOTED_QUESTION.search(line))


def _is_full(line: str, below: str, width: int) -> bool:
    """Whether the next word would not have fitted on the line."""
    return len(line) + 1 + len(below.partition(" ")[0]) > width


def _width(lines: list[str]) -> int:
    """The width at which a paragraph is hard-wrapped; 0 if its line breaks are the writer's own."""
    breaks = [at for at in range(1, len(lines)) if _is_open(lines[at - 1])]
    lengths = [len(line) for at in breaks for line in lines[at - 1 : at + 1] if " " in line]
    width = max(lengths, default=0)
    has_stops = any(map(_has_full_stop, lines))
    is_cased = (has_stops or not lines[-1][-1].isalnum()) and _CAPITAL_FIRST.match(lines[0]) is not None
    is_plain = is_cased and any(lines[at][0].islower() for at in breaks)
    # Not every way of wrapping fills each line.
    width -= width // 6 * is_plain
    full = [at for at in breaks if _is_full(lines[at - 1], lines[at], width)]
    if width < _NARROWEST or 4 * len(full) < 3 * len(breaks):
        return 0
    full = [at for at in full if not _MARKER.match(lines[at])]
    if is_plain and full:
        return width
    # Lines of about one length may still be a sentence each.
    odds = [
        odds_of_break(" ".join(lines[max(at - 3, 0) : at]), " ".join(lines[at : at + 3]))
        for at in islice(full, _SAMPLE)
    ]
    is_running = any(_has_full_stop(line.rpartition(" ")[0]) for line in lines)
    inside = sum(each < (SURE if is_running else 0 if has_stops else -SURE / 2) for each in odds)
    return width if 2 * inside >= len(odds) > 0 else 0


def _has_full_stop(line: str) -> bool:
    """Whether a stop ends a statement in the line, and does not just close "Dr.", "a.m." or an initial."""
    abbreviations = load_lexicon().classes["abbreviation"]
    words = (word.lower() for word in _FULL_STOP.findall(line))
    return any(len(word) > 1 and word not in abbreviations for word in words)


def _has_title(lines: list[str], width: int, is_punctuated: bool) -> bool:
    """Whether the first line is a title: short, with no full stop, and either no clause or set apart."""
    line, below = (*lines, "")[:2]
    words = line.split()
    if len(words) > 12 or line[-1] in ".!?,;\"”’'" or _MARKER.match(line) or re.search(r"[.!?…] ", line):
        return False
    if below[:3] in ("===", "---"):
        return True
    is_set_apart = len(words) > 1 and not line.isupper() and line.istitle() and not below.istitle()
    if below and (
        (width and _is_full(line, below, width))
        or _runs_on(line, below, is_punctuated=False)
        or (below[0].islower() and not line.islower())
    ):
        return False
    if len(words) > 2 and is_set_apart and not below:
        return True
    # The parser misses some clauses, and a line that may be one is kept.
    if is_set_apart or (is_punctuated and (len(words) < 4 or not below)):
        is_plausible = True
    else:
        is_plausible = not _has_verb(line) and (not below or len(words) < 5 + is_punctuated)
    return is_plausible and not analyser(None).has_clause(line.lower() if is_shouted(line) else line)


def _has_verb(line: str) -> bool:
    """Whether a line opens with an order, or has a word that may be a finite verb."""
    words = analyser(None).tokenise(line.lower())
    is_order = any(word.known_verb and word.forms & BASE and not word.noun for word in words[:1])
    return is_order or any(
        word.forms & (PAST | THIRD) and before.tag != "determiner" for before, word in pairwise(words)
    )


def _runs_on(line: str, below: str, is_punctuated: bool) -> bool:
    """Whether a break that wrapping did not make falls inside a sentence, or where punctuation settles it."""
    if _NOTED_QUESTION.search(line):
        return False
    if line[-1] in ",;-—" or (is_punctuated and line[-1] in ".!?\"”’'"):
        return True
    goes_on = below[0].islower() and not line[0].islower()
    if is_punctuated:
        return goes_on or odds_of_break(line, below) < 0
    # With no full stops, each line is a sentence unless it plainly cannot end there.
    is_head = analyser(None).tokenise.word(below.partition(" ")[0]).noun == "place"
    is_unfinished = goes_on or is_head or _NEVER_LAST.search(line[-6:]) or below.startswith(("and ", "or "))
    return bool(is_unfinished) and odds_of_break(line, below) < -SURE
