"""The documents that a job trains on."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from nearword.arrays import Ids, Longs
from nearword.corpus.filters import Filter, matches
from nearword.corpus.stored import Corpus
from nearword.errors import InputError
from nearword.notes import listed
from nearword.train.text import Census, Source, take_census


def _ranges(corpus: Corpus, conditions: Filter) -> tuple[Longs, Longs]:
    columns = ["token_start", "token_end", *(["name", "metadata"] if conditions else [])]
    batches = pq.ParquetFile(corpus.folder / "documents.parquet").iter_batches(columns=columns)
    kept = [each.filter(matches(each, conditions, corpus.info["fields"])).select(columns[:2]) for each in batches]
    starts, ends = (column.to_numpy().copy() for column in pa.Table.from_batches(kept).columns)
    return starts, ends


def _shared_words(corpora: Sequence[Corpus]) -> tuple[list[str], list[Ids]]:
    """The words of all corpora, and where each corpus's own are among them."""
    if len(corpora) == 1:
        return corpora[0].words.all(), [np.arange(len(corpora[0].words), dtype=np.int32)]
    ids: dict[str, int] = {}
    own = [np.array([ids.setdefault(word, len(ids)) for word in each.words.all()], np.int32) for each in corpora]
    return list(ids), own


def check_selection(infos: Sequence[Filter], conditions: Filter | None) -> None:
    """Refuse what the corpora's descriptions already rule out."""
    if any(info["tokenizer"] != infos[0]["tokenizer"] for info in infos):
        raise InputError("The corpora were tokenised differently. Upload them with the same tokenizer and lowercase.")
    fields = list(dict.fromkeys(["name", *(field for info in infos for field in info["fields"])]))
    for field in conditions or {}:
        if field not in fields:
            raise InputError(f"The filter names {field!r}, but the documents' fields are {listed(fields)}.")


def select_documents(corpora: Sequence[Corpus], conditions: Filter | None = None) -> Census:
    check_selection([corpus.info for corpus in corpora], conditions)
    words, ids = _shared_words(corpora)
    sources = [
        Source(each.tokens, *_ranges(each, conditions or {}), own) for each, own in zip(corpora, ids, strict=True)
    ]
    if not any(len(source.starts) for source in sources):
        raise InputError("No document matches the filter.")
    return take_census(sources, words)
