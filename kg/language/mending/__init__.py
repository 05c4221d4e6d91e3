"""Puts back the full stops and capitals that a text was typed without, so that it reads as the clean text.

`cues` describes each token by the lexicon and by its use in the rest of the story. From those, `tagger`
scores whether it starts a sentence and whether it has a capital. `stops` and `capitals` decide which text
needs that, and act on the scores. `benchmarks/train_tagger.py` makes the weights.
`names` does without the tagger, for a corpus that marks its names.
"""
