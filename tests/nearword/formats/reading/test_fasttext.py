from pathlib import Path

import numpy as np
import pytest

from nearword.errors import InputError
from tests.peers import datapath, load_facebook_vectors
from tests.programs import fasttext, fasttext_vectors, needs_fasttext
from tests.texts import planted

UNKNOWN = ["oaks", "Überall", "日本語", "преступлениями"]


@pytest.mark.parametrize(
    "name",
    ["lee_fasttext.bin", "lee_fasttext_new.bin", "non_ascii_fasttext.bin", "crime-and-punishment.bin", "toy-model.bin"],
)
def test_gensims_samples_with_unknown_words(imported, name):
    model, peer = imported(Path(datapath(name))), load_facebook_vectors(datapath(name))
    assert model.words.all() == peer.index_to_key
    for word in [*(word for word in peer.index_to_key if word != "</s>"), *UNKNOWN]:
        np.testing.assert_allclose(model.term(word).vector, peer[word], atol=1e-5)


def test_another_encoding_and_a_limit(imported):
    path = Path(datapath("cp852_fasttext.bin"))
    assert "který" in imported(path, encoding="cp852").words.all()
    np.testing.assert_array_equal(imported(path, limit=5).vectors, imported(path).vectors[:5])


@pytest.mark.parametrize("size", [50, 500, 50_000])
def test_a_cut_file_is_refused(imported, size):
    with pytest.raises(InputError, match="cut short"):
        imported(Path(datapath("lee_fasttext_new.bin")).read_bytes()[:size])


@needs_fasttext
@pytest.mark.parametrize("mode", ["skipgram", "supervised"])
def test_what_the_program_writes(imported, tmp_path, mode):
    (tmp_path / "text").write_text(
        "".join(f"__label__{n % 4} élan {line}\n" for n, line in enumerate(planted().splitlines()))
    )
    options = [
        "-input",
        tmp_path / "text",
        "-output",
        tmp_path / "model",
        "-dim",
        "8",
        "-bucket",
        "900",
        "-thread",
        "1",
    ]
    fasttext(mode, *options, "-minn", "2", "-maxn", "4")
    model = imported(tmp_path / "model.bin")
    words = [*model.words.all(), *UNKNOWN]
    np.testing.assert_allclose(
        [model.term(word).vector for word in words], fasttext_vectors(tmp_path / "model.bin", words), 1e-4, 1e-5
    )
    np.testing.assert_allclose(imported(tmp_path / "model.vec").vectors, model.vectors, 1e-4, 1e-5)
    if mode == "supervised":
        assert model.info["left_out"]["labels"]["count"] == 4
        fasttext("quantize", *options)
        with pytest.raises(InputError, match="quantised"):
            imported(tmp_path / "model.ftz")
