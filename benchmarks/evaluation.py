"""Evaluation beside gensim's, the defaults' scores, and planted change.

python -m benchmarks.evaluation CORPUS --datasets FILE... [--more-text CORPUS] [--case NAME]
"""

import argparse
import random
import re
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from xopen import xopen

from benchmarks.harness import Server, command_line, heading, row, scratch, serving, standard_text, timed
from nearword_client import Client, ModelHandle

CLASSIC = ["questions-words.txt", "wordsim353.tsv", "simlex999.txt"]
STANDARD = {"dim": 100, "window": 5, "negative": 5, "epochs": 5, "min_count": 5}
ALGORITHMS = ["skipgram", "cbow", "fasttext", "glove", "ppmi-svd", "lsa", "random-projection", "ppmi"]


def gensim_scores(vectors: KeyedVectors) -> list[float]:
    pairs = [vectors.evaluate_word_pairs(datapath(name))[1][0] for name in CLASSIC[1:]]
    return [vectors.evaluate_word_analogies(datapath(CLASSIC[0]))[0], *pairs]


def scores(client: Client, model: ModelHandle, datasets: list[str] = CLASSIC) -> list[str]:
    return [f"{each.score or 0:.4f}" for each in client.evaluate(model, datasets)]


def parity(server: Server, options: argparse.Namespace, folder: Path) -> None:
    client = server.client
    model = client.train("skipgram", "text", "standard", **STANDARD)
    model.export(folder / "vectors.bin", "word2vec-binary")
    vectors = KeyedVectors.load_word2vec_format(folder / "vectors.bin", binary=True)
    heading("Tool", "Seconds for the analogies", *CLASSIC)
    found = scores(client, model)
    row("Nearword, SDK", timed(lambda: client.evaluate(model, CLASSIC[0]))[0], *found)
    row("Nearword, command line", timed(lambda: command_line(server, "evaluate", "standard", CLASSIC[0]))[0], *found)
    seconds, found = timed(lambda: gensim_scores(vectors))
    row("gensim", seconds, *(f"{each:.4f}" for each in found))


def defaults(server: Server, options: argparse.Namespace, folder: Path) -> None:
    client, text = server.client, standard_text(options.corpus, folder)
    heading("Defaults", "Seconds", *CLASSIC)
    seconds, model = timed(lambda: client.train("skipgram", client.upload(text, "same"), "default"))
    row("Nearword's skipgram", seconds, *scores(client, model))
    seconds, peer = timed(lambda: Word2Vec(corpus_file=str(text)))
    row("gensim's Word2Vec", seconds, *(f"{each:.4f}" for each in gensim_scores(peer.wv)))


def algorithms(server: Server, options: argparse.Namespace, folder: Path) -> None:
    """Files with one stem are one dataset."""
    client, files = server.client, options.datasets
    stems = dict.fromkeys(file.stem for file in files)
    names = [client.upload_dataset([file for file in files if file.stem == stem], stem).name for stem in stems]
    heading("Algorithm", "Seconds", *names)
    for algorithm in options.algorithms:
        seconds, model = timed(lambda name=algorithm: client.train(name, "text", name))
        row(algorithm, seconds, *scores(client, model, names))
        client.delete_model(algorithm)


def change(server: Server, options: argparse.Namespace, folder: Path) -> None:
    """Two random halves of the lines, as they are, and with two words swapped in one."""
    with xopen(options.corpus) as file:
        random.Random(0).shuffle(lines := list(file))
    client, first, second = server.client, "".join(lines[::2]), "".join(lines[1::2])
    other = dict(zip(options.swap, options.swap[::-1], strict=True))
    swapped = re.sub(rf"(?i)\b({'|'.join(other)})\b", lambda match: other.get(match[0].lower(), match[0]), second)
    client.upload(first.encode(), "first")
    heading("Halves", "Seconds", "Words", "Above the floor", "Moved most")
    for name, text in {"plain": second, "swapped": swapped}.items():
        client.upload(text.encode(), name)
        seconds, _ = timed(lambda name=name: client.train_timeline(["first", name], name, params=options.params))
        found = client.changes(name, k=10)
        top = ", ".join(f"{each.word} {each.distance - each.floor:.2f}" for each in found.items)
        row(name, seconds, found.compared, f"{found.above_floor / found.compared:.2%}", top)


def continuing(server: Server, options: argparse.Namespace, folder: Path) -> None:
    client = server.client
    client.upload(options.more_text, "more")
    heading("Model", "Seconds", *CLASSIC, "The most frequent new words")
    for algorithm in options.algorithms[:4]:
        seconds, parent = timed(lambda name=algorithm: client.train(name, "text", name, dim=100, epochs=5))
        row(algorithm, seconds, *scores(client, parent), "")
        seconds, child = timed(lambda parent=parent: client.continue_training(parent, "more", "child"))
        new = child.info.changed["added"].examples[:6]
        near = "; ".join(f"{word}: {', '.join(dict(child.most_similar(word, topn=3)))}" for word in new)
        row("continued", seconds, *scores(client, child), near)


CASES = {case.__name__: case for case in (parity, defaults, algorithms, change, continuing)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--case", choices=CASES, action="append")
    parser.add_argument("--datasets", type=Path, nargs="+", default=[Path(datapath(name)) for name in CLASSIC])
    parser.add_argument("--algorithms", nargs="+", default=ALGORITHMS)
    parser.add_argument("--more-text", type=Path, help="to continue on")
    parser.add_argument("--swap", nargs=2, default=["piano", "wheat"])
    parser.add_argument("--quick", dest="params", action="store_const", const=STANDARD, default={}, help="for change")
    options = parser.parse_args()
    with scratch() as folder, serving(folder / "data") as server:
        server.client.upload(options.corpus, "text")
        for name in CLASSIC:
            server.client.upload_dataset(datapath(name), name)
        server.settle()
        for name in options.case or [name for name in CASES if name != "continuing" or options.more_text]:
            CASES[name](server, options, folder)


if __name__ == "__main__":
    main()
