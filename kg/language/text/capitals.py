"""Names in a sentence whose capitals do not mark them: one in lower case, in capitals or in title case."""

from collections.abc import Callable

from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD, Word

_OPENERS = ("determiner", "possessive", "genitive", "number")
_BEFORE_CLAUSE = ("punctuation", "conjunction", "subordinator", "time", "quote")
_BEINGS = ("person", "animal")


def mark_names(words: list[Word], lexicon: Lexicon, as_name: Callable[[str], Word], stop: Word) -> None:
    """Replace the words that can only be names with their reading as names. The parser finds the rest."""
    words += [stop] * 3
    titles = lexicon.classes["title"]
    opened = False
    for index in range(len(words) - 3):
        word, before, following = words[index], words[index - 1], words[index + 1]
        if word.tag == "modal" and word.first_name and not opened:
            named = following.tag in ("auxiliary", "genitive") and following.key not in ("be", "have", "do")
            named = named or before.tag == "preposition" or following.forms & (PAST | BASE) == PAST
        elif word.tag or word.capital or len(word.text) == 1:
            pronoun = word.key in ("her", "that") and following.first_name and following.unknown
            opened = word.tag in _OPENERS and not pronoun
            continue
        elif word.key.rstrip(".") in titles and not opened and _may_be_surname(words, index + 1):
            words[index + 1], named = as_name(following.text), True
        elif word.temporal:
            named = bool(word.first_name) and not opened and before.key not in ("in", "until", "since")
        elif opened:
            named = _is_appositive(words, index)
        else:
            named = _stands_as_name(words, index)
        if named:
            words[index] = as_name(word.text)
        # A noun phrase ends with a name, or at a verb that follows its noun.
        opened = opened and not named and not (word.forms & PAST and before.tag not in _OPENERS)
    del words[-3:]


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


def _may_be_surname(words: list[Word], index: int) -> bool:
    word, title = words[index], words[index - 1]
    if word.tag or (word.forms & (PAST | GERUND) and word.known_verb) or word.temporal:
        return False
    if not (title.noun or title.unknown):
        return bool(word.first_name and word.unknown)
    only_title = title.key.rstrip(".") in ("mr", "mrs", "ms", "mx", "dr", "miss", "prof")
    return only_title or bool(word.first_name) or (word.unknown and not word.forms & PAST)


def _is_appositive(words: list[Word], index: int) -> bool:
    """Whether a word inside a noun phrase is a name after it: "her son kit", "in the hall tom left"."""
    word, before, following = words[index], words[index - 1], words[index + 1]
    if before.tag or (before.adjective and not before.noun):
        return before.tag == "genitive" and bool(word.first_name and word.unknown and following.tag)
    if word.first_name and word.unknown:
        return True
    strange = word.unknown and not word.noun and not word.forms & (PAST | GERUND)
    if before.noun in _BEINGS and (strange or word.first_name):
        ends = following.tag in ("punctuation", "genitive", "conjunction")
        return bool(before.kin or before.noun == "person") and (ends or _is_verb(words, index + 1))
    return False


def _stands_as_name(words: list[Word], index: int) -> bool:
    """Whether a word with no determiner is a name, from what it is and from its neighbours."""
    word, before, following = words[index], words[index - 1], words[index + 1]
    if word.first_name and word.unknown:
        return True
    if before.key in ("named", "called") and not word.forms & GERUND:
        return bool(word.unknown or word.first_name or following.tag == "punctuation")
    if word.forms & (PAST | PARTICIPLE | GERUND) and not (word.unknown and following.tag == "genitive"):
        return False
    opens_clause = before.tag in _BEFORE_CLAUSE
    if word.kin and not word.plural and word.key not in ("child", "baby", "parent", "sibling", "cousin"):
        # "Mum", "grandpa" and "aunt may" are names; "mother of two" and "father and son" are not.
        if not following.tag and (following.first_name or following.unknown) and not following.forms & PAST:
            return True
        return word.key != word.kin and following.key != "of"
    if before.capital and not before.tag and before.first_name and word.unknown:
        return _is_verb(words, index + 1) and not word.plural
    if before.capital and before.kin and (word.unknown or word.first_name):
        return True
    if following.tag == "genitive" and not word.plural:
        return opens_clause or bool(before.tag) or before.known_verb
    if opens_clause and _is_verb(words, index + 1):
        singular = words[index + 1].key in ("is", "was", "has") or words[index + 1].forms & THIRD > 0
        if word.plural:
            return word.unknown and (singular or before.key == ".")
        listed = before.key in ("and", "or") and not (word.unknown or word.first_name)
        return not listed and (word.noun != "abstract" or bool(word.first_name))
    if word.first_name and not word.known_verb and following.tag:
        return before.tag == "preposition" or following.key == "and"
    return False
