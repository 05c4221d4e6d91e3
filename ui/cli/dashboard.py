"""`storykg ui`: serve the dashboard."""

import sys
import webbrowser
from typing import Annotated

from typer import Option

from kg.corpora import check_lexicon
from ui.cli import options
from ui.cli.terminal import say, warn
from ui.dashboard.server import FIRST_PORT, free_port, is_private, serve

Port = Annotated[
    int | None,
    Option(
        "--port", metavar="N", min=1, max=65_535, help=f"By default the first free one from {FIRST_PORT}."
    ),
]
Host = Annotated[str, Option("--host", metavar="H", help="The address to listen on.")]
NoBrowser = Annotated[bool, Option("--no-browser", help="Do not open the page in a browser.")]
Model = Annotated[
    str | None, Option("--model", metavar="DIR", help="A model from `storykg train`, to show beside proofs.")
]


def command(
    port: Port = None,
    host: Host = "127.0.0.1",
    no_browser: NoBrowser = False,
    lexicon: options.Lexicon = None,
    model: Model = None,
) -> int:
    """Serve the dashboard until Ctrl-C. It sends nothing anywhere, and keeps nothing on disk."""
    check_lexicon(lexicon)
    port = free_port(host, port)
    if not is_private(host):
        warn(f"the dashboard has no login, so anyone who can reach {host or 'this machine'} can use it")

    def announce(url: str) -> None:
        say(f"The dashboard is at {url} (Ctrl-C stops it)")
        sys.stdout.flush()
        if not no_browser:
            webbrowser.open(url)

    serve(host, port, announce, lexicon=lexicon, model=model)
    return 0
