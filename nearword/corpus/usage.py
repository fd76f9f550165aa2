"""Words in their corpus: where they stand, and what stands near them. All from the positional index."""

import threading
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow.parquet as pq

from nearword.arrays import Array, Longs
from nearword.corpus.stored import Corpus
from nearword.counts.cooccurrence import Window, count_rows
from nearword.counts.postings import Postings, index_positions
from nearword.errors import UnknownWordError
from nearword.folder import map_array
from nearword.text.characters import character_classes
from nearword.text.split import Splitter
from nearword.workspace import Workspace


class _Index(NamedTuple):
    postings: Postings
    marks: Longs  # some tokens' places in the stream, and in the text
    names: Any
    token_ends: Longs
    text_starts: Longs
    text_ends: Longs


_indexes: WeakKeyDictionary[Corpus, _Index] = WeakKeyDictionary()
_building = threading.Lock()


def _index(corpus: Corpus) -> _Index:
    """Built when it is first asked for, so that uploads which are only trained on do not pay for it."""
    if corpus not in _indexes:
        with _building:
            if corpus not in _indexes:
                table = pq.read_table(
                    corpus.folder / "documents.parquet", columns=["name", "token_end", "text_start", "text_end"]
                )
                postings = index_positions(corpus.tokens, corpus.counts, Workspace(scratch=corpus.folder))
                offsets = (column.to_numpy() for column in table.columns[1:])
                _indexes[corpus] = _Index(postings, map_array(corpus.folder / "marks.npy"), table["name"], *offsets)
    return _indexes[corpus]


def find_word(corpus: Corpus, word: str) -> int:
    spelt = corpus.tokenizer.normalize(word)
    for spelling in (word, spelt, "_".join(spelt.split())):
        if (row := corpus.words.find(spelling)) is not None:
            return row
    raise UnknownWordError(word)


def _place_in_text(corpus: Corpus, marks: Longs, position: int) -> tuple[int, int]:
    """Split the text again from the mark before the token."""
    mark = int(np.searchsorted(marks[0], position, "right")) - 1
    start, stop = int(marks[1, mark]), int(marks[1, mark + 1]) + 16 if mark + 1 < marks.shape[1] else None
    classes = character_classes("items" if corpus.info["is_items"] else corpus.tokenizer.kind)
    (_, starts, lengths), _ = Splitter(classes).split(
        corpus.text[start:stop].tobytes() + b"\n\n\n\n", np.zeros(0, np.int64)
    )
    kept = np.flatnonzero((lengths > 0) & (lengths <= corpus.info["longest_token"]))
    widths = corpus.widths(slice(marks[0, mark], position + 1))
    first, last = kept[int(widths[:-1].sum())], kept[int(widths.sum()) - 1]
    return start + int(starts[first]), start + int(starts[last] + lengths[last])


def concordance(corpus: Corpus, word: int, part: slice, width: int) -> list[dict[str, Any]]:
    """Those occurrences as they were written, with `width` characters of their document on either side."""
    index, lines = _index(corpus), []

    def text(start: int, stop: int) -> str:
        return corpus.text[start:stop].tobytes().decode(errors="ignore").replace("\n", " ")

    for position in index.postings.positions[slice(*index.postings.starts[word : word + 2])][part].tolist():
        number = int(np.searchsorted(index.token_ends, position, "right"))
        start, stop = _place_in_text(corpus, index.marks, position)
        left = text(max(start - 4 * width, index.text_starts[number]), start)
        right = text(stop, min(stop + 4 * width, index.text_ends[number] - 1))
        line = {"left": left[max(len(left) - width, 0) :], "word": text(start, stop), "right": right[:width]}
        lines.append(line | {"document": index.names[number].as_py(), "number": number})
    return lines


def context_counts(corpus: Corpus, word: int, window: int, side: str) -> Array:
    """How often each word stands in a window around this one."""
    row = count_rows(corpus.tokens, _index(corpus).postings, np.array([word]), Window.of(window, side=side))
    counts = np.zeros(len(corpus.words))
    counts[row.columns] = row.values
    return counts


def collocates(
    corpus: Corpus, word: int, window: int, side: str, by: str, min_count: int, k: int
) -> list[dict[str, Any]]:
    """PPMI compares a word's share of these windows with its share of the corpus."""
    counts = context_counts(corpus, word, window, side)
    rows = np.flatnonzero(counts >= min_count)
    ppmi = np.maximum(np.log2(counts[rows] / counts.sum() / (corpus.counts[rows] / corpus.info["tokens"])), 0)
    best = np.argsort(-(ppmi if by == "ppmi" else counts[rows]), kind="stable")[:k].tolist()
    return [{"word": corpus.words[rows[n]], "count": int(counts[rows[n]]), "ppmi": float(ppmi[n])} for n in best]


def ratios(corpus: Corpus, a: int, b: int, probes: list[int], window: int, k: int) -> list[dict[str, Any]]:
    """P(k | a) / P(k | b). Without probes, for the k words that lean most to each side."""
    near_a, near_b = (context_counts(corpus, word, window, "both") for word in (a, b))
    total_a, total_b = max(near_a.sum(), 1), max(near_b.sum(), 1)
    if not probes:  # a few pseudo-counts keep words that occur once or twice from the ends
        rows = np.setdiff1d(np.flatnonzero(near_a + near_b), [a, b])
        prior = 5 / (total_a + total_b)
        order = rows[np.argsort((near_b[rows] / total_b + prior) / (near_a[rows] / total_a + prior), kind="stable")]
        probes = order.tolist() if len(order) <= 2 * k else [*order[:k].tolist(), *order[-k:].tolist()]
    chances = [(corpus.words[row], float(near_a[row] / total_a), float(near_b[row] / total_b)) for row in probes]
    return [{"word": word, "given_a": p, "given_b": q, "ratio": p / q if q else None} for word, p, q in chances]
