"""The lines of JSON that scoring and auditing give, on the command line and as the dashboard's download."""

from typing import Any

from tpr.scoring import Verdict


def score_line(verdict: Verdict) -> dict[str, Any]:
    """An answer, its label, and whether they match."""
    return verdict.to_dict() | {"correct": verdict.outcome == "correct"}


def finding_line(verdict: Verdict) -> dict[str, Any]:
    """An answer, its label, what the audit finds and the proof."""
    return verdict.to_dict() | {"finding": verdict.outcome, "proof": verdict.proof}
