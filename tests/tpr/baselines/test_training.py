import subprocess
import sys

import numpy as np
import pytest

from kg.corpora import Line, Record
from kg.errors import StoryKGError
from tpr.baselines import Recipe, load_model, train
from tpr.baselines.batching import batches
from tpr.baselines.embeddings import read_embeddings
from tpr.baselines.examples import Vocabulary, encode
from tpr.baselines.supervision import split, teachable

QUICK = Recipe.of("bow", cells=16, hidden=32, epochs=4)


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def interrupt_after_two(epoch):
    if epoch.number == 2:
        raise KeyboardInterrupt


def test_an_interrupted_run_resumes_and_ends_as_an_unbroken_one(walks, tmp_path):
    train(walks(500), tmp_path / "unbroken", QUICK)
    with pytest.raises(KeyboardInterrupt):
        train(walks(500), tmp_path / "broken", QUICK, report=interrupt_after_two)
    with pytest.raises(StoryKGError, match="did not finish"):
        load_model(tmp_path / "broken")
    with pytest.raises(StoryKGError, match="an unfinished run from other stories"):
        train(walks(500, seed=1), tmp_path / "broken", QUICK)
    epochs = []
    train(walks(500), tmp_path / "broken", QUICK, report=epochs.append)
    assert [epoch.number for epoch in epochs] == [3, 4]
    assert weights(tmp_path / "broken") == weights(tmp_path / "unbroken")
    assert sorted(file.name for file in (tmp_path / "broken").iterdir()) == [
        "model.json",
        "weights.safetensors",
    ]


def test_a_model_is_replaced_only_when_asked_and_only_by_a_finished_one(walks, tmp_path):
    train(walks(500), tmp_path, QUICK)
    first, other = weights(tmp_path), Recipe.of("bow", cells=16, hidden=32, epochs=4, seed=1)
    train(walks(500), tmp_path, QUICK, report=pytest.fail)  # The same run again has nothing to do.
    with pytest.raises(StoryKGError, match="--overwrite"):
        train(walks(500), tmp_path, other)
    with pytest.raises(KeyboardInterrupt):
        train(walks(500), tmp_path, other, overwrite=True, report=interrupt_after_two)
    assert weights(tmp_path) == first
    train(walks(500), tmp_path, other, overwrite=True)
    assert weights(tmp_path) != first


def test_training_stops_when_patience_runs_out(walks, tmp_path):
    history = train(walks(500), tmp_path, Recipe.of("bow", cells=16, hidden=32, patience=2)).history
    assert history.epochs == history.best + 2 < 60


def test_a_list_or_route_is_predicted_item_by_item(tmp_path):
    labels = {"mill": "north,east", "barn": "east,north", "shed": "west"}
    records = [
        Record(place, [Line(1, "The map is old."), Line(0, f"How do you reach the {place}?", True, label)])
        for place, label in labels.items()
    ]
    model = train(records * 167, tmp_path, Recipe.of("bow"))
    assert [guess.text for guess in model.predict(records * 17)[:3]] == list(labels.values())


def test_the_split_is_nine_to_one_and_keeps_stories_whole(walks):
    records = [record._replace(lines=record.lines + record.questions * 4) for record in walks(200)]
    training, development = split(encode(records, Vocabulary.of(records)), seed=0)
    assert (len(training), len(development)) == (900, 100)
    assert not {example.passage for example in training} & {example.passage for example in development}


def test_long_stories_get_small_batches():
    records = [Record("0", [Line(1, "Ola went to the den.")] * 4000 + [Line(0, "Where?", True, "den")] * 3)]
    examples = encode(records * 2, Vocabulary.of(records))
    assert batches(examples, 50, by_story=True) == [[0, 1, 2], [3, 4, 5]]
    assert batches(examples, 50, by_story=False) == [[0], [1], [2], [3], [4], [5]]


def test_proofs_give_relevance_labels_except_to_a_false_answer():
    told = [Line(1, "Ola took the key."), Line(2, "Kit went to the den."), Line(3, "Ola went to the yard.")]
    record = Record(
        "0", [*told, Line(0, "Where is the key?", True, "yard"), Line(0, "Where is Kit?", True, "yard")]
    )
    with pytest.raises(StoryKGError, match="--relevance proofs"):
        teachable([record] * 2, Recipe.of("multihop"))
    taught = teachable([record] * 2, Recipe.of("multihop", relevance="proofs"))
    assert [(line.text, line.support) for line in taught[0].questions] == [("Where is the key?", (1, 3))]


def test_embeddings_start_from_a_file(walks, tmp_path):
    (tmp_path / "glove.txt").write_text("\ufeffDen 1 2 3\r\nto name@host 0 0 0\r\nzebra 4 5 6\r\n\r\n")
    recipe = Recipe.of("lstm", cells=2, hidden=2, epochs=1, learning_rate=1e-6)
    model = train(walks(2), tmp_path / "model", recipe, embeddings=tmp_path / "glove.txt")
    row = model.vocabulary.words.index("den") + 1
    np.testing.assert_allclose(model.weights["embedding"]["vectors"][row], [1, 2, 3], atol=1e-3)
    assert "1 of" in load_model(tmp_path / "model").description


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("yard 1 2\nden 1\n", "line 2: expected a word and 2 finite numbers"),
        ("yard 1 2\nden 1 2 3\n", "line 2: expected a word and 2 finite numbers"),
        ("den 1 nan\n", "finite numbers"),
        ("den is cold\n", "line 1: expected a word and then numbers"),
        ("zebra 1 2\n", "no word of the stories"),
    ],
)
def test_bad_embeddings_are_named(tmp_path, text, message):
    (tmp_path / "glove.txt").write_text(text)
    with pytest.raises(StoryKGError, match=message):
        read_embeddings(tmp_path / "glove.txt", ["den"])


def test_jax_is_not_imported_until_a_model_is_used():
    code = "import sys, tpr.baselines, ui.cli.train; print({'jax', 'flax', 'optax'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
