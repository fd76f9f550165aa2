from tests.servers import damage, detail


def test_versions_and_aliases(http, client, groups):
    for dim in (2, 3):
        client.train("ppmi-svd", "groups", "aliased", dim=dim)

    def answering(reference):
        return http.get(f"/v1/models/{reference}/neighbors?word=oak").json()["model"]

    alias = "/v1/models/aliased/aliases/live"
    assert http.put(alias, json={"version": 1}).json() == {"name": "aliased", "alias": "live", "version": 1}
    assert [answering(name) for name in ("aliased", "aliased@1", "aliased@live")] == ["aliased@2", *["aliased@1"] * 2]
    assert "is at version 1" in detail(http.put(alias, json={"version": 1, "expected": 2}), 409)
    assert "no version 7" in detail(http.put(alias, json={"version": 7}), 404)
    assert "alias 'live'" in detail(http.delete("/v1/models/aliased@1"), 409)
    http.put(alias, json={"version": 2, "expected": 1})
    assert answering("aliased@live") == "aliased@2"
    assert [item["aliases"] for item in http.get("/v1/models/aliased/versions").json()["items"]] == [["live"], []]
    assert http.delete(alias).status_code == http.delete("/v1/models/aliased").status_code == 204
    assert "no model named" in detail(http.get("/v1/models/aliased/neighbors?word=oak"), 404)


def test_a_damaged_model_is_named_and_never_served(http, client, server, groups):
    client.train("ppmi-svd", "groups", "damaged")
    with server.store() as store:
        damage(store, "model", "damaged", "vectors.npy")
    assert "damaged@1 is damaged: vectors.npy" in detail(http.get("/v1/models/damaged/neighbors?word=oak"), 500)


def test_a_job_names_its_damaged_input(http, client, server):
    client.upload(b"oak elm", "damaged")
    with server.store() as store:
        damage(store, "corpus", "damaged", "tokens.i32")
    failed = http.post("/v1/jobs?wait=true", json={"algorithm": "cbow", "corpus": "damaged", "model": "never"})
    assert "corpus damaged@1 is damaged: tokens.i32" in detail(failed, 500)
