import pytest

from nearword_client import InvalidError, JobError
from tests.servers import until
from tests.texts import rated_pairs, zipf


@pytest.fixture(scope="module")
def rated(client):
    return client.upload_dataset(rated_pairs().encode(), "rated")


def test_scores_stay_with_their_version_and_rank_it(client, groups, rated):
    good, flat = client.train("cbow", "groups", "scored", evaluate=["rated"]), client.train("one-hot", "groups", "flat")
    poor = client.import_model("".join(f"{w} {n % 3} 1\n" for n, w in enumerate(groups)).encode(), "poor")
    [kept], [fresh] = client.evaluations(good), client.evaluate(good, rated)
    assert kept == fresh and kept.measures["spearman"].low > 0.4 and (kept.covered, kept.unknown) == (190, ["zzz"])
    assert client.evaluate(poor, rated)[0].score < 0.3 and "same similarity" in client.evaluate(flat, rated)[0].reason
    board = client.leaderboard(rated, [poor, good, flat, groups])
    assert [(each.model, each.within_noise) for each in board.items] == [("scored@1", True), ("poor@1", False)]
    assert set(board.unranked) == {"flat@1", "groups@1"}
    assert client.leaderboard(rated, compose=True).items == []


def test_sparse_models_answer_analogies_and_subwords_can_fill_gaps(client, groups, subwords):
    [found] = client.evaluate(client.train("ppmi", "groups", "wide"), client.upload_dataset(b"oak elm red blue", "one"))
    assert found.covered == 1 and (found.score == 1 or found.misses[0].answer in ("green", "pink", "grey"))
    pairs = client.upload_dataset(b"greens,red,9\ngreen,oak,1\nred,pink,8\nred,cat,2\n", "plural")
    assert [client.evaluate(subwords, pairs, compose=each)[0].coverage for each in (False, True)] == [0.75, 1]


def test_a_sweep_ranks_its_trials_and_moves_the_alias(client, groups, rated):
    grid = {"shift": [4.2, 1], "learning_rate": [0.05, 1e9]}  # a group's words have a PMI of about log 4
    sweep = client.sweep("groups", "trials", rated, algorithms=["skipgram", "ppmi"], grid=grid, alias="best")
    assert (len(sweep.items), sweep.items[0].params) == (3, {"algorithm": "ppmi", "shift": 1})
    assert not sweep.items[-1].within_noise
    assert ["diverged" in each.reason for each in sweep.failed] == [True]
    assert client.model("trials@best").info.reference == sweep.model == sweep.items[0].model


def test_a_sweep_that_cannot_work_is_refused(client, groups, rated):
    for options, message in [
        ({"grid": {"x_max": [1]}}, "none of the algorithms"),
        ({"grid": {"dim": [8, 0]}}, "skipgram dim"),
        ({"grid": {name: list(range(1, 1000)) for name in ("dim", "window", "seed", "epochs")}}, "at most 200"),
    ]:
        with pytest.raises(InvalidError, match=message):
            client.start_sweep("groups", "never", rated, **options)
    with pytest.raises(JobError, match="No word reaches"):
        client.sweep("groups", "never", rated, params={"min_count": 9999})


def test_cancelling_a_sweep_cancels_its_trials(client, rated):
    corpus = client.upload(zipf(100_000).encode(), "endless")
    job = client.start_sweep(corpus, "never", rated, grid={"seed": [1, 2, 3]}, params={"epochs": 10_000})

    def states():
        return [each.state for each in client.jobs() if each.parent == job.id]

    until(lambda: len(states()) == 3)
    client.cancel(job)
    assert states() == ["cancelled"] * 3
