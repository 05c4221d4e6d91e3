import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

TALE = "1 Ola went to the den.\n2 Where is Ola?\tyard\t1\n"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def imported_by(*arguments, stdin=""):
    code = "import atexit, sys, ui.cli; atexit.register(lambda: print(*sys.modules)); ui.cli.main()"
    run = subprocess.run(
        [sys.executable, "-c", code, *arguments], input=stdin, text=True, check=True, **PIPES
    )
    return {name.partition(".")[0] for name in run.stdout.splitlines()[-1].split()}


def test_a_command_imports_only_what_it_uses():
    heavy = {"dask", "distributed", "jax", "rdflib", "scipy", "streamlit", "sympy"}
    assert not imported_by("--help") & (heavy | {"kg", "numpy", "rich"})
    assert not imported_by("ask", "-", stdin=TALE) & (heavy | {"rich"})
    assert not imported_by("eval", "-", stdin=TALE) & heavy


def test_a_closed_pipe_ends_the_run_quietly(program, write, tmp_path):
    with subprocess.Popen([*program, "ask", write("tales.txt", TALE * 5000)], cwd=tmp_path, **PIPES) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


@pytest.mark.parametrize("command", [["eval", "--json"], ["audit", "-o", "copy.txt"]])
def test_a_full_disk_is_reported_and_harms_no_file(program, write, tmp_path, command):
    def tiny_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    write("copy.txt", "old")
    with (tmp_path / "results").open("w") as results:
        run = subprocess.run(
            [*program, *command, write("tales.txt", TALE.replace("yard", "den") * 50)],
            cwd=tmp_path,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=tiny_disk,
            stdout=results,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert run.returncode == 2
    assert run.stderr.endswith(": File too large\n")
    assert run.stderr.count("\n") == 1
    assert (tmp_path / "copy.txt").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.txt", "results", "tales.txt"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_traceback_and_no_half_file(program, write, tmp_path, stop):
    command = [*program, "audit", write("tales.txt", TALE * 5000), "-o", "copy.txt"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731  (a background shell ignores it)
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=restore, **PIPES) as run:
        run.stdout.readline()  # The copy is now open, and the run waits for us to read on.
        run.send_signal(stop)
        assert run.communicate()[1] == b""
    assert run.returncode == 130
    assert list(tmp_path.iterdir()) == [tmp_path / "tales.txt"]


def test_a_progress_bar_needs_a_terminal_and_a_long_run(storykg, write, monkeypatch):
    write("tales.txt", TALE)
    monkeypatch.setenv("TERM", "xterm")
    for terminal, seconds in [(True, 0), (True, 1000), (False, 0)]:
        monkeypatch.setattr("sys.stderr.isatty", lambda terminal=terminal: terminal)
        monkeypatch.setattr("ui.cli.terminal.PROGRESS_AFTER_SECONDS", seconds)
        outcome = storykg("eval", "tales.txt")
        assert ("Scoring" in outcome.err) == (terminal and not seconds)
        assert "Scoring" not in outcome.out


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["ask", "--help"]])
def test_help_that_cannot_be_written_is_reported(program, arguments):
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*program, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.returncode == 2
    assert run.stderr.endswith("No space left on device\n")
    assert run.stderr.count("\n") == 1
