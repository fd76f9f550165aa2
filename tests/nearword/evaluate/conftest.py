import pytest

from nearword.evaluate.columns import Choices
from nearword.evaluate.dataset import make_dataset
from nearword.evaluate.sheets import read_sheets
from nearword.files.unpacking import Unpacker, Upload
from nearword.limits import Limits
from nearword.notes import Notes
from nearword.tables.detection import Hints


@pytest.fixture
def read(tmp_path):
    """The dataset of one bare file, or of files by name."""

    def reading(files, **choices):
        uploads, notes = [], Notes()
        for n, (name, content) in enumerate((files if isinstance(files, dict) else {"": files}).items()):
            (tmp_path / f"upload{n}").write_bytes(content if isinstance(content, bytes) else content.encode())
            uploads.append(Upload(name, tmp_path / f"upload{n}"))
        sheets = read_sheets(Unpacker(uploads, None, Limits(), notes, tmp_path), Hints(), Limits(), notes)
        return make_dataset(sheets, Choices(**choices), notes)

    return reading
