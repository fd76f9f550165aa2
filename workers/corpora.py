"""The corpora that a job names."""

from collections.abc import Sequence
from typing import Any

from nearword.corpus.stored import Corpus
from workers.run import Run


def open_corpora(run: Run) -> list[Corpus]:
    named = run.job.request["corpus"]
    return [Corpus(run.input("corpus", each)) for each in ([named] if isinstance(named, str) else named)]


def lineage(run: Run, corpora: Sequence[Corpus]) -> dict[str, Any]:
    return {"corpus": run.job.request["corpus"], "corpus_hash": "+".join(each.info["hash"] for each in corpora)}
