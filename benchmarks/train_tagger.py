"""Train the tagger that restores full stops and capitals, and write its weights.

    python benchmarks/train_tagger.py

It needs the `baselines` extra. It learns from batches 1 to 34 of benchmarks/stories and from generated
stories, retyped afresh in each epoch. All is seeded: one machine and one lexicon always give the same file.
"""

import argparse
import json
import random
from base64 import b64encode
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax

from kg.corpora.generator import KINDS, Recipe, generate
from kg.language import load_lexicon
from kg.language.mending.cues import TOKEN, Usage, key_of, stretch_cues, word_cues, word_of
from kg.language.mending.tagger import LAYERS, WEIGHTS
from kg.language.sentences import split_block

STORIES = Path(__file__).with_name("stories")
LEXICON = load_lexicon()
WIDTH, STATE = 48, 56
LENGTHS = (8, 12, 16, 24, 32, 48, 64, 96)
TOKENS_AT_ONCE, MOST_CUES = 768, 16
LEAST_STORIES = 8
"""A cue has a vector only if this many stories have it."""
DROPOUT, WORD_DROPOUT = 0.25, 0.2
UNSURE = -1
VARIED = ("space", "time-reasoning")
"""The generated kinds that have the most wordings."""


def read_stories(last_batch):
    """Each story as its statements and its questions."""
    for batch in range(1, last_batch + 1):
        for line in (STORIES / f"batch-{batch}.jsonl").read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            yield list(split_block(record["story"])), [item["question"] for item in record["questions"]]
    for kind in KINDS[:-1]:
        for vocabulary in ("usual", "invented"):
            for record in generate(Recipe(kind, seed=1, vocabulary=vocabulary), 40 if kind in VARIED else 8):
                statements = [line.text for line in record.lines if not line.is_question]
                yield statements[:8], [line.text for line in record.questions[:2]]


class Example:
    """A story as tokens, with whether each would have a capital in the middle of a sentence."""

    def __init__(self, statements, questions):
        self.told = len(statements)
        self.sentences = [TOKEN.findall(text) for text in (*statements, *questions)]
        self.sentences = [tokens[:-1] if tokens[-1] == "." else tokens for tokens in self.sentences]
        inner = {token for tokens in self.sentences for token in tokens[1:]}
        self.capitals = [
            [opens_with_name(tokens[0], inner), *(int(token[0].isupper()) for token in tokens[1:])]
            for tokens in self.sentences
        ]
        self.names = sorted(
            {
                token
                for tokens, capitals in zip(self.sentences, self.capitals, strict=True)
                for token, capital in zip(tokens, capitals, strict=True)
                if capital == 1 and len(token) > 2 and is_personal(word_of(key_of(token), LEXICON))
            }
        )


def is_personal(word):
    return word.unknown and word.text not in LEXICON.classes["title"]


def opens_with_name(token, inner):
    """Whether the first word of a sentence is a name, going by the words inside the story's sentences."""
    word = word_of(key_of(token), LEXICON)
    if (word.first_name and word.unknown) or (token in inner and token.lower() not in inner):
        return 1
    return 0 if token.lower() in inner or (word.tag and not word.first_name) else UNSURE


class Retyper:
    """Makes the examples of an epoch. Names and nouns are changed, so that strange ones are expected."""

    def __init__(self, examples, rng):
        self.examples, self.rng = examples, rng
        tokens = {token for example in examples for token in chain(*example.sentences) if token.isalpha()}
        words = [word_of(key, LEXICON) for key in sorted({*map(key_of, tokens)}) if len(key) > 2]
        names = {name.lower() for example in examples for name in example.names}
        self.strange = [word.text for word in words if word.unknown and not word.first_name]
        self.strange_names = [key for key in self.strange if key in names]
        self.strange_nouns = [
            key for key in self.strange if key not in names and not key.endswith(("s", "ed", "ing"))
        ]
        self.word_names = [key for key in sorted(LEXICON.first_names) if not word_of(key, LEXICON).unknown]
        self.words = [
            w.text for w in words if (w.noun or w.adjective) and not (w.plural or w.degree or w.tag)
        ]

    def epoch(self):
        """Rows of cues, with the tokens that start a sentence and those that have a capital."""
        for example in self.examples:
            sentences = self.reworded(example)
            yield from self.stretch(example, sentences)
            keys = [[key_of(token) for token in tokens] for tokens in sentences]
            # A text is seen whole, or a sentence at a time with only those before it.
            is_whole = self.rng.random() < 0.7
            usage = Usage(LEXICON, keys[: example.told] if is_whole else ())
            for at, capitals in enumerate(example.capitals):
                is_noted = is_whole and at < example.told
                if self.rng.random() < 0.5:
                    asks = keys[at][-1] == "?" and self.rng.random() < 0.5
                    cues = usage.cues(keys[at][: -1 if asks else None], noted=is_noted)
                    yield cues, [UNSURE] * len(cues), capitals[: len(cues)]
                if not is_noted:
                    usage.note(keys[at])

    def reworded(self, example):
        rng, changes = self.rng, {}
        for name in example.names:
            pools = [[name], self.strange_names, self.word_names, self.words]
            changes[name] = rng.choice(rng.choices(pools, [65, 25, 5, 5])[0]).title()
        for token in dict.fromkeys(chain(*example.sentences)):
            word = word_of(key_of(token), LEXICON)
            if token.islower() and word.noun and not (word.verb or word.plural) and rng.random() < 0.06:
                changes[token] = rng.choice(self.strange_nouns)
        return [[changes.get(token, token) for token in tokens] for tokens in example.sentences]

    def stretch(self, example, sentences):
        """Some sentences run together: in order, shuffled, or with those of another story."""
        rng = self.rng
        pairs = list(zip(sentences, example.capitals, strict=True))
        pairs = pairs[: example.told + (rng.randint(1, 3) if rng.random() < 0.3 else 0)]
        if rng.random() < 0.4:
            other = rng.choice(self.examples)
            pairs += list(zip(other.sentences, other.capitals, strict=True))[: rng.randrange(other.told + 1)]
            rng.shuffle(pairs)
        style = rng.choices(["caseless", "cased", "names", "starts"], [62, 28, 6, 4])[0]
        marks = rng.random() < 0.5
        cut = rng.randint(1, 2) if rng.random() < 0.3 else len(pairs)
        rows = [[], []]
        for at, (tokens, capitals) in enumerate(pairs):
            is_last = at in (cut - 1, len(pairs) - 1)
            tokens = tokens[:-1] if tokens[-1] in "?!" and not (marks and is_last) else tokens
            for place, (token, capital) in enumerate(zip(tokens, capitals, strict=False)):
                is_small = (style == "names" and not capital) or (style == "starts" and place)
                rows[at >= cut].append((token.lower() if is_small else token, int(not place), capital))
        usage = Usage(LEXICON, [[key_of(token) for token, _, _ in row] for row in rows])
        for row in filter(None, rows):
            tokens, starts, capitals = zip(*row[: LENGTHS[-1]], strict=True)
            cues = stretch_cues(usage, [token for token, _, _ in row], style != "caseless")[: len(tokens)]
            yield cues, (UNSURE, *starts[1:]), capitals if style == "caseless" else [UNSURE] * len(cues)


def common_cues(examples, rows):
    """The cues that get a vector. No name does, so that all names are treated alike."""
    counts = Counter()
    for example in examples:
        tokens = {token for token in chain(*example.sentences) if token not in example.names}
        counts.update({cue for token in tokens for cue in word_cues(key_of(token), LEXICON)})
    others = {cue for cues, _, _ in rows for cue in chain(*cues) if not cue.startswith(("word=", "ending="))}
    return sorted(others | {cue for cue, count in counts.items() if count >= LEAST_STORIES})


def batches(rows, cues, rng):
    """Arrays of cue numbers, masks and targets, in a few fixed shapes. Number 0 is no cue."""
    numbers = {cue: number for number, cue in enumerate(cues, 1)}
    coded, by_length, made = {}, defaultdict(list), []
    for row in rows:
        by_length[next(length for length in LENGTHS if length >= len(row[0]))].append(row)
    for length, alike in sorted(by_length.items()):
        rng.shuffle(alike)
        size = TOKENS_AT_ONCE // length
        for start in range(0, len(alike) - size + 1, size):
            ids = np.zeros((length, size, MOST_CUES), np.int32)
            mask = np.zeros((length, size, 1), np.float32)
            targets = np.full((length, size, 2), UNSURE, np.float32)
            for at, (tokens, *labels) in enumerate(alike[start : start + size]):
                for token in tokens:
                    if token not in coded:
                        coded[token] = ([numbers.get(cue, 0) for cue in token] + [0] * MOST_CUES)[:MOST_CUES]
                ids[: len(tokens), at] = [coded[token] for token in tokens]
                mask[: len(tokens), at] = 1
                targets[: len(tokens), at] = np.transpose(labels)
            made.append((ids, mask, targets))
    rng.shuffle(made)
    return made


def first_weights(cues):
    rng = np.random.default_rng(0)
    weights = {"cues": rng.normal(0, 0.1, (len(cues) + 1, WIDTH)), "any": np.zeros(WIDTH)}
    for layer in range(LAYERS):
        width = 2 * STATE if layer else WIDTH
        weights[f"input{layer}"] = rng.normal(0, 0.7 * width**-0.5, (2, width, 4 * STATE))
        weights[f"state{layer}"] = rng.normal(0, 0.5 * STATE**-0.5, (2, STATE, 4 * STATE))
        weights[f"bias{layer}"] = np.tile(np.repeat([0.5, 0, 0, 0], STATE), (2, 1, 1))
    weights |= {"output": rng.normal(0, 0.1, (2 * STATE, 2)), "offset": np.full(2, -2.0)}
    return {name: jnp.asarray(values, jnp.float32) for name, values in weights.items()}


def both_ways(inputs, mask, from_input, from_state, bias):
    """The layer of `kg.language.mending.tagger`, for a padded batch and with gradients."""

    def step(from_state, carried, given):
        (state, cell), (row, is_token) = carried, given
        keep, add, show, news = jnp.split(jnp.tanh(row + state @ from_state), 4, axis=-1)
        cell = ((keep + 1) * cell + (add + 1) * news) * 0.5 * is_token
        state = (show + 1) * 0.5 * jnp.tanh(cell)
        return (state, cell), state

    blank = jnp.zeros((inputs.shape[1], STATE))
    passes = [
        jax.lax.scan(
            jax.tree_util.Partial(step, from_state[way]),
            (blank, blank),
            (inputs @ from_input[way] + bias[way], mask),
            reverse=bool(way),
        )[1]
        for way in (0, 1)
    ]
    return jnp.concatenate(passes, axis=-1)


def loss(weights, ids, mask, targets, noise):
    states = (weights["cues"][ids] * (ids > 0)[..., None]).sum(axis=2) + weights["any"]
    for layer in range(LAYERS):
        parts = (weights[f"{part}{layer}"] for part in ("input", "state", "bias"))
        states = both_ways(states * noise[layer], mask, *parts)
    scores = (states * noise[LAYERS]) @ weights["output"] + weights["offset"]
    return (optax.sigmoid_binary_cross_entropy(scores, targets) * (targets != UNSURE)).sum() / TOKENS_AT_ONCE


def train(examples, epochs):
    """The weights by name, with one vector for each cue."""
    rng, noises = random.Random(0), np.random.default_rng(0)
    retyper = Retyper(examples, rng)
    rows = list(retyper.epoch())
    cues = common_cues(examples, rows)
    steps = epochs * len(batches(rows, cues, rng))
    rate = optax.warmup_cosine_decay_schedule(0, 0.008, 200, steps, 0.0001)
    optimiser = optax.chain(optax.clip_by_global_norm(0.3), optax.adamw(rate, b2=0.99, weight_decay=0.04))
    weights = first_weights(cues)
    state = optimiser.init(weights)

    @jax.jit
    def update(weights, state, *batch):
        value, gradients = jax.value_and_grad(loss)(weights, *batch)
        changes, state = optimiser.update(gradients, state, weights)
        return optax.apply_updates(weights, changes), state, value

    for epoch in range(1, epochs + 1):
        losses = []
        for ids, mask, targets in batches(retyper.epoch(), cues, rng):
            ids[..., 0] *= noises.random(ids.shape[:2]) > WORD_DROPOUT
            noise = [
                (noises.random((*ids.shape[:2], width), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
                for width in (WIDTH, *[2 * STATE] * LAYERS)
            ]
            weights, state, value = update(weights, state, ids, mask, targets, noise)
            losses.append(float(value))
        print(f"epoch {epoch}: loss {np.mean(losses):.4f}", flush=True)
    vectors = np.asarray(weights.pop("cues"))[1:]
    return weights | {f"cue:{cue}": vector for cue, vector in zip(cues, vectors, strict=True)}


def as_line(name, values):
    values = np.asarray(values)
    scale = np.abs(values).max() / 127
    data = b64encode(np.round(values / scale).astype(np.int8).tobytes()).decode()
    return f"{name} {'x'.join(map(str, values.shape))} {scale:.4g} {data}\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--last-batch", type=int, default=34, help="later batches are held out")
    parser.add_argument("--epochs", type=int, default=40)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    weights = train([Example(*story) for story in read_stories(arguments.last_batch)], arguments.epochs)
    lines = [as_line(name, values) for name, values in weights.items()]
    arguments.output.write_text(
        "".join(["# Made by benchmarks/train_tagger.py.\n", *lines]), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
