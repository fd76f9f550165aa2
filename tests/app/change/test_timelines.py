import numpy as np
import pytest

from nearword_client import InvalidError, JobError, UnknownWordError
from tests.texts import planted

GROUPS = [[f"{letter}{n}" for n in range(8)] for letter in "abcdefgh"]
SWAPPED = [[{"a0": "b0", "b0": "a0"}.get(word, word) for word in group] for group in GROUPS]


@pytest.fixture(scope="module")
def eras(client):
    rows = [
        f"{year},{line}\n"
        for year, groups in [(1900, GROUPS), (1950, GROUPS), (2000, SWAPPED)]
        for line in planted(800, groups=groups, seed=year).splitlines()
    ]
    client.upload(("year,text\n" + "".join(rows) + ",a1 a2\n").encode(), "dated")
    return client.train_timeline("dated", "eras", by="year", cuts=[1950, 2000], params={"dim": 10}, repeats=2)


def test_swapped_words_moved_most_and_the_rest_stay_near_their_floor(client, eras):
    found = client.changes(eras, k=3)
    assert {each.word for each in found.items[:2]} == {"a0", "b0"}
    assert found.items[1].distance - found.items[1].floor > 0.3 > 0.05 > found.items[2].distance - found.items[2].floor
    for each in found.items[:2]:
        assert each.neighbors_then[0].word[0] == each.word[0] != each.neighbors_now[0].word[0]
    unchanged = client.changes(eras, now="1950")  # two repeats give only a rough floor
    assert unchanged.above_floor <= unchanged.compared / 8
    assert unchanged.items[0].distance - unchanged.items[0].floor < 0.05


def test_periods_are_models_with_one_set_of_parameters_on_one_set_of_axes(client, eras):
    first, _, last = models = [client.model(each) for each in eras.models]
    assert [(each.info.period, each.info.params) for each in models] == [
        (str(y), eras.params) for y in (1900, 1950, 2000)
    ]
    a, b = first["c0"], last["c0"]
    assert a @ b / np.linalg.norm(a) / np.linalg.norm(b) > 0.8
    assert eras.left_out["undated_documents"].count == 1


def test_a_words_history_says_which_neighbours_recur(client, eras):
    stages = client.history(eras, "A0", 7).stages
    assert [{(each.word[0], each.recurrence) for each in stage.neighbors} for stage in stages] == [
        {("a", 1)}, {("a", 1)}, {("b", 1)}
    ]  # fmt: skip
    assert abs(stages[0].x - stages[1].x) * 5 < abs(stages[1].x - stages[2].x)
    assert min(each.recurrence for each in client.history(eras, "a0", 2).stages[0].neighbors) < 1


def test_refusals(client, eras):
    with pytest.raises(UnknownWordError):
        client.history(eras, "zzz")
    with pytest.raises(InvalidError, match="'1900', '1950', '2000'"):
        client.changes(eras, then="1800")
    with pytest.raises(InvalidError, match="glove has no parameter 'negative'"):
        client.start_timeline("dated", "never", algorithm="glove", params={"negative": 5})
    with pytest.raises(JobError, match="fields are 'name', 'year'"):
        client.train_timeline("dated", "never", by="date")
