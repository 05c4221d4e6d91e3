import json
import shutil
from dataclasses import replace
from pathlib import Path

import jax
import pytest

from kg.corpora import Line, Record
from kg.errors import StoryKGError
from tpr.baselines import KINDS, load_model
from tpr.baselines.storage import write_model

# Tiny models as each format's first release saved them. They are never to be made again.
SAVED = Path(__file__).with_name("saved")


@pytest.mark.parametrize("kind", KINDS)
def test_models_of_format_1_still_answer_as_they_did(kind):
    then = json.loads((SAVED / "1" / "answers.json").read_text())
    story = Record("0", [Line(number, text) for number, text in enumerate(then["story"], 1)])
    guess = load_model(SAVED / "1" / kind).ask(story, then["question"])
    assert (guess.text, list(guess.support)) == (then[kind]["answer"], then[kind]["support"])
    assert guess.probability == pytest.approx(then[kind]["probability"], abs=2e-4)
    assert guess.to_dict()["attention"] == pytest.approx(then[kind]["attention"], abs=2e-4)


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("model.json", lambda b: b.replace(b'"version": 1', b'"version": 2'), "format 2.*upgrade storykg"),
        ("model.json", lambda b: b.replace(b'"hidden": 8', b'"hidden": 9'), "damaged: .* has shape"),
        ("model.json", lambda b: b.replace(b'"recipe"', b'"other"'), "damaged: it lacks 'recipe'"),
        ("model.json", lambda b: b[:50], "model.json: damaged"),
        ("model.json", lambda b: b"[]", "not a storykg model"),
        ("model.json", lambda b: b.replace(b'"barn"', b"7"), "words is of the wrong type"),
        ("model.json", lambda b: b.replace(b'"training": 450', b'"training": null'), "training is of the"),
        ("model.json", lambda b: b.replace(b'"slots": 3', b'"slots": 0'), "no training gives"),
        ("model.json", lambda b: b.replace(b'"barn"', b'"yarn"'), "no training gives"),
        ("model.json", lambda b: b.replace(b'"hops": 3', b'"hops": -3'), "no training gives"),
        ("model.json", lambda b: b"[" * 5000, "model.json: damaged"),
        ("weights.safetensors", lambda b: b[:-1], "weights.safetensors: damaged"),
    ],
)
def test_a_newer_or_damaged_model_is_refused(tmp_path, file, damage, message):
    folder = shutil.copytree(SAVED / "1" / "bow", tmp_path / "model")
    (folder / file).write_bytes(damage((folder / file).read_bytes()))
    with pytest.raises(StoryKGError, match=message):
        load_model(folder)


@pytest.mark.parametrize("value", [float("nan"), 1e30])
def test_weights_that_no_training_gives_are_refused(tmp_path, value):
    model = load_model(SAVED / "1" / "bow")
    write_model(replace(model, weights=jax.tree.map(lambda array: array * value, model.weights)), tmp_path)
    with pytest.raises(StoryKGError, match=r"weights\.safetensors: damaged"):
        load_model(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"barn",', "", "not the one that was saved"),
        ('"nothing"', '"nothin"', "not the one that was saved"),
        ('"attention"', '"lstm"', "the lstm model that model.json describes has no"),
    ],
)
def test_a_card_that_would_change_the_answers_is_refused(tmp_path, old, new, message):
    write_model(load_model(SAVED / "1" / "attention"), tmp_path)
    load_model(tmp_path)
    card = tmp_path / "model.json"
    card.write_text(card.read_text().replace(old, new))
    with pytest.raises(StoryKGError, match=message):
        load_model(tmp_path)


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(StoryKGError, match="not a model folder"):
        load_model(tmp_path)
