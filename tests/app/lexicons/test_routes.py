import os
from pathlib import Path

import numpy as np
import pytest

from nearword_client import JobError, UnknownWordError
from tests.matrices import unit

WORDNET = Path("/usr/share/wordnet")


@pytest.fixture(scope="module")
def wordnet(client):
    if not WORDNET.exists() and not os.environ.get("CI"):
        pytest.skip("Debian's wordnet-base is not installed")
    return client.upload_lexicon(WORDNET, "wordnet")


def test_wordnet(client, wordnet):
    assert (wordnet.format, wordnet.synsets) == ("wordnet", 117_659)
    chain = client.senses("wordnet", "Pandas").synsets[0].hypernyms
    assert " ".join(each.partition(".")[0] for each in chain) == (
        "procyonid carnivore placental mammal vertebrate chordate animal organism living_thing whole object "
        "physical_entity entity"
    )
    assert client.senses("wordnet", "good", "a").antonyms == ["bad", "evil"]
    assert "automobile" in client.senses("wordnet", "car").synonyms
    assert client.senses("wordnet", "geese").synsets[0].id == "goose.n.01"
    # The examples of NLTK's guide to its WordNet reader.
    assert client.path_similarity("wordnet", "dog.n.01", "cat.n.01").score == pytest.approx(0.2)
    assert client.path_similarity("wordnet", "hit.v.01", "slap.v.01").score == pytest.approx(1 / 7)
    assert client.path_similarity("wordnet", "quickly", "oak").score is None
    with pytest.raises(UnknownWordError):
        client.senses("wordnet", "zzz")


@pytest.mark.parametrize("text", ["Oak red\nalone\n", "# trees\r\nOak, red\r\n", "Oak\tred", "Oak => Oak, red"])
def test_a_list_of_synonyms(client, text):
    assert client.upload_lexicon(text.encode(), "list").synsets == 1
    assert client.senses("list", "oak").synonyms == ["red"]


def test_retrofitting_solves_the_papers_equation_and_moves_no_other_word(client, groups):
    client.upload_lexicon(b"Oak, red, zzz", "pair")
    model = client.retrofit("groups", "pair", "fitted", strength=0.5)
    assert (model.info.parent, model.info.params) == ("groups@1", {"lexicon": "pair@1", "strength": 0.5})
    solved = np.linalg.solve([[1.5, -0.5], [-0.5, 1.5]], unit(groups[["oak", "red"]]))
    np.testing.assert_allclose(unit(model[["oak", "red"]]), unit(solved), atol=1e-4)
    assert model["Elm"].tolist() == groups["elm"].tolist()


def test_what_is_no_lexicon_is_refused(client):
    with pytest.raises(JobError, match="neither WordNet"):
        client.upload_lexicon(b"one\nword\neach\n", "bad")
    with pytest.raises(JobError, match=r"lacks index\.noun"):
        client.upload_lexicon(b"1 oak", "bad", filename="data.noun")
