import re
from importlib import import_module
from pathlib import Path

import pytest

from nearword_client import Client, UnknownWordError
from tests.texts import GROUPS


def test_the_sdk_calls_every_route(server, http, tmp_path):
    called = []
    hooks = {"request": [lambda request: called.append(f"{request.method.lower()} {request.url.path}")]}
    with Client(server.url, trust_env=False, event_hooks=hooks) as client:
        for file in sorted(Path(__file__).with_name("tours").glob("*.py")):
            import_module(f"tests.sdk.tours.{file.stem}").tour(client, tmp_path)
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
