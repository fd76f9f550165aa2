from collections import defaultdict

import numpy as np
import pytest

from nearword.errors import InputError
from tests.packing import parquet

EVENTS = {"item_column": "item", "group_by": ["basket"], "order_by": "time"}


def table(*times):
    rows = zip(["b", "a", "b", "b"], ["Red Oak", "007", "7", "SKU-12/b"], times, strict=True)
    return "basket;item;time\n" + "".join(";".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("times", "options"),
    [
        ((10, 1, 9, 100), {}),
        ((0.5, 1, -0.25, "1e3"), {}),
        ([1_700_000_000_000_000_000 + n for n in (2, 0, 1, 3)], {}),
        (("2024-01-02", "2024-01-01", "2024-01-01 23:00", "2024-01-02T00:00:00.5"), {}),
        (("2024-01-01T12:00Z", "2024-01-01T12:00Z", "2024-01-01T13:00+02:00", "2024-01-01T09:00-05:00"), {}),
        (("01/02/2024", "1/1/2024", "02/01/2024", "1/3/2024"), {"order_format": "%d/%m/%Y"}),
    ],
)
def test_rows_become_sequences_of_verbatim_items(read, times, options):
    corpus = read(table(*times), **EVENTS, **options)
    assert corpus.windows == [["007"], ["7", "Red Oak", "SKU-12/b"]]
    assert [name for name, _, _ in corpus.documents] == ["a", "b"]


def test_ties_keep_the_files_order_and_incomplete_rows_are_counted(read):
    corpus = read(table(1, "", 1, 1), **EVENTS)
    assert (corpus.windows, corpus.left_out) == ([["Red Oak", "7", "SKU-12/b"]], {"incomplete_rows": 1})


@pytest.mark.parametrize("times", [("01/02/2024",) * 4, (1, 2, "01/02/2024", 4)])
def test_an_ambiguous_date_is_never_guessed(read, times):
    with pytest.raises(InputError, match=r"'01/02/2024'.*order_format"):
        read(table(*times), **EVENTS)


def test_many_shuffled_rows_give_what_python_sorts(read):
    baskets, items, times = np.random.default_rng(0).integers(0, [[900], [50], [10**6]], (3, 200_000))
    expected = defaultdict(list)
    for n in np.argsort(times, kind="stable"):
        expected[str(baskets[n])].append(str(items[n]))
    corpus = read(parquet(basket=baskets, item=items, time=times.astype("datetime64[s]")), **EVENTS)
    assert dict(zip([name for name, _, _ in corpus.documents], corpus.windows, strict=True)) == expected
