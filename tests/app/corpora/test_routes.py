import pytest

from tests.servers import detail, until


def upload(http, body, **params):
    return http.post("/v1/corpora", params={"wait": True} | params, content=body)


def test_a_corpus_is_counted_listed_versioned_and_deleted(http, server):
    job = upload(http, "Two for tea and tea for two\n\nTea for me", name="shop-1.2").json()
    assert (job["state"], job["result"]["corpus"]) == ("succeeded", "shop-1.2@1")
    corpus = http.get("/v1/corpora/shop-1.2").json()
    assert (corpus["documents"], corpus["tokens"], corpus["vocabulary"]) == (2, 10, 5)
    page = http.get("/v1/corpora/shop-1.2/words?limit=3").json()
    assert [(item["word"], item["count"]) for item in page["items"]] == [("for", 3), ("tea", 3), ("two", 2)]
    rest = http.get("/v1/corpora/shop-1.2/words", params={"cursor": page["next"]}).json()
    assert ([item["word"] for item in rest["items"]], rest["next"]) == (["and", "me"], None)
    upload(http, "oak elm", name="shop-1.2")
    assert [item["version"] for item in http.get("/v1/corpora/shop-1.2/versions").json()["items"]] == [2, 1]
    assert http.get("/v1/corpora").json()["items"][0]["name"] == "shop-1.2"
    assert http.delete("/v1/corpora/shop-1.2").status_code == 204
    assert "no corpus named" in detail(http.get("/v1/corpora/shop-1.2/words"), 404)
    assert not server.stored(job["id"])


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({}, ["oak", "sku", "1"]),
        ({"lowercase": False}, ["Oak", "oak", "SKU", "1"]),
        ({"tokenizer": "whitespace"}, ["Oak", "oak,", "SKU-1"]),
        ({"tokenizer": "characters"}, list("koa,su-1")),
    ],
)
def test_tokenisers(http, params, words):
    upload(http, "Oak oak, SKU-1", name="split", **params)
    assert [item["word"] for item in http.get("/v1/corpora/split/words").json()["items"]] == words


def test_the_body_may_be_bare_chunked_or_a_form(http):
    form = {"Content-Type": "application/x-www-form-urlencoded"}  # what curl sends unless told otherwise
    ways = [
        {"content": b"a=b&c d", "headers": form},
        {"content": iter([b"a=b", b"&c d"])},
        {"files": {"file": b"a=b&c d"}},
    ]
    results = [http.post("/v1/corpora?name=ways&wait=true", **way).json()["result"] for way in ways]
    assert {(result["hash"], result["tokens"]) for result in results} == {(results[0]["hash"], 4)}


@pytest.mark.parametrize(
    ("body", "params", "cause"),
    [
        (b"", {}, "holds no words"),
        (b"%PDF-1.7 oak", {}, "PDF"),
        (b"oak\nni\xf1o", {}, "Line 2"),
        (b"oak", {"encoding": "base64"}, "not an encoding"),
        (b"oak", {"name": "shop/en"}, "a name has at most"),
        (b"oak", {"name": "../x"}, "a name has at most"),
        (b"oak", {"tokeniser": "words"}, "`tokeniser` is not a parameter"),
    ],
)
def test_a_refused_upload_names_the_cause_and_leaves_nothing(http, server, body, params, cause):
    response = upload(http, body, **{"name": "refused"} | params)
    assert cause in detail(response, 422)
    assert http.get("/v1/corpora/refused").status_code == 404
    until(lambda: not server.stored(response.json().get("job", "none")))
