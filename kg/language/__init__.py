"""The English reader: sentences to facts and rules, and questions to `kg.questions`.

`sentences` cuts running text, `text` makes words of a sentence, and `grammar` parses them with no regard to
any story. `meaning` and `asking` then interpret that analysis by verb class and construction, with `context`
for who is meant and when. `shortcuts` and `sequels` skip all this for a shape of sentence read before.
docs/english.md describes the English that is read.
"""

from kg.language.reader import Reader
from kg.language.sentences import is_question, split_sentences
from kg.language.text.lexicon import load_lexicon
from kg.language.text.morphology import singular
from kg.language.text.quotations import unquoted

__all__ = ["Reader", "is_question", "load_lexicon", "singular", "split_sentences", "unquoted"]
