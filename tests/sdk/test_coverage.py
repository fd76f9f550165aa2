import re

import numpy as np
import pytest

from nearword_client import ApiError, Client, UnknownWordError
from tests.texts import GROUPS, planted


def tour(client, folder):
    assert client.health().status == "ok"
    corpus = client.upload(planted().encode(), "tour")
    assert client.corpus("tour") == corpus == client.corpus_versions("tour")[0] == client.corpora()[0]
    assert len(client.corpus_words("tour", None)) == 20
    assert client.document_text("tour", client.documents("tour", 1)[0].number) == planted().splitlines()[0]
    model = client.train("skipgram", corpus, "tour")
    assert client.cancel(client.jobs()[0]) == client.job(model.info.job)
    assert client.models()[0] == client.model_versions("tour")[0] == model.refresh()
    assert [client.set_alias("tour", "live", 1)] == client.aliases("tour")
    assert client.put_word_set("tour", ["red"]) in client.word_sets()
    assert [word for word, _ in model.most_similar("oak", allow_set="tour")] == client.word_set("tour")
    for found in (
        model.neighbors("oak"),
        model.analogy("red", "oak", "blue"),
        model.occurs_with("oak"),
        model.fill_blank(["oak"]),
    ):
        assert found.neighbors[0].word in GROUPS[0]
    assert model.odd_one_out(["oak", "elm", "red"]).word == "red"
    assert [each.word for each in model.words(prefix="oa")] == ["oak"]
    scores = [model.similarities([("oak", "elm")])[0], model.similarity_matrix(["oak", "elm"])[0, 1]]
    scores += [model.text_similarity("oak", "elm").score, np.dot(*model.embeddings(["oak", "elm"]))]
    np.testing.assert_allclose(scores, model.similarity("oak", "elm"), atol=1e-6)
    assert np.float32(model.lookup("oak")[0].vector).tolist() == model.embed("oak").vectors[0].tolist()
    course(client)
    assert client.import_model(model.export(folder / "a.bin"), "tour")["oak"].tolist() == model["oak"].tolist()
    (
        client.delete_word_set("tour"),
        client.delete_alias("tour", "live"),
        client.delete_model("tour"),
        client.delete_corpus("tour"),
    )


def course(client):
    counts, trained = (client.train(algorithm, "tour", "tour") for algorithm in ("counts", "cbow"))
    assert counts.matrix("oak").words == ["oak"]
    assert counts.dimensions("oak").dimensions and counts.explain("oak", "elm").score > 0
    assert counts.similar_documents("1").documents and trained.trace("oak", ["elm"]).pairs[0].inputs == ["elm"]
    assert trained.tokens("Oak").tokens[0].token == client.concordance("tour", "oak")[0].word == "oak"
    assert client.collocates("tour", "oak").collocates[0].word in GROUPS[0]
    assert client.ratios("tour", "oak", "red", probe=["blue"]).ratios[0].ratio == 0
    assert client.phrases(client.find_phrases("tour", "tour").reference) == []
    lexicon = client.upload_lexicon(b"oak, red", "tour")
    assert [lexicon] == client.lexicons("tour") == client.lexicons()[:1] == [client.lexicon("tour")]
    assert (client.senses("tour", "oak").synonyms, client.path_similarity("tour", "oak", "red").score) == (["red"], 1)
    assert client.retrofit("tour", "tour", "tour").similarity("oak", "red") > trained.similarity("oak", "red")
    client.delete_lexicon("tour")
    assert client.encoders() == []
    for name, *arguments in [
        ("register_encoder", "not-allowed", "none"),
        *((name, "none") for name in ("encoder", "encoders", "delete_encoder")),
        ("use_vector", "none", "oak", "oak"),
        ("use_similarity", "none", "oak", "oak", "oak"),
        ("fill_mask", "none", "[MASK]"),
    ]:
        with pytest.raises(ApiError, match=r"no encoder named|ALLOWED_ENCODERS|contextual"):
            getattr(client, name)(*arguments)


def test_the_sdk_calls_every_route(server, http, tmp_path):
    called = []
    hooks = {"request": [lambda request: called.append(f"{request.method.lower()} {request.url.path}")]}
    with Client(server.url, trust_env=False, event_hooks=hooks) as client:
        tour(client, tmp_path)
    routes = [
        f"{method} {path}" for path, methods in http.get("/openapi.json").json()["paths"].items() for method in methods
    ]
    assert [
        route for route in routes if not any(re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), call) for call in called)
    ] == []


def test_a_handle_reads_as_gensim_users_expect(groups):
    assert "oak" in groups and "zzz" not in groups and "" not in groups
    assert (groups["oak"].shape, groups[["oak", "elm"]].shape, len(list(groups))) == ((16,), (2, 16), len(groups))
    assert groups.most_similar(groups["oak"], topn=1) == [("oak", pytest.approx(1))]
    assert groups.most_similar([("oak", 2), (groups["elm"], 0.1)], "red", topn=1)[0][0] in GROUPS[0]
    for ask in (lambda: groups["zzz"], lambda: groups.most_similar("zzz"), lambda: groups.most_similar(["oak", "zzz"])):
        with pytest.raises(KeyError, match="zzz") as error:
            ask()
        assert isinstance(error.value, UnknownWordError)
