import tempfile
from pathlib import Path

import pytest

from nearword.files.unpacking import Upload
from nearword.formats.reading.importing import Importing, read_vectors
from nearword.formats.writing.export import Export
from nearword.formats.writing.exporting import FORMATS
from nearword.limits import Limits
from nearword.model.stored import Model
from nearword.model.trained import write_trained
from nearword.model.writer import finish_model
from nearword.workspace import Workspace
from tests.texts import planted, train


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("formats")
    return lambda: Path(tempfile.mkdtemp(dir=root))


@pytest.fixture(scope="session")
def imported(new_folder):
    def read(content, **options):
        scratch, folder = new_folder(), new_folder()
        content = content.read_bytes() if isinstance(content, Path) else content
        (scratch / "0").write_bytes(content.encode() if isinstance(content, str) else content)
        words, info = read_vectors(
            [Upload("", scratch / "0")], folder, Importing(**options), Limits(), Workspace(), scratch
        )
        finish_model(folder, words, info, Workspace())
        return Model(folder)

    return read


@pytest.fixture(scope="session")
def exported(new_folder):
    def write(model, name, **options):
        path = new_folder() / f"vectors{FORMATS[name].suffix}"
        path.write_bytes(b"".join(FORMATS[name].write(Export(model, **options))))
        return path

    return write


@pytest.fixture(scope="session")
def trained(new_folder):
    """A fastText model with words in several scripts."""
    chosen, vectors = train("fasttext", planted() + "élan 日本語 </s> straße\n" * 30, dim=12, buckets=3000)
    info = {"algorithm": "fasttext", "params": chosen.params, "tokenizer": {"kind": "words", "lowercase": True}}
    write_trained(folder := new_folder(), chosen.text, vectors, info, Workspace())
    return Model(folder)
