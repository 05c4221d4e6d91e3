import json
import os
from collections import Counter
from pathlib import Path

import pytest

TALES = (
    "1 Ola went to the den.\n2 Where is Ola?\tden\t1\n3 Where is Ola?\tyard\t1\n4 Where is Kit?\tden\t1\n"
    "1 Ola gave the jam to Kit.\n2 Kit gave the jam to Ola.\n3 Who received the jam?\tKit\t1\n"
    "1 Ola went to the den.\n2 Ola blorped of of the yard.\n3 Where is Ola?\tyard\t2\n"
)
EITHER = "1 Ola is either in the den or the den.\n2 Is Ola in the den?\tmaybe\t1\n"
GRID = "1 P is placed beneath Q.\n2 What is the relation of the agent P to the agent Q?\tabove\t1\n"


def test_eval_shows_a_table_by_file(storykg, write):
    write("set/b.txt", TALES)
    write("set/[b]a.txt", EITHER)
    outcome = storykg("eval", "set")
    assert outcome.status == 0
    assert outcome.row("[b]a.txt")[:4] == ["babi", "1", "1", "100.00%"]
    assert outcome.row("b.txt")[:4] == ["babi", "1", "5", "20.00%"]
    assert outcome.row("Total")[:4] == ["babi", "2", "6", "33.33%"]


def test_eval_lists_answers_or_only_misses(storykg, write):
    lines = storykg("eval", write("tales.txt", TALES), "--json").lines
    assert [(line["line"], line["label"], line["correct"]) for line in lines[:2]] == [
        (2, "den", True),
        (3, "yard", False),
    ]
    assert storykg("eval", "tales.txt", "--json", "--misses").lines == lines[1:]


@pytest.mark.parametrize(
    ("command", "text", "options", "reading", "answer"),
    [
        ("eval", EITHER, [], "babi", "maybe"),
        ("eval", EITHER, ["--reading", "default"], "default", "yes"),
        ("audit", EITHER, [], "default", "yes"),
        ("eval", GRID, [], "grid", "below"),
        ("audit", GRID, [], "grid", "below"),
    ],
)
def test_the_reading_follows_the_form_unless_told(storykg, write, command, text, options, reading, answer):
    outcome = storykg(command, write("tale.txt", text), "--json", *options)
    assert [(line["reading"], line["answer"]) for line in outcome.lines] == [(reading, answer)]
    assert f"reading: {reading}" in outcome.err


def test_a_malformed_story_counts_as_a_miss(storykg, write):
    outcome = storykg("eval", write("tales.txt", EITHER + "No number.\n" + EITHER))
    assert (outcome.status, outcome.row("tales.txt")[1:4]) == (2, ["1", "2", "50.00%"])


def test_an_unread_question_does_not_earn_the_label_unknown(storykg, write):
    [line] = storykg(
        "eval", write("tale.txt", "1 Ola went home.\n2 Blorp the the?\tunknown\n"), "--json"
    ).lines
    assert not line["correct"]


def test_audit_tells_four_findings_apart(storykg, write):
    outcome = storykg("audit", write("tales.txt", TALES), "--json")
    assert outcome.status == 1
    assert [(line["label"], line["answer"], line["finding"]) for line in outcome.lines] == [
        ("yard", "den", "wrong"),
        ("den", "unknown", "unsupported"),
        ("Kit", "Ola", "ambiguous"),
        ("yard", "den", "unread"),
    ]
    shown = storykg("audit", "tales.txt")
    assert shown.row("tales.txt") == ["default", "5", "1", "1", "1", "1"]
    assert "[1] Ola went to the den." in shown.out


def test_a_label_is_not_blamed_on_the_strength_of_a_guess(storykg, write):
    text = (
        "1 Mary is Ivo's child.\n2 How is Mary related to Ivo?\tson\n3 How is Ivo related to Mary?\tsister\n"
    )
    lines = storykg("audit", write("kin.txt", text.replace("Ivo", "Zorv")), "--json").lines
    assert [(line["answer"], line["finding"]) for line in lines] == [
        ("daughter", "unread"),
        ("parent", "wrong"),
    ]


def test_a_corrected_copy_leaves_only_what_was_not_read(storykg, write):
    storykg("audit", write("tales.txt", TALES), "-o", "copy.txt")
    assert Path("tales.txt").read_text() == TALES
    assert Path("copy.txt").read_text() == (
        TALES.replace("\tyard\t1", "\tden\t1")
        .replace("Kit?\tden\t1", "Kit?\tunknown\t")
        .replace("\tKit\t1", "\tKit|Ola\t1 2")
    )
    assert [line["finding"] for line in storykg("audit", "copy.txt", "--json").lines] == ["unread"]


def test_copies_of_a_folder_keep_its_layout_and_formats(storykg, write):
    entry = {"story": "Ola went to the den.", "questions": [{"question": "Where is Ola?", "answer": "yard"}]}
    write("set/a/tales.jsonl", json.dumps(entry))
    write("set/b/kin.csv", "story,query,target\n[Una] is [Ivo]'s aunt.,\"('Ivo', 'Una')\",mother\n")
    assert storykg("audit", "set", "-o", "mended").status == 1
    assert Path("mended/a/tales.jsonl").read_text() == json.dumps(entry).replace("yard", "den")
    assert Path("mended/b/kin.csv").read_text().endswith(",aunt\n")
    assert storykg("audit", "mended").status == 0


@pytest.mark.parametrize(
    ("path", "output"), [("set/a.txt", "set/a.txt"), ("set/a.txt", "link"), ("set", "set/")]
)
def test_audit_never_writes_over_an_original(storykg, write, path, output):
    os.link(write("set/a.txt", TALES), "link")
    outcome = storykg("audit", path, "-o", output)
    assert outcome.status == 2
    assert "this is an original" in outcome.err
    assert Path("set/a.txt").read_text() == TALES


def test_a_file_that_cannot_be_read_to_its_end_gets_no_copy(storykg, monkeypatch):
    monkeypatch.setattr("kg.corpora.source.BLOCK_BYTES", 100)
    Path("tales.txt").write_bytes(TALES.encode() * 2 + b"1 Zo\xeb ran.\n")
    assert storykg("audit", "tales.txt", "-o", "copy.txt").status == 2
    assert list(Path().iterdir()) == [Path("tales.txt")]


def test_babi_test_is_right_but_for_two_stale_labels(storykg, shared_data):
    outcome = storykg("eval", shared_data / "babi" / "test")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.row("Total")[:3] == ["babi", "19,998", "20,000"]
    assert outcome.row("qa16_basic-induction_test.txt")[-2:] == ["100.00%", "99.50%"]


def test_the_audit_of_babi_test_finds_the_known_faults_and_no_others(storykg, shared_data):
    lines = storykg("audit", shared_data / "babi" / "test", "--json").lines
    found = Counter((Path(line["file"]).name.partition("_")[0], line["finding"]) for line in lines)
    assert found == {("qa5", "ambiguous"): 2, ("qa10", "wrong"): 18, ("qa16", "ambiguous"): 24}
    assert [line["line"] for line in lines[:2]] == [2061, 5853]


def test_the_audit_of_synthetic_clutrr_finds_the_in_laws(storykg, shared_data):
    lines = storykg("audit", shared_data / "clutrr" / "synthetic", "--json").lines
    wrong = [line for line in lines if line["finding"] == "wrong"]
    assert [line["answer"] for line in wrong] == [f"{line['label']}-in-law" for line in wrong]
    # The stories do not tell on which side the grandparent of a spouse's child is.
    assert [line["finding"] for line in lines if line not in wrong] == ["ambiguous"] * 5
    assert len(wrong) == 30


@pytest.mark.parametrize(
    ("path", "options", "questions"), [("stepgame", [], "11,350"), ("rules", ["--reading", "forward"], "600")]
)
def test_space_and_rules_are_all_right(storykg, shared_data, path, options, questions):
    outcome = storykg("eval", shared_data / path, "--json", "--misses", *options)
    assert (outcome.status, outcome.lines) == (0, [])
    assert f"{questions} of {questions} correct" in outcome.err


def test_a_learned_model_is_scored_on_the_answers_that_ask_gives(storykg, write):
    pytest.importorskip("flax")
    model = ["--model", Path(__file__).parents[2] / "tpr" / "baselines" / "saved" / "1" / "bow", "--json"]
    write("tales.txt", "1 Ola took the pen.\n2 What is Ola carrying?\tpen\t1\n1 Kit ran.\nNo number.\n")
    asked, scored = storykg("ask", "tales.txt", *model), storykg("eval", "tales.txt", *model)
    assert (asked.status, scored.status) == (2, 2)
    [guess], [verdict] = asked.lines, scored.lines
    assert (guess["status"], guess["checked"]) == ("likely", False)
    assert guess.items() <= verdict.items()
    assert verdict["correct"] == (guess["answer"] == "pen")
    assert "without the reasoner" in storykg("eval", "tales.txt", *model, "--dim", 8).err
