"""The parser. Its analysis of a sentence depends on the words alone.

Each parser class builds on the one before, and reads a larger part of a sentence:

- words and noun phrases: `cursor`, `runs`, `nouns`, `names`, `heads`, `lookahead`, `phrases`
- verbs and what follows them: `verb_groups`, `adjectives`, `governed`, `gaps`, `relatives`, `particles`,
  `continuations`, `predicates`
- clauses: `openings`, `inversions`, `participles`, `subjects`, `gapping`, `embedding`, `clauses`, and then
  `interrogatives` or `diagrams`

`parsing` is the way in. `retries` parses again where the first try went wrong.
"""
