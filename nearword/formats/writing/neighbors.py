"""Every word's nearest words: as a table, or as synonym rules for Solr and Elasticsearch."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from nearword.arrays import Flags, Floats, Longs
from nearword.errors import InputError
from nearword.formats.writing.export import Export, Spool
from nearword.search.neighbors import Question, Search
from nearword.workspace import slices

_TABLE = pa.schema({"word": pa.string(), "rank": pa.int32(), "neighbor": pa.string(), "score": pa.float32()})
_FORMULA = re.compile(r"^[=+\-@\t\r]", re.MULTILINE)
_SOLR_SYNTAX = re.compile(r"[\\,=#]")
_SYNONYM_SCORE = 0.7


def _eligible(export: Export) -> Flags:
    model = export.model
    allowed = np.arange(len(model.words)) < export.size
    if export.min_count:
        if "counts" not in model.arrays:
            raise InputError("The model came without counts, so min_count cannot apply. Use limit.")
        allowed &= model.arrays["counts"] >= export.min_count
    return allowed & ~model.flags(export.deny)[0]


def _pairs(export: Export, allowed: Flags, floor: float) -> Iterator[tuple[Longs, Longs, Longs, Floats]]:
    """Blocks of words, ranks, neighbours and scores."""
    model, rows = export.model, np.flatnonzero(allowed)
    search = Search(model.space, model.index, export.k, "cosine", None if allowed.all() else allowed)
    for part in slices(len(rows), 4 * model.space.batch):
        results = search.nearest([Question([model.vectors[row]], [1], [row]) for row in rows[part].tolist()])
        sizes = [len(found.rows) for found in results]
        ranks = np.concatenate([np.arange(1, size + 1) for size in sizes])
        others = np.array([row for found in results for row in found.rows], np.int64)
        scores = np.array([score for found in results for score in found.scores], np.float32)
        kept = scores >= floor
        yield np.repeat(rows[part], sizes)[kept], ranks[kept], others[kept], scores[kept]


def _table(export: Export, words: list[str], allowed: Flags, open_writer: Any) -> Iterator[bytes]:
    spool, names = Spool(), pa.array(words, pa.string())
    with open_writer(spool, _TABLE) as writer:
        for rows, ranks, others, scores in _pairs(
            export, allowed, -1 if export.min_score is None else export.min_score
        ):
            writer.write_table(pa.table([names.take(rows), ranks, names.take(others), scores], schema=_TABLE))
            yield from spool.drain()
    yield from spool.drain()


def write_csv(export: Export) -> Iterator[bytes]:
    """A word that a spreadsheet would run as a formula gets an apostrophe before it."""
    return _table(export, export.respelt(_FORMULA, "'{}".format), _eligible(export), pyarrow.csv.CSVWriter)


def write_parquet(export: Export) -> Iterator[bytes]:
    return _table(export, export.words(), _eligible(export), pq.ParquetWriter)


def _rules(export: Export, words: list[str], allowed: Flags) -> Iterator[bytes]:
    yield b"# One-way rules between words that are each among the other's nearest.\n"
    blocks = [(np.zeros(0, np.int64),) * 2]
    for rows, _, others, _ in _pairs(export, allowed, _SYNONYM_SCORE if export.min_score is None else export.min_score):
        blocks.append((rows, others))
        yield b""  # lets the server notice a client that has left
    rows, others = (np.concatenate(column) for column in zip(*blocks, strict=True))
    mutual = np.isin(rows * len(words) + others, others * len(words) + rows)
    heads, starts = np.unique(rows[mutual], return_index=True)
    escaped = [_SOLR_SYNTAX.sub(r"\\\g<0>", word) for word in words]
    groups = np.split(others[mutual], starts[1:])
    for part in slices(len(heads), 4096):
        # The word itself is on the right too, since a rule replaces what it matches.
        rules = zip(heads[part], groups[part], strict=True)
        yield "".join(f"{escaped[a]} => {', '.join(escaped[b] for b in (a, *group))}\n" for a, group in rules).encode()


def write_synonyms(export: Export) -> Iterator[bytes]:
    return _rules(export, export.respelt(re.compile("\r"), lambda word: word.replace("\r", " ")), _eligible(export))
