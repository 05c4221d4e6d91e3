"""What the tagger is told of each token: its classes in the lexicon, and how the story uses it elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD, Word

Cues = tuple[str, ...]

TOKEN = re.compile(
    r"(?i)\b(?:[a-z]\.){2,}|\b(?:mrs?|ms|dr|st|prof)\.|\d+(?:[:.,]\d+)+|\w++(?:-\w+)*(?:(?<=n)['’]t\b)?"
    r"|\b['’]\w+|\S"
)
_NEGATED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "ain't": "is"}
_FORMS = {"base": BASE, "third": THIRD, "past": PAST, "participle": PARTICIPLE, "gerund": GERUND}
_LISTS = ("title", "abbreviation", "name place", "weekday", "month", "part of day", "reporting")
_USES = ("needs object", "telling", "two objects", "mass", "particle", "also intransitive", "occasion")
_MOST_WORDS = 50_000


def key_of(token: str) -> str:
    """A token as it is looked up, whatever its case and its kind of apostrophe or quotation mark."""
    return token.lower().replace("’", "'").replace("“", '"').replace("”", '"')


def keys_of(text: str) -> list[str]:
    """The keys of a text's tokens, without a last full stop."""
    keys = [key_of(token) for token in TOKEN.findall(text)]
    return keys[:-1] if keys[-1:] == ["."] else keys


@lru_cache(_MOST_WORDS)
def word_of(key: str, lexicon: Lexicon) -> Word:
    """The readings of a key. "Dr." has those of "dr", and "isn't" those of "is"."""
    return Word(_NEGATED.get(key) or key.rstrip(".").removesuffix("n't") or key, lexicon)


@lru_cache(_MOST_WORDS)
def word_cues(key: str, lexicon: Lexicon) -> Cues:
    """What is known of a word out of context. The first cue is the word itself."""
    word = word_of(key, lexicon)
    classes = {
        "tag": word.tag,
        "noun": word.noun,
        "verb": lexicon.verbs.get(word.verb, ""),
        "degree": word.degree,
        "ending": not word.tag and len(key) > 3 and key[-2:],
        "length": word.unknown and min(len(key), 9),
    }
    flags = {
        "first-name": word.first_name,
        "unknown": word.unknown,
        "plural": word.plural,
        "kin": word.kin,
        "pet-name": word.kin and word.kin != word.lemma,
        "adjective": word.adjective,
        "temporal": word.temporal,
        "negated": key in _NEGATED or key.endswith("n't"),
        "hyphen": "-" in key,
        "digit": key[0].isdigit(),
        **{f"{name}-{word.known_verb}": word.forms & form for name, form in _FORMS.items()},
        **{name: word.text in lexicon.classes[name] for name in _LISTS},
        **{name: not {word.text, word.verb}.isdisjoint(lexicon.usage[name]) for name in _USES},
    }
    cues = [f"word={word.text}", *(f"{name}={value}" for name, value in classes.items() if value)]
    return tuple(cue.replace(" ", "-") for cue in (*cues, *(name for name, holds in flags.items() if holds)))


class Usage:
    """The company that each open word keeps in a story: "the" before it, or "'s" or a verb after it."""

    def __init__(self, lexicon: Lexicon, texts: Iterable[Sequence[str]] = ()) -> None:
        self.lexicon = lexicon
        self._company: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for keys in texts:
            self.note(keys)

    def note(self, keys: Sequence[str]) -> None:
        """Take in a text."""
        for key, company in zip(keys, self._companies(keys), strict=True):
            for cue in company:
                self._company[key][cue] += 1

    def cues(self, keys: Sequence[str], *, noted: bool = True) -> list[Cues]:
        """The cues of each token of a text. If that was `noted`, a token is no evidence for itself."""
        found = []
        for key, own in zip(keys, self._companies(keys), strict=True):
            seen = self._company[key].items() if key in self._company else ()
            elsewhere = [cue for cue, count in seen if count > (noted and cue in own)]
            found.append((*word_cues(key, self.lexicon), *sorted(elsewhere)))
        return found

    def _companies(self, keys: Sequence[str]) -> Iterator[Cues]:
        words = [word_of(key, self.lexicon) for key in (".", *keys, ".")]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            is_open = not word.tag or word.first_name
            yield (f"once-after={_role(before)}", f"once-before={_role(after)}") if is_open else ()


def _role(word: Word) -> str:
    if word.tag in ("determiner", "possessive", "genitive", "preposition", "conjunction", "punctuation"):
        return word.tag if word.key not in ("her", "that") else "other"
    if word.forms & PAST or (word.known_verb and word.forms & THIRD and not word.noun):
        return "verb"
    return "adjective" if word.adjective else "noun" if word.noun else "other"


def stretch_cues(usage: Usage, tokens: Sequence[str], cased: bool) -> list[Cues]:
    """The cues of text that may be several sentences. Capitals count only if it is `cased`."""
    cues = usage.cues([key_of(token) for token in tokens])
    cases = [("capital" if token[0].isupper() else "small") if cased else "caseless" for token in tokens]
    return [(*each, case) for each, case in zip(cues, cases, strict=True)]
