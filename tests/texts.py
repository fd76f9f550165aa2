"""Texts with a planted answer, and short ways from a text to arrays."""

from itertools import combinations

import numpy as np

from nearword.arrays import BREAK
from nearword.model.stored import Model
from nearword.model.writer import finish_model, save_arrays
from nearword.train.algorithms import plan
from nearword.train.text import Source, select_words, take_census
from nearword.train.trainer import finish
from nearword.workspace import Workspace

GROUPS = [
    ["oak", "elm", "ash", "fir", "yew"],
    ["red", "blue", "green", "pink", "grey"],
    ["cat", "dog", "fox", "hen", "pig"],
    ["one", "two", "six", "ten", "nine"],
]


def planted(lines=400, length=8, groups=GROUPS, seed=0):
    """Each line draws its words from one group."""
    random = np.random.default_rng(seed)
    return "".join(" ".join(random.choice(groups[n % len(groups)], length)) + "\n" for n in range(lines))


def zipf(tokens, words=500, line=20, seed=0):
    drawn = np.random.default_rng(seed).zipf(1.2, tokens) % words
    return "".join(f"w{word}" + (" " if (n + 1) % line else "\n") for n, word in enumerate(drawn))


def purity(words, vectors, groups=GROUPS):
    """The share of words whose nearest neighbour is of their own group."""
    group_of = {word: n for n, group in enumerate(groups) for word in group}
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    nearest = (units @ units.T - 2 * np.eye(len(words))).argmax(1)
    return np.mean([group_of[word] == group_of[words[other]] for word, other in zip(words, nearest, strict=True)])


def census(text):
    words = list(dict.fromkeys(text.split()))
    ids = {word: n for n, word in enumerate(words)}
    lines = [[*(ids[word] for word in line.split()), BREAK] for line in text.splitlines()]
    tokens, ends = np.concatenate(lines).astype(np.int32), np.cumsum([len(line) for line in lines])
    tokens.flags.writeable = False
    return take_census([Source(tokens, np.append(0, ends[:-1]), ends, np.arange(len(words), dtype=np.int32))], words)


def selected(text, min_count=1, max_vocabulary=None):
    return select_words(census(text), min_count, max_vocabulary, Workspace())


def train(algorithm, text, threads=1, **given):
    with Workspace(threads) as workspace:
        chosen = plan(algorithm, census(text), given, workspace)
        return chosen, finish(chosen.train(workspace))


def model_of(folder, words, vectors, **arrays):
    """A stored model with these vectors."""
    folder.mkdir(exist_ok=True)
    with Workspace(2) as workspace:
        save_arrays(folder, {"vectors": np.asarray(vectors, np.float32)} | arrays, workspace)
        info = {"algorithm": "planted", "params": {}, "tokenizer": {"kind": "words", "lowercase": True}}
        finish_model(folder, words, info, workspace)
    return Model(folder)


def rated_pairs():
    """Every pair of the groups' words, rated high within a group, and one with an unknown word."""
    words = [(word, n) for n, group in enumerate(GROUPS) for word in group]
    return "".join(f"{a},{b},{9 if m == n else 2}\n" for (a, m), (b, n) in combinations(words, 2)) + "oak,zzz,5\n"
