"""Requests and promises that the rest of their sentence says were met: "was told to stay, and obeyed"."""

from kg.language.grammar.syntax import Clause

_ASSENTING = ("obey", "agree", "comply", "oblige", "consent")
_PROPOSING = (
    "tell",
    "ask",
    "order",
    "beg",
    "promise",
    "swear",
    "vow",
    "propose",
    "suggest",
    "invite",
    "urge",
)
GUESS = "what was agreed to was done"


def is_met(clauses: list[Clause], clause: Clause) -> bool:
    """Whether what this clause asks for or promises is assented to by a later one."""
    if clause.verb not in _PROPOSING or clause not in clauses:
        return False
    return any(map(_assents, clauses[clauses.index(clause) + 1 :]))


def _assents(clause: Clause) -> bool:
    if clause.negated or clause.modal or clause.complements:
        return False
    keeps_word = clause.verb == "keep" and any(one.key in ("word", "promise") for one in clause.objects)
    does_so = clause.verb == "do" and not (clause.links or clause.particles)
    return keeps_word or ((clause.verb in _ASSENTING or does_so) and not clause.objects)
