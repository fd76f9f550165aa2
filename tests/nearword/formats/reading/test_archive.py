import io
import tarfile

import numpy as np
import pytest

from nearword.errors import InputError
from nearword.folder import seal
from tests.packing import tarred


def test_a_version_moves_whole(trained, exported, imported):
    moved = imported(exported(trained, "nearword"))
    assert moved.info == trained.info | {"corpus": None, "parent": None}
    for path in trained.folder.iterdir():
        assert path.name == "manifest.json" or path.read_bytes() == (moved.folder / path.name).read_bytes()


@pytest.mark.parametrize(
    ("name", "array", "resealed", "cause"),
    [
        ("counts", np.ones(24, np.int64), False, "counts.npy does not match"),
        ("outputs", np.ones((3, 12), np.float32), True, "another size"),
        ("counts", np.array([{}] * 24), True, "Cannot read"),
        ("buckets", np.zeros(3, np.int32), True, "another size"),
    ],
)
def test_an_altered_archive_is_refused(trained, exported, imported, tmp_path, name, array, resealed, cause):
    with tarfile.open(fileobj=io.BytesIO(exported(trained, "nearword").read_bytes())) as archive:
        archive.extractall(tmp_path, filter="data")
    np.save(tmp_path / f"{name}.npy", array)
    if resealed:
        seal(tmp_path, trained.info)
    with pytest.raises(InputError, match=cause):
        imported(tarred({path.name: path.read_bytes() for path in tmp_path.iterdir()}))
