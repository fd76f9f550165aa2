import tempfile
from pathlib import Path

import numpy as np
import pytest

from nearword.corpus.documents import read_documents
from nearword.corpus.ingest import ingest
from nearword.corpus.reading import Reading
from nearword.corpus.stored import Corpus
from nearword.files.unpacking import Upload
from nearword.limits import Limits


class Read(Corpus):
    @property
    def windows(self):
        """The token stream, as a list of words for each context window."""
        parts = np.split(self.tokens, np.flatnonzero(self.tokens < 0) + 1)[:-1]
        return [self.words.take(part[:-1].tolist()) for part in parts]

    @property
    def documents(self):
        """Each document's name, text and metadata."""
        found = read_documents(self, 0, 2**40)
        texts = [b"".join(self.between(each["text_start"], each["text_end"] - 1)).decode() for each in found]
        return [(each["name"], text, each["metadata"]) for each, text in zip(found, texts, strict=True)]

    @property
    def left_out(self):
        return {reason: note["count"] for reason, note in self.info["left_out"].items()}


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Ingest a body, or a dict of files by name."""
    root = tmp_path_factory.mktemp("corpora")

    def ingested(body, limits=None, **options):
        scratch, uploads = Path(tempfile.mkdtemp(dir=root)), []
        for n, (name, content) in enumerate((body if isinstance(body, dict) else {"": body}).items()):
            uploads.append(Upload(name, scratch / str(n)))
            uploads[-1].path.write_bytes(content.encode() if isinstance(content, str) else content)
        (scratch / "out").mkdir()
        ingest(uploads, scratch / "out", Reading(**options), Limits(**limits or {}), scratch)
        return Read(scratch / "out")

    return ingested
