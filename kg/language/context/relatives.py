"""Who "her brother" is: someone that the story has told of, or a new relative who may get a name later."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.facts import IN, IS_A, Fact
from kg.kin_words import ONLY_ONE, SHORTER, Kin, converse, is_nameless, meaning, word_for
from kg.language.context import pronouns
from kg.language.context.descriptions import describe, fresh_name
from kg.language.context.kinship import kin_of, learn_gender, relate
from kg.language.context.scene import SUBJECT, Mention, Scene
from kg.language.grammar.syntax import Phrase
from kg.relations import KIN_SUFFIX

_MOST_RELATIVES = 40
_MOST_MOVES = 6
_SIDES = {"maternal": "mother", "paternal": "father"}
_MUTUAL = ("sibling", "sister", "brother", "cousin")


class Grounds(NamedTuple):
    """Why someone is taken to be a relative. `is_stated` if the story has used the word itself."""

    sentences: tuple[int, ...]
    guess: str = ""
    is_stated: bool = False


def refer_to_relatives(scene: Scene, phrase: Phrase, owners: list[str]) -> list[str]:
    """Those whom a kin word with its owners stands for."""
    kin, owner = kin_of(phrase), owners[0]
    is_new = phrase.determiner in ("a", "an") or (
        len(phrase.words) > 1 and phrase.words[0].key in ("other", "new", "second")
    )
    known = {} if is_new else known_relatives(scene, kin, owner)
    if not scene.asking:
        scene.discourse.habits.last_kin = kin, owners, scene.number
        known = {name: grounds for name, grounds in known.items() if grounds.is_stated or not phrase.plural}
    known = {name: grounds for name, grounds in known.items() if phrase.plural or not scene.cast[name].plural}
    known = {name: known[name] for name in so_described(scene, known, phrase)} or known
    if known and (phrase.number or 0) <= len(known):
        names = list(known) if phrase.plural else list(known)[-1:]
        for name in names:
            is_clear = len(known) == len(names) and (known[name].is_stated or scene.asking or "grand" in kin)
            guess = known[name].guess or ("" if is_clear else f"{owner}'s {phrase.text} is {name}")
            scene.note(name, known[name].sentences, guess)
            scene.note(name, *scene.notes.get(owner, ((), "")))
            learn_gender(scene, name, scene.lexicon.gender(kin), sure=not guess)
        return names
    description = describe(scene, phrase, owner, "person")
    assert description is not None
    name = fresh_name(scene, description, "person")
    if not scene.asking:
        _add_nameless(scene, name, owner)
        for each in owners:
            tie(scene, name, phrase, each)
    return [name]


def so_described(scene: Scene, names: Iterable[str], phrase: Phrase) -> list[str]:
    """Those of whom the story has used the phrase's adjectives: "her eldest son" for "her oldest son"."""
    word = scene.discourse.analyser.tokenise.word

    def plain(words: Iterable[str]) -> set[str]:
        return {word(text).adjective or text for text in words}

    wanted = plain(part.key for part in phrase.words[:-1])
    return [name for name in names if wanted <= plain(scene.cast[name].words)]


def side_of(phrase: Phrase) -> str:
    """ "mother" for a maternal relative and "father" for a paternal one; else ""."""
    return next((_SIDES[part.key] for part in phrase.words if part.key in _SIDES), "")


def _add_nameless(scene: Scene, name: str, owner: str) -> None:
    entity = scene.cast.add(name, "person", scene.number)
    entity.named, entity.owner = False, owner


def known_relatives(scene: Scene, word: str, person: str) -> dict[str, Grounds]:
    """Those whom the story has called the person's `word` or, failing that, who follow from what it has."""
    kin = meaning(word + KIN_SUFFIX)
    if kin is None or len(kin.moves) > _MOST_MOVES:
        return {}
    found = _of_gender(scene, _stated(scene, kin.moves, person, kin.prefix), kin)
    if found or kin.prefix:
        return found
    found = {person: Grounds(())}
    for move in kin.moves:
        found = _follow(scene, found, move, composed=True)
    found.pop(person, None)
    named = _of_gender(
        scene, {name: grounds for name, grounds in found.items() if not is_nameless(name)}, kin
    )
    return named or (_of_gender(scene, found, kin) if scene.asking else {})


def _of_gender(scene: Scene, found: dict[str, Grounds], kin: Kin) -> dict[str, Grounds]:
    """Those who are of the word's gender; else, as a guess, those whose gender is not told."""
    genders = {name: scene.cast[name].gender or scene.cast[name].likely_gender for name in found}
    return {name: grounds for name, grounds in found.items() if kin.gender in (None, genders[name])} or {
        name: grounds._replace(guess=f"{name} is {kin.gender}")
        for name, grounds in found.items()
        if not genders[name] and not scene.cast[name].plural
    }


def _stated(scene: Scene, moves: str, person: str, prefix: str = "") -> dict[str, Grounds]:
    found = {}
    for fact in scene.discourse.world.relatives.get(person, [])[-_MOST_RELATIVES:]:
        if (kin := meaning(fact.relation)) is None:
            continue
        name, way = (fact.subject, kin.moves) if fact.object == person else (fact.object, converse(kin.moves))
        if way != moves or name is None or name in scene.discourse.habits.namesakes:
            continue
        if kin.prefix == prefix:
            found[name] = Grounds((fact.sentence, *fact.context), fact.guess, is_stated=True)
        elif kin.prefix == "ex-":
            found.pop(name, None)
    return found


def _follow(scene: Scene, people: dict[str, Grounds], move: str, *, composed: bool) -> dict[str, Grounds]:
    """Those who are one move on from these people, by one stated tie or, if `composed`, by two."""
    found: dict[str, Grounds] = {}
    for person, so_far in list(people.items())[:_MOST_RELATIVES]:
        for name, grounds in _stated(scene, move, person).items():
            found.setdefault(
                name, Grounds(so_far.sentences + grounds.sentences, so_far.guess or grounds.guess)
            )
        for pair, (shorter, convention) in SHORTER.items() if composed else ():
            if shorter == move:
                start = {person: so_far._replace(guess=so_far.guess or convention)}
                halfway = _follow(scene, start, pair[0], composed=False)
                for name, grounds in _follow(scene, halfway, pair[1], composed=False).items():
                    if name != person:
                        found.setdefault(name, grounds)
    return found


def describe_relatives(scene: Scene, names: list[str], phrase: Phrase, owners: list[str]) -> None:
    """State the ties that a description of named people gives: "her brother", "the sisters", "the elder"."""
    if owners:
        for name in names if kin_of(phrase) else ():
            for owner in owners:
                tie(scene, name, phrase, owner)
        return
    if len(names) > 1 and phrase.kin in _MUTUAL:
        relate_mutually(scene, names, phrase.kin)
    if phrase.determiner != "the":
        return
    kin, parents, sentence = scene.discourse.habits.last_kin
    ranked = phrase.words[0].adjective in ("old", "young", "other") and (
        phrase.kin in (kin, "child") or len(phrase.words) == 1
    )
    if kin and scene.number - sentence < 4 and (ranked or _is_awaited(scene, phrase.kin, parents[0])):
        # "The elder, Ruth" is one of the daughters just mentioned.
        for name in names:
            scene.note(name, (sentence,))
            for parent in parents:
                relate(scene, name, kin if ranked else phrase.kin, parent)
    elif len(names) == 1 and phrase.kin.endswith(("mother", "father")):
        for child in _child_in_view(scene, phrase.kin, names[0]):
            tie(scene, names[0], phrase, child)


def _is_awaited(scene: Scene, word: str, person: str) -> bool:
    """Whether the person has been said to have such a relative, with no name."""
    return any(map(is_nameless, known_relatives(scene, word, person)))


def _child_in_view(scene: Scene, word: str, person: str) -> list[str]:
    """Whose grandmother "the grandmother" is: the child just mentioned."""
    for candidate in pronouns.mentions(scene):
        name = candidate.mention.names[0]
        is_child = scene.cast[name].head in ("baby", "child", "boy", "girl")
        if is_child and name != person and candidate.distance < 2:
            scene.note(name, candidate.context, f"the {word} is the {name}'s")
            return [name]
    return []


def relate_mutually(scene: Scene, names: list[str], word: str, *, asserted: bool = False) -> None:
    """State that these are sisters, or cousins, of one another."""
    for one, other in zip(names, [*names[1:], names[0]], strict=True):
        relate(scene, one, word, other, asserted=asserted)


def tie(
    scene: Scene, name: str, phrase: Phrase, owner: str, *, asserted: bool = False, side: str = ""
) -> None:
    """State that `name` is what the phrase calls a relative of `owner`. `side` is "mother" or "father"."""
    word = kin_of(phrase)
    kin, is_true = meaning(word + KIN_SUFFIX), not (asserted and scene.negated)
    if kin is None or name not in scene.cast or owner not in scene.cast or scene.asking:
        return
    if is_true and scene.cast[name].named:
        _name_the_nameless(scene, name, word, kin, owner)
    several = (phrase.number or 0) > 1 and is_nameless(name)
    relate(scene, name, word, owner, asserted=asserted, amount=phrase.number if several else None)
    if (
        is_true
        and any(part.key in ("baby", "newborn", "infant") for part in phrase.words)
        and kin.moves == "D"
    ):
        scene.cast.call(name, ["baby"])
    side = side or side_of(phrase)
    if is_true and side and kin.moves[:2] in ("UU", "UB") and (rest := word_for(kin.moves[1:], kin.gender)):
        relate(scene, name, rest.partition(" or ")[0], _parent(scene, side, owner))


def _parent(scene: Scene, word: str, child: str) -> str:
    """The child's mother or father, who is brought in with no name if the story has not told of one."""
    for name, grounds in known_relatives(scene, word, child).items():
        scene.note(name, *scene.notes.get(child, ((), "")))
        scene.note(name, grounds.sentences, grounds.guess)
        return name
    name = f"{child}'s {word}"
    if name not in scene.cast:
        _add_nameless(scene, name, child)
        relate(scene, name, word, child)
    return name


def _name_the_nameless(scene: Scene, name: str, word: str, kin: Kin, owner: str) -> None:
    """Nobody has two mothers, so "her mother, Una" is the "her mother" of an earlier sentence."""
    if kin.moves in ONLY_ONE and kin.gender and not kin.prefix:
        for other, grounds in _stated(scene, kin.moves, owner).items():
            if is_nameless(other) and scene.cast[other].gender == kin.gender:
                scene.note(name, grounds.sentences)
                give_name(scene, other, name)


def by_later_name(scene: Scene, name: str) -> str:
    """The name that "the man" or "her son" has been given since, else the same."""
    given = None if scene.discourse.plain else scene.discourse.habits.namesakes.get(name)
    if given is None:
        return name
    scene.note(given.names[0], *scene.notes.get(name, ((), "")))
    scene.note(given.names[0], given.context, given.guess)
    return given.names[0]


def give_name(scene: Scene, described: str, name: str) -> None:
    """Carry over to `name` what was said of someone known only as "her son"."""
    if described == name or described not in scene.cast or name not in scene.cast:
        return
    context, guess = scene.notes.get(name, ((), ""))
    scene.discourse.habits.namesakes[described] = Mention(
        (name,), SUBJECT, 0, (*context, scene.number), guess
    )
    scene.discourse.plain = False
    scene.cast.call(name, [scene.cast[described].head])
    if scene.cast[described].noun == "animal" or scene.cast[described].head in scene.cast.kinds:
        scene.cast[name].noun = scene.cast[described].noun
        scene.note(name, (scene.cast[described].sentence,))
        scene.presuppose(name, IS_A, scene.cast[described].head)
    world = scene.discourse.world
    for fact in world.relatives.get(described, [])[-_MOST_RELATIVES:]:
        person, other = (name if one == described else one or "" for one in (fact.subject, fact.object))
        scene.note(name, (fact.sentence, *fact.context), fact.guess)
        relate(scene, person, fact.relation.removesuffix(KIN_SUFFIX), other)
    if (placing := world.last(described)) is not None and world.last(name) is None:
        context = (placing.sentence, *placing.context)
        scene.add(placing._replace(subject=name, context=context, time=scene.time))
    for thing in list(world.contents.get(described, ()))[:_MOST_RELATIVES]:
        if (held := world.last(thing)) is not None:
            context = (held.sentence, *held.context)
            scene.add(Fact(thing, IN, name, guess=held.guess, context=context, time=scene.time))
