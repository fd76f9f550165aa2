import os
from importlib.util import find_spec

import numpy as np
import psutil
import pytest

from nearword.contextual import process
from nearword.errors import UnavailableError
from nearword_client import Client, DeniedError, InvalidError, JobError
from tests.servers import running

MODELS = ["distilbert/distilbert-base-uncased", "FacebookAI/roberta-base"]
FRUIT, PIE, FIRM = (
    "She peeled the apple and ate it.",
    "He picked a ripe apple from the tree.",
    "Shares of Apple rose after the launch.",
)
needs_extra = pytest.mark.skipif(
    not find_spec("torch") and not os.environ.get("CI"), reason="the extra `contextual` is not installed"
)


@needs_extra
@pytest.mark.parametrize("source", MODELS)
def test_a_real_encoder(tmp_path, source):
    from transformers import AutoModel, AutoTokenizer

    with (
        running(tmp_path, "--processes", "1", allowed_encoders=",".join(MODELS)) as server,
        Client(server.url, trust_env=False) as client,
    ):
        encoder = client.register_encoder(source, "bert")
        assert [encoder] == client.encoders() == client.encoders("bert") == [client.encoder("bert")]
        assert (
            client.use_similarity("bert", "apple", FRUIT, PIE).score
            > client.use_similarity("bert", "apple", FRUIT, FIRM).score
        )
        assert client.fill_mask("bert", "Paris is the [MASK] of France.").words[0].word == "capital"

        encoded = AutoTokenizer.from_pretrained(source)(FRUIT, return_tensors="pt")
        states = AutoModel.from_pretrained(source)(**encoded).last_hidden_state.detach()
        found = client.use_vector("bert", FRUIT, "Apple")
        np.testing.assert_allclose(found.vector, states[0, encoded.char_to_token(FRUIT.index("apple"))], atol=1e-4)

        long = "The pineapple fell. " * 400 + FRUIT
        first, last = client.use_vector("bert", long, "apple").window
        assert 0 < first < len(long) - len(FRUIT) and last == len(long)
        with pytest.raises(InvalidError, match="occurs 0 times"):
            client.use_vector("bert", FRUIT, "pear")
        client.delete_encoder("bert")
        family = server.children()
    assert not psutil.wait_procs(family, 30)[1]


@needs_extra
def test_only_allowed_sources_with_safetensors_are_loaded(tmp_path):
    (folder := tmp_path / "pickled").mkdir()
    (folder / "config.json").write_text('{"model_type": "bert"}')
    (folder / "vocab.txt").write_text("[UNK]\n")
    (folder / "pytorch_model.bin").write_bytes(b"")
    with running(tmp_path / "data", allowed_encoders=folder) as server, Client(server.url, trust_env=False) as client:
        with pytest.raises(DeniedError, match="NEARWORD_ALLOWED_ENCODERS"):
            client.register_encoder(str(tmp_path), "other")
        with pytest.raises(JobError, match="needs safetensors"):
            client.register_encoder(str(folder), "pickled")


def test_without_the_extra_the_way_to_install_it_is_named(monkeypatch):
    monkeypatch.setattr(process, "find_spec", lambda name: None)
    with pytest.raises(UnavailableError, match=r"pip install .*\[contextual\]"):
        process.check_installed()
