import json
from dataclasses import replace

import pytest

from kg import LimitExceeded

TALE = "Ola went to the den. Ola took the pen. Where is the pen? Ola went to the yard."


def test_own_questions_are_answered_in_place_and_q_at_the_end(storykg, write):
    outcome = storykg("ask", write("tale.txt", TALE), "-q", "Where is the pen?", "-q", "Where is Kit?")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out.splitlines() == [
        "Where is the pen?",
        "  den (proved; sentences 1, 2)",
        "Where is the pen?",
        "  yard (proved; sentences 2, 3)",
        "Where is Kit?",
        "  unknown",
    ]


def test_json_has_a_line_for_each_question(storykg, write):
    [line] = storykg("ask", write("tale.jsonl", json.dumps({"id": "a", "story": TALE})), "--json").lines
    assert line == {
        "story": "a",
        "question": "Where is the pen?",
        "answer": "den",
        "status": "proved",
        "support": [1, 2],
        "alternatives": [],
        "unread": [],
        "checked": True,
    }


def test_explain_shows_the_reading_the_proof_and_the_algebra(storykg, write):
    out = storykg("ask", write("tale.txt", TALE), "--explain").out
    assert out.index("[2] Ola took the pen.") < out.index("Proof") < out.index("Derivation")
    [line] = storykg("ask", "tale.txt", "--explain", "--json").lines
    assert line["proof"]
    assert all(text in out for text in line["proof"] + line["derivation"])


def test_an_unreadable_question_does_not_stop_the_others(storykg, write):
    outcome = storykg("ask", write("tale.txt", f"{TALE}\nWherefore blorp?"), "--json")
    assert [(line["answer"], "message" in line) for line in outcome.lines] == [
        ("den", False),
        ("unknown", True),
    ]
    assert outcome.status == 0
    assert "tale.txt, line 2: " in outcome.err
    assert storykg("ask", "tale.txt", "-q", "Blorp the the?").status == 2


def test_unread_sentences_get_one_short_summary(storykg, write):
    err = storykg("ask", write("tale.txt", TALE + "\nOf of of the." * 30)).err.splitlines()
    assert err[0] == "storykg: could not read all of 30 sentences out of 33, such as:"
    assert 'tale.txt, line 2, sentence 4: "Of of of the."' in err[1]
    assert len(err) == 6


def test_a_malformed_story_is_reported_and_the_rest_go_on(storykg, write):
    good = json.dumps({"story": TALE})
    outcome = storykg("ask", write("tales.jsonl", f"{good}\n{good[:20]}\n{good}\n"), "--json")
    assert [line["story"] for line in outcome.lines] == ["0", "2"]
    assert outcome.status == 2
    assert "tales.jsonl, line 2: this is not valid JSON" in outcome.err


@pytest.mark.parametrize(("command", "module"), [("ask", "ui.cli.ask"), ("eval", "tpr.corpus")])
@pytest.mark.parametrize("error", [LimitExceeded, RecursionError])
def test_a_story_that_fails_does_not_take_its_batch_with_it(
    storykg, write, monkeypatch, command, module, error
):
    from tpr import answer_batch

    def limited(pairs, settings):
        if any(story.id == "1" for story, _ in pairs):
            raise error("too many rules")
        return answer_batch(pairs, settings)

    monkeypatch.setattr(f"{module}.answer_batch", limited)
    outcome = storykg(
        command, write("tales.txt", "1 Ola went to the den.\n2 Where is Ola?\tden\n" * 3), "--json"
    )
    assert [line["story"] for line in outcome.lines] == ["0", "2"]
    assert outcome.status == 2
    assert "too many rules" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lost.txt"], "lost.txt: cannot be read: No such file"),
        (["empty.txt"], "empty.txt: the file is empty"),
        (["tale.txt", "--reading", "odd"], "there is no reading 'odd'; choose from"),
        (["tale.txt", "--lexicon", "lost.toml"], "lost.toml"),
        (["tale.txt", "--dim", "0"], "--dim"),
        (["tale.txt", "--engine", "steam"], "--engine"),
    ],
)
@pytest.mark.parametrize("command", ["ask", "check", "eval", "audit"])
def test_bad_input_gets_a_message_and_status_2(storykg, write, command, arguments, message):
    write("empty.txt", "")
    write("tale.txt", TALE)
    outcome = storykg(command, *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


@pytest.mark.parametrize("command", [["ask", "--explain"], ["eval", "--misses"], ["audit"]])
def test_markup_and_control_characters_are_shown_as_text(storykg, write, command):
    text = "1 Ola went to the den.\n2 \x1b[2J of of.\n3 Where is [red]x[/] :smile: \x9b?\tden\x07\t1\n"
    outcome = storykg(*command, write("[b]\x1b.txt", text))
    assert "[red]x[/] :smile: \\x9b" in outcome.out
    assert "[b]\\x1b.txt" in outcome.err
    assert (outcome.out + outcome.err).replace("\n", "").isprintable()


@pytest.mark.parametrize("command", ["ask", "eval", "audit"])
def test_a_disagreement_shows_both_answers_and_exits_3(storykg, write, monkeypatch, command):
    """Too few dimensions, slipped in behind the command's back, make the tensors err."""
    from tpr import answer_batch

    def cramped(pairs, settings):
        return answer_batch(pairs, replace(settings, dim=2))

    monkeypatch.setattr("ui.cli.ask.answer_batch", cramped)
    monkeypatch.setattr("tpr.corpus.answer_batch", cramped)
    outcome = storykg(command, write("crowd.txt", crowd()))
    assert outcome.status == 3
    assert "the engines disagree on" in outcome.err
    assert "graph search says: room" in outcome.out + outcome.err


@pytest.mark.parametrize("command", ["ask", "eval"])
def test_with_dim_the_overlap_and_the_disagreements_are_counted(storykg, write, command):
    outcome = storykg(command, write("crowd.txt", crowd()), "--dim", 8, "--json")
    disagreements = sum("rival" in line for line in outcome.lines)
    assert outcome.status == 0
    assert disagreements > 1
    assert "32 symbols in 8 dimensions: worst overlap 0." in outcome.err
    assert f"{disagreements} disagreements" in outcome.err


def crowd():
    """Fifteen people in fifteen rooms. With "in" and "nobody" they make 32 symbols."""
    names = [f"{letter}ola" for letter in "BDFGHJKLMNPRSTZ"]
    lines = [f"{name} went to room {n}." for n, name in enumerate(names)]
    lines += [f"Where is {name}?\troom {n}" for n, name in enumerate(names)]
    return "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))


def test_check_lists_the_sentences_that_clash(storykg, write):
    write("map.txt", "The pier is south of the inn. Ola went to the inn. The inn is south of the pier.")
    outcome = storykg("check", "map.txt", "--json")
    assert (outcome.status, [line["support"] for line in outcome.lines]) == (1, [[1, 3]])
    assert "[3] The inn is south of the pier." in storykg("check", "map.txt").out
    assert storykg("check", write("tale.txt", TALE)) == (0, "No contradiction in 1 story.\n", "")


def test_an_exported_story_can_be_asked_and_checked(storykg, write):
    storykg("export", write("tale.txt", TALE), "-o", "tale.ttl")
    asking = ["-q", "Where is the pen?", "--json"]
    assert storykg("ask", "tale.ttl", *asking) == storykg("ask", "tale.txt", *asking)
    assert storykg("check", "tale.ttl").status == 0
    assert "no question has a label" in storykg("eval", "tale.ttl").err
