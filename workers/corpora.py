"""The corpora that a job names."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nearword.corpus.stored import Corpus
from nearword.text import phrases
from workers.run import Run


def open_corpora(run: Run) -> list[Corpus]:
    named = run.job.request["corpus"]
    return [Corpus(run.input("corpus", each)) for each in ([named] if isinstance(named, str) else named)]


def lineage(run: Run, corpora: Sequence[Corpus]) -> dict[str, Any]:
    return {"corpus": run.job.request["corpus"], "corpus_hash": "+".join(each.info["hash"] for each in corpora)}


def spell_stop_words(given: dict[str, Any], corpus: Corpus) -> None:
    if isinstance(given.get("stop_words"), list):
        given["stop_words"] = [corpus.tokenizer.normalize(word) for word in given["stop_words"]]


def copy_phrases(corpus: Corpus, folder: Path) -> None:
    """A model joins the words of a query as its corpus did."""
    if corpus.info.get("phrases"):
        shutil.copyfile(corpus.folder / phrases.FILE, folder / phrases.FILE)
