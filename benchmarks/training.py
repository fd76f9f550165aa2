"""Training beside the peers, on the standard run: `python -m benchmarks.training CORPUS`.

Nearword's time runs from the start of the upload until the first neighbour query is answered.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from benchmarks import peers
from benchmarks.harness import scratch, serving, standard_text, timed
from nearword_client import Client, ModelHandle

_SHARED = {"dim": 100, "window": 5, "min_count": 5}
_WORD2VEC = _SHARED | {"negative": 5, "sample": 1e-4, "epochs": 5}
STANDARD: dict[str, peers.Params] = {
    "skipgram": _WORD2VEC,
    "cbow": _WORD2VEC,
    "fasttext": _WORD2VEC,
    "glove": _SHARED | {"window": 10, "x_max": 10, "epochs": 15},
    "ppmi-svd": _SHARED,
}


def quality(vectors: KeyedVectors) -> list[float]:
    """Analogies among the 30,000 most frequent words and among all, WordSim-353, SimLex-999: by gensim."""
    questions = datapath("questions-words.txt")
    analogies = [vectors.evaluate_word_analogies(questions, restrict_vocab=top)[0] for top in (30_000, len(vectors))]
    pairs = [vectors.evaluate_word_pairs(datapath(name))[1][0] for name in ("wordsim353.tsv", "simlex999.txt")]
    return [*analogies, *pairs]


def _row(algorithm: str, tool: str, seconds: float, ratio: str, scores: list[float]) -> None:
    figures = f"{scores[0]:.1%} | {scores[1]:.1%} | {scores[2]:.3f} | {scores[3]:.3f}"
    print(f"| {algorithm} | {tool} | {seconds:.1f} | {ratio} | {figures} |", flush=True)


def _upload_train_ask(client: Client, algorithm: str, text: Path, word: str, seed: int) -> ModelHandle:
    corpus = client.upload(text, "standard", tokenizer="whitespace", progress=False)
    model = client.train(algorithm, corpus, "standard", seed=seed, threads=2, progress=False, **STANDARD[algorithm])
    model.neighbors(word)
    return model


def _nearword(algorithm: str, text: Path, seeds: int) -> tuple[float, list[float]]:
    times, scores = [], []
    with serving(text.with_name("data")) as server:
        for seed in range(1, seeds + 1):
            server.settle()
            seconds, model = timed(partial(_upload_train_ask, server.client, algorithm, text, "the", seed))
            exported = model.export(text.with_name("vectors.bin"), progress=False)
            times.append(seconds)
            scores.append(quality(KeyedVectors.load_word2vec_format(exported, binary=True)))
    return float(np.mean(times)), np.mean(scores, 0).tolist()


def _peers(algorithm: str, options: argparse.Namespace) -> Iterator[tuple[str, Callable[..., peers.Loader]]]:
    if algorithm in ("skipgram", "cbow", "fasttext"):
        yield "gensim", partial(peers.gensim, algorithm)
    if algorithm == "fasttext" and options.fasttext:
        yield "fastText", partial(peers.fasttext, options.fasttext.absolute())
    if algorithm == "glove" and options.glove:
        yield "Stanford C", partial(peers.glove, options.glove.absolute())
    if algorithm == "ppmi-svd":
        yield "SciPy + scikit-learn", peers.scipy_ppmi_svd


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="raw English text, a paragraph a line; may be compressed")
    parser.add_argument("--case", action="append", choices=STANDARD, help="all five by default")
    parser.add_argument("--glove", type=Path, help="the folder of Stanford's four GloVe programs")
    parser.add_argument("--fasttext", type=Path, help="the fastText program")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    print("| Algorithm | Tool | Seconds | Times faster | Analogies | Whole vocabulary | WS-353 | SimLex |")
    print("|---" * 8 + "|")
    for algorithm in options.case or STANDARD:
        with scratch() as folder:
            text = standard_text(options.corpus, folder)
            ours, scores = _nearword(algorithm, text, options.seeds)
            _row(algorithm, "Nearword", ours, "", scores)
            for tool, train in () if options.no_peers else _peers(algorithm, options):
                seconds, load = timed(partial(train, text, STANDARD[algorithm]))
                _row(algorithm, tool, seconds, f"{seconds / ours:.1f}x", quality(load()))


if __name__ == "__main__":
    main()
