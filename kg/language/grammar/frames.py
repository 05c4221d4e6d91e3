"""A clause as who does what to whom, whatever its voice, and the class of its verb."""

from typing import NamedTuple

from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.text.lexicon import Lexicon

INSIDE = ("in", "inside", "on", "at", "within", "under", "behind", "among")
"""Prepositions that give a container, a support or a place."""
TOWARD = ("to", "into", "onto", "toward")
TAKEN_TO = "taken to"
"""The relation between what is carried or led and where to. It records the errand, and places nothing."""
FROM = ("from", "out of", "off")


class Frame(NamedTuple):
    """The parts of a clause, as in the active voice.

    Attributes:
        kind: The lexicon's class for the verb with its particle; "be" for the copula, "" if it is unknown.
        objects: The indirect object, if there is one, then the direct object.
    """

    clause: Clause
    kind: str
    agent: Phrase | None
    objects: tuple[Phrase, ...]

    @property
    def theme(self) -> Phrase | None:
        """The direct object."""
        return self.objects[-1] if self.objects else None

    def links(self, *prepositions: str) -> list[Link]:
        """The links with these prepositions, but for those whose object is an abstract noun."""
        return [
            link
            for link in self.clause.links
            if link.preposition in prepositions and link.object is not None and not is_abstract(link.object)
        ]


def frame_of(clause: Clause, lexicon: Lexicon) -> Frame:
    """The frame of a clause."""
    verb, verbs = clause.verb, lexicon.verbs
    kind = "be" if verb == "be" else verbs.get(verb, "")
    objects = clause.objects
    for particle in clause.particles:
        phrasal = verbs.get(f"{verb} {particle}")
        if phrasal and not (
            phrasal in ("go", "stay") and (objects or clause.passive) and kind not in ("go", "stay")
        ):
            kind = phrasal
            break
    else:
        if not objects and clause.links and not clause.passive:
            phrasal = verbs.get(f"{verb} {clause.links[0].preposition}", "")
            kind = (
                phrasal
                if phrasal in ("go", "seek", "intend", "other", "buy") or (verb == "part" and phrasal)
                else kind
            )
            objects = (
                tuple(filter(None, [clause.links[0].object]))
                if phrasal in ("buy", "give") and kind == phrasal
                else objects
            )
    if not clause.passive or clause.subject is None:
        return Frame(clause, kind, clause.subject, objects)
    return Frame(clause, kind, clause.find("by"), (clause.subject, *objects))


def has_members(phrase: Phrase) -> bool:
    """Whether being "in" this is belonging to it, and not being inside it."""
    return phrase.key == "club" or (phrase.noun == "group" and phrase.key not in ("party", "crowd"))


def is_compound_place(phrase: Phrase) -> bool:
    """Whether it is like "the hen run" or "the fire escape", whose last word alone is no place."""
    compound = len(phrase.words) > 1 and phrase.words[-2].noun and not phrase.words[-2].temporal
    heads = ("run", "escape", "walk", "exchange", "point") if phrase.determiner == "the" else ()
    return bool(compound) and phrase.key in (*heads, "control")


def is_document(phrase: Phrase) -> bool:
    """Whether it is like "the seating plan", which is a piece of paper though a plan is not."""
    is_compound = len(phrase.words) > 1 and not phrase.words[-2].adjective
    return is_compound and phrase.key in ("plan", "order", "statement", "schedule", "account")


def is_abstract(phrase: Phrase) -> bool:
    """Whether the phrase is for nothing that has a place: "a nap", "trouble"."""
    if phrase.noun != "abstract" or is_compound_place(phrase) or is_document(phrase):
        return False
    body = phrase.owner is not None and phrase.key in BODY
    return not body and not (
        phrase.of is not None and phrase.of.form in ("noun", "name") and not is_abstract(phrase.of)
    )


BODY = frozenset(
    [
        *("hand", "arm", "shoulder", "back", "lap", "head", "neck", "finger", "mouth", "beak", "paw"),
        *("care", "side", "possession", "wrist"),
    ]
)
"""What is "in Ola's hand" or "on her back" is with Ola."""
