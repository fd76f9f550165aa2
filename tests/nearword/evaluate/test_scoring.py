import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nearword.evaluate.scoring import score
from nearword.evaluate.texts import baseline
from nearword.workspace import Workspace
from nearword_client.schemas.evaluation import Scoring
from tests.peers import KeyedVectors
from tests.texts import model_of

RANDOM = np.random.default_rng(0)
WORDS = [f"w{n}" for n in range(1500)]
VECTORS = (
    RANDOM.normal(size=(750, 1, 12)) + RANDOM.normal(size=(2, 12)) + RANDOM.normal(size=(750, 2, 12)) / 2
).reshape(-1, 12)
TEXTS = [" ".join(RANDOM.choice(WORDS[n % 2 : 200 : 2] + WORDS[:60], 4)) for n in range(300)]
MEANS = np.array([np.mean([VECTORS[int(word[1:])] for word in text.split()], 0) for text in TEXTS])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return model_of(tmp_path_factory.mktemp("model"), WORDS, VECTORS)


@pytest.fixture(scope="module")
def peer():
    vectors = KeyedVectors(12)
    vectors.add_vectors(WORDS, VECTORS)
    return vectors


def report(model, dataset, **settings):
    with Workspace(2) as workspace:
        found = score(model, dataset, Scoring(**settings).model_dump(), workspace)[1]
    return found | {name: each["value"] for name, each in found["measures"].items()}


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("most", [700, 300_000])
def test_analogies_equal_gensims(model, peer, read, tmp_path, most):
    questions = [[f"W{2 * pair + side}" for pair in pairs for side in (0, 1)] for pairs in RANDOM.choice(800, (500, 2))]
    lines = list(map(" ".join, questions))
    (tmp_path / "q").write_text(text := "\n".join([": one", *lines[:200], ": two", *lines[200:]]))
    found, (accuracy, sections) = (
        report(model, read(text), most_frequent=most),
        peer.evaluate_word_analogies(tmp_path / "q", most),
    )
    assert 0.05 < found["3cosadd"] == pytest.approx(accuracy)
    assert [each["covered"] for each in found["sections"]] == [len(s["correct"] + s["incorrect"]) for s in sections[:2]]
    assert {(*miss["question"], miss["expected"]) for miss in found["misses"]} < set(sections[-1]["incorrect"])
    if most > len(WORDS):
        known = [words for each in questions if set(words := [word.lower() for word in each]) <= set(WORDS)]
        hits = [peer.most_similar_cosmul([b, c], [a], 1)[0][0] == d for a, b, c, d in known]
        assert found["3cosmul"] == pytest.approx(np.mean(hits))


def test_word_pairs_equal_gensims(model, peer, read, tmp_path):
    (tmp_path / "p").write_text(text := "".join(f"W{a}\tw{b}\t{a % 10}\n" for a, b in RANDOM.choice(1700, (300, 2))))
    found, (pearson, spearman, unknown) = report(model, read(text)), peer.evaluate_word_pairs(tmp_path / "p")
    expected = [pearson[0], spearman[0], 1 - unknown / 100]
    assert [found["pearson"], found["spearman"], found["coverage"]] == pytest.approx(expected, abs=1e-5)


def test_with_ignore_case_a_words_other_spellings_are_no_answer(tmp_path, read):
    cased = model_of(tmp_path / "m", ["a", "b", "C", "c", "D"], [[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 1], [0, 1, 3]])
    assert report(cased, read("a b C D", header=False))["3cosadd"] == 0
    assert report(cased, read("A B c d", header=False), ignore_case=True)["3cosadd"] == 1


def test_classification_and_its_baseline_equal_scikit_learns(model, read):
    labels, folds = np.arange(300) % 2, StratifiedKFold(5, shuffle=True, random_state=0)
    dataset = read("text,label\n" + "".join(f"{text},{label}\n" for text, label in zip(TEXTS, labels, strict=True)))
    for ours, first, features in [
        (report(model, dataset)["accuracy"], StandardScaler(), MEANS),
        (baseline(dataset, Workspace())["accuracy"]["value"], TfidfVectorizer(), TEXTS),
    ]:
        answers = cross_val_predict(make_pipeline(first, LogisticRegression()), features, labels, cv=folds)
        assert 0.6 < ours == pytest.approx(np.mean(answers == labels))


def test_pairs_of_texts_equal_scikit_learns(model, read):
    a, b = RANDOM.choice(300, (2, 200))
    cosines = np.vecdot(*(MEANS[each] / np.linalg.norm(MEANS[each], axis=1, keepdims=True) for each in (a, b)))
    for gold, name, expected in [((a + b) % 2, "auc", roc_auc_score), (a % 5, "spearman", lambda *p: spearmanr(*p)[0])]:
        rows = "".join(f"{TEXTS[x]},{TEXTS[y]},{z}\n" for x, y, z in zip(a, b, gold, strict=True))
        found = report(model, read(rows + "none of these,w1 w2 w3,1\n"))
        assert (found[name], found["covered"]) == (pytest.approx(expected(gold, cosines), abs=1e-4), 200)


def test_a_foreign_dataset_gets_a_reason_and_no_score(model, read):
    for text in ("gat,gos,7\ngat,pa,1\n", "un dos tres quatre\n", "text,label\nsi,a\nsi si,a\nno,b\nno no,b\n"):
        found = report(model, read(text))
        assert (found["measures"], found["coverage"], found["reason"]) == ({}, 0, "No row is covered.")
