"""`storykg query`: answer triple patterns, with inference and proofs."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final

from typer import Option

from kg import Atom, Story, StoryKGError
from kg.answers import Step, support
from kg.corpora import Source
from kg.rdf import Pattern, PatternReader
from tpr import Reasoner, Result
from ui.cli import options
from ui.cli.answers import check_reading
from ui.cli.stories import Stories
from ui.cli.terminal import say, warn, write_json
from ui.words import count, sentences

FEW_RESULTS: Final = 10
FEW_STEPS: Final = 30
STEPS_PER_PATTERN: Final = 100_000
STEPS_PER_RESULT: Final = 50
"""Along a chain, all proofs together grow with the square of its length. These bound what is written."""

_LEFT_OUT: Final = "for the proof, add --explain"

Patterns = Annotated[
    list[str] | None,
    Option("--pattern", "-q", metavar="PATTERN", help="Such as ':a :partOf ?x'. May be repeated."),
]
Batch = Annotated[
    str | None, Option("--patterns", metavar="FILE", help="Patterns, one a line; - is standard input.")
]


def command(
    file: options.File,
    patterns: Patterns = None,
    batch: Batch = None,
    explain: options.Explain = False,
    reading: options.Reading = None,
    engine: options.Engine = "both",
    dim: options.Dim = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> int:
    """Find what fits each pattern, stated or inferred, with the triples that prove it.

    Terms are written as in Turtle, with the file's prefixes. A story's names may be bare, or in quotes.
    """
    check_reading(reading)
    texts = [*(patterns or []), *(_lines(batch, encoding) if batch else [])]
    if not texts:
        raise StoryKGError("give a pattern, such as -q ':a :partOf ?x', or -q '?s ?p ?o' for everything")
    stories = Stories(file, encoding, lexicon)
    report = _Report(as_json, explain, engine == "both")
    for record, story in stories:
        reader = PatternReader(story)
        read = [report.read(reader, text) for text in texts]
        try:
            reasoner = Reasoner(story, reading=reading or "default", engine=engine, dim=dim)
            found = iter(reasoner.query_many([entry.names for entry in read if isinstance(entry, Pattern)]))
        except Exception as error:
            stories.report(record, error)
            continue
        report.begin(story)
        for text, entry in zip(texts, read, strict=True):
            if isinstance(entry, Pattern):
                report.show(story, entry, next(found))
            else:
                report.show_nothing(story, text, entry)
    status = stories.finish()
    if engine == "both" and report.unchecked:
        warn(f"the engines disagree on {count(report.unchecked, 'result')}")
        if dim is None:
            return options.DISAGREEMENT
    return options.BAD_INPUT if report.faults else status


def _lines(file: str, encoding: str) -> Iterator[str]:
    lines = map(str.strip, "".join(Source(file, encoding=encoding).blocks()).splitlines())
    return (line for line in lines if line and not line.startswith("#"))


class _Report:
    """Shows results, and counts what decides the exit status."""

    def __init__(self, as_json: bool, explain: bool, both: bool) -> None:
        self.both = both
        self.guesses = False
        self.as_json = as_json
        self.explain = explain
        self.stories = self.unchecked = 0
        self.faults: set[str] = set()

    def read(self, reader: PatternReader, text: str) -> Pattern | str:
        """The pattern, or why it cannot be read."""
        try:
            return reader.read(text)
        except StoryKGError as error:
            if text not in self.faults:
                warn(f"{text}: {error}")
            self.faults.add(text)
            return str(error)

    def begin(self, story: Story) -> None:
        if not self.as_json and (self.stories or story.id != "0"):
            say(f"Story {story.id}")
        self.stories += 1
        self.guesses = any(fact.guess for fact in story.facts) or any(rule.guess for rule in story.rules)

    def show(self, story: Story, pattern: Pattern, results: Sequence[Result]) -> None:
        bound = (
            (result, pattern.bind((result.subject, result.relation, result.object))) for result in results
        )
        fits = [(result, bindings) for result, bindings in bound if bindings is not None]
        if not fits:
            missing = ", ".join(pattern.unknown)
            self.show_nothing(story, pattern.text, missing and f"not in the graph: {missing}", self.both)
            return
        if not self.as_json:
            say(pattern.text)
        steps = STEPS_PER_PATTERN + STEPS_PER_RESULT * len(fits)
        for result, bindings in fits:
            self.unchecked += not result.checked
            # Only a proof tells whether a result rests on a guess.
            proved = self.explain or steps > 0 or self.guesses
            proof = result.proof if proved else ()
            steps -= len(proof)
            if self.as_json:
                line = _line(story, pattern.text, result.checked) | _findings(proof, bindings)
                write_json(line if proved else line | {"message": _LEFT_OUT})
            else:
                short = len(fits) <= FEW_RESULTS and len(proof) <= FEW_STEPS
                say(f"  {_summary(story, proof, bindings)}" + self._doubt(result))
                for step in proof if self.explain or short else ():
                    say(f"    {_step(step)}")

    def show_nothing(self, story: Story, text: str, message: str, checked: bool = False) -> None:
        if self.as_json:
            write_json(_line(story, text, checked) | ({"message": message} if message else {}))
        else:
            say(text)
            say(f"  unknown ({message})" if message else "  unknown")

    def _doubt(self, result: Result) -> str:
        return f", but only by --engine {result.engines[0]}" if self.both and not result.checked else ""


def _line(story: Story, text: str, checked: bool) -> dict[str, Any]:
    line = {"story": story.id, "question": text, "answer": "unknown", "status": "unknown"}
    return {**line, "support": [], "alternatives": [], "unread": [], "checked": checked}


def _findings(proof: Sequence[Step], bindings: dict[str, str]) -> dict[str, Any]:
    return {
        "answer": ",".join(bindings.values()) or "yes",
        "status": "likely" if any(step.guessed for step in proof) else "proved",
        "support": support(proof),
        "bindings": bindings,
        "proof": [
            {
                "rule": step.rule,
                "premises": list(map(_terms, step.premises)),
                "conclusion": _terms(step.conclusion),
            }
            for step in proof
        ],
    }


def _summary(story: Story, proof: Sequence[Step], bindings: dict[str, str]) -> str:
    answer = ", ".join(f"?{name} = {value}" for name, value in bindings.items()) or "yes"
    source = sentences(support(proof), "triple" if story.naming else "sentence") if proof else _LEFT_OUT
    likely = "likely; " * any(step.guessed for step in proof)
    return f"{answer} ({likely}{source})"


def _step(step: Step) -> str:
    numbers = f" [{', '.join(map(str, step.sentences))}]" if step.sentences else ""
    premises = f": {'; '.join(map(_triple, step.premises))}" if step.premises else ""
    return f"{_triple(step.conclusion)}  ({step.rule}{numbers}{premises})"


def _triple(atom: Atom) -> str:
    return " ".join(str(term) for term in _terms(atom) if term is not None)


def _terms(atom: Atom) -> tuple[object, str, object]:
    return atom.subject, "not " * atom.negated + atom.relation, atom.object
