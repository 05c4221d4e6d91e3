"""Long sentences of several clauses. They are misread too often for an answer from one to be proved."""

from kg.facts import BELONGS_TO, IN, INVOLVED, WITH
from kg.language.context import pronouns
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import COORDINATING, Clause
from kg.language.text.morphology import Word

WHEREABOUTS = (IN, WITH, BELONGS_TO)
THIRD_PERSON = frozenset([*pronouns.GENDERS, "it", "they", "them"])
_WORDS_IN_A_CLAUSE = 3
_MOST_WEIGHT = 26
"""In words, with three more for each clause. Plain narration in benchmarks/stories stays below it."""


def note_clause(scene: Scene, clause: Clause, start: int) -> None:
    """Record whether the clause, whose facts begin at `start`, is a plain step in a chain of deeds."""
    places = any(fact.relation in WHEREABOUTS for fact in scene.facts[start:])
    scene.has_idle_clause |= not (places or clause.negated)
    scene.is_chain &= places and clause.link in COORDINATING and not clause.passive


def hedge_involved(scene: Scene, words: list[Word]) -> None:
    """Make a guess of where an involved sentence puts things, and report those that it may move unseen."""
    length = sum(word.tag != "punctuation" for word in words)
    weight = length + _WORDS_IN_A_CLAUSE * scene.clause_number
    if weight <= _MOST_WEIGHT or scene.clause_number < 2 or scene.is_chain or scene.rules:
        return
    placed = set()
    for index, fact in enumerate(scene.facts):
        if fact.relation in WHEREABOUTS and not fact.negated:
            scene.facts[index] = fact._replace(guess=fact.guess or INVOLVED)
            placed.add(fact.subject)
    if not scene.has_idle_clause:
        return
    reach = any(word.key in THIRD_PERSON for word in words)
    world = scene.discourse.world
    unmoved = [
        name
        for found in pronouns.mentions(scene)
        if found.distance <= reach
        for name in found.mention.names
        if name not in placed
        and scene.sort(name) != "place"
        and (name in world.placings or name in world.owners)
    ]
    if unmoved:
        scene.doubt("it is long, and one of its clauses may move somebody or something", unmoved)
