"""Running text to sentences, however it was typed."""

import re
import unicodedata
from collections.abc import Iterator

from kg.language.grammar.parsing import analyser
from kg.language.text.lexicon import load_lexicon
from kg.language.text.quotations import quotations

_MARKER = re.compile(r"\s*(?:[-*•◦‣▪–—·+>]+\s+|[•◦‣▪]|\(?\d{1,7}[.):]\s+|\(?[a-z]\)\s+)")
_BARE_NUMBER = re.compile(r"\s*(\d+)\s+(?=\D)")
_HEADING = re.compile(r"\s*(#{1,6}\s.*|(?i:title)\s*:.*|(?i:chapter|part)\s+[\dIVXLC]+\b.*|[-=*_~\s]+)")
_LABEL = re.compile(r"(?i)(?:q|question|story)\s*\d*\s*:\s*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\u2060"))
# A pattern that starts with a set of characters is searched for several times as fast.
_STOP = re.compile(r"""[.!?…](?:(?<![.!?…].)[.!?…]*+["'’”»)\]]*+(?=\s|$)|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]))""")
_PLAIN_LINE = re.compile(r"(?!(?i:chapter|part) )[A-Za-z]{2,}+(?: [A-Za-z]++)*+[.?]")
_ASKS = re.compile(
    r"(?i)(?:(?:where|who|what|why|how|when)(?:['’]s|\s+(?:is|are|was|were|do|does|did|will|has|have|had|can))\b"
    r"|how many\b|(?:is|are|was|were|does|did|has|isn['’]t)\s|(?:who|whose|which)\s|what colou?r\s)"
)
_NEVER_LAST = (
    *("the", "a", "an", "and", "or", "to", "of", "into", "from", "at", "his", "their", "than", "is"),
    "was",
)
_UNFINISHED = ("determiner", "possessive", "preposition", "conjunction", "subordinator", "auxiliary", "modal")


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, without bullets, numbering or title. Quoted speech stays in its sentence.

    >>> split_sentences("Dr. Okoye left at 9 a.m. She took\\na van.\\n- Kit is in the den\\n- Where is Kit?")
    ['Dr. Okoye left at 9 a.m.', 'She took a van.', 'Kit is in the den', 'Where is Kit?']
    """
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return [sentence for block in _blocks(text.splitlines()) for sentence in split_block(block)]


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
        if not (quoted and quoted[-1][0] < stop.start()) and _ends_sentence(block, stop):
            sentence, start = block[start : stop.end()].strip(), stop.end()
            if any(map(str.isalpha, sentence)):
                yield sentence
    if any(map(str.isalpha, block[start:])):
        yield block[start:].strip()


def _ends_sentence(block: str, stop: re.Match[str]) -> bool:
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
    if word.lstrip("0123456789:.") in ("a.m", "p.m"):
        # "At 9 a.m. Ola left" goes on, as no clause has come yet; "Ola left at 9 a.m. Kit stayed" does not.
        opening = re.split(r"[.!?]\s", block[max(0, stop.start() - 60) : stop.start()])[-1].lower().split()
        if all(part in lexicon.tags or not part.isalpha() or _is_time_word(part) for part in opening):
            return False
        tag = lexicon.tags.get(after.lower(), ("", ""))[0]
        return (
            tag not in ("preposition", "conjunction") and not _is_time_word(after.lower().rstrip(".,"))
        ) or (after.istitle() and after.rstrip(".,").lower() not in lexicon.classes["weekday"])
    if word in lexicon.classes["abbreviation"]:
        return word in ("etc", "jr", "sr", "rd", "ave") and after.istitle()
    if len(word) == 1 and before[2].isupper():
        # An initial, as in "J. Smith", unless a capital letter is somebody's whole name.
        initial = after.istitle() and len(after) > 2 and after.lower() not in lexicon.tags
        previous = before[0].rpartition(" ")[2]
        return not (initial and (not previous or previous.endswith(".")))
    return not (word == "no" and after[0].isdigit())


def _is_time_word(word: str) -> bool:
    classes = load_lexicon().classes
    return word in classes["weekday"] or word in classes["day"] or word in ("then", "later", "morning")


def _blocks(lines: list[str]) -> Iterator[str]:
    """Stretches of text that no sentence crosses: paragraphs, list items, and one-sentence lines."""
    if all(map(_PLAIN_LINE.fullmatch, lines)):
        yield " ".join(lines)  # There is no marker or heading to drop, and punctuation settles every break.
        return
    numbers = [_BARE_NUMBER.match(line) for line in lines if line.strip()]
    numbered = len(numbers) > 1 and all(
        number and int(number[1][:9]) == n for n, number in enumerate(numbers, 1)
    )
    lines = [" ".join(line.split()) for line in lines]
    written = [index for index, line in enumerate(lines) if line]
    if len(written) > 1 and _is_title(lines[written[0]], lines[written[0] + 1]):
        lines[written[0]] = ""
    punctuated = any(_STOP.search(line.rstrip("?")) for line in lines if not _MARKER.match(line))
    block: list[str] = []
    for line in lines:
        marker = (_BARE_NUMBER if numbered else _MARKER).match(line) or _LABEL.match(line)
        line = "" if _HEADING.fullmatch(line) else line[marker.end() :] if marker else line
        if block and (marker or not line or not _runs_on(block[-1], line, punctuated)):
            yield " ".join(block)
            block = []
        if line:
            block.append(line)
    if block:
        yield " ".join(block)


def _is_title(line: str, below: str) -> bool:
    """Whether the first line is a title: short, with no full stop, and either no clause or set apart."""

    words = line.split()
    if len(words) > 12 or line[-1] in ".!?,;\"”’'" or _MARKER.match(line) or _STOP.search(line):
        return False
    if below and (_runs_on(line, below, False) or (below[0].islower() and not line.islower())):
        return False
    if below[:3] in ("===", "---"):
        return True
    in_title_case = len(words) > 2 and not line.isupper() and all(w[0].isupper() or len(w) < 4 for w in words)
    return (in_title_case and not below and line.istitle()) or not analyser(None).has_clause(line)


def _runs_on(line: str, below: str, punctuated: bool) -> bool:
    """Whether the break between two lines falls inside a sentence, or where punctuation settles it."""

    if line.endswith(")") and "?" in line:
        return False
    if line[-1] in ".!?,;\"”’'-—":
        return True
    tags = load_lexicon().tags
    last, first = line.rpartition(" ")[2], below.partition(" ")[0]
    if first[0].islower() and not line[0].islower() and not line.islower() and punctuated:
        return True
    dangling = tags.get(last.lower(), ("",))[0] in _UNFINISHED and (len(last) > 1 or last == "a")
    # With no full stops anywhere, each line is a sentence unless it plainly cannot end there.
    dangling = dangling and (punctuated or last.lower() in _NEVER_LAST)
    if dangling and last.lower() not in ("up", "down", "off", "outside", "inside", "her", "behind", "that"):
        return True
    if tags.get(first.lower(), ("",))[0] == "conjunction" and first[0].islower():
        return True
    if not analyser(None).opens_clause(below):
        return punctuated or first[0].islower()
    return punctuated and not analyser(None).ends_clause(list(split_block(line))[-1:])
