import pytest
from typer.testing import CliRunner

from app.cli.main import cli


@pytest.fixture
def nearword(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        result = CliRunner().invoke(cli, line.split(), env={"NEARWORD_URL": server.url, "NO_PROXY": "*"})
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return run
