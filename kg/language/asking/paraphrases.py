"""Roundabout wordings of questions, rewritten by the table in paraphrases.txt into ones that are parsed."""

import re
from functools import cache, cached_property, lru_cache
from pathlib import Path

_SLOTS = {
    **dict.fromkeys("ABC", r".+?"),
    "W": r"\S+",
    "N": r"(?-i:[A-Z]\S*)(?: (?-i:[A-Z]\S*))?|he|she|they|we|you|i|one",
}
_CONTRACTIONS = (
    (re.compile(r"\b(what|who|where|how)'s\b(?!.* (got|had|been|gone)\b)", re.IGNORECASE), r"\1 is"),
    (re.compile(r"(?<!\bca)(?<!\bwo)n't\b", re.IGNORECASE), " not"),
    (re.compile(r"(?<=\S)(,(?= )|'s\b)", re.IGNORECASE), r" \1"),
)
_LONGEST = 200


class _Rewrite:
    """One line of the table. `needs` has, for each word of the pattern, the words of which one must occur."""

    def __init__(self, line: str, defined: dict[str, str]) -> None:
        pattern, _, plain = line.partition(" => ")
        self.parts, self.plain, self.defined = pattern.split(), plain.split(), defined
        self.needs = [
            {choice.partition("_")[0] for choice in defined.get(part, part).split("|")}
            for part in self.parts
            if part[0] != "[" and part not in _SLOTS
        ]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        pieces = []
        for part in self.parts:
            word = part.strip("[]")
            choices = _SLOTS.get(word) or self.defined.get(word, word).replace("_", " ")
            pieces.append(
                f"(?:({f'?P<{word}>' if word.isupper() else '?:'}{choices}) ){'?' * (word != part)}"
            )
        return re.compile("".join(pieces), re.IGNORECASE)

    def apply(self, text: str) -> str | None:
        found = self.pattern.fullmatch(f"{text} ")
        if found is None:
            return None
        words = (found[part.strip("[]")] if part.isupper() else part for part in self.plain)
        return " ".join(filter(None, words))


@cache
def _table() -> list[_Rewrite]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    defined = dict(line.split(" = ") for line in lines if " = " in line)
    return [_Rewrite(line, defined) for line in lines if " => " in line]


@lru_cache(maxsize=4096)
def paraphrase(question: str) -> str:
    """The question in plainer words, or as it is.

    >>> paraphrase("What's Ola's location?"), paraphrase("Who was the first to leave?")
    ('where is Ola?', 'Who did leave first?')
    """
    if len(question) > _LONGEST:
        return question
    text = " ".join(question.replace("’", "'").rstrip("?.! ").split())
    for pattern, spelt_out in _CONTRACTIONS:
        text = pattern.sub(spelt_out, text)
    original, words = text, set(text.lower().split())
    for rewrite in _table():
        if not any(map(words.isdisjoint, rewrite.needs)) and (plain := rewrite.apply(text)):
            text, words = plain, set(plain.lower().split())
    if text == original:
        return question
    text = re.sub(r" (,|'s\b)", r"\1", text).replace(" The ", " the ")
    return f"{text.upper() if question.isupper() else text}?"
