"""Derives a corpus in which pairs that belong together are one token, such as new_york.

Mikolov et al. 2013, "Distributed Representations of Words and Phrases", equation 6:
(count(ab) - delta) / (count(a) count(b)). As in gensim, delta is `min_count`, and the score is multiplied by the
number of distinct words and pairs, so that one threshold suits any size. NPMI is from Bouma 2009.
"""

import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow.parquet as pq

from nearword.arrays import BREAK, Array, Bytes, Ids, Longs
from nearword.corpus.stored import Corpus, content_hash
from nearword.corpus.writer import renumber, tally
from nearword.counts.cooccurrence import Window, count_blocks
from nearword.counts.postings import index_positions, position_type
from nearword.counts.sparse import SparseRows, row_ranges
from nearword.errors import InputError
from nearword.folder import checksum, map_array
from nearword.kernels.jit import kernel
from nearword.text import phrases
from nearword.text.phrases import Phrase, Phrases
from nearword.words import write_words
from nearword.workspace import Workspace, slices

_MOST_PASSES = 7  # a token's number of words then fits in a byte


@dataclass(frozen=True)
class Phrasing:
    scoring: str = "count"
    min_count: int = 5
    threshold: float | None = None
    passes: int = 1


class _Stream(NamedTuple):
    tokens: Ids
    widths: Bytes  # the words of the text that each token stands for
    origins: Array  # where each was in the source corpus


class _Joins(NamedTuple):
    """Word w starts the pairs `starts[w]:starts[w + 1]`, whose second words ascend."""

    starts: Longs
    seconds: Ids
    joined: Ids


def score_pairs(pairs: Array, firsts: Array, seconds: Array, sizes: tuple[int, int], phrasing: Phrasing) -> Array:
    """From the counts of the pairs and of their words. `sizes` is the distinct words and pairs, and the tokens."""
    product = firsts.astype(float) * seconds
    if phrasing.scoring == "count":
        return np.asarray((pairs - phrasing.min_count) / product * sizes[0])
    return np.asarray(np.log(pairs * sizes[1] / product) / -np.log(pairs / sizes[1]))


def _find(tokens: Ids, counts: Longs, phrasing: Phrasing, workspace: Workspace) -> list[Array]:
    """The first words, second words, counts and scores of the pairs above the threshold, in order."""
    blocks = count_blocks(tokens, index_positions(tokens, counts, workspace), Window.of(1, side="right"), workspace)
    sizes = int(np.count_nonzero(counts)) + sum(len(block.values) for block in blocks), int(counts.sum())

    def above(item: tuple[SparseRows, slice]) -> list[Array]:
        block, rows = item
        cells = np.flatnonzero(block.values >= phrasing.min_count)
        firsts, seconds = rows.start + np.searchsorted(block.starts, cells, "right") - 1, block.columns[cells]
        pairs = block.values[cells].astype(float)
        scores = score_pairs(pairs, counts[firsts], counts[seconds], sizes, phrasing)
        order = np.lexsort((seconds, firsts))
        return [each[order[scores[order] > phrasing.threshold]] for each in (firsts, seconds, pairs, scores)]

    return [
        np.concatenate(each)
        for each in zip(*workspace.map(above, zip(blocks, row_ranges(blocks), strict=True)), strict=True)
    ]


@kernel
def _join(stream: _Stream, joins: _Joins) -> int:
    """Join from the left, in place. Returns the new length."""
    tokens, widths, origins = stream
    at = used = 0
    while at < len(tokens):
        token, width, origin = tokens[at], widths[at], origins[at]
        at += 1
        if token != BREAK:
            low, high, second = joins.starts[token], joins.starts[token + 1], tokens[at]
            while low < high:
                middle = (low + high) // 2
                if joins.seconds[middle] == second:
                    token, width, at = joins.joined[middle], width + widths[at], at + 1
                    break
                low, high = (middle + 1, high) if joins.seconds[middle] < second else (low, middle)
        tokens[used], widths[used], origins[used] = token, width, origin
        used += 1
    return used


def _open_stream(corpus: Corpus, workspace: Workspace) -> _Stream:
    size = len(corpus.tokens)
    stream = _Stream(*(workspace.array(size, kind) for kind in (np.int32, np.uint8, position_type(size + 1))))
    for part in slices(size, 1 << 20):
        stream.tokens[part], stream.widths[part] = corpus.tokens[part], corpus.widths(part)
        stream.origins[part] = np.arange(part.start, part.stop, dtype=stream.origins.dtype)
    return stream


def _write(folder: Path, corpus: Corpus, stream: _Stream, words: list[str], counts: Longs) -> None:
    order = np.argsort(-counts, kind="stable")
    renumber(stream.tokens, np.argsort(order).astype(np.int32))
    order = order[: np.count_nonzero(counts)]  # a word may occur only within phrases now
    write_words(folder, [words[n] for n in order.tolist()])
    np.save(folder / "counts.npy", counts[order])
    stream.tokens.tofile(folder / "tokens.i32")
    stream.widths.tofile(folder / "widths.u8")
    shutil.copyfile(corpus.folder / "text.txt", folder / "text.txt")

    def moved(positions: Array) -> Longs:
        return np.searchsorted(stream.origins, positions.astype(stream.origins.dtype))

    marks = map_array(corpus.folder / "marks.npy")
    places = moved(marks[0])
    kept = stream.origins[places] == marks[0]  # the others are inside a phrase now
    np.save(folder / "marks.npy", np.stack([places[kept], marks[1][kept]]))
    source = pq.ParquetFile(corpus.folder / "documents.parquet")
    with pq.ParquetWriter(folder / "documents.parquet", source.schema_arrow) as writer:
        for table in map(source.read_row_group, range(source.num_row_groups)):
            for name in ("token_start", "token_end"):
                table = table.set_column(table.column_names.index(name), name, [moved(table[name].to_numpy())])
            writer.write_table(table)


def find_phrases(
    corpus: Corpus, folder: Path, phrasing: Phrasing, workspace: Workspace, report: Callable[[float], object] = id
) -> dict[str, Any]:
    passes = earlier.passes if (earlier := Phrases.open(corpus.folder)) else []
    if len(passes) + phrasing.passes > _MOST_PASSES:
        raise InputError(f"A corpus takes {_MOST_PASSES} passes in all, and this one has had {len(passes)}.")
    if phrasing.threshold is None:
        phrasing = replace(phrasing, threshold=10.0 if phrasing.scoring == "count" else 0.5)
    stream, words, counts = _open_stream(corpus, workspace), corpus.words.all(), np.array(corpus.counts)
    ids = {word: n for n, word in enumerate(words)}
    for done in range(phrasing.passes):
        report(done / phrasing.passes)
        firsts, seconds, pairs, scores = _find(stream.tokens, counts, phrasing, workspace)
        columns = zip(firsts.tolist(), seconds.tolist(), pairs.tolist(), scores.tolist(), strict=True)
        found = [Phrase(words[a], words[b], int(count), score) for a, b, count, score in columns]
        joined = np.array([ids.setdefault(f"{each.first}_{each.second}", len(ids)) for each in found], np.int32)
        used = _join(stream, _Joins(np.searchsorted(firsts, np.arange(len(words) + 1)), seconds, joined))
        stream, words, counts = _Stream._make(array[:used] for array in stream), list(ids), np.zeros(len(ids), np.int64)
        tally(stream.tokens, counts)
        passes.append(sorted(found, key=lambda each: -each.score))
    _write(folder, corpus, stream, words, counts)
    Phrases(passes).save(folder)
    summary = {"count": sum(map(len, passes)), "passes": len(passes), "hash": checksum(folder / phrases.FILE)}
    info = corpus.info | {"tokens": int(counts.sum()), "vocabulary": int(np.count_nonzero(counts))}
    return dict(info | {"hash": content_hash(folder), "phrases": asdict(phrasing) | summary})
