"""Corpora in, and vectors in and out, beside Python and gensim: `python -m benchmarks.files CORPUS`."""

import argparse
import csv
import json
import re
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

import faiss
import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from xopen import xopen

from benchmarks.harness import Server, command_line, compare, heading, row, scratch, serving, timed
from nearword_client import ModelHandle

_WORDS, _DIM = 290_000, 300
_CASES = ("corpora", "text", "binary")


def _peer_corpus(text: Path) -> None:
    with text.open(encoding="utf-8") as file:
        Word2Vec(vector_size=4).build_vocab([re.findall(r"\w+", line.lower()) for line in file])


def _as_tables(text: Path) -> tuple[Path, Path]:
    jsonl, table = text.with_suffix(".jsonl"), text.with_suffix(".csv")
    with text.open(encoding="utf-8") as source, jsonl.open("w") as objects, table.open("w", encoding="utf-8") as cells:
        writer = csv.writer(cells)
        writer.writerow(["id", "text"])
        for n, line in enumerate(source):
            writer.writerow([n, line.strip()])
            print(json.dumps({"id": n, "text": line.strip()}), file=objects)
    return jsonl, table


def corpora(server: Server, text: Path) -> None:
    upload = partial(server.client.upload, name="text", progress=False)
    curl = ["curl", "-sSf", "-o", "/dev/null", "--noproxy", "*", "-X", "POST", "-T", text]
    peer = timed(partial(_peer_corpus, text))[0]
    heading("Raw text to a ready corpus", "Seconds", "`re.findall` + `build_vocab`", "Times faster")
    compare(
        "HTTP", timed(lambda: subprocess.run([*curl, f"{server.url}/v1/corpora?name=a&wait=true"], check=True))[0], peer
    )
    compare("SDK", timed(partial(upload, text))[0], peer)
    compare("Command line", timed(partial(command_line, server, "upload", text))[0], peer)
    for table in _as_tables(text):
        compare(f"SDK, the same as {table.suffix}", timed(partial(upload, table))[0], peer)
    heading("Input", "Seconds", "Peak memory, MB")
    for times in (1, 10):
        with text.with_name("repeated.txt").open("wb") as repeated:
            repeated.writelines([text.read_bytes()] * times)
        seconds, (memory, _) = timed(partial(server.peak_memory, partial(upload, repeated.name)))
        row(f"{times} x the text", seconds, memory)
    server.client.delete_corpus("text")


def _peer_index(peer: KeyedVectors, kind: str) -> None:
    index, rows = faiss.index_factory(peer.vector_size, kind), peer.get_normed_vectors()
    index.train(rows)
    index.add(rows)


def vectors(server: Server, folder: Path, name: str) -> None:
    random, peer = np.random.default_rng(0), KeyedVectors(_DIM)
    centres = random.standard_normal((3000, _DIM), np.float32)[random.integers(0, 3000, _WORDS)]
    peer.add_vectors(
        [f"word{n}" for n in range(_WORDS)], (centres + random.standard_normal(centres.shape, np.float32)) / 8
    )
    heading(f"{_WORDS:,} x {_DIM}, through the SDK", "Seconds", "gensim", "Times faster")
    theirs, ours = folder / "theirs", folder / "ours"
    writing = timed(partial(peer.save_word2vec_format, theirs, binary=name == "binary"))[0]
    reading = timed(partial(KeyedVectors.load_word2vec_format, theirs, binary=name == "binary"))[0]
    server.settle()
    total, (parsing, model) = timed(partial(_import, server, theirs))
    compare(f"Parse {name}", parsing, reading)
    compare(f"Import {name}: upload, parse, index, store", total, reading)
    indexing = timed(partial(_peer_index, peer, model.info.index.kind))[0]
    compare("The same, beside gensim and that index by FAISS", total, reading + indexing)
    compare(f"Export {name}", timed(partial(model.export, ours, f"word2vec-{name}", progress=False))[0], writing)


def _import(server: Server, path: Path) -> tuple[float, ModelHandle]:
    """The seconds that the job spent reading, and the model."""
    began: dict[str, float] = {}
    job = server.client.start_import(path, "vectors", progress=False)
    began["reading"] = time.perf_counter()
    server.client.wait(
        job, progress=False, on_update=lambda job: began.setdefault(job.progress.phase, time.perf_counter())
    )
    return began["saving"] - began["reading"], server.client.model("vectors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="raw text, a paragraph a line; may be compressed")
    parser.add_argument("--case", action="append", choices=_CASES, help="all by default")
    options = parser.parse_args()
    with scratch() as folder, serving(folder / "data") as server:
        with xopen(options.corpus, "rb") as source, (folder / "raw.txt").open("wb") as out:
            shutil.copyfileobj(source, out)
        server.settle()
        for case in options.case or _CASES:
            if case == "corpora":
                corpora(server, folder / "raw.txt")
            else:
                vectors(server, folder, case)


if __name__ == "__main__":
    main()
