"""Example stories and graphs that ship with storykg."""

import tomllib
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent


class Example(NamedTuple):
    """A story of one kind of reasoning, with its questions in its text.

    Attributes:
        answers: The right answer to each of those questions.
        reading: The assumptions under which they are right.
    """

    path: Path
    title: str
    answers: list[str]
    reading: str = "default"

    @property
    def text(self) -> str:
        """What its file holds."""
        return self.path.read_text(encoding="utf-8")


def examples() -> dict[str, Example]:
    """The examples by the names of their files, simplest first.

    >>> examples()["key.txt"].answers
    ['garden']
    """
    index = tomllib.loads((_FOLDER / "index.toml").read_text(encoding="utf-8"))
    return {name: Example(_FOLDER / name, **entry) for name, entry in index.items()}
