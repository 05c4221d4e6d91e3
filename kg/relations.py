"""The relations of space, comparison and kinship, whose meaning is built in."""

from typing import Final

COMPASS: Final = {
    "north of": (0, 1),
    "north-east of": (1, 1),
    "east of": (1, 0),
    "south-east of": (1, -1),
    "south of": (0, -1),
    "south-west of": (-1, -1),
    "west of": (-1, 0),
    "north-west of": (-1, 1),
}
PICTURE: Final = {
    "above": (0, 1),
    "upper-right of": (1, 1),
    "right of": (1, 0),
    "lower-right of": (1, -1),
    "below": (0, -1),
    "lower-left of": (-1, -1),
    "left of": (-1, 0),
    "upper-left of": (-1, 1),
}
OVERLAP: Final = "at the same place as"
DIRECTIONS: Final = {**COMPASS, **PICTURE, OVERLAP: (0, 0)}
"""Where the subject lies from the object, as (east, north). Maps and pictures share one plane."""

SAME_ROW: Final = "in a row with"
SAME_COLUMN: Final = "in a column with"

KIN_SUFFIX: Final = " of"
"""A kin relation is its plain word and this suffix: `Fact("Una", "great-aunt of", "Lea")`.

The words are mother, father, parent; daughter, son, child; sister, brother, sibling; wife, husband, spouse;
aunt, uncle, niece, nephew and cousin; with grand, great- and -in-law where English has them.
"""


def is_comparison(relation: str) -> bool:
    """Whether this is a strict order such as "taller than" or "more expensive than".

    Each scale has one relation: the reader turns "A is shorter than B" into "B taller than A", and
    "A fits in B" into "B bigger than A". Negated, it means "at most as"; a tie is two negated facts.
    """
    return relation.endswith(" than")
