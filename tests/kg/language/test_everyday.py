"""The scores on labelled everyday stories hold."""

import json
from collections import Counter

from kg import Story
from tpr import Reasoner
from tpr.labels import matches


def test_everyday_stories(shared_data):
    asked, right = Counter(), Counter()
    for line in (shared_data / "everyday" / "stories.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        reasoner = Reasoner(Story.from_text(record["story"]))
        for item in record["questions"]:
            answer = reasoner.ask(item["question"])
            for group in (record["tier"], answer.status):
                asked[group] += 1
                right[group] += matches(answer.text, item["answer"])
    assert right["plain"] >= 0.95 * asked["plain"]
    assert right["prose"] >= 0.85 * asked["prose"]
    assert right["proved"] >= 0.98 * asked["proved"]
