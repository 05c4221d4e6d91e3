"""Read word vectors in GloVe's text format: on each line a word, then its numbers."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kg.errors import StoryKGError
from kg.story import Path as AnyPath


def read_embeddings(path: AnyPath, words: Iterable[str]) -> dict[str, NDArray[np.float32]]:
    """The vectors of those of `words` that the file has. Of "Mary" and "mary", the first is taken.

    Raises:
        StoryKGError: If the file is not in that format, or has none of the words.
    """
    wanted, source = set(words), str(path)
    vectors: dict[str, NDArray[np.float32]] = {}
    size = 0
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                fields = line.split()
                # word2vec and fastText put the counts of words and of dimensions first.
                if not fields or (number == 1 and len(fields) == 2 and all(map(str.isdigit, fields))):
                    continue
                size = size or len(fields) - 1
                # GloVe's largest file has a few entries of two words.
                phrase = len(fields) > size + 1 and not fields[1][-1].isdigit()
                if fields[0].lower() in wanted and not phrase:
                    wanted.remove(fields[0].lower())
                    vectors[fields[0].lower()] = _vector(fields[1:], size, source, number)
    except OSError as error:
        raise StoryKGError(f"cannot read it: {error.strerror}", source=source) from error
    except UnicodeDecodeError as error:
        raise StoryKGError("not word vectors in UTF-8 text", source=source) from error
    if not vectors:
        raise StoryKGError("it has a vector for no word of the stories", source=source)
    return vectors


def _vector(fields: list[str], size: int, source: str, line: int) -> NDArray[np.float32]:
    try:
        with np.errstate(over="ignore"):
            vector = np.array(fields, np.float32)
    except ValueError as error:
        raise StoryKGError("expected a word and then numbers", source=source, line=line) from error
    if not size or len(vector) != size or not np.isfinite(vector).all():
        raise StoryKGError(f"expected a word and {size or 'its'} finite numbers", source=source, line=line)
    return vector
