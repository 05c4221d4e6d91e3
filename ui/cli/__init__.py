"""The `storykg` command. Each command is a module here, with a function called `command`."""

import sys
from collections.abc import Sequence
from typing import Final

INTERRUPTED: Final = 130
PIPE_CLOSED: Final = 141
"""These two are what a shell reports for SIGINT and SIGPIPE."""

COMMANDS: Final = {
    # name: (module, summary)
    "ask": ("ask", "Answer questions about a story, with proofs."),
    "eval": ("evaluate", "Score the answers against a file's labels."),
    "audit": ("audit", "List the labels that their stories do not bear out."),
    "check": ("check", "List the contradictions in a story."),
    "generate": ("generate", "Write new stories, labelled by a simulated world."),
    "train": ("train", "Train a learned baseline on labelled stories."),
    "export": ("export", "Write stories as RDF or GraphML."),
    "query": ("query", "Answer triple patterns, with inference and proofs."),
    "sparql": ("sparql", "Run a SPARQL query over a story or a graph."),
    "ui": ("dashboard", "Open the dashboard in a browser."),
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit with its status."""
    try:
        from ui.cli.app import run  # Here, so that even a Ctrl-C during the imports leaves no traceback.

        run(COMMANDS, list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
