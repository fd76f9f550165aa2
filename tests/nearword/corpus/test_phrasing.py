import numpy as np
import pytest

from nearword.corpus.phrasing import Phrasing, find_phrases, score_pairs
from nearword.corpus.usage import concordance
from nearword.folder import seal
from nearword.text.phrases import Phrases
from nearword.workspace import Workspace
from tests.nearword.corpus.conftest import Read
from tests.peers import Phrases as Peer

random = np.random.default_rng(0)
PARTS = [*(f"w{n}" for n in range(300)), *["New York", "new york times", "washington post"] * 3, "new", "york", "a a"]
TEXT = "".join(" ".join(random.choice(PARTS, 12)) + "\n" for _ in range(1500))


def derive(corpus, folder, **options):
    seal(folder, find_phrases(corpus, folder, Phrasing(**options), Workspace(2)))
    return Read(folder)


def test_the_textbook_score():
    scores = score_pairs(np.array([25]), np.array([40]), np.array([50]), (1, 0), Phrasing(min_count=5))
    assert scores.tolist() == [(25 - 5) / (40 * 50)]


@pytest.mark.parametrize(("scoring", "threshold", "passes"), [("count", 10, 1), ("count", 3, 2), ("npmi", 0.3, 2)])
def test_it_finds_what_gensim_finds(read, tmp_path, scoring, threshold, passes):
    source = read(TEXT)
    derived, expected = derive(source, tmp_path, scoring=scoring, threshold=threshold, passes=passes), source.windows
    for _ in range(passes):
        peer = Peer(expected, threshold=threshold, scoring=scoring.replace("count", "default"))
        expected = [peer[line] for line in expected]
    assert derived.windows == expected
    assert {"new_york", "washington_post"} <= set(derived.words.all())
    assert derived.documents == source.documents
    phrases = Phrases.open(tmp_path)
    assert [[token for token, _ in phrases.join(line)] for line in source.windows] == expected


def test_a_phrases_concordance_has_its_original_spelling(read, tmp_path):
    derived = derive(read(TEXT), tmp_path, passes=2, threshold=3)
    for word, written in (("new_york_times", "new york times"), ("w7", "w7")):
        lines = concordance(derived, derived.words.find(word), slice(None), 5)
        assert len(lines) == derived.counts[derived.words.find(word)] > 20
        assert {line["word"].lower() for line in lines} == {written}
