"""Corpora: uploaded text, tokenised once."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from nearword_client.schemas.common import Answer, Noted, Stored, Tokenizer, example
from nearword_client.schemas.jobs import Uploading

Column = Annotated[str, Field(min_length=1, max_length=200)]


class CorpusUpload(Uploading):
    tokenizer: Literal["words", "whitespace", "characters"] | None = None
    """`words` by default. Token lists and events are taken as they are."""
    lowercase: bool | None = None
    """True by default, except for `whitespace`, token lists and events, which stay verbatim."""
    boundary: Literal["line", "paragraph", "document"] = "line"
    """What ends a context window. `paragraph` suits hard-wrapped prose."""
    document: Literal["line", "paragraph", "file"] | None = None
    """What a document of plain text is. By default a file if there are several or an archive, else as `boundary`."""
    skip_long_tokens: bool = False
    """Leave out and count the tokens past the length limit, rather than refuse the upload."""
    format: Literal["text", "jsonl", "csv", "tsv", "parquet", "edges"] | None = None
    """Found from each file's content and name by default. `edges` turns an edge list into random walks."""
    name_pattern: str | None = Field(None, max_length=200)
    """A regular expression on file names. Its named groups become metadata."""
    text_column: Column | None = None
    """The column of text or of token lists. The others become metadata."""
    id_column: Column | None = None
    """The column that names the documents. By default `id`, else the row's number."""
    header: bool | None = None
    """False if the first row of a CSV is data. Columns are then named 1, 2, ..."""
    delimiter: str | None = Field(None, pattern=r'^[^"\r\n\x00]$')
    """Of a CSV. Found among comma, tab, semicolon and bar by default."""
    quotes: bool | None = None
    """False if a quotation mark in a CSV or TSV is just a character."""
    item_column: Column | None = None
    """For a table of events: the column of items."""
    group_by: list[Column] = Field(default_factory=list, max_length=8)
    """For a table of events: the columns that say which sequence a row is in."""
    order_by: Column | None = None
    """For a table of events: a column of numbers or ISO 8601 times. The file's order by default."""
    order_format: str | None = Field(None, max_length=100)
    """How other times are written, such as `%d/%m/%Y %H:%M`."""

    walks: int | None = Field(None, ge=1, le=1000)
    """For edges: the walks from each node, 10 by default."""
    walk_length: int | None = Field(None, ge=2, le=1000)
    """For edges: 40 nodes by default."""
    p: float | None = Field(None, ge=0.01, le=100)
    """For edges: node2vec's return parameter. Above 1, a walk seldom steps back."""
    q: float | None = Field(None, ge=0.01, le=100)
    """For edges: node2vec's in-out parameter. Above 1, a walk stays close."""
    directed: bool | None = None
    """For edges: follow them only from the first node to the second."""
    seed: int | None = Field(None, ge=0, le=2**53)
    """For edges."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        walking = self.walks, self.walk_length, self.p, self.q, self.directed, self.seed
        if self.format != "edges" and any(option is not None for option in walking):
            raise ValueError("walks, walk_length, p, q, directed and seed need format=edges")
        if self.format == "edges" and (self.item_column or self.text_column or self.id_column or self.tokenizer):
            raise ValueError("columns and tokenizer do not apply to format=edges")
        if (self.item_column or self.group_by or self.order_by) and not (self.item_column and self.group_by):
            raise ValueError("a table of events needs both item_column and group_by")
        if self.item_column and (self.text_column or self.id_column or self.tokenizer not in (None, "whitespace")):
            raise ValueError("text_column, id_column and tokenizer do not apply to a table of events")
        if self.order_format and not self.order_by:
            raise ValueError("order_format needs order_by")
        try:
            if self.name_pattern is not None and not re.compile(self.name_pattern).groupindex:
                raise ValueError(r"name_pattern needs a named group, such as (?P<year>\d{4})")
        except (re.error, OverflowError) as error:
            raise ValueError(f"name_pattern is not a regular expression: {error}") from None
        return self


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
        boundary="line",
        hash="9a0364b9e99bb480dd25e1f0284c8555",
        files={"csv": 1},
        text_columns=["text"],
        fields=["id", "year"],
        left_out={"empty_documents": {"count": 2, "examples": ["17", "204"]}},
    )

    documents: int
    tokens: int
    vocabulary: int
    tokenizer: Tokenizer
    boundary: str
    hash: str
    """Of the words and the token stream: equal for uploads that train alike."""
    files: dict[str, int]
    """How many were read in each format."""
    text_columns: list[str]
    fields: list[str]
    """Of the documents' metadata."""
    parent: str | None = None
    """The version that it was derived from."""
    phrases: dict[str, Any] | None = None
    """How phrases were joined, and how many."""
    left_out: dict[str, Noted]
    """What was not taken, by reason."""


class Document(Answer):
    model_config = example(number=0, name="1790-washington.txt", metadata={"year": "1790"})

    number: int
    name: str
    metadata: dict[str, str]
