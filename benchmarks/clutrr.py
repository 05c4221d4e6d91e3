"""Sort the answers on CLUTRR by cause: which misses are the data's fault, and which are ours.

python benchmarks/clutrr.py ../shared/data/clutrr/written [--half even|odd] [--show CAUSE]

Each answer is set beside two others that do not use the English reader. The *chain's* answer comes from the
ties that the row was generated from: the columns `story_edges`, `edge_types` and `genders`, which storykg
itself never reads. The *text's* answer comes from the same ties, after those that the story states in so
many words, found by the few patterns below, have been added or have replaced them.
"""

import argparse
import ast
import csv
import re
from collections import Counter

from kg import Fact, Story
from kg.corpora import find_files, read_records
from kg.kin_words import converse, meaning
from kg.questions import Kinship
from tpr import Reasoner
from tpr.labels import matches

LINEAL = r"(?:grand)?(?:mother|father|son|daughter)(?:-in-law)?"
KIN = rf"(?:{LINEAL}|sister|brother|aunt|uncle|niece|nephew|wife|husband)"
OWNER, RELATIVE, WORD = r"\[(?P<owner>\w+)\]", r"\[(?P<relative>\w+)\]", rf"(?:\w+ )?(?P<word>{KIN})"
# "His" is the last name before it in the sentence, other than those that are given as somebody's relative.
HIS = rf"{OWNER}(?! ?')(?:[^][.!]|{KIN},? \[\w+\])*? (?:his|her) "
PATTERNS = [
    re.compile(rf"(?={pattern})", re.IGNORECASE)
    for pattern in (
        rf"{OWNER} ?'s? ?{WORD},? {RELATIVE}",
        rf"{HIS}{WORD},? {RELATIVE}",
        rf"{HIS}(?P<word>{KIN}(?:'s {KIN})?)\b(?!')[^][.!]*\. (?:his|her) name is {RELATIVE}",
        rf"{OWNER} ha[sd] an? {WORD} (?:named|called) {RELATIVE}",
        rf"{OWNER} has [\w ]+ (?P<word>child)ren, {RELATIVE}",
        rf"{RELATIVE},? (?:who )?is {OWNER} ?'s (?P<word>{KIN})\b(?!')",
        rf"{RELATIVE},? (?:who )?is (?:the|an?) (?P<word>{KIN}) of {OWNER}",
    )
]
APPOSITION = re.compile(rf"{KIN},? $", re.IGNORECASE)

CAUSES = {
    "match": "Matches the label",
    "in-law": "Data: the chain gives an in-law, whom the label calls blood kin",
    "either": "Data: the chain allows two answers, and the label is the other",
    "otherwise": "Data: the text states a tie otherwise than the chain, and we answer as the text does",
    "more": "Data: the text tells more than the chain, and we answer as the text does",
    "both": "Both: the text or chain gives another answer than the label, and we give neither",
    "misread": "Ours: another relation",
    "unread": "Ours: no chain of ties was read",
}


def chain_of(row):
    """The facts that the row was generated from."""
    people = [person.split(":") for person in row["genders"].split(",")]
    edges = zip(ast.literal_eval(row["story_edges"]), ast.literal_eval(row["edge_types"]), strict=False)
    ties = [
        Fact(people[relative][0], f"{word.replace('neice', 'niece')} of", people[owner][0])
        for (owner, relative), word in edges
    ]
    return ties, [Fact(name, "gender", gender) for name, gender in people]


def spelt_out(text):
    """The ties that the patterns find. "Her daughter's son" passes through a daughter with no name."""
    ties = []
    for found in (found for pattern in PATTERNS for found in pattern.finditer(text)):
        owner = found["owner"]
        if text[found.end("owner") + 1 :].lstrip()[:1] != "'" and APPOSITION.search(text[: found.start()]):
            continue
        *between, word = found["word"].lower().split("'s ")
        for link in between:
            ties.append(Fact(f"{owner}'s {link}", f"{link} of", owner))
            owner = ties[-1].subject
        ties.append(Fact(found["relative"], f"{word} of", owner))
    return [tie for tie in ties if tie.subject != tie.object and meaning(tie.relation)]


def relation(facts, relative, person):
    return Reasoner(Story.from_facts(facts), engine="graph").ask(Kinship(relative, person))


def is_contradicted(tie, stated):
    """Whether the stated ties put these two in other generations, or call them something else outright."""
    kin = meaning(tie.relation)
    for other in stated:
        if {other.subject, other.object} == {tie.subject, tie.object}:
            moves = meaning(other.relation).moves
            return kin.moves != (moves if other.subject == tie.subject else converse(moves))
    nameless = [other for other in stated if "'s " in other.subject + other.object]
    told = meaning(f"{relation(nameless, tie.subject, tie.object).text} of") if nameless else None
    return told is not None and told.generations != kin.generations


def cause(row, ours):
    """The key in `CAUSES` for a row and our answer to it, and the text's answer."""
    (person, relative), label = ast.literal_eval(row["query"]), row["target"]
    ties, genders = chain_of(row)
    stated = spelt_out(row["story"])
    kept = [tie for tie in ties if not is_contradicted(tie, stated)]
    chain = relation(ties + genders, relative, person)
    text = relation(kept + stated + genders, relative, person).text
    if matches(ours, label):
        return "match", text
    if ours == chain.text:
        return "either" if any(matches(other, label) for other in chain.alternatives) else "in-law", text
    if ours == text:
        return "otherwise" if kept != ties else "more", text
    if not matches(text, label):
        return "both", text
    return "unread" if ours == "unknown" else "misread", text


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder")
    parser.add_argument("--half", choices=("even", "odd"), help="use every other row of each file")
    parser.add_argument("--show", choices=CAUSES, help="print the stories with this cause")
    options = parser.parse_args()
    causes, borne_out, as_text = Counter(), Counter(), 0
    for path in find_files(options.folder):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(zip(csv.DictReader(file), read_records(path), strict=True))
        for row, record in rows[options.half == "odd" :: 2 if options.half else 1]:
            ours = Reasoner(record.read()).answer_own()[0].text
            key, text = cause(row, ours)
            causes[key] += 1
            as_text += ours == text
            if matches(text, row["target"]):
                borne_out[key == "match"] += 1
            if key == options.show:
                print(row["story"], row["query"], f"label {row['target']}, text {text}, ours {ours}")
    for key, words in CAUSES.items():
        print(f"{causes[key]:6,}  {causes[key] / causes.total():6.1%}  {words}")
    print(f"We give the text's answer on {as_text:,} of {causes.total():,} rows.")
    print(
        f"The text's answer is the label on {borne_out.total():,} rows; we match {borne_out[True]:,} of them."
    )


if __name__ == "__main__":
    main()
