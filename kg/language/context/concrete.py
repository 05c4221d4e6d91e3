"""Abstract nouns that a story uses for things: the score that is lent, the flights that are compared."""

from dataclasses import replace

from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Clause, Phrase, with_phrase

_PHYSICAL = ("lend", "borrow", "pack", "stow", "wrap", "hand", "post", "photocopy", "mislay")


def make_concrete(scene: Scene, clause: Clause) -> Clause:
    """The clause, with each such noun classed as a thing."""
    for phrase in clause.phrases():
        is_particular = phrase.determiner in ("the", "a", "an") or phrase.owner is not None
        if (
            phrase.noun == "abstract"
            and is_particular
            and not phrase.clauses
            and _is_thing(scene, clause, phrase)
        ):
            # From here on the noun is not read as it would be in another story.
            scene.discourse.consulted, scene.discourse.plain = True, scene.discourse.plain and scene.asking
            words = (*phrase.words[:-1], phrase.words[-1].but(noun="thing"))
            clause = with_phrase(clause, phrase, replace(phrase, words=words))
    return clause


def _is_thing(scene: Scene, clause: Clause, phrase: Phrase) -> bool:
    if (
        phrase in clause.objects[-1:]
        and clause.verb in _PHYSICAL
        and phrase.key not in ("hand", "ear", "way")
    ):
        return True
    compared = [quality.object for quality in clause.qualities if quality.degree and quality.object]
    is_told_apart = (
        len(phrase.words) > 1
        or bool(phrase.links)
        or (phrase.owner is not None and phrase.owner.form == "name")
    )
    if compared and phrase in (clause.subject, *compared) and is_told_apart:
        return True
    if phrase.determiner != "the" and not (phrase.owner and compared):
        return False
    things = [entity for entity in scene.cast.alike(phrase.key) if entity.noun == "thing"]
    for entity in things:
        scene.note(entity.name, (entity.sentence,))
    return bool(things)
