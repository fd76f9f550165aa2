"""The documents that a job trains on."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from nearword.arrays import Ids, Longs
from nearword.corpus.filters import Filter, field_values, matches
from nearword.corpus.stored import Corpus
from nearword.errors import InputError
from nearword.notes import listed
from nearword.train.text import Census, Source, take_census


def _chosen(corpus: Corpus, conditions: Filter, *columns: str) -> pa.Table:
    needed = list(dict.fromkeys([*columns, *(["name", "metadata"] if conditions else [])]))
    batches = pq.ParquetFile(corpus.folder / "documents.parquet").iter_batches(columns=needed)
    kept = [each.filter(matches(each, conditions, corpus.info["fields"])).select(columns) for each in batches]
    return pa.Table.from_batches(kept)


def _ranges(corpus: Corpus, conditions: Filter) -> tuple[Longs, Longs]:
    starts, ends = (each.to_numpy().copy() for each in _chosen(corpus, conditions, "token_start", "token_end").columns)
    return starts, ends


def _names(corpora: Sequence[Corpus], conditions: Filter) -> list[str]:
    """Each on one line, and distinct: a repeated name gets its place among the documents."""
    names: dict[str, None] = {}
    for corpus in corpora:
        for name in _chosen(corpus, conditions, "name")["name"].to_pylist():
            name = name.replace("\n", " ")
            while name in names:
                name += f" ({len(names) + 1})"
            names[name] = None
    return list(names)


def _shared_words(corpora: Sequence[Corpus]) -> tuple[list[str], list[Ids]]:
    """The words of all corpora, and where each corpus's own are among them."""
    if len(corpora) == 1:
        return corpora[0].words.all(), [np.arange(len(corpora[0].words), dtype=np.int32)]
    ids: dict[str, int] = {}
    own = [np.array([ids.setdefault(word, len(ids)) for word in each.words.all()], np.int32) for each in corpora]
    return list(ids), own


def check_selection(infos: Sequence[Filter], conditions: Filter | None) -> None:
    """Refuse what the corpora's descriptions already rule out."""
    if any(info.get(key) != infos[0].get(key) for info in infos for key in ("tokenizer", "phrases")):
        raise InputError("The corpora were tokenised differently. They need the same tokenizer, lowercase and phrases.")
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
    return take_census(sources, words, lambda: _names(corpora, conditions or {}))


def field_of_documents(corpora: Sequence[Corpus], conditions: Filter | None, field: str) -> list[str | None]:
    """The value of each document that `select_documents` gives."""
    fields = list(dict.fromkeys(["name", *(name for corpus in corpora for name in corpus.info["fields"])]))
    if field not in fields:
        raise InputError(f"The documents have no field {field!r}. Their fields are {listed(fields)}.")
    return [
        value
        for corpus in corpora
        for batch in _chosen(corpus, conditions or {}, "name", "metadata").to_batches()
        for value in field_values(batch, field, corpus.info["fields"]).to_pylist()
    ]
