import json
import sys
from typing import NamedTuple

import pytest

from ui.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        """The output of --json."""
        return [json.loads(line) for line in self.out.splitlines()]

    def row(self, name):
        """The cells of a table's row."""
        return next(line.split()[1:] for line in self.out.splitlines() if line.split()[:1] == [name])


@pytest.fixture
def storykg(capsys, tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Write a file there, and give its name."""

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


@pytest.fixture
def program():
    """The start of a command line for a process of its own."""
    return [sys.executable, "-m", "ui.cli"]
