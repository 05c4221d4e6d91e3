import sys

import pytest

STORIES = "".join(
    f"1 Ola went to the {place}.\n2 Where is Ola?\t{place}\t1\n" for place in ("den", "yard") * 250
)


def test_train_then_ask_and_score(storykg, write):
    trained = storykg("train", "--model", "bow", write("walks.txt", STORIES), "-o", "model")
    assert trained.status == 0
    assert "bow model, seed 0, trained on 450 questions" in trained.out
    assert "100.0% of 50 development questions" in trained.out
    assert "epoch 1: loss" in trained.err

    tale = write("tale.txt", "Ola went to the yard today.")
    (line,) = storykg("ask", tale, "-q", "Where is Ola?", "--model", "model", "--json").lines
    assert (line["answer"], line["status"], line["unseen"]) == ("yard", "likely", ["today"])
    assert line["probability"] > 0.5
    assert storykg("eval", "walks.txt", "--model", "model").row("walks.txt")[:2] == ["500", "500"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("Ola went to the den. Where is Ola?", [], "no question has an answer"),
        ("1 Ola went to the den.\n2 Where is Ola?\tden\t1\n", [], "at least two stories"),
        (STORIES, ["--epochs", 0], "epochs must be at least 1"),
        (STORIES, ["--learning-rate", "nan"], "learning rate must be from"),
        (STORIES, ["--relevance", "proofs"], "no use for proofs"),
        (STORIES, ["--embeddings", "glove.txt"], "no use for embeddings"),
        (STORIES, ["-o", "walks.txt"], "walks.txt: cannot be made a folder"),
    ],
    ids=lambda value: "stories" if value is STORIES else None,
)
def test_bad_input_is_named_and_nothing_is_written(storykg, write, tmp_path, text, options, message):
    refused = storykg("train", "--model", "bow", write("walks.txt", text), "-o", "model", *options)
    assert refused.status == 2
    assert message in refused.err
    assert [file.name for file in tmp_path.iterdir()] == ["walks.txt"]


def test_without_the_extra_it_says_how_to_install_it(storykg, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "flax", None)
    refused = storykg("train", "--model", "lstm", write("walks.txt", STORIES), "-o", "model")
    assert refused.status == 2
    assert 'pip install ".[baselines]"' in refused.err
