"""The arguments, options and exit statuses that commands share."""

from typing import Annotated, Final, Literal

from typer import Argument, Option

FOUND: Final = 1
BAD_INPUT: Final = 2
DISAGREEMENT: Final = 3

MAX_WORKERS: Final = 256

File = Annotated[
    str,
    Argument(metavar="FILE", help="Running text, bAbI lines, JSON, CSV or RDF; - is standard input."),
]
Paths = Annotated[
    list[str],
    Argument(metavar="PATH...", help="Labelled files, or folders of them; - is standard input."),
]

Reading = Annotated[
    str | None,
    Option("--reading", metavar="NAME", help="The assumptions to make: default, grid, forward or babi."),
]
Engine = Annotated[
    Literal["both", "tpr", "graph"],
    Option("--engine", help="Answer by tensors, by graph search, or by tensors checked by search."),
]
Dim = Annotated[
    int | None,
    Option(
        "--dim",
        metavar="D",
        min=1,
        help="Use random unit vectors in D dimensions. Disagreements are then counted, not fatal.",
    ),
]
Lexicon = Annotated[str | None, Option("--lexicon", metavar="FILE", help="Words to add to the reader's own.")]
Model = Annotated[
    str | None, Option("--model", metavar="DIR", help="Answer with a baseline made by `storykg train`.")
]
Encoding = Annotated[
    str, Option("--encoding", metavar="NAME", help="The input's encoding, such as cp1252 or utf-16.")
]
Json = Annotated[bool, Option("--json", help="Write JSON Lines.")]
Explain = Annotated[bool, Option("--explain", help="Show how each answer was reached.")]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="OUT", help="Write to this file, whole or not at all.")
]
Workers = Annotated[
    int | None,
    Option("--workers", metavar="N", min=1, max=MAX_WORKERS, help="Use N processes on this machine."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Use the Dask cluster at this address.")
]
