"""`Reader`: reads a story's sentences and questions, one at a time."""

from functools import lru_cache
from os import PathLike

from kg.facts import Fact
from kg.graph import StoryGraph, Unread
from kg.language.asking import read_question
from kg.language.generics import note_kinds
from kg.language.parsing import MOST_WORDS, Analyser, analyser
from kg.language.scene import Discourse, Scene
from kg.language.sentences import split_block
from kg.language.shortcuts import Script, Shortcuts, script_of
from kg.language.statements import read_statement
from kg.language.time_words import merge
from kg.questions import Question
from kg.rules import Rule

_MOST_QUESTIONS = 20_000
_new = tuple.__new__


class _Shared:
    """What all the readers of one lexicon have in common."""

    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self.shortcuts = Shortcuts(analyser)
        self.questions: dict[str, tuple[Question, Script] | None] = {}

    def rehearse(self, text: str) -> Script | None:
        """Read a sentence in an empty story; None if its reading depends on what came before."""
        discourse = Discourse(StoryGraph(), self.analyser)
        story = discourse.story
        scene = _interpret(discourse, 1, text)
        if discourse.consulted or not discourse.plain or story.unread:
            return None
        return script_of(story.facts, story.rules, story.sorts, discourse.cast.keys, scene.mentions)


_shared = lru_cache(maxsize=8)(_Shared)


@lru_cache(maxsize=1)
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
        self._scripts = self._shared.shortcuts.by_text
        self._discourse = Discourse(story, self._shared.analyser)
        self._facts_known = 0

    def read(self, number: int, text: str) -> None:
        """Add what a sentence states to the story, and what was not understood to `story.unread`."""
        story, discourse = self.story, self._discourse
        facts = story.facts
        if len(facts) != self._facts_known:
            self._catch_up()
        script = self._scripts.get(text)
        if script is None and text not in self._scripts:
            script = self._shared.shortcuts.find(text, self._shared.rehearse)
        if (
            script is not None
            and discourse.plain
            and (script[2].items() <= story.sorts.items() or self._admit(script))
        ):
            ending = (number,)
            for fields in script[0]:
                facts.append(_new(Fact, fields + ending))
            if script[1]:
                self._add_rules(script, ending)
            discourse.recent.append((number, script[4]))
        else:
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
                or (keys and any(key in heads or key in kinds or key in spellings for key in keys))
            ):
                return False
        for name, sort, lower, keys in script.entries:
            if name not in sorts:
                sorts[name], spellings[lower] = sort, name
                for key in keys:
                    heads[key] = [name]
        cast.indexed = len(sorts)
        return True

    def _add_rules(self, script: Script, ending: tuple[int]) -> None:
        scene = Scene(self._discourse, ending[0])
        scene.rules = [_new(Rule, fields + ending) for fields in script.rules]
        note_kinds(scene)
        self.story.rules += scene.rules
        self.story.facts += scene.facts

    def _catch_up(self) -> None:
        """Take in the entities and dates of facts that came from no text."""
        discourse = self._discourse
        discourse.cast.catch_up()
        for fact in self.story.facts[self._facts_known :]:
            if fact.time.words:
                clauses = discourse.analyser.statement(f"{fact.time.words} it happened").clauses
                if dated := tuple(time for clause in clauses for time in clause.times if time.is_dated):
                    discourse.clock.align(merge(dated), fact.time, fact.sentence)
                    discourse.plain = False
        self._facts_known = len(self.story.facts)

    def read_question(self, text: str) -> Question:
        """What a question asks, as of the story so far. The story is not changed.

        Raises:
            UnreadableQuestion: With the cause.
        """
        discourse = self._discourse
        if len(self.story.facts) != self._facts_known:
            self._catch_up()
        known = self._shared.questions.get(text)
        if known is not None and discourse.plain and known[1].sorts.items() <= self.story.sorts.items():
            return known[0]
        discourse.cast.catch_up()
        discourse.consulted = False
        scene = Scene(discourse, 0, asking=True)
        question = read_question(scene, text)
        names = {name: self.story.sorts.get(name) for found in scene.resolved.values() for name in found}
        spelt = all(sort is not None and name in text for name, sort in names.items())
        if spelt and discourse.plain and not discourse.consulted:
            if len(self._shared.questions) > _MOST_QUESTIONS:
                self._shared.questions.clear()
            self._shared.questions[text] = question, Script((), (), names, (), ())
        return question


def _interpret(discourse: Discourse, number: int, text: str) -> Scene:
    """Read a text of one or more sentences in its context, and add the result to the story."""
    story = discourse.story
    discourse.cast.catch_up()
    scene = Scene(discourse, number)
    for sentence in list(split_block(text)) if ". " in text or "! " in text else [text]:
        analysis = discourse.analyser.statement(sentence)
        if len(analysis.words) > MOST_WORDS:
            spellings = discourse.cast.spellings
            named = [spellings[word.key] for word in analysis.words if word.key in spellings]
            scene.doubt(f"it has more than {MOST_WORDS} words", named)
        read_statement(scene, analysis)
    start = len(story.facts)
    story.facts += scene.facts
    story.rules += scene.rules
    discourse.world_has(scene.facts, start, again=scene.reordered)
    discourse.recent.append((number, tuple(scene.mentions)))
    if scene.doubts:
        mentions = frozenset(name for _, names in scene.doubts for name in names if name in story.sorts)
        story.unread.append(Unread(number, scene.doubts[0][0], mentions))
    return scene
