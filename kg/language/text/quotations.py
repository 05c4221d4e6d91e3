"""Quoted speech."""

import re

_OPENING = r"""(?<![^\s(\[—–:,-])["'](?=\S)|[“‘«]"""
_CLOSING = r"""(?<=\S)["'’](?!\w)|[”»]"""
_QUOTE_MARK = re.compile(f"(?P<open>{_OPENING})|{_CLOSING}")
_ANY_MARK = re.compile("[\"'“‘«’”»]")
_ALL_QUOTED = re.compile('"[^"]*+"|“[^“”]*+”')
_LONGEST_QUOTE = 3000


def quotations(text: str) -> list[tuple[int, int]]:
    """The spans of the outermost quotations, marks included. One left open runs to the end."""
    spans = []
    start, double = -1, False
    # Skipping from one mark to the next is much quicker than trying the whole pattern everywhere.
    for mark in filter(None, (_QUOTE_MARK.match(text, at.start()) for at in _ANY_MARK.finditer(text))):
        is_double = mark[0] in '"“”«»'
        if start >= 0 and mark.start() - start > _LONGEST_QUOTE:
            start = -1
        if start < 0:
            if mark["open"] and not re.match(
                r"(?i)(s|em|til|tis|twas|\d\ds)\b", text[mark.end() : mark.end() + 5]
            ):
                start, double = mark.start(), is_double
        elif is_double == double and not mark["open"]:
            spans.append((start, mark.end()))
            start = -1
    if start >= 0 and len(text) - start <= _LONGEST_QUOTE and (double or text[start] == "‘"):
        spans.append((start, len(text)))
    return spans


def runs_unclosed(text: str) -> bool:
    """Whether a quotation is never closed, and so takes in sentences that may be the story's own."""
    start, end = (quotations(text) or [(0, 0)])[-1]
    return (
        end == len(text) > 0 and text[-1] not in "\"'’”»" and re.search(r"[.!?] \w", text[start:]) is not None
    )


def unquoted(story: str) -> str:
    """A story without the quotation marks around the whole of it."""
    text = story.strip()
    return text[1:-1] if _ALL_QUOTED.fullmatch(text) else story
