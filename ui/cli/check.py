"""`storykg check`: list the contradictions in a story."""

from tpr import Disagreement, Reasoner, Settings
from ui.cli import options
from ui.cli.stories import Stories
from ui.cli.terminal import say, write_json
from ui.words import count, sentences


def command(
    file: options.File,
    reading: options.Reading = None,
    engine: options.Engine = "both",
    dim: options.Dim = None,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> int:
    """List the contradictions in each story of a file, each with a smallest set of sentences that clash."""
    settings = Settings(reading or "default", engine, dim)
    stories = Stories(file, encoding, lexicon)
    checked = found = 0
    disagree = False
    for record, story in stories:
        try:
            clashes = Reasoner(story, settings.reading, engine, dim).contradictions()
        except Exception as error:
            disagree |= isinstance(error, Disagreement)
            stories.report(record, error)
            continue
        checked += 1
        found += len(clashes)
        for clash in clashes:
            if as_json:
                write_json({"story": story.id, "support": clash.support, "message": clash.message})
                continue
            say(f"Story {story.id}, {sentences(clash.support)}: {clash.message}")
            for number in clash.support:
                if text := story.sentences.get(number):
                    say(f"  [{number}] {text}")
    if checked and not as_json:
        result = count(found, "contradiction") if found else "No contradiction"
        say(f"{result} in {count(checked, 'story', 'stories')}.")
    status = stories.finish() or (options.FOUND if found else 0)
    return options.DISAGREEMENT if disagree else status
