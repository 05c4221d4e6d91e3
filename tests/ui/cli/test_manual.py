import re
import shlex
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "commands.md"


def test_the_commands_of_the_manual_print_what_it_shows(storykg, write):
    sessions = "".join(re.findall(r"```console\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.MULTILINE)
    assert len(steps) == 10
    for command, shown in steps:
        program, *arguments = shlex.split(command)
        if program == "cat":
            write(arguments[0], shown)
        else:
            assert storykg(*arguments).out == shown
