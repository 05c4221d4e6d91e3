"""`Reader`: reads a story's sentences and questions, one at a time."""

from functools import cache, lru_cache, partial
from os import PathLike

from kg.facts import Fact, Sort
from kg.graph import StoryGraph, Unread
from kg.language.asking.questions import read_question
from kg.language.context.pronouns import GENDERS
from kg.language.context.scene import Discourse, Scene
from kg.language.grammar.parsing import MOST_WORDS, Analyser, analyser
from kg.language.grammar.time_words import merge
from kg.language.meaning.generics import note_kinds
from kg.language.meaning.statements import read_statement
from kg.language.meaning.tenses import set_time
from kg.language.sentences import split_block
from kg.language.sequels import Sequel, as_sequel, sole_antecedent
from kg.language.shortcuts import Script, Shortcuts, script_of
from kg.questions import Question
from kg.rules import Rule

_MOST_CACHED = 20_000
_new = tuple.__new__


class _Shared:
    """What all the readers of one lexicon have in common.

    Attributes:
        questions: Questions that consulted nothing, each with the sorts of the entities that it names.
    """

    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self.scripts = Shortcuts(analyser, self._rehearse)
        self.sequel = lru_cache(_MOST_CACHED)(partial(as_sequel, analyser))
        self.questions: dict[str, tuple[Question, dict[str, Sort]]] = {}

    def _rehearse(self, text: str) -> Script | None:
        """Read a sentence in an empty story; None if its reading depends on what came before."""
        discourse = Discourse(StoryGraph(), self.analyser)
        scene = _interpret(discourse, 1, text)
        if discourse.consulted or discourse.timed or not discourse.plain or discourse.story.unread:
            return None
        return script_of(scene)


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

    __slots__ = ("_discourse", "_facts_known", "_scripts", "_shared", "story")

    def __init__(self, story: StoryGraph, lexicon: str | PathLike[str] | None = None) -> None:
        self.story = story
        self._shared = _built_in() if lexicon is None else _shared(analyser(lexicon))
        self._scripts = self._shared.scripts
        self._discourse = Discourse(story, self._shared.analyser)
        self._facts_known = 0

    def read(self, number: int, text: str) -> None:
        """Add what a sentence states to the story, and what was not understood to `story.unread`."""
        story, discourse = self.story, self._discourse
        facts = story.facts
        if len(facts) != self._facts_known:
            self._catch_up()
        script = self._scripts[text]
        usable = script is not None and discourse.plain and not discourse.timed
        if usable and script and (script.sorts.items() <= story.sorts.items() or self._admit(script)):
            ending = (number,)
            for fields in script.facts:
                facts.append(_new(Fact, fields + ending))
            if script.rules:
                self._add_rules(script, number)
            discourse.recent.append((number, script.mentions))
        elif not (discourse.plain and (sequel := self._shared.sequel(text)) and self._follow(number, sequel)):
            _interpret(discourse, number, text)
        self._facts_known = len(facts)

    def _admit(self, script: Script) -> bool:
        """Bring in a script's new entities, unless one of them might be an entity that is known already."""
        sorts, cast = self.story.sorts, self._discourse.cast
        if len(sorts) != cast.indexed:
            cast.catch_up()
        spellings, heads, kinds = cast.spellings, cast.heads, cast.kinds
        for name, sort, lower, keys in script.entries:
            if name in sorts:
                if sorts[name] != sort:
                    return False
            elif (
                lower in spellings
                or lower in heads
                or lower in kinds
                or "-" in lower
                or not lower.isascii()
                or (keys and any(key in heads or key in kinds or key in spellings for key in keys))
            ):
                return False
        for name, sort, lower, keys in script.entries:
            if name not in sorts:
                sorts[name], spellings[lower] = sort, name
                for key in keys:
                    heads.setdefault(key, []).append(name)
        cast.indexed = len(sorts)
        return True

    def _add_rules(self, script: Script, number: int) -> None:
        scene = Scene(self._discourse, number)
        scene.rules = [_new(Rule, (*fields, number)) for fields in script.rules]
        note_kinds(scene)
        _commit(scene)

    def _follow(self, number: int, sequel: Sequel) -> bool:
        """Read a move that differs from a scripted one by its pronoun or its date; False if it is not one."""
        discourse = self._discourse
        subject = (
            sole_antecedent(discourse, sequel.pronoun) if sequel.pronoun and not discourse.timed else None
        )
        if sequel.pronoun and subject is None:
            return False
        script = self._scripts[f"{' and '.join(subject.names)} {sequel.rest}" if subject else sequel.rest]
        if script is None or not script.facts or any(fields[3] != "go" for fields in script.facts):
            return False
        if not (script.sorts.items() <= self.story.sorts.items() or self._admit(script)):
            return False
        if subject is not None:
            context, mentions = subject.context, (subject, *script.mentions[-1:])
            time = script.facts[0][13]
            if sequel.pronoun in GENDERS and not (entity := discourse.cast[subject.names[0]]).gender:
                entity.gender, entity.gender_sentence = GENDERS[sequel.pronoun], number
        else:
            assert sequel.dating is not None
            scene = Scene(discourse, number)
            set_time(scene, sequel.dating, real=True)
            context, time, mentions = scene.context, scene.time, script.mentions
        for fields in script.facts:
            self.story.facts.append(fact := _new(Fact, (*fields[:12], context, time, number)))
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
        known = questions.get(text)
        if known is not None and discourse.plain and known[1].items() <= story.sorts.items():
            return known[0]
        discourse.cast.catch_up()
        discourse.consulted = False
        scene = Scene(discourse, 0, asking=True)
        question = read_question(scene, text)
        names = [name for found in scene.resolved.values() for name in found]
        spelt = all(name in story.sorts and name.lower() in text.lower() for name in names)
        if spelt and discourse.plain and not discourse.consulted:
            if len(questions) > _MOST_CACHED:
                questions.clear()
            questions[text] = question, {name: story.sorts[name] for name in names}
        return question


def _interpret(discourse: Discourse, number: int, text: str) -> Scene:
    """Read a text of one or more sentences in its context, and add the result to the story."""
    discourse.cast.catch_up()
    scene = Scene(discourse, number)
    for sentence in list(split_block(text)) if ". " in text or "! " in text else [text]:
        analysis = discourse.analyser.statement(sentence)
        if len(analysis.words) > MOST_WORDS:
            spellings = discourse.cast.spellings
            named = [spellings[word.key] for word in analysis.words if word.key in spellings]
            scene.doubt(f"it has more than {MOST_WORDS} words", named)
        read_statement(scene, analysis)
    _commit(scene)
    discourse.recent.append((number, tuple(scene.mentions)))
    return scene


def _commit(scene: Scene) -> None:
    story = scene.story
    start = len(story.facts)
    story.facts += scene.facts
    story.rules += scene.rules
    scene.discourse.world_has(scene.facts, start, again=scene.reordered)
    if scene.doubts:
        mentions = frozenset(name for _, names in scene.doubts for name in names if name in story.sorts)
        story.unread.append(Unread(scene.number, scene.doubts[0][0], mentions))
