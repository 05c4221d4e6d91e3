"""Questions in English to `kg.questions`: which reader each kind goes to."""

from kg.compounds import Assuming, Bridged, NumberOf, OwnerOf, Partly, Somebody
from kg.errors import UnreadableQuestion
from kg.language.asking.bridges import bridged
from kg.language.asking.compounds import Composer
from kg.language.asking.deeds import deed
from kg.language.asking.holdings import holding, whereabouts
from kg.language.asking.layouts import is_route, placed, route
from kg.language.asking.paraphrases import paraphrase
from kg.language.asking.rankings import is_ranking, ranked, whole_order
from kg.language.asking.reasons import reason
from kg.language.asking.referents import rejoined, resplit
from kg.language.asking.relationships import about_family, relationship
from kg.language.asking.times import timing
from kg.language.asking.triples import attribute, fill, is_ruled
from kg.language.asking.where import where
from kg.language.asking.whether import what_fits, whether
from kg.language.context.concrete import make_concrete
from kg.language.context.scene import Scene
from kg.language.grammar.frames import frame_of
from kg.language.grammar.interrogatives import Interrogative
from kg.questions import Beyond, Neighbour, Question

_READERS = (
    timing,
    reason,
    whole_order,
    relationship,
    attribute,
    ranked,
    what_fits,
    placed,
    holding,
    whereabouts,
    deed,
    fill,
)
_RULE_READERS = (attribute, fill)


def read_question(scene: Scene, text: str) -> Question:
    """What the text asks.

    Raises:
        UnreadableQuestion: With the cause.
    """
    asked = scene.discourse.analyser.question(paraphrase(text))
    if asked is None or not asked.clause.verb:
        raise UnreadableQuestion("no question was found in it: it needs a subject and a verb")
    asked = rejoined(scene, asked)
    for other in asked.rest:
        if not other.verb and not is_route(asked):
            raise UnreadableQuestion(f"the question could not be read from '{other.skipped[:60]}' on")
    question = Composer(scene, _simple).read(
        asked._replace(clause=make_concrete(scene, resplit(scene, asked.clause)))
    )
    question = bridged(question)
    if asked.asks == "who" and isinstance(question, Bridged):
        question = Somebody(question)
    guess = scene.guess or next((guess for _, guess in scene.notes.values() if guess), "")
    return Assuming(question, guess) if guess else question


def _simple(scene: Scene, asked: Interrogative) -> Question:
    clause, gap = asked.clause, asked.gap
    scene.clause = clause
    frame = frame_of(clause, scene.lexicon)
    if (family := about_family(scene, asked)) is not None:
        return family
    if gap is None:
        return whether(scene, asked, frame)
    if is_route(asked) and not is_ranking(clause):
        return route(scene, asked)
    if asked.asks == "where":
        return where(scene, asked, frame)
    if asked.asks == "whose" and clause.subject is gap and gap.words:
        inner = ranked(scene, asked, frame, gap) or placed(scene, asked, frame, gap)
        if inner is not None or (inner := whereabouts(scene, asked, frame, gap)) is not None:
            return inner if isinstance(inner, OwnerOf) else OwnerOf(inner)
    for reader in (*_RULE_READERS * is_ruled(scene, clause), *_READERS):
        if reader is relationship and asked.asks.startswith("how ") and asked.asks != "how many":
            continue
        if (question := reader(scene, asked, frame, gap)) is not None:
            if asked.asks == "how many" and isinstance(question, Neighbour):
                return (
                    NumberOf(Beyond(question.relation, question.other))
                    if not question.converse
                    else Partly(question, "how many")
                )
            return question
    raise UnreadableQuestion(f"no answer can be worked out for this kind of '{asked.asks}' question")
