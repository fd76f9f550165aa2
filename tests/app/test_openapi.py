import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from nearword_client import Client
from tests.servers import running
from tests.texts import planted

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# The examples' own names and words exist, so that generated requests get past the first 404.
TEXT = planted(groups=[["frog", "toad", "pond", "piano"], ["man", "king", "woman", "cup", "of", "hot"]])


def test_schemathesis_finds_no_500_and_no_answer_outside_the_schema(tmp_path):
    with running(tmp_path / "data", "--processes", "1") as server, Client(server.url, trust_env=False) as client:
        client.train("fasttext", client.upload(TEXT.encode(), "wiki"), "wiki", dim=2, buckets=100)
        client.set_alias("wiki", "kept", 1)
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.json",
            "--checks",
            CHECKS,
        ]
        command += [
            "--max-examples",
            "10",
            "--seed",
            "1",
            "--phases",
            "examples,fuzzing",
            "--generation-database",
            "none",
        ]
        command += ["--request-timeout", "120"]
        command += [] if find_spec("torch") else ["--exclude-name", "POST /v1/encoders"]  # which then answers 501
        # First the model that exists is asked, and then whatever name is generated.
        for settings in ('[parameters]\n"path.model" = "wiki@kept"\n', ""):
            (tmp_path / "schemathesis.toml").write_text(settings)
            only = ["--include-path-regex", r"\{model\}"] if settings else []
            result = subprocess.run([*command, *only], cwd=tmp_path, capture_output=True, text=True)
            assert result.returncode == 0, "\n".join(line[:300] for line in result.stdout.splitlines())
