"""Everything that the client raises is a `NearwordError`."""

from nearword_client.schemas.common import Problem
from nearword_client.schemas.jobs import Job


class NearwordError(Exception):
    pass


class UnreachableError(NearwordError):
    """No answer came, even after retries."""


class WaitTimeoutError(NearwordError, TimeoutError):
    """The wait ended, but the job goes on."""

    def __init__(self, job: Job) -> None:
        super().__init__(f"Job {job.id} is still {job.state}.")
        self.job = job


class JobError(NearwordError):
    """A job failed or was cancelled."""

    def __init__(self, job: Job) -> None:
        super().__init__(job.error.detail if job.error else f"Job {job.id} was {job.state}.")
        self.job = job


class ApiError(NearwordError):
    """The server answered with a problem."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.problem = problem

    def __str__(self) -> str:
        return self.problem.detail


class InvalidError(ApiError):
    """The request is malformed or past a limit."""


class DeniedError(ApiError):
    pass


class NotFoundError(ApiError):
    pass


class UnknownWordError(NotFoundError, KeyError):
    """`problem.suggestions` has close spellings. It is a KeyError, as gensim's is."""


class ConflictError(ApiError):
    pass


_BY_STATUS = {
    400: InvalidError,
    401: DeniedError,
    403: DeniedError,
    404: NotFoundError,
    409: ConflictError,
    413: InvalidError,
    422: InvalidError,
}


def error_for(problem: Problem) -> ApiError:
    return (UnknownWordError if problem.word is not None else _BY_STATUS.get(problem.status, ApiError))(problem)
