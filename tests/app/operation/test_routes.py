import json
import shutil
from collections import Counter

import httpx
from prometheus_client.parser import text_string_to_metric_families

from nearword_client import Client
from tests.servers import command, detail, get, running, until
from tests.texts import planted


def scrape(url):
    families = text_string_to_metric_families(get(f"{url}/metrics").text)
    return Counter({(each.name, *each.labels.values()): each.value for family in families for each in family.samples})


def test_metrics_add_up_over_processes_and_outlive_one(tmp_path):
    route = "GET", "/v1/models/{model}/neighbors"
    with running(tmp_path, "--processes", "3") as server, Client(server.url, trust_env=False) as client:
        client.import_model(b"oak 1 0\nelm 1 1", "trees")
        for word in ["oak"] * 60 + ["ash"] * 3:  # each on a new connection
            get(f"{server.url}/v1/models/trees/neighbors?word={word}")
        seen = until(lambda: (now := scrape(server.url))["nearword_request_seconds_count", *route] == 63 and now)
        assert [seen["nearword_requests_total", *route, status] for status in ("200", "404")] == [60, 3]
        assert seen["nearword_model_cache_loads_total",] == seen["nearword_model_cache_models",] > 0
        assert seen["nearword_jobs", "import_model", "succeeded"] == seen["nearword_workers",] == 1
        for process in server.children("serve"):
            process.kill()
        assert scrape(server.url)["nearword_requests_total", *route, "200"] == 60


def test_a_running_job_shows_in_the_metrics_and_on_its_worker(server, client, groups):
    job = client.start_training("skipgram", "groups", "endless", epochs=10_000, dim=300)
    until(lambda: scrape(server.url)["nearword_training_words_per_second",] > 0)
    assert [(each.alive, each.jobs.count(job.id)) for each in client.workers()] == [(True, 1)]
    client.cancel(job)


def test_logs_are_json_with_ids_and_hold_no_secret_or_path(tmp_path, fresh):
    data, settings = tmp_path / "data", fresh()
    key = command(data, "keys", "create", **settings).stdout.strip()
    with (tmp_path / "log").open("w") as log, running(data, log=log, log_level="debug", **settings) as server:
        headers = {"Authorization": f"Bearer {key}", "X-Request-Id": "mine-1"}
        with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=300) as http:
            made = http.post("/v1/corpora?name=a&wait=true", content=planted())
            http.get(f"/v1/models/{key}?key={key}")
            shutil.rmtree(data / "nearword-scratch")
            broken = http.post("/v1/corpora?name=a", content="oak", headers={"X-Request-Id": "no spaces"})
            (data / "nearword-scratch").mkdir(exist_ok=True)
    text = (tmp_path / "log").read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    of_job = [line for line in lines if line.get("job_id") == made.json()["id"]]
    assert {line.get("request_id") for line in of_job} == {made.headers["x-request-id"], None} == {"mine-1", None}
    [failure] = [line for line in lines if line.get("request_id") == broken.headers["x-request-id"] and "trace" in line]
    assert failure["error"][0].startswith("FileNotFoundError") and failure["trace"][-1].startswith("store.scratch:")
    for hidden in (key, str(tmp_path), ".py", *settings.values()):
        assert hidden not in text + detail(broken, 500)


def test_health_follows_the_storage_folder(tmp_path):
    with running(tmp_path, "--no-worker", "--processes", "1") as server:
        assert get(f"{server.url}/health").is_success
        (tmp_path / "artifacts").rmdir()
        until(lambda: get(f"{server.url}/health").is_error)
        assert "storage" in detail(get(f"{server.url}/health"), 503)


def test_health_follows_the_database(tmp_path, backends):
    backends.postgres.run(f"CREATE DATABASE {(name := 'health')}")
    settings = {"database_url": backends.postgres.url(name)}
    with running(tmp_path, "--no-worker", "--processes", "1", **settings) as server:
        assert get(f"{server.url}/health").is_success
        backends.postgres.run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        backends.postgres.run(f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'")
        until(lambda: get(f"{server.url}/health").is_error)
        for path in ("health", "v1/jobs"):
            assert "database" in detail(get(f"{server.url}/{path}"), 503)
        backends.postgres.run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        until(lambda: get(f"{server.url}/health").is_success)


def test_a_wrong_password_is_explained_and_not_shown(tmp_path, backends):
    url = backends.postgres.url("postgres").replace(backends.postgres.password, "hunter%402")
    refused = command(tmp_path, "serve", "--port", 0, database_url=url)
    assert "password authentication failed" in refused.stderr and "hunter" not in refused.stderr
    assert len(refused.stderr.splitlines()) == refused.returncode == 1
