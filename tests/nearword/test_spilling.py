import mmap

import numpy as np

from nearword.spilling import Budget


def in_file(array):
    return isinstance(getattr(array.base, "obj", array.base), mmap.mmap)


def test_arrays_go_to_files_while_the_budget_is_used_up(tmp_path):
    budget = Budget(tmp_path)
    budget.limit_to(1_500_000)
    budget.reserve(500_000)
    first, second = budget.array(200_000, np.int32), budget.array(200_000, np.int32)
    kept = budget.keep(np.arange(50_000, dtype=np.int32), np.ones(50_000, np.float32))
    second[:] = 7
    budget.page_out()
    assert [in_file(each) for each in (first, second, *kept)] == [False, True, True, True]
    assert (second.sum(), kept[0][-1], kept[1].sum()) == (1_400_000, 49_999, 50_000)
    assert not list(tmp_path.iterdir())
    del first
    assert not in_file(budget.array(200_000, np.int32))
