"""Counts, phrases, subwords, WordNet and graphs beside their usual peers: `python -m benchmarks.course CORPUS`.

Both sides start from the standard text file, so Nearword's times include the upload. Needs nltk.
"""

import argparse
import shutil
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.phrases import Phrases
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.random_projection import GaussianRandomProjection

from benchmarks import peers
from benchmarks.harness import compare, heading, row, scratch, serving, standard_text, timed
from benchmarks.training import STANDARD, quality
from nearword_client import Client, ModelHandle


def _lines(text: Path) -> list[list[str]]:
    with text.open(encoding="utf-8") as file:
        return [line.split() for line in file]


def _upload(client: Client, text: Path) -> str:
    return client.upload(text, "text", tokenizer="whitespace", progress=False).reference


def _train(client: Client, text: Path, algorithm: str, **params: object) -> ModelHandle:
    return client.train(algorithm, _upload(client, text), "model", progress=False, **params)


def _in_gensim(model: ModelHandle, folder: Path) -> KeyedVectors:
    return KeyedVectors.load_word2vec_format(model.export(folder / "model.bin", progress=False), binary=True)


def counts(client: Client, text: Path, _: argparse.Namespace) -> None:
    def matrix(kind: type, **options: object) -> Any:
        with text.open(encoding="utf-8") as file:
            return kind(analyzer=str.split, dtype=np.float32, **options).fit_transform(file)

    def ppmi(min_count: int) -> Any:
        return peers.scipy_ppmi(text, {"window": 5, "min_count": min_count})[1]

    heading("Algorithm", "Seconds", "scikit-learn or SciPy", "Times faster")
    for algorithm, params, peer in [
        ("counts", {}, lambda: matrix(CountVectorizer)),
        ("tfidf", {}, lambda: matrix(TfidfVectorizer)),
        ("ppmi", {}, lambda: ppmi(1)),
        ("lsa", {"dim": 100}, lambda: TruncatedSVD(100, n_iter=4).fit_transform(matrix(TfidfVectorizer, min_df=5))),
        ("random-projection", {"dim": 512}, lambda: GaussianRandomProjection(512).fit_transform(ppmi(5))),
    ]:
        compare(algorithm, timed(partial(_train, client, text, algorithm, **params))[0], timed(peer)[0])


def usage(client: Client, text: Path, _: argparse.Namespace) -> None:
    ours = timed(lambda: client.concordance(_upload(client, text), "frog"))[0]
    theirs, index = timed(lambda: nltk.ConcordanceIndex(text.read_text(encoding="utf-8").split()))
    heading("Words in their corpus", "Seconds", "NLTK", "Times faster")
    compare("To the first concordance", ours, theirs)
    for word in ("frog", "water", "with"):
        peer = timed(partial(index.find_concordance, word))[0]
        client.collocates("text", word)  # a new connection may reach a process that has yet to build the index
        compare(f"20 lines of `{word}`", timed(partial(client.concordance, "text", word))[0], peer)
        row(f"Collocates of `{word}`", timed(partial(client.collocates, "text", word))[0], "", "")
    seconds, found = timed(lambda: client.ratios("text", "ice", "steam", probe=["solid", "gas", "water", "fashion"]))
    row(f"Ratios: {', '.join(f'{each.word} {each.ratio or 0:.2f}' for each in found.ratios)}", seconds, "", "")


def phrases(client: Client, text: Path, _: argparse.Namespace) -> None:
    def peer() -> list[list[str]]:
        lines = _lines(text)
        return list(Phrases(lines)[lines])

    ours, corpus = timed(lambda: client.find_phrases(_upload(client, text), "joined", progress=False))
    theirs, joined = timed(peer)
    heading("Phrases", "Seconds", "gensim", "Times faster")
    compare("Find and join", ours, theirs)
    found, expected = (
        {each.word for each in client.corpus_words("joined", None)},
        {word for line in joined for word in line},
    )
    print(f"{corpus.phrases}. Words on only one side: {len(found ^ expected)} of {len(expected):,}.")


def subwords(client: Client, text: Path, _: argparse.Namespace) -> None:
    once = STANDARD["fasttext"] | {"epochs": 1}
    theirs = timed(partial(peers.gensim, "fasttext", text, once))[0]
    heading("fastText, one epoch", "Seconds", "gensim, n-grams", "Times faster")
    for kind in ("characters", "bpe", "wordpiece", "sentencepiece"):
        compare(kind, timed(partial(_train, client, text, "fasttext", subwords=kind, **once))[0], theirs)


def softmax(client: Client, text: Path, _: argparse.Namespace) -> None:
    heading("Full softmax, 5,000 words, one epoch", "Seconds", "Analogies")
    for algorithm in ("cbow-softmax", "skipgram-softmax"):
        seconds, model = timed(partial(_train, client, text, algorithm, max_vocabulary=5000, epochs=1))
        row(algorithm, seconds, f"{quality(_in_gensim(model, text.parent))[0]:.1%}")


def wordnet(client: Client, text: Path, options: argparse.Namespace) -> None:
    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "") -> None:
            return None

    folder = shutil.copytree(options.wordnet, text.with_name("wordnet"))
    (folder / "lexnames").write_text("".join(f"{n:02} file{n} 1\n" for n in range(45)))  # Debian leaves it out
    nltk.data.path.append(str(folder))
    ours = timed(lambda: client.senses(client.upload_lexicon(options.wordnet, "wordnet", progress=False).name, "dog"))[
        0
    ]
    with warnings.catch_warnings(action="ignore"):
        loading, reader = timed(lambda: Reader(str(folder), None))
    heading("WordNet", "Seconds", "NLTK", "Times faster")
    compare("Read every synset", ours, loading + timed(lambda: list(reader.all_synsets()))[0])
    model = _train(client, text, "skipgram", **STANDARD["skipgram"])
    heading("Strength", "Seconds", "Analogies", "WS-353", "SimLex")
    for strength in (0, 0.25, 0.5, 1, 2):
        fit = partial(client.retrofit, model.info.reference, "wordnet", "fitted", strength=strength, progress=False)
        seconds, fitted = timed(fit) if strength else (0.0, model)
        analogies, _, wordsim, simlex = quality(_in_gensim(fitted, text.parent))
        row(strength, seconds, f"{analogies:.1%}", wordsim, simlex)


def graphs(client: Client, text: Path, options: argparse.Namespace) -> None:
    def agreement(vectors: KeyedVectors) -> str:
        return f"{np.mean([labels[node] == labels[vectors.most_similar(node, topn=1)[0][0]] for node in labels]):.1%}"

    heading("Graph", "Seconds, with the walks", "gensim", "Nearest node has the label", "gensim")
    for edges, labelled in options.graph or []:
        labels, same = dict(_lines(labelled)), {"window": 5, "negative": 5, "epochs": 5, "min_count": 1, "sample": 1e-3}
        walking, corpus = timed(partial(client.upload, edges, "walks", format="edges", progress=False))
        training, model = timed(partial(client.train, "skipgram", corpus, "nodes", dim=64, progress=False, **same))
        [stored] = text.parent.glob(f"data/artifacts/{corpus.job}/*/text.txt")  # the very same walks
        walks = _lines(stored)
        theirs, peer = timed(partial(Word2Vec, walks, vector_size=64, sg=1, workers=2, **same))
        row(edges.name, walking + training, theirs, agreement(_in_gensim(model, text.parent)), agreement(peer.wv))


def main() -> None:
    cases = {case.__name__: case for case in (counts, usage, phrases, subwords, softmax, wordnet, graphs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="raw English text, a paragraph a line; may be compressed")
    parser.add_argument("--case", action="append", choices=cases, help="all by default")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--graph", type=Path, nargs=2, action="append", metavar=("EDGES", "LABELS"))
    options = parser.parse_args()
    with scratch() as folder, serving(folder / "data") as server:
        text = standard_text(options.corpus, folder)
        for name in options.case or cases:
            server.settle()
            cases[name](server.client, text, options)


if __name__ == "__main__":
    main()
