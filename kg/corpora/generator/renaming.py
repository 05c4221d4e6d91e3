"""Retell a story in new words, so that knowing the old ones is no help."""

import re
from collections.abc import Iterable
from random import Random

from kg.corpora.generator.words import Words, capitalised, noun_forms
from kg.corpora.records import Record

BABI_WORDS = (
    *("Antoine", "Bernhard", "Bill", "Brian", "Daniel", "Emily", "Fred", "Gertrude", "Greg", "Jason", "Jeff"),
    *("Jessica", "John", "Julie", "Julius", "Lily", "Mary", "Sandra", "Sumit", "Winona", "Yann"),
    *("bathroom", "bedroom", "cinema", "garden", "hallway", "kitchen", "office", "park", "school"),
    *("apple", "football", "milk", "pajamas"),
    *("box", "box of chocolates", "chest", "chocolate", "container", "suitcase"),
    *("blue square", "pink rectangle", "red sphere", "red square", "triangle", "yellow square"),
    *("cat", "frog", "lion", "mouse/mice", "rhino", "sheep/sheep", "swan", "wolf/wolves"),
)
"""Every name, room, thing and kind of animal in the bAbI tasks (Weston et al. 2015)."""


def rename(record: Record, words: Iterable[str], seed: int = 0) -> Record:
    """Replace each of the words, in text and labels, by an invented one. Each story gets its own.

    A word may be a phrase, and is found in any case and in the plural. Write an irregular plural as in
    "wolf/wolves". A capital first letter is kept.

    >>> from kg.corpora.records import Line
    >>> rename(Record("0", [Line(1, "Wolves fear the wolf.")]), ["wolf/wolves"]).lines[0].text
    'Kiratuvs fear the kiratuv.'
    """
    inventor = Words(Random(f"{seed}/{record.id}"), {})
    singulars, plurals = {}, {}
    for entry in sorted({word.lower() for word in words}):
        singular, plural = noun_forms(entry)
        singulars[singular] = inventor.invent()
        plurals[plural] = f"{singulars[singular]}s"
    new = plurals | singulars
    if not new:
        return record
    longest_first = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)

    def replacement(match: re.Match[str]) -> str:
        word = new.get(match[0].lower(), match[0])
        return capitalised(word) if match[0][0].isupper() else word

    lines = [
        line._replace(
            text=pattern.sub(replacement, line.text),
            label=line.label and pattern.sub(replacement, line.label),
        )
        for line in record.lines
    ]
    return record._replace(lines=lines)
