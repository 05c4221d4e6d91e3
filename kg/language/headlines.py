"""A title that its type marks as one, whatever it says: in bold, in headline capitals, or over a byline."""

import re
from typing import Final

from kg.language.grammar.parsing import analyser

_EMPHASISED: Final = re.compile(r"(\*{1,3}|_{1,3})[^*_]*[^*_.?]\1")
_BYLINE: Final = re.compile(r"[*_]*(?i:(?:written )?by)(?: [A-Z][\w.'’-]*){1,4}(?<!\.)[*_]*")
_MOST_WORDS: Final = 12
_SMALL: Final = ("determiner", "preposition", "conjunction", "particle")


def without_headline(lines: list[str]) -> list[str]:
    """The lines after such a title and its byline."""
    written = [at for at, line in enumerate(lines[:8]) if line][:3]
    if len(written) < 2:
        return lines
    first, second = lines[written[0]], lines[written[1]]
    has_byline = len(written) > 2 and _BYLINE.fullmatch(second) is not None
    body = lines[written[1 + has_byline]]
    is_marked = _EMPHASISED.fullmatch(first) and not _EMPHASISED.fullmatch(body)
    is_named = has_byline and (first[0] == "#" or _is_headline(first))
    if is_marked or is_named or (_is_headline(first) and _capitalises_verb(first) and _has_plain_word(body)):
        return lines[written[has_byline] + 1 :]
    return lines


def _is_headline(line: str) -> bool:
    """Whether it is short and unpunctuated, and all but its small words start with a capital."""
    is_bare = line[:1].isupper() and line[-1].isalnum() and ". " not in line
    return is_bare and line.count(" ") < _MOST_WORDS and not _has_plain_word(line)


def _has_plain_word(line: str) -> bool:
    """Whether a word that a headline would capitalise is in lower case."""
    word = analyser(None).tokenise.word
    return any(text[0].islower() and word(text).tag not in _SMALL for text in line.split()[:_MOST_WORDS])


def _capitalises_verb(line: str) -> bool:
    """Whether it is like "Kit Gets a Dog", and not like "Kit is in Paris" or "KIT GETS A DOG"."""
    words = [analyser(None).tokenise.word(text.lower()) for text in line.split()[1:] if text.istitle()]
    return any(word.known_verb and not word.first_name for word in words)
