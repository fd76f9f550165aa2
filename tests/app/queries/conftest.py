import pytest

from tests.peers import KeyedVectors


@pytest.fixture(scope="session")
def peer(groups, tmp_path_factory):
    """The `groups` model in gensim."""
    return KeyedVectors.load_word2vec_format(groups.export(tmp_path_factory.mktemp("peer") / "a.bin"), binary=True)


@pytest.fixture
def get(http, groups):
    return lambda route, model="groups", **params: http.get(f"/v1/models/{model}/{route}", params=params)
