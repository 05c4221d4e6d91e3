"""Parse the command line, and run the chosen command."""

import sys
from collections.abc import Callable, Mapping

import typer


def run(commands: Mapping[str, tuple[str, str]], arguments: list[str]) -> None:
    """Run one of the commands, which are given as name: (module, summary). It ends in `SystemExit`."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_storykg)
    for name, (module, summary) in commands.items():
        # Only the chosen command is imported, which keeps --help quick.
        chosen = arguments[:1] == [name] or arguments[:2] == ["--", name]
        app.command(name, short_help=summary)(_load(module) if chosen else lambda: None)
    try:
        try:
            typer.main.get_command(app).main(arguments, prog_name="storykg")
        finally:
            sys.stdout.flush()
    except OSError as error:
        # Commands report their own failures, so it is the help or the version that could not be written.
        from ui.cli.process import status_after

        sys.exit(status_after(error))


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
