"""The `storykg` command. Each command is a module here, with a function called `command`."""

import sys
from collections.abc import Callable, Sequence
from typing import Final, NoReturn

import typer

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


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line, and exit with its status."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_storykg)
    for name, (module, summary) in COMMANDS.items():
        # Only the chosen command is imported, which keeps --help quick.
        chosen = arguments[:1] == [name] or arguments[:2] == ["--", name]
        app.command(name, short_help=summary)(_load(module) if chosen else lambda: None)
    typer.main.get_command(app).main(arguments, prog_name="storykg")
    raise AssertionError("Typer exits by itself")


def _load(module: str) -> Callable[..., None]:
    from ui.cli.process import load_command

    return load_command(module)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("storykg", version("storykg"))
        raise typer.Exit


def _storykg(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Show the version."),
) -> None:
    """Read a story into a knowledge graph, and answer questions by tensor algebra, with checked proofs.

    Exit status: 0 done, 1 check or audit found something, 2 bad input, 3 the engines disagree.
    """
