"""What is so: being somewhere, being something, having, owning, lying north of."""

from kg.facts import BELONGS_TO, IN, WITH
from kg.language import pronouns
from kg.language.atoms import MEMBER_OF, atoms_of
from kg.language.comparisons import compare, peers_of
from kg.language.frames import INSIDE, TOWARD, Frame, is_abstract
from kg.language.headings import combine, relation_of
from kg.language.kinship import give_name, learn_gender, relate
from kg.language.motion import depart, is_adverb
from kg.language.places import Place, nest, place_of, setting, settle
from kg.language.reference import another, characterise, everyone, owners_of, resolve, there
from kg.language.scene import OBJECT, SUBJECT, Scene
from kg.language.syntax import Clause, Heading, Link, Phrase, Quality
from kg.language.transfers import parties

_NEAR = ("with", "along with", "beside", "near", "by", "in front of", "against")
_MUTUAL = ("sister", "brother", "sibling", "cousin", "spouse")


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
    sort = "place" if compass else "person" if named and not spatial else "thing"
    names = resolve(scene, subject, sort, "movable" if located and subject.key == "it" else "any")
    if subject.determiner == "no" and not any(quality.degree for quality in clause.qualities):
        scene.negated ^= scene.amounts.get(subject) != 0
    return names


def be(scene: Scene, frame: Frame) -> None:
    """A clause with "be", or with a verb of staying or seeming."""
    clause = frame.clause
    subject = clause.subject
    if subject is None:
        return
    measure = scene.lexicon.classes["measure"].get(clause.objects[0].key) if clause.objects else None
    if measure and any(word.key == "same" for word in clause.objects[0].words):
        pair = [*resolve(scene, subject, "person"), *resolve(scene, clause.find("as"))]
        equal = Quality(measure, measure, "as", "as", clause.find("as") or subject.members[-1])
        if not scene.negated:
            compare(scene, clause, pair[:1], equal)
        return
    if clause.objects and _identify(scene, clause, subject, clause.objects[0]):
        return
    located = bool(frame.links(*INSIDE)) or "there" in clause.adverbs
    names = [name for name in subjects_of(scene, clause, located) if name in scene.cast]
    if subject.either and not scene.negated:
        scene.doubt("it does not say which of them", names)
        return
    for quality in clause.qualities:
        for name in names if quality.adjective in ("male", "female") and not scene.negated else ():
            learn_gender(scene, name, quality.adjective)
        if (
            quality.degree
            and subject.of is not None
            and subject.of.key in ("them", "other")
            and len(names) < 2
        ):
            names = peers_of(scene, quality)
        if quality.adjective == "full" and quality.object is not None and names and not scene.negated:
            for inner in resolve(scene, quality.object):
                if scene.sort(inner) == "thing":
                    scene.state(inner, IN, names[0])
        if quality.degree:
            compare(scene, clause, names, quality)
        elif quality.adjective == "married":
            _marry(scene, names, resolve(scene, quality.object, "person", barred=names))
        elif quality.adjective in ("gone", "missing", "lost", "absent") and not located:
            depart(scene, names, None)
    if clause.objects and not clause.existential and clause.objects[0].members[0].form == "noun":
        for phrase in (clause.objects[0], *clause.objects[0].parts):
            owners_of(scene, phrase)
            scene.resolved.setdefault(phrase, names)
    if (
        not (clause.existential or "or" in clause.adverbs or any(p.either for p in clause.objects))
        or scene.negated
    ):
        plain = Clause(
            verb="be",
            qualities=tuple(q for q in clause.qualities if not q.degree and q.adjective != "married"),
        )
        if frame.kind != "stay" and clause.objects and not clause.objects[0].members[0].kin:
            plain.objects = clause.objects
        for name in names:
            for atom in atoms_of(scene, plain, name, {}):
                scene.state(
                    name,
                    atom.relation,
                    None if atom.object is None else str(atom.object),
                    negated=atom.negated,
                )
    if clause.objects and not scene.negated and len(names) == 1 and clause.objects[0].form == "noun":
        learn_gender(scene, names[0], scene.lexicon.gender(clause.objects[0].key))
        if clause.objects[0].determiner == "the" or (
            scene.cast[names[0]].named and clause.objects[0].noun == "person"
        ):
            scene.discourse.consulted = True
            scene.cast.call(names[0], [word.lemma for word in clause.objects[0].words] or ["one"])
    lay_out(scene, clause, names)
    _neighbours(scene, clause, names)
    locate(scene, frame, names)


def _identify(scene: Scene, clause: Clause, subject: Phrase, other: Phrase) -> bool:
    """Read "Ola is Kit's aunt", "Her name is Ola", "The pen is Ola's" and "The owner is Kit"."""
    if subject.key == "name" and subject.owner is not None and other.form == "name":
        _name(scene, subject.owner, other)
        return True
    named = other.members[0].form == "name" or (other.alias is not None and other.alias.form == "name")
    if subject.form == "noun" and named and not scene.negated:
        owners = owners_of(scene, subject)
        characterise(scene, resolve(scene, other, "person"), subject, owners)
        return True
    parts = other.members
    if parts[0].kin and not clause.existential:
        names = resolve(scene, subject, "person", "person")
        for part in parts:
            owners = owners_of(scene, part)
            for name in names:
                for owner in owners:
                    relate(scene, name, part.kin, owner, asserted=True)
                if len(parts) == 1 and not scene.negated and name in scene.cast:
                    learn_gender(scene, name, scene.lexicon.gender(part.kin))
            if not owners and len(names) > 1 and part.kin in _MUTUAL:
                for first, second in zip(names, [*names[1:], names[0]], strict=True):
                    relate(scene, first, part.kin, second, asserted=True)
            scene.resolved[part] = names
        if [part.kin for part in parts] in (["husband", "wife"], ["wife", "husband"]):
            _marry(scene, names, [])
        elif len(parts) == 2 == len(names) and {part.kin for part in parts} == {"brother", "sister"}:
            relate(scene, names[0], "sibling", names[1], asserted=True)
        return False
    if (other.owner is not None and not other.words) or other.key in (
        "mine",
        "his",
        "hers",
        "theirs",
        "ours",
    ):
        things = resolve(scene, subject, "thing", "movable")
        owner = other.owner or Phrase(
            "pronoun",
            determiner={"mine": "i", "ours": "we", "hers": "her", "theirs": "their"}.get(other.key, "he"),
        )
        for name in things:
            for person in resolve(scene, owner, "person")[:1]:
                scene.state(name, BELONGS_TO, person)
        scene.resolved[other] = things
        return True
    if subject.key == "it" and other.form == "name":
        # "It wasn't Kit" settles who, of two, has something.
        for name in resolve(scene, other, "person"):
            for fact in [
                fact
                for fact in scene.discourse.world.undecided.values()
                if name in (fact.object, *fact.options)
            ][-1:]:
                scene.note(name, (fact.sentence,))
                scene.state(fact.subject, IN, name)
    return other.form in ("name", "pronoun")


def _name(scene: Scene, bearer: Phrase, name: Phrase) -> None:
    """ "Her name is Ola" names the latest person who had none."""
    if bearer.form == "noun":
        owners = owners_of(scene, bearer)
        characterise(scene, resolve(scene, name, "person"), bearer, owners)
        return
    gender = pronouns.GENDERS.get(bearer.key, "")
    kin, owners, sentence = scene.discourse.habits.last_kin
    if kin and scene.number - sentence < 3 and scene.lexicon.gender(kin) in ("", gender):
        for named in resolve(scene, name, "person", role=SUBJECT)[:1]:
            scene.note(named, (sentence,))
            for owner in owners:
                relate(scene, named, kin, owner)
    for candidate in pronouns.mentions(scene):
        entity = scene.cast[candidate.mention.names[0]]
        if (
            candidate.distance < 3
            and not entity.named
            and scene.sort(entity.name) == "person"
            and entity.gender in ("", gender or entity.gender)
        ):
            for named in resolve(scene, name, "person", role=SUBJECT)[:1]:
                scene.note(named, candidate.context)
                give_name(scene, entity.name, named)
                learn_gender(scene, named, gender)
            return


def call(scene: Scene, frame: Frame) -> bool:
    """Read "Their son is called Kit" and "named him Kit"."""
    names = [phrase for phrase in frame.objects if phrase.members[0].form == "name"]
    others = [phrase for phrase in frame.objects if phrase not in names]
    if len(names) != 1 or len(others) != 1:
        return False
    if others[0] in scene.resolved and scene.resolved[others[0]]:
        for named in resolve(scene, names[0], "person")[:1]:
            give_name(scene, scene.resolved[others[0]][0], named)
    else:
        _name(scene, others[0], names[0])
    return True


def marry(scene: Scene, frame: Frame) -> None:
    """ "Ola married Kit", "They got married"."""
    names = resolve(scene, frame.clause.subject, "person", "person")
    other = frame.clause.find("to") or next(iter(frame.clause.objects), None)
    _marry(scene, names, resolve(scene, other, "person", barred=names) if len(names) < 2 else [])


def _marry(scene: Scene, names: list[str], partners: list[str]) -> None:
    couple = [*names, *partners]
    if len(couple) == 2:
        relate(scene, couple[0], "spouse", couple[1], asserted=True)
        for one, other in (couple, couple[::-1]):
            gender = scene.cast[other].gender or scene.cast[other].likely_gender
            learn_gender(scene, one, {"male": "female", "female": "male"}.get(gender, ""), sure=False)


def lay_out(scene: Scene, clause: Clause, names: list[str]) -> None:
    """State the directions that a clause gives: "north of the inn", "above the sink and to the left"."""
    links = [link for link in clause.links if link.heading is not None]
    landmarks: dict[str, list[Heading]] = {}
    latest: list[str] = []
    for link in sorted(links, key=lambda link: link.object is None):
        assert link.heading is not None
        sort = "place" if link.heading.compass else "thing"
        latest = resolve(scene, link.object, sort, barred=names) or latest or _landmark(scene, names)
        for landmark in latest:
            landmarks.setdefault(landmark, []).append(link.heading)
    for landmark, headings in landmarks.items():
        heading = combine(headings)
        for name in names if heading is not None and landmark in scene.cast else ():
            assert heading is not None
            scene.state(
                name,
                relation_of(heading),
                landmark,
                amount=headings[0].distance if len(headings) == 1 else None,
            )


def _neighbours(scene: Scene, clause: Clause, names: list[str]) -> None:
    """State "next to", "opposite" and "between", which give no direction."""
    for link in clause.links:
        if link.preposition in ("beside", "near", "opposite", "between", "in front of", "behind"):
            others = (
                resolve(scene, link.object, scene.sort(names[0]) or "thing", barred=names) if names else []
            )
            for name in names:
                if link.preposition == "between":
                    scene.state(name, "between", " and ".join(sorted(others)))
                    continue
                for other in others:
                    scene.state(name, link.preposition, other)
                    converse = {"in front of": "behind", "behind": "in front of"}.get(
                        link.preposition, link.preposition
                    )
                    scene.state(other, converse, name)


def _landmark(scene: Scene, barred: list[str]) -> list[str]:
    """What "to the north" is reckoned from, when the clause does not say."""
    for candidate in pronouns.mentions(scene):
        name = candidate.mention.names[0]
        if name not in barred and candidate.mention.role <= OBJECT and scene.sort(name) != "person":
            scene.note(name, candidate.context, f"the direction is from the {name}")
            return [name]
    return []


def locate(scene: Scene, frame: Frame, names: list[str]) -> None:
    """State where the clause says that these are, and who or what is with them."""
    clause = frame.clause
    links = frame.links(*INSIDE) or [
        link for link in frame.links(*TOWARD) if is_adverb(link) or (clause.perfect and clause.verb == "be")
    ]
    company = [link for link in frame.links(*_NEAR) if not (link.preposition == "by" and clause.passive)]
    if not names or (
        clause.objects
        and not clause.existential
        and frame.kind == "be"
        and not (clause.objects[0].noun == "person" and links and not clause.objects[0].kin)
    ):
        return
    stacked = clause.find("over") or clause.find("under")
    if stacked is not None and not scene.negated and scene.sort(names[0]) == "thing" and not stacked.either:
        laid_out = scene.discourse.world.laid_out
        for landmark in resolve(scene, stacked, barred=names):
            in_picture = landmark in laid_out or names[0] in laid_out or clause.find("over") is not None
            if scene.sort(landmark) == "thing" and (in_picture or scene.cast[landmark].noun in ("", "thing")):
                scene.state(names[0], "above" if clause.find("over") else "below", landmark)
            links = [link for link in links if link.object is not stacked or not in_picture]
    if (
        clause.qualities
        and links
        and (
            clause.qualities[0].degree
            or (links[0].preposition == "at" and links[0].object and not links[0].object.determiner)
        )
    ):
        return
    links = [link for link in links if not _is_worn(scene, names[0], link)]
    place = place_of(scene, links[0], names) if links else None
    if place is not None:
        nest(scene, place, links[1:])
    elif "there" in clause.adverbs or (clause.particles[:1] == ("inside",)):
        place = Place(name) if (name := there(scene, names)) else None
    elif "outside" in clause.particles:
        place = Place(
            resolve(
                scene, Phrase("noun", (scene.discourse.analyser.tokenise.word("outside"),), "the"), "place"
            )[0]
        )
    elif company and not clause.qualities:
        place, company = place_of(scene, company[0], names), company[1:]
    elif frame.links("out of", "outside"):
        place = place_of(scene, frame.links("out of", "outside")[0], names)
        scene.negated = not scene.negated
    elif ({"away", "out"} & {*clause.particles} and clause.verb == "be") or {"elsewhere"} & {*clause.adverbs}:
        depart(scene, names, None)
    if place is None:
        return
    amount = scene.amounts.get(clause.subject) if clause.subject is not None else None
    for name in names:
        part = (
            next((part for part in clause.subject.members if scene.resolved.get(part) == [name]), None)
            if clause.subject
            else None
        )
        settle(scene, name, place, amount=scene.amounts.get(part) if part else amount)
        if clause.has_order("now") and not clause.past:
            scene.discourse.habits.present[name] = len(scene.story.facts) + len(scene.facts) - 1
            scene.discourse.plain = False
    for link in company if not scene.negated and not place.options else ():
        for other in resolve(scene, link.object, barred=names) if link.preposition.endswith("with") else ():
            held = scene.sort(other) == "thing" and scene.sort(names[0]) == "person"
            if scene.sort(other) in ("thing", "person") and other not in names:
                scene.imply(
                    other, IN if held or place.relation == IN else WITH, names[0] if held else place.name
                )


def _is_worn(scene: Scene, name: str, link: Link) -> bool:
    """A person "in her boots" or "on the phone" is not inside them."""
    return (
        scene.sort(name) == "person"
        and link.object is not None
        and link.object.noun == "thing"
        and scene.cast[name].noun != "animal"
    )


def have(scene: Scene, frame: Frame) -> None:
    """Having, holding, wearing, keeping and containing."""
    clause, theme = frame.clause, frame.theme
    if theme is None:
        return
    if any(
        part.kin or (part.alias and part.alias.kin) or (part.alias and part.key in ("boy", "girl"))
        for part in theme.members
    ):
        _have_relatives(scene, frame)
        return
    nobody = frame.agent is not None and (frame.agent.key == "nobody" or frame.agent.determiner == "no")
    inanimate = frame.kind == "contain"
    if inanimate or (frame.agent is not None and frame.agent.key == "it"):
        resolve(scene, frame.agent, "thing", "container")
    holders, things = (
        parties(scene, frame, holds=False)
        if theme.key != "nothing"
        else (resolve(scene, frame.agent, "person"), [])
    )
    if nobody:
        scene.negated, holders = not scene.negated, holders or everyone(scene)
    if theme.key in ("nothing", "anything") and holders and (theme.key == "nothing") != scene.negated:
        return
    place = setting(scene, frame, [name for name, _ in things]) if things and not scene.negated else None
    for name, amount in things:
        if (
            place is not None
            and place.name not in holders
            and (clause.verb == "keep" or scene.sort(place.name) != "place" or not holders)
        ):
            owned = scene.cast[place.name].owner in holders and clause.verb != "keep"
            if owned:
                scene.imply(place.name, IN, scene.cast[place.name].owner)
            settle(
                scene,
                name,
                place,
                "be",
                next(iter(holders), None) if clause.verb == "keep" else None,
                amount=amount,
            )
        elif frame.agent is not None and frame.agent.either and holders:
            scene.state(name, IN, holders[0], options=tuple(holders[1:]))
        elif scene.sort(name) == "person" and scene.cast[name].noun != "animal" and not inanimate:
            continue
        else:
            for holder in (
                holders[1:] if theme.determiner in ("a", "an") and not scene.negated and not amount else ()
            ):
                scene.cast[name].owner = holders[0]
                scene.state(another(scene, name, holder), IN, holder)
            for holder in holders if scene.negated or amount else holders[:1]:
                shared = (
                    f"{holder} holds the {name}"
                    if len(holders) > 1
                    and not amount
                    and not scene.negated
                    and theme.determiner not in ("a", "an")
                    else ""
                )
                if (
                    scene.cast[name].noun == "animal"
                    and clause.verb == "have"
                    and not amount
                    and scene.cast[name].sentence == scene.number
                ):
                    scene.state(name, BELONGS_TO, holder)
                else:
                    scene.state(name, IN, holder, amount=amount, guess=shared)
            if place is not None and holders and scene.sort(place.name) == "place":
                scene.imply(holders[0], IN, place.name)
    if not clause.past and (
        (theme.determiner in ("a", "an", "no", "") and theme.form != "pronoun" and theme.owner is None)
        or scene.story.rules
    ):
        relate_plainly(scene, clause, holders)


def _have_relatives(scene: Scene, frame: Frame) -> None:
    """ "Has a brother named Kit", "have two children, Lio and Fenna"."""
    parents = resolve(scene, frame.agent, "person", "person")
    assert frame.theme is not None
    for part in frame.theme.members if not scene.negated else ():
        kin = part.kin or {"boy": "son", "girl": "daughter"}.get(part.key, "")
        if part.determiner == "no" or not kin:
            continue
        if part.alias is not None:
            names = resolve(scene, part, "person")
        else:
            names = scene.resolved[part] = resolve(
                scene,
                Phrase("noun", part.words, part.determiner, plural=part.plural, owner=frame.agent),
                "person",
                role=OBJECT,
            )
            scene.relatives += [(part, inner) for inner in part.clauses]
        for name in names:
            for parent in parents:
                relate(scene, name, kin, parent)
    scene.resolved.setdefault(frame.theme, [])


def own(scene: Scene, frame: Frame) -> None:
    """ "Ola owns the pen", "The pen belongs to Ola"."""
    owner, thing = (
        (frame.clause.find("to"), frame.agent) if frame.kind == "belong" else (frame.agent, frame.theme)
    )
    if frame.kind == "belong" or frame.clause.passive:
        resolve(scene, thing, "thing", "movable")
    owners = resolve(scene, owner, "person", "person", barred=scene.resolved.get(thing, []) if thing else ())
    for name in resolve(scene, thing, "thing", "movable", barred=owners):
        for person in owners[:1] if name in scene.cast else ():
            amount = scene.amounts.get(thing) if thing else None
            scene.state(name, BELONGS_TO if amount is None else IN, person, amount=amount)


def relate_plainly(scene: Scene, clause: Clause, subjects: list[str]) -> None:
    """State the clause as triples with no built-in meaning, which rules and questions can match."""
    for subject in subjects:
        for atom in atoms_of(scene, clause, subject, {}):
            if atom.relation not in (IN, WITH) and subject in scene.cast:
                target = None if atom.object is None else str(atom.object)
                scene.state(str(atom.subject), atom.relation, target, negated=atom.negated != clause.negated)


def enrol(scene: Scene, frame: Frame) -> None:
    """ "Joined the choir", "is in the chess club", "belongs to the team"."""
    members = resolve(scene, frame.clause.subject, "person", "person")
    for group in resolve(scene, frame.theme or frame.clause.find("in", "to", "on")):
        for name in members:
            scene.state(name, MEMBER_OF, group)


def is_state_of_mind(phrase: Phrase | None) -> bool:
    """Whether a verb's object is nothing that can be moved."""
    return phrase is not None and all(map(is_abstract, phrase.members))
