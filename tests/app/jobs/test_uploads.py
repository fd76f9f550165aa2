import errno
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi.testclient import TestClient

from app.jobs import uploads
from app.server import create_app
from app.settings import Settings
from nearword.limits import Limits
from tests.servers import detail, running, until


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    limits = {"max_upload_bytes": 10**7, "max_json_bytes": 100}
    with running(tmp_path_factory.mktemp("data"), "--no-worker", "--processes", "1", **limits) as server:
        yield server


def begin_upload(server, length):
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    connection.sendall(b"POST /v1/corpora?name=a HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\noak" % length)
    return connection


def test_a_broken_connection_leaves_nothing(limited):
    with begin_upload(limited, 10**6):
        until(limited.stored)
    until(lambda: not limited.stored())
    assert httpx.get(f"{limited.url}/v1/jobs", trust_env=False).json()["items"] == []


def test_a_stated_length_past_the_limit_is_refused_before_the_body(limited):
    with begin_upload(limited, 10**7 + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_bodies_are_counted_as_they_arrive(limited):
    with httpx.Client(base_url=limited.url, trust_env=False) as http:
        assert "NEARWORD_MAX_UPLOAD_BYTES" in detail(
            http.post("/v1/corpora?name=a", content=iter([bytes(10**7 + 1)])), 413
        )
        assert "NEARWORD_MAX_JSON_BYTES" in detail(http.post("/v1/jobs", json={"model": "a" * 100}), 413)
    until(lambda: not limited.stored())


def test_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    def write(self, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(uploads._Files, "write", write)
    with TestClient(create_app(Settings(data_dir=tmp_path), Limits()), "http://localhost") as http:
        assert "disk is full" in detail(http.post("/v1/corpora?name=a", content=b"oak"), 507)
    assert not [*tmp_path.glob("artifacts/*"), *tmp_path.glob("nearword-scratch/*")]


def test_several_files_in_a_form_keep_their_names_text_and_metadata(http):
    files = [("file", ("1790 é.txt", b"<b>Oak</b> elm")), ("file", ("1946.csv", b"text\nash fir"))]
    http.post("/v1/corpora", params={"name": "form", "wait": True, "name_pattern": r"(?P<year>\d+)"}, files=files)
    assert http.get("/v1/corpora/form/documents").json()["items"] == [
        {"number": 0, "name": "1790 é.txt", "metadata": {"year": "1790"}},
        {"number": 1, "name": "1946.csv:1", "metadata": {"year": "1946"}},
    ]
    text = http.get("/v1/corpora/form/documents/0")
    assert (text.text, text.headers["content-type"]) == ("<b>Oak</b> elm", "text/plain; charset=utf-8")
    request = {"algorithm": "cbow", "corpus": ["form", "form@1"], "model": "late", "filter": {"year": {"gt": 1900}}}
    model = http.post("/v1/jobs?wait=true", json=request).json()["result"]
    assert (model["vocabulary"], model["corpus"], model["params"]["filter"]) == (2, ["form@1"] * 2, request["filter"])


def test_a_full_queue_refuses_an_upload_before_its_body(tmp_path):
    with running(tmp_path, "--no-worker", "--processes", "1", max_queued_jobs=1) as server:
        assert httpx.post(f"{server.url}/v1/corpora?name=a", content="oak", trust_env=False).status_code == 202
        with begin_upload(server, 10**6) as connection:
            assert connection.recv(12) == b"HTTP/1.1 429"
