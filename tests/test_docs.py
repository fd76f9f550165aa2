"""The manual's examples run as they are written, on small files with the names that they use."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest

from nearword_client import Client
from tests.packing import zipped
from tests.servers import ROOT, environment, running
from tests.texts import planted

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]
# These install, serve, download, time, or need a file that only gensim writes.
NOT_RUN = re.compile(r"pip install|nearword serve|docker|python -m benchmarks|nearword backup|SaveLoad")
GROUPS = [
    ["king", "queen", "man", "woman", "power", "he", "she"],
    ["frog", "toad", "pond", "bank", "pandas", "sat"],
    ["nurse", "engineer", "poor", "rich"],
]
TEXT = planted(300, groups=GROUPS) + "".join(f"a{n} b{n} {'New York' * (n < 12)} c{n}\n" for n in range(200))
PAIRS = "word1,word2,score\nking,queen,9\nfrog,toad,8\nking,frog,1\nman,pond,2\n"
FILES = {
    **dict.fromkeys(["books.txt", "books/a.txt"], TEXT),
    **{f"plays/{name}.txt": planted(40, groups=GROUPS[n:]) for n, name in enumerate(["lear", "twelfth_night", "lll"])},
    "news.txt": planted(300, groups=GROUPS, seed=1) + "king tweet queen\n" * 9,
    "pairs.csv": PAIRS,
    "orders.csv": "basket,sku,time\n1,a,2\n1,b,1\n",
    "citations.txt": "1 2\n2 3\n",
    "reviews.csv.gz": gzip.compress(b"title,body\nFine,A fine film\n"),
    "cc.en.300.bin.gz": gzip.compress(b"oak 1 2\nelm 3 4\n"),
    "glove.6B.zip": zipped({"glove.6B.50d.txt": "oak 1\n", "glove.6B.300d.txt": "oak 1 2\nelm 3 4\n"}),
}


def examples(page):
    blocks = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    return [(kind, re.sub("nearword datasets fetch.*", "", code)) for kind, code in blocks if not NOT_RUN.search(code)]


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    for name, content in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with running(folder / "data", "--processes", "1") as server, Client(server.url, trust_env=False) as client:
        for name in ("books", "wiki"):
            client.train("skipgram", client.upload(TEXT.encode(), name), name)
        for _ in range(3):
            client.import_model(b"SKU-1 1 0\nSKU-2 1 1\n", "shop")
        client.set_alias("shop", "live", 2)
        client.upload_dataset(PAIRS.encode(), "simlex999")
        client.upload_dataset(b"man king woman queen\n", "questions-words")
        yield server.url, folder


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
def test_examples_run(page, manual):
    if "lexicons" in page and not Path("/usr/share/wordnet").exists():
        pytest.skip("WordNet is not installed")
    url, folder = manual
    beginnings = {
        "sh": f'nearword() {{ "{sys.executable}" -P -m app "$@"; }}; curl() {{ command curl --fail-with-body "$@"; }}',
        "python": "from nearword_client import Client; client = Client(); model = client.model('wiki')",
    }
    for kind, code in examples(page):
        script = f"{beginnings[kind]}\n{code.replace('http://127.0.0.1:8000', url)}"
        command = ["bash", "-ec", script] if kind == "sh" else [sys.executable, "-c", script]
        own = environment(url=url) | {"NO_PROXY": "*", "no_proxy": "*"}
        result = subprocess.run(command, cwd=folder, env=own, capture_output=True, text=True)
        assert result.returncode == 0, code + result.stdout + result.stderr


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", (ROOT / page).read_text())
    assert [link for link in links if not ((ROOT / page).parent / link).exists()] == []
