"""Answers and query results. Their proofs are written when first asked for."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kg.answers import Status, Step, json_line, support
from kg.kin_words import speaks_of_family
from kg.plans import Explain, Finding, Proof, Scene
from kg.program import Triple
from kg.questions import Kinship, Relative
from kg.story import Asked

if TYPE_CHECKING:
    from tpr.derivation import Derivation


class Proved:
    """Something that has a proof.

    Attributes:
        checked: Both engines ran, and agreed.
    """

    checked: bool
    _scene: Scene
    _explain: Explain | None

    @cached_property
    def proof(self) -> tuple[Step, ...]:
        """The steps, each after its premises."""
        return Proof.of(self._scene, self._explain)

    @property
    def support(self) -> tuple[int, ...]:
        """The numbers of the sentences that the proof uses."""
        return support(self.proof)

    def derivation(self) -> "Derivation":
        """The proof as matrix algebra, in SymPy."""
        from tpr.derivation import Derivation

        return Derivation(self.proof)


class Answer(Proved):
    """The answer to one question.

    Attributes:
        question: As it was asked.
        text: A name, `yes`, `no`, `maybe`, `unknown`, a count, a list, a route or a relation.
        alternatives: Other answers that fit, such as those of earlier events.
        message: Why the question could not be read, if so.
        rival: The graph engine's answer, if it differs from this one.
    """

    def __init__(self, scene: Scene, asked: Asked, finding: Finding, check: Finding | None = None) -> None:
        self._scene, self._asked, self._finding, self._explain = scene, asked, finding, finding.explain
        self.question, self.message = asked.text, asked.message
        self.text, self.alternatives = finding.text, finding.alternatives
        self.checked = (
            check is not None and finding[:2] == check[:2] and finding.alternatives == check.alternatives
        )
        self.rival = None if check is None or self.checked else Answer(scene, asked, check)

    @property
    def status(self) -> Status:
        """`proved`, `likely`, `unknown` or `conflict`."""
        status = self._finding.status
        return (
            "likely" if status == "proved" and (self.unread or any(s.guessed for s in self.proof)) else status
        )

    @cached_property
    def unread(self) -> tuple[int, ...]:
        """The unread sentences that could change the answer."""
        asked = self._asked
        if not asked.unread or asked.question is None:
            return ()
        # A sentence cannot undo what is said after it, but it can add to a list, or tell what is unknown.
        is_open = self._finding.exhaustive or self._finding.status == "unknown"
        since = dict.fromkeys(_names(astuple(asked.question)), 0) if is_open else {}
        # Where time words order the story, an earlier sentence may tell of a later time.
        in_order = (
            not self._scene.timeline.outline.has_time_words
            and getattr(asked.question, "when", "now") == "now"
        )
        for step in self.proof:
            for name in (step.conclusion.subject, step.conclusion.object) if step.sentences else ():
                if isinstance(name, str):
                    since[name] = min(since.get(name, step.sentences[-1]), step.sentences[-1] * in_order)
        # A doubt about where somebody went changes no family tie.
        of_family = not is_open and isinstance(asked.question, Kinship | Relative)
        relevant = [
            sentence
            for sentence, reason, mentions in self._scene.story.unread[: asked.unread]
            if not mentions.isdisjoint(since)
            and (not of_family or speaks_of_family(reason))
            and any(since.get(name, sentence + 1) <= sentence for name in mentions)
        ]
        return tuple(dict.fromkeys(relevant))

    def to_dict(self) -> dict[str, Any]:
        """The line that `--json` writes."""
        return json_line(self._scene.story.id, self)

    def __repr__(self) -> str:
        return f"Answer(text={self.text!r}, status={self.status!r}, support={self.support})"

    def _repr_html_(self) -> str:
        from kg.notebook import answer_html

        return answer_html(self.question, f"{self.text} ({self.status})", self.message, self.proof)


class Result(Proved):
    """A triple that fits a query.

    Attributes:
        engines: Those that found it: "tpr", "graph" or both.
    """

    def __init__(self, scene: Scene, triple: Triple, explain: Explain, engines: tuple[str, ...]) -> None:
        self._scene, self._explain = scene, explain
        self.subject, self.relation, self.object = triple
        self.engines, self.checked = engines, len(engines) == 2

    def __repr__(self) -> str:
        return f"Result({self.subject!r}, {self.relation!r}, {self.object!r})"


def _names(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _names(part)
