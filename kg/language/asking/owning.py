"""Whose a thing is taken to be, where the story names no owner."""

from kg.compounds import Among, Assuming, Exists, Merged, Otherwise
from kg.facts import BELONGS_TO, IN
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Phrase
from kg.questions import Event, Question, WhoDid, WhoHas, WhoOwns


def ownership(scene: Scene, question: WhoOwns) -> Question:
    """The question, falling back on who lent the thing, was made a present of it, or made it."""
    thing, verbs = question.subject, scene.lexicon.verbs
    told = [fact for fact in scene.lately() if thing in fact[:3:2] and not fact.negated]
    if question.when != "now" or any(fact.relation == BELONGS_TO for fact in told):
        return question
    moves = [fact for fact in told if fact.action in ("give", "send", "sell")]
    made = [fact for fact in told if verbs.get(fact.relation) == "make"]
    if moves and verbs.get(moves[0].verb) == "lend" and moves[0].source is not None:
        owner, guess = WhoDid(Event(thing, IN, verb=moves[0].verb), "source", "first"), "lends"
    elif moves and made and all(fact.verb in scene.lexicon.classes["gift verb"] for fact in moves):
        owner, guess = WhoDid(Event(thing, IN, actions=("give", "send")), "object"), "is given"
    elif made and not moves:
        owner, guess = WhoDid(Event(relation=made[0].relation, object=thing), "subject"), "makes"
    else:
        return question
    found = owner if question.owner is None else Exists(Among(owner, (question.owner,)))
    return Otherwise((question, Assuming(found, f"whoever {guess} a thing owns it")))


def havers(scene: Scene, theme: Phrase | None) -> Question | None:
    """Who has "a pen", where the story has several pens, or "a cat", which is owned and not held."""
    if theme is None or theme.form != "noun" or theme.determiner not in ("a", "an"):
        return None
    scene.discourse.consulted = True
    words = {word.lemma for word in theme.words}
    alike = [one for one in reversed(scene.cast.alike(theme.key)) if words <= one.words and not one.counted]
    pets = [one.name for one in alike if one.noun == "animal" and one.name in scene.discourse.world.owners]
    if len(alike) < 2 and not pets:
        return None
    return Merged(tuple(WhoOwns(one.name) if one.name in pets else WhoHas(one.name) for one in alike))
