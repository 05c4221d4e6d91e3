"""Who else is in the running. A scale holds those who were compared, and the story may tell of more."""

from itertools import pairwise

from kg.compounds import Among, Assuming, Cases, Exists, NumberOf, Otherwise, Reckoning
from kg.language.context.scales import race_scale
from kg.language.context.scene import Scene
from kg.language.meaning.comparatives import CONTESTS
from kg.language.meaning.measures import PLACE
from kg.questions import Beyond, Extreme, Fill, Question
from kg.rules import Atom, X
from kg.wording import ORDINALS

_MOST_SENTENCES = 12


def stated_places(scene: Scene, relation: str) -> dict[str, int]:
    """How many came ahead of each whose place was told, if this is the scale of the race."""
    race = race_scale(scene)
    told = scene.lately() if race is None or race[0] == relation else []
    return {
        fact.subject: ORDINALS.index(str(fact.object))
        for fact in told
        if fact.relation == PLACE and fact.object in ORDINALS and (race or relation.startswith("later"))
    }


def in_the_field(scene: Scene, question: Extreme) -> Question:
    """The question, held to the places that were told and to those whom no comparison mentions."""
    relation, skip = question.relation, question.skip
    ties = [fact for fact in scene.lately() if fact.relation == relation and fact.negated]
    field = {str(name): fact.sentence for fact in ties for name in (fact.subject, fact.object)}
    field |= scene.discourse.world.ranked.get(relation, {})
    if question.among or (skip == 0 and (relation, not question.least) in scene.discourse.habits.extremes):
        return question
    places = stated_places(scene, relation)
    if places and skip is not None and question.least != _front_is_most(scene):
        last = max(places, key=places.__getitem__)
        nearest = min((one for one in places if places[one] >= skip), key=places.__getitem__, default=last)
        held = if_all_ahead_are_known(scene, relation, nearest, question)
        if places[nearest] >= skip:
            return held
    else:
        held = question
    size, is_of_contest = _head_count(scene, field)
    if size > len(field) and (places or is_of_contest):
        is_from_back = skip is not None and question.least == _front_is_most(scene)
        index = size // 2 if skip is None else size - 1 - skip if is_from_back else skip
        place = ORDINALS[index] if 0 <= index < len(ORDINALS) else "last"
        return Assuming(Fill(Atom(X, PLACE, place)), f"{size} took part")
    if question.least == _front_is_most(scene) and skip == 0 and race_scale(scene):
        # A winner is not in the running for last place.
        field |= {fact.subject: fact.sentence for fact in scene.lately() if fact[1:3] == (PLACE, "first")}
    if size > len(field) or (size < len(field) and (any(places.values()) or _has_outsider(scene, field))):
        return Assuming(held, "only those who are compared count")
    return held


def if_all_ahead_are_known(scene: Scene, relation: str, runner: str, question: Question) -> Question:
    """The question, if the scale has as many ahead of the runner as the runner's stated place takes."""
    if not (ahead := stated_places(scene, relation)[runner]):
        return question
    known = NumberOf(Beyond(relation, runner, not _front_is_most(scene)))
    return _provided(Reckoning("equals", (known,), ahead), question)


def beyond_in_the_field(scene: Scene, question: Beyond) -> Question:
    """The question, whose answer is "nobody" only if the other is at that end of the whole field."""
    end = Extreme(question.relation, question.less)
    if (held := in_the_field(scene, end)) is end:
        return question
    is_at_end = Exists(Among(held, (question.other,)))
    return Otherwise((_provided(Exists(question), question), _provided(is_at_end, question)))


def _provided(condition: Question, question: Question) -> Question:
    return Cases(condition, ("yes",), (question,))


def _front_is_most(scene: Scene) -> bool:
    race = race_scale(scene)
    return race is not None and race[1]


def _head_count(scene: Scene, field: dict[str, int]) -> tuple[int, bool]:
    """The five of "five children ran", told before the comparisons (else 0); and whether they compete."""
    first = min(field.values(), default=0)
    heads = {scene.cast[name].head for name in field if name in scene.cast}
    people = all(scene.sort(name) == "person" for name in field)
    for number in range(first, max(first - _MOST_SENTENCES, 0), -1):
        words = scene.discourse.analyser.tokenise(scene.story.sentences.get(number, ""))
        plain = [word for word in words if word.noun or word.number or not word.adjective]
        for count, noun in pairwise(plain):
            is_of_them = noun.lemma in heads or (people and noun.noun in ("person", "animal"))
            if count.number and count.number > 1 and count.key not in ORDINALS and is_of_them:
                return int(count.number), any(word.lemma in CONTESTS for word in words)
    return 0, False


def _has_outsider(scene: Scene, field: dict[str, int]) -> bool:
    """Whether somebody like those on the scale, or something listed with them, is not on it."""
    for _, mentions in scene.discourse.recent:
        for mention in mentions:
            if 0 < len(field.keys() & mention.names) < len(set(mention.names)):
                return True
    kinds = {_kind(scene, name) for name in field} - {""}
    return any(name not in field and _kind(scene, name) in kinds for name in scene.story.sorts)


def _kind(scene: Scene, name: str) -> str:
    if name not in scene.cast or scene.cast[name].plural:
        return ""
    entity = scene.cast[name]
    return "somebody" if entity.named and scene.sort(name) == "person" else entity.head
