import json
import subprocess
import sys

import pytest

from tests.servers import COMMAND, environment
from tests.texts import GROUPS, planted


def test_from_a_folder_to_answers_and_back_to_a_file(nearword, tmp_path):
    (tmp_path / "notes/.git").mkdir(parents=True)
    for name, text in {"1.txt": planted(), "2.txt": "other words", ".git/config": "secret"}.items():
        (tmp_path / "notes" / name).write_text(text)
    assert nearword(r"upload notes --name-pattern (?P<n>\d)") == "notes@1: 2 documents, 3,202 tokens, 22 words\n"
    assert nearword('train notes@1 --model cli --dim 8 --filter {"n":1}') == "cli@1: skipgram, 20 words x 8\n"
    assert {line.split("\t")[0] for line in nearword("neighbors cli oak -k 4").splitlines()} == set(GROUPS[0][1:])
    assert nearword("neighbors cli oak elm --minus red --allow cat").split()[0] == "cat"
    assert json.loads(nearword("analogy cli red oak blue --json"))["neighbors"][0]["word"] in GROUPS[0]
    assert nearword("similarity cli oak oak") == "1.0000\n"
    nearword("export cli a.vec --limit 5")
    assert json.loads(nearword("import a.vec --name cli --json"))["vocabulary"] == 5
    nearword("models alias cli live 1")
    assert nearword("models versions cli").splitlines()[1] == "cli@1\tskipgram\t20\t8\tnotes@1\tlive"
    assert "notes@1" in nearword("corpora") and "cli@2" in nearword("models")
    job = nearword("train notes/1.txt --model cli --no-wait").strip()
    assert json.loads(nearword(f"jobs wait {job} --json"))["result"]["model"] == "cli@3"
    assert nearword("jobs --limit 1").split()[:4] == [job, "train", "cli", "succeeded"]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("neighbors groups bleu", 3, "Close spellings: 'blue'"),
        ("models show absent", 3, "no model named"),
        ("train groups --model a --x-max 3", 2, "not a parameter of skipgram"),
        ("train groups --model a --min-count 9999", 2, "No word reaches"),
        ("train groups", 2, "--model NAME"),
        ("export groups nowhere/a.bin", 2, "folder does not exist"),
        ("models alias groups live 1 --expected 5", 4, "does not exist"),
    ],
)
def test_exit_codes(nearword, groups, line, status, cause):
    assert cause in nearword(line, status)


def test_a_word_cannot_steer_the_terminal(nearword, client):
    client.import_model(b"oak 1 0\n\x1b[2J[red] 1 1", "odd-words")
    assert nearword("neighbors odd-words oak") == "\\x1b[2J[red]\t0.7071\n"


def test_training_needs_no_server_and_gives_the_servers_bytes(groups, tmp_path):
    (tmp_path / "app").mkdir()  # the user's own package must not shadow ours
    (tmp_path / "app/__init__.py").write_text("raise SystemExit(9)")
    (tmp_path / "text.txt").write_text(planted())
    command = [*COMMAND, "train", "text.txt", "--out", "vectors.bin", "--dim", "16"]
    subprocess.run(command, cwd=tmp_path, env=environment(data_dir=tmp_path / "untouched"), check=True)
    assert (tmp_path / "vectors.bin").read_bytes() == groups.export(tmp_path / "served.bin").read_bytes()
    assert not (tmp_path / "untouched").exists()


def test_help_loads_neither_numba_nor_faiss():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], env=environment(), capture_output=True, text=True
    )
    assert "neighbors" in result.stdout
    assert "numba" not in result.stderr and "faiss" not in result.stderr


def test_the_commands_for_study(nearword, groups, tmp_path):
    nearword('train groups --model study --algorithm ppmi --window line --stop-words ["oak"]')
    nearword("train groups --model plays --algorithm tfidf --stop-words 0")
    (tmp_path / "list.txt").write_text("oak, red")
    for line, expected in {
        "concordance groups oak --limit 1": "\toak\t",
        "collocates groups oak --by count": "elm",
        "ratios groups oak red --probe blue": "blue\t0.0000",
        "phrases groups groups-joined --json": '"parent": "groups@1"',
        "matrix study --word elm --dimension red": "elm\t0",
        "explain study elm ash": "fir",
        "documents plays --text oak -k 1 --json": '"document"',
        "tokens groups Oak": "oak\tknown",
        "trace groups oak elm --negatives 1": "oak\telm\t1",
        "lexicons upload list.txt cli": "synonyms",
        "lexicons senses cli oak": "oak, red",
        "lexicons retrofit cli groups cli-fitted": "retrofitted",
    }.items():
        assert expected in nearword(line)
