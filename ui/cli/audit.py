"""`storykg audit`: list the labels that their stories do not bear out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated

from typer import Option

from kg import StoryKGError
from kg.corpora import Source, open_output
from tpr.audit import FINDINGS, audit_batches
from tpr.scoring import Batch, Options, Tally, Verdict
from ui.cli import options
from ui.cli.answers import summary
from ui.cli.labelled import Run, heading, readings
from ui.cli.terminal import say, show_table, warn, write_json
from ui.verdicts import finding_line
from ui.words import count

Corrected = Annotated[
    str | None,
    Option(
        "--output", "-o", metavar="OUT", help="Write a corrected copy; for several files, a folder of them."
    ),
]


class _CutShort(Exception):
    """A file could not be read to its end, so its copy is not kept."""


def command(
    paths: options.Paths,
    output: Corrected = None,
    reading: options.Reading = None,
    engine: options.Engine = "both",
    dim: options.Dim = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = "utf-8",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> int:
    """List each label that is wrong, ambiguous or unsupported, with the proof, and count them by file.

    Where our own reading may be at fault, the finding is `unread` and the label is left as it is.
    Unless --reading is given, questions of StepGame's form get the reading `grid`.
    """
    run = Run(paths, encoding, Options(reading, engine, dim, lexicon, workers, scheduler))
    copies = _name_copies(paths, run.sources, output) if output is not None else {}
    batches = run.watch(audit_batches(run.sources, run.options, correct=bool(copies)), "Auditing")
    for batch in _write_copies(batches, copies) if copies else batches:
        for verdict in batch.verdicts:
            if verdict.outcome in FINDINGS and as_json:
                write_json(finding_line(verdict))
            elif verdict.outcome in FINDINGS:
                _show_finding(verdict)
    found = sum(run.total.outcomes[finding] for finding in FINDINGS)
    if run.total.questions and as_json:
        warn(f"{count(found, 'finding')} in {run.total.questions:,} labels; reading: {readings(run.total)}")
    elif run.total.questions:
        rows = [_row(*row) for row in run.rows()]
        headers = ["File", "Reading", "Labels", *map(str.title, FINDINGS)]
        show_table(headers, rows, _row("Total", run.total) if len(rows) > 1 else None)
    return run.finish() or (options.FOUND if found else 0)


def _row(name: str, tally: Tally) -> list[object]:
    return [name, readings(tally), tally.questions, *(tally.outcomes[finding] for finding in FINDINGS)]


def _show_finding(verdict: Verdict) -> None:
    say(heading(verdict))
    say(f"  {verdict.outcome}: the label is {verdict.label}; the answer is {summary(verdict.answer)}")
    for number, text in verdict.sentences:
        say(f"    [{number}] {text}")
    for step in verdict.proof:
        say(f"    {step}")
    say()


def _name_copies(paths: Sequence[str], sources: Sequence[Source], output: str) -> dict[str, Path]:
    """Where the copy of each file goes. A folder of copies keeps the originals' layout."""
    if output == "-":
        raise StoryKGError("the findings go to standard output, so -o needs the name of a file")
    if (
        len(paths) == 1
        and not Path(paths[0]).is_dir()
        and not Path(output).is_dir()
        and output[-1:] != os.sep
    ):
        copies = {sources[0].name: Path(output)}
    else:
        whole = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100  (links keep their names)
        root = os.path.commonpath([path if path.is_dir() else path.parent for path in whole])
        copies = {source.name: Path(output, os.path.relpath(source.path, root)) for source in sources}
    originals = {_identity(Path(source.path)) for source in sources} - {None}
    for copy in copies.values():
        if _identity(copy) in originals:
            raise StoryKGError("this is an original; write the corrected copy elsewhere", source=str(copy))
    for copy in copies.values():
        if copy != Path(output):
            copy.parent.mkdir(parents=True, exist_ok=True)
    return copies


def _identity(path: Path) -> tuple[int, int] | None:
    """What a file has in common with every link to it. Standard input may be a file too."""
    try:
        status = os.fstat(0) if str(path) == "-" else path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _write_copies(batches: Iterable[Batch], copies: dict[str, Path]) -> Iterator[Batch]:
    for source, group in groupby(batches, lambda batch: batch.source):
        try:
            with open_output(copies[source]) as copy:
                for batch in group:
                    yield batch
                    if batch.cut_short:
                        raise _CutShort
                    copy.write(batch.corrected)
        except _CutShort:
            warn(f"{copies[source]} was not written, since {source} could not be read to its end")
