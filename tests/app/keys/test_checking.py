import re
from types import SimpleNamespace

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from app.server import create_app
from nearword_client import Client, DeniedError
from tests.servers import command, detail, get, running

VECTORS = b"oak 1 0\nelm 1 1"
ROUTES = [(method, each.path) for each in iter_route_contexts(create_app().routes) for method in each.methods or ()]
PAGES = {"/", "/health", "/docs", "/openapi.json", "/explorer/plotly.min.js", "/explorer/{name:path}"}


@pytest.fixture(scope="module")
def closed(tmp_path_factory, fresh):
    """A server that had no key when the model `early` was made, and a client for each key since."""
    with running(tmp_path_factory.mktemp("data"), **fresh()) as server, server.store() as store:
        with Client(server.url, trust_env=False) as anyone:
            anyone.import_model(VECTORS, "early")
        scopes = {"reader": "read", "ann": "write", "bob": "write"}
        secrets = {name: store.keys.create(name, scope)[1] for name, scope in scopes.items()}
        secrets["admin"] = server.command("keys", "create", "admin", "--scope", "admin").stdout.strip()
        clients = {name: Client(server.url, secret, trust_env=False) for name, secret in secrets.items()}
        with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http:
            yield SimpleNamespace(server=server, http=http, secrets=secrets, **clients)


def walk(closed, key):
    headers = {} if key is None else {"Authorization": f"Bearer {key}"}
    for method, path in ROUTES:
        yield method, path, closed.http.request(method, re.sub(r"{.*?}", "x", path), headers=headers)


@pytest.mark.parametrize("key", [None, "nw_" + "0" * 64])
def test_every_route_but_health_and_pages_needs_a_key(closed, key):
    assert len(ROUTES) > 80
    for _, path, answer in walk(closed, key):
        if path in PAGES:
            assert answer.status_code != 401
        elif path != "/docs/oauth2-redirect":
            assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer"), path
    for path in ("/v1/absent", "/health/../v1/jobs", "/explorer%2F..%2Fv1%2Fjobs", "/explorer/%2e%2e/routes.py"):
        assert closed.http.get(path).status_code in (401, 404)
    assert all(closed.http.get(link).is_success for link in re.findall(r'src="([^"]+)"', closed.http.get("/docs").text))


def test_a_read_key_is_refused_exactly_what_changes_something(closed):
    document = closed.http.get("/openapi.json").json()
    assert document["components"]["securitySchemes"][next(iter(document["security"][0]))]["scheme"] == "bearer"
    for method, path, answer in walk(closed, closed.secrets["reader"]):
        starts_job = "202" in document["paths"].get(path, {}).get(method.lower(), {}).get("responses", {})
        changes = method in ("PUT", "DELETE") or starts_job or path.endswith("/cancel")
        assert (answer.status_code == 403) == changes and answer.status_code != 401, (method, path)
    assert closed.reader.model("early").most_similar("oak")[0][0] == "elm"


def test_only_its_own_key_or_an_admins_destroys_a_thing(closed):
    ann, bob, admin = closed.ann, closed.bob, closed.admin
    job = ann.import_model(VECTORS, "anns").info.job
    ann.set_alias("anns", "live", 1), ann.put_word_set("trees", ["oak"]), ann.upload(b"oak elm", "text")
    bob.import_model(VECTORS, "anns")
    bob.set_alias("anns", "live", 2)  # which does not make it his
    destructions = [
        lambda client: client.cancel(job),
        lambda client: client.put_word_set("trees", []),
        lambda client: client.delete_word_set("trees"),
        lambda client: client.delete_corpus("text"),
        lambda client: client.delete_alias("anns", "live"),
        lambda client: client.delete_model("anns@1"),
    ]
    for destroy in destructions:
        with pytest.raises(DeniedError, match="scope `admin`"):
            destroy(bob)
        destroy(ann)
    for name in ("anns", "early"):
        with pytest.raises(DeniedError):
            ann.delete_model(name)
    admin.delete_model("anns")


def test_a_revoked_key_is_refused_at_once_and_no_key_is_stored(closed):
    secret = closed.server.command("keys", "create", "brief").stdout.strip()

    def ask():
        return get(f"{closed.server.url}/v1/jobs", headers={"Authorization": f"bearer {secret}"})

    assert ask().status_code == 200
    assert closed.server.command("keys", "revoke", "brief").returncode == 0
    assert all("revoked" in detail(ask(), 401) for _ in range(6))
    listed = closed.server.command("keys", "list").stdout
    assert "brief\twrite" in listed and secret not in listed
    assert not any(secret.encode() in path.read_bytes() for path in closed.server.data.glob("nearword.db*"))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_it_does_not_listen_beyond_loopback_without_a_key(tmp_path, host):
    refused = command(tmp_path, "serve", "--host", host, "--port", 0)
    assert refused.returncode == 1 and "nearword keys create" in refused.stderr
