"""Where one sentence ends and the next begins, in text that lacks the full stops."""

import re
from bisect import bisect
from itertools import dropwhile, islice, pairwise
from typing import Final

from kg.language.grammar.parsing import analyser
from kg.language.mending.capitals import is_shouted
from kg.language.mending.cues import TOKEN, Usage, key_of, keys_of, stretch_cues, word_of
from kg.language.mending.loose import Loose
from kg.language.mending.tagger import score
from kg.language.text.lexicon import load_lexicon
from kg.language.text.morphology import PARTICIPLE, PAST, THIRD
from kg.language.text.quotations import quotations

SURE: Final = 6.0
"""The log odds that overrule a full stop or a line break, which says that there is just one sentence."""
_DOUBT: Final = 3.0
"""Within these log odds of even, a split is in doubt, whether or not it is made."""
_SHORT, _USUAL, _LONG = 16, 24, 160
"""In characters: too short to be two sentences; the same if it has a stop; too long for that to vouch for."""
_NEAR: Final = 200
_EVIDENCE: Final = 200
"""How many stretches of a text are looked at for how it uses its words."""
CLOSED: Final = re.compile(r"""[.!?…]["'’”»)\]]*$""")
_INNER_CAPITAL: Final = re.compile(r" (?=[A-Z](?! ?[A-Z]{2}|[A-Z]|['’]s))(?<=\w )")
_LOOKAHEAD: Final = 60
_NEVER_LAST: Final = (
    "determiner",
    "possessive",
    "preposition",
    "conjunction",
    "subordinator",
    "question word",
)
_MAY_BE_LAST: Final = ("her", "up", "down", "off", "out", "either", "both", "that", "though", "yet")
_ASKING: Final = ("question word", "auxiliary")

Splits = list[tuple[int, float]]
"""The places in a text where a sentence could start, each with its log odds."""


def part(stretches: list[str]) -> list[str]:
    """The sentences of a text, given the stretches between its stops and line breaks.

    >>> part(["ola put the pen in the box then kit took the box"])
    ['ola put the pen in the box', 'then kit took the box']
    """
    has_stops = len(stretches) > 1 and any(text[-1] == "." for text in stretches[:3])
    shortest = _USUAL if has_stops else _SHORT
    suspects = [
        text for text in dict.fromkeys(stretches) if len(text) > shortest and _may_run_on(text, has_stops)
    ]
    if not suspects:
        return stretches
    # Capitals and stops say more of a word than its other uses do.
    evidence = [] if has_stops else stretches[:_EVIDENCE]
    usage = Usage(load_lexicon(), map(keys_of, dict.fromkeys([*evidence, *suspects])))
    splits = {text: _splits(text, usage) for text in suspects}
    sure = {text: sum(odds > SURE for _, odds in splits[text]) for text in suspects}
    # Where most of a text is in single sentences, the writer marks them, and it takes more to cut one.
    run_on = sum(len(text) for text in stretches if sure.get(text))
    is_marked = len(stretches) > 1 and 2 * run_on < sum(map(len, stretches))
    parted = {}
    for text in suspects:
        is_open = not (is_marked or has_stops or CLOSED.search(text))
        if (is_marked or has_stops) and _has_capitals(text):
            parted[text] = _cut(text, _at_capitals(text, splits[text]), doubt=0)
        elif is_open or sure[text] > is_marked:
            parted[text] = _cut(text, splits[text])
    return [sentence for text in stretches for sentence in parted.get(text, (text,))]


def odds_of_break(line: str, below: str) -> float:
    """The log odds that a sentence starts with the second of two lines."""
    left = re.split(r"(?<=\w{4})[.!?] ", line[-_NEAR:])[-1]
    right = re.split(r"(?<=\w{4})[.!?](?: |$)", below[:_NEAR])[0]
    text = f"{left} {right}"
    return dict(_splits(text, Usage(load_lexicon(), [keys_of(text)]))).get(len(left) + 1, -2 * SURE)


def _is_cased(text: str) -> bool:
    return not (text[1:].replace(" I ", " ").islower() or is_shouted(text))


def _has_capitals(text: str) -> bool:
    """Whether a sentence that started inside the text would have a capital to show for it."""
    return not (text.islower() or is_shouted(text))


def _may_run_on(text: str, has_stops: bool) -> bool:
    """A quick look, which a cleanly typed sentence does not pass."""
    is_closed = text[-1] == "." or CLOSED.search(text) is not None
    if not is_closed and len(text) > _USUAL:
        return True
    if not _has_capitals(text):
        # A full stop vouches for a sentence, unless that is long and has hardly a comma.
        return not (has_stops and is_closed) or len(text) > max(_LONG, 100 * text.count(","))
    return any(_may_start(text, space.start()) for space in _INNER_CAPITAL.finditer(text))


def _may_start(text: str, space: int) -> bool:
    """Whether the capital after a space may open a sentence: it is no name, or a clause starts with it."""
    lexicon = load_lexicon()
    before = text[max(space - _NEAR, 0) : space].lower().rsplit(" ", 1)
    if len(before) < 2 or (
        lexicon.tags.get(before[1], ("",))[0] in _NEVER_LAST and before[1] not in _MAY_BE_LAST
    ):
        return False
    tokens = TOKEN.findall(text, space, space + _LOOKAHEAD)
    if _is_opener(tokens[0]):
        return True
    if (
        before[1] in lexicon.classes["title"]
        or lexicon.tags.get(before[0].partition(" ")[0], ("",))[0] in _ASKING
    ):
        return False
    rest = [word_of(key_of(token), lexicon) for token in islice(dropwhile(str.istitle, tokens), 4)]
    if not any(word.forms & (PAST | THIRD) or word.tag == "modal" for word in rest):
        return False
    last = word_of(before[1], lexicon)
    is_plain = (last.noun or last.unknown) and not last.forms & PAST and rest[0].forms & (PAST | THIRD)
    if is_plain and any(word_of(key, lexicon).forms & (PAST | THIRD) for key in before[0].split()[1:]):
        return True
    return not _is_sound(text)


def _is_opener(token: str) -> bool:
    """Whether the token is like "The" or "Then", whose capital marks no name."""
    key, lexicon = key_of(token), load_lexicon()
    if key in lexicon.first_names or key == "i" or not token.istitle():
        return False
    return word_of(key, lexicon).tag not in ("", "number")


def _is_sound(text: str) -> bool:
    """Whether the text parses as one statement, with no guess."""
    clauses = analyser(None).statement(text).clauses
    is_linked = all(clause.link or before.fronted for before, clause in pairwise(clauses))
    return is_linked and all(clause.verb and not clause.unsure for clause in clauses)


def _splits(text: str, usage: Usage) -> Splits:
    tokens = list(TOKEN.finditer(text.removesuffix(".")))
    scores = score(stretch_cues(usage, [token[0] for token in tokens], _is_cased(text))).starts
    quoted = [edge for start, end in quotations(text) for edge in (start, end - 1)]
    return [
        (token.start(), odds)
        for (before, token), odds in zip(pairwise(tokens), scores[1:], strict=True)
        if before.end() < token.start()
        and token is not tokens[-1]
        and key_of(before[0]) not in ",;:"
        and not bisect(quoted, before.end()) % 2
    ]


def _at_capitals(text: str, splits: Splits) -> Splits:
    """The odds in a text that marks its sentences: it takes a capital, and more if that is a name's."""
    return [
        (at, odds - (0 if _is_opener(TOKEN.findall(text, at, at + _LOOKAHEAD)[0]) else SURE))
        for at, odds in splits
        if _INNER_CAPITAL.match(text, at - 1)
    ]


def _cut(text: str, splits: Splits, doubt: float = _DOUBT) -> list[str]:
    """Cut at the likely places. No sentence is one word, so of two neighbours only the likelier is taken."""
    likely = [*(place for place, odds in splits if odds > 0), len(text)]
    relatives = {start for start, end in pairwise(likely) if _lacks_object(text[start:end])}
    cuts, unsure = [0], set()
    for at, (place, odds) in enumerate(splits):
        rivals = (each for each in splits[max(at - 1, 0) : at + 2] if each[1] > odds)
        is_cut = odds > 0 and place not in relatives
        is_cut = is_cut and all(text.count(" ", *sorted((place, other))) > 1 for other, _ in rivals)
        if odds > -doubt and not (is_cut and odds > doubt):
            unsure |= {len(cuts) - 1, len(cuts) - 1 + is_cut}
        if is_cut:
            cuts.append(place)
    sentences = [text[start:end].strip() for start, end in pairwise([*cuts, len(text)])]
    return [Loose(each, is_unsure=True) if at in unsure else each for at, each in enumerate(sentences)]


def _lacks_object(text: str) -> bool:
    """Whether the text is like "Kit had dropped", which is no sentence, but may say which key."""
    lexicon = load_lexicon()
    words = [word_of(key, lexicon) for key in keys_of(text)]
    if not 1 < len(words) < 5 or any(word.verb in ("be", "get") for word in words):
        return False
    last = words[-1]
    is_verb = last.forms & (PAST | PARTICIPLE) > 0 and not last.noun
    return is_verb and lexicon.verbs.get(last.verb) in ("take", "drop", "buy", "give", "lend")
