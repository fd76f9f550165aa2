"""The other tools on the standard run. Each goes from the text file to vectors, on two threads."""

import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText, KeyedVectors, Word2Vec
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

Params = dict[str, Any]
Loader = Callable[[], KeyedVectors]  # reading a program's output back is not part of its time


def gensim(algorithm: str, text: Path, params: Params) -> Loader:
    model, rate = {"skipgram": (Word2Vec, 0.025), "cbow": (Word2Vec, 0.05), "fasttext": (FastText, 0.05)}[algorithm]
    same = {name: params[name] for name in ("window", "negative", "sample", "min_count", "epochs")}
    skipgram = int(algorithm != "cbow")
    trained = model(corpus_file=str(text), vector_size=params["dim"], sg=skipgram, alpha=rate, workers=2, **same)
    return lambda: trained.wv


def _run(program: Path, options: Params, *words: str, **streams: Any) -> None:
    flags = [str(item) for name, value in options.items() for item in (f"-{name}", value)]
    subprocess.run([program, *words, *flags, "-verbose", "0"], check=True, stderr=subprocess.DEVNULL, **streams)


def fasttext(program: Path, text: Path, params: Params) -> Loader:
    names = {"dim": "dim", "ws": "window", "neg": "negative", "t": "sample", "minCount": "min_count", "epoch": "epochs"}
    options = {flag: params[name] for flag, name in names.items()}
    _run(program, options | {"thread": 2, "input": text, "output": text.with_name("fasttext")}, "skipgram")
    return lambda: KeyedVectors.load_word2vec_format(text.with_name("fasttext.vec"))


def pword2vec(program: Path, text: Path, params: Params) -> Loader:
    names = {"size": "dim", "window": "window", "negative": "negative", "sample": "sample", "iter": "epochs"}
    options = {flag: params[name] for flag, name in names.items()} | {"min-count": params["min_count"], "threads": 2}
    output = text.with_name("pword2vec.bin")
    _run(program, options | {"train": text, "output": output, "binary": 1}, stdout=subprocess.DEVNULL)
    return lambda: KeyedVectors.load_word2vec_format(output, binary=True)


def glove(programs: Path, text: Path, params: Params) -> Loader:
    vocabulary, counts, shuffled, vectors = (text.with_name(name) for name in ("vocab", "counts", "shuffled", "glove"))
    steps = [
        ("vocab_count", {"min-count": params["min_count"]}, text, vocabulary),
        ("cooccur", {"memory": 4, "vocab-file": vocabulary, "window-size": params["window"]}, text, counts),
        ("shuffle", {"memory": 4}, counts, shuffled),
    ]
    for program, options, source, target in steps:
        with source.open("rb") as stdin, target.open("wb") as stdout:
            _run(programs / program, options, stdin=stdin, stdout=stdout, cwd=text.parent)
    options = {"vector-size": params["dim"], "x-max": params["x_max"], "iter": params["epochs"], "threads": 2}
    _run(programs / "glove", options | {"input-file": shuffled, "vocab-file": vocabulary, "save-file": vectors})
    return lambda: KeyedVectors.load_word2vec_format(vectors.with_suffix(".txt"), no_header=True)


def scipy_ppmi(text: Path, params: Params) -> tuple[list[str], Any]:
    with text.open(encoding="utf-8") as file:
        lines = [line.split() for line in file]
    counted = Counter(word for line in lines for word in line)
    words = [word for word, count in counted.most_common() if count >= params["min_count"]]
    ids, window = {word: n for n, word in enumerate(words)}, params["window"]
    gap = [-1] * window
    tokens = np.array([n for line in lines for n in [ids[w] for w in line if w in ids] + gap], np.int32)

    matrix = sparse.csr_array((len(words), len(words)), dtype=np.float32)
    for distance in range(1, window + 1):
        left, right = tokens[:-distance], tokens[distance:]
        both = (left >= 0) & (right >= 0)
        weights = np.full(both.sum(), (window + 1 - distance) / window, np.float32)
        matrix += sparse.csr_array((weights, (left[both], right[both])), shape=matrix.shape)
    matrix = (matrix + matrix.T).tocsr()
    totals, contexts = matrix.sum(1), matrix.sum(0) ** 0.75
    matrix.data *= (contexts.sum() / contexts)[matrix.indices] / np.repeat(totals, np.diff(matrix.indptr))
    matrix.data = np.maximum(np.log2(matrix.data), 0)
    matrix.eliminate_zeros()
    return words, matrix


def scipy_ppmi_svd(text: Path, params: Params) -> Loader:
    words, matrix = scipy_ppmi(text, params)
    left, singular, _ = randomized_svd(matrix, params["dim"], n_iter=4, random_state=1)
    vectors = KeyedVectors(params["dim"])
    vectors.add_vectors(words, left * np.sqrt(singular))
    return lambda: vectors
