"""Where one sentence ends and the next begins, in text that lacks the full stops."""

from itertools import pairwise

from kg.language.grammar.cursor import SUBJECT_PRONOUNS
from kg.language.grammar.parsing import Analyser
from kg.language.grammar.syntax import COORDINATING, Clause
from kg.language.text.morphology import BASE, PAST, THIRD, Word

_WINDOW = 12
_LONGEST = 60
_NEVER_LAST = ("determiner", "possessive", "conjunction", "subordinator", "question word", "punctuation")
_MAY_BE_LAST = frozenset(
    [
        "her",
        "his",
        "both",
        "that",
        "this",
        "yet",
        "though",
        "since",
        "once",
        "before",
        "another",
        "any",
        "some",
        "either",
        "each",
        "all",
    ]
)
_OPENERS = ("determiner", "possessive", "pronoun", "number", "time", "question word")


def split_run_on(text: str, analyser: Analyser) -> list[str]:
    """The sentences in a stretch of text that has no full stop inside it. A sound sentence stays whole."""
    texts = text.split(" ")
    if (
        '"' in text
        or "“" in text
        or (text.endswith(".") and text.count(",") * 20 > len(texts))
        or (len(texts) < 30 and _is_sound(text, analyser))
    ):
        return [text]
    cased = not (text.islower() or text.isupper() or text[1:].islower())
    words = [
        analyser.tokenise.word(part.strip(",?.!").partition("'")[0].partition("’")[0] or ".")
        for part in texts
    ]
    sentences, start = [], 0
    for index in range(2, len(texts) - 1):
        if index - start < 2 or not _may_part(texts, words, index, cased, analyser):
            continue
        left = " ".join(texts[max(start, index - _LONGEST) : index])
        marked = cased and bool(words[index].tag) and words[index].key != "i" and not words[index].first_name
        if marked or (_opens(texts, words, index, cased, analyser) and _is_whole(left, analyser)):
            sentences.append(" ".join(texts[start:index]))
            start = index
    return [*sentences, " ".join(texts[start:])]


def _is_sound(text: str, analyser: Analyser) -> bool:
    """Whether the text parses as one statement, or as one question."""
    words = analyser.tokenise(text)
    if words and words[0].tag in ("question word", "auxiliary"):
        question = analyser.question(text)
        return (
            question is not None
            and all(clause.verb and clause.link for clause in question.rest)
            and "?" not in text[:-1]
        )
    if any(
        word.restored and not before.tag and before.noun not in ("", "person")
        for before, word in pairwise(words)
    ):
        return False
    if text.endswith("?") or any(
        word.capital and word.tag in _OPENERS and len(word.text) > 1 and word.text.istitle()
        for word in words[1:]
    ):
        return False
    clauses = analyser.statement(text).clauses
    return not any(_is_odd(clause) for clause in clauses) and not any(
        not clause.link and not before.fronted for before, clause in pairwise(clauses)
    )


def _is_odd(clause: Clause) -> bool:
    return (
        not clause.verb
        or bool(clause.unsure)
        or len(clause.objects) > 1
        or any(phrase.clauses for phrase in clause.phrases())
        or bool(clause.complements)
    )


def _may_part(texts: list[str], words: list[Word], index: int, cased: bool, analyser: Analyser) -> bool:
    """A quick look at the two words between which a sentence would end."""
    last, first = words[index - 1], words[index]
    if texts[index - 1].endswith((",", ";", ":") if cased else (",", ";", ":", "'s", "’s")):
        return False
    if last.tag in _NEVER_LAST and last.text.lower() not in _MAY_BE_LAST:
        return False
    if last.key in ("to", "of", "than", "from", "into", "at", "with", "for", "as", "called", "named"):
        return False
    if (
        not first.tag
        and (last.key in ("on", "in", "by", "either", "before", "after") or last.verb == "spend")
        and (
            first.temporal
            or words[index + 1].tag in ("conjunction", "preposition")
            or words[index + 1].capital
        )
    ):
        return False
    if cased and not first.tag and _ends_with_name(texts, words, index, analyser):
        return False
    if last.key.rstrip(".") in analyser.lexicon.classes["title"] and (
        last.capital if cased else not last.noun or words[index - 2].tag != "determiner"
    ):
        return False
    if cased:
        return (
            first.capital
            and first.tag != "genitive"
            and not (first.tag == "number" and words[index + 1].tag == "auxiliary")
        )
    if (
        last.tag in ("preposition", "number")
        and first.key not in SUBJECT_PRONOUNS
        and first.tag != "time"
        and not first.first_name
    ):
        return False
    if first.tag == "modal":
        return bool(first.first_name) and words[index + 1].forms & (PAST | BASE) == PAST
    if first.tag:
        return first.tag in (*_OPENERS, "auxiliary", "preposition", "subordinator") or first.key in (
            "there",
            "meanwhile",
        )
    named = first.first_name or (first.unknown and not first.forms & PAST) or first.noun == "person"
    return bool(named or first.plural or first.temporal) and not (
        last.adjective and not last.noun and not first.first_name and words[index - 2].tag in _NEVER_LAST
    )


def _ends_with_name(texts: list[str], words: list[Word], index: int, analyser: Analyser) -> bool:
    """Whether the capital at `index` ends a sentence, as another name or opening follows it."""
    first, following = words[index], words[index + 1]
    if (
        not following.capital
        or texts[index].endswith((",", "'s", "’s"))
        or first.key.rstrip(".") in analyser.lexicon.classes["title"]
        or first.kin
    ):
        return False
    near = range(max(1, index - 200), min(len(words), index + 200))
    alone = any(words[at] is following and words[at - 1] is not first for at in near) or words[0] is following
    return bool(following.tag or following.first_name or following is first or alone)


def _opens(texts: list[str], words: list[Word], index: int, cased: bool, analyser: Analyser) -> bool:
    """Whether a statement or a question starts at `index`."""
    word, following = words[index], words[index + 1]
    right = " ".join(texts[index : index + _WINDOW])
    if word.tag in ("question word", "auxiliary") and not cased:
        return _asks(texts, words, index)
    if word.tag in ("preposition", "subordinator") and not analyser.opens_with_time(right):
        return False
    if not cased and _runs_into_name(words[index : index + 6]):
        return False
    if not word.tag and not (word.temporal or word.noun == "person" or cased):
        # The last word of "the glue stick ola gave" is no subject.
        verbal = (
            following.tag in ("auxiliary", "modal", "adverb", "time", "conjunction")
            or following.forms & (PAST | THIRD | BASE * word.plural) > 0
        )
        if not (verbal or "'" in texts[index] or following.key == "the") or (
            following.first_name and following.unknown
        ):
            return False
    if not analyser.opens_clause(right):
        return False
    # "Kit had dropped" is no sentence, but may say which key.
    first = (
        analyser.statement(right).clauses[:1] if words[index - 1].noun and word.tag != "question word" else []
    )
    return not any(
        analyser.lexicon.verbs.get(c.verb) in ("take", "drop", "buy", "give", "lend", "lose")
        and not (c.objects or c.passive or c.links or c.particles or c.complements or c.subject is None)
        and c.verb != "get"
        for c in first
    )


def _runs_into_name(words: list[Word]) -> bool:
    """Whether a thing is followed by a name before any verb comes, as in "the lorry dilys drove"."""
    if words[0].temporal or words[0].tag in ("preposition", "subordinator", "time"):
        return False
    for before, word in pairwise(words):
        if word.tag == "auxiliary" or word.forms & PAST or (word.known_verb and not word.noun):
            break
        if word.unknown and word.first_name and not before.tag and before.noun not in ("person", "animal"):
            return not (before.adjective or before.temporal or before.key in ("mr", "mrs", "ms", "dr"))
    return False


def _asks(texts: list[str], words: list[Word], index: int) -> bool:
    """Whether the question word or auxiliary at `index` opens a question, in text with no capitals."""
    word, following = words[index], words[index + 1]
    if word.key in ("where", "what", "why", "how"):
        return following.tag == "auxiliary" or following.key in ("many", "colour", "color")
    # "Who has it" may as well be a relative clause, so it needs its question mark.
    ending = next((at for at in range(index, min(len(texts), index + _WINDOW)) if texts[at].endswith("?")), 0)
    verbs = sum(later.tag == "auxiliary" or later.forms & PAST > 0 for later in words[index + 1 : ending + 1])
    return ending > 0 and verbs <= (word.tag == "question word") and words[index - 1].tag != "question word"


def _is_whole(text: str, analyser: Analyser) -> bool:
    """Whether the text could be a sentence: it has a main clause, and its last verb has what it needs."""
    analysis = analyser.statement(text)
    if analysis.placings is not None:
        return True
    clauses = analysis.clauses
    if (
        not clauses
        or not any(c.verb and c.subject and (c.link in COORDINATING) for c in clauses)
        or clauses[-1].fronted
    ):
        return False
    last = clauses[-1]
    while last.complements:
        last = last.complements[-1]
    lexicon = analyser.lexicon
    kind = lexicon.verbs.get(last.verb, "")
    if kind in ("say", "know") or last.verb in lexicon.classes["reporting"]:
        return bool(last.links or (last.objects and last.verb not in lexicon.usage["telling"]))
    if last.links:
        return all(
            link.object is not None or (link.heading and not text.lower().endswith(("above", "below")))
            for link in last.links
        )
    if last.verb == "be":
        return bool(
            last.objects
            or last.qualities
            or last.adverbs
            or last.particles
            or last.negated
            or last.existential
        ) and not (
            last.particles
            and analysis.words[-1].tag == "preposition"
            and analysis.words[-1].key in ("in", "on", "behind")
        )
    if last.verb in ("let", "make", "help") and not last.objects:
        return False
    if kind in ("give", "lend") and len(last.objects) == 1 and not last.particles:
        return last.objects[0].form == "noun" or last.objects[0].key in ("it", "them")
    return bool(
        last.objects or last.passive or last.negated or last.verb not in lexicon.usage["needs object"]
    )
