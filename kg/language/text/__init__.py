"""Words: the lexicon, word forms and tokens."""
