import json

import pytest

from tests.servers import detail

REQUEST = {"algorithm": "skipgram", "corpus": "groups", "model": "job"}
pytestmark = pytest.mark.usefixtures("groups")


def test_events_tell_the_progress_until_the_job_ends(http):
    started = http.post("/v1/jobs", json=REQUEST | {"epochs": 1500})
    assert started.status_code == 202
    with http.stream("GET", f"{started.headers['location']}/events") as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        events = [json.loads(line.removeprefix("data:")) for line in stream.iter_lines() if line]
    training = [event["progress"] for event in events if event["progress"]["phase"] == "training"]
    assert any(each["words_per_second"] and each["eta_seconds"] and each["losses"] for each in training)
    assert (events[-1]["state"], len(events[-1]["progress"]["losses"])) == ("succeeded", 1500)
    assert http.post(f"{started.headers['location']}/cancel").json()["state"] == "succeeded"


@pytest.mark.parametrize("algorithm", ["skipgram", "cbow", "fasttext", "glove", "ppmi-svd"])
def test_a_models_parameters_make_it_again(http, algorithm):
    first = http.post("/v1/jobs?wait=true", json=REQUEST | {"algorithm": algorithm}).json()
    model = http.get(f"/v1/models/{first['result']['model']}").json()
    assert (model["corpus"], model["job"], model["vocabulary"]) == ("groups@1", first["id"], 20)
    again = http.post("/v1/jobs?wait=true", json=REQUEST | model["params"] | {"algorithm": algorithm, "threads": 3})
    files = [http.get(f"/v1/models/{job['result']['model']}/export").content for job in (first, again.json())]
    assert files[0] == files[1]


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"negative": 0}, 422, "`negative`"),
        ({"x_max": 10}, 422, "`x_max` is not a parameter of skipgram"),
        ({"epoch": 3}, 422, "`epoch` is not a parameter"),
        ({"algorithm": "bert"}, 422, "must be one of 'skipgram'"),
        ({"model": "shop/en"}, 422, "a name has at most"),
        ({"corpus": "absent"}, 404, "no corpus named 'absent'"),
        ({"min_count": 9999}, 422, "No word reaches min_count 9999"),
        ({"learning_rate": 1e9}, 422, "diverged in epoch 1"),
    ],
)
def test_a_bad_job_names_the_cause_and_makes_no_model(http, change, status, cause):
    assert cause in detail(http.post("/v1/jobs?wait=true", json=REQUEST | {"model": "bad"} | change), status)
    assert http.get("/v1/models/bad").status_code == 404


def test_a_body_that_is_not_json_is_told_so(http):
    assert "Content-Type: application/json" in detail(http.post("/v1/jobs", content=json.dumps(REQUEST)), 422)
    assert "not JSON" in detail(http.post("/v1/jobs", content="{", headers={"Content-Type": "application/json"}), 422)


def test_a_repeated_request_finds_the_first_job(http):
    ids = {http.post("/v1/jobs", json=REQUEST, headers={"Idempotency-Key": "k"}).json()["id"] for _ in range(2)}
    assert ids == {http.get("/v1/jobs?limit=1").json()["items"][0]["id"]}
