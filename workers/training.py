"""Running a trainer as part of a job."""

from nearword.train.algorithms import Plan
from nearword.train.trainer import Vectors, finish
from nearword.workspace import Workspace
from workers.run import Run


def run_trainer(run: Run, plan: Plan, workspace: Workspace) -> Vectors:
    # A later attempt may have other threads, and must still make the first one's choices.
    run.store.queue.record(run.attempt, resolved=plan.params)
    return finish(plan.train(workspace), run.report)
