import json

import pytest

from nearword_client import JobError
from tests.servers import detail


def test_an_imported_model_is_a_full_model(http):
    job = http.post("/v1/models?name=imported&wait=true", content="Oak 1 0\noak 0 1\nred oak 1 0.25\n").json()
    assert (job["result"]["model"], job["result"]["algorithm"]) == ("imported@1", "imported")
    assert http.get("/v1/models/imported/neighbors?word=Oak&k=1").json()["neighbors"][0]["word"] == "red oak"
    assert http.get("/v1/models/imported/words?limit=1").json()["items"] == [{"word": "Oak", "count": None}]
    export = http.get("/v1/models/imported/export?format=glove")
    assert export.text == "Oak 1.0 0.0\noak 0.0 1.0\nred_oak 1.0 0.25\n"
    assert json.loads(export.headers["nearword-changed"]) == {"count": 1, "examples": {"red oak": "red_oak"}}
    assert "without counts" in detail(http.get("/v1/models/imported/export?format=synonyms&min_count=2"), 422)
    assert "k applies only" in detail(http.get("/v1/models/imported/export?k=2"), 422)


def test_a_refused_file_makes_no_model(client):
    with pytest.raises(JobError, match="Line 3"):
        client.import_model(b"2 3\noak 1 2 3\nelm 4", "half")
    assert "half" not in [model.name for model in client.models()]


def test_an_archive_answers_as_its_source(client, subwords, tmp_path):
    moved = client.import_model(subwords.export(tmp_path / "a.tar", "nearword"), "moved")
    assert (moved.info.params, moved.info.corpus_hash) == (subwords.info.params, subwords.info.corpus_hash)
    assert moved.neighbors("Oaks").neighbors == subwords.neighbors("Oaks").neighbors
