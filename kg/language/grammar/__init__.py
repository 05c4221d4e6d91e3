"""The parser. Its analysis of a sentence depends on the words alone.

Each parser class builds on the one before: `cursor`, `nouns`, `names`, `phrases`, `verb_groups`,
`adjectives`, `predicates`, `relatives`, `subjects`, `clauses`, and then `interrogatives` or `diagrams`.
"""
