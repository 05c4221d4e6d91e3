"""Small words that have two uses, told apart by their neighbours before the sentence is parsed."""

from collections.abc import Callable
from itertools import pairwise

from kg.language.text.morphology import FINITE, GERUND, PARTICIPLE, PAST, THIRD, Word

Spell = Callable[[str], Word]
"""Gives the analysis of a spelling."""

_SUBJECTS = frozenset(["i", "he", "she", "we", "they", "you", "it"])
_ALWAYS_VERB = frozenset(
    ["he", "she", "it", "that", "there", "here", "who", "what", "where", "how", "why", "when", "which"]
)
_AFTER_RIGHT = ("under", "before", "after", "behind", "beside", "in", "into", "back")
_BETWEEN = ("adverb", "negation", "time")
_ENDS = ("punctuation", "conjunction")


def choose_senses(words: list[Word], spell: Spell) -> None:
    """Replace each word that has two uses with the one that it has here."""
    words += [spell(".")] * 3
    for index, word in enumerate(words):
        if word.key in _CHOOSERS and (chosen := _CHOOSERS[word.key](words, index, spell)):
            words[index] = chosen
    del words[-3:]


def _right(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "Directly", in "right under" and "right before"."""
    before = words[index - 1]
    sided = before.tag in ("determiner", "possessive", "conjunction", "adverb") or (
        before.key in ("upper", "lower", "top", "bottom") or (before.tag == "genitive" and index > 2)
    )
    following = words[index + 1].key
    is_hedge = following in _AFTER_RIGHT or (following in ("at", "by", "on") and before.key == ",")
    return spell("directly") if index and is_hedge and not sided else None


def _round(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "Around", after a verb of action or before a determiner."""
    before, following = words[index - 1], words[index + 1]
    if before.tag in ("determiner", "possessive") or (before.adjective and not before.noun):
        return None
    after_verb = (before.known_verb and not before.tag and not before.noun) or before.key == "halfway"
    is_path = following.key in ("the", "to", "her", "his", "it", "them", "him", "their", "a", "every") or (
        (after_verb or before.verb == "look") and (following.tag in _ENDS or following.key == "for")
    )
    return spell("around") if is_path else None


def _once(words: list[Word], index: int, spell: Spell) -> Word | None:
    """An adverb in "was once given" and "once there was", where no clause depends on it."""
    before, following = words[index - 1], words[index + 1]
    if words[index].text.lower() != "once":
        return None
    opens = before.tag in _ENDS
    told = following.key == "there" and words[index + 2].verb in ("be", "live")
    past = following.forms & PAST > 0 and not following.capital
    verbal = past and (not opens or words[index + 2].tag not in ("punctuation", "preposition"))
    verbal = verbal or (not opens and following.known_verb and not following.capital and not following.noun)
    lone = (
        opens
        and following.tag not in ("preposition", "place adverb")
        and sum(word.forms & PAST > 0 for word in words) < 2
    )
    is_adverb = told or verbal or lone or before.tag == "auxiliary" or following.tag in (*_ENDS, "auxiliary")
    return spell("at one time") if is_adverb else None


def _since(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """An adverb in "has since left" and "has not left since"."""
    is_adverb = words[index + 1].tag in _ENDS or words[index - 1].verb == "have"
    return words[index].but(tag="adverb") if is_adverb else None


def _though(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "However", at the end of a clause or between commas."""
    return spell("however") if words[index + 1].tag == "punctuation" else None


def _yet(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """An adverb in "has not yet left" and "has not left yet"."""
    is_adverb = words[index + 1].tag in (*_ENDS, "question word") or (
        words[index - 1].tag in ("negation", "auxiliary") and words[index + 1].key != "to"
    )
    return words[index].but(tag="adverb") if is_adverb else None


def _enough(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """An adverb in "big enough" and "quietly enough"."""
    before = words[index - 1]
    return words[index].but(tag="adverb") if before.adjective or before.key.endswith("ly") else None


def _please(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """A verb in "would please her" and "eager to please"."""
    before = words[index - 1]
    return words[index].as_verb() if before.tag in ("modal", "negation") or before.key == "to" else None


def _no_more(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "None", in "sold no more"."""
    before = words[index - 1]
    return (
        spell("none")
        if words[index].text.lower() == "no more"
        and before.known_verb
        and not before.tag
        and words[index + 1].key != "than"
        and not words[index + 1].noun
        else None
    )


def _on_own(words: list[Word], index: int, spell: Spell) -> Word | None:
    """Three words again in "on our own ship"."""
    spelled, following = words[index].text.lower().split(), words[index + 1]
    if (
        spelled[-1] != "own"
        or not following.noun
        or following.capital
        or following.tag
        or following.forms & PAST
    ):
        return None
    words[index + 1 : index + 1] = map(spell, spelled[1:])
    return spell(spelled[0])


def _half(words: list[Word], index: int, spell: Spell) -> Word | None:
    """An adverb in "had half agreed" and "was half hidden"."""
    following = words[index + 1]
    return (
        spell("partly")
        if words[index - 1].tag == "auxiliary"
        and following.known_verb
        and following.forms & PARTICIPLE
        and not following.noun
        else None
    )


def _will(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """A noun in "the forged will had gone", as no verb with a tense can follow the modal."""
    following = words[index + 1]
    described = (
        words[index - 1].forms & PARTICIPLE
        and words[index - 2].key in ("the", "a")
        and following.tag == "punctuation"
    )
    is_noun = index > 1 and (described or following.key in ("had", "has", "was", "is"))
    return words[index].but(tag="", noun="thing") if is_noun else None


def _so_much(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """An adverb in "liked it so much that"."""
    word, following = words[index], words[index + 1]
    is_adverb = word.text.lower() == "so much" and (
        following.key == "that" or (following.tag in _ENDS and not words[index - 1].known_verb)
    )
    return word.but(tag="adverb", key="very much") if is_adverb else None


def _much(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """An adverb in "much to her surprise"."""
    is_adverb = words[index - 1].tag == "punctuation" and words[index + 1].key in ("to", "against", "like")
    return words[index].but(tag="adverb") if is_adverb else None


def _only(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "It was only when she left that it rang" is "when she left, it rang"."""
    if index < 2 or words[index - 2].key != "it" or words[index - 1].verb != "be":
        return None
    if words[index + 1].key not in ("when", "after", "once", "until") or words[index + 2].temporal:
        return None
    that = next((at for at in range(index + 4, len(words) - 1) if words[at].key == "that"), 0)
    if not that or not any(word.forms & PAST for word in words[index + 2 : that]):
        return None
    words[index - 2] = words[index - 1] = words[that] = spell(",")
    words[index + 1] = spell("when") if words[index + 1].key == "until" else words[index + 1]
    return spell(",")


def _its(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "It's" with no apostrophe, in "its in the box"."""
    following = words[index + 1]
    if (
        following.key not in ("in", "on", "at", "under", "with", "not", "a", "an", "the", "behind", "still")
        or not words[index + 2].tag
    ):
        return None
    words.insert(index + 1, spell("is"))
    return spell("it")


def _but(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "Except", in "no one but Kit left" and "all the boys but one left"."""
    before = words[:index]
    whole = any(word.key in ("nobody", "all", "every", "none") for word in before[:1])
    verbal = any(
        word.tag in ("auxiliary", "modal") or (word.known_verb and not word.noun) or word.forms & PAST
        for word in before
    )
    rest = (
        index > 0
        and words[index - 1].key in ("everything", "anything")
        and not any(word.forms & PAST or word.tag == "auxiliary" for word in words[index + 1 : index + 5])
    )
    return (
        spell("except") if (rest or (whole and not verbal)) and words[index].text.lower() == "but" else None
    )


def _all_but(words: list[Word], index: int, spell: Spell) -> Word | None:
    """Two words again in "all but one"."""
    if words[index].text.lower() != "all but" or words[index + 1].tag not in ("number", "determiner"):
        return None
    words.insert(index + 1, spell("except"))
    return spell("all")


def _not(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "Not one of" is "none of", and "went nowhere near it" is "did not go to it"."""
    if not index and (words[1].key, words[2].key) == ("1", "of"):
        del words[1]
        return spell("none")
    if words[index].text.lower() != "nowhere near" or words[index - 1].verb not in ("go", "come", "get"):
        return _only(words, index, spell)
    words.insert(index + 1, spell("to"))
    return spell("nowhere")


def _next_to(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "Then to", in "first to the shed, next to the barn"."""
    listed = any(
        (word.key, following.key) == ("first", "to")
        for word, following in pairwise(words[max(0, index - 12) : index])
    )
    if words[index].text.lower() != "next to" or words[index - 1].key not in (",", "and") or not listed:
        return None
    words.insert(index + 1, spell("to"))
    return spell("then")


def _green(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """A place in "the village green"."""
    is_head = index > 1 and words[index].text == "green" and words[index + 1].tag
    kinds = ("village", "practice", "putting", "bowling", "town", "college")
    return words[index].but(adjective="", noun="place") if is_head and words[index - 1].key in kinds else None


def _next_door(words: list[Word], index: int, _spell: Spell) -> Word | None:
    """A noun in "next door's garden"."""
    return (
        words[index].but(tag="", noun="place")
        if words[index + 1].key == "'s" and words[index + 2].noun
        else None
    )


def _clitic(words: list[Word], index: int, spell: Spell) -> Word | None:
    """ "Is" or "has" for an 's that is no genitive, and "had" or "would" for 'd."""
    host = words[index - 1]
    at = next(at for at in range(index + 1, len(words)) if words[at].tag not in _BETWEEN)
    following = words[at]
    perfect = following.forms & PARTICIPLE and following.known_verb and not following.adjective
    if words[index].key == "'d":
        return spell("had" if perfect or following.key == "gone" else "would")
    if words[index + 1].tag == "punctuation" and host.key not in _ALWAYS_VERB:
        return None
    passive = words[at + 1].tag == "preposition" and following.key in ("left", "hidden", "stored", "kept")
    takes_object = words[at + 1].tag in ("determiner", "possessive", "pronoun")
    if following.key in ("got", "gone", "been") or (
        perfect
        and (takes_object or (host.key in _ALWAYS_VERB and not (passive and host.key in ("what", "it"))))
    ):
        return spell("has")
    if host.key in _ALWAYS_VERB or (host.tag == "pronoun" and host.key in _SUBJECTS - {"i"}):
        return spell("is")
    if (
        following.adjective
        and words[at + 1].tag in _ENDS
        and words[1].tag == "genitive"
        and words[3].key in ("is", "was")
        and words[4].adjective
        and index > 5
    ):
        # "Ola's car is red and Kit's blue" leaves out a noun and a verb.
        words.insert(index + 1, words[3])
        return None
    progressive = following.forms & GERUND and following.known_verb and not following.noun
    return spell("is") if (progressive and takes_object) or _is_copula(words, index) else None


def _is_copula(words: list[Word], index: int) -> bool:
    """Whether "Ola's" is "Ola is": no noun can follow it, and no other verb has come or will."""
    following, after = words[index + 1], words[index + 2]
    for earlier in reversed(words[:index]):
        if earlier.key in ("and", "but", ",", "so", ";") and any(word.text == "is" for word in words[:index]):
            break
        if earlier.verb in ("think", "say", "know", "guess", "reckon") and following.tag == "preposition":
            break
        if earlier.tag in ("auxiliary", "modal") or earlier.forms & PAST:
            return False
        if earlier.known_verb and not earlier.noun and not earlier.capital:
            return False
    if following.tag in ("determiner", "negation"):
        return True
    if following.degree == 1 and after.key == "than":
        return True
    small = following.tag in ("preposition", "adverb", "time") or (
        following.tag in ("particle", "place adverb") and bool(after.tag)
    )
    waits = following.forms & GERUND > 0 and following.known_verb and after.tag == "preposition"
    state = bool(following.adjective and not following.noun and after.tag in _ENDS)
    for later in words[index + 2 :]:
        if later.tag in ("conjunction", "subordinator"):
            break
        if later.tag == "auxiliary" or (
            not later.noun and later.known_verb and later.forms & FINITE == THIRD
        ):
            return False
    return small or waits or state


_CHOOSERS = {
    "right": _right,
    "round": _round,
    "once": _once,
    "since": _since,
    "although": _though,
    "yet": _yet,
    "enough": _enough,
    "much": _much,
    "its": _its,
    "but": _but,
    "some": _so_much,
    "only": _only,
    "not": _not,
    "almost": _all_but,
    "next door": _next_door,
    "green": _green,
    "beside": _next_to,
    "please": _please,
    "no longer": _no_more,
    "alone": _on_own,
    "half": _half,
    "will": _will,
    "'s": _clitic,
    "'d": _clitic,
}
AMBIGUOUS = frozenset(_CHOOSERS)
"""The keys of the words that `choose_senses` looks at."""
