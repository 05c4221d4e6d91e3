"""`storykg sparql`: run a SPARQL query over a story or a graph."""

import json
import sys
from typing import Annotated, Literal

from typer import Argument, Option

from kg.corpora import Source
from kg.rdf import TIME_LIMIT, Solutions, sparql_over
from ui.cli import options
from ui.cli.export import Inference, Inferred, prepare_stories
from ui.cli.stories import Stories
from ui.cli.terminal import say, show_table, warn, write_json

Query = Annotated[
    str, Argument(metavar="QUERY", help="A SELECT, ASK or CONSTRUCT query, or a .rq file with one.")
]
Layout = Annotated[
    Literal["table", "csv", "json"],
    Option("--format", help="For a CONSTRUCT, table gives Turtle and json gives JSON-LD."),
]
Csv = Annotated[bool, Option("--csv", help="The same as --format csv.")]
Json = Annotated[bool, Option("--json", help="The same as --format json.")]
Seconds = Annotated[float, Option("--time-limit", metavar="SECONDS", help="Give up after this long.")]


def command(
    file: options.File,
    query: Query,
    inferred: Inferred = False,
    format: Layout = "table",
    as_csv: Csv = False,
    as_json: Json = False,
    seconds: Seconds = TIME_LIMIT,
    reading: options.Reading = None,
    engine: options.Engine = "both",
    dim: options.Dim = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = "utf-8",
) -> int:
    """Query the triples that export writes, with their prefixes. SERVICE, FROM and updates are refused."""
    if query.endswith((".rq", ".sparql")) and "{" not in query:
        query = "".join(Source(query, encoding=encoding).blocks())
    stories = Stories(file, encoding, lexicon)
    prepared = prepare_stories(stories, "turtle", Inference(reading, engine, dim) if inferred else None)
    solutions = sparql_over(prepared, query, seconds=seconds)
    _show(solutions, "json" if as_json else "csv" if as_csv else format)
    return stories.finish()


def _show(solutions: Solutions, format: str) -> None:
    if format == "json":
        write_json(json.loads(solutions.to_json()))
    elif format == "csv":
        _write(solutions.to_csv())
    elif solutions.is_graph:
        _write(solutions.to_turtle())
    elif solutions.answer is not None:
        say("yes" if solutions.answer else "no")
    else:
        show_table(solutions.variables, [[cell or "" for cell in row] for row in solutions])
        if not solutions:
            warn("no results")


def _write(text: str) -> None:
    """A file's worth of text: exact in a pipe, and harmless on a terminal."""
    if sys.stdout.isatty():
        for line in text.splitlines():
            say(line.expandtabs(4))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())
