"""Putting users' text on the page as text. Streamlit reads most strings as Markdown."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Final, Literal

import streamlit as st

from kg import StoryKGError

_MOST_CHARACTERS: Final = 2000
# Streamlit makes emoji, icons, arrows and links of these even when they are escaped.
_REWRITTEN: Final = re.compile(r":(?=\S)|[-<>~](?=[-=>])|@|(?i:www)(?=\.)")
_WORD_JOINER: Final = "\u2060"


def tag(name: str, classes: str, *children: str, tone: str = "") -> str:
    """An element around children that are HTML already."""
    style = f' style="--tone:{tone}"' if tone else ""
    return f'<{name} class="{classes}"{style}>{"".join(children)}</{name}>'


def text(words: object, classes: str = "", name: str = "span") -> str:
    """An element that shows these words, cut short if they would swamp the page."""
    return tag(name, classes, escape(shortened(str(words), _MOST_CHARACTERS)))


def shortened(words: str, most: int) -> str:
    """The words, with an ellipsis for what does not fit."""
    return words if len(words) <= most else f"{words[: most - 1]}…"


def label(words: str) -> str:
    """Markdown that shows these words as they are, for the label of a widget."""
    joined = _REWRITTEN.sub(rf"\g<0>{_WORD_JOINER}", " ".join(words.split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", joined)


def row(number: object, words: str, aside: str = "", classes: str = "") -> str:
    """A numbered line, with some HTML to its right."""
    body = tag("span", "body", text(words, "words"), tag("span", "quiet", aside))
    return tag("div", f"row {classes}", text(number, "number"), body)


def show_rows(rows: Iterable[str], classes: str) -> None:
    """Lines from `row`, which scroll if they are many."""
    st.html(tag("div", f"rows {classes}", *rows))


def heading(words: str, remark: str = "") -> None:
    """The title of a part of a page."""
    st.html(text(words, "heading", "div") + (text(remark, "quiet", "div") if remark else ""))


def remark(words: str) -> None:
    """Small print."""
    st.html(text(words, "quiet", "div"))


def notice(kind: Literal["info", "warning", "error"], *lines: str) -> None:
    """A message in a box."""
    st.html(tag("div", f"notice {kind}", *(text(line, name="div") for line in lines)))


@contextmanager
def showing_faults() -> Iterator[None]:
    """Show bad input as a message at this point of the page, and go on after the block."""
    try:
        yield
    except StoryKGError as error:
        notice("error", sentence_case(str(error)) if error.source is None else str(error))


def sentence_case(words: str) -> str:
    """With a capital first letter."""
    return words[:1].upper() + words[1:]
