"""`storykg generate`: seeded new stories, with answers and supporting sentences."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from typer import Argument, Option

from kg.corpora import Record, open_output, ordered_map, write_babi, write_jsonl
from kg.corpora.generator import KINDS, Recipe, generate, read_vocabulary
from ui.cli import options
from ui.cli.terminal import progress

_LINES_IN_A_BATCH = 20_000
_KIND_HELP = f"1 to 20, or {', '.join(KINDS)} (the first 20 in turn)."


def command(
    kind: Annotated[str, Argument(metavar="KIND", help=_KIND_HELP)] = "mixture",
    stories: Annotated[int, Option("--stories", "-n", metavar="N", min=0, help="How many stories.")] = 10,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same stories.")] = 0,
    length: Annotated[int | None, Option(metavar="N", help="Statements in each story.")] = None,
    questions: Annotated[int | None, Option(metavar="N", help="Questions in each story.")] = None,
    hops: Annotated[
        int | None, Option(metavar="N", help="Steps, ties or rules that a question spans.")
    ] = None,
    entities: Annotated[
        int | None, Option(metavar="N", help="People, places and things in each story.")
    ] = None,
    vocabulary: Annotated[
        str, Option(metavar="WORDS", help="usual, invented, or a TOML file of word lists.")
    ] = "usual",
    unanswerable: Annotated[
        float, Option(metavar="SHARE", help="The share of questions, from 0 to 1, whose answer is unknown.")
    ] = 0.0,
    format: Annotated[
        Literal["babi", "jsonl"] | None,
        Option(help="Numbered lines, or JSON Lines (the default with --json, or if OUT ends in .jsonl)."),
    ] = None,
    as_json: options.Json = False,
    output: options.Output = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> int:
    """Write new stories with their answers and supporting sentences.

    The labels come from a simulated world, not from storykg's reader or engines.
    """
    json_lines = format == "jsonl" if format else as_json or (output or "").lower().endswith(".jsonl")
    built_in = vocabulary in ("usual", "invented")
    recipe = Recipe(
        kind,
        seed=seed,
        length=length,
        questions=questions,
        hops=hops,
        entities=entities,
        vocabulary=vocabulary if built_in else read_vocabulary(vocabulary),
        unanswerable=unanswerable,
        # JSON Lines has no place for a question in the middle of a story.
        interleave=not json_lines,
    )
    size = max(1, _LINES_IN_A_BATCH // recipe.cost)
    batches = (range(start, min(start + size, stories)) for start in range(0, stories, size))
    write = partial(_write, recipe, write_jsonl if json_lines else write_babi)
    with (
        open_output(output, inputs=[] if built_in else [vocabulary]) as out,
        progress("Writing", stories) as advance,
    ):
        for text in ordered_map(write, batches, workers, scheduler):
            out.write(text)
            advance(size)
    return 0


def _write(recipe: Recipe, writer: Callable[[Record], str], batch: range) -> str:
    return "".join(map(writer, generate(recipe, batch)))
