import subprocess
import sys

import pytest

from tests.servers import environment

pytest.importorskip("atheris")


@pytest.mark.parametrize(
    ("target", "runs"),
    [
        *[(name, 1500) for name in ("prose", "archives", "csv", "json", "text-vectors", "binary-vectors", "fasttext")],
        *[(name, 200) for name in ("events", "parquet", "nearword")],
        ("dataset", 1000),
    ],
)
def test_a_parser_gives_only_clear_refusals(target, runs, tmp_path):
    command = [sys.executable, "-m", "tests.fuzzing", target, f"-runs={runs}"]
    result = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-1000:]
