"""`Reader`: reads a story's sentences and questions, one at a time."""

import re
from collections import deque
from dataclasses import replace
from functools import cache, lru_cache
from os import PathLike
from typing import NamedTuple

from kg.facts import Fact, Sort
from kg.graph import StoryGraph, Unread
from kg.language.asking.questions import read_question
from kg.language.context.pronouns import GENDERS
from kg.language.context.scene import REMEMBERED_SENTENCES, Discourse, Scene
from kg.language.grammar.parsing import MOST_WORDS, Analyser, analyser
from kg.language.grammar.time_words import merge
from kg.language.meaning.generics import note_kinds
from kg.language.meaning.statements import read_statement
from kg.language.meaning.tenses import set_time
from kg.language.mending.capitals import Capitals, lacks_capitals
from kg.language.mending.loose import Loose
from kg.language.question_shortcuts import QuestionShortcuts
from kg.language.sentences import split_block
from kg.language.sequels import Sequel, Sequels, sole_antecedent
from kg.language.shapes import Memo, Shapes
from kg.language.shortcuts import Script, Shortcuts
from kg.language.text.quotations import runs_unclosed
from kg.questions import Question
from kg.rules import Rule
from kg.tuples import new

_UNSURE_SPLIT = "with no full stop, it is not clear where the sentence starts or ends"


class _Aliases(NamedTuple):
    """The words that bear on whether a name is new to a story.

    Attributes:
        keys, words: Its `Cast.keys`; those and its lower case.
        members: The nouns that it is a more general word for.
    """

    name: str
    lower: str
    keys: tuple[str, ...]
    words: tuple[str, ...]
    members: frozenset[str]


class _Shared:
    """What all the readers of one lexicon have in common.

    Attributes:
        aliases: Those of each name; None if it has other spellings.
    """

    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        shapes = Shapes(analyser)
        self.questions = QuestionShortcuts(shapes)
        self.sequels = Memo(Sequels(analyser, shapes).find)
        self.scripts = Shortcuts(shapes, self._rehearse, self._needs_context)
        self.aliases = Memo(self._aliases)
        self._nobody = Discourse(StoryGraph(), analyser).cast

    def _needs_context(self, text: str) -> bool:
        return self.sequels[text] is not None or lacks_capitals(text, self.analyser.lexicon)

    def _rehearse(self, text: str, sorts: dict[str, Sort]) -> tuple[Scene, bool]:
        """Read a sentence in a story of these entities and no facts, and tell whether it needed no more."""
        story = StoryGraph()
        story.sorts.update(sorts)
        story.sentences[1] = text
        discourse = Discourse(story, self.analyser)
        discourse.cast.catch_up()
        scene = _interpret(discourse, 1, text)
        is_bound = discourse.consulted or discourse.timed or story.unread or scene.reordered
        # A shortcut leaves its entities as their names alone describe them.
        described = (replace(discourse.cast[name], sentence=0) == self._nobody[name] for name in story.sorts)
        return scene, discourse.plain and not is_bound and all(described)

    def _aliases(self, name: str) -> _Aliases | None:
        if "-" in name or not name.isascii():
            return None
        lower, keys, classes = name.lower(), self._nobody.keys(name), self.analyser.lexicon.classes
        members = frozenset(word for key in (lower, *keys) for word in classes.get(f"kind {key}", ()))
        return _Aliases(name, lower, keys, (lower, *keys), members)


_shared = lru_cache(maxsize=8)(_Shared)


@cache
def _built_in() -> _Shared:
    return _shared(analyser(None))


class Reader:
    """Turns English into the facts and rules of one story, and into questions about it.

    >>> story = StoryGraph()
    >>> Reader(story).read(1, "Ola put the pen in the box.")
    >>> story.facts[0][:5]
    ('pen', 'in', 'box', 'put', 'Ola')

    Raises:
        StoryKGError: If the lexicon file is missing or malformed.
    """

    __slots__ = ("_capitals", "_discourse", "_facts_known", "_scripts", "_shared", "_unnoted", "story")

    def __init__(self, story: StoryGraph, lexicon: str | PathLike[str] | None = None) -> None:
        self.story = story
        self._shared = _built_in() if lexicon is None else _shared(analyser(lexicon))
        self._scripts = self._shared.scripts
        self._discourse = Discourse(story, self._shared.analyser)
        self._facts_known = 0
        self._capitals: Capitals | None = None
        self._unnoted: deque[tuple[int, Script]] = deque(maxlen=REMEMBERED_SENTENCES)
        """The latest sentences that were read by a shortcut, and are not yet in `Discourse.recent`."""

    def read(self, number: int, text: str) -> None:
        """Add what a sentence states to the story, and what was not understood to `story.unread`."""
        story, discourse = self.story, self._discourse
        facts = story.facts
        if len(facts) != self._facts_known:
            self._catch_up()
        if type(text) is Loose:
            script = self._read_loose(number, text)
        elif (
            discourse.timed
            or not discourse.plain
            or (script := self._scripts[text]) is None
            or not self._admit(script, number)
        ):
            script = self._read_in_context(number, text)
        if script is not None:
            ending = (number,)
            for fields in script[2]:
                facts.append(new(Fact, fields + ending))
            if script[0].rules:
                self._add_rules(script, number)
            self._unnoted.append((number, script))
        self._facts_known = len(facts)

    def _read_loose(self, number: int, text: Loose) -> Script | None:
        """Read a sentence as it would be typed cleanly, or give the script of that."""
        discourse, clean = self._discourse, str(text)
        if number in self.story.sentences:
            self.story.sentences[number] = clean
        if text.passage or lacks_capitals(clean, discourse.analyser.lexicon):
            clean = self._restorer().statement(clean, text.passage)
        if text.is_unsure:
            self._prepare_context()
            _interpret(discourse, number, clean, doubt=_UNSURE_SPLIT)
            return None
        script = self._scripts[clean] if discourse.plain and not discourse.timed else None
        if script is not None and self._admit(script, number):
            return script
        return self._read_in_context(number, clean, is_mended=True)

    def _restorer(self) -> Capitals:
        if self._capitals is None:
            self._capitals = Capitals(self.story, self._shared.analyser.lexicon, self._discourse.cast.heads)
        return self._capitals

    def _read_in_context(self, number: int, text: str, *, is_mended: bool = False) -> Script | None:
        """Read a sentence that has no script of its own, or give one that holds among these entities."""
        discourse = self._discourse
        if discourse.plain:
            if (sequel := self._shared.sequels[text]) is not None and self._follow(number, sequel):
                return None
            script = None if discourse.timed else self._scripts.among(text, self.story.sorts)
            if script is not None and self._admit(script, number):
                return script
        if not is_mended and lacks_capitals(text, discourse.analyser.lexicon):
            return self._read_loose(number, Loose(text))
        self._prepare_context()
        _interpret(discourse, number, text)
        return None

    def _prepare_context(self) -> None:
        """Do what shortcuts leave undone, since only a full reading needs it."""
        self._note_mentions()
        self._discourse.cast.catch_up()

    def _note_mentions(self) -> None:
        if self._unnoted:
            for number, (template, entities, _) in self._unnoted:
                self._discourse.recent.append((number, template.mentions(entities)))
            self._unnoted.clear()

    def _admit(self, script: Script, number: int) -> bool:
        """Bring in a script's new entities, unless one of them might be an entity that is known already."""
        sorts, entities = self.story.sorts, script[1]
        if entities.items() <= sorts.items():
            return True
        cast = self._discourse.cast
        if len(sorts) != cast.indexed:
            cast.catch_up()
        spellings, heads = cast.spellings, cast.heads
        newcomers = []
        for name in entities:
            if name in sorts:
                if sorts[name] != entities[name]:
                    return False
                continue
            if (aliases := self._shared.aliases[name]) is None:
                return False
            for word in aliases.words:
                if word in spellings or word in heads or word in cast.kinds:
                    return False
            if aliases.members and cast.has_any(aliases.members):
                return False
            newcomers.append(aliases)
        for name, lower, keys, _, _ in newcomers:
            sorts[name] = entities[name]
            spellings[lower] = name
            cast.brought_in[name] = number
            for key in keys:
                heads.setdefault(key, []).append(name)
        cast.indexed = len(sorts)
        return True

    def _add_rules(self, script: Script, number: int) -> None:
        scene = Scene(self._discourse, number)
        scene.rules = [new(Rule, (*fields, number)) for fields in script[0].rules]
        note_kinds(scene)
        _commit(scene)

    def _follow(self, number: int, sequel: Sequel) -> bool:
        """Read a move that differs from a scripted one by its pronoun or its date; False if it is not one."""
        discourse = self._discourse
        self._note_mentions()
        subject = (
            sole_antecedent(discourse, sequel.pronoun) if sequel.pronoun and not discourse.timed else None
        )
        if sequel.pronoun and subject is None:
            return False
        script = self._scripts[f"{' and '.join(subject.names)} {sequel.rest}" if subject else sequel.rest]
        if script is None:
            return False
        template, entities, facts = script
        if not facts or any(fields[3] != "go" for fields in facts) or not self._admit(script, number):
            return False
        mentions = template.mentions(entities)
        if subject is not None:
            context, mentions, time = subject.context, (subject, *mentions[-1:]), facts[0][13]
            if sequel.pronoun in GENDERS and not (entity := discourse.cast[subject.names[0]]).gender:
                entity.gender, entity.gender_sentence = GENDERS[sequel.pronoun], number
        else:
            assert sequel.dating is not None
            scene = Scene(discourse, number)
            set_time(scene, sequel.dating, real=True)
            context, time = scene.context, scene.time
        for fields in facts:
            self.story.facts.append(fact := new(Fact, (*fields[:12], context, time, number)))
            if subject is None:
                discourse.clock.note(fact)
        discourse.recent.append((number, mentions))
        return True

    def _catch_up(self) -> None:
        """Take in the entities and dates of facts that came from no text."""
        discourse = self._discourse
        discourse.cast.catch_up()
        for fact in self.story.facts[self._facts_known :]:
            if fact.time.words:
                clauses = discourse.analyser.statement(f"{fact.time.words} it happened").clauses
                if dated := tuple(time for clause in clauses for time in clause.times if time.is_dated):
                    discourse.clock.align(merge(dated), fact.time, fact.sentence)
                    discourse.timed = True
        self._facts_known = len(self.story.facts)

    def read_question(self, text: str) -> Question:
        """What a question asks, as of the story so far. The story is not changed.

        Raises:
            UnreadableQuestion: With the cause.
        """
        story, discourse, questions = self.story, self._discourse, self._shared.questions
        if len(story.facts) != self._facts_known:
            self._catch_up()
        if discourse.plain and (question := questions.find(text, story.sorts)) is not None:
            return question
        self._prepare_context()
        typed, text = text, self._restorer().question(text)
        discourse.consulted = False
        scene = Scene(discourse, 0, asking=True)
        question = read_question(scene, text)
        names = [*dict.fromkeys(name for found in scene.resolved.values() for name in found)]
        spelt = all(name in story.sorts and name.lower() in text.lower() for name in names)
        if text != typed:
            # Capitals that were restored hold in another story only if they are those of these entities.
            spelt = spelt and {*re.findall(r" ([A-Z]\w*)", text)} <= {*" ".join(names).split()}
        if spelt and discourse.plain and not discourse.consulted:
            questions.learn(typed, question, names, story.sorts)
        return question


def _interpret(discourse: Discourse, number: int, text: str, doubt: str = "") -> Scene:
    """Read a text of one or more sentences in its context, and add the result to the story."""
    scene = Scene(discourse, number)
    for sentence in list(split_block(text)) if ". " in text or "! " in text else [text]:
        analysis = discourse.analyser.statement(sentence)
        if len(analysis.words) > MOST_WORDS:
            scene.doubt(f"it has more than {MOST_WORDS} words", _named_in(discourse, sentence))
        if runs_unclosed(sentence):
            scene.doubt("a quotation in it is never closed", _named_in(discourse, sentence))
        read_statement(scene, analysis)
    if doubt:
        scene.doubt(doubt, [name for mention in scene.mentions for name in mention.names])
    _commit(scene)
    discourse.recent.append((number, tuple(scene.mentions)))
    return scene


def _named_in(discourse: Discourse, text: str) -> list[str]:
    spellings = discourse.cast.spellings
    return [spellings[word] for word in re.findall(r"\w+", text.lower()) if word in spellings]


def _commit(scene: Scene) -> None:
    story = scene.story
    start = len(story.facts)
    story.facts += scene.facts
    story.rules += scene.rules
    scene.discourse.world_has(scene.facts, start, again=scene.reordered)
    if scene.doubts:
        mentions = frozenset(name for _, names in scene.doubts for name in names if name in story.sorts)
        story.unread.append(Unread(scene.number, scene.doubts[0][0], mentions))
