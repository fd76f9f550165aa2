"""What every dense algorithm must do. A new one passes these with no test of its own plumbing."""

from contextlib import suppress
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nearword.errors import InputError
from nearword.train.algorithms import ALGORITHMS
from nearword.train.trainer import finish
from nearword.workspace import Workspace
from tests.peers import Word2Vec
from tests.texts import GROUPS, planted, purity, train, zipf

DENSE = [name for name, each in ALGORITHMS.items() if not each.is_sparse and name != "lsa"]  # LSA needs documents
every = pytest.mark.parametrize("algorithm", DENSE)
descending = pytest.mark.parametrize(
    "algorithm", ["skipgram", "cbow", "fasttext", "glove", "skipgram-softmax", "cbow-softmax"]
)
MANY = [[f"{chr(97 + group % 26)}{word * 40 + group}" for word in range(12)] for group in range(40)]


@every
@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(("lines", "length"), [(1500, 8), (3000, 3), (4, 3000)])
def test_defaults_find_planted_groups(algorithm, lines, length, seed):
    chosen, vectors = train(algorithm, planted(lines, length, seed=seed), seed=seed)
    assert purity(chosen.text.words, vectors.words) == 1


@every
def test_defaults_learn_from_a_hundred_words(algorithm):
    runs = [train(algorithm, planted(12, 8, seed=seed), seed=seed) for seed in range(1, 9)]
    assert np.mean([purity(chosen.text.words, vectors.words) for chosen, vectors in runs]) >= 0.85  # chance is 0.2


@every
def test_defaults_find_groups_of_item_ids(algorithm):
    groups = [[f"SKU-{4 * word + group:03}" for word in range(5)] for group in range(4)]
    chosen, vectors = train(algorithm, planted(200, 4, groups))
    assert purity(chosen.text.words, vectors.words, groups) == 1


@every
def test_recorded_parameters_give_the_same_bytes_on_any_threads(algorithm):
    text, quick = (
        zipf(250_000, 3000),
        {"dim": 20} | ({} if algorithm in ("ppmi-svd", "random-projection") else {"epochs": 2}),
    )
    text = zipf(30_000, 300) if "softmax" in algorithm else text
    first, vectors = train(algorithm, text, threads=2, **quick)
    for threads in (1, 3):
        assert train(algorithm, text, threads, **first.params)[1].words.tobytes() == vectors.words.tobytes()
    assert train(algorithm, text, **first.params | {"seed": 2})[1].words.tobytes() != vectors.words.tobytes()


@descending
def test_a_saved_state_resumes_to_the_same_bytes(algorithm):
    chosen, whole = train(algorithm, planted(2000), dim=8, epochs=4)
    with Workspace() as workspace:
        halfway = next(step for step in chosen.train(workspace) if step.state and step.fraction > 0.4)
        resumed = finish(chosen.train(workspace, {name: array.copy() for name, array in halfway.state.items()}))
    assert (resumed.words.tobytes(), resumed.losses) == (whole.words.tobytes(), whole.losses)


@descending
def test_the_loss_falls(algorithm):
    losses = train(algorithm, planted(400, 8, MANY), dim=16, epochs=12)[1].losses
    assert len(losses) == 12
    assert losses[-1] < 0.9 * losses[0]


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow"])
def test_the_loss_still_falls_in_late_epochs_on_text_with_topics(algorithm):
    random = np.random.default_rng(0)
    lines = [" ".join(f"w{n}" for n in random.choice(random.integers(0, 3000, 15), 60)) for _ in range(1000)]
    losses = train(algorithm, "\n".join(lines), dim=32, epochs=6)[1].losses
    assert list(losses[1:]) == sorted(losses[1:], reverse=True)


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow", "fasttext"])
def test_one_epoch_on_clicks_that_repeat_does_not_diverge(algorithm):
    random = np.random.default_rng(0)
    clicks = [np.repeat(random.integers(0, 8000, 6), random.integers(1, 60, 6)) for _ in range(2000)]
    _, vectors = train(algorithm, "\n".join(" ".join(f"i{n}" for n in line) for line in clicks), epochs=1)
    assert np.abs(vectors.words).max() < 100


@descending
def test_a_huge_rate_names_the_epoch(algorithm):
    with pytest.raises(InputError, match=r"diverged in epoch \d+\. Lower learning_rate"):
        train(algorithm, "oak elm " * 50_000, dim=500, learning_rate=1e30)


@descending
def test_a_rate_that_trains_nothing_is_refused(algorithm):
    with pytest.raises(InputError, match="hardly left their random start"):
        train(algorithm, planted(), learning_rate=1e-12)


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow", "fasttext"])
@pytest.mark.parametrize(("window", "negative"), [(10, 15), (50, 25)])
def test_wide_windows_and_many_negatives_train_as_well_as_gensim(algorithm, window, negative):
    text, same = planted(600, 60, MANY), {"window": window, "negative": negative, "epochs": 3, "sample": 0}
    chosen, vectors = train(algorithm, text, dim=32, **same)
    lines = [line.split() for line in text.splitlines()]
    peer = Word2Vec(lines, vector_size=32, sg=algorithm != "cbow", workers=1, **same).wv
    assert purity(chosen.text.words, vectors.words, MANY) >= purity(peer.index_to_key, peer.vectors, MANY) - 0.02


CHOICES = {
    "dim": st.sampled_from([1, 2, 15, 16, 17, 130]),
    "window": st.sampled_from([1, 2, 7, 1000]),
    "negative": st.sampled_from([1, 3, 200]),
    "negative_exponent": st.floats(-2, 2),
    "sample": st.sampled_from([0, 1e-300, 1e-5, 1]),
    "epochs": st.integers(1, 3),
    "learning_rate": st.sampled_from([1e-300, 0.01, 1, 100, 1e300]),
    "replicas": st.sampled_from([1, 2, 9, 256]),
    "round_tokens": st.sampled_from([64, 100, 2**26]),
    "min_n": st.sampled_from([1, 16]),
    "buckets": st.sampled_from([1, 7]),
    "x_max": st.sampled_from([1e-3, 1e9]),
    "smoothing": st.sampled_from([0, 1e-300, 100]),
    "context_smoothing": st.sampled_from([1e-300, 1]),
    "shift": st.sampled_from([1, 2, 1e6]),
    "singular_exponent": st.sampled_from([0, 1]),
}


@every
@settings(max_examples=40)
@given(data=st.data())
def test_any_parameters_give_finite_vectors_or_a_refusal(algorithm, data):
    names = {field.name for field in fields(ALGORITHMS[algorithm].settings)}
    choices = {name: CHOICES[name] for name in CHOICES if name in names}
    always = {name: choices.pop(name) for name in ("epochs",) if name in choices}
    given = data.draw(st.fixed_dictionaries(always, optional=choices))
    with suppress(InputError):
        _, vectors = train(algorithm, zipf(data.draw(st.integers(2, 300)), 30, 9), **given)
        assert np.isfinite(vectors.words).all()


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow", "glove", "ppmi-svd"])
def test_a_whole_line_window_links_a_baskets_ends(algorithm):
    random, lines = np.random.default_rng(0), []
    for n in range(1500):
        ends = random.choice(GROUPS[n % 4], 2)
        lines.append(" ".join([ends[0], *(f"x{each}" for each in random.integers(0, 60, 12)), ends[1]]))
    chosen, vectors = train(algorithm, "\n".join(lines), window="line", dim=16)
    assert (chosen.params["window"], chosen.params["distance_weighting"]) == (13, "none")
    rows = [n for n, word in enumerate(chosen.text.words) if word[0] != "x"]
    assert purity([chosen.text.words[n] for n in rows], vectors.words[rows]) == 1
