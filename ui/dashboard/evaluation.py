"""One run over labelled uploads, and its results as tables and files."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from kg.corpora import Source, natural_order
from kg.rdf import as_cell
from tpr.audit import FINDINGS, audit_batches
from tpr.scoring import MISSES, OUTCOMES, Options, Tally, Verdict, published_accuracy, score_batches
from ui.verdicts import finding_line, score_line
from ui.words import percent


class Evaluation:
    """Scores or audits files.

    Attributes:
        sources: The files by name. Uploads of one name are numbered.
        verdicts: The misses, or the findings.
        faults: What is wrong with each malformed story or file.
    """

    def __init__(self, sources: Iterable[Source], options: Options, *, is_audit: bool) -> None:
        self.sources: dict[str, Source] = {}
        seen: Counter[str] = Counter()
        for source in sorted(sources, key=lambda source: natural_order(source.name)):
            seen[source.name] += 1
            name = source.name if seen[source.name] == 1 else f"({seen[source.name]}) {source.name}"
            self.sources[name] = source._replace(path=name)
        self.options, self.is_audit = options, is_audit
        self.tallies: dict[str, Tally] = {}
        self.total = Tally()
        self.verdicts: list[Verdict] = []
        self.faults: list[str] = []

    def run(self) -> Iterator[float]:
        """Do the work, giving the share that is done as it goes."""
        files = self.sources.values()
        size = sum(source.size() or 0 for source in files) or 1
        for batch in (
            audit_batches(files, self.options)
            if self.is_audit
            else score_batches(files, self.options, keep=MISSES)
        ):
            self.tallies.setdefault(batch.source, Tally()).add(batch.tally)
            self.total.add(batch.tally)
            self.verdicts += batch.verdicts
            self.faults += map(str, batch.errors)
            yield min(self.total.characters / size, 1.0)

    def table(self) -> list[dict[str, object]]:
        """A row for each file that has labels."""
        tallies = {name: tally for name, tally in self.tallies.items() if tally.questions}
        published = {name: None if self.is_audit else published_accuracy(name) for name in tallies}
        kinds = [
            *(FINDINGS if self.is_audit else MISSES),
            *["skipped"] * bool(self.total.outcomes["skipped"]),
        ]
        return [
            {"File": name}
            | {"Borne out" if self.is_audit else "Accuracy": percent(tally.accuracy)}
            | ({"Published": percent(published[name])} if any(published.values()) else {})
            | {"Questions": tally.questions}
            | {kind.title(): tally.outcomes[kind] for kind in kinds}
            | {"Reading": ", ".join(sorted(tally.readings))}
            for name, tally in tallies.items()
        ]

    def json_lines(self) -> str:
        """What `--json` writes: each finding, or each answer. Answers are not kept, so are found again."""
        if self.is_audit:
            lines = [finding_line(verdict) for verdict in self.verdicts if verdict.outcome in FINDINGS]
        else:
            batches = score_batches(self.sources.values(), self.options, keep=OUTCOMES)
            lines = [score_line(verdict) for batch in batches for verdict in batch.verdicts]
        return "".join(json.dumps(line) + "\n" for line in lines)


def as_csv(rows: Iterable[Mapping[str, object]]) -> str:
    """The rows under their keys, with nothing that a spreadsheet would run."""
    out = io.StringIO()
    writer = csv.writer(out)
    for number, cells in enumerate(rows):
        writer.writerows([list(cells)] * (number == 0) + [[as_cell(str(cell)) for cell in cells.values()]])
    return out.getvalue()
