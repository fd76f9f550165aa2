"""`releases/` has a backup made by each release that changed a format. None may be changed or made again."""

import shutil
from pathlib import Path

import pytest

from nearword_client import Client, DeniedError
from tests.servers import running

KEY = "nw_" + "0123456789abcdef" * 4


@pytest.mark.parametrize("folder", sorted(Path(__file__).with_name("releases").iterdir()), ids=lambda path: path.name)
def test_the_data_folder_of_a_release_opens(folder, tmp_path):
    data = shutil.copytree(folder, tmp_path / "data")
    with running(data, "--processes", "1") as server, Client(server.url, KEY, trust_env=False) as client:
        assert server.command("check").returncode == 0
        assert [(each.word, each.count) for each in client.corpus_words("text")] == [("oak", 2), ("elm", 1)]
        found = client.model("trees@live").most_similar("oak", allow_set="tall")
        assert found == [("fir", pytest.approx(0.6))]
        assert client.model("pieces").lookup("oaks")[0].source == "composed"
        assert client.wait(client.jobs()[0]).result["corpus"] == "queued@1"
        with Client(server.url, trust_env=False) as stranger, pytest.raises(DeniedError):
            stranger.models()
