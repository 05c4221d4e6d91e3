"""The words of a question that its reading did not use. They narrow its answer, or make it only likely."""

from itertools import islice

from kg import compounds as c
from kg import questions as q
from kg.language.asking.referents import names, of_its_kind
from kg.language.context.scene import Scene
from kg.language.grammar.frames import is_abstract
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Link, Phrase

_MOST_SENTENCES = 60
_IDLE_ADVERBS = ("exactly", "directly", "immediately", "actually", "really", "presently", "probably", "only")
_PLAIN_VERBS = ("general verb", "everyday verb")
_FACTUAL = (q.WhoDid, q.WhoHas, q.WhereIs, q.IsIn, q.Happened, q.Visited, q.Contents)
_SEQUENCES = (
    q.Around,
    q.AdjacentStop,
    q.AdjacentHolder,
    q.Happened,
    q.Visited,
    c.Precedes,
    c.Adjacent,
    q.Directions,
)
_LISTS = (q.Contents, q.WhoDid, q.Belongings, q.Company, q.Fill, q.Beyond, q.Holders, c.Which)
_RANKINGS = (q.Extreme, q.Compare, q.Beyond, q.Ranking)
_NOW = ("end", "moment", "point", "stage", "close", "finish")
_TIME_LINKS = ("before", "after", "when", "while", "once", "as", "until", "by the time")


def qualified(scene: Scene, asked: Interrogative, question: q.Question) -> q.Question:
    """The question, with what its simple reading passed over taken into account."""
    parts = _parts(question)
    if asked.gap is not None and any(isinstance(part, _LISTS) for part in parts):
        narrowed = _narrowed(scene, asked, asked.gap, question, parts)
        question, parts = narrowed, parts if narrowed is question else _parts(narrowed)
    words = {word for part in parts if isinstance(part, str) for word in part.lower().split()}
    if ignored := _left_over(scene, asked, parts, words) or _unheeded(scene, asked, parts, words):
        return c.Partly(question, ignored)
    scene.guess = scene.guess or _untold_detail(scene, asked.clause, words)
    return question


def _parts(question: q.Question) -> list[object]:
    """What the question is made of, but for the signs against it, which can never give a yes."""
    if isinstance(question, c.Otherwise):
        question = c.Otherwise(tuple(part for part in question.parts if not isinstance(part, q.Thwarted)))
    return list(c.parts_of(question))


def _narrowed(
    scene: Scene, asked: Interrogative, gap: Phrase, question: q.Question, parts: list[object]
) -> q.Question:
    """A list, less those whom "else" or the question's noun rule out; or its length, for "how many"."""
    counts = any(
        isinstance(part, c.NumberOf | c.Tally | c.Reckoning)
        or (isinstance(part, q.Contents) and part.count)
        or (isinstance(part, q.WhoDid) and part.pick == "count")
        for part in parts
    )
    if counts or isinstance(question, c.OwnerOf):
        return question
    other = asked.clause.find("except", "besides", *["with"] * (asked.asks == "who"))
    barred = names(scene, other) if other is not None and other is not gap else []
    if barred and (asked.asks != "who" or scene.sort(barred[0]) == "person"):
        question = (
            question if isinstance(question, q.Company) else c.Among(question, tuple(barred), excluded=True)
        )
    if gap.key not in parts and asked.asks != "whose" and (allowed := of_its_kind(scene, gap)):
        whole = c.Assuming(question, f"that is a {gap.text}")
        loose = any(isinstance(part, q.Fill | q.WhoDid) for part in parts) and not any(
            isinstance(part, q.Contents) for part in parts
        )
        question = c.Otherwise((c.Among(question, tuple(allowed)), *[whole] * loose))
    return c.NumberOf(question) if asked.asks == "how many" else question


def _left_over(scene: Scene, asked: Interrogative, parts: list[object], words: set[str]) -> str:
    """The first words of the question that its reading did not use; "" if it used them all."""
    clause = asked.clause
    if isinstance(parts[0], q.Together):
        return ""

    def has(*types: type) -> bool:
        return any(isinstance(part, types) for part in parts)

    for link in clause.links:
        phrase = link.object
        if phrase is None and link.preposition == "between":
            return link.preposition
        if phrase is None or phrase.form == "question" or _is_idle(link, clause):
            continue
        # What was looked up and found to be nothing, such as "the top", has been dealt with.
        if (found := scene.resolved.get(phrase)) is not None and (
            not found or any(one in parts for one in found)
        ):
            continue
        is_setting = has(*_RANKINGS) and link.preposition in ("in", "of", "on", "at", "among")
        if phrase.key not in words and not is_setting and not phrase.parts:
            return f"{link.preposition} {phrase.text}"
    if (
        asked.asks == "how many"
        and clause.verb in ("need", "want")
        and any(word.key == "more" for word in asked.words)
    ):
        return "more"
    if has(q.Happened) and not clause.qualities and any(word.key == "more" for word in clause.words):
        return "more"
    if not has(q.During, q.WhenDid) and (dated := [time.words for time in clause.times if time.is_dated]):
        return dated[0]
    is_present = any(
        isinstance(part, q.WhereIs | q.IsIn | q.WhoHas) and part.when == "now" for part in parts[:2]
    )
    if (
        is_present
        and clause.past
        and (vague := [time.words for time in clause.times if time.order not in ("last", "now", "then")])
    ):
        return vague[0]
    for other in (*asked.rest, *clause.complements):
        used = (
            has(*_SEQUENCES) if other.link in _TIME_LINKS else other.verb in words or has(q.Directions, q.Why)
        )
        if other.verb and not used:
            return " ".join(word.text for word in other.words if not word.tag) or other.verb
    gap = asked.gap
    for part in parts:
        if isinstance(part, q.WhereIs) and part.level == "place" and gap is not None and gap.key:
            return "" if gap.key in scene.lexicon.classes["stop noun"] else gap.text
    return ""


def _is_idle(link: Link, clause: Clause) -> bool:
    """Whether the link adds nothing, as in "have it with her" and "in a hurry". "At half time" does."""
    if link.object is not None and is_abstract(link.object):
        is_occasion = clause.past and link.preposition in ("at", "during") and link.object.key not in _NOW
        return not is_occasion
    is_own = link.object is not None and link.object.key in ("him", "her", "them", "me", "us")
    return is_own and link.preposition in ("with", "on") and clause.verb in ("have", "take", "bring", "carry")


def _unheeded(scene: Scene, asked: Interrogative, parts: list[object], words: set[str]) -> str:
    """A word that changes what is asked, and that the reading has no place for: "nearly", "will", "two"."""
    clause, changing = asked.clause, scene.lexicon.classes["changing word"]
    is_ruled = any(isinstance(part, q.Holds | q.Fill) for part in parts[:2]) and not clause.past
    is_future = clause.modal in ("will", "should") and any(isinstance(part, _FACTUAL) for part in parts)
    if is_future and not any(word.verb in ("find", "look", "search") for word in asked.words):
        return clause.modal
    for word in asked.words:
        key = word.verb if word.known_verb and not word.noun and not word.capital else word.key
        if key in changing and key not in words and not (is_ruled and word.tag) and word.key not in words:
            return word.text
    for phrase in clause.objects if not asked.asks and clause.verb not in ("be", "have") else ():
        is_stock = any(scene.cast[one].counted for one in scene.resolved.get(phrase, ()) if one in scene.cast)
        if is_stock and any(word.text.lower().startswith("all") and word.tag for word in clause.words):
            return "all"
    is_counted = any(isinstance(part, c.Reckoning | q.During | q.Extreme) for part in parts)
    numbers = [one.number for one in clause.objects if one.number and one.number > 1 and not one.determiner]
    numbers += [link.heading.distance for link in clause.links if link.heading and link.heading.distance]
    if numbers and not (is_counted or asked.asks or str(numbers[0]) in words):
        return next(word.text for word in asked.words if word.number or word is asked.words[-1])
    is_deed = clause.objects and clause.verb not in ("be", "have") and not asked.asks
    results = [quality.text for quality in clause.qualities if is_deed and not quality.degree]
    return next((text for text in results if text.lower() not in words), "")


def _untold_detail(scene: Scene, clause: Clause, words: set[str]) -> str:
    """The guess in a manner, an owner or a description that the story never speaks of."""
    details = [adverb for adverb in clause.adverbs if adverb.endswith("ly") and adverb not in _IDLE_ADVERBS]
    kind, classes = scene.lexicon.verbs.get(clause.verb), scene.lexicon.classes
    if kind in ("go", "ride", "stay") and not any(clause.verb in classes[name] for name in _PLAIN_VERBS):
        details.append(clause.verb)
    for phrase in clause.phrases():
        details += [inner.verb for inner in phrase.clauses if inner.verb not in ("be", "have")]
        for name in scene.resolved.get(phrase, ())[:1] if phrase.form == "noun" and phrase.owner else ():
            world, owners = scene.discourse.world, scene.resolved.get(phrase.owner or phrase, [])
            linked = {fact.source for fact in scene.lately() if fact.subject == name}
            linked |= {scene.cast[name].owner, world.owners.get(name), world.holder(name)}
            if name in scene.cast and scene.sort(name) == "thing" and owners and linked.isdisjoint(owners):
                return f"the {name} is {owners[0]}'s"
    if clause.verb in ("lend", "borrow") and not _is_told(scene, "lend", "borrow", "loan"):
        return "what changed hands was a loan"
    untold = next((detail for detail in details if detail not in words and not _is_told(scene, detail)), "")
    return f"'{untold}' makes no difference" if untold else ""


def _is_told(scene: Scene, *lemmas: str) -> bool:
    """Whether one of the story's latest sentences has some form of one of these words."""
    scene.discourse.consulted = True
    texts = islice(reversed(scene.story.sentences.values()), _MOST_SENTENCES)
    words = (word for text in texts for word in scene.discourse.analyser.statement(text).words)
    return any(word.key in lemmas or word.verb in lemmas for word in words)
