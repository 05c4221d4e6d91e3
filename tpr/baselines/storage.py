"""A model on disk: `model.json` and `weights.safetensors`. Neither can hold code.

Users keep these folders. Whatever changes their meaning (a weight's name or shape, a network's
arithmetic, how words are split) needs a new `VERSION`, and the older ones must still be read.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import jax
import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from kg.corpora import open_output
from kg.errors import StoryKGError
from kg.story import Path as AnyPath
from tpr.baselines.examples import MAX_ANSWER_ITEMS, Vocabulary
from tpr.baselines.model import History, Model, build_network, start_weights
from tpr.baselines.settings import Recipe

FORMAT = "storykg-model"
VERSION = 1
CARD = "model.json"
WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
_LARGEST_WEIGHT = 1e6
_MOST_HOPS = 10_000

Section = TypeVar("Section")


def write_model(model: Model, folder: Path) -> None:
    """Save a model. The card goes last and holds the weights' digest, so a half-saved one is noticed."""
    weights = safetensors.numpy.save(_flatten(model.weights))
    card = {
        "format": FORMAT,
        "version": VERSION,
        "weights_sha256": sha256(weights).hexdigest(),
        "vocabulary_sha256": _digest(model.vocabulary),
        "recipe": asdict(model.recipe),
        "history": model.history._asdict(),
        "vocabulary": model.vocabulary._asdict(),
    }
    _write(folder / WEIGHTS, weights)
    _write(folder / CARD, json.dumps(card, indent=1).encode() + b"\n")


def read_model(path: AnyPath) -> Model:
    """Open a saved model; see `tpr.baselines.load_model`."""
    folder = Path(path)
    if not (folder / CARD).is_file():
        cause = f"not a model folder: it has no {CARD}; `storykg train` makes one"
        if (folder / CHECKPOINT).is_file():
            cause = "training did not finish; run the same `storykg train` command again to resume it"
        raise StoryKGError(cause, source=str(folder))
    with _reading(folder / CARD):
        card = json.loads((folder / CARD).read_bytes())
        _check_format(card, folder)
        recipe, history = _typed(Recipe, card["recipe"]), _typed(History, card["history"])
        vocabulary, digest = _typed(Vocabulary, card["vocabulary"]), card["weights_sha256"]
        _check_vocabulary(vocabulary, card.get("vocabulary_sha256"))
        shapes = start_weights.trace(build_network(recipe, vocabulary), 0).out_info
    with _reading(folder / WEIGHTS):
        weights = (folder / WEIGHTS).read_bytes()
        if sha256(weights).hexdigest() != digest:
            raise ValueError(f"it is not the file that {CARD} describes")
        arrays = safetensors.numpy.load(weights)
        if any((np.abs(array) > _LARGEST_WEIGHT).any() for array in arrays.values()):
            raise ValueError("a weight is so large that the network's sums would overflow")
        if unused := arrays.keys() - {_name(path) for path, _ in jax.tree.leaves_with_path(shapes)}:
            raise ValueError(f"the {recipe.kind} model that {CARD} describes has no {min(unused)}")
        return Model(recipe, vocabulary, history, _unflatten(arrays, shapes))


def write_checkpoint(folder: Path, arrays: Any, progress: dict[str, Any]) -> None:
    """Save a run after an epoch: a tree of arrays, and what JSON can hold."""
    notes = json.dumps({"format": FORMAT, "version": VERSION, **progress})
    _write(folder / CHECKPOINT, safetensors.numpy.save(_flatten(arrays), {"progress": notes}))


def read_progress(folder: Path) -> dict[str, Any]:
    """The `progress` of the folder's checkpoint."""
    with _reading(folder / CHECKPOINT), safe_open(folder / CHECKPOINT, "numpy") as file:
        progress: dict[str, Any] = json.loads(file.metadata()["progress"])
        _check_format(progress, folder)
        return progress


def read_checkpoint(folder: Path, like: Any) -> Any:
    """The `arrays` of the folder's checkpoint, as a tree of the same form as `like`."""
    with _reading(folder / CHECKPOINT):
        return _unflatten(safetensors.numpy.load_file(folder / CHECKPOINT), like)


def _typed(kind: type[Section], fields: Any) -> Section:
    """A section of the card, whose values must be of the types that its class declares."""
    if not isinstance(fields, dict):
        raise ValueError(f"its {kind.__name__.lower()} is not an object")
    for name, declared in get_type_hints(kind).items():
        value = fields.get(name)
        if declared == list[str]:
            fits = isinstance(value, list) and all(isinstance(item, str) for item in value)
        else:
            fits = type(value) is declared or (declared, type(value)) == (float, int)
        if name in fields and not fits:
            raise ValueError(f"{name} is of the wrong type")
    return kind(**fields)


def _digest(vocabulary: Vocabulary) -> str:
    return sha256(json.dumps(vocabulary).encode()).hexdigest()


def _check_vocabulary(vocabulary: Vocabulary, digest: object) -> None:
    """A word's place picks its weights, so a changed list would give wrong answers and no error.

    Cards from 0.2.0 and before have no digest of it.
    """
    words, answers, slots, hops = vocabulary
    in_order = all(names == sorted(set(names)) for names in (words, answers))
    if not (in_order and answers and 0 < slots <= MAX_ANSWER_ITEMS and 0 <= hops <= _MOST_HOPS):
        raise ValueError("no training gives such a vocabulary")
    if digest not in (None, _digest(vocabulary)):
        raise ValueError("its vocabulary is not the one that was saved")


def _check_format(card: Any, folder: Path) -> None:
    if not isinstance(card, dict) or card.get("format") != FORMAT:
        raise StoryKGError("not a storykg model", source=str(folder))
    if card["version"] > VERSION:
        cause = f"the model is in format {card['version']}, and this storykg reads up to {VERSION}"
        raise StoryKGError(f"{cause}; upgrade storykg", source=str(folder))


def _name(path: Any) -> str:
    return jax.tree_util.keystr(path, simple=True, separator=".")


def _flatten(tree: Any) -> dict[str, Any]:
    return {_name(path): np.asarray(leaf) for path, leaf in jax.tree.leaves_with_path(tree)}


def _unflatten(arrays: dict[str, Any], like: Any) -> Any:
    def find(path: Any, expected: Any) -> Any:
        array = arrays[_name(path)]
        if array.shape != expected.shape:
            raise ValueError(f"{_name(path)} has shape {array.shape}, not {expected.shape}")
        if array.dtype != expected.dtype or not np.isfinite(array).all():
            raise ValueError(f"{_name(path)} does not hold finite numbers of the type {expected.dtype}")
        return jax.device_put(array)

    return jax.tree.map_with_path(find, like)


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoryKGError(f"cannot read it: {error.strerror or error}", source=str(file)) from error
    except KeyError as error:
        raise StoryKGError(f"damaged: it lacks {error}", source=str(file)) from error
    except (ValueError, TypeError, RecursionError, SafetensorError) as error:
        raise StoryKGError(f"damaged: {error}", source=str(file)) from error


def _write(file: Path, content: bytes) -> None:
    with open_output(file, binary=True) as output:
        output.write(content)
