"""Kin words as strings of moves: U up to a parent, D down to a child, B to a sibling, S to a spouse."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from kg.relations import KIN_SUFFIX

_WORDS: Final = {
    "U": ("mother", "father", "parent"),
    "D": ("daughter", "son", "child"),
    "B": ("sister", "brother", "sibling"),
    "S": ("wife", "husband", "spouse"),
    "UB": ("aunt", "uncle", "aunt or uncle"),
    "BD": ("niece", "nephew", "niece or nephew"),
    "UBD": ("cousin", "cousin", "cousin"),
}
_GENDERS: Final = ("female", "male", None)
OTHER_GENDER: Final = {"female": "male", "male": "female"}
_FAMILIAR = re.compile(r"bab(y|ies)|children|(grand)?(kids?|d?ad|ma|pa)|m[ou]m(my)?|daddy|gran(ny)?|nana")
_OF_TIES = re.compile(r"(?i)\b(marr|wed|divorc|adopt|born|birth\b|twin|famil|relat|widow|name|call)")
_MEANINGS: Final = {
    word: (moves, gender)
    for moves, words in _WORDS.items()
    for word, gender in zip(words, _GENDERS, strict=True)
}
_WORD = re.compile(r"(step|half-|god|foster-|ex-)?-?((?:great[- ])*)(grand)?-?(\w+?(?: or \w+?)?)(-in-law)?")
_SHAPE = re.compile(r"(S?)(U*)(B?)(D*)(S?)")
_ORDINALS: Final = ("", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth ", "ninth ")

NO_MOVE: Final = "self"
SHORTER: Final = {
    "UD": ("B", ""),
    "BB": ("B", ""),
    "BU": ("U", ""),
    "DB": ("D", ""),
    "DU": ("S", "the parents of a child are married"),
    "US": ("U", "a parent's spouse is a parent"),
    "SD": ("D", "a spouse's child is one's own"),
    "SS": (NO_MOVE, "nobody has two spouses"),
}
"""The pairs of moves that come to one, each with the convention that this needs."""
ONLY_ONE: Final = ("U", "S")
"""Nobody has two mothers or two husbands."""


class Kin(NamedTuple):
    """The moves from a person to their relative, and the relative's gender if the word gives it.

    Attributes:
        prefix: "step", "half-", "god", "foster-" or "ex-", if the tie is not the plain one.
    """

    moves: str
    gender: str | None
    prefix: str = ""

    @property
    def generations(self) -> int:
        """How many generations the relative is above the person."""
        return self.moves.count("U") - self.moves.count("D")


@lru_cache(maxsize=1024)
def meaning(relation: str) -> Kin | None:
    """What a kin relation, such as "great-aunt of", means; None for any other relation."""
    word = relation.removesuffix(KIN_SUFFIX)
    if word == relation:
        return None
    if word.endswith("cousin") and word[:-6] in _ORDINALS:
        generations = _ORDINALS.index(word[:-6]) + 1
        return Kin("U" * generations + "B" + "D" * generations, None)
    parts = _WORD.fullmatch(word)
    if parts is None or parts[4] not in _MEANINGS:
        return None
    moves, gender = _MEANINGS[parts[4]]
    extra = parts[2].count("great") + bool(parts[3])
    moves = "U" * extra + moves if moves[0] == "U" else moves + "D" * extra
    if parts[5]:
        moves = moves + "S" if moves[-1] == "D" else "S" + moves
    return Kin(moves, gender, parts[1] or "")


def is_nameless(person: str) -> bool:
    """Whether someone is known only as a relative, as "sister" and "Ola's mum" are."""
    head = person.rpartition(" ")[2]
    return bool(meaning(head.removesuffix("s") + KIN_SUFFIX) or _FAMILIAR.fullmatch(head))


def speaks_of_family(text: str) -> bool:
    """Whether the text has a word that could state, deny or end a tie."""
    return bool(_OF_TIES.search(text)) or any(map(is_nameless, re.findall(r"[a-z]+", text.lower())))


def converse(moves: str) -> str:
    """The moves that lead back."""
    return moves[::-1].translate(str.maketrans("UD", "DU"))


def word_for(moves: str, gender: str | None) -> str | None:
    """The word for a relative that these moves, in their shortest form, lead to; None if English has none."""
    shape = _SHAPE.fullmatch(moves)
    if shape is None or not moves:
        return None
    index = _GENDERS.index(gender) if gender in _GENDERS else 2
    if moves == "S":
        return _WORDS["S"][index]
    spouses_side, up, across, down, married = (len(group) for group in shape.groups())
    if spouses_side and married and (up or down):
        return None
    if not across:
        if (up and (down or married)) or (down and spouses_side):
            return None
        blood = "great-" * (up + down - 2) + "grand" * (up + down > 1) + _WORDS["U" if up else "D"][index]
    elif up and down:
        degree, removed = min(up, down) - 1, abs(up - down)
        blood = f"{_ORDINALS[degree] if degree < len(_ORDINALS) else 'distant '}cousin"
        blood += (
            ("", " once removed", " twice removed")[removed] if removed < 3 else f" {removed} times removed"
        )
    else:
        blood = "great-" * (up + down - 1) + _WORDS["UB" if up else "BD" if down else "B"][index]
        # An aunt's husband is simply an uncle, and a spouse's niece a niece.
        if (up and not spouses_side) or (down and not married):
            return blood
    return blood + "-in-law" * bool(spouses_side or married)
