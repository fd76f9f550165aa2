import httpx
import pytest

from tests.servers import detail, running


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80"])
def test_a_foreign_host_is_refused(http, host):
    assert "NEARWORD_ALLOWED_HOSTS" in detail(http.get("/v1/models", headers={"Host": host}), 403)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_cross_site_write_is_refused(http, headers):
    assert "another origin" in detail(http.post("/v1/corpora?name=driven", content="oak elm", headers=headers), 403)
    assert http.get("/v1/corpora/driven").status_code == 404


def test_the_servers_own_page_may_write(http, server):
    headers = {"Origin": server.url, "Sec-Fetch-Site": "same-origin"}
    assert http.post("/v1/corpora?name=own-page", content="oak elm", headers=headers).status_code == 202


def test_an_allowed_host_is_served(tmp_path):
    with running(tmp_path, "--no-worker", allowed_hosts="a.example, *.b.example") as server:
        hosts = ["a.example:8000", "x.b.example", "c.example"]
        answers = [httpx.get(f"{server.url}/v1/jobs", headers={"Host": host}, trust_env=False) for host in hosts]
    assert [answer.status_code for answer in answers] == [200, 200, 403]
