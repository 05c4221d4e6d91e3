"""Learned question answering, to set beside the tensor reasoner. JAX loads only when a model is used."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING

from kg.corpora.records import Record
from kg.errors import StoryKGError
from kg.story import Path
from tpr.baselines.prediction import Prediction
from tpr.baselines.settings import KINDS, Epoch, Recipe

if TYPE_CHECKING:
    from tpr.baselines.model import Model

__all__ = ["KINDS", "Epoch", "Prediction", "Recipe", "load_model", "train"]


def load_model(folder: Path) -> "Model":
    """Open a model that `train` saved. No code in the folder is run.

    Raises:
        StoryKGError: If the folder holds no model, a damaged one, or one in a newer format.
    """
    _require_extra()
    from tpr.baselines.storage import read_model

    return read_model(folder)


def train(
    records: Iterable[Record],
    folder: Path,
    recipe: Recipe,
    *,
    embeddings: Path | None = None,
    overwrite: bool = False,
    report: Callable[[Epoch], None] | None = None,
) -> "Model":
    """Train a model on labelled stories, and save it in `folder`.

    An interrupted run goes on from its last epoch when called again, and ends with the same weights.

    Args:
        embeddings: Word vectors in GloVe's text format. Without them, vectors start at random.
        overwrite: Whether to replace a model that was trained on other stories or by another recipe.
        report: Called after each epoch.

    Raises:
        StoryKGError: If the stories lack the labels that the recipe needs, or `folder` is taken.
    """
    _require_extra()
    from tpr.baselines.training import train_model

    return train_model(records, folder, recipe, embeddings, overwrite, report)


def _require_extra() -> None:
    if not all(map(find_spec, ("jax", "flax", "optax", "safetensors"))):
        raise StoryKGError(
            'the learned models need the extra "baselines": '
            'in the storykg folder, run pip install ".[baselines]"'
        )
