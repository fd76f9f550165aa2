"""The text that a trainer sees: a corpus reduced to the words that get a vector."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nearword.arrays import BREAK, Flags, Ids, Longs
from nearword.errors import InputError
from nearword.kernels.jit import kernel
from nearword.workspace import Workspace


class Source(NamedTuple):
    """Documents of one corpus, as ranges of its token stream."""

    tokens: Ids
    starts: Longs
    ends: Longs
    ids: Ids  # from the corpus's word ids to those of the list that all sources share


@dataclass(frozen=True)
class Census:
    """Every word of the sources, counted."""

    sources: Sequence[Source]
    words: Sequence[str]
    counts: Longs
    document_counts: Longs
    document_names: Callable[[], list[str]]  # read only if a trainer asks


@dataclass(frozen=True)
class Text:
    tokens: Ids
    words: list[str]  # most frequent first
    counts: Longs
    document_counts: Longs
    document_ends: Longs  # offsets into `tokens`
    document_names: Callable[[], list[str]]
    isolated: list[str]  # frequent enough, but left out: never in a window with another token


@kernel
def _count(source: Source, first_document: int, tallies: Longs) -> None:
    """A word's tallies are its count, its documents, and the last document that held it."""
    for n in range(len(source.starts)):
        document = first_document + n
        for token in source.tokens[source.starts[n] : source.ends[n]]:
            if token != BREAK:
                word = source.ids[token]
                tallies[word, 0] += 1
                tallies[word, 1] += tallies[word, 2] != document
                tallies[word, 2] = document


@kernel
def _select(source: Source, out: Ids, used: int, document_ends: Longs, paired: Flags) -> int:
    """Append the tokens whose id is not BREAK, and flag the words that have a neighbour."""
    previous = BREAK
    for n in range(len(source.starts)):
        for token in source.tokens[source.starts[n] : source.ends[n]]:
            word = BREAK if token == BREAK else source.ids[token]
            if word != BREAK and previous != BREAK:
                paired[word] = paired[previous] = True
            if word != BREAK or (token == BREAK and previous != BREAK):
                out[used] = previous = word
                used += 1
        document_ends[n] = used
    return used


def take_census(
    sources: Sequence[Source], words: Sequence[str], names: Callable[[], list[str]] | None = None
) -> Census:
    tallies = np.zeros((len(words), 3), np.int64)
    document = 1
    for source in sources:
        _count(source, document, tallies)
        document += len(source.starts)
    names = names or (lambda: list(map(str, range(1, document))))
    return Census(sources, words, tallies[:, 0].copy(), tallies[:, 1].copy(), names)


def _stream(census: Census, chosen: Longs, workspace: Workspace) -> tuple[Ids, Longs, Flags]:
    ranks = np.full(len(census.words), BREAK, np.int32)
    ranks[chosen] = np.arange(len(chosen))
    out = workspace.array(sum(int((s.ends - s.starts).sum()) for s in census.sources), np.int32)
    used, ends, paired = 0, [], np.zeros(len(chosen), np.bool_)
    for source in census.sources:
        ends.append(np.empty(len(source.starts), np.int64))
        used = _select(source._replace(ids=ranks[source.ids]), out, used, ends[-1], paired)
    return out[:used], np.concatenate(ends), paired


def select_words(
    census: Census,
    min_count: int,
    max_vocabulary: int | None,
    workspace: Workspace,
    stop_words: Collection[str] | int = 0,
    needs_context: bool = True,
) -> Text:
    """Keep the most frequent words that have a context. Of equal counts, the word seen first wins."""
    counts = census.counts
    chosen = np.flatnonzero(counts >= min_count)
    if not len(chosen):
        raise InputError(
            f"No word reaches min_count {min_count}: the highest count is {counts.max()}. "
            "Lower min_count or add more text."
        )
    chosen = chosen[np.argsort(-counts[chosen], kind="stable")]
    if isinstance(stop_words, int):
        chosen = chosen[stop_words:]
    else:
        stopped = set(stop_words)
        chosen = chosen[[census.words[word] not in stopped for word in chosen.tolist()]]
    if not len(chosen := chosen[:max_vocabulary]):
        raise InputError("stop_words leaves no word.")
    tokens, document_ends, paired = _stream(census, chosen, workspace)
    paired |= not needs_context
    if not paired.any():
        raise InputError(
            "No word has a context: no line holds two of the kept words. Put the words that belong together "
            "on one line, upload the text with boundary=paragraph or boundary=document, or lower min_count."
        )
    isolated = [census.words[word] for word in chosen[~paired]]
    chosen = chosen[paired]
    if len(chosen) < 2 and needs_context:
        raise InputError(
            f"Only one distinct word, {census.words[chosen[0]]!r}, is left to train on, and vectors need at least "
            "two. Lower min_count or add more text."
        )
    if isolated:
        del tokens
        tokens, document_ends, _ = _stream(census, chosen, workspace)
    words = [census.words[word] for word in chosen.tolist()]
    return Text(
        tokens, words, counts[chosen], census.document_counts[chosen], document_ends, census.document_names, isolated
    )
