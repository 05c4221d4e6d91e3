"""Whether an answer says what a label says."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from kg.wording import count_word

_ARTICLE: Final = re.compile(r"(?:(?:in|inside|at|on|to) (?=\S))?(?:(?:the|an?) )?")
_COMPASS: Final = {
    spelling: point
    for point in ("north", "south", "east", "west", "north east", "north west", "south east", "south west")
    for spelling in (point, point.replace(" ", ""), "".join(word[0] for word in point.split()))
}
_SPELLINGS: Final = {"neice": "niece", "true": "yes", "false": "no", "none": "0", "zero": "0"}
_NUMBERS: Final = {count_word(number): number for number in (*range(1, 20), *range(20, 100, 10))}


@lru_cache(maxsize=4096)
def matches(answer: str, label: str) -> bool:
    """Whether the label accepts the answer. `a|b` in a label accepts either.

    Case, articles, a leading preposition, plurals and hyphens are ignored, and so is the way a number or
    a compass point is written. Lists are compared as sets, and routes in order.

    >>> matches("milk,apple", "the apples, Milk"), matches("two", "2"), matches("pouch", "chest|pouch")
    (True, True, True)
    >>> matches("north,east", "n,e"), matches("north,east", "e,n")
    (True, False)
    """
    return answer == label or any(_same(_items(answer), _items(option)) for option in label.split("|"))


def in_style_of(label: str, answer: str) -> str:
    """The answer, with a route's steps cut to initials if the label has them so.

    >>> in_style_of("s,s", "north,east")
    'n,e'
    """
    steps = answer.split(",")
    if re.fullmatch("[nsew](,[nsew])+", label) and {*steps} <= {"north", "south", "east", "west"}:
        return ",".join(step[0] for step in steps)
    return answer


def _same(ours: list[str], theirs: list[str]) -> bool:
    if all(item in _COMPASS for item in ours + theirs):
        return [_COMPASS[item] for item in ours] == [_COMPASS[item] for item in theirs]
    return {*ours} == {*theirs} or {*map(_singular, ours)} == {*map(_singular, theirs)}


def _items(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("-", " ")
    items = []
    text = text.strip().removesuffix(".")
    for item in [text] if _digits(text) != text else re.split(r",\s*(?:and\s)?|\sand\s", text):
        item = " ".join(item.split())
        if article := _ARTICLE.match(item):
            item = item[article.end() :]
        items.append(_SPELLINGS.get(item) or _digits(item))
    return items


def _digits(item: str) -> str:
    """A number in words as digits. What is no number stays as it is."""
    total = 0
    for word in item.split():
        if word in _NUMBERS:
            total += _NUMBERS[word]
        elif word == "hundred":
            total += 99 * (total % 1000)
        elif word == "thousand":
            total *= 1000
        elif word != "and":
            return item
    return str(total) if total else item


def _singular(item: str) -> str:
    from kg.language import singular

    return " ".join(map(singular, item.split()))
