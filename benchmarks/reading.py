"""Score the reader on labelled everyday stories, by tier, and time it.

    python benchmarks/reading.py benchmarks/stories/batch-*.jsonl

Each line of a file is {"id", "tier", "story", "questions": [{"question", "answer"}]}.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from kg import Story
from tpr import Settings, answer_batch
from tpr.labels import matches


def score(path: Path) -> Counter[str]:
    """Count questions and right answers by tier, and the proved answers and the wrong ones among them."""
    counts: Counter[str] = Counter()
    for line in path.read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        start = time.process_time()
        story = Story.from_text(record["story"])
        counts["microseconds"] += round((time.process_time() - start) * 1e6)
        counts["sentences"] += len(story.sentences)
        counts["unread"] += len(story.unread)
        asked = [(story, story.pose(item["question"])) for item in record["questions"]]
        for item, answer in zip(record["questions"], answer_batch(asked, Settings()), strict=True):
            right = matches(answer.text, item["answer"])
            counts[record["tier"]] += 1
            counts[f"{record['tier']} right"] += right
            counts["proved"] += answer.status == "proved"
            counts["proved wrong"] += answer.status == "proved" and not right
    return counts


def share(counts: Counter[str], part: str, whole: str) -> str:
    """A count as a percentage of another, with both."""
    return f"{counts[part] / max(counts[whole], 1):.1%} ({counts[part]}/{counts[whole]})"


def row(title: str, counts: Counter[str]) -> str:
    """One line of the table."""
    counts["questions"] = counts["plain"] + counts["prose"]
    cells = [share(counts, f"{tier} right", tier) for tier in ("plain", "prose")]
    cells += [share(counts, "proved", "questions"), share(counts, "proved wrong", "proved")]
    rate = counts["sentences"] / counts["microseconds"] * 1e6
    return f"| {title} | {' | '.join(cells)} | {share(counts, 'unread', 'sentences')} | {rate:,.0f} |"


def main() -> None:
    """Print a row of the table for each file, and one for all of them."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    files = parser.parse_args().files
    print("| File | Plain | Prose | `proved` | Of those, wrong | Sentences not wholly read | Sentences/s |")
    print("|---|---|---|---|---|---|---|")
    total: Counter[str] = Counter()
    for path in files:
        counts = score(path)
        total += counts
        print(row(path.name, counts))
    print(row("All", total))


if __name__ == "__main__":
    main()
