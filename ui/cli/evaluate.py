"""`storykg eval`: score the answers against the labels."""

from typing import Annotated

from typer import Option

from tpr.scoring import MISSES, OUTCOMES, Options, Tally, published_accuracy, score_batches
from ui.cli import options
from ui.cli.answers import open_model, summary
from ui.cli.labelled import Run, heading, readings
from ui.cli.terminal import say, show_table, warn, write_json
from ui.verdicts import score_line
from ui.words import percent


def command(
    paths: options.Paths,
    misses: Annotated[bool, Option("--misses", help="List the questions that were missed.")] = False,
    reading: options.Reading = None,
    engine: options.Engine = "both",
    dim: options.Dim = None,
    lexicon: options.Lexicon = None,
    model: options.Model = None,
    encoding: options.Encoding = "utf-8",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> int:
    """Score labelled files or folders, and show a table by file.

    Unless --reading is given, questions of StepGame's form get the reading `grid`, and others in
    bAbI's format get `babi`.
    """
    run = Run(paths, encoding, Options(reading, engine, dim, lexicon, workers, scheduler))
    if model is not None:
        open_model(model, reading, engine, dim, lexicon)
    keep = MISSES if misses else OUTCOMES if as_json else ()
    for batch in run.watch(score_batches(run.sources, run.options, model=model, keep=keep), "Scoring"):
        for verdict in batch.verdicts:
            if verdict.outcome in keep and as_json:
                write_json(score_line(verdict))
            elif verdict.outcome in keep:
                say(heading(verdict))
                say(f"  label: {verdict.label}; answer: {summary(verdict.answer)}")
    total = run.total
    if total.questions and as_json:
        used = f"; reading: {readings(total)}" if total.readings else ""
        warn(f"{total.correct:,} of {total.questions:,} correct ({percent(total.accuracy)}){used}")
    elif total.questions:
        _show_scores(run)
    return run.finish()


def _show_scores(run: Run) -> None:
    rows = run.rows()
    published = {name: published_accuracy(name) for name, _ in rows}
    known = [accuracy for accuracy in published.values() if accuracy is not None]
    if len(known) == len(rows):
        published["Total"] = sum(known) / len(known)

    def columns(name: str, tally: Tally) -> dict[str, object]:
        cells: dict[str, object] = {"File": name}
        if run.total.readings:
            cells["Reading"] = readings(tally)
        cells |= {"Correct": tally.correct, "Of": tally.questions, "Accuracy": percent(tally.accuracy)}
        cells |= {
            kind.title(): tally.outcomes[kind] for kind in ("unknown", "skipped") if run.total.outcomes[kind]
        }
        if run.total.disagreements:
            cells["Disagree"] = tally.disagreements
        if known:
            cells["Paper"] = percent(published.get(name))
        return cells

    total = columns("Total", run.total)
    body = [list(columns(*row).values()) for row in rows]
    show_table(list(total), body, list(total.values()) if len(rows) > 1 else None)
