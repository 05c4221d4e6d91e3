"""Questions in English to `kg.questions`: who, what, which, whose, how many and why."""

from dataclasses import replace

from kg.errors import UnreadableQuestion
from kg.facts import IN, IS_A
from kg.language.asking.compounds import read_compound
from kg.language.asking.event_patterns import HANDLING, MOVING, event_of, located, name, names
from kg.language.asking.holdings import holding, whereabouts
from kg.language.asking.where import is_route, route, where
from kg.language.asking.whether import is_ruled, subject_term, whether
from kg.language.context.reference import owners_of, resolve
from kg.language.context.scales import scale_of
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TOWARD, Frame, frame_of
from kg.language.grammar.headings import combine, relation_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase, Quality
from kg.language.meaning.atoms import atoms_of
from kg.language.meaning.comparisons import LATER, RACING
from kg.questions import (
    Around,
    Attribute,
    Bearing,
    Between,
    Compare,
    Event,
    Extreme,
    Feature,
    Fill,
    Kinship,
    Neighbour,
    OwnerOf,
    Question,
    Relative,
    WhenDid,
    WhoDid,
    WhoHas,
    Why,
)
from kg.rules import Atom, X

_RELATION = ("relation", "relationship", "relative", "position", "location")


def read_question(scene: Scene, text: str) -> Question:
    """What the text asks.

    Raises:
        UnreadableQuestion: With the cause.
    """
    asked = scene.discourse.analyser.question(text)
    if asked is None or not asked.clause.verb:
        raise UnreadableQuestion("no question was found in it: it needs a subject and a verb")
    for other in asked.rest:
        if not other.verb and not is_route(asked):
            raise UnreadableQuestion(f"the question could not be read from '{other.skipped[:60]}' on")
    scene.clause = asked.clause
    return read_compound(scene, asked, _simple)


def _simple(scene: Scene, asked: Interrogative) -> Question:
    clause = scene.clause = asked.clause
    frame = frame_of(clause, scene.lexicon)
    if is_route(asked) and asked.asks:
        return route(scene, asked)
    if not asked.asks:
        return whether(scene, asked, frame)
    if asked.asks == "where" and is_ruled(scene, clause) and not clause.objects:
        term, generic = subject_term(scene, clause)
        verb = f"{clause.modal} {clause.verb}" if clause.modal else clause.verb
        return Fill(Atom(term, f"{verb} in", X), generic)
    if asked.asks == "where":
        return where(scene, asked, frame)
    gap = asked.gap
    assert gap is not None
    if asked.asks == "when" or (
        gap.key in ("time", "day", "month", "year", "date") and asked.asks in ("what", "which")
    ):
        links = tuple(link for link in clause.links if link.object is not gap)
        timeless = replace(
            clause, links=links, objects=tuple(other for other in clause.objects if other is not gap)
        )
        return WhenDid(event_of(scene, timeless)[0])
    makes = frame.kind in ("make", "own", "have", "carry") and clause.subject is gap
    if (asked.asks == "whose" and clause.subject is gap and gap.words) or (
        makes and (_superlative(clause) or any(q.degree == "most" for q in clause.qualities))
    ):
        inner = (
            _ranking(scene, asked, frame, gap)
            or _layout(scene, asked, frame, gap)
            or whereabouts(scene, asked, frame, gap)
        )
        if inner is not None:
            return OwnerOf(inner)
    if is_ruled(scene, clause):
        return (
            _attribute(scene, asked, frame, gap)
            or _fill(scene, asked, frame, gap)
            or whether(scene, asked, frame)
        )
    for reader in (_why, _relationship, _attribute, _ranking, _layout, holding, whereabouts, _deed, _fill):
        if (question := reader(scene, asked, frame, gap)) is not None:
            return question
    raise UnreadableQuestion(f"no answer can be worked out for this kind of '{asked.asks}' question")


def _why(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    clause = frame.clause
    purpose = clause.find("for", "after") is gap and asked.asks == "what"
    errand = frame.kind == "seek" and frame.theme is gap and (place := clause.find("from", "at", "in"))
    if errand or (purpose and frame.kind in ("be", "seek", "other", "stay") and (place := located(frame))):
        assert place
        return Why(Event(name(scene, clause.subject, "person"), IN, name(scene, place, "place")))
    if asked.asks == "why" or (purpose and frame.kind in (*MOVING, "take", "carry")):
        if frame.kind not in (*MOVING, *HANDLING, "be", "stay") or clause.qualities:
            raise UnreadableQuestion("reasons are known only for going somewhere and for moving things")
        carried = frame.theme is not None and frame.links(*TOWARD) and frame.kind in ("take", "carry")
        return Why(event_of(scene, replace(clause, verb="go", objects=()) if carried else clause, gap)[0])
    return None


def _relationship(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """How is A related to B? What is A to B? Who is B's aunt? What is the relation of A to B?"""
    clause = frame.clause
    subject, other = clause.subject, clause.find("to", "relative to", "with", "from")
    if subject is None or not (clause.verb in ("be", "relate") or clause.verb in ("marry", "have")):
        return None
    related = clause.verb == "relate" or any(quality.adjective == "related" for quality in clause.qualities)
    other = other or next(
        (quality.object for quality in clause.qualities if quality.adjective in ("related", "married")), None
    )
    if clause.verb == "marry" or any(quality.adjective == "married" for quality in clause.qualities):
        spouse = next(
            (phrase for phrase in (subject, other, *clause.objects) if phrase not in (gap, None)), None
        )
        return Relative("spouse", name(scene, spouse, "person"))
    if clause.verb == "have":
        return None
    if subject.key in _RELATION:
        pair = clause.find("between")
        people = names(scene, pair or subject.of or subject.owner) + (names(scene, other) if other else [])
    elif related or (
        other is not None and other is not gap and asked.asks in ("what", "who") and subject is not gap
    ):
        people = names(scene, subject) + (names(scene, other) if other else [])
    elif (
        relative := next(
            (phrase for phrase in (subject, *clause.objects) if phrase.kin and phrase is not gap), None
        )
    ) and asked.asks != "where":
        if asked.asks == "whose" or clause.links or clause.qualities:
            return None
        owners = owners_of(scene, relative)
        return Relative(relative.kin, owners[0]) if owners else None
    elif subject.key == "name" and subject.owner is not None and subject.owner.kin:
        return Relative(subject.owner.kin, name(scene, subject.owner.owner, "person"))
    else:
        return None
    if len(people) != 2:
        raise UnreadableQuestion("a question about a relation needs two names")
    labelled = any(word.key in ("agent", "object") for word in asked.words) or len(people[0]) == 1
    inanimate = all(scene.sort(person) in ("place", "thing") for person in people)
    kindred = related or (
        all(person in scene.discourse.digest.relatives for person in people if len(person) > 1)
        and len(people[0]) > 1
    )
    if not kindred and (labelled or inanimate or subject.key in ("position", "location")):
        return Bearing(people[0], people[1], "picture" if labelled and subject.key == "relation" else None)
    return Kinship(people[0], people[1])


def _attribute(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """What colour is it? What is the colour of it? How does she feel?"""
    clause = frame.clause
    subject = clause.subject
    synonyms = scene.lexicon.classes["synonym"]
    word = gap.words[0].lemma if gap.words else ""
    if subject is not None and not word and (subject.of or subject.owner) and clause.objects == (gap,):
        word, clause = subject.key, replace(clause, subject=subject.of or subject.owner)
    if asked.asks == "how" and clause.verb in ("feel", "be"):
        word = "mood"
    values = scene.lexicon.attributes.get(synonyms.get(word, word))
    if values is None or clause.subject is gap:
        return None
    if len(gap.words) > 1 or frame.kind == "have":
        noun = (
            gap.key
            if len(gap.words) > 1
            else next((other.key for other in clause.objects if other is not gap), "")
        )
        term, generic = subject_term(scene, clause)
        return Feature(str(term), noun, values, generic)
    if clause.verb != "be" and word != "mood":
        return None
    term, generic = subject_term(scene, clause)
    if (
        clause.subject is not None
        and clause.subject.owner is not None
        and (str(term) not in scene.cast or (not scene.cast[str(term)].owner and scene.story.rules))
    ):
        return Feature(name(scene, clause.subject.owner, "person"), clause.subject.key, values)
    return Attribute(str(term), values, generic)


def _superlative(clause: Clause) -> Quality | None:
    """ "The heaviest bag" as an adjective phrase."""
    for phrase in (clause.subject, *clause.objects):
        if phrase is not None and phrase.form == "noun" and phrase.words:
            first, *rest = phrase.words
            if first.degree == 2:
                return Quality(first.adjective, first.text, "most", object=phrase.of)
            if first.key in ("most", "least") and rest and rest[0].adjective:
                return Quality(rest[0].adjective, rest[0].text, first.key, object=phrase.of)
    return None


def _ranking(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Who is the tallest? Which is heavier, A or B? Who is taller than Kit?"""
    clause = frame.clause
    quality = next(
        (quality for quality in clause.qualities if quality.degree in ("more", "less", "most", "least")), None
    )
    if clause.verb == "be" or frame.kind in ("make", "own", "have", "carry"):
        quality = quality or _superlative(clause)
    for phrase in clause.objects:
        if (
            phrase.words
            and phrase.words[0].key in ("most", "fewest", "least")
            and not phrase.words[-1].adjective
        ):
            quality = quality or Quality(
                "", phrase.words[-1].key, "most" if phrase.words[0].key == "most" else "least"
            )
    if (
        quality is None
        and clause.verb in (*RACING, "win")
        and clause.subject is gap
        and LATER in scene.discourse.world.ranked
        and (clause.has_order("first", "last") or clause.verb == "win")
    ):
        quality = Quality("late" if clause.has_order("last") else "early", "", "most")
    if quality is None:
        return None
    listed = next((p for p in (gap.of, quality.object) if p is not None and p.form == "group"), None)
    among = [name(scene, choice) for choice in asked.choices] or (names(scene, listed) if listed else [])
    if not among and clause.objects and clause.objects[-1].either:
        among = names(scene, clause.objects[-1])
    relation, more = scale_of(scene, clause, quality, among)
    if quality.degree in ("more", "less") and quality.preposition == "than":
        if quality.object is gap:
            return Neighbour(relation, name(scene, clause.subject), converse=more)
        return Neighbour(relation, name(scene, quality.object), converse=not more)

    if len(among) == 2:
        return Compare(among[0], relation, among[1], "more" if more else "less")
    return Extreme(relation, not more, tuple(among))


def _layout(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """What is north of the inn? What is the inn north of? What lies between them?"""
    clause = frame.clause
    if (pair := clause.find("between")) is not None and clause.subject is gap:
        ends = names(scene, pair)
        if any(fact[1:3] == ("between", " and ".join(sorted(ends))) for fact in scene.lately()):
            scene.discourse.consulted = True
            return Fill(Atom(X, "between", " and ".join(sorted(ends))))
        return Between(ends[0], ends[-1])
    links = [link for link in clause.links if link.heading is not None]
    heading = combine([link.heading for link in links if link.heading]) if links else None
    if heading is None:
        for preposition, relation in (("under", "below"), ("over", "above"), ("on", "above")):
            landmark = clause.find(preposition)
            if (
                landmark is not None
                and clause.subject is gap
                and name(scene, landmark) in scene.discourse.world.laid_out
                and not scene.discourse.world.contents.get(name(scene, landmark))
            ):
                return Neighbour(relation, name(scene, landmark))
        return None
    if clause.subject is gap:
        return Neighbour(
            relation_of(heading), name(scene, next((link.object for link in links if link.object), None))
        )
    return Neighbour(relation_of(heading), name(scene, clause.subject), converse=True)


def _deed(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Who gave it to Kit? What did Ola put in the box?"""
    clause = frame.clause
    if frame.kind not in (*MOVING, *HANDLING) and clause.verb != "get":
        return None
    if not (clause.past or clause.perfect) and frame.kind in ("consume", "enter", "follow"):
        return None
    if asked.asks not in ("who", "what", "which", "how many"):
        return None
    event, role = event_of(scene, clause, gap)
    if role is None:
        return None
    if (
        role == "agent"
        and frame.kind == "take"
        and event.subject is not None
        and any(fact.subject == event.subject and fact.options for fact in scene.lately())
    ):
        scene.discourse.consulted = True
        return WhoHas(event.subject)
    carried = (
        frame.kind in ("take", "carry")
        and event.object is not None
        and scene.sort(event.object) != "person"
        and role == "agent"
    )
    if (
        carried
        and event.subject is not None
        and scene.discourse.world.container(event.subject) in scene.discourse.world.placings
        and not any(fact[:2] == (event.subject, event.relation) for fact in scene.lately())
    ):
        return WhoHas(
            event.subject,
            Around(Event(relation=IN, object=event.object, actions=("go", "send", "put")), "after"),
        )
    if asked.asks == "how many":
        counted = (
            resolve(scene, Phrase("noun", gap.words, "the", plural=True))
            if gap.words and role == "subject"
            else []
        )
        stock = counted[0] if len(counted) == 1 and counted[0] in scene.cast else event.subject
        return WhoDid(replace(event, subject=stock), role, "count")
    if clause.has_order("first", "start"):
        return WhoDid(event, role, "first")
    several = gap.plural or (
        role == "subject" and frame.kind in ("buy", "put") and not clause.has_order("last")
    )
    return WhoDid(event, role, "all" if several else "last")


def _fill(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """What is Ola afraid of? Who can swim? What is Ola?"""
    clause = frame.clause
    if asked.asks not in ("who", "what", "which"):
        return None
    if clause.subject is gap and frame.kind == "make" and frame.theme is not None:
        made, verbs = name(scene, frame.theme), scene.lexicon.verbs
        told = [
            fact.relation
            for fact in scene.lately()
            if fact.object == made and verbs.get(fact.relation) == "make"
        ]
        scene.discourse.consulted = True
        return Fill(Atom(X, told[-1] if told and clause.verb == "make" else clause.verb, made))
    if clause.subject is gap:
        atoms = atoms_of(scene, clause, X, {gap: X})
        return Fill(atoms[-1]) if atoms else None
    term, generic = subject_term(scene, clause)
    if clause.verb == "be" and clause.objects == (gap,) and not clause.links and not generic:
        return WhoDid(Event(str(term), IS_A), "object")
    atoms = [atom for atom in atoms_of(scene, clause, term, {gap: X}) if X in (atom.subject, atom.object)]
    return Fill(atoms[0], generic) if atoms else None
