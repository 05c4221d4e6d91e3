"""What is so: being something, and being somewhere."""

from kg.facts import IN, IS_A, Fact, Sort
from kg.language.context.crowds import everyone
from kg.language.context.kinship import learn_gender
from kg.language.context.reference import owners_of, resolve, there
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, TOWARD, Frame
from kg.language.grammar.syntax import Clause, Link, Phrase, Quality
from kg.language.meaning.alternatives import state_choice
from kg.language.meaning.atoms import atoms_of
from kg.language.meaning.comparisons import compare, peers_of
from kg.language.meaning.destinations import is_adverb
from kg.language.meaning.identity import identify, wed
from kg.language.meaning.layout import lay_out, neighbours, stack
from kg.language.meaning.motion import depart, vacate
from kg.language.meaning.places import Place, is_person, nest, outdoors, place_of, settle
from kg.language.meaning.vehicles import last_vehicle

_AMBIENT = frozenset(
    [
        *("chilly", "cold", "hot", "warm", "dark", "noisy", "loud", "quiet", "busy", "crowded"),
        *("stuffy", "windy", "peaceful"),
    ]
)
"""What "it" is said to be "there", with no thing meant."""
_NEAR = ("with", "along with", "beside", "near", "by", "in front of", "against")


def be(scene: Scene, frame: Frame) -> None:
    """A clause with "be", or with a verb of staying or seeming."""
    clause, subject = frame.clause, frame.clause.subject
    if subject is None or (
        clause.objects
        and (
            _settle_doubt(scene, clause, subject)
            or _enumerate(scene, clause, subject)
            or _equate(scene, clause, subject)
            or identify(scene, clause, subject, clause.objects[0])
        )
    ):
        return
    if (
        subject.key == "it"
        and "there" in clause.adverbs
        and any(one.adjective in _AMBIENT for one in clause.qualities)
    ):
        scene.resolved[subject] = []
        return
    located = bool(frame.links(*INSIDE)) or "there" in clause.adverbs
    names = [name for name in subjects_of(scene, clause, located) if name in scene.cast]
    if (
        subject.key == "nothing"
        and located
        and not clause.find("except")
        and (clause.has_order("now") or not clause.past)
    ):
        for holder in resolve(scene, clause.find(*INSIDE), want="container"):
            vacate(scene, holder, "thing")
    if subject.either and not scene.negated:
        scene.doubt("it does not say which of them", names)
        return
    for quality in clause.qualities:
        if "or" in clause.adverbs and not scene.negated:
            break
        if quality.degree:
            rest = subject.of is not None and subject.of.key in ("them", "other") and len(names) < 2
            compare(scene, clause, peers_of(scene, quality) if rest else names, quality)
        else:
            _telling_adjective(scene, names, quality, located)
    if "nowhere" in clause.adverbs and not (clause.links or clause.qualities):
        scene.negated = False
        depart(scene, names, None)
        return
    if not clause.existential:
        _describe(scene, frame, names)
    lay_out(scene, clause, names)
    neighbours(scene, clause, names)
    if len(clause.links) == 1 and not (
        clause.objects or clause.qualities or clause.particles or clause.adverbs or clause.links[0].heading
    ):
        for origin in resolve(scene, clause.find("from"), "place"):
            for name in names:
                scene.state(name, "from", origin)
    if names:
        _locate(scene, frame, names)


def _settle_doubt(scene: Scene, clause: Clause, subject: Phrase) -> bool:
    """ "It was not the doctor", after "the doctor or the widow took it"."""
    if subject.key != "it" or not (undecided := scene.discourse.world.undecided):
        return False
    people = resolve(scene, clause.objects[0], "person") if is_person(scene, clause.objects[0]) else []
    for fact in reversed(list(undecided.values())):
        for person in {*people} & {fact.object, *fact.options}:
            scene.resolved[subject] = []
            scene.note(fact.subject, (fact.sentence, *fact.context))
            scene.state(fact.subject, IN, person)
            return True
    return False


def _enumerate(scene: Scene, clause: Clause, subject: Phrase) -> bool:
    """ "They were a parrot and a clock", after "she got two gifts"."""
    members, stock = clause.objects[0], scene.discourse.habits.stock
    if len(members.parts) < 2 or stock is None or not (subject.plural or subject.key == "they"):
        return False
    world = scene.discourse.world
    heaps = [
        heap for heap in world.heaps.get(stock, ()) if world.stocks[stock, heap][0] == len(members.parts)
    ]
    if len(heaps) != 1 or resolve(scene, subject) != [stock]:
        return False
    receipt = world.receipts[stock, heaps[0]]
    scene.context += (receipt.sentence,)
    scene.imply(stock, IN, heaps[0], amount=0)
    for name in resolve(scene, members):
        scene.add(receipt._replace(subject=name, amount=None, context=scene.context))
        scene.imply(name, IS_A, scene.cast[stock].head)
    return True


def _equate(scene: Scene, clause: Clause, subject: Phrase) -> bool:
    """ "Is the same age as Kit"."""
    measure = scene.lexicon.classes["measure"].get(clause.objects[0].key)
    if measure is None or all(word.key != "same" for word in clause.objects[0].words):
        return False
    equal = Quality(measure, measure, "as", "as", clause.find("as") or subject.members[-1])
    if not scene.negated:
        compare(scene, clause, resolve(scene, subject, "person")[:1], equal)
    return True


def _telling_adjective(scene: Scene, names: list[str], quality: Quality, located: bool) -> None:
    """The adjectives that say more than what something is like."""
    adjective = quality.adjective
    if adjective == "married":
        wed(scene, names, resolve(scene, quality.object, "person", barred=names))
    elif adjective in ("gone", "missing", "lost", "absent") and not located:
        depart(scene, names, None)
    elif adjective in ("male", "female") and not scene.negated:
        for name in names:
            learn_gender(scene, name, adjective)
    elif adjective == "empty" and not scene.negated:
        scene.discourse.consulted, scene.discourse.plain = True, False
        for name in (
            names if not scene.clause.has_order("start", "earlier") and not scene.clause.perfect else ()
        ):
            # An empty room may still have its furniture.
            vacate(scene, name, "person" if scene.sort(name) == "place" else None)
        scene.discourse.habits.empty.update(names)
        scene.discourse.habits.changed.update(names)
    elif adjective == "full" and names and not scene.negated:
        for inner in resolve(scene, quality.object):
            if scene.sort(inner) == "thing":
                scene.state(inner, IN, names[0])


def _describe(scene: Scene, frame: Frame, names: list[str]) -> None:
    """State the adjectives and the kind that the clause gives."""
    clause = frame.clause
    noun = next((phrase for phrase in clause.objects[:1] if phrase.members[0].form == "noun"), None)
    for phrase in (noun, *noun.parts) if noun is not None else ():
        owners_of(scene, phrase)
        scene.resolved.setdefault(phrase, names)
        scene.relatives += [(phrase, inner) for inner in phrase.clauses if names and not scene.negated]
    is_altered = clause.past or {"no longer", "anymore"} & {*clause.adverbs}
    if (clause.qualities and is_altered) or ((clause.qualities or noun) and clause.has_order("now")):
        scene.discourse.consulted = True
        scene.discourse.habits.changed.update(names)
    choices = (noun, *(quality.object for quality in clause.qualities if not quality.degree))
    if ("or" in clause.adverbs or any(one and one.either for one in choices)) and not scene.negated:
        for name in names:
            state_choice(scene, atoms_of(scene, clause, name, {}))
    else:
        qualities = tuple(
            quality for quality in clause.qualities if not quality.degree and quality.adjective != "married"
        )
        is_tie = (
            noun is not None and noun.members[0].kin and not (noun.key == "baby" and noun.determiner == "a")
        )
        kinds = (noun,) if noun is not None and frame.kind != "stay" and not is_tie else ()
        plain = Clause(verb="be", qualities=qualities, objects=kinds)
        for name in names:
            for atom in atoms_of(scene, plain, name, {}):
                scene.state(
                    name,
                    atom.relation,
                    None if atom.object is None else str(atom.object),
                    negated=atom.negated,
                )
    if noun is not None and noun.words and len(names) == 1 and not scene.negated:
        learn_gender(scene, names[0], scene.lexicon.gender(noun.key))
        is_object = (
            scene.sort(names[0]) == "thing" and clause.past and noun.noun in ("thing", "container", "animal")
        )
        if noun.determiner == "the" or is_object or (scene.cast[names[0]].named and noun.noun == "person"):
            scene.discourse.consulted = True
            scene.cast.call(names[0], [word.lemma for word in noun.words])


def _locate(scene: Scene, frame: Frame, names: list[str]) -> None:
    """State where the clause says that these are, and who or what is with them."""
    clause = frame.clause
    links = _locating_links(scene, frame, names[0])
    if links is None:
        return
    company = [link for link in frame.links(*_NEAR) if not (link.preposition == "by" and clause.passive)]
    if links:
        outer = there(scene, names) if "there" in clause.adverbs and not clause.existential else None
        if (place := place_of(scene, links[0], names)) is not None:
            nest(scene, place, links[1:])
            if outer and links[0].preposition == "among":
                scene.imply(place.name, IN, outer)
    elif company and not clause.qualities and "there" not in clause.adverbs and not clause.particles:
        place = place_of(scene, company.pop(0), names)
    else:
        place = _vague_place(scene, frame, names)
    if place is None or clause.subject is None:
        return
    _keep_site(scene, names, place)
    for name in names:
        part = next(
            (part for part in clause.subject.members if scene.resolved.get(part) == [name]), clause.subject
        )
        settle(scene, name, place, amount=scene.amounts.get(part))
        if clause.has_order("now") and not clause.past:
            scene.discourse.habits.present[name] = len(scene.story.facts) + len(scene.facts) - 1
            scene.discourse.plain = False
    for link in company if not scene.negated and not place.options else ():
        for other in resolve(scene, link.object, barred=names) if link.preposition.endswith("with") else ():
            held = scene.sort(other) == "thing" and scene.sort(names[0]) == "person"
            if link.object is not None and link.object.links:
                continue
            if scene.sort(other) == "person" and scene.cast[names[0]].noun == "vehicle":
                scene.imply(other, IN, names[0])
            elif scene.sort(other) in ("thing", "person") and other not in names:
                scene.imply(
                    other,
                    IN if held else place.relation,
                    names[0] if held else place.name,
                    amount=scene.amounts.get(link.object) if held and link.object else None,
                )


def _keep_site(scene: Scene, names: list[str], place: Place) -> None:
    """After "three guests are in the house: ...", the rooms that they are said to be in are in the house."""
    clause, habits = scene.clause, scene.discourse.habits
    if clause.past or place.options or place.relation != IN:
        return
    if (
        len(names) > 2
        and clause.subject is not None
        and clause.subject.alias is not None
        and not scene.negated
    ):
        habits.site, scene.discourse.plain = (place.name, names, scene.number), False
    elif not scene.discourse.plain and habits.site is not None and not clause.has_order("now"):
        site, members, sentence = habits.site
        is_new = scene.sort(place.name) == "place" and scene.cast[place.name].sentence == scene.number
        if is_new and names[0] in members and scene.number - sentence < 5:
            scene.add(
                Fact(
                    place.name,
                    IN,
                    site,
                    guess=f"the {place.name} is a part of the {site}",
                    context=(sentence,),
                    time=scene.time,
                )
            )


def _locating_links(scene: Scene, frame: Frame, name: str) -> list[Link] | None:
    """The links that say where the subject is; None if the clause is not about where it is at all."""
    clause = frame.clause
    has_been = clause.perfect and clause.verb == "be"
    links = frame.links(*INSIDE) or [link for link in frame.links(*TOWARD) if is_adverb(link) or has_been]
    if clause.objects and frame.kind == "be" and not clause.existential:
        # "A guest on the top floor" is there; "a book on birds" is not.
        role = clause.objects[0]
        if not links or role.noun != "person" or role.kin:
            return None
    if stack(scene, clause, name):
        links = [link for link in links if link.preposition != "under"]
    if clause.qualities and links:
        skill = (
            links[0].preposition == "at" and links[0].object is not None and not links[0].object.determiner
        )
        if (
            clause.qualities[0].degree
            or skill
            or clause.qualities[0].adjective in ("due", "welcome", "famous", "popular")
        ):
            return None
    return [link for link in links if not _is_worn(scene, name, link)]


def _vague_place(scene: Scene, frame: Frame, names: list[str]) -> Place | None:
    """ "There", "outside", "out of the room", "away"."""
    clause = frame.clause
    if ("there" in clause.adverbs and "on the way" not in clause.adverbs) or "inside" in clause.particles:
        return Place(name) if (name := there(scene, names)) else None
    if (
        "on" in clause.particles
        and not (clause.qualities or clause.links)
        and (vehicle := last_vehicle(scene, names))
    ):
        return Place(vehicle)
    if "outside" in clause.particles and not (
        "still" in clause.adverbs and names[0] in scene.discourse.world.placings
    ):
        return outdoors(scene)
    if excluded := frame.links("out of", "outside"):
        if not scene.negated and excluded[0].preposition == "outside":
            # Whoever is outside the bank is no longer where they were last seen.
            depart(scene, [name for name in names if name in scene.discourse.world.placings], None)
        scene.negated = not scene.negated
        return place_of(scene, excluded[0], names)
    if company := frame.links("with"):
        return None if clause.qualities else place_of(scene, company[0], names)
    is_bound = clause.find("bound for") or "on the way" in clause.adverbs
    is_under_way = is_bound and len(scene.clauses) == 1
    is_away = clause.verb == "be" and ({"away", "out"} & {*clause.particles} or is_under_way)
    if "elsewhere" in clause.adverbs or is_away:
        depart(scene, names, None)
    return None


def subjects_of(scene: Scene, clause: Clause, located: bool = False) -> list[str]:
    """Who or what a state is of."""
    subject = clause.subject
    if subject is None:
        return []
    if subject.key == "nobody" and located:
        scene.negated = not scene.negated
        return everyone(scene)
    spatial = any(link.heading for link in clause.links)
    compass = any(link.heading and link.heading.compass for link in clause.links)
    named = subject.members[0].form == "name"
    sort: Sort = "place" if compass else "person" if named and not spatial else "thing"
    names = resolve(scene, subject, sort, "movable" if located and subject.key == "it" else "any")
    if subject.determiner in ("no", "neither") and not any(quality.degree for quality in clause.qualities):
        scene.negated ^= scene.amounts.get(subject) != 0
    return names


def _is_worn(scene: Scene, name: str, link: Link) -> bool:
    """A person "in her boots" or "on the phone" is not inside them."""
    return (
        scene.sort(name) == "person"
        and link.object is not None
        and link.object.noun == "thing"
        and scene.cast[name].noun != "animal"
    )
