"""`storykg train`: fit a learned baseline to labelled stories."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from typer import Option

from kg.corpora import Record, read_records
from tpr.baselines import Epoch, Recipe, train
from ui.cli import options
from ui.cli.stories import sources_in
from ui.cli.terminal import say, warn, write_json
from ui.words import count


def command(
    paths: options.Paths,
    kind: Annotated[
        Literal["bow", "lstm", "attention", "multihop"],
        Option("--model", help="Bag of words, LSTM, LSTM with attention, or attention over several hops."),
    ],
    folder: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder to save the model in.")],
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same model.")] = 0,
    relevance: Annotated[
        Literal["labels", "proofs"] | None,
        Option(help="Learn attention from the files' supporting sentences (the default), or from proofs."),
    ] = None,
    embeddings: Annotated[
        str | None, Option(metavar="FILE", help="Word vectors in GloVe's format; else they start at random.")
    ] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="The most passes over the stories.")] = None,
    patience: Annotated[int | None, Option(metavar="N", help="Stop after N epochs with no gain.")] = None,
    optimizer: Annotated[Literal["adagrad", "adam"] | None, Option(help="How to take a step.")] = None,
    learning_rate: Annotated[float | None, Option(metavar="RATE", help="The size of a step.")] = None,
    start: Annotated[
        Literal["published", "scaled"] | None,
        Option(help="Start weights with variance 0.001, or scaled to each layer's inputs."),
    ] = None,
    batch: Annotated[int | None, Option(metavar="N", help="Questions in each step.")] = None,
    cells: Annotated[int | None, Option(metavar="N", help="The size of each LSTM.")] = None,
    hidden: Annotated[int | None, Option(metavar="N", help="The size of the ReLU layers.")] = None,
    l2: Annotated[
        float | None, Option("--l2", metavar="LAMBDA", help="The penalty on large weights.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace a model in DIR that was trained otherwise.")
    ] = False,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> int:
    """Train one model on all the labelled stories given, for `ask --model` and `eval --model`.

    A tenth of the questions is set aside to choose the best epoch. After an interruption, run the same
    command again to resume. Each kind of model has its own defaults.
    """
    recipe = Recipe.of(
        kind,
        seed=seed,
        relevance=relevance,
        epochs=epochs,
        patience=patience,
        optimizer=optimizer,
        learning_rate=learning_rate,
        start=start,
        batch=batch,
        cells=cells,
        hidden=hidden,
        l2=l2,
    )
    records = list(_read(paths, encoding))
    model = train(records, folder, recipe, embeddings=embeddings, overwrite=overwrite, report=_show_epoch)
    history = model.history
    left_out = sum(len(record.questions) for record in records) - history.training - history.development
    if left_out:
        lacking = "no label, or no proof of it" if recipe.relevance == "proofs" else "no label"
        warn(f"left out {count(left_out, 'question')} with {lacking}")
    if as_json:
        write_json({"folder": folder, "description": model.description, **history._asdict()})
    else:
        say(f"{folder}: {model.description}")
        development = count(history.development, "development question")
        say(f"Kept epoch {history.best} of {history.epochs}: {history.accuracy:.1%} of {development}")
    return 0


def _read(paths: Sequence[str], encoding: str) -> Iterator[Record]:
    for source in sources_in(paths, encoding):
        for record in read_records(source):
            if record.fault is not None:
                raise record.locate(record.fault, source.name)
            yield record


def _show_epoch(epoch: Epoch) -> None:
    best = ", the best so far" if epoch.best == epoch.number else ""
    warn(f"epoch {epoch.number}: loss {epoch.loss:.3f}, development {epoch.accuracy:.1%}{best}")
