import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword.change.periods import Period, cut_periods, random_halves
from nearword.errors import InputError
from nearword.notes import Notes
from tests.texts import census, zipf


def labels(values, cuts=None, count=2, sizes=None):
    text = census("".join("a b " * size + "\n" for size in sizes or [1] * len(values)))
    return [period.label for period in cut_periods(text, "when", values, cuts, count, Notes())]


def test_numbers_sort_as_numbers_and_a_cut_begins_a_period():
    assert labels(["900", "1900", None, "1899", "2000"], [1900]) == ["900..1899", "1900..2000"]
    assert labels(["2020-01-01", "2019/12/31", "2021-05-06 10:00"], [2020]) == [
        "2019/12/31",
        "2020-01-01..2021-05-06 10:00",
    ]


@pytest.mark.parametrize(
    ("values", "cuts", "message"),
    [
        (["01/02/2020", "03/01/2019"], None, "not a date"),
        (["1990", "1991"], [1800], "Period 1 has no document"),
        (["1990", "1990"], None, "too few"),
    ],
)
def test_refusals(values, cuts, message):
    with pytest.raises(InputError, match=message):
        labels(values, cuts)


@given(st.lists(st.integers(1, 50), min_size=2, max_size=12), st.integers(2, 12))
def test_no_even_period_is_empty(sizes, count):
    count = min(count, len(sizes))
    assert len(set(labels(list(map(str, range(len(sizes)))), count=count, sizes=sizes))) == count


def test_halves_are_disjoint_and_even_also_within_one_document():
    lines = census(zipf(2000))
    [source] = lines.sources
    book = type(lines)(**vars(lines) | {"sources": [source._replace(starts=source.starts[:1], ends=source.ends[-1:])]})
    for whole in (lines, book):
        a, b = random_halves(Period("all", whole), [1])
        assert np.array_equal(a.counts + b.counts, whole.counts) and a.counts.sum() == 1000
