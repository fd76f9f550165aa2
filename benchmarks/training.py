"""Training beside the peers, on the standard run: `python -m benchmarks.training CORPUS`.

Nearword's time runs from the start of the upload until the first neighbour query is answered.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from benchmarks import peers
from benchmarks.harness import heading, peak_memory, row, scratch, serving, standard_text, timed
from nearword.evaluate.analogies import answer_analogies
from nearword.search.space import Space, lengths
from nearword.workspace import Workspace
from nearword_client import Client, ModelHandle

_QUESTIONS = datapath("questions-words.txt")
_SHARED = {"dim": 100, "window": 5, "min_count": 5}
_WORD2VEC = _SHARED | {"negative": 5, "sample": 1e-4, "epochs": 5}
STANDARD: dict[str, peers.Params] = {
    "skipgram": _WORD2VEC,
    "cbow": _WORD2VEC,
    "fasttext": _WORD2VEC,
    "glove": _SHARED | {"window": 10, "x_max": 10, "epochs": 15},
    "ppmi-svd": _SHARED,
}


def _own_analogies(vectors: KeyedVectors, questions: str | Path, top: int) -> float:
    """As gensim scores a lower-cased vocabulary."""
    lines = [line.lower().split() for line in Path(questions).read_text(encoding="utf-8").splitlines()]
    rows = np.array([[vectors.key_to_index.get(word, top) for word in line] for line in lines if len(line) == 4])
    rows, space = rows[rows.max(1) < top], Space(vectors.vectors, lengths(vectors.vectors))
    answers = answer_analogies(space, rows[:, :3], np.arange(min(top, len(vectors))), Workspace())
    return float(np.mean(answers[:, 0] == rows[:, 3]))


def quality(vectors: KeyedVectors, questions: str | Path = _QUESTIONS, is_own: bool = False) -> list[float]:
    """Analogies among the 30,000 most frequent words and among all, WordSim-353, SimLex-999: by gensim."""
    analogies = [
        _own_analogies(vectors, questions, top) if is_own else vectors.evaluate_word_analogies(questions, top)[0]
        for top in (30_000, len(vectors))
    ]
    pairs = [vectors.evaluate_word_pairs(datapath(name))[1][0] for name in ("wordsim353.tsv", "simlex999.txt")]
    return [*analogies, *pairs]


def _upload_train_ask(client: Client, algorithm: str, text: Path, params: peers.Params) -> ModelHandle:
    corpus = client.upload(text, "standard", tokenizer="whitespace", progress=False)
    model = client.train(algorithm, corpus, "standard", threads=2, progress=False, **params)
    model.neighbors(model.words(1)[0].word)
    return model


def _nearword(algorithm: str, text: Path, params: peers.Params, options: argparse.Namespace) -> list[float]:
    """Seconds, peak memory and quality."""
    runs = []
    with serving(text.with_name("data")) as server:
        for seed in range(1, options.seeds + 1):
            server.settle()
            work = partial(_upload_train_ask, server.client, algorithm, text, params | {"seed": seed})
            peak, (seconds, model) = server.peak_memory(partial(timed, work))
            exported = model.export(text.with_name("vectors.bin"), progress=False)
            vectors = KeyedVectors.load_word2vec_format(exported, binary=True)
            runs.append([seconds, peak, *quality(vectors, options.questions, options.own_analogies)])
    return np.mean(runs, 0).tolist()


def _peers(algorithm: str, options: argparse.Namespace) -> Iterator[tuple[str, Callable[..., peers.Loader]]]:
    if algorithm in ("skipgram", "cbow", "fasttext"):
        yield "gensim", partial(peers.gensim, algorithm)
    if algorithm == "skipgram" and options.pword2vec:
        yield "pWord2Vec", partial(peers.pword2vec, options.pword2vec.absolute())
    if algorithm == "fasttext" and options.fasttext:
        yield "fastText", partial(peers.fasttext, options.fasttext.absolute())
    if algorithm == "glove" and options.glove:
        yield "Stanford C", partial(peers.glove, options.glove.absolute())
    if algorithm == "ppmi-svd":
        yield "SciPy, scikit-learn", peers.scipy_ppmi_svd


def _row(algorithm: str, tool: str, ratio: str, seconds: float, peak: float, *scores: float) -> None:
    row(
        algorithm,
        tool,
        seconds,
        ratio,
        peak,
        *(f"{each:.1%}" for each in scores[:2]),
        *(f"{each:.3f}" for each in scores[2:]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="raw text, a paragraph a line; may be compressed")
    parser.add_argument("--case", action="append", choices=STANDARD, help="all five by default")
    parser.add_argument("--glove", type=Path, help="the folder of Stanford's four GloVe programs")
    parser.add_argument("--fasttext", type=Path, help="the fastText program")
    parser.add_argument("--pword2vec", type=Path, help="Intel's pWord2Vec program")
    parser.add_argument(
        "--params", type=json.loads, default={}, help='for both sides, such as {"dim": 300, "epochs": 1}'
    )
    parser.add_argument("--line-words", type=int, default=1 << 40, help="break lines after so many words")
    parser.add_argument("--questions", default=_QUESTIONS, help="analogies in the text's language")
    parser.add_argument("--own-analogies", action="store_true", help="score them with Nearword's code, to save minutes")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    heading(
        "Algorithm", "Tool", "Seconds", "Times faster", "Peak MB", "Analogies", "Whole vocabulary", "WS-353", "SimLex"
    )
    with scratch() as folder:
        text = standard_text(options.corpus, folder, options.line_words)
        for algorithm in options.case or STANDARD:
            params = {name: options.params.get(name, value) for name, value in STANDARD[algorithm].items()}
            ours, *rest = _nearword(algorithm, text, params, options)
            _row(algorithm, "Nearword", "", ours, *rest)
            for tool, train in () if options.no_peers else _peers(algorithm, options):
                peak, (seconds, load) = peak_memory(psutil.Process(), partial(timed, partial(train, text, params)))
                scores = quality(load(), options.questions, options.own_analogies)
                _row(algorithm, tool, f"{seconds / ours:.1f}x", seconds, peak, *scores)


if __name__ == "__main__":
    main()
