"""The English reader: sentences to facts and rules, and questions to `kg.questions`.

Text goes through `sentences`, `tokens` and the parser (`phrases`, `predicates`, `clauses`), whose analysis
depends on no story. `statements` and `asking` then interpret it by verb class and construction, with
`reference` and `tenses` for what the context decides. docs/english.md describes the English that is read.
"""

from kg.language.lexicon import load_lexicon
from kg.language.morphology import singular
from kg.language.reader import Reader
from kg.language.sentences import is_question, split_sentences

__all__ = ["Reader", "is_question", "load_lexicon", "singular", "split_sentences"]
