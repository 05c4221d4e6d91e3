"""Verbs whose meaning depends on the words around them: "made a present of", "took the bus", "called Kit".

Each function reads its construction and returns True, or returns False to leave the verb to its class.
"""

from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.meaning.idioms import counting, family, handling, journeys
from kg.language.meaning.idioms.registry import IDIOMS
from kg.language.meaning.idioms.standing import arrange, lie, outdo

__all__ = ["counting", "family", "handling", "journeys", "read_idiom"]


def read_idiom(scene: Scene, frame: Frame) -> bool:
    """Read the clause if it is one of these constructions."""
    if not scene.discourse.plain and counting.come_or_go(scene, frame):
        return True
    for idiom in IDIOMS.get(frame.clause.verb, ()):
        if idiom(scene, frame):
            return True
    if frame.clause.verb in scene.lexicon.classes["outdoing"]:
        return outdo(scene, frame)
    return any(link.heading for link in frame.clause.links) and (arrange(scene, frame) or lie(scene, frame))
