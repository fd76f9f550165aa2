import os

import httpx
import pytest
from hypothesis import settings

from nearword_client import Client
from store.settings import StoreSettings
from store.store import Store
from tests.backends import PROGRAMS
from tests.backends import backends as start_backends
from tests.servers import running
from tests.texts import planted

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("NEARWORD_")]:
    del os.environ[name]  # the tests must never touch the developer's own data or server


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def backends():
    if missing := [name for name, path in PROGRAMS.items() if not path]:
        pytest.skip(f"PostgreSQL and SeaweedFS are needed, and {missing[0]} is not installed")
    with start_backends() as started:
        yield started


@pytest.fixture(scope="session", params=["embedded", "postgres-s3"])
def fresh(request):
    """Gives the settings for an empty store. A test that depends on it runs on both kinds."""
    return dict if request.param == "embedded" else request.getfixturevalue("backends").fresh


@pytest.fixture(scope="session")
def server(tmp_path_factory, fresh):
    with running(tmp_path_factory.mktemp("data"), **fresh()) as started:
        yield started


@pytest.fixture(scope="session")
def client(server):
    with Client(server.url, trust_env=False) as opened:
        yield opened


@pytest.fixture(scope="session")
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=300) as opened:
        yield opened


@pytest.fixture(scope="session")
def groups(client):
    """A skip-gram model of `planted` text, named `groups` like its corpus. Tests leave both as they are."""
    return client.train("skipgram", client.upload(planted().encode(), "groups"), "groups", dim=16)


@pytest.fixture(scope="session")
def subwords(client, groups):
    return client.train("fasttext", "groups", "subwords", dim=16, buckets=5000)


@pytest.fixture
def store(tmp_path, fresh):
    opened = Store(StoreSettings(data_dir=tmp_path / "data", lease_seconds=0.5, max_attempts=2, **fresh()))
    yield opened
    opened.close()
