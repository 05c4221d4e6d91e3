"""The parser. Its analysis of a sentence depends on the words alone.

Each parser class builds on the one before: `cursor`, `nouns`, `names`, `phrases`, `verb_groups`,
`adjectives`, `governed`, `relatives`, `predicates`, `openings`, `inversions`, `subjects`, `gapping`,
`clauses`, and then `interrogatives` or `diagrams`. `retries` runs it again where it went wrong.
"""
