"""Readings that need no context, kept so that a sentence of a known shape is not parsed again.

A sentence is read once in an empty story. If that reading consulted nothing, it holds in any story where its
entities have the same sorts and its names stand for themselves. It then serves every sentence of its shape.
"""

from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import Any, Final

from kg.facts import Fact, Sort
from kg.language.context.scene import Mention, Scene
from kg.language.shapes import MOST_REMEMBERED, Shapes, Speller, picker
from kg.tuples import new

_NAME_FIELDS: Final = tuple(map(Fact._fields.index, ("subject", "object", "agent", "source")))
_OPTIONS: Final = Fact._fields.index("options")


class Template:
    """What one sentence added to an empty story, with the names of its entities left open.

    Attributes:
        names, sorts: Of the entities of that sentence.
        rules: Their fields, but for the sentence number.
        wording: The other strings in the reading, which stay the same whatever the names.
    """

    __slots__ = ("_constants", "_facts", "_mentions", "_options", "names", "rules", "sorts", "wording")

    def __init__(self, scene: Scene) -> None:
        self.names = names = tuple(scene.story.sorts)
        self.sorts: list[Sort] = list(scene.story.sorts.values())
        self.rules = tuple(rule[:-1] for rule in scene.rules)
        constants: list[object] = []

        def place(value: Any, is_name: bool = True) -> int:
            if is_name and value in names:
                return names.index(value)
            constants.append(value)
            return len(names) + len(constants) - 1

        self._facts = [
            itemgetter(*[place(value, at in _NAME_FIELDS) for at, value in enumerate(fact[:-1])])
            for fact in scene.facts
        ]
        self._options = [
            (at, picker([*map(place, fact.options)])) for at, fact in enumerate(scene.facts) if fact.options
        ]
        self._mentions = [(picker([*map(place, each.names)]), each[1:]) for each in scene.mentions]
        self._constants = tuple(constants)
        self.wording = [value for value in constants if isinstance(value, str)]
        self.wording += [mention.guess for mention in scene.mentions]

    def script(self, names: tuple[str, ...]) -> "Script":
        """The reading with these names."""
        values = names + self._constants
        facts = []
        for fields in self._facts:  # A comprehension would cost a call.
            facts.append(fields(values))
        for at, pick in self._options:
            facts[at] = (*facts[at][:_OPTIONS], pick(values), *facts[at][_OPTIONS + 1 :])
        return self, names, facts

    def mentions(self, names: tuple[str, ...]) -> tuple[Mention, ...]:
        """Its mentions, with these names. They are made only if a later sentence needs its context."""
        values = names + self._constants
        return tuple([new(Mention, (pick(values), *more)) for pick, more in self._mentions])


Script = tuple[Template, tuple[str, ...], list[tuple[Any, ...]]]
"""The reading of one sentence: its template, its names, and the fields of its facts but for its number."""


class Shortcuts(dict[str, Script | None]):
    """The script for each text; None for a sentence that needs its context, or whose shape is new.

    Args:
        rehearse: Reads a sentence in an empty story; gives None if that depends on what came before.
    """

    def __init__(self, shapes: Shapes, rehearse: Callable[[str], Scene | None]) -> None:
        self._shapes, self._rehearse = shapes, rehearse
        self._first: dict[Hashable, str] = {}
        self._templates: dict[Hashable, tuple[Template, Speller] | bool] = {}
        """For each shape, its template; else whether its sentences can be rehearsed one by one."""

    def __missing__(self, text: str) -> Script | None:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        shape, slots = self._shapes.split(text)
        known = self._templates.get(shape)
        if known is None and (known := self._learn(shape, text)) is None:
            return None
        script = None
        if isinstance(known, tuple):
            script = known[0].script(known[1](slots))
        elif known and (scene := self._rehearse(text)):
            template = Template(scene)
            script = template.script(template.names)
        self[text] = script
        return script

    def _learn(self, shape: Hashable, text: str) -> tuple[Template, Speller] | bool | None:
        """Most shapes of prose never come again, so one is rehearsed only when it is seen a second time."""
        if len(self._first) + len(self._templates) > MOST_REMEMBERED:
            self._first.clear()
            self._templates.clear()
        if shape not in self._first:
            if shape is not None:
                self._first[shape] = text
            return None
        text = self._first.pop(shape)  # This one has been parsed already.
        scene = self._rehearse(text)
        known: tuple[Template, Speller] | bool = scene is not None
        if scene is not None and not scene.rules:
            template = Template(scene)
            if speller := self._shapes.speller(template.names, self._shapes.split(text)[1], template.wording):
                known = template, speller
        self._templates[shape] = known
        return known
