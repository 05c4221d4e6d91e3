"""A story as of one point in its telling, under one reading."""

from typing import Any, Literal

from kg.graph import StoryGraph
from kg.primitives import Match
from kg.program import Program
from kg.questions import Event, Role
from kg.readings import Reading
from kg.rules import Rule
from kg.tuples import new


class Scene:
    """What a plan may use: the first `end` facts in time order, and the rules told by then.

    Attributes:
        brief: Skip alternatives that take extra work to find.
        alone: Too few plans run beside this one to fill a batch, so it pays to ask for more than is needed.
        programs: Its rules as clauses, for each set of extra rules. Scenes with the same rules share it.
        shared: What the plans of this scene have prepared for one another.
    """

    __slots__ = (
        "alone",
        "brief",
        "end",
        "facts",
        "programs",
        "reading",
        "rule_count",
        "shared",
        "sorts",
        "story",
        "timeline",
    )

    def __init__(
        self,
        story: StoryGraph,
        reading: Reading,
        facts: int | None = None,
        rules: int | None = None,
        brief: bool = False,
    ) -> None:
        self.story, self.reading, self.brief = story, reading, brief
        self.end = len(story.facts) if facts is None else facts
        self.rule_count = len(story.rules) if rules is None else rules
        self.timeline = story.timeline(self.end)
        self.facts, self.sorts = self.timeline.facts, story.sorts
        self.alone = False
        self.programs: dict[tuple[Rule, ...], Program] = {}
        self.shared: dict[object, Any] = {}

    def match(
        self,
        event: Event,
        want: Role = "subject",
        start: int = 0,
        end: int | None = None,
        among: Literal["facts", "placings", "standing"] = "facts",
        pick: Literal["all", "first", "last"] = "all",
    ) -> Match:
        """A `Match` request, by default over all the scene's facts."""
        return new(Match, (self.timeline, event, want, start, self.end if end is None else end, among, pick))

    def is_place(self, name: str | None) -> bool:
        """Whether the entity is a place."""
        return name is not None and self.sorts.get(name) == "place"

    def is_person(self, name: str | None) -> bool:
        """Whether the entity is someone who acts."""
        return name is not None and self.sorts.get(name) == "person"
