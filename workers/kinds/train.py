"""Train a model on a corpus."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from nearword import machine
from nearword.arrays import BREAK
from nearword.corpus.selection import select_documents
from nearword.model.trained import write_trained
from nearword.train.algorithms import ALGORITHMS, plan
from nearword.train.text import Source, take_census
from nearword.train.trainer import Progress, finish
from nearword.workspace import Workspace
from workers.cluster import open_workspace
from workers.corpora import copy_phrases, lineage, open_corpora, spell_stop_words
from workers.run import Run
from workers.scoring import score_folder
from workers.training import run_trainer


def run(run: Run) -> None:
    given = dict(run.job.request)
    algorithm, _, name = (given.pop(field) for field in ("algorithm", "corpus", "model"))
    conditions, datasets = given.pop("filter", None), given.pop("evaluate", None)
    limit = {"memory_limit": given.get("memory_limit")}
    with open_workspace(given.pop("threads", None) or machine.cores(), run.scratch) as workspace:
        run.report(Progress("preparing", 0))
        corpora = open_corpora(run)
        spell_stop_words(given, corpora[0])
        chosen = plan(algorithm, select_documents(corpora, conditions), (run.job.resolved or given) | limit, workspace)
        vectors = run_trainer(run, chosen, workspace)
        run.report(Progress("saving", 0))
        info = {
            "algorithm": algorithm,
            "params": chosen.params | ({"filter": conditions} if conditions else {}),
            "losses": list(vectors.losses),
            "tokenizer": corpora[0].info["tokenizer"],
        }
        copy_phrases(corpora[0], run.output)
        info = write_trained(run.output, chosen.text, vectors, info | lineage(run, corpora), workspace)
    del chosen, vectors
    run.publish("model", name, info, score_folder(run, run.output, datasets))


def rehearse(scratch: Path) -> Iterator[None]:
    tokens = np.tile(np.array([0, 1, 2, BREAK, 3, 4, 5, BREAK], np.int32), 50)
    tokens.flags.writeable = False  # as a mapped corpus is: Numba compiles for each
    source = Source(
        tokens, np.arange(0, len(tokens), 4), np.arange(4, len(tokens) + 1, 4), np.arange(6, dtype=np.int32)
    )
    census = take_census([source], "abcdef")
    with Workspace(1, scratch) as workspace:
        for algorithm in ALGORITHMS:
            yield
            finish(plan(algorithm, census, {}, workspace).train(workspace))
