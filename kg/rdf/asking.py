"""Reading an export's questions again.

A question may lean on the wording of the story ("Where is she?"), which facts do not keep. So the quoted
sentences are read too, on the side. They never give a fact: only what the words of a question refer to.
"""

from collections.abc import Iterator, Sequence

from kg.story import Asked, Story

Place = tuple[int, int, int]
"""How many facts, rules and unread sentences come before a question."""


def with_questions(story: Story, questions: Sequence[tuple[str, Place]]) -> Story:
    """The story with these questions. If its sentences say just what its triples do, it knows its wording."""
    if story.naming and not questions:
        return story
    retold = Story(story.id, lexicon=story.lexicon)
    sentences = iter(story.sentences.items())
    for text, place in questions:
        _read_up_to(retold, sentences, place)
        retold.questions.append(_at(retold.pose(text), place))
    _read_up_to(retold, sentences, None)
    if story.naming is None and _told(retold) == _told(story):
        return retold
    for asked, in_context in zip(_posed_on_facts(story, questions), retold.questions, strict=True):
        story.questions.append(asked if asked.question else in_context)
    return story


def _told(story: Story) -> tuple[object, ...]:
    return story.facts, story.rules, story.unread, story.sorts


def _at(asked: Asked, place: Place) -> Asked:
    return asked._replace(facts=place[0], rules=place[1], unread=place[2])


def _read_up_to(story: Story, sentences: Iterator[tuple[int, str]], place: Place | None) -> None:
    while (
        place is None
        or len(story.facts) < place[0]
        or len(story.rules) < place[1]
        or len(story.unread) < place[2]
    ):
        number, text = next(sentences, (None, ""))
        if number is None:
            return
        if text:
            story.read_sentence(number, text)
        else:
            story.sentences[number] = text


def _posed_on_facts(story: Story, questions: Sequence[tuple[str, Place]]) -> Iterator[Asked]:
    """Read each question with only the facts that come before it."""
    so_far = Story(story.id, lexicon=story.lexicon)
    so_far.sorts.update(story.sorts)
    for text, place in questions:
        so_far.facts += story.facts[len(so_far.facts) : place[0]]
        so_far.rules += story.rules[len(so_far.rules) : place[1]]
        yield _at(so_far.pose(text), place)
