"""Questions that need no context, kept so that one of a known shape is not parsed again.

If reading a question consulted nothing, it holds in any story where its entities have the same sorts.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from operator import itemgetter
from typing import Any

from kg.facts import Sort
from kg.language.shapes import MOST_REMEMBERED, Shapes, Speller
from kg.questions import Question

Builder = Callable[[Sequence[str]], Any]
"""Makes a question, or a part of one, from the names of its entities."""


class QuestionShortcuts:
    """The questions read so far, by their text and by their shape."""

    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self._by_text: dict[str, tuple[Question, Sequence[str], list[Sort | None]]] = {}
        self._by_shape: dict[Hashable, tuple[Speller, dict[tuple[Sort | None, ...], Builder]]] = {}

    def find(self, text: str, sorts: Mapping[str, Sort]) -> Question | None:
        """What the text asks in a story with these entities, if that is known."""
        known = self._by_text.get(text)
        if known is not None and [*map(sorts.get, known[1])] == known[2]:
            return known[0]
        shape, slots = self._shapes.split(text)
        if shape not in self._by_shape:
            return None
        speller, builders = self._by_shape[shape]
        names = speller(slots)
        build = builders.get(tuple(map(sorts.get, names)))
        return None if build is None else self._keep(text, build(names), names, sorts)

    def learn(self, text: str, question: Question, names: Sequence[str], sorts: Mapping[str, Sort]) -> None:
        """Keep a reading that consulted nothing, given the entities that the text spells out."""
        self._keep(text, question, names, sorts)
        shape, slots = self._shapes.split(text)
        wording: list[str] = []
        build = _builder(question, names, wording)
        if shape is None or not slots or build is None:
            return
        if speller := self._shapes.speller(names, slots, wording):
            speller, builders = self._by_shape.setdefault(shape, (speller, {}))
            if speller(slots) == tuple(names):
                builders[tuple(map(sorts.get, names))] = build

    def _keep(
        self, text: str, question: Question, names: Sequence[str], sorts: Mapping[str, Sort]
    ) -> Question:
        if len(self._by_text) > MOST_REMEMBERED:
            self._by_text.clear()
            self._by_shape.clear()
        self._by_text[text] = question, names, [*map(sorts.get, names)]
        return question


def _builder(value: Any, names: Sequence[str], wording: list[str]) -> Builder | None:
    """How to make the value again with other names; None if it has none. Its other strings join `wording`."""
    if isinstance(value, str):
        if value in names:
            return itemgetter(names.index(value))
        wording.append(value)
        return None
    if is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, tuple | frozenset):
        parts = list(value)
    else:
        return None
    builders = [(at, found) for at, part in enumerate(parts) if (found := _builder(part, names, wording))]
    kind: Any = type(value)

    def build(names: Sequence[str]) -> Any:
        made = parts.copy()
        for at, part in builders:
            made[at] = part(names)
        return kind(made) if kind in (tuple, frozenset) else kind(*made)

    return build if builders else None
