"""Numbers and letters that mark the items of a list, told from those that are part of a sentence."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import Final

from kg.language.grammar.parsing import analyser

_BARE: Final = re.compile(r"(\d{1,9})\s+(?=\D)")
_DOTTED: Final = re.compile(r"(\d{1,7})\.(?:\s+|(?=[A-Z][a-z]))")
_LETTERED: Final = re.compile(r"\(?([A-Za-z]{1,5})[.)]\s+")
_UNITS: Final = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN: Final = [tens + units for tens in ("", "x", "xx") for units in _UNITS][1:]
_OPENING: Final = ("determiner", "pronoun", "possessive", "question word", "auxiliary")
_BULLET: Final = "• "


def as_bullets(lines: list[str]) -> list[str]:
    """The lines, with a bullet for each marker that only its place in a series shows to be one.

    >>> as_bullets(["i. Ola ran", "ii. Kit sat"]), as_bullets(["1. Ola ran 2. Kit sat"])
    (['• Ola ran', '• Kit sat'], ['• Ola ran', '• Kit sat'])
    """
    written = [line for line in lines if line]
    if _has_bare_numbers(written):
        return [_BARE.sub(_BULLET, line, count=1) for line in lines]
    labels = [found[1].lower() for line in written if (found := _LETTERED.match(line))]
    if len(labels) > 1 and labels in (_ROMAN[: len(labels)], [*ascii_lowercase[: len(labels)]]):
        return [_LETTERED.sub(_BULLET, line, count=1) if _LETTERED.match(line) else line for line in lines]
    numbers = {int(found[1]) for line in written if (found := _DOTTED.match(line))}
    return [item for line in lines for item in _items(line, numbers)] if numbers else lines


def counts_things(line: str) -> bool:
    """Whether a line's opening number is an amount, as in "2 pears are in the bag"."""
    words = analyser(None).tokenise(line)[1:3]
    if len(words) < 2 or words[0].capital or words[0].first_name:
        return False
    return words[0].plural or words[1].text in ("are", "were")


def _has_bare_numbers(lines: list[str]) -> bool:
    """Whether the lines are numbered with no stop after the number."""
    numbers = [_BARE.match(line) for line in lines]
    if len(lines) == 1 and numbers[0]:
        # No amount comes before "Ola" or "The".
        opener = analyser(None).tokenise.word(lines[0].split()[1])
        return (
            opener.text.istitle()
            and not opener.temporal
            and bool(opener.first_name or opener.tag in _OPENING)
        )
    is_series = all(number and int(number[1]) == at for at, number in enumerate(numbers, 1))
    return len(lines) > 1 and is_series and not counts_things(lines[1])


def _items(line: str, numbers: set[int]) -> Iterator[str]:
    """The items of a line such as "1. Ola ran 2. Kit sat", given the numbers that start lines."""
    found = _DOTTED.match(line)
    if found is None or (len(numbers) == 1 and int(found[1]) > 1):
        yield line
        return
    number, start = int(found[1]) + 1, found.end()
    while number not in numbers and (end := line.find(f" {number}. ", start)) > 0:
        yield _BULLET + line[start:end]
        number, start = number + 1, end + len(f" {number}. ")
    yield _BULLET + line[start:]
