"""The vocabulary: word lists by class, from the files in `words/` and from the user's own."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from kg.errors import StoryKGError

Classes = dict[str, dict[str, str]]
"""For each class, its entries and what each is read as."""

CLOSED_CLASSES = (
    *("determiner", "possessive", "pronoun", "preposition", "conjunction", "subordinator", "auxiliary"),
    *("modal", "negation", "question word", "adverb", "particle", "place adverb", "number"),
)
_NOUN_CLASSES = (
    *("abstract", "place", "thing", "furniture", "container", "vehicle", "animal", "group", "person"),
)
_USER_CLASSES = re.compile(
    r"(verb|noun|name|attribute) .+|adjective|adverb|scale|irregular|plural|synonym|title|abbreviation|kin"
)
_PAIRED = ("plural", "synonym", "kin")
_STRAY_MARK = re.compile(r'[:;|"“”\[\]{}，、]|//|^[-*•](?= )')
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u00ad")


class Lexicon:
    """Word lists, and the tables that look a word up in them.

    Attributes:
        tags: The closed class of a word and what it is read as.
        verbs, nouns: The class of a lemma. A verb may include its particle: "pick up".
        irregular: The lemma of an irregular verb form, and whether it is the past, the participle or both.
        scales: For an adjective, the word that names its scale and whether it means more of that.
        usage: The words that some construction asks for, by the names in `words/usage.txt`.
        phrases: Entries of several words that are read as one, longest first, by their first word.
    """

    def __init__(self, *sources: Classes) -> None:
        self.classes: Classes = {}
        self.verbs: dict[str, str] = {}
        self.nouns: dict[str, str] = {}
        for source in sources:
            for name, entries in source.items():
                self.classes[name] = {**self.classes.get(name, {}), **entries}
                if name.startswith("verb "):
                    self.verbs = {**self.verbs, **dict.fromkeys(entries, name[5:])}
            for name in _NOUN_CLASSES:
                self.nouns.update(dict.fromkeys(source.get(f"noun {name}", ()), name))
        self.tags = {
            word: (tag, meaning) for tag in CLOSED_CLASSES for word, meaning in self.classes[tag].items()
        }
        self.genders = self._by_gender("noun") | self._by_gender("kin")
        self.first_names = self._by_gender("name")
        self.irregular = self._irregular_forms()
        self.scales = self._scales()
        self.attributes = {
            name[10:]: frozenset(words) for name, words in self.classes.items() if name[:10] == "attribute "
        }
        self.adjectives = {*self.classes["adjective"], *self.scales}.union(*self.attributes.values())
        self.usage = {
            name[4:]: frozenset(words) for name, words in self.classes.items() if name[:4] == "use "
        }
        self.phrases: dict[str, list[list[str]]] = {}
        joined = [*self.tags, *self.classes["time order"], *self.classes["day"], *self.classes["part of day"]]
        for phrase in sorted((entry for entry in joined if " " in entry), key=len, reverse=True):
            first, *rest = phrase.split()
            self.phrases.setdefault(first, []).append(rest)

    def _by_gender(self, prefix: str) -> dict[str, str]:
        return {word: gender for gender in ("female", "male") for word in self.classes[f"{prefix} {gender}"]}

    def _irregular_forms(self) -> dict[str, tuple[str, bool, bool]]:
        forms: dict[str, tuple[str, bool, bool]] = {}
        for entry in self.classes["irregular"]:
            lemma, past, participle = entry.split()
            for form in (past, participle):
                _, was_past, was_participle = forms.get(form, (lemma, False, False))
                forms[form] = (lemma, was_past or form == past, was_participle or form == participle)
        return forms

    def _scales(self) -> dict[str, tuple[str, bool]]:
        scales: dict[str, tuple[str, bool]] = {}
        for entry in self.classes["scale"]:
            more, less = (side.split() for side in entry.split("/"))
            scales.update({word: (more[0], word in more) for word in more + less})
        return scales

    def kin(self, word: str) -> str:
        """The plain kin word for a noun in the singular, such as "great-grandmother"; else ""."""
        kin = self.classes["kin"]
        if word in kin:
            return kin[word]
        for prefix in ("great-", "grand-", "grand"):
            if word.startswith(prefix) and len(word) < 200 and (rest := self.kin(word[len(prefix) :])):
                collateral = rest in ("aunt", "uncle", "niece", "nephew")
                return ("great-" if collateral or prefix == "great-" else "grand") + rest
        if word.endswith("-in-law") and word[:-7] in kin:
            return kin[word[:-7]] + "-in-law"
        return ""

    def gender(self, noun: str) -> str:
        """ "female" or "male" if the noun tells; else ""."""
        root = re.sub(r"^(great-|grand)+|-in-law$", "", self.kin(noun)) or noun
        return self.genders.get(root, "")


def load_lexicon(path: str | PathLike[str] | None = None) -> Lexicon:
    """The built-in vocabulary, with the words in the file at `path` added to it.

    The file is UTF-8 text. A line is a class, a colon and entries with commas between them; an indented
    line goes on with the class above, and `#` starts a comment. docs/english.md lists the classes.

    Raises:
        StoryKGError: If the file cannot be read, or a line of it is not in that form.
    """
    if path is None:
        return _built_in()
    try:
        status = Path(path).stat()
        return _extended(str(path), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise StoryKGError(f"cannot read the lexicon: {error.strerror}", source=str(path)) from None
    except UnicodeDecodeError:
        raise StoryKGError("the lexicon is not UTF-8 text", source=str(path)) from None


@cache
def _built_in() -> Lexicon:
    classes: Classes = {}
    for path in sorted(Path(__file__).with_name("words").glob("*.txt")):
        for _, name, entries in _lines(path.read_text(encoding="utf-8"), path.name):
            classes.setdefault(name, {}).update(_meanings(entries))
    return Lexicon(classes)


@lru_cache(maxsize=8)
def _extended(path: str, _modified: int, _size: int) -> Lexicon:
    built_in = _built_in()
    classes: Classes = {}
    text = unicodedata.normalize("NFC", Path(path).read_text(encoding="utf-8-sig")).lower()
    for line, name, entries in _lines(text.translate(_INVISIBLE), path):
        entries = [" ".join(entry.replace("=", " = ").split()).replace(" = ", "=") for entry in entries]
        if fault := _fault(built_in, name, entries):
            raise StoryKGError(fault, source=path, line=line)
        classes.setdefault(name, {}).update(_meanings(entries))
    return Lexicon(built_in.classes, classes)


def _lines(text: str, source: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each line's number, its class and its entries."""
    name = ""
    for number, line in enumerate(text.splitlines(), 1):
        line = line.partition("#")[0]
        if ":" in line:
            name, _, line = line.partition(":")
            name = " ".join(name.split())
        elif not line.strip():
            continue
        elif not name or not line[0].isspace():
            raise StoryKGError(
                "expected a class and a colon, as in 'verb go: galumph, sashay'", source=source, line=number
            )
        yield number, name, list(filter(None, map(str.strip, line.split(","))))


def _meanings(entries: list[str]) -> dict[str, str]:
    return {word: meaning or word for word, _, meaning in (entry.partition("=") for entry in entries)}


def _fault(built_in: Lexicon, name: str, entries: list[str]) -> str:
    """What is wrong with a line of a user's lexicon, if anything."""
    if not (_USER_CLASSES.fullmatch(name) and (name in built_in.classes or name.startswith("attribute "))):
        known = [other for other in built_in.classes if _USER_CLASSES.fullmatch(other)]
        alike = [other for other in known if other.split()[0] == name.partition(" ")[0]]
        return f"there is no class {name!r}; the classes are {', '.join(alike or known)}"
    for entry in entries:
        word, equals, meaning = entry.partition("=")
        if name == "irregular" and len(entry.split()) != 3:
            return f"{entry!r} should give a verb, its past and its participle, as in 'sling slung slung'"
        if name == "scale" and (entry.count("/") != 1 or not all(map(str.split, entry.split("/")))):
            return f"{entry!r} should give adjectives and their opposites, as in 'tall / short'"
        if name in _PAIRED and not (word and meaning):
            return f"{entry!r} should give a word and what it is read as, as in 'mice=mouse'"
        if name not in _PAIRED and equals:
            return f"{entry!r} has '=', which only the classes {', '.join(_PAIRED)} take"
        if name == "kin" and built_in.kin(meaning) != meaning:
            return f"{meaning!r} is not a plain kin word such as 'mother' or 'grandson'"
        if not any(map(str.isalpha, word)):
            return f"{entry!r} is not a word"
        if stray := _STRAY_MARK.search(entry):
            return f"{entry!r} has {stray[0]!r}; give one class a line, and only commas between its entries"
        if re.fullmatch(r"\w+\.", entry) and name.split()[0] not in ("title", "abbreviation", "name"):
            return f"{entry!r} ends in a full stop; leave it out"
        if name.startswith("verb ") and len(entry.split()) > 2:
            return f"{entry!r} is not a verb, or a verb and its particle; put commas between entries"
    return ""
