"""Running text to sentences, however it was typed."""

import re
import unicodedata
from collections.abc import Iterator

from kg.colours import without_colours
from kg.language.grammar.parsing import analyser
from kg.language.layout import blocks
from kg.language.mending.capitals import is_careless, is_shouted
from kg.language.mending.loose import Loose
from kg.language.mending.stops import part
from kg.language.text.lexicon import load_lexicon
from kg.language.text.morphology import PAST, THIRD
from kg.language.text.quotations import quotations

_DOTTED = re.compile(r"\(?(?:[a-z]\.)+[a-z]")
_MAY_END = frozenset(["st", "dr", "etc", "jr", "sr", "rd", "ave", "blvd", "inc", "ltd"])
_NEXT_STOP = re.compile(r"(?i)(?<!\b[a-z])(?<!\b(?:mr|ms|dr|st))(?<!\bmrs)[.!?](?:\s|$)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\u2060"))
# A pattern that starts with a set of characters is searched for several times as fast.
_STOP = re.compile(r"""[.!?…](?:(?<![.!?…].)[.!?…]*+["'’”»)\]]*+(?=\s|$)|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]))""")
_ASKS = re.compile(
    r"(?i)(?:(?:where|who|what|why|how|when)(?:['’]s|\s+(?:is|are|was|were|do|does|did|will|has|have|had|can))\b"
    r"|how many\b|(?:is|are|was|were|does|did|has|isn['’]t)\s|(?:who|whose|which)\s|what colou?r\s)"
)


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, without bullets, numbering or title. Quoted speech stays in its sentence.

    >>> split_sentences("Dr. Okoye left at 9 a.m. She took\\na van.\\n- Kit is in the den\\n- Where is Kit?")
    ['Dr. Okoye left at 9 a.m.', 'She took a van.', 'Kit is in the den', 'Where is Kit?']
    """
    text = without_colours(text)
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    found = part([sentence for block in blocks(text.splitlines()) for sentence in split_block(block)])
    if not is_careless(found):
        return found
    passage = [str(sentence) for sentence in found if not is_question(sentence)]
    return [Loose(each, passage, isinstance(each, Loose) and each.is_unsure) for each in found]


def is_question(sentence: str) -> bool:
    """Whether the sentence asks the reader something. A question in quoted speech does not."""
    sentence = sentence.rstrip()
    if sentence[-1:] == "." and not _ASKS.match(sentence):
        return False
    if sentence.endswith(("?", "?!")):
        return True
    asks = _ASKS.match(sentence) is not None and "," not in sentence and not sentence.endswith("!")
    return asks and not (sentence.endswith(".") and len(sentence.split()) > 8) and not quotations(sentence)


def split_block(block: str) -> Iterator[str]:
    """The sentences of text that has no line breaks."""
    quoted = quotations(block)[::-1]
    start = 0
    for stop in _STOP.finditer(block):
        while quoted and quoted[-1][1] <= stop.end():
            quoted.pop()
        if not (quoted and quoted[-1][0] < stop.start()) and _ends_sentence(block, start, stop):
            sentence, start = block[start : stop.end()].strip(), stop.end()
            if any(map(str.isalpha, sentence)):
                yield sentence
    if any(map(str.isalpha, block[start:])):
        yield block[start:].strip()


def _ends_sentence(block: str, opening: int, stop: re.Match[str]) -> bool:
    start, end = stop.span()
    before = block[start - 30 if start > 30 else 0 : start].rpartition(" ")
    word, lexicon = before[2].lower(), load_lexicon()
    if len(word) > 2 and word.isalpha() and stop[0] == "." and word not in lexicon.classes["abbreviation"]:
        return True
    following = block[end : end + 60].split()[:2]
    if not following:
        return True
    after = following[0]
    if stop[0][-1] not in ".!?":
        return not after[0].islower()
    if stop[0] != ".":
        return True
    if word.lstrip("0123456789:.") in ("a.m", "p.m") or _DOTTED.fullmatch(word) or word in _MAY_END:
        return _stop_serves_twice(block, opening, start, end)
    if word in lexicon.classes["abbreviation"]:
        return False
    if len(word) == 1 and before[2].isupper():
        # An initial, as in "J. Smith", unless a capital letter is somebody's whole name.
        initial = after.istitle() and len(after) > 2 and after.lower() not in lexicon.tags
        previous = before[0].rpartition(" ")[2]
        return not (initial and (not previous or previous.endswith(".")))
    return not (word == "no" and after[0].isdigit())


def _stop_serves_twice(block: str, opening: int, start: int, end: int) -> bool:
    """Whether the stop of "a.m.", "D.C." or "St." also ends the sentence.

    "At 9 a.m. Ola left" goes on, as no clause has come yet; "Ola left at 9 a.m. Kit stayed" does not.
    """
    left = block[max(opening, start - 300) : start].strip()
    right = _NEXT_STOP.split(block[end : end + 150])[0].strip()
    # "Main St" is no sign that capitals mean nothing.
    if is_shouted(f"{left.rpartition(' ')[0]} {right}"):
        left, right = left.lower(), right.lower()
    *earlier, word = left.split()
    if word.lower() in ("e.g", "i.e") or not earlier or not analyser(None).has_clause(left):
        return False
    tag = load_lexicon().tags.get(earlier[-1].lower(), ("",))[0]
    # A street follows its name; a saint or a doctor comes before one.
    verb = analyser(None).tokenise.word(earlier[-1]).forms & (PAST | THIRD)
    title = word.lower() in ("st", "dr") and bool(
        tag or verb or earlier[-1].islower() != word.islower() or not earlier[-1].isalnum()
    )
    if title or tag == "determiner" or (right[:1].islower() and not left.islower()):
        return False
    opener = right.partition(" ")[0]
    if opener.istitle() and opener.lower() in load_lexicon().tags:
        return True
    return opener.lower() not in ("and", "but", "so", "when", "while", "before", "after") and analyser(
        None
    ).opens_clause(right)
