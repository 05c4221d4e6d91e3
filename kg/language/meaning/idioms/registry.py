"""The idioms of each verb, and the means by which they hand a clause to another kind of event."""

from collections.abc import Callable
from dataclasses import replace

from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import Link, Phrase

Idiom = Callable[[Scene, Frame], bool]

IDIOMS: dict[str, list[Idiom]] = {}


def idiom_of(*verbs: str) -> Callable[[Idiom], Idiom]:
    """Register a function as an idiom of these verbs."""

    def register(idiom: Idiom) -> Idiom:
        for verb in verbs:
            IDIOMS.setdefault(verb, []).append(idiom)
        return idiom

    return register


def read_as(
    scene: Scene, frame: Frame, handler: Callable[[Scene, Frame], None], *objects: Phrase, kind: str = ""
) -> bool:
    """Read the clause as another kind of event, with these objects if any are given."""
    handler(scene, frame._replace(kind=kind or frame.kind, objects=objects or frame.objects))
    return True


def with_links(frame: Frame, *links: Link) -> Frame:
    """The frame with only these links."""
    return frame._replace(clause=replace(frame.clause, links=links))


def head_of(frame: Frame) -> str:
    """The head word of the direct object."""
    return frame.theme.key if frame.theme is not None else ""
