import json
import os
import subprocess
import sys

from kg.corpora import read_records
from kg.corpora.generator import Recipe, generate


def storykg(*arguments, hash_seed="0"):
    command = [sys.executable, "-m", "ui.cli", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": hash_seed}
    )


def told(record):
    """Each question and its label, with the text of its evidence."""
    text = {line.number: line.text for line in record.lines}
    return [(line.text, line.label, [text[number] for number in line.support]) for line in record.questions]


def test_both_formats_read_back_as_the_stories_of_the_recipe(tmp_path):
    for name, interleave in (("new.txt", True), ("new.jsonl", False)):
        done = storykg("generate", "-n", 3, "--seed", 4, "--unanswerable", 0.2, "-o", tmp_path / name)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        wanted = generate(Recipe(seed=4, unanswerable=0.2, interleave=interleave), 3)
        assert list(map(told, read_records(tmp_path / name))) == list(map(told, wanted))


def test_every_process_writes_the_same_stories_across_batches():
    arguments = ("generate", "--json", "-n", 5, "--length", 5000)
    output = storykg(*arguments).stdout
    assert [json.loads(line)["id"] for line in output.splitlines()] == ["0", "1", "2", "3", "4"]
    assert storykg(*arguments, hash_seed="1").stdout == output


def test_a_bad_choice_leaves_the_old_file(tmp_path):
    out = tmp_path / "new.txt"
    out.write_text("old")
    done = storykg("generate", "three-supporting-facts", "--length", 1, "-o", out)
    assert (done.returncode, out.read_text()) == (2, "old")
    assert "choose a greater length" in done.stderr and "Traceback" not in done.stderr


def test_the_vocabulary_is_used_and_never_overwritten(tmp_path):
    words = tmp_path / "words.toml"
    words.write_text('places = ["crow\'s nest"]')
    assert "crow's nest" in storykg("generate", 1, "--vocabulary", words).stdout
    assert storykg("generate", 1, "--vocabulary", words, "-o", words).returncode == 2
    assert words.read_text().startswith("places")
