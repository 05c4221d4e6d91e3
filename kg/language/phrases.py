"""Noun phrases and prepositional phrases."""

from abc import ABC, abstractmethod
from typing import Literal

from kg.language import headings
from kg.language.cursor import OBJECT_PRONOUNS, SUBJECT_PRONOUNS, Cursor
from kg.language.lexicon import Lexicon
from kg.language.morphology import BASE, GERUND, PARTICIPLE, PAST, THIRD, Word
from kg.language.syntax import Clause, Link, Phrase, Quality

Role = Literal["subject", "object", "fronted", "before base", "before predicate"]
"""What follows the phrase: its verb, anything, a subject, the verb after "did", or the rest of "Is X ...?"."""

BEINGS = ("person", "animal", "group")
_MOST_NESTING = 12
_NAMING = ("named", "called", "labeled", "labelled", "nicknamed", "marked", "titled")
_LABELS = ("object", "agent", "point", "item", "objects", "agents", "points")
_NOUNS_TOO = frozenset(
    ["back", "well", "can", "home", "inside", "outside", "upstairs", "downstairs", "past", "far", "only"]
    + [
        "very",
        "early",
        "late",
        "down",
        "opposite",
        "till",
        "mine",
        "out",
        "in",
        "up",
        "will",
        "few",
        "most",
        "next door",
        "underground",
    ]
)
_ARTICLES = ("the", "a", "an")
_NAME_LINKS = ("de", "van", "von", "da", "del", "bin", "la", "al")
_TRAILING_ADJECTIVES = ("full", "open", "shut", "closed", "empty", "next", "first", "last")


class PhraseParser(Cursor, ABC):
    """Reads noun phrases. The clauses inside them are left to the subclass."""

    def __init__(self, words: list[Word], lexicon: Lexicon, stop: Word) -> None:
        super().__init__(words, lexicon, stop)
        self.depth = 0
        self._clause_starts: dict[int, bool] = {}

    @abstractmethod
    def relative_clauses(self, head: Phrase, role: Role) -> bool:
        """Attach the relative clause at the position to `head`, if there is one."""

    def phrase(self, role: Role, coordinate: bool = True) -> Phrase | None:
        """A noun phrase with its modifiers, or several joined by "and" or "or"."""
        if self.depth > _MOST_NESTING:
            return None
        start = self.at
        self.depth += 1
        opener = self.word.key if self.word.key in ("either", "neither", "both") else ""
        paired = any(word.key in ("or", "nor", "and") for word in self.words[start + 2 : start + 12])
        self.at += bool(opener) and paired and self.opens_object(start + 1)
        first = self._modified(role)
        if first is not None and coordinate:
            first = self._coordinated(first, role, opener)
        self.depth -= 1
        if first is None:
            self.at = start
        return first

    def _coordinated(self, first: Phrase, role: Role, opener: str) -> Phrase:
        parts, joined, end, conjunction = [first], 1, self.at, ""
        while self.word.key in (",", "and", "or", "nor"):
            self.accept(",")
            word = self.accept("and", "or", "nor")
            after_comma = self.words[self.at - 1 - bool(word)].key == ","
            if (
                (after_comma and role == "fronted")
                or (conjunction and (after_comma or not word))
                or (after_comma and word and len(parts) == 1 and not parts[0].alias)
            ):
                break
            self.at += bool(word) and self.word.key == "also"
            if not self._continues_list(role, bool(word)) or (part := self._modified(role)) is None:
                break
            if (
                role == "object"
                and _is_being(part)
                and not _is_being(first)
                and self.word.tag in ("determiner", "number")
                and not self.time_at(self.at)
            ):
                # "Gave Ola the pen and Kit the key" is two gifts.
                break
            if not part.determiner and not part.owner and part.form == "noun" and (part.noun or part.alias):
                part.owner = parts[-1].owner if part.kin or parts[-1].noun not in BEINGS else None
                part.owner = parts[-1] if part.kin and part.alias and parts[-1].form == "name" else part.owner
                part.determiner = parts[-1].determiner if not parts[-1].plural and not part.plural else ""
            parts.append(part)
            if word:
                joined, end, conjunction = len(parts), self.at, word
        self.at = end
        if joined == 1:
            return first
        child = parts[1]
        if joined == 2 and first.form == "name" and child.owner is not None and child.owner.form == "name":
            if (
                child.kin in ("son", "daughter", "child")
                and (role != "subject" or self.word.key in ("is", "was", "has", "are"))
                and conjunction == "and"
            ):
                # "Ola and Kit's son" is the son of both.
                child.owner = Phrase("group", plural=True, parts=(first, child.owner))
                return child
        negative = "no" if opener == "neither" or conjunction == "nor" else ""
        group = Phrase(
            "group", (), negative, plural=True, parts=tuple(parts[:joined]), either=conjunction == "or"
        )
        self.relative_clauses(group, role)
        last = group.parts[-1]
        if role == "subject" and last.form == "name" and last.clauses and last.clauses[0].subject is last:
            # "Ola and Kit, who had been in the den, ...": the relative clause is about both.
            group.clauses, last.clauses = last.clauses, ()
            for clause in group.clauses:
                clause.subject = group if clause.subject is last else clause.subject
        return group

    def _continues_list(self, role: Role, after_conjunction: bool) -> bool:
        word = self.word
        if not self.opens_phrase(self.at) or self.time_at(self.at):
            return False
        if role != "object":
            return word.tag != "" or self.is_name(self.at) or not self.is_finite(self.at)
        if not word.tag and not self.is_name(self.at):
            verbal = word.forms & (PAST | GERUND | PARTICIPLE) or (word.known_verb and not word.noun)
            following = self.peek()
            takes_object = word.verb and self.opens_object(self.at + 1) and not word.kin
            if verbal or takes_object or (word.known_verb and following.tag in ("preposition", "particle")):
                return False
            if word.adjective and not word.noun and following.tag:
                return False
        if (
            word.first_name
            and self.peek().first_name
            and self.peek().capital
            and self.starts_clause(self.at + 1)
        ):
            return True
        return not self.starts_clause(self.at) and (after_conjunction or word.key not in SUBJECT_PRONOUNS)

    def starts_clause(self, index: int) -> bool:
        """Whether a subject and its verb come at `index`."""
        if index not in self._clause_starts:
            self._clause_starts[index] = False
            position, self.at = self.at, index
            self._clause_starts[index] = self._subject_and_verb()
            self.at = position
        return self._clause_starts[index]

    def _subject_and_verb(self) -> bool:
        key = self.word.key
        if key in OBJECT_PRONOUNS or self.at >= self.end:
            return False
        if key == "there":
            return self.is_finite(self.skip_adverbs(self.at + 1))
        subject = self.phrase("subject", coordinate=False)
        if subject is None:
            return False
        if self.word.key in ("and", "or") and _is_being(subject):
            self.at += 1
            other = self.phrase("subject", coordinate=False)
            if other is None or not _is_being(other):
                return False
        index = self.skip_adverbs(self.at)
        if self.words[index].key == "," and self.words[index + 2].key == ",":
            index += 3
        word = self.words[index]
        if subject.form == "pronoun" and not word.tag:
            return (
                key in SUBJECT_PRONOUNS
                or word.forms & (THIRD | PAST) > 0
                or (key == "you" and word.known_verb and not word.noun or word.key == "reach")
            )
        verbal = word.key == "like" or (word.forms & BASE > 0 and word.known_verb and not word.capital)
        present = subject.plural and verbal and (not word.noun or self.opens_object(index + 1))
        unknown = word.unknown and word.forms & THIRD > 0 and self.opens_object(index + 1)
        named = subject.form == "name" and word.known_verb and word.forms & THIRD > 0 and not word.capital
        return (self.is_finite(index) and word.key not in _NAMING) or present or unknown or named

    def _modified(self, role: Role) -> Phrase | None:
        head = self._possessed(role)
        if head is None:
            return None
        if self.word.key == ":" and role == "object" and head.noun not in BEINGS and self.depth < 4:
            start, self.at = self.at, self.at + 1
            listed = self.phrase("object")
            if listed is not None and listed.parts and self.at >= self.end and (head.plural or head.number):
                return listed
            self.at = start
        for _ in range(8):
            if not (
                self._apposition(head, role) or self.relative_clauses(head, role) or self._link(head, role)
            ):
                break
        return head

    def _possessed(self, role: Role) -> Phrase | None:
        """A phrase with its chain of genitives and its "of"."""
        head = self._core(role)
        for _ in range(_MOST_NESTING * 3):
            if head is not None and head.noun in BEINGS and not head.plural:
                self._named_owner(head)
            if head is None or self.word.tag != "genitive":
                break
            self.at += 1
            head = self._noun(Phrase("noun", owner=head), role)
        if (
            head is not None
            and head.form != "pronoun"
            and not (head.form == "name" and self.words[self.at - 2].verb in ("rob", "relieve"))
            and self.word.key == "of"
            and (self.opens_phrase(self.at + 1) or not (self.peek().tag or self.peek().forms & GERUND))
        ):
            start = self.at
            self.at += 1
            head.of = self.phrase(role, coordinate=bool(head.kin) or not head.words)
            if head.of is not None and head.of.either and head.number == 1:
                return head.of
            self.at = start if head.of is None else self.at
        return head

    def _named_owner(self, head: Phrase) -> None:
        """Attach the name in "her son Kit's house"."""
        index = self.at + (self.word.key == "," and head.owner is not None and self.peek(3).key == ",")
        if self.is_name(index) and self.words[index + 1].tag == "genitive" and not self.is_finite(index + 3):
            head.alias, self.at = Phrase("name", (self.words[index],)), index + 1

    def _core(self, role: Role) -> Phrase | None:
        word = self.word
        if self.at >= self.end:
            return None
        if self.is_name(self.at):
            return self._name(role)
        if word.key in (*_LABELS, "little", "old", "young", "poor", "dear") and self.is_name(self.at + 1):
            self.at += 1
            return self._name(role)
        phrase = Phrase("noun")
        start = self.at
        if word.key in ("all", "both", "only", "just", "half") and self.peek().tag in (
            "determiner",
            "possessive",
        ):
            phrase.determiner = self.accept("all", "both", "half") or self.accept("only", "just")[:0]
            word = self.word
        if word.tag == "pronoun" or (word.key == "her" and not self._noun_follows_her(role)):
            self.at += 1
            pronoun = Phrase("pronoun", (word,), plural=word.key in ("they", "them", "we", "us"))
            if word.key == "none" and self.word.key == "of":
                return Phrase("noun", (), "no")
            if word.key == "everyone" and self.word.key in ("but", "except") and self.is_name(self.at + 1):
                self.at += 1
                pronoun.of = self.phrase(role)
            if word.key == "nothing" and self.accept("but", "except"):
                return self._core(role)
            if (
                word.key.endswith(("thing", "one"))
                and self.word.adjective
                and role == "subject"
                and self.peek().verb
            ):
                self.at += 1
                pronoun.clauses = (
                    Clause(
                        "restrictive",
                        pronoun,
                        "be",
                        qualities=(Quality(self.peek(-1).key, self.peek(-1).text),),
                    ),
                )
            self.accept("else")
            self.at += pronoun.plural and self.word.key in ("both", "all", "each") and role != "object"
            return pronoun
        if word.tag == "possessive":
            phrase.owner = Phrase("pronoun", (word,))
            self.at += 1
        elif word.tag == "determiner":
            phrase.determiner = phrase.determiner or word.key
            self.at += 1
            if self.word.key in _LABELS and self.is_name(self.at + 1):
                return self._core(role)
        phrase = self._noun(phrase, role)
        bare = not phrase.words and phrase.number is None and phrase.owner is None
        if bare and phrase.determiner in ("", "the", "a", "an", "every", "no"):
            self.at = start
            return None
        if phrase.owner is not None and not phrase.words and word.key == "his":
            return Phrase("pronoun", (word,))
        if self.caseless and self._is_bare_name(phrase, role):
            phrase.form, phrase.plural = "name", False
        return phrase

    def _is_bare_name(self, phrase: Phrase, role: Role) -> bool:
        """With no capitals to go by, a name is a singular with no determiner that is not a common noun."""
        if phrase.determiner or phrase.owner or phrase.number is not None or not phrase.words:
            return False
        head = phrase.words[-1]
        if head.plural:
            return head.unknown and self.word.key in ("is", "was", "has", "'s", "went", "took")
        return bool(head.first_name) or head.unknown or (role != "object" and not head.noun)

    def _noun_follows_her(self, role: Role) -> bool:
        following = self.peek()
        if following.tag:
            return (following.tag == "number" and not self.peek(2).tag and role != "object") or (
                following.tag == "number"
                and self.words[self.at - 1].tag == "preposition"
                and not self.peek(2).tag
            )
        if (
            self.words[self.at - 1].verb in ("let", "help")
            and following.known_verb
            and following.forms & BASE
        ):
            return False
        if self.time_at(self.at + 1) or (
            following.forms & GERUND and not following.noun and self.peek(2).tag
        ):
            return False
        if role == "object" and self.peek(2).tag and self.peek(2).tag != "genitive":
            return not ((following.adjective or following.known_verb) and not following.noun)
        return True

    def _name(self, role: Role) -> Phrase:
        start = self.at
        self.at += 1
        while self.at < self.end and self.at < start + 8 and len(self.words[start].text) > 1:
            if self.word.key in _NAME_LINKS and self.peek().capital:
                self.at += 1
            titled = self.words[self.at - 1].key.rstrip(".") in self.lexicon.classes["title"]
            if self.word.text.isdecimal() and self.words[self.at - 1].noun and self.peek().tag:
                self.at += 1
            elif (
                not (self.is_name(self.at) or (titled and self.caseless and self.word.unknown))
                or (role in ("object", "fronted") and not titled and self._starts_next_sentence())
                or (role == "before predicate" and self.peek().tag == "genitive" and not titled)
                or (self.words[self.at - 1].first_name and self.word.first_name and role != "subject")
            ):
                break
            else:
                self.at += 1
        phrase = Phrase("name", tuple(self.words[start : self.at]))
        if self.word.key == "the" and role == "subject" and self.peek().noun in BEINGS:
            self.at += 2
            phrase.alias = Phrase("noun", (self.words[self.at - 1],), "the")
        return phrase

    def _starts_next_sentence(self) -> bool:
        """Whether the second of two capitalised words opens a sentence after a missing full stop."""
        following = self.peek()
        with_relative = following.key == "and" and self.peek(2).tag == "possessive"
        relative = following.tag == "genitive" and bool(self.peek(2).kin)
        return self.is_finite(self.skip_adverbs(self.at + 1)) or with_relative or relative

    def _after_verb(self) -> bool:
        """Whether the main verb has come already, so that a past form here cannot be it."""
        before = range(max(0, self.at - 30), self.at)
        embedded = any(
            self.words[index].tag in ("question word", "subordinator") or self.words[index].key == "that"
            for index in before
        )
        return not embedded and any(map(self.is_finite, before))

    def _noun(self, phrase: Phrase, role: Role) -> Phrase:
        """Fill in the number, modifiers and head that follow a determiner or a genitive."""
        self.at += self.word.key in ("other", "only", "last", "remaining") and self.peek().number is not None
        if (
            self.word.text.lower() == "one"
            and phrase.determiner in ("the", "this", "that")
            and not self.peek().noun
        ):
            self.at += 1
            phrase.words = (self.words[self.at - 1],)
            return phrase
        if self.word.number is not None and not self.time_at(self.at):
            phrase.number = self.word.number
            self.at += 1
            if phrase.number >= 20 and 0 < (self.word.number or 0) < 10:
                phrase.number, self.at = phrase.number + (self.word.number or 0), self.at + 1
        if self.accept("more"):
            phrase.determiner = "another"
        opened = bool(phrase.determiner or phrase.owner or phrase.number)
        run = self._run(opened)
        run = run[: self._head_count(run, role, opened)]
        run = run[: self._before_inverted_verb(run, role)]
        if run:
            self.at = run[-1] + 1
        phrase.words = tuple(self.words[index] for index in run)
        if run and self.word.key in ("1", "ones") and not self.word.text.isdecimal():
            phrase.plural = self.word.key == "ones"
            phrase.words += (self.word,)
            self.at += 1
        elif run:
            head = phrase.words[-1]
            invariant = self.lexicon.classes["plural"].get(head.key) == head.key
            agrees = head.unknown and not opened and role == "subject" and self.word.key in ("are", "were")
            phrase.plural = (
                head.plural or agrees or (invariant and phrase.determiner in ("", "all") and not phrase.owner)
            )
        return phrase

    def _run(self, opened: bool) -> list[int]:
        """The positions of the open words from here on, which a noun and its modifiers must be among."""
        words = self.words
        run: list[int] = []
        index = self.at
        while index < self.end and len(run) < 12:
            word, following = words[index], words[index + 1]
            previous = words[run[-1]] if run else None
            modifying = previous is None or (
                bool(previous.adjective or previous.unknown) and not previous.noun
            )
            if (
                not word.tag
                or (word.capital and index and (opened or run) and self.is_name(index))
                or (
                    self._is_noun_too(index)
                    and opened
                    and (previous is None or (previous.adjective and modifying))
                )
            ):
                run.append(index)
            elif (
                word.text in ("mine", "till")
                and previous
                and opened
                and previous.noun not in BEINGS
                and following.tag
            ):
                run.append(index)
            elif word.key in ("can", "well") and previous and (previous.forms & GERUND or following.tag):
                if not (previous.forms & GERUND) and following.tag in ("negation", "auxiliary", "adverb"):
                    break
                run.append(index)
            elif (
                word.text.isdecimal()
                and previous
                and previous.noun
                and not self.time_at(index)
                and following.tag
            ):
                run.append(index)
            elif word.tag == "adverb" and opened and previous is None and not following.tag:
                if not following.adjective and not following.forms & (PARTICIPLE | GERUND):
                    run.append(index)
            elif word.tag == "adverb" and word.key.endswith("ly") and opened and previous is None:
                run.append(index)
            elif not (word.key in (",", "and") and previous and self._more_modifiers(index, modifying)):
                break
            index += 1
        return run

    def _is_noun_too(self, index: int) -> bool:
        """Whether a closed word is a noun or a modifier here: "the till", "the back door", "the out tray"."""
        word, before = self.words[index], self.words[index - 1]
        if word.text.lower() not in _NOUNS_TOO or (
            before.tag in ("determiner", "number") and before.key not in _ARTICLES
        ):
            return False
        return word.key not in ("in", "out", "up", "down") or (
            before.key == "the" and not self.words[index + 1].tag
        )

    def _more_modifiers(self, index: int, after_modifier: bool) -> bool:
        """Whether the comma or "and" at `index` stands between two adjectives of one noun."""
        previous, following, after = self.words[index - 1], self.words[index + 1], self.words[index + 2]
        if following.tag or following.capital or following.forms & PAST or (after.tag and after.key != ","):
            return False
        if previous.adjective:
            return bool(following.adjective) or (
                following.unknown and (after_modifier or (index < 3 and self._lists_adjectives(index - 1)))
            )
        return after_modifier and index <= 3 and self.words[index].key == "," and not previous.plural

    def _head_count(self, run: list[int], role: Role, opened: bool) -> int:
        """How many words of a run belong to the noun phrase."""
        words = self.words
        if (
            run
            and not words[run[0]].noun
            and (self.is_finite(run[0]) and not opened and words[run[0] + 1].tag)
        ):
            return 0
        if run and opened and role == "subject" and words[run[0] - 1].tag != "possessive":
            stands_alone = words[run[0] - 1].key not in ("the", "a", "an", "every", "no")
            if stands_alone and self.is_finite(run[0]) and len(run) == 1 and not self.verb_later(run[0] + 1):
                return 0
        for count in range(1, len(run)):
            index = run[count]
            word, previous = words[index], words[run[count - 1]]
            if word.capital or self.is_name(index):
                if (previous.noun in BEINGS or previous.plural) and (not previous.capital or previous.kin):
                    return count
                if not previous.capital and not previous.adjective:
                    return count
                if previous.capital and role in ("object", "fronted") and self.is_finite(index + 1):
                    return count
            elif previous.kin and word.unknown and self.caseless and not word.forms & (PAST | THIRD):
                return count
            if words[index + 1].key == "than":
                return count
            if previous.adjective and not previous.noun and count + 1 == len(run) and not word.forms & PAST:
                continue
            if self.time_at(index) or self.heading_at(index) or word.key in _NAMING:
                return count
            if not word.capital and self._ends_noun(run, count, role):
                return count
        return len(run)

    def _before_inverted_verb(self, run: list[int], role: Role) -> int:
        """How many words are left for the subject of a question, if its verb or predicate must be among them."""
        words = self.words
        heads = [count + 1 for count in range(len(run) - 1) if words[run[count]].noun]
        if role == "before base" and len(run) > 1 and not self._base_verb_at(run[-1] + 1):
            verbs = [count for count in range(1, len(run)) if words[run[count]].known_verb]
            return (verbs[-1:] or heads[-1:] or [len(run) - 1])[0]
        polar = words[0].tag == "auxiliary" and words[1].key != "there"
        if role == "before predicate" and polar and len(run) > 1 and run[-1] + 1 == self.end:
            return (heads[:1] or [len(run) - 1])[0]
        return len(run)

    def _base_verb_at(self, index: int) -> bool:
        word = self.words[self.skip_adverbs(index)]
        return word.forms & BASE > 0 or word.tag == "genitive" or word.key in ("of", "and", "or")

    def _ends_noun(self, run: list[int], count: int, role: Role) -> bool:
        """Whether the word at `run[count]` is a verb or an adjective that follows the noun."""
        index = run[count]
        word, previous, following = self.words[index], self.words[run[count - 1]], self.words[index + 1]
        last = count + 1 == len(run)
        if previous.adjective and not previous.noun and not last and not previous.capital:
            return False
        if word.forms & (PAST | PARTICIPLE) and not word.forms & BASE:
            nominal = word.noun or (word.unknown and role != "object")
            if not nominal or (word.unknown and previous.noun and self.opens_object(index + 1)):
                return not (word.unknown and last and not previous.noun and following.tag == "punctuation")
            return role == "subject" and not self.verb_later(index + 1)
        if word.forms & GERUND and not word.noun:
            compound = (
                not last and following.noun in ("place", "container", "furniture") and not following.plural
            )
            closes = (
                following.tag == "punctuation"
                and role == "object"
                and not previous.plural
                and previous.noun not in BEINGS
            )
            return not (compound or closes) and (word.known_verb or bool(previous.noun))
        if following.key == "than" or (word.key in ("more", "less") and not last):
            return True
        if word.adjective and last and role != "subject" and not word.plural:
            if not word.noun and (previous.noun or previous.capital or role == "before predicate"):
                return True
            if word.key in _TRAILING_ADJECTIVES:
                return True
        if role == "before base":
            return word.forms & BASE > 0 and word.known_verb and (not word.noun or previous.plural)
        if role == "before predicate":
            return previous.plural and bool(previous.noun)
        agrees = word.forms & (BASE | PAST if previous.plural else THIRD | PAST) > 0 or (
            word.forms & BASE > 0 and previous.key in self.lexicon.classes["plural"]
        )
        if not agrees:
            only_verb = word.known_verb and not word.noun and bool(previous.noun) and role == "subject"
            only_verb = only_verb and not self.verb_later(index + 1) and self.depth > 1
            return only_verb or (previous.plural and bool(previous.noun) and not word.noun)
        if role == "object":
            return (
                word.known_verb
                and ((not word.noun and word.forms & PAST > 0) or self.opens_object(index + 1))
            ) or (previous.plural and bool(previous.noun) and not word.noun)
        if self.is_finite(self.skip_adverbs(index + 1)) or following.tag == "genitive":
            return False
        if word.known_verb and (not word.noun or self.opens_object(index + 1)):
            return True
        later_verb = any(
            self.words[other].known_verb and not self.words[other].noun for other in run[count + 1 :]
        )
        return (
            not later_verb
            and not self.verb_later(index + 1)
            and following.key not in ("and", ",", "that", "who")
        )

    def _apposition(self, head: Phrase, role: Role) -> bool:
        """Attach a second phrase for the same thing: "her son Tom", "Ola, the owner,", "a bard named Ferro"."""
        if (
            head.alias is not None
            or head.form == "pronoun"
            or (role == "fronted" and head.noun not in BEINGS)
        ):
            return False
        start = self.at
        comma = self.accept(",", ":")
        named = self.accept(*_NAMING) or self._who_is(head)
        verbal = named in _NAMING and role == "subject" and not comma and not self.verb_later(self.at)
        if verbal or (
            named
            and self.word.tag in ("pronoun", "preposition", "possessive", "particle")
            and not self.is_name(self.at)
        ):
            head.alias = None
        elif named and self.at < self.end:
            head.alias = (
                self._name(role) if self.is_name(self.at) or not self.word.tag else self.phrase(role, False)
            )
            if head.plural and head.alias is not None:
                head.alias = self._coordinated(head.alias, role, "")
        elif head.form == "noun" and head.words and self._names_it(head, bool(comma)):
            head.alias = self._name(role)
            after_name = self.at
            group = self._coordinated(head.alias, role, "") if head.plural else head.alias
            if all(part.form == "name" for part in group.members):
                head.alias = group
            else:
                self.at = after_name
            if self.word.tag == "genitive" or (
                comma and role != "subject" and self._verb_follows(self.at - 1)
            ):
                head.alias = None
        elif comma and head.noun in BEINGS and role == "subject" and self.word.key in ("a", "an"):
            other = self.phrase("object", coordinate=False)
            head.alias = other.alias if other is not None and self.word.key == "," else None
        elif (
            comma
            and head.noun in BEINGS
            and role == "subject"
            and (self.peek().tag == "genitive" or self.word.tag == "possessive")
        ):
            other = self.phrase("object", coordinate=False)
            if (
                other is not None
                and other.alias is not None
                and other.kin
                and self.word.key == ","
                and self.is_finite(self.skip_adverbs(self.at + 1))
            ):
                head.words, head.determiner, head.owner, head.alias = (
                    other.words,
                    "",
                    other.owner,
                    other.alias,
                )
        elif comma and head.form == "name" and self._describes_name():
            head.alias = self.phrase("object", coordinate=False)
            closed = self.word.tag == "punctuation" and not (role == "subject" and self.peek().key == "and")
            listed = self.word.key == "," and head.alias and not _is_being(head.alias) and role == "object"
            if (
                head.alias is None
                or head.alias.form != "noun"
                or not closed
                or listed
                or (role == "object" and not (_is_being(head.alias) or head.alias.determiner in ("a", "an")))
            ):
                head.alias = None
        elif (
            head.form == "name"
            and self.word.tag == "possessive"
            and self.peek().kin
            and not self.is_name(self.at + 2)
        ):
            head.alias = (
                self._core(role)
                if self.peek(2).tag != "genitive"
                and self.words[start - 2].verb in ("ask", "tell", "see", "meet", "visit", "invite")
                else None
            )
        if head.alias is None:
            self.at = start
            return False
        if (
            comma
            and self.word.key == ","
            and role != "object"
            and self.peek().key not in ("who", "which", "whose")
        ):
            self.at += 1
        return True

    def _who_is(self, head: Phrase) -> str:
        """Step over "who is" or "whose name is", if a name follows it."""
        keys = [word.key for word in self.words[self.at : self.at + 4]]
        length = 3 if keys[:3] == ["whose", "name", "is"] else 2 * (keys[:2] == ["who", "is"])
        length += length == 2 and keys[2] in _NAMING
        is_name = self.is_name(self.at + length) and self.peek(length + 1).tag != "genitive"
        if not length or head.form != "noun" or not is_name:
            return ""
        self.at += length
        return "named"

    def _names_it(self, head: Phrase, after_comma: bool) -> bool:
        word = self.word
        if not (
            self.is_name(self.at) or (self.caseless and head.kin and word.unknown and not word.forms & PAST)
        ):
            return False
        if (
            not after_comma
            and not head.kin
            and self.depth == 1
            and self._after_verb()
            and self._starts_next_sentence()
        ):
            return False
        if head.noun in BEINGS:
            return not (after_comma and head.plural and self.peek().key not in ("and", ","))
        if head.owner is not None and self.word.first_name and head.noun != "place":
            return not (after_comma and self.peek().key == "and")
        after = self.peek(2)
        closed = self.peek().key == "." or (
            self.peek().key == "," and (self.is_finite(self.at + 2) or after.key in ("who", "whose"))
        )
        return (
            not head.noun
            and (closed if after_comma else head.owner is not None or not head.plural)
            and not (self._verb_follows(self.at) and not after_comma and self.at > 3)
        )

    def _describes_name(self) -> bool:
        if self.word.key in ("a", "an", "the") or self.word.tag == "possessive":
            return not self.time_at(self.at)
        return self.peek().tag == "genitive" and self.peek(2).noun in BEINGS

    def _link(self, head: Phrase, role: Role) -> bool:
        """Attach a prepositional phrase to a subject, whose verb has yet to come."""
        if role not in ("subject", "before base") or self.word.tag != "preposition" or head.form == "name":
            return False
        if self.word.key == "like" and not self.verb_later(self.at):
            return False
        if head.form == "pronoun" and not head.key.endswith(("one", "thing", "body")):
            return False
        start = self.at
        if self.time_at(start) or (link := self.link(role)) is None or link.object is None:
            self.at = start
            return False
        head.links += (link,)
        return True

    def link(self, role: Role = "object") -> Link | None:
        """A preposition or a direction, with its object if one follows."""
        word = self.word
        if word.key in headings.OPENERS or word.number or word.key == "a" or headings.heading_of(word.key):
            found = headings.match_heading(self.words, self.at)
            if found is not None:
                heading, self.at, has_landmark = found
                return Link("", self.phrase(role) if has_landmark else None, heading)
        if word.tag != "preposition" and word.key not in ("before", "after", "until", "since"):
            return None
        self.at += 1
        if word.key == "between":
            return Link(word.key, self.phrase("object"))
        sided = any(
            before.tag in ("possessive", "genitive") and headings.heading_of(self.words[index + 1].key)
            for index, before in enumerate(self.words[self.at : self.at + 3], self.at)
        )
        target = (
            None
            if self.time_at(self.at) and not self.word.noun
            else self.phrase(role, role == "object" and not sided)
        )
        if target is not None and word.key in ("to", "on", "at") and target.owner is not None:
            side = headings.combine([part for w in target.words if (part := headings.heading_of(w.key))])
            if (
                side
                and (side.east or side.compass)
                and (target.key == "side" or headings.heading_of(target.key))
            ):
                return Link("", target.owner, side)
        return Link(word.key, target)


def _is_being(phrase: Phrase) -> bool:
    return phrase.form == "name" or phrase.noun in BEINGS or phrase.key in SUBJECT_PRONOUNS
