"""A corpus's documents by number, from 0."""

from typing import Any

import pyarrow.parquet as pq

from nearword.corpus.stored import Corpus


def read_documents(corpus: Corpus, start: int, stop: int) -> list[dict[str, Any]]:
    file, first, rows = pq.ParquetFile(corpus.folder / "documents.parquet"), 0, []
    for group in range(file.num_row_groups):
        count = file.metadata.row_group(group).num_rows
        if start < first + count and first < stop:
            rows += file.read_row_group(group)[max(start - first, 0) : stop - first].to_pylist()
        first += count
    return [row | {"number": n, "metadata": dict(row["metadata"] or ())} for n, row in enumerate(rows, start)]
