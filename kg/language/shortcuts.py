"""Readings that need no context, kept so that a sentence of a known shape is not parsed again.

A sentence is read once in an empty story. If that reading consulted nothing, it holds in any story where its
entities have the same sorts and its names stand for themselves. It then serves every sentence of its shape.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import itemgetter
from typing import Any, Final, NamedTuple

from kg.facts import Fact, Sort
from kg.language.context.scene import Mention, Scene
from kg.language.shapes import MOST_REMEMBERED, Shapes, Slots, Speller, picker
from kg.tuples import new

_NAME_FIELDS: Final = tuple(map(Fact._fields.index, ("subject", "object", "agent", "source")))
_OPTIONS: Final = Fact._fields.index("options")
_LONG_TEXT: Final = 50
"""Without credit, the shape of a sentence of more characters is looked at only now and then."""
_CREDIT_FOR_PASSING: Final = 1 / 16
_MOST_CREDIT: Final = 100


class Template:
    """What one sentence added to a story, with the names of its entities left open.

    Attributes:
        rules: Their fields, but for the sentence number.
        wording: The other strings in the reading, which stay the same whatever the names.
    """

    __slots__ = ("_constants", "_facts", "_mentions", "_options", "_sorts", "rules", "wording")

    def __init__(self, scene: Scene, names: tuple[str, ...]) -> None:
        self._sorts = [scene.story.sorts[name] for name in names]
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
        return self, dict(zip(names, self._sorts)), facts  # noqa: B905  (a keyword would double its cost)

    def mentions(self, names: Iterable[str]) -> tuple[Mention, ...]:
        """Its mentions, with these names. They are made only if a later sentence needs its context."""
        values = (*names, *self._constants)
        return tuple([new(Mention, (pick(values), *more)) for pick, more in self._mentions])


Script = tuple[Template, dict[str, Sort], list[tuple[Any, ...]]]
"""The reading of one sentence: its template, its entities, and its facts' fields but for its number."""


Rehearse = Callable[[str, dict[str, Sort]], tuple[Scene, bool]]
"""Reads a sentence in a story that has only these entities, and tells whether it needed no more."""


class _Shape(NamedTuple):
    """What is known of a shape.

    Attributes:
        speller: None if its slots do more than name its entities.
        is_free: Whether it needs no context in an empty story.
        template: Its reading there, if that serves the whole shape.
        among: Otherwise, its reading in a story whose entities have these sorts; None stands for a new one.
    """

    speller: Speller | None
    is_free: bool
    template: Template | None
    among: dict[tuple[Sort | None, ...], Template | None]


class Shortcuts(dict[str, Script | None]):
    """The script for each text; None for a sentence that needs its context, or whose shape is new.

    Args:
        is_sequel: Tells the sentences that are sure to need their context, and so are not rehearsed.
    """

    def __init__(self, shapes: Shapes, rehearse: Rehearse, is_sequel: Callable[[str], object]) -> None:
        self._shapes, self._rehearse, self._is_sequel = shapes, rehearse, is_sequel
        self._first: dict[Hashable, str] = {}
        self._known: dict[Hashable, _Shape] = {}
        self._credit = 0.0
        """Rises when a template is used, and falls when a shape is new. Prose keeps it near 0."""

    def __missing__(self, text: str) -> Script | None:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        if self._credit < 1 and len(text) > _LONG_TEXT:
            self._credit += _CREDIT_FOR_PASSING
            return None
        shape, slots = self._shapes.split(text)
        known = self._known.get(shape) or self._learn(shape, text)
        if known is None:
            return None
        speller, is_free, template, _ = known
        script = None
        if template is not None and speller is not None:
            script = template.script(speller(slots))
            if self._credit < _MOST_CREDIT:
                self._credit += 1
        elif is_free:
            script = self.get(text) or _own_script(*self._rehearse(text, {}))
        self[text] = script
        return script

    def among(self, text: str, sorts: Mapping[str, Sort]) -> Script | None:
        """The script for a sentence that needs no more of its context than which of its entities are known.

        "Ola left the zorb" is one: it drops a thing, or departs from a place.
        """
        if text not in self:
            return None
        shape, slots = self._shapes.split(text)
        known = self._known.get(shape)
        if known is None or known.speller is None:
            return None
        names = known.speller(slots)
        cast = tuple(map(sorts.get, names))
        if cast not in known.among:
            given = {name: sorts[name] for name in names if name in sorts}
            scene, is_free = self._rehearse(text, given)
            found = scene.story.sorts
            is_free = is_free and found.keys() == set(names) and given.items() <= found.items()
            known.among[cast] = self._template(scene, names, slots) if is_free else None
        template = known.among[cast]
        return None if template is None else template.script(names)

    def _learn(self, shape: Hashable, text: str) -> _Shape | None:
        """Most shapes of prose never come again, so without credit one is rehearsed only at second sight."""
        if len(self._first) + len(self._known) > MOST_REMEMBERED:
            self._first.clear()
            self._known.clear()
        if shape is None:
            return None
        if shape not in self._first:
            self._credit = max(0.0, self._credit - 1)
            if self._credit < 1:
                self._first[shape] = text
                return None
        text = self._first.pop(shape, text)  # The first has been parsed already.
        if self._is_sequel(text):
            return self._known.setdefault(shape, _Shape(None, False, None, {}))
        scene, is_free = self._rehearse(text, {})
        names, slots = tuple(scene.story.sorts), self._shapes.split(text)[1]
        template = self._template(scene, names, slots) if is_free else None
        if template is None:
            self[text] = _own_script(scene, is_free)
        speller = self._shapes.speller(names, slots, ())
        self._known[shape] = known = _Shape(speller, is_free, template, {(None,) * len(names): None})
        return known

    def _template(self, scene: Scene, names: tuple[str, ...], slots: Slots) -> Template | None:
        """The template of a reading, if it serves every sentence of that shape."""
        template = Template(scene, names)
        return template if not scene.rules and self._shapes.speller(names, slots, template.wording) else None


def _own_script(scene: Scene, is_free: bool) -> Script | None:
    """The script for just the sentence that was rehearsed."""
    names = tuple(scene.story.sorts)
    return Template(scene, names).script(names) if is_free else None
