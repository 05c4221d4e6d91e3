"""Names in a sentence whose capitals do not mark them: one in lower case, in capitals or in title case."""

from collections.abc import Callable

from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD, Word

_OPENERS = ("determiner", "possessive", "genitive", "number")
_BEFORE_CLAUSE = ("punctuation", "conjunction", "subordinator", "time", "quote")
_BEINGS = ("person", "animal")


def mark_names(words: list[Word], lexicon: Lexicon, as_name: Callable[[str], Word], stop: Word) -> None:
    """Replace the words that can only be names with their reading as names. The parser finds the rest."""
    words += [stop] * 4
    opened = False
    for index in range(len(words) - 4):
        word, before, following = words[index], words[index - 1], words[index + 1]
        if word.tag == "modal" and word.first_name and (before.noun or not opened):
            named = following.tag in ("auxiliary", "genitive") and following.key not in ("be", "have", "do")
            named = named or before.tag == "preposition" or following.forms & (PAST | BASE) == PAST
        elif word.tag or word.capital or len(word.text) == 1:
            pronoun = (
                word.key in ("her", "that", "either", "neither", "both")
                and (following.first_name or following.key != following.kin != "")
                and (following.unknown or word.key != "her")
            )
            opened = word.tag in _OPENERS and not pronoun
            continue
        elif (not opened or before.temporal) and _is_titled(words, index, lexicon):
            words[index + 1], named = as_name(following.text), True
        elif opened:
            named = _is_appositive(words, index)
        elif word.temporal:
            named = bool(word.first_name) and before.key not in ("in", "until", "since", "last", "next")
        else:
            named = _stands_as_name(words, index)
        if named:
            words[index] = as_name(word.text)
        # A noun phrase ends with a name, or at a verb that follows its noun.
        opened = opened and not named and not (word.forms & PAST and before.tag not in _OPENERS)
    del words[-4:]


def _is_verb(words: list[Word], index: int) -> bool:
    """Whether a verb that can follow a singular subject is at `index`, or after the adverbs there."""
    while words[index].tag in ("adverb", "time", "negation"):
        index += 1
    word = words[index]
    if word.tag:
        return word.tag == "modal" or (word.tag == "auxiliary" and word.key not in ("are", "were", "have"))
    if word.known_verb and word.noun and not word.forms & PAST:
        return word.forms & THIRD > 0 and words[index + 1].tag in (*_OPENERS, "pronoun", "preposition")
    return word.forms & PAST > 0 or (word.known_verb and word.forms & THIRD > 0)


def _ends_name(words: list[Word], index: int) -> bool:
    """Whether what is at `index` can follow a name: its verb, its "'s" or "the baker"."""
    word = words[index]
    epithet = word.key == "the" and not words[index + 1].tag and _is_verb(words, index + 2)
    return word.tag == "genitive" or epithet or _is_verb(words, index)


def _is_strange(word: Word) -> bool:
    """Whether the lexicon lacks the word, and its ending does not show a verb."""
    return word.unknown and not word.forms & (PAST | GERUND)


def _is_titled(words: list[Word], index: int, lexicon: Lexicon) -> bool:
    """Whether the word at `index` is a title, and the next a name: "dr okoye", "aunt fen", "ensign park"."""
    title, word, after = words[index : index + 3]
    key = title.key.rstrip(".")
    if (
        word.tag
        or (word.forms & (PAST | GERUND) and word.known_verb)
        or (word.temporal and not word.first_name)
    ):
        return False
    if key in lexicon.classes["abbreviation"] or key == "miss":
        return key in lexicon.classes["title"] and (key != "miss" or words[index - 1].key != "to")
    if title.plural or title.first_name or not (key in lexicon.classes["title"] or title.noun == "person"):
        return False
    if title.adjective and not title.noun:
        return bool(word.first_name and word.unknown) or (
            _is_strange(word) and not word.plural and _ends_name(words, index + 2)
        )
    if word.first_name or (_is_strange(word) and not (word.plural and after.tag in _OPENERS)):
        return not title.known_verb or words[index - 1].tag != "pronoun"
    opens = words[index - 1].tag in _BEFORE_CLAUSE and not word.plural
    if (
        title.kin
        and key != title.kin
        and not word.plural
        and (after.tag or after.verb)
        and not word.adjective
    ):
        return not word.forms & THIRD
    return opens and (_ends_name(words, index + 2) or after.key == "and")


def _is_appositive(words: list[Word], index: int) -> bool:
    """Whether a word inside a noun phrase is a name after it: "her son kit", "in the hall tom left"."""
    word, before, following = words[index], words[index - 1], words[index + 1]
    if before.tag or (before.adjective and not before.noun):
        return before.tag == "genitive" and bool(word.first_name and word.unknown and following.tag)
    if word.first_name and word.unknown:
        return True
    owned = any(earlier.tag in ("possessive", "genitive") for earlier in words[max(0, index - 3) : index])
    acts = following.forms & PAST > 0 and following.known_verb and not word.noun and before.noun == "person"
    if not (
        word.first_name or (_is_strange(word) and not word.noun) or (owned and acts and not word.forms & PAST)
    ):
        return False
    if before.noun in _BEINGS and not before.plural:
        ends = _ends_name(words, index + 1) and not (word.plural and not following.forms & (PAST | THIRD))
        return (
            ends
            or (owned and before.noun == "person" and not word.plural)
            or (bool(before.kin) and following.tag == "punctuation")
        )
    return owned and before.unknown and not word.plural and _is_verb(words, index + 1)


def _stands_as_name(words: list[Word], index: int) -> bool:
    """Whether a word with no determiner is a name, from what it is and from its neighbours."""
    word, before, following = words[index], words[index - 1], words[index + 1]
    if (word.first_name or " " in word.key) and word.unknown:
        return True
    if before.key in ("named", "called") and not word.forms & GERUND:
        return bool(word.unknown or word.first_name or following.tag == "punctuation")
    if word.forms & (PAST | PARTICIPLE | GERUND) and not (word.unknown and following.tag == "genitive"):
        return False
    if word.kin and not word.plural:
        # "Mum" and "grandpa" are names; "mother of two" and "father and son" are not.
        return word.key != word.kin and following.key != "of" and word.key not in ("baby", "kid")
    asked = before.key in ("is", "was", "does", "has") and words[index - 2].tag in (
        "question word",
        "punctuation",
    )
    if asked and word.unknown and (word.plural or (following.known_verb and not following.noun)):
        return True
    if word.plural:
        return word.unknown and _is_singular(words, index)
    if following.tag == "genitive":
        return bool(before.tag) or before.known_verb
    if _ends_name(words, index + 1) and before.tag in _BEFORE_CLAUSE:
        listed = before.key in ("and", "or") and not (word.unknown or word.first_name)
        ordered = following.key == "the" and word.known_verb and not word.noun
        return not (listed or ordered) and (word.noun != "abstract" or bool(word.first_name))
    if word.unknown and not before.tag and _is_verb(words, index + 1):
        return before.capital or bool(before.noun) or before.temporal
    if word.first_name and following.tag:
        receives = before.known_verb and before.forms & (PAST | THIRD) > 0 and following.tag in _OPENERS
        return receives or (not word.known_verb and (before.tag == "preposition" or following.key == "and"))
    if word.noun == "animal" and before.key == "than":
        return following.tag != ""
    return False


def _is_singular(words: list[Word], index: int) -> bool:
    """Whether a strange word that ends in "s" is one person: "nikos", or any before "is"."""
    word, following = words[index], words[index + 1]
    if following.key in ("are", "were", "have"):
        return False
    if (word.key.endswith("os") and words[index - 1].key != "are") or following.tag == "genitive":
        return True
    singular = following.key in ("is", "was", "has") or (following.forms & THIRD > 0 and following.known_verb)
    return _is_verb(words, index + 1) and (
        singular or (words[index - 1].key == "." and following.tag != "modal" and not words[index + 2].plural)
    )
