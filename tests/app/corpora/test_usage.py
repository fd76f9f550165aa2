import pytest

from nearword_client import JobError, UnknownWordError
from tests.nearword.corpus.test_phrasing import TEXT


def test_a_phrase_corpus_gives_models_that_know_its_phrases(client, tmp_path):
    corpus = client.find_phrases(client.upload(TEXT.encode(), "city").reference, "city-phrases")
    assert corpus.parent == "city@1"
    assert "new_york" in [each.phrase for each in client.phrases("city-phrases")]
    trained = client.train("ppmi-svd", corpus, "city")
    for model in (trained, client.import_model(trained.export(tmp_path / "a.tar", "nearword"), "city")):
        assert model["New York"].tolist() == model["new_york"].tolist() == model.embed("New  York!").vectors[0].tolist()
        assert [each.token for each in model.tokens("W1 Washington Post").tokens] == ["w1", "washington_post"]
    lines = client.concordance("city-phrases", "New York", None)
    assert {line.word for line in lines} == {"New York", "new york"}
    with pytest.raises(JobError, match="tokenised differently"):
        client.train("cbow", ["city", "city-phrases"], "mixed")


def test_a_concordance_comes_in_pages(http, client, groups):
    first = http.get("/v1/corpora/groups/concordance?word=OAK&limit=100").json()
    rest = http.get(f"/v1/corpora/groups/concordance?word=oak&limit=100&cursor={first['next']}").json()
    assert (len(first["items"] + rest["items"]), rest["next"]) == (first["total"], None)
    with pytest.raises(UnknownWordError):
        client.collocates("groups", "zzz")
