import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from app.cli.classics import SHA256
from tests.peers import datapath
from tests.texts import rated_pairs


@pytest.fixture
def mirror(tmp_path):
    for file in SHA256:
        shutil.copy(datapath(file), tmp_path)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_fetch_uploads_the_classic_sets_once_and_only_with_their_hashes(nearword, mirror, tmp_path):
    (tmp_path / "wordsim353.tsv").write_text("love\tsex\t1\n")
    assert "SHA-256" in nearword(f"datasets fetch --source {mirror}", 1)
    assert "404" in nearword(f"datasets fetch --source {mirror}/absent", 6)
    shutil.copy(datapath("wordsim353.tsv"), tmp_path)
    listed = (
        "questions-words@1\tanalogy\t19544\nsimlex999@1\tword-similarity\t999\nwordsim353@1\tword-similarity\t353\n"
    )
    assert nearword(f"datasets fetch --source {mirror}") == nearword(f"datasets fetch --source {mirror}") == listed


def test_from_a_dataset_to_a_winner(nearword, groups, tmp_path):
    (tmp_path / "judged.csv").write_text(rated_pairs())
    assert "word-similarity" in nearword("datasets upload judged.csv --target 3")
    best, worst = nearword('sweep groups swept judged --algorithms ppmi --grid {"shift":[4.2,1]}').splitlines()
    assert "best" in best and "shift=1" in best and "worse" in worst
    assert nearword("leaderboard judged").split("\t")[:4] == best.split("\t")[:4]
    assert nearword("evaluate swept judged") == nearword("evaluate swept")
    nearword("datasets delete judged")
    assert "judged" not in nearword("datasets list") and "judged@1" in nearword("evaluate swept")
