from collections import Counter

import numpy as np
import openai
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.matrices import unit
from tests.texts import planted

TEXT, WORDS = "Oak, oak\nand RED!", ["oak", "oak", "red"]


def test_the_mean_goes_through_the_models_tokeniser(groups, peer):
    vectors, unknown = groups.embed([TEXT, "", "zzz"])
    np.testing.assert_allclose(vectors[0], peer[WORDS].mean(0), atol=1e-6)
    assert np.isnan(vectors[1:]).all()
    assert unknown == [["and"], [], ["zzz"]]
    assert groups.text_similarity(TEXT, "elm").score == pytest.approx(peer.n_similarity(WORDS, ["elm"]), abs=1e-5)


def test_tfidf_weights_are_scikit_learns(groups, peer):
    vectorizer = TfidfVectorizer(norm="l1").fit(planted().splitlines())
    expected = vectorizer.transform([TEXT]) @ peer[vectorizer.get_feature_names_out()]
    np.testing.assert_allclose(groups.embed([TEXT], "tfidf").vectors, expected, atol=1e-6)


def test_sif_removes_the_common_direction_whatever_the_batch(groups, peer):
    tokens = planted().split()
    weights = {word: 1e-3 / (1e-3 + count / len(tokens)) for word, count in Counter(tokens).items()}
    whole, mean = (np.mean([weights[word] * peer[word] for word in words], 0) for words in (tokens, WORDS))
    expected = mean - (mean @ unit(whole)) * unit(whole)
    for batch in ([TEXT], [TEXT, "cat dog"]):
        np.testing.assert_allclose(groups.embed(batch, "sif").vectors[0], expected, atol=1e-6)


@pytest.mark.parametrize("options", [{}, {"encoding_format": "float"}], ids=["base64", "float"])
def test_openais_client(server, groups, options):
    with openai.OpenAI(
        base_url=f"{server.url}/v1", api_key="none", http_client=openai.DefaultHttpxClient(trust_env=False)
    ) as client:
        answer = client.embeddings.create(model="groups:sif", input=[TEXT, "cat"], **options)
        np.testing.assert_allclose(
            [each.embedding for each in answer.data], unit(groups.embed([TEXT, "cat"], "sif").vectors), atol=1e-6
        )
        assert (answer.model, answer.usage.total_tokens) == ("groups@1", 5)
        with pytest.raises(openai.UnprocessableEntityError, match="Text 0 has no vector"):
            client.embeddings.create(model="groups", input="zzz")
        with pytest.raises(openai.NotFoundError, match="no model named"):
            client.embeddings.create(model="absent", input="oak")
