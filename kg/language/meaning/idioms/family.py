"""Clauses that state ties of family: being and having relatives, marriage, divorce and birth."""

from dataclasses import replace

from kg.kin_words import is_nameless
from kg.language.context.kinship import CHILDREN, kin_of, learn_gender, relate
from kg.language.context.reference import characterise, owners_of, resolve
from kg.language.context.relatives import give_name, known_relatives, refer_to_relatives, relate_mutually, tie
from kg.language.context.scene import OBJECT, Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.meaning.identity import wed
from kg.language.meaning.idioms.registry import head_of, idiom_of
from kg.language.meaning.places import is_person
from kg.relations import KIN_SUFFIX

_YOUNG = ("cub", "kitten", "puppy", "pup", "foal", "calf", "lamb", "chick", "duckling", "piglet")
_MOST_TIES = 10


@idiom_of("marry", "wed", "remarry", "have", "be", "tie", "celebrate")
def _marriage(scene: Scene, frame: Frame) -> bool:
    """Married Kit; have a happy marriage; are a married couple; tied the knot."""
    clause, theme = frame.clause, frame.theme
    words = {word.key for word in theme.words} if theme is not None else set()
    if clause.verb in ("marry", "wed", "remarry"):
        married = clause.past or clause.perfect or bool(frame.objects)
    elif clause.verb == "celebrate":
        married = theme is not None and theme.owner is not None and "wedding" in words
    else:
        married = {"have": {"marriage"}, "be": {"married", "couple"}, "tie": {"knot"}}[clause.verb] <= words
        married = married and (clause.verb != "tie" or (theme is not None and theme.determiner == "the"))
    if not married:
        return False
    is_idiom = clause.verb not in ("marry", "wed", "remarry")
    if is_idiom and not (clause.subject and (clause.subject.plural or clause.subject.key == "they")):
        return False
    names = resolve(scene, clause.subject, "person", "person")
    other = None if is_idiom else clause.find("to") or next(iter(clause.objects), None)
    if clause.verb in ("tie", "celebrate"):
        scene.guess = scene.guess or f"{' and '.join(names)} are married to each other"
    wed(scene, names, resolve(scene, other, "person", barred=names) if len(names) < 2 else [])
    return True


@idiom_of("divorce")
def _divorce(scene: Scene, frame: Frame) -> bool:
    """Divorced Kit; got divorced."""
    clause = frame.clause
    couple = resolve(scene, clause.subject, "person", "person")
    other = clause.find("from") or next(iter(clause.objects), None)
    couple = couple + resolve(scene, other, "person", barred=couple) if len(couple) == 1 else couple
    if len(couple) != 2 or scene.negated:
        return False
    relate(scene, couple[0], "ex-spouse", couple[1], asserted=True)
    return True


@idiom_of("adopt", "father", "beget")
def _get_child(scene: Scene, frame: Frame) -> bool:
    """Adopted Kit; fathered Kit."""
    if not is_person(scene, frame.theme):
        return False
    for parent in resolve(scene, frame.agent, "person", "person"):
        for child in resolve(scene, frame.theme, "person"):
            relate(
                scene, parent, "father" if frame.clause.verb == "father" else "parent", child, asserted=True
            )
    return True


@idiom_of("give", "bear")
def _birth(scene: Scene, frame: Frame) -> bool:
    """Gave birth to a son; bore him a daughter; was born to Ola and Kit."""
    clause = frame.clause
    if clause.verb == "bear" and clause.passive:
        parents = clause.find("to")
        if parents is None or not all(
            part.form == "name" or is_person(scene, part) for part in parents.members
        ):
            return False
        _born(scene, clause.subject, resolve(scene, parents, "person"))
        return True
    baby = clause.find("to") if clause.verb == "give" else frame.theme
    if not (head_of(frame) == "birth" if clause.verb == "give" else baby is not None and _child_word(baby)):
        return False
    mothers = resolve(scene, frame.agent, "person", "person")
    fathers = resolve(scene, frame.objects[0], "person", barred=mothers) if len(frame.objects) > 1 else []
    for child in _born(scene, baby, mothers + fathers):
        for mother in mothers:
            if (scene.cast[mother].gender or scene.cast[mother].likely_gender) != "male":
                relate(scene, mother, "mother", child, asserted=True)
    return True


def _born(scene: Scene, babies: Phrase | None, parents: list[str]) -> list[str]:
    children = []
    for baby in babies.members if babies is not None else ():
        for child in resolve(scene, baby, "person"):
            children.append(child)
            for parent in parents:
                relate(scene, child, _child_word(baby) or "child", parent, asserted=True)
    return children


def _child_word(phrase: Phrase) -> str:
    word = "child" if phrase.key in ("twin", "triplet") else phrase.kin or CHILDREN.get(phrase.key, "")
    return word if word in ("son", "daughter", "child") else ""


@idiom_of("have")
def _have_relatives(scene: Scene, frame: Frame) -> bool:
    """Has a brother named Kit; have two children, Ola and Kit; has no sisters."""
    theme = frame.theme
    if theme is None or any(inner.passive for inner in frame.clause.complements):
        return False
    if not any(
        part.kin or (part.alias and (part.alias.kin or part.key in CHILDREN)) for part in theme.members
    ):
        return False
    owners = resolve(scene, frame.agent, "person", "person")
    for part in theme.members:
        if not (kin := kin_of(part)):
            continue
        if scene.negated or part.determiner == "no":
            for owner in (
                owners if part.alias is None and part.number is None and len(part.words) == 1 else ()
            ):
                scene.state(owner, "have", kin, negated=not scene.negated)
            continue
        if part.alias is not None and (part.alias.members[0].form == "name" or part.alias.alias):
            names = resolve(scene, part, "person")
        else:
            bare = Phrase("noun", part.words, part.determiner, part.number, part.plural, owner=frame.agent)
            names = scene.resolved[part] = resolve(scene, bare, "person", role=OBJECT)
            scene.relatives += [(part, inner) for inner in part.clauses]
        for name in names if part.alias else ():
            for owner in owners:
                relate(scene, name, kin, owner)
    scene.resolved.setdefault(theme, [])
    return True


@idiom_of("have")
def _have_young(scene: Scene, frame: Frame) -> bool:
    """The badger has two cubs, Ola and Kit."""
    theme = frame.theme
    if theme is None or theme.key not in _YOUNG or theme.alias is None or scene.negated:
        return False
    parents = resolve(scene, frame.agent, "person", "person")
    if not any(_is_animal(scene, parent) for parent in parents):
        return False
    young = Phrase("group", parts=tuple(part.alias or part for part in theme.alias.members))
    for child in resolve(scene, young, "person"):
        for parent in parents:
            relate(scene, child, "child", parent, asserted=True)
    return True


def _is_animal(scene: Scene, name: str) -> bool:
    """Whether the story has called this one, or a relative, an animal: "our cat"."""
    ties = scene.discourse.world.relatives
    family = {name, *(fact.subject for fact in ties.get(name, [])[-_MOST_TIES:])}
    words = [
        fact.relation.removesuffix(KIN_SUFFIX) for one in family for fact in ties.get(one, [])[:_MOST_TIES]
    ]
    return "animal" in [*(scene.cast[one].noun for one in family), *map(scene.lexicon.nouns.get, words)]


@idiom_of("call", "name", "christen")
def _name_child(scene: Scene, frame: Frame) -> bool:
    """Called her Ola; has one child, a boy named Kit."""
    clause, theme = frame.clause, frame.theme
    if len(frame.objects) != 1 or theme is None or clause.subject is None or theme.kin or theme.alias:
        return False
    if not (theme.words and theme.text.istitle()):
        return False
    kin, parents, sentence = scene.discourse.habits.last_kin
    if theme.owner is not None and theme.owner.form == "pronoun":
        agents = resolve(scene, frame.agent, "person", "person")
        bearers = resolve(scene, theme.owner, "person", "person", barred=agents, role=OBJECT)
    elif clause.subject.key in CHILDREN and clause.subject.determiner == "a" and sentence == scene.number:
        bearers = [name for name in known_relatives(scene, kin, parents[0]) if is_nameless(name)]
    else:
        return False
    if len(bearers) != 1 or scene.cast[bearers[0]].named:
        return False
    scene.resolved[theme] = names = resolve(scene, Phrase("name", theme.words), "person")
    scene.resolved.setdefault(clause.subject, names)
    give_name(scene, bearers[0], names[0])
    bearer = scene.cast[bearers[0]]
    learn_gender(
        scene, names[0], bearer.gender or scene.lexicon.gender(clause.subject.key) * (not theme.owner)
    )
    return True


@idiom_of("be")
def _name_each(scene: Scene, frame: Frame) -> bool:
    """Her mum and dad are Ola and Kit."""
    roles, named = frame.clause.subject, frame.theme
    if roles is None or named is None or scene.negated or named.either:
        return False
    if not (len(roles.parts) == len(named.parts) > 1 and all(part.kin for part in roles.parts)):
        return False
    if any(part.form != "name" for part in named.parts):
        return False
    names = _by_gender(scene, resolve(scene, named, "person"), [part.kin for part in roles.parts])
    for role, name in zip(roles.parts, names, strict=False):
        characterise(scene, [name], role)
    scene.resolved[roles] = names
    return True


def _by_gender(scene: Scene, names: list[str], words: list[str]) -> list[str]:
    """The names in the order of their kin words: as told, unless their genders say otherwise."""
    genders = [scene.cast[name].gender or scene.cast[name].likely_gender for name in names]
    wanted = map(scene.lexicon.gender, words)
    is_crossed = any(has and wants and has != wants for has, wants in zip(genders, wanted, strict=False))
    return names[::-1] if is_crossed and len(names) == 2 else names


@idiom_of("be", "become", "remain")
def _be_relative(scene: Scene, frame: Frame) -> bool:
    """Is Kit's aunt; is one of Kit's sons; is father to Kit; are cousins; is an only child."""
    clause = frame.clause
    subject, role = clause.subject, _role(clause)
    if subject is None or role is None or clause.existential or not role.members[0].kin:
        return False
    if subject.kin and subject.determiner == "" and subject.owner is None and subject.alias is None:
        # "Is father to Kit and husband to Ola" leaves out the subject of its second half.
        subject, role = next((other.subject for other in scene.clauses if other.subject), subject), subject
    if _is_naming(subject, role) or role.either:
        return False
    names = resolve(scene, subject, "person", "person")
    place = clause.find("on")
    side = place.owner.kin if place is not None and place.key == "side" and place.owner is not None else ""
    if side in ("mother", "father") and place is not None:
        scene.resolved[place] = []
    _take_roles(scene, clause, names, role, side if side in ("mother", "father") else "")
    is_joint = role.owner is not None and bool(role.owner.parts) and role not in clause.objects
    for phrase in clause.objects if is_joint else ():
        scene.resolved[phrase] = names
    return is_joint


def _role(clause: Clause) -> Phrase | None:
    """What the subject is said to be, or to be one of."""
    role = next(iter(clause.objects), None)
    if role is None:
        superlatives = [quality for quality in clause.qualities if quality.degree in ("most", "least")]
        return next((quality.object for quality in superlatives if quality.preposition == "of"), None)
    if len(role.parts) == 2 and not role.either and clause.subject and not clause.subject.plural:
        first, last = role.parts
        if first.form == "name" and last.kin and last.owner is not None and last.owner.form == "name":
            # "Is Ola and Kit's father" is one role, with two owners.
            return replace(last, owner=Phrase("group", plural=True, parts=(first, last.owner)))
    is_part = role.of is not None and role.of.plural and (not role.words or role.words[-1].degree > 0)
    return role.of if is_part else role


def _is_naming(subject: Phrase, role: Phrase) -> bool:
    """ "The cook is her son Kit" names the cook, and is read as that."""
    return subject.form == "noun" and role.alias is not None and role.alias.form == "name"


def _take_roles(scene: Scene, clause: Clause, names: list[str], role: Phrase, side: str) -> None:
    words, owned = [part.kin for part in role.members], False
    for part in role.members:
        if any(word.key in scene.lexicon.classes["disowning adjective"] for word in part.words[:-1]):
            return
        owners = owners_of(scene, part, barred=names) or resolve(
            scene, clause.find("to") if part.kin else None, "person"
        )
        owned = owned or bool(owners)
        for name in names:
            if len(words) == 1 and name in scene.cast and not scene.negated:
                scene.cast[name].words.update(word.lemma for word in part.words[:-1])
            for owner in owners:
                tie(scene, name, part, owner, asserted=True, side=side)
            if part.kin == "child" and part.words[0].key == "only" and not (owners or scene.negated):
                scene.state(name, "have", "sibling", negated=True)
        if owners and (part.number or 0) > len(names) and not scene.negated:
            # "The eldest of her three sons" also tells how many there are.
            refer_to_relatives(scene, part, owners)
        scene.resolved[part] = names
    scene.resolved[role] = names
    if owned or len(names) < 2:
        return
    if len(words) == 1 and words[0] in ("sister", "brother", "sibling", "cousin", "spouse"):
        relate_mutually(scene, names, words[0], asserted=True)
    elif len(words) == len(names) == 2 and all(words):
        names = _by_gender(scene, names, words)
        if not any(scene.cast[name].gender or scene.cast[name].likely_gender for name in names):
            scene.guess = scene.guess or f"{names[0]} is the {words[0]}"
        relate(scene, names[0], words[0], names[1], asserted=True)
        relate(scene, names[1], words[1], names[0], asserted=True)
