"""How an upload is to be read. The API's `CorpusUpload` describes each field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from nearword.text.split import Boundary


@dataclass(frozen=True)
class Reading:
    tokenizer: Literal["words", "whitespace", "characters"] | None = None
    lowercase: bool | None = None
    boundary: Boundary = "line"
    document: Literal["line", "paragraph", "file"] | None = None
    skip_long_tokens: bool = False
    encoding: str | None = None
    format: Literal["text", "jsonl", "csv", "tsv", "parquet", "edges"] | None = None
    files: str | None = None
    name_pattern: str | None = None
    header: bool | None = None
    delimiter: str | None = None
    quotes: bool | None = None
    text_column: str | None = None
    id_column: str | None = None
    item_column: str | None = None
    group_by: Sequence[str] = ()
    order_by: str | None = None
    order_format: str | None = None
    walks: int = 10
    walk_length: int = 40
    p: float = 1
    q: float = 1
    directed: bool = False
    seed: int = 1

    @property
    def columns(self) -> list[str]:
        """Those that the request names."""
        return [*filter(None, [self.text_column, self.id_column, self.item_column, self.order_by]), *self.group_by]
