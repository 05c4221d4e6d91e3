"""Results to standard output; warnings and progress to standard error. Users' text stays text."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final, TextIO

if TYPE_CHECKING:
    from rich.progress import Progress

PROGRESS_AFTER_SECONDS: Final = 1.0

# Control characters, line separators, and the marks that reverse the direction of text.
_CONTROL: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FIGURE: Final = re.compile(r"[\d,.]*%?")
_WIDTH_IN_A_PIPE: Final = 100_000

_bars: "list[Progress]" = []


def plain(text: str) -> str:
    r"""Spell out the characters that a terminal would obey.

    >>> print(plain("\x1b[2JOla"))
    \x1b[2JOla
    """
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str = "") -> None:
    """Write one line of results."""
    _make_way(sys.stdout)
    sys.stdout.write(plain(text) + "\n")


def warn(text: str) -> None:
    """Write one line to standard error."""
    _make_way(sys.stderr)
    sys.stdout.flush()
    sys.stderr.write(f"storykg: {plain(text)}\n")


def write_json(line: Mapping[str, object]) -> None:
    """Write one line of JSON. It is ASCII, and so safe in any terminal and encoding."""
    say(json.dumps(line))


def show_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], footer: Sequence[object] | None = None
) -> None:
    """Write a table. Columns of figures are set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    body = [[_cell(value) for value in row] for row in rows]
    table = Table(
        box=box.SIMPLE, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), show_footer=footer is not None
    )
    for column, header in enumerate(headers):
        figures = all(_FIGURE.fullmatch(row[column]) for row in body)
        total = "" if footer is None else _cell(footer[column])
        table.add_column(plain(header), total, justify="right" if figures else "left", overflow="fold")
    for row in body:
        table.add_row(*row)
    width = None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    # Rich would deal with a closed pipe in its own way, so it only draws.
    with console.capture() as drawn:
        console.print(table)
    _make_way(sys.stdout)
    sys.stdout.writelines(line.rstrip() + "\n" for line in drawn.get().splitlines())


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[..., None]]:
    """Give a function that advances a bar, by 1 or a given amount.

    The bar is drawn only on a terminal, only once the run has proved long, and is wiped at the end.
    """
    visible, done, due = sys.stderr.isatty(), 0.0, time.monotonic() + PROGRESS_AFTER_SECONDS

    def advance(amount: float = 1) -> None:
        nonlocal done, due
        done += amount
        if visible and time.monotonic() >= due:
            due = time.monotonic() + 0.1
            if not _bars:
                _bars.append(_new_bar(description, total))
            _bars[0].update(_bars[0].task_ids[0], completed=done, refresh=True)

    try:
        yield advance
    finally:
        _make_way(sys.stderr)


def _new_bar(description: str, total: float | None) -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(description, total=total)
    bar.start()
    return bar


def _make_way(stream: TextIO) -> None:
    """Wipe the bar before a line is written where it stands. Its next step draws it again."""
    if _bars and stream.isatty():
        _bars.pop().stop()


def _cell(value: object) -> str:
    return f"{value:,}" if type(value) is int else plain(str(value))
