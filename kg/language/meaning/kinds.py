"""Whether the subject of a clause is a whole kind, as in "Wolves howl" and "All senators were citizens"."""

from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, TOWARD, frame_of
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.text.morphology import BASE, PAST, THIRD

UNIVERSAL = ("all", "every", "each", "any", "no")
ANYONE = {"everyone": "person", "anyone": "person", "nobody": "person", "someone": "person"}
ANYTHING = ("everything", "anything", "nothing", "something")


def quantified(phrase: Phrase) -> Phrase:
    """The phrase that says what is quantified over: "the hats" in "none of the hats"."""
    return (
        phrase.of
        if (not phrase.words or phrase.key == "none") and phrase.of is not None and phrase.of.form == "noun"
        else phrase
    )


def held_then(scene: Scene, clause: Clause, subject: Phrase) -> bool:
    """Whether a clause in the past tense gives a rule of that time: "All senators were citizens"."""
    inner = quantified(subject)
    universal = (
        subject.determiner in UNIVERSAL or subject.key == "none" or (subject.key == "anyone" and inner.links)
    )
    stative = (clause.verb in ("be", "have", "wear") or clause.modal or clause.passive) and not clause.times
    if not (universal and stative and inner.words) or inner.owner or clause.find(*INSIDE, *TOWARD):
        return False
    if (
        any(quality.degree for quality in clause.qualities)
        or clause.modal == "would"
        or inner.noun == "abstract"
    ):
        return False
    scene.discourse.consulted = True
    return not scene.cast.alike(inner.key) and (
        inner.noun in ("person", "animal", "") or inner.form == "pronoun"
    )


def is_kind(scene: Scene, phrase: Phrase, clause: Clause) -> bool:
    described = bool(phrase.links or phrase.clauses)
    kind = frame_of(clause, scene.lexicon).kind
    located = (
        kind in ("be", "stay")
        and any(link.preposition in INSIDE for link in clause.links)
        and not clause.objects
    )
    happens = not clause.modal and (
        located or kind in ("go", "take", "give", "put", "drop", "leave", "enter", "carry")
    )
    if any(quality.degree for quality in clause.qualities) and (
        phrase.key in ("nobody", "nothing") or phrase.determiner == "no"
    ):
        return False
    if phrase.form == "name" or (
        phrase.determiner in ("the", "most") and phrase.plural and not phrase.number
    ):
        return not happens and _names_a_kind(scene, phrase, clause)
    if phrase.key == "none" and phrase.of is not None and phrase.of.form == "noun" and not located:
        scene.discourse.consulted = True
        return phrase.of.plural and not phrase.of.number and not scene.cast.alike(phrase.of.key)
    if phrase.form == "pronoun" and phrase.key != "none":
        if phrase.key == "they":
            return scene.kind is not None or kind_before(scene) is not None
        sweeping = phrase.key in ANYONE or phrase.key in ANYTHING
        if any(other.key == "it" and inner.past for inner in phrase.clauses for other in inner.objects):
            return False
        idle = phrase.key in ("nobody", "nothing") and not described and kind != "be" and not clause.objects
        return (
            sweeping
            and not idle
            and not phrase.key.startswith("some")
            and (described or phrase.key[:3] == "any" or not (happens or kind == "have"))
        )
    if (
        phrase.of is not None
        and phrase.of.key == "them"
        and (phrase.determiner or phrase.key) in (*UNIVERSAL, "none")
    ):
        return scene.kind is not None or kind_before(scene) is not None
    ours = phrase.determiner == "all" and phrase.owner is not None and phrase.owner.key == "our"
    if ours and phrase.words and not happens:
        return True
    if phrase.form != "noun" or phrase.owner is not None or phrase.number:
        return False
    if phrase.determiner == "those" and described and not phrase.words:
        return True
    if phrase.determiner in UNIVERSAL and quantified(phrase).words and quantified(phrase).owner is None:
        return (
            kind not in ("go", "leave", "enter")
            or not happens
            or described
            or bool(quantified(phrase).links)
            or len(phrase.words) > 1
            or phrase.determiner == "no"
        )
    if any(quality.degree for quality in clause.qualities) or any(link.heading for link in clause.links):
        return False
    if phrase.determiner in ("a", "an") and phrase.alias is None:
        timeless = (
            kind == "be"
            or bool(clause.modal)
            or clause.negated
            or described
            or (kind in ("have", "consume") and phrase.noun != "person")
        )
        return (
            timeless
            and not located
            and bool(phrase.words)
            and not any(other.form == "name" or other.kin for other in clause.objects)
        )
    return not phrase.determiner and phrase.plural and not (located and phrase.noun in ("thing", "container"))


def _names_a_kind(scene: Scene, phrase: Phrase, clause: Clause) -> bool:
    """Whether "Indian Runners", "most dogs" or "the surveyors" is a kind, and not a few in the story."""
    if not phrase.words or any(quality.degree for quality in clause.qualities):
        return False
    if phrase.determiner == "most":
        return True
    if phrase.form == "name" and (clause.subject is not phrase or not phrase.words[-1].plural):
        return False
    scene.discourse.consulted = True
    rules = scene.rules or scene.story.rules[-1:]
    follows_rule = bool(rules) and scene.number - rules[-1].sentence < 2
    if phrase.form == "name":
        if phrase.text in scene.cast or phrase.words[-1].first_name:
            return False
        likened = any(link.preposition == "like" for link in (*phrase.links, *clause.links))
        return likened or (follows_rule if clause.modal else _takes_plural_verb(scene, phrase))
    whole = follows_rule or "all" in clause.adverbs or any(word.key == "all" for word in clause.words[:2])
    return whole and not any(link.heading for link in clause.links) and not scene.cast.alike(phrase.key)


def _takes_plural_verb(scene: Scene, phrase: Phrase) -> bool:
    words = scene.discourse.analyser.statement(scene.story.sentences.get(scene.number, "")).words
    after = words[words.index(phrase.words[-1]) + 1 :] if phrase.words[-1] in words else []
    verb = next(
        (word for word in after if word.tag == "auxiliary" or (word.known_verb and not word.tag)), None
    )
    return verb is not None and (verb.key == "are" or verb.forms & (BASE | THIRD | PAST) == BASE)


def kind_before(scene: Scene) -> Phrase | None:
    """The kind that the sentence before stated a rule about, for "they" to point to."""
    scene.discourse.consulted = True
    rules, recent = scene.story.rules, scene.discourse.recent
    if not (rules and recent and rules[-1].sentence == recent[-1][0]):
        return None
    clauses = scene.discourse.analyser.statement(scene.story.sentences.get(rules[-1].sentence, "")).clauses
    subject = clauses[0].subject if clauses else None
    return subject if subject is not None and subject.form != "pronoun" else None
