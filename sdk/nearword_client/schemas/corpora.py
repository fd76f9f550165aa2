"""Corpora: uploaded text, tokenised once."""

from typing import Literal

from pydantic import Field

from nearword_client.schemas.common import Name, Stored, Tokenizer, example
from nearword_client.schemas.jobs import Waiting


class CorpusUpload(Waiting):
    name: Name = Field(examples=["wiki"])
    """A name in use gets a new version."""
    tokenizer: Literal["words", "whitespace", "characters"] = "words"
    lowercase: bool | None = None
    """True by default, except for `whitespace`, which keeps tokens verbatim."""
    encoding: str | None = Field(None, max_length=40)
    """Of text without a byte-order mark. UTF-8 by default."""
    skip_long_tokens: bool = False
    """Leave out and count the tokens past the length limit, rather than refuse the upload."""


class Corpus(Stored):
    model_config = example(
        name="wiki",
        version=1,
        job="5f0c2b1d9e3a4c7b8a6d0e1f",
        created_at="2027-01-04T12:00:00Z",
        documents=223264,
        tokens=17225965,
        vocabulary=281133,
        tokenizer={"kind": "words", "lowercase": True},
        hash="9a0364b9e99bb480dd25e1f0284c8555",
        left_out={"empty_documents": 2},
    )

    documents: int
    tokens: int
    vocabulary: int
    tokenizer: Tokenizer
    hash: str
    """Of the words and the token stream: equal for uploads that train alike."""
    left_out: dict[str, int]
    """How many of each kind of thing were not taken."""
