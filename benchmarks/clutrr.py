"""Sort the answers on CLUTRR by how they stand to their labels.

python benchmarks/clutrr.py ../shared/data/clutrr/written
"""

import sys
from collections import Counter

from tpr.scoring import OUTCOMES, matches, score_batches


def cause(verdict):
    answer, label = verdict.answer, verdict.label
    if verdict.outcome == "correct":
        return "matches the label"
    if answer["answer"] == f"{label}-in-law":
        return "an in-law, whom the label calls blood kin"
    if any(matches(alternative, label) for alternative in answer["alternatives"]):
        return "the story allows two answers, and the label is the other"
    return "no chain of ties was read" if answer["answer"] == "unknown" else "another relation"


if __name__ == "__main__":
    causes = Counter(cause(v) for batch in score_batches(sys.argv[1:], keep=OUTCOMES) for v in batch.verdicts)
    for name, count in causes.most_common():
        print(f"{count:6,}  {count / causes.total():6.1%}  {name}")
