"""Fit a network: seeded, stopped early on a development split, and resumable after any epoch."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from hashlib import sha256
from math import inf, isfinite
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax
from jax import Array
from numpy.typing import NDArray

from kg.corpora.records import Record
from kg.errors import LimitExceeded, StoryKGError
from kg.story import Path as AnyPath
from tpr.baselines import storage
from tpr.baselines.batching import Batch, batch_rows, batches, pad
from tpr.baselines.compiling import compiled
from tpr.baselines.embeddings import read_embeddings
from tpr.baselines.examples import Example, Vocabulary, encode
from tpr.baselines.layers import Network, Weights
from tpr.baselines.model import History, Model, build_network, start_weights
from tpr.baselines.settings import Epoch, Recipe
from tpr.baselines.supervision import split, teachable

Vectors = dict[str, NDArray[np.float32]]

# With every development answer right and a loss below this, there is nothing left to gain.
SOLVED = 0.005
MAX_HOPS = 100


class Arrays(NamedTuple):
    """The arrays of a run: current weights, the optimizer's state, and the best weights so far."""

    weights: Weights
    moments: Any
    best: Weights


def train_model(
    records: Iterable[Record],
    path: AnyPath,
    recipe: Recipe,
    embeddings: AnyPath | None,
    overwrite: bool,
    report: Callable[[Epoch], None] | None,
) -> Model:
    """See `tpr.baselines.train`."""
    folder, records = Path(path), teachable(records, recipe)
    vocabulary = Vocabulary.of(records)
    if recipe.kind == "multihop" and vocabulary.hops > MAX_HOPS:
        raise LimitExceeded(f"a question rests on {vocabulary.hops} sentences; the most hops is {MAX_HOPS}")
    vectors: Vectors = {}
    if embeddings is not None:
        if recipe.kind == "bow":
            raise StoryKGError("the bow model counts words, and has no use for embeddings")
        vectors = read_embeddings(embeddings, vocabulary.words)
        recipe = replace(recipe, word_size=len(next(iter(vectors.values()))))
    training, development = split(encode(records, vocabulary, labelled=True), recipe.seed)
    history = History(_fingerprint(records, recipe, vectors), len(training), len(development), len(vectors))

    progress = _earlier_run(folder, history.fingerprint, overwrite)
    if not progress and not overwrite and (folder / storage.CARD).exists():
        saved = storage.read_model(folder)
        if saved.history.fingerprint != history.fingerprint:
            raise _taken(folder, "a model")
        return saved

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoryKGError(f"cannot be made a folder: {error.strerror}", source=str(folder)) from error

    network = build_network(recipe, vocabulary)
    weights = _embed(network.prime(start_weights(network, recipe.seed), training), vocabulary, vectors)
    arrays, best_loss = Arrays(weights, _optimizer(recipe).init(weights), weights), inf
    if progress:
        arrays = storage.read_checkpoint(folder, arrays)
        history, best_loss = History(**progress["history"]), progress["best_loss"]

    while not _finished(recipe, history, best_loss):
        history = history._replace(epochs=history.epochs + 1)
        arrays, loss = _run_epoch(network, recipe, arrays, training, history.epochs)
        accuracy, development_loss = _assess(Model(recipe, vocabulary, history, arrays.weights), development)
        if (accuracy, -development_loss) > (history.accuracy, -best_loss):
            history = history._replace(best=history.epochs, accuracy=accuracy)
            arrays, best_loss = arrays._replace(best=arrays.weights), development_loss
        storage.write_checkpoint(folder, arrays, {"history": history._asdict(), "best_loss": best_loss})
        if report:
            report(Epoch(history.epochs, loss, accuracy, history.best))

    model = Model(recipe, vocabulary, history, arrays.best)
    storage.write_model(model, folder)
    (folder / storage.CHECKPOINT).unlink()
    return model


def _fingerprint(records: Sequence[Record], recipe: Recipe, vectors: Vectors) -> str:
    stories = [[line._replace(file_line=0) for line in record.lines] for record in records]
    content = [asdict(recipe), stories, {word: vector.tolist() for word, vector in vectors.items()}]
    return sha256(json.dumps(content).encode()).hexdigest()


def _earlier_run(folder: Path, fingerprint: str, overwrite: bool) -> dict[str, Any] | None:
    """The progress of this same run, if it was interrupted."""
    if not (folder / storage.CHECKPOINT).exists():
        if (folder / storage.WEIGHTS).exists() and not (folder / storage.CARD).exists() and not overwrite:
            raise _taken(folder, "weights")
        return None
    try:
        progress = storage.read_progress(folder)
        if progress["history"]["fingerprint"] != fingerprint:
            raise _taken(folder, "an unfinished run")
    except StoryKGError:
        if overwrite:
            return None
        raise
    return progress


def _taken(folder: Path, what: str) -> StoryKGError:
    cause = f"it holds {what} from other stories or settings; choose another folder, or use --overwrite"
    return StoryKGError(cause, source=str(folder))


def _embed(weights: Weights, vocabulary: Vocabulary, vectors: Vectors) -> Weights:
    if not vectors:
        return weights
    rows = np.array([row for row, word in enumerate(vocabulary.words, 1) if word in vectors])
    given = np.stack([vectors[vocabulary.words[row - 1]] for row in rows])
    return weights | {"embedding": {"vectors": weights["embedding"]["vectors"].at[rows].set(given)}}


def _finished(recipe: Recipe, history: History, best_loss: float) -> bool:
    solved = history.accuracy == 1 and best_loss < SOLVED
    return solved or history.epochs >= min(recipe.epochs, history.best + recipe.patience)


def _optimizer(recipe: Recipe) -> Any:
    if recipe.optimizer == "adam":
        return optax.chain(optax.clip_by_global_norm(1.0), optax.adam(recipe.learning_rate))
    # Adagrad as first described. Optax would start the sums at 0.1, which swamps small gradients.
    return optax.adagrad(recipe.learning_rate, initial_accumulator_value=0.0, eps=1e-12)


def _run_epoch(
    network: Network, recipe: Recipe, arrays: Arrays, training: Sequence[Example], number: int
) -> tuple[Arrays, float]:
    weights, moments, total = arrays.weights, arrays.moments, 0.0
    # Each epoch has a generator of its own, so a resumed run draws what an unbroken one would.
    rng = np.random.default_rng([recipe.seed, number])
    for positions in batches(training, recipe.batch, network.by_story, rng):
        examples = [training[position] for position in positions]
        answers = pad([example.answer for example in examples], batch_rows(len(examples)), network.slots)
        loss, gradient = _gradient(network, weights, network.pack(examples, weights), answers)
        weights, moments = _update(replace(recipe, seed=0), weights, moments, gradient)
        total += float(loss) * len(examples)
    if not isfinite(total):
        raise StoryKGError(f"training diverged in epoch {number}; try a lower --learning-rate")
    return arrays._replace(weights=weights, moments=moments), total / len(training)


@compiled
def _gradient(network: Network, weights: Weights, batch: Batch, answers: Array) -> tuple[Array, Weights]:
    def joint_loss(weights: Weights) -> Any:
        output: Any = network.apply({"params": weights}, batch, True)
        wrong = optax.softmax_cross_entropy_with_integer_labels(output.logits, answers).sum(1)
        real = answers[:, 0] != 0
        return ((wrong + output.relevance_loss) * real).sum() / real.sum()

    return jax.value_and_grad(joint_loss)(weights)


# Apart from `_gradient`, so that it is compiled once and not for each shape of batch.
@compiled
def _update(recipe: Recipe, weights: Weights, moments: Any, gradient: Weights) -> tuple[Weights, Any]:
    gradient = jax.tree.map(lambda slope, weight: slope + 2 * recipe.l2 * weight, gradient, weights)
    steps, moments = _optimizer(recipe).update(gradient, moments)
    return optax.apply_updates(weights, steps), moments


def _assess(model: Model, examples: Sequence[Example]) -> tuple[float, float]:
    """The share of answers that are as labelled, and the mean loss of the labels."""
    right, loss = 0, 0.0
    for position, guess in model.guess(examples):
        label = examples[position].answer
        right += guess.answer == label
        loss -= float(guess.log_probability[range(len(label)), label].sum())
    return right / len(examples), loss / len(examples)
