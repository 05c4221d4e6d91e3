"""Stories and answers as HTML, for notebooks."""

from collections.abc import Iterable
from html import escape
from itertools import islice
from typing import Final

from kg.answers import Step
from kg.graph import StoryGraph
from kg.wording import readings_by_sentence

_MOST_ROWS: Final = 50


def story_html(story: StoryGraph) -> str:
    """A table of the first sentences, each with what was read from it."""
    readings = readings_by_sentence(story)
    for unread in story.unread:
        readings.setdefault(unread.sentence, []).append(f"not read: {unread.reason}")
    rows = [(str(n), text, "; ".join(readings[n])) for n, text in islice(story.sentences.items(), _MOST_ROWS)]
    return _table(("", "Sentence", "Read as"), rows, len(story.sentences))


def answer_html(question: str, answer: str, message: str, proof: tuple[Step, ...]) -> str:
    """The question and its answer, then a table of the proof's steps."""
    heading = f"<p>{_text(question)} <strong>{_text(answer)}</strong> {_text(message)}</p>"
    rows = [(str(number), str(step)) for number, step in enumerate(proof[:_MOST_ROWS], 1)]
    return heading + (_table(("", "Step"), rows, len(proof)) if proof else "")


def _text(words: str) -> str:
    # Notebooks typeset what stands between dollar signs, unless the two are in different elements.
    return escape(words).replace("$", "<span>$</span>")


def _table(headers: tuple[str, ...], rows: Iterable[tuple[str, ...]], total: int) -> str:
    def line(tag: str, cells: tuple[str, ...]) -> str:
        return (
            "<tr>"
            + "".join(f'<{tag} style="text-align:left">{_text(cell)}</{tag}>' for cell in cells)
            + "</tr>"
        )

    more = f"<p>… and {total - _MOST_ROWS:,} more</p>" if total > _MOST_ROWS else ""
    return f"<table>{line('th', headers)}{''.join(line('td', row) for row in rows)}</table>{more}"
