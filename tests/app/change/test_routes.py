import numpy as np
import pytest
from scipy.stats import ortho_group

from nearword_client import JobError, UnknownWordError
from tests.peers import load_facebook_vectors
from tests.texts import GROUPS, planted

WORDS = [word for group in GROUPS for word in group]


def as_text(words, vectors):
    return "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, vectors, strict=True)).encode()


@pytest.fixture(scope="module")
def more(client):
    return client.upload(planted(100, groups=[[*GROUPS[0], "birch"], [*GROUPS[2], "wolf"]], seed=5).encode(), "more")


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow", "fasttext", "glove", "imported"])
def test_new_words_join_their_group_and_frozen_ones_keep_their_bytes(client, groups, more, algorithm):
    if algorithm == "imported":
        parent = client.import_model(as_text(WORDS, groups[WORDS] / 50), "elder")
    else:
        parent = client.train(algorithm, "groups", "elder", dim=16)
    child = client.continue_training(parent, more, "younger", freeze=True)
    assert child.most_similar("birch")[0][0] in GROUPS[0] and child.most_similar("wolf")[0][0] in GROUPS[2]
    assert np.array_equal(child[WORDS], parent[WORDS])
    assert (child.info.parent, child.info.changed["added"].count) == (parent.info.reference, 2)


def test_old_words_move_a_little_and_only_those_of_the_new_text(client, groups, more):
    child, again = (client.continue_training(groups, more, "moved") for _ in range(2))
    before, after = groups[GROUPS[0]], child[GROUPS[0]]
    assert 0 < np.linalg.norm(after - before) < 0.3 * np.linalg.norm(before)
    assert np.array_equal(child[GROUPS[1]], groups[GROUPS[1]]) and np.array_equal(again[WORDS], child[WORDS])
    counts = [each.count for each in child.words(None)]
    assert (sum(counts), counts) == (3200 + 800, sorted(counts, reverse=True))


def test_a_continued_and_aligned_fasttext_model_is_still_one(client, groups, subwords, more, tmp_path):
    model = client.align(client.continue_training(subwords, more, "grown"), groups, "grown")
    model.export(tmp_path / "m.bin", "fasttext")
    words = ["oak", "birch", "oaks"]
    assert load_facebook_vectors(tmp_path / "m.bin")[words] == pytest.approx(model[words], abs=1e-4)


def test_what_cannot_be_continued_says_why(client, groups, more):
    cased, counted = (
        client.upload(b"Oak Elm\n", "cased", lowercase=False),
        client.train("ppmi-svd", "groups", "counted"),
    )
    for model, corpus, options, message in [
        (groups, cased, {}, "lowercase=true"),
        (groups, client.upload(b"un dos tres\n", "foreign"), {}, "none of the model's words"),
        (groups, "groups", {"freeze": True}, "no new word"),
        (counted, more, {"freeze": False}, "Set freeze"),
    ]:
        with pytest.raises(JobError, match=message):
            client.continue_training(model, corpus, "never", **options)


def test_aligning_undoes_a_planted_rotation(client):
    vectors, words = np.random.default_rng(0).normal(size=(40, 6)), [f"w{n}" for n in range(40)]
    client.import_model(as_text(words[:30], vectors[:30]), "upright")
    client.import_model(as_text(words[::-1], vectors[::-1] @ ortho_group.rvs(6, random_state=1)), "turned")
    back = client.align("turned", "upright", "back")
    assert back[words] == pytest.approx(vectors, abs=1e-4)
    assert (back.info.alignment.anchors, back.info.alignment.cosine) == (30, pytest.approx(1))
    with pytest.raises(JobError, match="at least 6 words"):
        client.align("turned", "upright", "back", anchors=5)


def test_comparing_counts_the_shared_neighbours(client):
    client.import_model(b"x 1 0\na 1 .1\nb 1 .2\nc 0 1\nz -1 0\n", "left")
    client.import_model(b"x 0 1\na 1 0\nb .1 1\nc .2 1\n", "right")
    found = client.compare("left", "right", "x", 2)
    assert ([each.word for each in found.other_neighbors], found.shared, found.overlap) == (["b", "c"], ["b"], 0.5)
    with pytest.raises(UnknownWordError, match="not in right@"):
        client.compare("left", "right", "z")
