from nearword.search.building import build_index
from nearword.workspace import Workspace


def test_the_index_reports_its_recall(large):
    index = large.info["index"]
    assert index["kind"].startswith("IVF")
    assert min(index["recall_frequent"], index["recall_random"]) >= 0.99


def test_the_index_has_the_same_bytes_on_any_threads(large, tmp_path):
    build_index(tmp_path, large.space, Workspace(1))
    assert (tmp_path / "index.faiss").read_bytes() == (large.folder / "index.faiss").read_bytes()
