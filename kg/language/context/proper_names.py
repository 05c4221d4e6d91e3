"""Proper names to entities: whether one is known, and of what sort a new one is."""

from kg.facts import Sort
from kg.language.context.salience import Want
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Phrase


def find_name(scene: Scene, phrase: Phrase) -> str | None:
    """The known entity with this name, or of whose name this is a part: "Isaura" for "Queen Isaura"."""
    cast = scene.cast
    exact = cast.spelt(phrase.text) or (scene.asking and cast.spellings.get(phrase.text.lower())) or None
    if exact is not None:
        return exact
    keys = [word.key.rstrip(".") if not word.tag else word.text.lower() for word in phrase.words]
    titles = scene.lexicon.classes["title"]
    own = [key for key in keys if key not in titles and not scene.lexicon.kin(key)] or keys
    gender = scene.lexicon.gender(keys[0]) if len(keys) > 1 else ""
    for entity in cast.alike(own[-1]):
        has = {word for word in entity.words | set(entity.name.lower().split()) if word not in titles}
        has |= {entity.name.lower().rpartition(" ")[2]}
        worn = entity.name.lower().split()[0].rstrip(".")
        retitled = (
            keys[0] in titles
            and worn in titles
            and worn not in ("old", "young", "little")
            and keys[0][0] != worn[0]
        ) or {keys[0], worn} == {
            "mr",
            "mrs",
        }
        if (
            set(own) <= has
            and not retitled
            and entity.name != phrase.text.lower()
            and not (gender and entity.gender not in ("", gender))
            and (entity.named or scene.asking or (len(own) == 1 and phrase.words[0].noun))
        ):
            scene.note(entity.name, (entity.sentence,))
            return entity.name
    return None


def entity_named(scene: Scene, phrase: Phrase, sort: Sort, want: Want) -> str:
    name = find_name(scene, phrase)
    if name is not None:
        return name
    name = phrase.text
    if not scene.asking:
        head = phrase.words[-1]
        titled = (
            phrase.words[0].first_name
            or phrase.words[0].kin
            or (
                phrase.words[0].key.rstrip(".") in scene.lexicon.classes["title"]
                and phrase.words[0].noun == "person"
            )
        )
        common = (
            len(phrase.words) > 1
            and head.noun == "place"
            and not titled
            and not (
                sort == "person"
                and phrase is scene.clause.subject
                and not phrase.words[0].noun
                and not phrase.words[0].adjective
            )
        )
        common = common or (
            head.key in scene.lexicon.classes["name place"] and not _acts(scene, phrase, want)
        )
        within = any(link.object is phrase and link.preposition == "in" for link in scene.clause.links)
        personal = bool(head.first_name) and not (within and sort == "place")
        scene.cast.add(name, "place" if common else "person" if personal else sort, scene.number).named = True
    return name


def _acts(scene: Scene, phrase: Phrase, want: Want) -> bool:
    """Whether the phrase does or is given something, as a person called Sydney may."""
    return want == "person" and (
        phrase is scene.clause.subject
        or scene.lexicon.verbs.get(scene.clause.verb) in ("give", "lend", "sell")
    )
