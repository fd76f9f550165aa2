"""Features through HTTP, the SDK and the command line, beside a peer: `python -m benchmarks.features CORPUS`.

Both sides start with their models and the corpus loaded. Nearword's jobs also index and store what they make.
Needs nltk.
"""

import argparse
import copy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import nltk
import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from scipy.linalg import orthogonal_procrustes
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.manifold import TSNE

from benchmarks.harness import Server, command_line, heading, row, scratch, serving, standard_text, timed
from nearword_client import Client

_QUESTIONS = datapath("questions-words.txt")
_SAME = {"window": 5, "negative": 5, "min_count": 5, "epochs": 1, "sample": 1e-4}


class Feature(NamedTuple):
    command: str | None  # a {} in it, and in `path` and `body`, stands for a number that defeats any cache
    path: str
    body: dict[str, Any] | None
    call: Callable[[int], object]
    peer: Callable[[], object]


def _queries(client: Client, peer: KeyedVectors) -> dict[str, Feature]:
    model, odd, texts = client.model("a"), ["king", "queen", "prince", "water"], ["the old king", "a young queen"]

    def tsne() -> object:
        components = PCA(50).fit_transform(peer.get_normed_vectors()[:1000])
        return TSNE(perplexity=20, max_iter=600).fit_transform(components)

    return {
        "Neighbours": Feature(
            "neighbors a king", "models/a/neighbors?word=king", None,
            lambda _: model.neighbors("king"), lambda: peer.most_similar("king"),
        ),
        "Analogy": Feature(
            "analogy a man king woman", "models/a/analogy?a=man&b=king&c=woman", None,
            lambda _: model.analogy("man", "king", "woman"), lambda: peer.most_similar(["king", "woman"], ["man"]),
        ),
        "Similarity": Feature(
            "similarity a king queen", "models/a/similarity?a=king&b=queen", None,
            lambda _: model.similarity("king", "queen"), lambda: peer.similarity("king", "queen"),
        ),
        "Odd one out": Feature(
            None, f"models/a/odd-one-out?word={'&word='.join(odd)}", None,
            lambda _: model.odd_one_out(odd), lambda: peer.doesnt_match(odd),
        ),
        "Similarity of texts": Feature(
            None, "models/a/text-similarity", {"a": texts[0], "b": texts[1]},
            lambda _: model.text_similarity(*texts), lambda: peer.n_similarity(*map(str.split, texts)),
        ),
        "PCA, 5,000 words": Feature(
            "project a --most-frequent 5000", "models/a/projection", {"most_frequent": 5000},
            lambda _: model.project(most_frequent=5000),
            lambda: PCA(2).fit_transform(peer.get_normed_vectors()[:5000]),
        ),
        "t-SNE, 1,000 words": Feature(
            "project a --most-frequent 1000 --method tsne --seed {}", "models/a/projection",
            {"most_frequent": 1000, "method": "tsne", "seed": "{}"},
            lambda n: model.project(most_frequent=1000, method="tsne", seed=n), tsne,
        ),
    }  # fmt: skip


def _of_corpora(client: Client, text: Path) -> dict[str, Feature]:
    lines, documents = text.read_text(encoding="utf-8").splitlines(), client.train("tfidf", "text", "tfidf")
    tokens, vectorizer = " ".join(lines).split(), TfidfVectorizer(analyzer=str.split, dtype=np.float32)
    index, by_word = nltk.ConcordanceIndex(tokens), vectorizer.fit_transform(lines).T.tocsr()

    def collocates() -> object:
        return nltk.FreqDist(word for at in index.offsets("king") for word in tokens[at - 5 : at + 6]).most_common(10)

    return {
        "Concordance": Feature(
            "concordance text king", "corpora/text/concordance?word=king&limit=20", None,
            lambda _: client.concordance("text", "king"), lambda: index.find_concordance("king"),
        ),
        "Collocates": Feature(
            "collocates text king", "corpora/text/collocates?word=king", None,
            lambda _: client.collocates("text", "king"), collocates,
        ),
        "Similar documents": Feature(
            "documents tfidf --text king", "models/tfidf/similar-documents", {"text": "king"},
            lambda _: documents.similar_documents(text="king"),
            lambda: np.argpartition(-(vectorizer.transform(["king"]) @ by_word).toarray()[0], 10)[:10],
        ),
    }  # fmt: skip


def _jobs(client: Client, peer: Word2Vec, more: Path, folder: Path) -> dict[str, Feature]:
    def align() -> None:
        turned, anchors = KeyedVectors(peer.vector_size), peer.wv.get_normed_vectors()[:10_000]
        turned.add_vectors(peer.wv.index_to_key, peer.wv.vectors @ orthogonal_procrustes(anchors, anchors)[0])
        turned.save(str(folder / "turned"))

    def train_on() -> None:
        child = copy.deepcopy(peer)
        child.build_vocab(corpus_file=str(more), update=True)
        child.train(corpus_file=str(more), total_words=child.corpus_total_words, epochs=5)

    return {
        "Evaluate analogies": Feature(
            "evaluate a questions", "models/a/evaluations?wait=true", {"datasets": ["questions"]},
            lambda _: client.evaluate("a", "questions"), lambda: peer.wv.evaluate_word_analogies(_QUESTIONS),
        ),
        "Align": Feature(
            "align a b c", "models/a/align?wait=true", {"to": "b", "name": "c"},
            lambda _: client.align("a", "b", "c"), align,
        ),
        "Continue on a twentieth": Feature(
            "continue a more c --epochs 5", "models/a/continue?wait=true", {"corpus": "more", "name": "c", "epochs": 5},
            lambda _: client.continue_training("a", "more", "c", epochs=5), train_on,
        ),
        "Export": Feature(
            f"export a {folder / 'ours.bin'}", "models/a/export?format=word2vec-binary", None,
            lambda _: client.model("a").export(folder / "ours.bin"),
            lambda: peer.wv.save_word2vec_format(folder / "theirs.bin", binary=True),
        ),
    }  # fmt: skip


def _milliseconds(work: Callable[[int], object], first: int = 0) -> float:
    """The median of as many runs as fit in a second, up to 100."""
    times = list[float]()
    while sum(times) < 1 and len(times) < 100:
        times.append(timed(partial(work, first + len(times)))[0])
    return 1000 * float(np.median(times))


def _measure(name: str, feature: Feature, server: Server, http: httpx.Client) -> None:
    def over_http(n: int) -> None:
        body = feature.body and {key: n if value == "{}" else value for key, value in feature.body.items()}
        http.request("POST" if body else "GET", f"/v1/{feature.path}", json=body).raise_for_status()

    def by_command(n: int) -> None:
        command_line(server, *(feature.command or "").format(n).split())

    feature.call(1000)  # the first use opens the model, or builds an index
    ours = [_milliseconds(over_http), _milliseconds(feature.call, 100)]
    command, theirs = _milliseconds(by_command, 200) if feature.command else "", _milliseconds(lambda _: feature.peer())
    row(name, *ours, command, theirs, f"{theirs / ours[0]:.2g}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="raw English text; may be compressed")
    with scratch() as folder, serving(folder / "data", "--processes", "1") as server:
        client, text = server.client, standard_text(parser.parse_args().corpus, folder)
        (more := folder / "more.txt").write_bytes(b"".join(text.read_bytes().splitlines(True)[::20]))
        for name, path in {"text": text, "more": more}.items():
            client.upload(path, name, tokenizer="whitespace")
        for seed, name in enumerate("ab"):
            client.train("skipgram", "text", name, dim=100, seed=seed, **_SAME)
        client.upload_dataset(_QUESTIONS, "questions")
        peer = Word2Vec(corpus_file=str(text), sg=1, workers=2, **_SAME)
        features = _queries(client, peer.wv) | _of_corpora(client, text) | _jobs(client, peer, more, folder)
        server.settle()
        heading("Milliseconds", "HTTP", "SDK", "Command line", "Peer, in process", "HTTP is faster by")
        with httpx.Client(base_url=server.url, trust_env=False, timeout=600) as http:
            for name, feature in features.items():
                _measure(name, feature, server, http)


if __name__ == "__main__":
    main()
