"""Running text to sentences, however it was typed."""

import re
import unicodedata
from collections.abc import Iterator

from kg.language.grammar.parsing import analyser
from kg.language.grammar.run_ons import split_run_on
from kg.language.text.lexicon import load_lexicon
from kg.language.text.morphology import PAST, THIRD
from kg.language.text.quotations import quotations

_MARKER = re.compile(r"\s*(?:[-*•◦‣▪–—·+>]+\s+|[•◦‣▪]|\(?\d{1,7}[.):]\s+|\(?[a-z]\)\s+)")
_BARE_NUMBER = re.compile(r"\s*(\d+)\s+(?=\D)")
_HEADING = re.compile(r"\s*(#{1,6}\s.*|(?i:title)\s*:.*|(?i:chapter|part)\s+[\dIVXLC]+\b.*|[-=*_~\s]+)")
_LABEL = re.compile(r"(?i)(?:q|question|story)\s*\d*\s*:\s*")
_COLOUR = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[(][A-Z0-9])")
_SHORT, _LONG = 24, 160
"""In characters, what is too short to be two sentences, and too long for its full stop to vouch for."""
_DOTTED = re.compile(r"\(?(?:[a-z]\.)+[a-z]")
_MAY_END = frozenset(["st", "dr", "etc", "jr", "sr", "rd", "ave", "blvd", "inc", "ltd"])
_NEXT_STOP = re.compile(r"(?i)(?<!\b[a-z])(?<!\b(?:mr|ms|dr|st))(?<!\bmrs)[.!?](?:\s|$)")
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
    text = _COLOUR.sub("", text) if "\x1b" in text else text
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    stopped = [sentence for block in _blocks(text.splitlines()) for sentence in split_block(block)]
    found: list[str] = []
    for sentence in stopped:
        if len(sentence) > _SHORT and (sentence[-1] != "." or len(sentence) > _LONG or len(stopped) == 1):
            found += split_run_on(sentence, analyser(None))
        else:
            found.append(sentence)
    return found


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
    punctuated = any(_has_full_stop(line) for line in lines if not _MARKER.match(line))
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


def _has_full_stop(line: str) -> bool:
    """Whether a stop ends a statement in the line, and does not just close "Dr." or "a.m."."""
    abbreviations = load_lexicon().classes["abbreviation"]
    stops = _STOP.finditer(line.rstrip("?"))
    return any(
        line[: stop.start()].rpartition(" ")[2].lower().lstrip("0123456789:") not in abbreviations
        for stop in stops
    )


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
        return punctuated or (first[0].islower() and not analyser(None).has_clause(below))
    return punctuated and not analyser(None).ends_clause(list(split_block(line))[-1:])
