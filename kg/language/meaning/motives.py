"""Why somebody did something, in a word or two."""

import re

from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import frame_of, is_abstract
from kg.language.grammar.syntax import COORDINATING, Clause, Phrase

_FETCHING = ("take", "seek", "buy", "carry")


def reason_for(scene: Scene, clauses: list[Clause], position: int) -> str:
    """The motive that the clauses beside this one give for it."""
    clause = clauses[position]
    if len(clauses) == 1 or clause.link not in COORDINATING:
        return ""
    if any(
        inner.link == "to" and frame_of(inner, scene.lexicon).kind in _FETCHING
        for inner in clause.complements
    ):
        # What somebody goes to fetch is a nearer reason than what made them want it.
        return ""
    after = clauses[position + 1] if position + 1 < len(clauses) else None
    before = clauses[position - 1] if position else None
    if after is not None and after.link in ("because", "since", "as") and not after.fronted:
        return motive_in(scene, after, True)
    if before is not None and (
        clause.link == "so" or (before.fronted and before.link in ("because", "since", "as"))
    ):
        return motive_in(scene, before, True)
    if (
        after is not None
        and after.link == "but"
        and frame_of(clause, scene.lexicon).kind in ("seek", "intend")
    ):
        return motive_in(scene, after, True)
    if after is not None and after.link == "so that" and after.words:
        return " ".join(word.text for word in after.words)
    if before is not None and not before.verb and before.skipped and position == 1:
        # "Hungry after the match, Kit made for the canteen."
        opening = scene.discourse.analyser.tokenise(before.skipped)[0]
        return opening.key if opening.adjective else ""
    first = clauses[0]
    if (
        position > 1
        and first.link == "participle"
        and first.subject is clause.subject
        and (motive := motive_in(scene, first, False))
    ):
        return motive
    if (
        before is not None
        and before.subject is clause.subject
        and (clause.link == "and" or before.link == "participle")
    ):
        return motive_in(scene, before, False)
    return ""


def motive_in(scene: Scene, clause: Clause, causal: bool) -> str:
    """A state or a want, in a word or two: "hungry", "spanner"."""
    kind = frame_of(clause, scene.lexicon).kind
    if (
        clause.qualities
        and not clause.negated
        and kind in ("be", "seem", "take")
        and not clause.qualities[0].degree
    ):
        return (
            clause.qualities[0].text.lower()
            if not clause.qualities[0].preposition
            else clause.qualities[0].text
        )
    if kind == "be" and (sought := clause.find("after")) is not None and not sought.determiner:
        return sought.text
    wanted = next(iter(clause.objects), None) or clause.find("for")
    if (
        wanted is not None
        and wanted.form != "pronoun"
        and (kind == "seek" or (causal and clause.verb in ("forget", "leave")))
    ):
        return " and ".join(part.text for part in wanted.members)
    if (
        kind == "have"
        and wanted is not None
        and wanted.words
        and not clause.negated
        and not clause.complements
    ):
        if wanted.noun == "abstract":
            return wanted.key
        if causal and wanted.determiner in ("a", "an", ""):
            return wanted.text
    if clause.complements and kind in ("seek", "intend", "have", "know"):
        return purpose_of(scene, clause) or motive_in(scene, clause.complements[0], causal)
    if not causal or not clause.words or clause.words[-1].tag == "auxiliary":
        return ""
    subject = clause.subject
    is_doer = subject is None or subject.form == "pronoun" or (subject.form == "name" and not clause.link)
    if is_doer and not clause.negated:
        is_state = clause.passive or not (clause.objects or clause.links or clause.particles)
        return clause.words[-1].text if is_state else " ".join(word.text for word in clause.words)
    return _as_told(scene, clause)


def _as_told(scene: Scene, clause: Clause) -> str:
    """A clause in the story's own words: "the bus had broken down"."""
    told = scene.story.sentences.get(scene.number, "")
    head = re.escape(clause.words[-1].text)
    found = re.search(rf"\b(?:because|since|as) ([^,;]*\b{head})", told, re.IGNORECASE)
    found = found or re.search(rf"([^,;]*\b{head}),? so\b", told)
    return found[1].strip().replace(",", "") if found else ""


def purpose_of(scene: Scene, clause: Clause) -> str:
    """What somebody goes for: "to fetch a blanket", "for some logs"."""
    cause = clause.find("because of") or next(
        (one for one in [clause.find("out of")] if one and is_abstract(one)), None
    )
    if cause is not None:
        return cause.text
    acts = frame_of(clause, scene.lexicon).kind not in (
        "be",
        "seem",
        "say",
        "know",
        "seek",
        "intend",
        "fail",
        "manage",
        "have",
    )
    for inner in clause.complements:
        if inner.link == "because":
            return motive_in(scene, inner, True)
        if inner.link == "to" and acts:
            wanted = next(iter(inner.objects), None) or inner.find("for")
            if wanted is not None and frame_of(inner, scene.lexicon).kind in _FETCHING:
                return _wanted(scene, wanted)
            return " ".join(word.text for word in inner.words)
    wanted = clause.find("in search of") or (
        clause.find("for") if acts and any(link.preposition == "for" for link in clause.links[1:]) else None
    )
    return _wanted(scene, wanted) if wanted is not None and wanted.key != "reason" else ""


def _wanted(scene: Scene, phrase: Phrase) -> str:
    if phrase.form == "pronoun":
        return " and ".join(resolve(scene, phrase, "thing", "movable"))
    return " and ".join(
        part.text + (f" of {part.of.text}" if part.of and part.of.words else "") for part in phrase.members
    )
