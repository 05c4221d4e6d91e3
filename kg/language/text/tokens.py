"""A sentence to words: contractions undone, quoted speech set aside, fixed phrases joined."""

import re
import unicodedata

from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import PARTICIPLE, Word
from kg.language.text.quotations import quotations

_TOKEN = re.compile(
    r"""""|\d+(?:[:.]\d\d)?(?=\s?[ap]\.?m\b)|(?<![a-z])[ap]\.m\b\.?|\b(?:mrs?|ms|dr|st|prof)\.|\d+(?:[:.,]\d+)+"""
    r"|\b(?:d\.c|u\.k|u\.s(?:\.a)?)\b|[$£€#]?\w+(?:[-'&/+]\w+)*%?(?:(?<=s)'(?!\w))?|--+|\S",
    re.IGNORECASE,
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "‑": "-", "‐": "-", "(": " , ", ")": " , ", "[": "", "]": ""})
_MARKS = re.compile("[\"“”‘«»]|(?<!\\w)'")
_NAMING = re.compile(r"(?i)\b(called|named|labell?ed|marked|titled|the|an?|as)\s+$")
_CLITICS = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "'d": "would", "'s": "'s"}
_UNMARKED = {
    "cannot": "can't",
    **{f"{verb}nt": f"{verb}n't" for verb in ("is", "are", "was", "were", "do", "does", "did")},
    **{f"{verb}nt": f"{verb}n't" for verb in ("has", "have", "had", "ca", "could", "would", "should")},
    **{f"{word}s": f"{word}'s" for word in ("where", "what", "who")},
}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_PUNCTUATION = {"—": ",", "–": ",", "-": ",", "--": ",", "&": "and", "…": ".", "!": ".", "?": "."}
_ALWAYS_VERB = frozenset(
    ["he", "she", "it", "that", "there", "here", "who", "what", "where", "how", "why", "when", "which"]
)
_AFTER_RIGHT = ("under", "before", "after", "behind", "beside", "in", "into", "back")
_MOST_WORDS = 50_000


class Tokeniser:
    """Cuts sentences into `Word`s, and remembers the words that it has analysed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._words: dict[tuple[str, bool] | str, Word] = {}

    def word(self, text: str, shouted: bool = False) -> Word:
        """The analysis of one word. In a `shouted` sentence capitals mean nothing."""
        key = (text, True) if shouted else text
        word = self._words.get(key)
        if word is None:
            if len(self._words) > _MOST_WORDS:
                self._words.clear()
            word = self._words[key] = Word(text, self.lexicon, shouted)
        return word

    def __call__(self, sentence: str) -> list[Word]:
        """The words of a sentence, with no final punctuation."""
        if not sentence.isascii():
            sentence = unicodedata.normalize("NFC", sentence)
        if _MARKS.search(sentence):
            sentence = _without_speech(sentence)
        shouted = sentence.isupper() or (sentence.istitle() and (" The " in sentence or " To " in sentence))
        texts: list[str] = []
        for text in _TOKEN.findall(sentence.translate(_PLAIN)):
            if "'" in text:
                texts += _split_clitic(text)
            elif text.lower() in ("whoever", "whatever"):
                texts += ("anyone", "who") if text.lower() == "whoever" else ("anything", "that")
            elif text.lower() in _UNMARKED:
                texts += _split_clitic(_UNMARKED[text.lower()])
            elif text not in ("_", "*", '"'):
                texts.append(_PUNCTUATION.get(text, text))
        while texts and texts[-1] in ".,;:":
            texts.pop()
        words = [self.word(text, shouted) for text in self._join_phrases(texts)]
        if (
            len(words) > 2
            and words[0].unknown
            and words[0].key.endswith("ly")
            and not words[0].first_name
            and not words[1].verb
            and words[1].key not in ("and", "'s")
            and words[2].key != "who"
        ):
            words[0] = self.word(words[0].key)
        if "right" in texts:
            self._read_right(words)
        if "round" in texts:
            self._read_round(words)
        if "'" in sentence or "’" in sentence:
            self._expand_clitics(words)
        return words

    def _join_phrases(self, texts: list[str]) -> list[str]:
        phrases = self.lexicon.phrases
        lower = [text.lower() for text in texts]
        joined, index = [], 0
        while index < len(texts):
            end = index + 1
            for rest in phrases.get(lower[index], ()):
                if lower[end : end + len(rest)] == rest and self._is_unit(texts, index, end + len(rest)):
                    end += len(rest)
                    break
            else:
                end = self._kin_compound(lower, index)
                if end > index + 1:
                    joined.append("-".join(texts[index:end]))
                    index = end
                    continue
            joined.append(texts[index] if end == index + 1 else " ".join(texts[index:end]))
            index = end
        return joined

    def _is_unit(self, texts: list[str], start: int, end: int) -> bool:
        """ "After that" is no unit in "after that meal", nor "a little" in "a little box"."""
        if texts[start].lower() == "due" and end < len(texts):
            return not (
                self.word(texts[end]).known_verb and start and self.word(texts[start - 1]).verb == "be"
            )
        if end == len(texts) or texts[end - 1].lower() not in _MAY_GO_ON:
            return True
        following = self.word(texts[end])
        if texts[end - 1].lower() in ("little", "single"):
            return bool(following.degree or following.temporal or following.tag or texts[end - 1] == "single")
        if texts[end - 1].lower() in ("that", "this", "last", "first"):
            return following.capital or bool(following.tag) or not following.noun
        return following.key not in ("of", "to") and (
            bool(following.tag) or following.capital or not following.noun
        )

    def _kin_compound(self, lower: list[str], start: int) -> int:
        """Where a kin word that was typed with spaces ends: "great aunt", "sister in law"."""
        end = start + 1
        if lower[start] in ("great", "grand"):
            while end < min(len(lower), start + 20) and lower[end - 1] in ("great", "grand"):
                end += 1
            return end if self.word("-".join(lower[start:end])).kin else start + 1
        return end + 2 if lower[end : end + 2] == ["in", "law"] else end

    def _read_right(self, words: list[Word]) -> None:
        """Read "right" as "directly" in "right under" and "right before"."""
        for index, word in enumerate(words[1:-1], 1):
            before = words[index - 1]
            sided = before.tag in ("determiner", "possessive", "conjunction", "adverb") or before.key in (
                "upper",
                "lower",
                "top",
                "bottom",
            )
            if (
                word.key == "right"
                and words[index + 1].key in _AFTER_RIGHT
                and not sided
                and (before.tag != "genitive" or index < 3)
            ):
                words[index] = self.word("directly")

    def _read_round(self, words: list[Word]) -> None:
        """Read "round" as "around" where it follows a verb of action or comes before a determiner."""
        for index, word in enumerate(words[1:], 1):
            after_verb = (
                words[index - 1].known_verb and not words[index - 1].tag and not words[index - 1].noun
            )
            before_phrase = any(
                following.key in ("the", "to", "her", "his") for following in words[index + 1 : index + 2]
            )
            if word.key == "round" and (before_phrase or (after_verb and words[index + 1 :] == [])):
                words[index] = self.word("around")

    def _expand_clitics(self, words: list[Word]) -> None:
        """Read 's as "is" or "has" where it is no genitive, and 'd as "had" before a participle."""
        for index, word in enumerate(words[1:-1], 1):
            if word.key not in ("'s", "'d"):
                continue
            host = words[index - 1]
            following = next((w for w in words[index + 1 : index + 4] if w.tag not in _BETWEEN), words[-1])
            perfect = following.forms & PARTICIPLE and following.known_verb and not following.adjective
            if word.key == "'d":
                words[index] = self.word("had" if perfect or following.key == "gone" else "would")
            elif following.key in ("got", "gone", "been") or (
                perfect
                and host.key in _ALWAYS_VERB
                and not (host.key == "what" and following.key in ("left", "hidden", "stored", "kept"))
            ):
                words[index] = self.word("has")
            elif (
                host.key in _ALWAYS_VERB
                or (host.tag == "pronoun" and host.key != "i")
                or _is_copula(words, index)
            ):
                words[index] = self.word("is")


_BETWEEN = ("adverb", "negation", "time")
_MAY_GO_ON = frozenset(
    ["that", "this", "little", "last", "first", "end", "start", "beginning", "way", "lot", "bit"]
)


def _is_copula(words: list[Word], index: int) -> bool:
    """Whether "Ola's" is "Ola is": no noun can follow it, and no other verb has come or will."""
    following = words[index + 1]
    if any(word.tag == "auxiliary" or (word.known_verb and not word.noun) for word in words[:index]):
        return False
    if following.tag in ("determiner", "negation") or (following.degree == 1 and words[index + 2 :][:1]):
        return following.degree != 1 or words[index + 2].key == "than"
    return following.tag in ("preposition", "adverb", "time") and all(
        w.tag != "auxiliary" for w in words[index:]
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
