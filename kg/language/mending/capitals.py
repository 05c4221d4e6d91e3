"""Names in text whose capitals do not mark them: it has none, or one on each letter, word or sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import Final

from kg.graph import StoryGraph
from kg.language.grammar.headings import heading_of
from kg.language.mending.cues import TOKEN, Usage, key_of, keys_of, word_of
from kg.language.mending.tagger import score
from kg.language.text.lexicon import Lexicon, load_lexicon
from kg.language.text.morphology import PAST

_SAMPLE: Final = 60
"""How many sentences show how a text is typed, and how it uses its words."""
_ONE_USE, _ALL_USES = 6.0, 6.0
"""In log odds: the most that one use of a word counts for, and what the story's verdict adds to each."""
_SIGN: Final = 3.0
"""The log odds at which one name in lower case shows that a text has no capitals on its names."""
_SMALL_WORD: Final = re.compile(r"(?<![\w'’.-])(?!(?:the|an?|and|or|but|to|of|in|on|at|by|for|s)\b)[a-z]")
_SMALL_START: Final = re.compile(r"\W*+[a-z]++\b")
_BARE_WORD: Final = re.compile(
    r" (?<!\b[Tt]he )(?<!\b[Aa] )(?<!\b[Aa]n )(?<!\b[Hh]is )(?<!\b[Ss]ome )([^\W\d]+)"
)
_LETTER: Final = re.compile(r"(?i)(?<!\S)[a-z](?![\w-]|\.\w|['’](?!(?:s|m|d|ve|ll)\b))")
_NEVER_AFTER_ARTICLE: Final = ("auxiliary", "modal", "preposition", "conjunction", "genitive", "determiner")
_ALWAYS_CAPITAL: Final = frozenset(["i", "mr", "mrs", "ms", "dr"])


def is_shouted(text: str) -> bool:
    """Whether the text is in capitals or in title case, so that its capitals mean nothing."""
    return not _SMALL_WORD.search(text) and text.count(" ") > ("'s " in text) and not text.islower()


def lacks_capitals(sentence: str, lexicon: Lexicon) -> bool:
    """Whether a sentence itself shows that its capitals cannot be trusted."""
    if _is_caseless(sentence):
        return True
    if not _has_no_inner_capital(sentence):
        return False
    names = lexicon.first_names.keys() & _BARE_WORD.findall(sentence)
    return any(word_of(name, lexicon).unknown for name in names)


def is_careless(sentences: Sequence[str]) -> bool:
    """Whether a text as a whole has capitals that do not mark its names.

    >>> is_careless(["Zorbin took the pen.", "Then the dog followed zorbin."])
    True
    >>> is_careless(["Zorbin took the pen.", "Then the dog followed him."])
    False
    """
    sample = sentences[:_SAMPLE]
    if not all(map(_has_no_inner_capital, sample)):
        return all(map(is_shouted, sample[:3]))
    if any(map(_SMALL_START.match, sample)):
        return True
    lexicon = load_lexicon()
    suspects = {key for key in set(_BARE_WORD.findall(" ".join(sample))) if _may_be_name(key, lexicon)}
    if not suspects:
        return False
    texts = [keys_of(sentence) for sentence in sample]
    usage = Usage(lexicon, texts)
    openers = {key for keys in texts for key in keys[:1]}
    for keys in texts:
        places = [at for at in range(1, len(keys)) if keys[at] in suspects]
        places = [at for at in places if keys[at] in openers or _stands_as_name(keys, at, lexicon)]
        if places and max(score(usage.cues(keys)).capitals[at] for at in places) > _SIGN:
            return True
    return False


@lru_cache(4096)
def _may_be_name(text: str, lexicon: Lexicon) -> bool:
    """Whether a word in lower case could be a name, or another word that always has a capital."""
    if text in lexicon.first_names or text in _ALWAYS_CAPITAL or text in lexicon.classes["weekday"]:
        return True
    if text in lexicon.nouns or text.endswith(("ed", "ing")) or heading_of(text) or not text.islower():
        return False
    word = word_of(text, lexicon)
    return word.unknown and not word.noun


def _stands_as_name(keys: list[str], at: int, lexicon: Lexicon) -> bool:
    """Whether the neighbours of a word leave room for a name: "her son zorbin", "to zorbin's"."""
    before, word, after = (word_of(key, lexicon) for key in [*keys[at - 1 : at + 2], "."][:3])
    if before.tag in ("determiner", "possessive", "genitive") and before.key != "her":
        return False
    if not word.unknown or word.first_name:
        return not word.tag or word.text == "i"
    is_titled = before.noun in ("person", "animal") or before.text in lexicon.classes["title"]
    if is_titled or before.key in ("called", "named") or after.tag == "genitive":
        return True
    is_object = before.tag in ("preposition", "conjunction", "punctuation", "time") or before.forms & PAST > 0
    return is_object and not word.plural and bool(after.tag or after.forms & PAST)


def _is_caseless(sentence: str) -> bool:
    return _SMALL_START.match(sentence) is not None or is_shouted(sentence)


def _has_no_inner_capital(sentence: str) -> bool:
    return sentence[1:].islower() or sentence[1:].replace(" I ", " ").islower()


class Capitals:
    """Restores the capitals of one story's sentences and questions. A name in one is a name in all.

    Args:
        heads: The story's entities of several words, by the words that they can be called by.
    """

    def __init__(self, story: StoryGraph, lexicon: Lexicon, heads: Mapping[str, list[str]]) -> None:
        self._story, self._lexicon, self._heads = story, lexicon, heads
        self._has_mended = False
        self._usage = Usage(lexicon)
        self._leaning: defaultdict[str, float] = defaultdict(float)
        """For each word, the sum of the evidence that it is a name."""
        self._noted: set[str] = set()
        self._passage: Sequence[str] = ()
        self._in_passage: dict[str, str] = {}
        self._sentences_seen = self._entities_seen = 0
        self._spellings: dict[str, str] = {}

    def statement(self, text: str, passage: Sequence[str]) -> str:
        """A sentence as it would be typed cleanly, given the text that it is part of, if that is known."""
        self._has_mended = True
        if passage and passage is not self._passage:
            self._passage, self._in_passage = passage, {}
            self._note(passage, are_careless=True)
        if passage and text in self._in_passage:
            return self._in_passage[text]
        self._catch_up()
        self._note([text], are_careless=True)
        restored = self._in_passage[text] = self._restored(text)
        return restored

    def question(self, text: str) -> str:
        """A question as it would be typed cleanly. It is no evidence for what follows."""
        if not _is_caseless(text):
            if not _has_no_inner_capital(text):
                return text
            if not self._has_mended and (respelt := self._with_plain_names(text)) is not None:
                return respelt
        self._catch_up()
        return self._restored(text.rstrip(" .?") + "?")

    def _with_plain_names(self, text: str) -> str | None:
        """The question with capitals on the story's names; None if it takes the tagger to tell them."""
        sorts = self._story.sorts
        for key in _BARE_WORD.findall(text):
            if key in sorts or not (key.title() in sorts or key in self._heads):
                continue
            word = word_of(key, self._lexicon)
            if key.title() in sorts and word.unknown:
                text = re.sub(rf"\b{key}\b", key.title(), text)
            elif key.title() in sorts or (word.unknown and self._is_in_name(key)):
                return None
        return text

    def _is_in_name(self, key: str) -> bool:
        return any(key.title() in name.split() for name in self._heads.get(key, ()))

    def _catch_up(self) -> None:
        """Take in the story's latest sentences, and its entities."""
        sentences, sorts = self._story.sentences, self._story.sorts
        told = [*islice(reversed(sentences.values()), min(len(sentences) - self._sentences_seen, _SAMPLE))]
        self._note(reversed(told), are_careless=False)
        for name in islice(reversed(sorts), len(sorts) - self._entities_seen):
            self._take_as_spelt(TOKEN.findall(name))
        self._sentences_seen, self._entities_seen = len(sentences), len(sorts)

    def _note(self, sentences: Iterable[str], *, are_careless: bool) -> None:
        fresh = {text: keys_of(text) for text in sentences if text not in self._noted}
        self._noted.update(fresh)
        for keys in fresh.values():
            self._usage.note(keys)
        for text, keys in fresh.items():
            is_trusted = not (are_careless or lacks_capitals(text, self._lexicon))
            if is_trusted:
                self._take_as_spelt(TOKEN.findall(text)[1:])
                continue
            for key, odds in zip(keys, score(self._usage.cues(keys)).capitals, strict=True):
                self._leaning[key] += max(-_ONE_USE, min(odds, _ONE_USE))

    def _take_as_spelt(self, tokens: Iterable[str]) -> None:
        for token in tokens:
            key, has_capital = key_of(token), token != token.lower()
            self._leaning[key] += _ONE_USE if has_capital else -_ONE_USE
            if has_capital:
                self._spellings[key] = token

    def _verdict(self, key: str) -> float:
        """What the rest of the story adds to the log odds that a word has a capital."""
        word = word_of(key, self._lexicon)
        leaning = self._leaning[key] or min(self._leaning[word.lemma], 0)
        if heading_of(key) and key not in self._spellings:
            return -_ALL_USES
        # "Big Tom" does not make a name of every "big".
        if word.tag or not leaning or (leaning > 0 and word.adjective and not word.first_name):
            return 0
        return _ALL_USES if leaning > 0 else -_ALL_USES

    def _ends_name(self, key: str, last: str) -> bool:
        """Whether an "a" before this word is the name A, in a sentence with that last word."""
        tag = word_of(key, self._lexicon).tag
        return key in ".,?" or tag in _NEVER_AFTER_ARTICLE or (tag == "adverb" and key == last)

    def _restored(self, text: str) -> str:
        keys = keys_of(text)
        scores = score(self._usage.cues(keys, noted=text in self._noted)).capitals
        pieces: list[str] = []
        done, shouted = 0, is_shouted(text)
        for token, (key, after), odds in zip(
            TOKEN.finditer(text), pairwise([*keys, "."]), scores, strict=False
        ):
            is_letter = _LETTER.match(text, token.start()) and (
                key != "a" or self._ends_name(after, keys[-1])
            )
            spelt = token[0].lower() if shouted else token[0]
            if spelt.islower() and (odds + self._verdict(key) > 0 or is_letter):
                spelt = self._spellings.get(key) or _as_name(spelt)
            pieces += text[done : token.start()], spelt if pieces else spelt[0].upper() + spelt[1:]
            done = token.end()
        return "".join(pieces) + text[done:]


def _as_name(word: str) -> str:
    """ "Mary-Jane" and "D.C.", but "Great-aunt"."""
    return word.upper() if word.count(".") > 1 else word[0].upper() + word[1:]
