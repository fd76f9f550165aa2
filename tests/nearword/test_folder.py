import pytest

from nearword.errors import DamagedError
from nearword.folder import seal, verify


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text("oak")
    seal(tmp_path, {"dim": 3})
    return tmp_path


def test_a_sealed_folder_gives_back_its_info(folder):
    assert verify(folder)["info"] == {"dim": 3}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "a.txt").write_text("elm"), "a.txt does not match"),
        (lambda folder: (folder / "a.txt").unlink(), "a.txt is missing"),
        (lambda folder: (folder / "manifest.json").write_text("{}"), "manifest.json is missing or altered"),
    ],
)
def test_damage_is_named(folder, damage, cause):
    damage(folder)
    with pytest.raises(DamagedError, match=cause):
        verify(folder)
