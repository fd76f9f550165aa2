"""Scoring a model as part of a job."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from nearword.evaluate.dataset import open_dataset
from nearword.evaluate.scoring import score
from nearword.evaluate.settings import settings_key
from nearword.model.stored import Model
from nearword_client.schemas.evaluation import Scoring
from store.evaluations import Score
from workers.run import Run


def score_folder(
    run: Run, folder: Path, references: Sequence[str] | None, given: Mapping[str, Any] | None = None
) -> list[Score]:
    if not references:
        return []
    model, settings, scores = Model(folder), given or Scoring().model_dump(), list[Score]()
    with run.workspace() as workspace:
        for reference in dict.fromkeys(references):
            run.reporter("evaluating")(len(scores) / len(references))
            dataset = open_dataset(run.input("dataset", reference))
            outcomes, report = score(model, dataset, settings, workspace)
            scores.append(Score(reference, settings_key(dataset.task, settings), report, outcomes.to_bytes()))
    return scores
