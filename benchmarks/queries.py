"""Queries beside gensim and an empty route: `python -m benchmarks.queries CORPUS`. Needs wrk."""

import argparse
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.harness import Server, command_line, compare, heading, row, scratch, serving, timed
from benchmarks.load import empty_server, wrk
from nearword_client import ModelHandle

_BATCH = 100


def _recall(model: ModelHandle, words: list[str]) -> float:
    found, true = (model.search(words, exact=exact).results for exact in (False, True))
    shared = [
        {each.word for each in a.neighbors} & {each.word for each in b.neighbors}
        for a, b in zip(found, true, strict=True)
    ]
    return float(np.mean([len(each) for each in shared])) / 10


def _get(name: str, route: str, **params: str) -> tuple[str, None]:
    return f"/v1/models/{name}/{route}?{urlencode(params)}", None


def rates(server: Server, peer: KeyedVectors, words: list[str], folder: Path) -> None:
    model = server.client.model("big")
    print(f"{model!r}. Recall@10 on 2,000 of the words asked: {_recall(model, words[:2000]):.4f}. {model.info.index}")
    peer.most_similar(words[0])
    gensim = 500 / timed(lambda: [peer.most_similar(word) for word in words[:500]])[0]
    with empty_server() as url:
        empty = wrk(url, [("/", None)], folder).rate
    batches = [
        ("/v1/models/big/neighbors", {"queries": [{"positive": [word]} for word in words[at : at + _BATCH]]})
        for at in range(0, len(words), _BATCH)
    ]
    pairs = zip(words, reversed(words), strict=True)
    cases = {
        "Neighbours": ([_get("big", "neighbors", word=word) for word in words], 1, gensim, "gensim"),
        f"Neighbours, batches of {_BATCH}": (batches, _BATCH, gensim, "gensim"),
        "Similarity": ([_get("big", "similarity", a=a, b=b) for a, b in pairs], 1, empty, "empty route"),
        "One vector": ([_get("big", "vectors", word=word) for word in words], 1, empty, "empty route"),
    }
    heading("Over HTTP", "A second", "Median ms", "p99 ms", "Peer", "Its rate", "Ratio")
    for case, (requests, each, theirs, name) in cases.items():
        wrk(server.url, requests, folder, seconds=1)  # every process opens the model
        load = wrk(server.url, requests, folder, 16 if each == 1 else 8)
        row(case, load.rate * each, load.median, load.p99, name, theirs, f"{load.rate * each / theirs:.2f}x")

    heading("One caller, through the SDK", "Seconds", "gensim", "Times faster")
    texts = [" ".join(words[at : at + 20]) for at in range(5000)]
    model.embed(texts[:2])
    for case, ours, theirs in [
        ("500 x `most_similar`", lambda: [model.most_similar(word) for word in words[:500]], None),
        ("`search`, 500 words", lambda: model.search(words[:500]), None),
        (
            "30,000 similarities",
            lambda: model.similarities(zip(words, words[::-1], strict=True)),
            lambda: list(map(peer.similarity, words, words[::-1], strict=False)),
        ),
        ("30,000 vectors", lambda: model.vectors(words), lambda: peer[words]),
        ("5,000 texts", lambda: model.embed(texts), lambda: [peer.get_mean_vector(text.split()) for text in texts]),
    ]:
        compare(case, timed(ours)[0], timed(theirs)[0] if theirs else 500 / gensim)


def huge(server: Server, folder: Path, source: KeyedVectors) -> None:
    """Two million words, each a trained vector with noise."""
    random, path, count = np.random.default_rng(0), folder / "huge.bin", 2_000_000
    with path.open("wb") as file:
        file.write(b"%d 300\n" % count)
        for start in range(0, count, 10_000):
            rows = source.vectors[np.arange(start, start + 10_000) % len(source)]
            rows += random.standard_normal(rows.shape, np.float32) * rows.std(1, keepdims=True) / 2
            file.write(b"".join(b"w%d %b" % (start + n, vector.data) for n, vector in enumerate(rows)))
    importing = partial(server.client.import_model, path, "huge", progress=False)
    seconds, (memory, model) = timed(partial(server.peak_memory, importing))
    first = timed(lambda: model.neighbors("w1"))[0]
    requests = [_get("huge", "neighbors", word=f"w{n}") for n in range(30_000)]
    wrk(server.url, requests, folder, seconds=2)
    serving_memory, load = server.peak_memory(partial(wrk, server.url, requests, folder))
    heading("2 million x 300", "Import, s", "Peak MB", "First query, s", "Neighbours a second", "Recall", "Serving, MB")
    row(model.info.index.kind, seconds, memory, first, load.rate, model.info.index.recall_frequent, serving_memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="raw text with at least 200,000 distinct words")
    parser.add_argument("--huge", action="store_true", help="also import and serve 2 million x 300")
    options = parser.parse_args()
    with scratch() as folder:
        with serving(folder / "data") as server:
            corpus = server.client.upload(options.corpus, "big", progress=False)
            model = server.client.train(
                "skipgram", corpus, "big", dim=300, min_count=1, epochs=5, negative=5, progress=False
            )
            exported = model.export(folder / "big.bin", progress=False)
            loading, peer = timed(lambda: KeyedVectors.load_word2vec_format(exported, binary=True))
            server.settle()
            rates(server, peer, np.random.default_rng(0).permutation(peer.index_to_key[:30_000]).tolist(), folder)
        began = time.perf_counter()
        with serving(folder / "data") as server:
            server.client.health()
            first = timed(lambda: server.client.model("big").neighbors("frog"))[0]
            heading("After a restart", "Seconds", "gensim loads the model", "Times faster")
            compare("The first query", first, loading)
            compare("The same, from the start of the process", time.perf_counter() - began, loading)
            server.settle()
            compare(
                "`nearword neighbors`", timed(partial(command_line, server, "neighbors", "big", "frog"))[0], loading
            )
        if options.huge:
            with serving(folder / "data") as server:
                server.settle()
                huge(server, folder, peer)


if __name__ == "__main__":
    main()
