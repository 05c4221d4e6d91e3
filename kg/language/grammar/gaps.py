"""Where a clause lacks the phrase that was moved to its front, as in a relative clause or a question."""

from kg.language.grammar.governed import GovernedParser
from kg.language.grammar.names import is_being
from kg.language.grammar.syntax import Clause, Link, Phrase, Quality

INTRANSITIVE = ("go", "ride", "stay", "belong", "seem")


class GapParser(GovernedParser):
    """Tells whether a clause lacks a phrase.

    Attributes:
        gap_depth: The depth of a clause whose object has come before its verb, so that "on" in "which she put
            on the table" is no particle; -1 outside one.
    """

    gap_depth = -1

    def needs_object(self, clause: Clause) -> bool:
        """Whether the verb seldom stands with no object."""
        return clause.verb in self.usage["needs object"] and not clause.passive

    def has_gap(self, clause: Clause, *, strict: bool) -> bool:
        """Whether the clause has room for one more phrase or, if `strict`, plainly lacks one."""
        clause = _gap_holder(clause)
        if open_slot(clause) or _ends_in_preposition(clause):
            return True
        kind = self.verb_class(clause.verb)
        if clause.objects:
            given = (
                kind in ("give", "lend", "send", "sell", "buy") or clause.verb in self.usage["two objects"]
            )
            first = clause.objects[0]
            person = is_being(first) or (first.form == "pronoun" and first.key != "it")
            return len(clause.objects) == 1 and given and person and not clause.find("to")
        if clause.passive:
            return kind in ("give", "lend", "send", "sell") and not clause.find("to")
        if clause.verb == "be":
            return not (strict or clause.links or clause.qualities or clause.adverbs)
        if strict:
            placed = kind in ("put", "leave") and bool(clause.links) and clause.perfect
            return (
                self.needs_object(clause)
                or placed
                or kind in ("give", "lend", "sell", "buy", "carry", "make")
            )
        return kind not in INTRANSITIVE or (kind == "ride" and not clause.find("to"))


def fill_gap(clause: Clause, filler: Phrase) -> None:
    """Put a relative's noun, or a question's "what", where the clause lacks a phrase."""
    clause = _gap_holder(clause)
    slot = open_slot(clause)
    if slot is not None:
        slot.object = filler
    elif _ends_in_preposition(clause):
        clause.links += (Link(clause.particles[-1], filler),)
    else:
        clause.objects += (filler,)
        if clause.verb in ("find", "leave", "see", "spot", "keep") and len(clause.objects) == 1:
            # In "which she found hanging there", it is not she who hung.
            for inner in clause.complements:
                inner.subject = filler if inner.link == "participle" and not inner.objects else inner.subject


def _gap_holder(clause: Clause) -> Clause:
    """The clause, or the one that it governs, where a phrase would be missing."""
    while clause.complements and not open_slot(clause):
        inner = next((inner for inner in reversed(clause.complements) if inner.link in ("to", "that")), None)
        if inner is None or (inner.objects and not open_slot(inner)):
            break
        if clause.links and not clause.objects and clause.verb != "go":
            break
        clause = inner
    return clause


def _ends_in_preposition(clause: Clause) -> bool:
    return clause.particles[-1:] in (("in",), ("on",), ("inside",)) and (
        bool(clause.objects) or clause.verb == "be" or clause.passive
    )


def open_slot(clause: Clause) -> Link | Quality | None:
    """The preposition that has no object, if there is one."""
    for quality in clause.qualities:
        if quality.preposition and quality.object is None:
            return quality
    return next(
        (
            link
            for link in reversed(clause.links)
            if link.object is None and link.preposition not in ("via", "since")
        ),
        None,
    )
