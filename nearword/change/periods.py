"""Cutting documents into periods, and a period into random halves."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nearword.arrays import BREAK, Array, Flags, Longs
from nearword.errors import InputError
from nearword.notes import Notes
from nearword.train.text import Census, Source, take_census

_NUMBER = re.compile(r"[-+]?\d+(\.\d*)?")
_DATE = re.compile(r"\d{4}([-/]\d\d([-/]\d\d([T ].*)?)?)?")
_FEWEST_DOCUMENTS = 10


class Period(NamedTuple):
    label: str
    census: Census


def _sizes(sources: Sequence[Source]) -> Longs:
    return np.concatenate([source.ends - source.starts for source in sources])


def _part(sources: Sequence[Source], words: Sequence[str], chosen: Flags) -> Census:
    flags = np.split(chosen, np.cumsum([len(source.starts) for source in sources[:-1]], dtype=int))
    kept = [
        each._replace(starts=each.starts[own], ends=each.ends[own]) for each, own in zip(sources, flags, strict=True)
    ]
    return take_census(kept, words)


def _keys(values: Sequence[str], what: str, are_numbers: bool) -> Array:
    """Values that sort as time does."""
    if odd := [value for value in values if not (_NUMBER if are_numbers else _DATE).fullmatch(value)]:
        kind = "a number" if are_numbers else "a date such as 1999-12-31"
        raise InputError(f"{what} holds {odd[0][:60]!r}, which is not {kind}. Times are all numbers or all ISO dates.")
    return np.array(values, float) if are_numbers else np.array([v.replace("/", "-").replace(" ", "T") for v in values])


def _even_periods(sizes: Array, count: int) -> Longs:
    """For each time in order, its period, so that periods have about as much text each."""
    middles = np.cumsum(sizes) - sizes / 2
    periods = (middles * count / sizes.sum()).astype(np.int64)
    for n in range(1, len(periods)):  # none is skipped
        periods[n] = min(periods[n], periods[n - 1] + 1)
    periods[0] = 0
    return np.asarray(
        np.minimum(np.maximum(periods, np.arange(len(sizes)) - len(sizes) + count), np.arange(len(sizes)))
    )


def cut_periods(
    census: Census, field: str, values: Sequence[str | None], cuts: Sequence[Any] | None, count: int, notes: Notes
) -> list[Period]:
    """By each document's value of a field: at `cuts`, or else into `count` periods."""
    distinct = sorted({value for value in values if value})
    notes.add("undated_documents", [], sum(not value for value in values))
    are_numbers = all(_NUMBER.fullmatch(value) for value in distinct)
    keys = _keys(distinct, f"The field {field!r}", are_numbers)
    times, first, ranks = np.unique(keys, return_index=True, return_inverse=True)
    rank_of = dict(zip(distinct, ranks.tolist(), strict=True))
    time_of = np.array([rank_of.get(value or "", -1) for value in values])
    if len(times) < (count := len(cuts) + 1 if cuts else count):
        raise InputError(f"The field {field!r} has {len(times)} distinct values, too few for {count} periods.")
    if cuts:
        period_at = np.searchsorted(np.sort(_keys(list(map(str, cuts)), "cuts", are_numbers)), times, "right")
    else:
        period_at = _even_periods(np.bincount(time_of[time_of >= 0], _sizes(census.sources)[time_of >= 0]), count)
    periods = []
    for number in range(count):
        if not len(own := np.flatnonzero(period_at == number)):
            span = f"{distinct[first[0]]} to {distinct[first[-1]]}"
            raise InputError(f"Period {number + 1} has no document. The field {field!r} runs from {span}.")
        label = "..".join(dict.fromkeys(distinct[first[time]] for time in (own[0], own[-1])))
        periods.append(Period(label, _part(census.sources, census.words, (time_of >= own[0]) & (time_of <= own[-1]))))
    return periods


def _by_line(source: Source) -> Source:
    ends = [
        np.flatnonzero(source.tokens[a:b] == BREAK) + a + 1 for a, b in zip(source.starts, source.ends, strict=True)
    ]
    starts = [np.append(start, own)[:-1] for start, own in zip(source.starts, ends, strict=True)]
    none = np.empty(0, np.int64)
    return source._replace(starts=np.concatenate([none, *starts]), ends=np.concatenate([none, *ends]))


def random_halves(period: Period, seed: Sequence[int]) -> list[Census]:
    """Whole documents, since a word's uses in one are alike. Where there are only a few, lines."""
    sources = period.census.sources
    if len(_sizes(sources)) < _FEWEST_DOCUMENTS:
        sources = [_by_line(source) for source in sources]
    if len(sizes := _sizes(sources)) < 2:
        raise InputError(f"The period {period.label} is one line of text, which cannot be resampled.")
    order = np.random.default_rng(seed).permutation(len(sizes))
    taken = np.abs(np.cumsum(sizes[order])[:-1] - sizes.sum() / 2).argmin() + 1
    chosen = np.isin(np.arange(len(sizes)), order[:taken])
    return [_part(sources, period.census.words, flags) for flags in (chosen, ~chosen)]
