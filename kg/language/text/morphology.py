"""Words: what each spelling could be, from the lexicon and from its ending."""

import re
from copy import copy
from typing import Final

from kg.language.text.lexicon import Lexicon, load_lexicon

BASE: Final = 1
THIRD: Final = 2
PAST: Final = 4
PARTICIPLE: Final = 8
GERUND: Final = 16
FINITE: Final = BASE | THIRD | PAST

_AUXILIARIES = {
    "be": ("be", BASE),
    "am": ("be", THIRD),
    "is": ("be", THIRD),
    "are": ("be", THIRD),
    "was": ("be", PAST),
    "were": ("be", PAST),
    "been": ("be", PARTICIPLE),
    "being": ("be", GERUND),
    "have": ("have", BASE),
    "has": ("have", THIRD),
    "had": ("have", PAST | PARTICIPLE),
    "having": ("have", GERUND),
    "do": ("do", BASE),
    "does": ("do", THIRD),
    "did": ("do", PAST),
}
_COMPOUNDS = {
    ("man", "keeper", "master", "smith", "boy", "girl", "maid", "ician", "ologist"): "person",
    ("room", "house", "yard", "shop", "store", "field", "ground"): "place",
    ("box", "bag", "basket"): "container",
}
_NUMERAL = re.compile(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}")
_PREFIX = re.compile(
    r"(?:out|over|under|with|mis|re-?)(?=.{4})|out(?=ran|did)|over(?=ran|did)|un(?=did|done|wound|bound)"
)
_VOWELS = "aeiou"
# One short syllable: its last consonant doubles before an ending, so a single one shows a dropped e.
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_SILENT_E = re.compile(r".*([^aeiou][aiu][dkmtz]|[bcdfgkptz]l|[cuvz]|[dr]g|[^s]s)")


class Word:
    """A token, with every reading that it has out of context.

    Attributes:
        text: As spelt in the story, but for the capitals of a sentence that has all or none.
        key: In lower case; for a word of a closed class, what it is read as.
        tag: Its closed class, "punctuation", "quote", "genitive" or "time"; "" for an open word.
        capital: Whether its capital letter may mark a name.
        noun: Its class as a noun, if the lexicon has it.
        lemma: Its singular, if it is a noun.
        verb, forms: Its lemma as a verb, and the forms of that verb which it could be.
        known_verb: Whether the lexicon has that verb; otherwise only the ending suggests one.
        adjective, degree: Its plain form as an adjective; 1 for a comparative, 2 for a superlative.
        first_name: The gender that it suggests as a first name.
        unknown: Whether the lexicon has it in no class but that of first names.
    """

    __slots__ = (
        "adjective",
        "capital",
        "degree",
        "first_name",
        "forms",
        "key",
        "kin",
        "known_verb",
        "lemma",
        "noun",
        "number",
        "plural",
        "tag",
        "temporal",
        "text",
        "unknown",
        "verb",
    )

    def __init__(self, text: str, lexicon: Lexicon, capital: bool | None = None) -> None:
        lower = text.lower()
        self.text = text
        self.capital = text[:1].isupper() if capital is None else capital
        self.tag, self.key = lexicon.tags.get(lower, ("", lower))
        self.number: int | None = None
        self.verb = self.adjective = self.noun = self.kin = self.first_name = ""
        self.lemma = lower
        self.forms = self.degree = 0
        self.known_verb = self.plural = self.unknown = False
        classes = lexicon.classes
        self.temporal = any(
            lower in classes[name]
            for name in ("time order", "day", "weekday", "part of day", "month", "season")
        )
        if self.tag == "number" or _NUMERAL.fullmatch(lower):
            self.tag, self.number = "number", int(self.key.replace(",", ""))
        elif not self.tag and (number := _compound_number(lower, lexicon)):
            self.tag, self.key, self.number = "number", str(number), number
        elif self.tag == "auxiliary":
            self.verb, self.forms = _AUXILIARIES[lower]
            self.known_verb = True
        elif self.tag:
            self.first_name = lexicon.first_names.get(lower, "")
        elif lower == "'s":
            self.tag = "genitive"
        elif not any(map(str.isalnum, lower)):
            self.tag = "quote" if lower == '""' else "punctuation"
        elif self.temporal and (" " in lower or lower in classes["day"] or lower in classes["time order"]):
            self.tag = "" if lower in ("first", "last", "next") else "time"
        else:
            self._analyse(lower, lexicon)

    def __repr__(self) -> str:
        return f"Word({self.text!r})"

    def but(self, **changes: object) -> "Word":
        """The same word with some attributes changed, where its context rules out a reading."""
        word = copy(self)
        for name, value in changes.items():
            setattr(word, name, value)
        return word

    def as_noun(self) -> "Word":
        """The same word, where it is no verb."""
        return self.but(verb="", forms=0, known_verb=False, unknown=not (self.noun or self.adjective))

    def as_verb(self) -> "Word":
        """The same word, where it is surely a verb."""
        verb, forms = (self.verb, self.forms) if self.verb else _guessed_verb(self.key, self.lemma)
        return self.but(verb=verb, forms=forms, known_verb=True, unknown=False, tag="", noun="", adjective="")

    def _analyse(self, lower: str, lexicon: Lexicon) -> None:
        self.first_name = lexicon.first_names.get(lower, "")
        self.lemma = lower if self.first_name and self.capital else _singular(lower, lexicon)
        self.plural = self.lemma != lower
        self.kin = lexicon.kin(self.lemma)
        self.noun = "person" if self.kin else lexicon.nouns.get(lower) or lexicon.nouns.get(self.lemma, "")
        self.adjective, self.degree = _adjective(lower, lexicon)
        self.verb, self.forms = _known_verb(lower, lexicon)
        self.known_verb = bool(self.verb)
        if self.adjective and not self.verb and lower.endswith("ed"):
            self.verb, self.forms = _guessed_verb(lower, lower)
        if self.noun or self.adjective or self.verb or self.temporal:
            return
        if "-" in lower and lower.endswith("ed") and not self.capital:
            # "Well-documented" and "bad-tempered" describe, but "re-entered" and "double-checked" are verbs.
            self.adjective = lower * (not lower.startswith(("re-", "double-", "co-")))
        if lower.endswith("ly") and len(lower) > 4 and not self.first_name and not self.capital:
            self.tag = "adverb"
            return
        self.unknown = True
        if not self.capital and len(lower) > 6:
            self.noun = next((noun for ending, noun in _COMPOUNDS.items() if self.lemma.endswith(ending)), "")
        if lower.replace("-", "").isalpha() and not self.first_name and lower not in ("more", "less", "half"):
            self.verb, self.forms = _guessed_verb(lower, self.lemma)


def singular(word: str) -> str:
    """The singular of a noun, or of the last word of a phrase; a singular stays as it is.

    >>> [singular(word) for word in ("wolves", "hay bales", "Chris", "glass")]
    ['wolf', 'hay bale', 'Chris', 'glass']
    """
    rest, space, last = word.rpartition(" ")
    lemma = _singular(last.lower(), load_lexicon())
    if lemma == last.lower():
        return word
    return rest + space + (lemma.upper() if last.isupper() else last[0] + lemma[1:])


def comparative(adjective: str, lexicon: Lexicon) -> str:
    """ "taller", "heavier" or "more expensive"."""
    for form, plain in lexicon.classes["comparative"].items():
        if plain == adjective and form not in ("elder", "further"):
            return form
    syllables = len(re.findall(r"[aeiouy]+", adjective.removesuffix("e")))
    if adjective.endswith("y") and adjective[-2:-1] not in _VOWELS and syllables <= 2:
        return adjective[:-1] + "ier"
    if syllables > 1 and adjective in lexicon.adjectives:
        return f"more {adjective}"
    if _SHORT_SYLLABLE.fullmatch(adjective):
        return adjective + adjective[-1] + "er"
    return adjective.removesuffix("e") + "er"


def unknown_stem(word: str, ending: str) -> str:
    """The likeliest plain form of a word that the lexicon lacks: "zorpier" is from "zorpy"."""
    stem = word[: -len(ending)]
    if stem.endswith("i") and ending != "ing":
        return stem[:-1] + "y"
    if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] not in "lsfz":
        return stem[:-1]
    return stem + "e" if _SHORT_SYLLABLE.fullmatch(stem) or _SILENT_E.fullmatch(stem) else stem


def _compound_number(word: str, lexicon: Lexicon) -> int:
    """The value of a word such as "twenty-five"; 0 for any other word."""
    tens, _, units = word.partition("-")
    numbers = lexicon.classes["number"]
    if tens.endswith("ty") and tens in numbers and len(numbers.get(units, "")) == 1:
        return int(numbers[tens]) + int(numbers[units])
    return 0


def _singular(word: str, lexicon: Lexicon) -> str:
    irregular = lexicon.classes["plural"]
    if word in irregular:
        return irregular[word]
    if word.endswith("s-in-law"):
        return _singular(word[:-7], lexicon) + "-in-law"
    if word.endswith(("children", "women", "smen", "emen", "hmen", "rmen", "lmen", "kmen", "tmen")):
        return word[:-3] if word.endswith("ren") else word[:-2] + "an"
    if not word.endswith("s") or len(word) < 3 or word in lexicon.usage["singular"]:
        return word
    for stem in (word[:-1], word[:-2] if word.endswith("es") else "", word[:-3] + "y" * word.endswith("ies")):
        if stem in lexicon.nouns and word in (
            stem + "s",
            stem + "es" * stem.endswith(("s", "x", "z", "h", "o")),
            stem[:-1] + "ies",
        ):
            return stem
    if word.endswith(("ss", "us", "is", "'s")) or word in lexicon.first_names:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "zzes")) else word[:-1]


def _stems(word: str, ending: str) -> tuple[str, ...]:
    """The plain forms that could take this ending to give the word, likeliest first."""
    if not word.endswith(ending) or len(word) < len(ending) + 2:
        return ()
    stem = word[: -len(ending)]
    plain = (stem + "e",) if _SHORT_SYLLABLE.fullmatch(stem) else (stem, stem + "e")
    if stem[-1] == stem[-2]:
        return (*plain, stem[:-1])
    if stem[-1] in "iy":
        return (*plain, stem[:-1] + ("y" if stem[-1] == "i" else "ie"))
    return plain


def _adjective(word: str, lexicon: Lexicon) -> tuple[str, int]:
    for degree, name, ending in ((1, "comparative", "er"), (2, "superlative", "est")):
        if word in lexicon.classes[name]:
            return lexicon.classes[name][word], degree
        if word not in lexicon.adjectives:
            for stem in _stems(word, ending):
                if stem in lexicon.adjectives:
                    return stem, degree
    return (word, 0) if word in lexicon.adjectives else ("", 0)


def _known_verb(word: str, lexicon: Lexicon) -> tuple[str, int]:
    verbs = lexicon.verbs
    if word in lexicon.irregular:
        lemma, past, participle = lexicon.irregular[word]
        return lemma, past * PAST | participle * PARTICIPLE | (
            word in verbs and word in (lemma, "lay")
        ) * BASE
    if word in verbs:
        return word, BASE
    if word.endswith("s"):
        for stem in (word[:-1], *_stems(word, "es"), word[:-2] * word.endswith("es")):
            if stem in verbs:
                return stem, THIRD
    prefix = _PREFIX.match(word)
    if prefix and word[prefix.end() :] in lexicon.irregular and word not in lexicon.nouns:
        lemma, past, participle = lexicon.irregular[word[prefix.end() :]]
        return prefix[0] + lemma, past * PAST | participle * PARTICIPLE | (prefix[0] + lemma == word) * BASE
    for ending, forms in (("ed", PAST | PARTICIPLE), ("ing", GERUND)):
        for stem in _stems(word, ending):
            if stem in verbs:
                return stem, forms
    return "", 0


def _guessed_verb(word: str, lemma: str) -> tuple[str, int]:
    if word.endswith("ed") and len(word) > 4 and not word.endswith("eed"):
        return unknown_stem(word, "ed"), PAST | PARTICIPLE
    if word.endswith("ing") and len(word) > 5:
        return unknown_stem(word, "ing"), GERUND
    return (lemma, THIRD) if lemma != word else (word, BASE)
