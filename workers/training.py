"""Running a trainer as part of a job: within the worker's room, and with checkpoints."""

from nearword.errors import InputError
from nearword.train.algorithms import Plan
from nearword.train.trainer import Progress, Vectors, finish
from nearword.workspace import Workspace
from store.workers import Needs
from workers.checkpoints import Checkpoints
from workers.run import Run

_TOKENS_PER_CORE = 1_000_000  # with fewer, a trainer that has no replicas is mostly serial


def _size(count: int) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:,.1f} MB"


def _needs(run: Run, plan: Plan, threads: int) -> Needs:
    memory, most = plan.memory(), run.store.workers.most_memory()
    if run.job.worker and memory.bytes > most:
        raise InputError(
            f"The job needs about {_size(memory.bytes)} of memory, and the largest worker has {_size(most)} for jobs."
            f" {memory.advice}"
        )
    busy = plan.params.get("replicas") or 1 + len(plan.text.tokens) // _TOKENS_PER_CORE
    return Needs(min(threads, busy), memory.bytes)


def run_trainer(run: Run, plan: Plan, workspace: Workspace) -> Vectors:
    # A later attempt may have other threads, and must still make the first one's choices.
    run.store.attempts.reserve(run.attempt, _needs(run, plan, workspace.threads), resolved=plan.params)
    checkpoints = Checkpoints(run, plan.params)

    def after_round(progress: Progress) -> None:
        checkpoints.offer(progress)
        run.report(progress)

    return finish(plan.train(workspace, checkpoints.load()), after_round)
