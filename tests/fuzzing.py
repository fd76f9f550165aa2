"""`python -m tests.fuzzing TARGET [libFuzzer's options]`: any bytes are read, or refused with a message."""

# ruff: noqa: E402
import importlib
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

for kernels in ("text.intern", "text.word_ngrams", "corpus.writer", "formats.reading.numbers"):
    importlib.import_module(f"nearword.{kernels}")  # Numba cannot compile instrumented code

with atheris.instrument_imports(include=["nearword"]):
    from nearword.corpus.ingest import ingest
    from nearword.corpus.reading import Reading
    from nearword.evaluate.columns import Choices
    from nearword.evaluate.dataset import make_dataset
    from nearword.evaluate.sheets import read_sheets
    from nearword.formats.reading.importing import Importing, read_vectors

from nearword.errors import InputError
from nearword.files.unpacking import Unpacker, Upload
from nearword.formats.writing.export import Export
from nearword.formats.writing.exporting import FORMATS
from nearword.limits import Limits
from nearword.model.writer import finish_model
from nearword.notes import Notes
from nearword.tables.detection import Hints
from nearword.workspace import Workspace
from tests.packing import parquet, tarred, zipped
from tests.texts import model_of

LIMITS, WORKSPACE = Limits(max_expanded_bytes=1 << 22), Workspace()
EVENTS = Reading(item_column="item", group_by=["user"], order_by="time")


def corpus(reading):
    return lambda uploads, out, scratch: ingest(uploads, out, reading, LIMITS, scratch)


def vectors(uploads, out, scratch):
    finish_model(out, *read_vectors(uploads, out, Importing(), LIMITS, WORKSPACE, scratch), WORKSPACE)


def dataset(uploads, out, scratch):
    sheets = read_sheets(Unpacker(uploads, None, LIMITS, Notes(), scratch), Hints(), LIMITS, Notes())
    make_dataset(sheets, Choices(), Notes()).save(out)


def exports(folder, *names):
    model = model_of(folder / "model", ["oak", "élan"], [[1, 0.5], [-3e-7, 4]])
    return [b"".join(FORMATS[name].write(Export(model))) for name in names]


def with_buckets(folder):
    """The smallest fastText file with subwords: two buckets, and n-grams of 2 to 3 characters."""
    [plain] = exports(folder, "fasttext")
    head = plain[:40] + b"\2\0\0\0\2\0\0\0\3\0\0\0" + plain[52:-66]
    return [plain, head + b"\0\4" + plain[-64:-33] + plain[-49:]]


TARGETS = {
    "prose": (corpus(Reading(boundary="paragraph")), lambda _: ["Don't, c++ 3.14\n\n北 é".encode()]),
    "archives": (corpus(Reading()), lambda _: [zipped({"a.txt": "oak"}), tarred({"a": "oak"})[:2048]]),
    "csv": (corpus(Reading()), lambda _: [b'id,text\n1,"oak, elm"\n2,ash\n', b"sep=;\nTitle;\ntext;n\noak elm;1\n"]),
    "json": (corpus(Reading()), lambda _: [b'{"text": "oak", "a": {"b": [1]}}\n{"id": null}', b'[["a", "b"],\n["c"]]']),
    "parquet": (corpus(Reading()), lambda _: [parquet(text=["oak"], n=[1])]),
    "events": (corpus(EVENTS), lambda _: [b"user,item,time\na,b,2.5\na,c,1\n", b"user,item,time\na,b,2024-01-02\n"]),
    "dataset": (
        dataset,
        lambda _: [b"id,a,b,score\n1,x,y,2.5\n2,z,y,1\n", b": s\nw x y z\n", b'{"text":"a","label":1}'],
    ),
    "text-vectors": (vectors, lambda folder: exports(folder, "word2vec-text", "glove")),
    "binary-vectors": (vectors, lambda folder: exports(folder, "word2vec-binary")),
    "fasttext": (vectors, with_buckets),
    "nearword": (vectors, lambda folder: exports(folder, "nearword")),
}


def main():
    read, seeds = TARGETS[sys.argv[1]]

    def attempt(data):
        with tempfile.TemporaryDirectory(dir=root) as name, suppress(InputError):
            (Path(name) / "0").write_bytes(data)
            (Path(name) / "out").mkdir()
            read([Upload("", Path(name) / "0")], Path(name) / "out", Path(name))

    root = Path(tempfile.mkdtemp(prefix=sys.argv[1], dir="."))
    (root / "seeds").mkdir()
    for n, seed in enumerate(seeds(root)):
        (root / "seeds" / str(n)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(root / "seeds"), "-seed=1", *sys.argv[2:]], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
