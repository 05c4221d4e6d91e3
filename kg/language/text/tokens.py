"""A sentence to words: contractions undone, quoted speech set aside, fixed phrases joined."""

import re
import unicodedata
from itertools import pairwise

from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, FINITE, GERUND, PAST, Word
from kg.language.text.quotations import quotations
from kg.language.text.senses import AMBIGUOUS, choose_senses

_TOKEN = re.compile(
    r"""""|\d+(?:[:.]\d\d)?(?=\s?[ap]\.?m\b)|(?<![a-z])[ap]\.m\b\.?|\b(?:mrs?|ms|dr|st|prof)\.|[$£€]?\d+(?:[:.,]\d+)+"""
    r"|\b[a-z](?:\.[a-z]\b)+\.?|[$£€#]?\w+(?:[-'&/+]\w+)*%?(?:(?<=s)'(?!\w))?|--+|\S",
    re.IGNORECASE,
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "‑": "-", "‐": "-", "(": " , ", ")": " , ", "[": "", "]": ""})
_ORDINARY = re.compile(r"(?:[A-Za-z]++,? )++(?!(?i:mrs?|ms|dr|st|prof)\.)[A-Za-z]++[.?]?")
_MARKS = re.compile("[\"“”‘«»]|(?<!\\w)'")
_LETTER = re.compile(r"[a-z] [A-Z]\b")
_LETTERED = ("thing", "container", "furniture", "vehicle", "group")
_EMPHASIS = re.compile(r"\b_++|_++\b")
_BROKEN_GENITIVE = re.compile(r"(?<=\w) '([a-z]+)\b(?!')")
_NAMING = re.compile(r"(?i)\b(called|named|labell?ed|marked|titled|the|an?|as)\s+$")
_CLITICS = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "'d": "would", "'s": "'s"}
_UNMARKED = {
    "cannot": "can't",
    **{f"{verb}nt": f"{verb}n't" for verb in ("is", "are", "was", "were", "do", "does", "did")},
    **{f"{verb}nt": f"{verb}n't" for verb in ("has", "have", "had", "ca", "could", "would", "should")},
    **{f"{word}s": f"{word}'s" for word in ("where", "what", "who", "he", "she", "there", "that")},
    "theyre": "they're",
}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_PUNCTUATION = {**dict.fromkeys(["—", "–", "-", "--"], ","), **dict.fromkeys("…!?.", "."), "&": "and"}
_TWO_WORDS = {
    "gonna": ("going", "to"),
    "wanna": ("want", "to"),
    "whoever": ("anyone", "who"),
    "whatever": ("anything", "that"),
}
_RESPELT = frozenset([*_UNMARKED, *_PUNCTUATION, *_TWO_WORDS, "_", "*", "namely", '"'])
_MODIFIERS = frozenset(
    [
        "that",
        "this",
        "last",
        "first",
        "all",
        "short",
        "total",
        "general",
        "secret",
        "long",
        "good",
        "more",
        "better",
    ]
)
_SAINTS = ("st", "st.", "san", "santa", "mt", "mt.")
_PREFIXES = frozenset([*_SAINTS, "great", "grand"])
_MOST_WORDS = 50_000


class Tokeniser:
    """Cuts sentences into `Word`s, and remembers the words that it has analysed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._words: dict[tuple[str, bool] | str, Word] = {}
        self._pairs = {(first, rest[0]) for first, rests in lexicon.phrases.items() for rest in rests}
        self._pairs.add(("in", "law"))

    def word(self, text: str, capital: bool | None = None) -> Word:
        """The analysis of one word. `capital` overrules its spelling on whether it may be a name."""
        key = text if capital is None else (text, capital)
        word = self._words.get(key)
        if word is None:
            if len(self._words) > _MOST_WORDS:
                self._words.clear()
            word = self._words[key] = Word(text, self.lexicon, capital)
        return word

    def __call__(self, sentence: str) -> list[Word]:
        """The words of a sentence, with no final punctuation."""
        if not sentence.isascii():
            sentence = unicodedata.normalize("NFC", sentence)
        if _MARKS.search(sentence):
            sentence = _without_speech(_BROKEN_GENITIVE.sub(self._mend_genitive, sentence))
        texts = self._join_phrases(self._texts(sentence))
        known = self._words
        words = [known.get(text) or self.word(text) for text in texts]
        if not words:
            return words
        if _LETTER.search(sentence):
            self._name_by_letter(words)
        if len(words) > 2 and _is_opening_adverb(words):
            words[0] = self.word(words[0].key)
        if not AMBIGUOUS.isdisjoint([word.key for word in words]):
            choose_senses(words, self.word)
        return words

    def _name_by_letter(self, words: list[Word]) -> None:
        """ "Bag B" is a name, also where it is written "bag B"."""
        for at in range(1, len(words) - 1):
            noun, letter = words[at], words[at + 1].text
            is_article = (
                letter == "A"
                and at + 2 < len(words)
                and not (words[at + 2].tag or words[at + 2].known_verb or words[at + 2].degree)
            )
            is_label = len(letter) == 1 and letter.isupper() and letter != "I" and not is_article
            is_bare = words[at - 1].tag not in ("determiner", "possessive", "genitive") and not (
                noun.plural or noun.capital
            )
            if is_label and is_bare and noun.noun in _LETTERED and noun.key != "object":
                words[at] = self.word(noun.text.capitalize())

    def _mend_genitive(self, match: re.Match[str]) -> str:
        """ "Ola 'son" is "Ola's son"."""
        return f"'s {match[1]}" if self.word(match[1]).kin else match[0]

    def _texts(self, sentence: str) -> list[str]:
        # Most sentences are only words, commas and a full stop, and can be cut at their spaces.
        if _ORDINARY.fullmatch(sentence) and " the the " not in sentence:
            spaced = sentence.rstrip(".?").replace(",", " ,")
            if _RESPELT.isdisjoint(spaced.lower().split()):
                return spaced.split()
        texts: list[str] = []
        if not sentence.isascii() or "(" in sentence or ")" in sentence or "[" in sentence:
            sentence = sentence.translate(_PLAIN)
        for text in _TOKEN.findall(_EMPHASIS.sub("", sentence) if "_" in sentence else sentence):
            lower = text.lower()
            if text == "the" and texts[-1:] == ["the"]:
                continue
            if lower not in _RESPELT and "'" not in text:
                # "D.C" is "D.C.", whose last stop may also have ended a sentence.
                texts.append(text + "." if text[1:2] == "." and text[-1].isalpha() else text)
            elif lower == "whatever" and texts[-1:] == [","]:
                # What follows it concedes, and states nothing.
                texts.append("as if")
            elif lower in _TWO_WORDS:
                texts += _TWO_WORDS[lower]
            elif "'" in text or lower in _UNMARKED:
                texts += _split_clitic(_UNMARKED.get(lower, text))
            elif text == "." and texts and self._is_abbreviation(texts[-1]):
                continue
            elif text in _PUNCTUATION:
                texts.append(_PUNCTUATION[text])
        while texts and texts[-1] in ".,;:":
            texts.pop()
        return texts

    def _is_abbreviation(self, text: str) -> bool:
        return text.lower() in self.lexicon.classes["abbreviation"] or (text.isupper() and len(text) == 1)

    def _join_phrases(self, texts: list[str]) -> list[str]:
        """Make one token of each fixed phrase, and of each kin word that was typed with spaces."""
        phrases = self.lexicon.phrases
        lower = [text.lower() for text in texts]
        joined: list[str] = []
        done = 0
        for index in [
            index for index, pair in enumerate(pairwise(lower)) if pair in self._pairs or pair[0] in _PREFIXES
        ]:
            if index < done:
                continue
            start, end, glue = index, index + 1, " "
            for rest in phrases.get(lower[index], ()):
                if lower[end : end + len(rest)] == rest and self._is_unit(texts, index, end + len(rest)):
                    end += len(rest)
                    break
            if lower[index] in _SAINTS:
                # "St. Louis" is one name, and nobody's first name.
                end += end < len(texts) and bool(self.word(texts[end]).first_name)
            elif end == start + 1:
                (start, end), glue = self._kin_compound(lower, index), "-"
            if end > start + 1:
                joined += texts[done:start]
                head = [joined.pop()] if start < done else []
                joined.append(glue.join(head + texts[max(start, done) : end]))
                done = end
        return joined + texts[done:]

    def _is_unit(self, texts: list[str], start: int, end: int) -> bool:
        """ "After that" is no unit in "after that meal", nor "a little" in "a little box"."""
        if end == len(texts):
            return True
        first, last, following = texts[start].lower(), texts[end - 1].lower(), self.word(texts[end])
        if first in ("note", "remember", "suppose", "assume"):
            return not start
        if last == "as" and texts[start + 1].lower() in ("long", "far") and start:
            # "Is as long as the rope" compares.
            before = self.word(texts[start - 1])
            return (
                not (before.verb == "be" or before.key in ("not", "twice", "quite")) or before.key == "been"
            )
        if first == "due":
            return not (following.known_verb and start and self.word(texts[start - 1]).verb == "be")
        if first == "it":
            return following.tag == "punctuation" or following.capital
        if first == "all" and last in ("round", "around", "over"):
            return following.tag in ("determiner", "possessive", "pronoun") or following.capital
        if first == "far":
            return following.forms & GERUND > 0 and not following.noun
        if (first, last) == ("so", "that"):
            return following.tag not in ("auxiliary", "negation") and not following.forms & PAST
        if (first, last) == ("on", "to") and end > start + 2:
            return not (
                following.known_verb
                and following.forms & BASE
                and (not following.noun or texts[end + 1 : end + 2] in (["it"], ["the"], ["them"]))
            )
        if last in ("little", "single"):
            return bool(following.degree or following.temporal or following.tag or last == "single")
        modified = (bool(following.noun) and not following.capital and not following.tag) or (
            last == "all" and following.tag == "number" and first == "in" and start > 0
        )
        if last in ("end", "start", "beginning", "way", "lot", "bit"):
            return not modified and (following.key not in ("of", "to") or first == "all")
        return not (modified and last in _MODIFIERS) or (
            last in ("last", "better") and first != "the" and following.known_verb
        )

    def _kin_compound(self, lower: list[str], start: int) -> tuple[int, int]:
        """The span of a kin word that was typed with spaces: "great aunt", "sister in law"."""
        end = start + 1
        if lower[start] in ("great", "grand"):
            while end < min(len(lower), start + 20) and lower[end - 1] in ("great", "grand"):
                end += 1
            return start, end if self.word("-".join(lower[start:end])).kin else start + 1
        if start and lower[start : start + 2] == ["in", "law"] and self.word(lower[start - 1]).kin:
            return start - 1, start + 2
        return start, end


def _is_opening_adverb(words: list[Word]) -> bool:
    """Whether the first word is like "Carefully", and not like "Holly"."""
    first, second = words[:2]
    strange = first.unknown and first.key.endswith("ly") and not first.first_name
    verb = words[2] if second.tag == "adverb" else second
    return (
        strange
        and (verb.capital or not verb.forms & FINITE)
        and second.key not in ("and", "'s")
        and words[2].key != "who"
    )


def _split_clitic(text: str) -> tuple[str, ...]:
    lower = text.lower()
    if lower == "'":
        return ()
    if lower.endswith("s'"):
        return text[:-1], "'s"
    for clitic, word in _CLITICS.items():
        if lower.endswith(clitic) and lower != clitic:
            host = text[: -len(clitic)]
            if clitic == "n't":
                host = _BEFORE_NOT.get(host.lower(), host)
            return host, "'d" if clitic == "'d" else word
    return (text,)


def _without_speech(sentence: str) -> str:
    """Replace each quotation with an empty one, but keep a quoted name."""
    parts: list[str] = []
    position = 0
    for start, end in quotations(sentence):
        inner = sentence[start + 1 : end - 1]
        is_name = inner.count(" ") < 4 and _NAMING.search(sentence[max(0, start - 12) : start])
        parts += (sentence[position:start], inner if is_name else ' "" ')
        position = end
    return "".join(parts) + sentence[position:]
