"""What `eval` and `audit` share: the run over files, and the warnings that go with it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from kg import StoryKGError
from tpr.scoring import Batch, Options, Tally, Verdict
from ui.cli.answers import summary, warn_of_capacity
from ui.cli.options import BAD_INPUT, DISAGREEMENT
from ui.cli.stories import sources_in, warn_of_unread
from ui.cli.terminal import progress, warn
from ui.words import count

MAX_DISAGREEMENTS_SHOWN: Final = 20


class Run:
    """One pass over labelled files, which keeps a tally of each.

    Attributes:
        sources: The files, with folders opened, each named once.
    """

    def __init__(self, paths: Sequence[str], encoding: str, options: Options) -> None:
        self.sources = sources_in(paths, encoding)
        self.options = options
        self.tallies: dict[str, Tally] = {}
        self.total = Tally()

    def watch(self, batches: Iterable[Batch], description: str) -> Iterator[Batch]:
        """Pass the batches on, counting them in and reporting faults and disagreements."""
        sizes = [source.size() for source in self.sources]
        with progress(description, None if None in sizes else sum(filter(None, sizes))) as advance:
            for batch in batches:
                for error in batch.errors:
                    warn(str(error))
                if self.options.dim is None:
                    disputed = [verdict for verdict in batch.verdicts if verdict.rival]
                    for verdict in disputed[: max(MAX_DISAGREEMENTS_SHOWN - self.total.disagreements, 0)]:
                        _warn_of_disagreement(verdict)
                self.tallies.setdefault(batch.source, Tally()).add(batch.tally)
                self.total.add(batch.tally)
                yield batch
                advance(batch.tally.characters)

    def rows(self) -> list[tuple[str, Tally]]:
        """The files that have labels, each named without the folder that they all share."""
        labelled = {name: tally for name, tally in self.tallies.items() if tally.questions}
        shared = os.path.commonprefix(list(labelled)).rfind(os.sep) + 1  # noqa: RUF071
        return [(name[shared:], tally) for name, tally in labelled.items()]

    def finish(self) -> int:
        """Sum up the warnings, and give the exit status that they call for.

        Raises:
            StoryKGError: If there was no label at all.
        """
        total = self.total
        bare = [name for name, tally in self.tallies.items() if not tally.questions and not tally.faults]
        if bare and not total.questions:
            raise StoryKGError(
                "no question has a label; `storykg ask` answers those without", source=", ".join(bare)
            )
        warn_of_unread(total.unread)
        for name in bare:
            warn(f"{name}: no question has a label")
        if total.unlabelled:
            warn(f"left out {count(total.unlabelled, 'question')} with no label")
        if self.options.dim is not None:
            warn_of_capacity(self.options.dim, total.symbols, total.disagreements, self.options.engine)
        elif total.disagreements:
            warn(f"the engines disagree on {count(total.disagreements, 'question')}")
            return DISAGREEMENT
        return BAD_INPUT if total.faults else 0


def readings(tally: Tally) -> str:
    """The readings that were used."""
    return ", ".join(sorted(tally.readings))


def heading(verdict: Verdict) -> str:
    """A question and where it stands."""
    return f"{verdict.source}, line {verdict.line}: {verdict.answer['question']}"


def _warn_of_disagreement(verdict: Verdict) -> None:
    warn(f"{heading(verdict)} The engines disagree.")
    warn(f"  tensors say: {summary(verdict.answer)}")
    warn(f"  graph search says: {summary(verdict.rival or {})}")
