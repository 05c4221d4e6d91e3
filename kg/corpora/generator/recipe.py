"""`Recipe`: all the choices that fix a set of stories."""

from dataclasses import dataclass

from kg.corpora.generator.kinds import BABI, BY_NAME, Kind, Riddle
from kg.corpora.generator.words import Vocabulary
from kg.errors import LimitExceeded, StoryKGError

KINDS = (*BY_NAME, "babi")
"""The names of the kinds. The first 20 also go by their numbers, and "babi" is each of those in turn."""

_RANGES = {
    "length": (1, 10_000_000),
    "questions": (0, 1_000_000),
    "hops": (1, 100_000),
    "entities": (7, 1_000_000),
}
# A question's support has a sentence for each hop, and a story is held in memory.
_MOST_SUPPORT = 50_000_000


@dataclass(frozen=True, slots=True)
class Recipe:
    """What stories to make. A number that is None is the usual one for the kind.

    Attributes:
        kind: One of `KINDS`, or the number of a bAbI task.
        length, questions: How many statements and questions each story has.
        hops: How many links a question spans: steps, ties of kinship or rules.
        entities: How many people, places and things there are, where people move about.
        vocabulary: "usual", "invented", or lists of words such as `read_vocabulary` gives.
        unanswerable: The chance that a question's label is "unknown".
        interleave: Whether questions may come along the way; else all come at the end.

    Raises:
        StoryKGError: If a choice is out of range, or means nothing to the kind.
    """

    kind: str | int = "mixture"
    seed: int = 0
    length: int | None = None
    questions: int | None = None
    hops: int | None = None
    entities: int | None = None
    vocabulary: str | Vocabulary = "usual"
    unanswerable: float = 0.0
    interleave: bool = True

    def __post_init__(self) -> None:
        kinds = self.kinds
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and value < least:
                raise StoryKGError(f"{name} must be at least {least}, not {value}")
            if value is not None and value > most:
                raise LimitExceeded(f"{name} can be at most {most:,}, not {value:,}")
        if (self.hops or 0) * (self.questions or 0) > _MOST_SUPPORT:
            raise LimitExceeded(f"hops times questions can be at most {_MOST_SUPPORT:,}")
        if not 0 <= self.unanswerable <= 1:
            raise StoryKGError(f"unanswerable is a share from 0 to 1, not {self.unanswerable}")
        if isinstance(self.vocabulary, str) and self.vocabulary not in ("usual", "invented"):
            raise StoryKGError(f"no vocabulary is called {self.vocabulary!r}; choose usual or invented")
        if self.hops and not any(riddle.hops for kind in kinds for riddle in kind.riddles):
            chained = [name for name, kind in BY_NAME.items() if any(r.hops for r in kind.riddles)]
            raise StoryKGError(f"hops can be chosen only for {', '.join(chained)}")
        if self.entities and not any(kind.action for kind in kinds):
            raise StoryKGError(f"in {kinds[0].name} stories the length sets the number of entities")
        for kind in kinds:
            if self.length and self.length < (least := self._least_length(kind)):
                raise StoryKGError(f"these {kind.name} stories need a length of at least {least}")

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds that the stories have in turn."""
        name = str(self.kind).lower()
        if name == "babi":
            return BABI
        for number, kind in enumerate(BY_NAME.values(), 1):
            if name == kind.name or (name == str(number) and number <= len(BABI)):
                return (kind,)
        raise StoryKGError(f"no kind is called {name!r}; choose 1 to {len(BABI)}, or {', '.join(KINDS)}")

    @property
    def reading(self) -> str:
        """The reading under which the labels are true."""
        return self.kinds[0].reading

    @property
    def cost(self) -> int:
        """Roughly how much work a story is, in lines: a guide to the size of a batch."""
        return max(map(self.length_of, self.kinds)) + (self.questions or 0) + (self.entities or 0)

    def hops_of(self, riddle: Riddle) -> int:
        """How many hops this puzzle gets."""
        return riddle.hops and (self.hops or riddle.hops)

    def least_size(self, riddle: Riddle) -> int:
        """The fewest sentences in which this puzzle can be told."""
        return riddle.least + self.hops_of(riddle) + (self.unanswerable > 0)

    def length_of(self, kind: Kind) -> int:
        """How many statements a story of this kind gets. More hops do not crowd out the other sentences."""
        more_hops = sum(max(0, self.hops_of(riddle) - riddle.hops) for riddle in kind.riddles)
        return self.length or max(
            kind.length + more_hops * (2 if kind.action else 1), self._least_length(kind)
        )

    def _least_length(self, kind: Kind) -> int:
        return 1 if kind.action else self.least_size(kind.riddles[0])
