"""The words of a question that its reading did not use. They narrow its answer, or make it only likely."""

from kg import compounds as c
from kg import questions as q
from kg.language.asking.referents import names, of_its_kind
from kg.language.context.scene import Scene
from kg.language.grammar.frames import is_abstract
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase

_COUNTING = ("twice", "again", "alone", "only")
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
_TIME_LINKS = ("before", "after", "when", "while", "once", "as", "until", "by the time")


def qualified(scene: Scene, asked: Interrogative, question: q.Question) -> q.Question:
    """The question, with what its simple reading passed over taken into account."""
    clause, gap = asked.clause, asked.gap
    if len(asked.words) < 8 and not (clause.links[1:] or clause.times or asked.rest or clause.complements):
        bare = gap is None or not (gap.words or gap.of or asked.asks == "how many")
        if bare and not clause.adverbs and all(phrase in scene.resolved for phrase in _named(clause)):
            return question
    parts = _parts(question)
    if gap is not None and any(isinstance(part, _LISTS) for part in parts):
        question = _narrowed(scene, asked, gap, question, parts)
        parts = _parts(question)
    ignored = _left_over(scene, asked, parts)
    return c.Partly(question, ignored) if ignored else question


def _parts(question: q.Question) -> list[object]:
    """What the question is made of, but for the signs against it, which can never give a yes."""
    if isinstance(question, c.Otherwise):
        question = c.Otherwise(tuple(part for part in question.parts if not isinstance(part, q.Thwarted)))
    return list(c.parts_of(question))


def _named(clause: Clause) -> list[Phrase]:
    return [phrase for phrase in clause.phrases() if phrase.form != "question"]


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
        question = question if barred[0] in parts else c.Among(question, tuple(barred), excluded=True)
    if gap.key not in parts and asked.asks != "whose" and (allowed := of_its_kind(scene, gap)):
        whole = c.Assuming(question, f"that is a {gap.text}")
        loose = any(isinstance(part, q.Fill) for part in parts)
        question = c.Otherwise((c.Among(question, tuple(allowed)), *[whole] * loose))
    return c.NumberOf(question) if asked.asks == "how many" else question


def _left_over(scene: Scene, asked: Interrogative, parts: list[object]) -> str:
    """The first words of the question that its reading did not use; "" if it used them all."""
    clause = asked.clause
    if isinstance(parts[0], q.Together):
        return ""
    words = {word for part in parts if isinstance(part, str) for word in part.lower().split()}

    def has(*types: type) -> bool:
        return any(isinstance(part, types) for part in parts)

    for link in clause.links:
        phrase = link.object
        if phrase is None and link.preposition == "between":
            return link.preposition
        if phrase is None or phrase.form == "question" or is_abstract(phrase):
            continue
        # What was looked up and found to be nothing, such as "the top", has been dealt with.
        if (found := scene.resolved.get(phrase)) is not None and (
            not found or any(one in parts for one in found)
        ):
            continue
        is_setting = has(*_RANKINGS) and link.preposition in ("in", "of", "on", "at", "among")
        if phrase.key not in words and not is_setting and not phrase.parts:
            return f"{link.preposition} {phrase.text}"
    if not has(q.During, q.WhenDid) and (dated := [time.words for time in clause.times if time.is_dated]):
        return dated[0]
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
    return next((adverb for adverb in clause.adverbs if adverb in _COUNTING and not asked.asks), "")
