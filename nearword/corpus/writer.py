"""Tokenise passages into a corpus folder. Memory grows with the vocabulary, not with the text."""

import os
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from nearword.arrays import BREAK, Ids, Longs
from nearword.corpus.passage import METADATA, Passage
from nearword.errors import InputError, LimitError
from nearword.kernels.jit import kernel
from nearword.limits import Limits
from nearword.notes import Notes
from nearword.text.characters import character_classes
from nearword.text.intern import Interner
from nearword.text.split import PADDING, Boundary, Spans, Splitter
from nearword.text.tokenizer import Tokenizer
from nearword.words import write_words

_OFFSETS = [(f"{stream}_{edge}", pa.int64()) for stream in ("token", "text") for edge in ("start", "end")]
_DOCUMENTS = pa.schema([("name", pa.string()), ("metadata", METADATA), *_OFFSETS])
_GROUP_BYTES = 1 << 22  # of the table of documents, written at a time
_MARK_EVERY = 2048  # tokens between those whose place in the text is stored
_BLOCK = 1 << 20  # tokens rewritten at a time


@dataclass(frozen=True)
class Splitting:
    tokenizer: Tokenizer = Tokenizer()  # noqa: RUF009
    boundary: Boundary = "line"
    skip_long_tokens: bool = False
    is_items: bool = False


@kernel
def tally(ids: Ids, counts: Longs) -> None:
    for token in ids:
        if token != BREAK:
            counts[np.uint32(token)] += 1


@kernel
def renumber(ids: Ids, numbers: Ids) -> None:
    for n in range(len(ids)):
        if ids[n] != BREAK:
            ids[n] = numbers[np.uint32(ids[n])]


class _Stream:
    """Writes the token stream in spelling ids, and the table of documents."""

    def __init__(self, folder: Path, files: ExitStack, splitting: Splitting, limits: Limits, notes: Notes) -> None:
        self.interner, self.counts, self.documents = Interner(), np.zeros(0, np.int64), 0
        classes = character_classes("items" if splitting.is_items else splitting.tokenizer.kind)
        self._splitter = Splitter(classes, splitting.boundary)
        self._skip_long, self._limits, self._notes = splitting.skip_long_tokens, limits, notes
        self._unwritten, self._unwritten_bytes = list[pa.Table](), 0
        self.marks: list[Longs] = []
        self._tokens = files.enter_context((folder / "tokens.i32").open("wb"))
        table = pq.ParquetWriter(
            folder / "documents.parquet",
            _DOCUMENTS,
            use_dictionary=False,
            column_encoding={name: "DELTA_BINARY_PACKED" for name, _ in _OFFSETS},
        )
        self._table = files.enter_context(table)
        self._written = np.zeros(2, np.int64)  # tokens and bytes
        self._document_start = np.zeros(2, np.int64)

    def _too_long(self, start: bytes) -> None:
        if not self._skip_long:
            what = f"The token that starts {start[:40].decode(errors='ignore')!r} has too many bytes"
            refusal = self._limits.refusal("max_token_bytes", what)
            raise LimitError(f"{refusal} Upload with skip_long_tokens=true to leave such tokens out.")

    def split(self, passage: Passage) -> tuple[Spans, Longs]:
        (text, starts, lengths), ends = self._splitter.split(passage.text, passage.ends)
        longest = self._limits.max_token_bytes
        if len(long := np.flatnonzero(lengths > longest)):
            self._too_long(text[starts[long[0]] :][:40].tobytes())
            examples = [text[at : at + 40].tobytes().decode(errors="ignore") for at in starts[long[:3]]]
            self._notes.add("long_tokens", examples, len(long))
            starts, lengths, ends = (
                np.delete(starts, long),
                np.delete(lengths, long),
                ends - np.searchsorted(long, ends),
            )
        if len(self._splitter.unfinished) > 4 * longest + 64:
            self._too_long(self._splitter.unfinished)
            self._splitter.shorten(longest + 16)
        return Spans(text, starts, lengths), ends

    def add(self, passage: Passage, spans: Spans, token_ends: Longs) -> None:
        ids = self.interner.intern(spans)
        self._limits.check("max_distinct_words", self.interner.size, "The text has too many distinct words")
        if len(self.counts) < self.interner.size:
            self.counts = np.pad(self.counts, (0, self.interner.size))
        tally(ids, self.counts)
        self._tokens.write(ids.data)
        marked = np.flatnonzero(ids != BREAK)[::_MARK_EVERY]
        # A span's text begins with what the passage before left unfinished, and ends with padding.
        before = len(spans.text) - PADDING - len(passage.text)
        self.marks.append(np.stack([marked, spans.starts[marked] - before]) + self._written[:, None])
        if len(token_ends):
            self._add_documents(passage, np.stack([token_ends, passage.ends], 1) + self._written)
        self._written += len(ids), len(passage.text)

    def _add_documents(self, passage: Passage, ends: Longs) -> None:
        starts = np.vstack([self._document_start, ends[:-1]])
        self._document_start = ends[-1]
        columns = [passage.names, passage.metadata, starts[:, 0], ends[:, 0], starts[:, 1], ends[:, 1]]
        has_words = ends[:, 0] - starts[:, 0] > 1
        empty = np.flatnonzero(~has_words)
        self._notes.add("empty_documents", passage.names.take(empty[:20]).to_pylist(), len(empty))
        if len(empty) < len(ends):
            self._unwritten.append(pa.table(columns, schema=_DOCUMENTS).filter(has_words))
            self.documents += len(ends) - len(empty)
            self._unwritten_bytes += self._unwritten[-1].nbytes
        if len(self._unwritten) == 256 or self._unwritten_bytes > _GROUP_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._unwritten:
            self._table.write_table(pa.concat_tables(self._unwritten))
            self._unwritten, self._unwritten_bytes = [], 0


def _vocabulary(stream: _Stream, tokenizer: Tokenizer) -> tuple[pa.Array, Longs, Ids]:
    """Merge the spellings of each word. Returns the words, their counts, and each spelling's word id."""
    spelt = pa.array([tokenizer.normalize(stream.interner.spellings()[:-1])], pa.large_string())
    merged = pc.split_pattern(spelt, "\n").flatten().dictionary_encode()
    word_of = merged.indices.to_numpy()
    counts = np.zeros(len(merged.dictionary), np.int64)
    np.add.at(counts, word_of, stream.counts[: len(word_of)])
    order = np.argsort(-counts, kind="stable")  # of equal counts, the word seen first comes first
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order))
    return merged.dictionary.take(order), counts[order], ranks[word_of]


def _renumber_file(path: Path, numbers: Ids) -> None:
    block = np.empty(_BLOCK, np.int32)
    with path.open("r+b") as file:
        while size := file.readinto(block.data):
            renumber(block[: size // 4], numbers)
            file.seek(-size, 1)
            file.write(block[: size // 4].data)
        os.fsync(file.fileno())


def write_corpus(
    folder: Path, passages: Iterable[Passage], splitting: Splitting, limits: Limits, notes: Notes
) -> dict[str, Any]:
    """Write every file but the manifest, and say what they hold."""
    with (folder / "text.txt").open("wb") as text, ThreadPoolExecutor(2) as pool:
        with ExitStack() as files:
            stream = _Stream(folder, files, splitting, limits, notes)
            # One passage is interned while the next is read and split.
            adding = files.enter_context(ThreadPoolExecutor(1))
            busy: Future[None] = adding.submit(lambda: None)
            for passage in passages:
                text.write(passage.text)
                found = stream.split(passage)
                busy.result()
                busy = adding.submit(stream.add, passage, *found)
            # Storing the corpus waits for the disk. The large files start on their way while the words are sorted.
            syncing = pool.submit(os.fsync, text.fileno())
            busy.result()
            stream.flush()
        if not stream.documents:
            raise InputError("The upload holds no words: it is empty, or has only spaces and punctuation.")
        words, counts, numbers = _vocabulary(stream, splitting.tokenizer)
        renumbering = pool.submit(_renumber_file, folder / "tokens.i32", numbers)
        write_words(folder, words.to_pylist())
        np.save(folder / "counts.npy", counts)
        np.save(folder / "marks.npy", np.concatenate(stream.marks, 1))
        syncing.result()
        renumbering.result()
    return {"documents": stream.documents, "tokens": int(counts.sum()), "vocabulary": len(counts)}
