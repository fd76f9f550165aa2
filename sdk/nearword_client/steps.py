"""Operations without I/O. Each is a generator that yields calls and pauses; a client carries them out."""

import functools
import random
import uuid
from collections.abc import Callable, Coroutine, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Concatenate, Protocol, overload
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from nearword_client.errors import UnreachableError, error_for
from nearword_client.schemas.common import Page, Problem

_TRY_AGAIN = (429, 502, 503, 504)


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    params: Mapping[str, Any] = field(default_factory=dict)
    json: Any = None
    headers: Mapping[str, str] = field(default_factory=dict)
    body: Callable[[], Iterator[bytes]] | None = None  # asked anew for each try
    sink: Callable[[httpx.Response], Callable[[bytes], object]] | None = None  # takes a good answer as it comes


@dataclass(frozen=True)
class Pause:
    seconds: float


type Steps[T] = Generator[Call | Pause, Any, T]


def path(*parts: object) -> str:
    return "/v1/" + "/".join(quote(str(part), safe="@").replace(".", "%2E") for part in parts)


def once() -> dict[str, str]:
    """The header with which a repeated request finds the job of the first."""
    return {"Idempotency-Key": uuid.uuid4().hex}


def _problem(response: httpx.Response) -> Problem:
    try:
        return Problem.model_validate_json(response.content)
    except ValidationError:  # a proxy's own error page
        detail = f"The server answered {response.status_code}: {response.text[:200]}"
        return Problem(title=response.reason_phrase, status=response.status_code, detail=detail)


class Blocking(Protocol):
    def _run[T](self, steps: Steps[T]) -> T: ...


class Awaiting(Protocol):
    async def _run_async[T](self, steps: Steps[T]) -> T: ...


class operation[**P, T]:  # noqa: N801
    """Makes a generator method a plain method of a blocking client, and a coroutine of an async one."""

    def __init__(self, steps: Callable[Concatenate[Any, P], Steps[T]]) -> None:
        self._steps = steps

    @overload
    def __get__(self, instance: None, owner: type) -> Callable[Concatenate[Any, P], Steps[T]]: ...
    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, instance: Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, instance: Any, owner: type) -> Any:
        if instance is None:
            return self._steps
        run = getattr(instance, "_run", None) or instance._run_async
        steps = self._steps.__get__(instance)
        return functools.wraps(steps)(lambda *args, **options: run(steps(*args, **options)))


@dataclass(frozen=True)
class Exchange:
    """How a call becomes an answer or an exception."""

    url: str
    retries: int

    def send(self, call: Call) -> Steps[httpx.Response]:
        """Every call is safe to repeat: one that starts a job carries the header from `once`."""
        tries = 0
        while True:
            try:
                response: httpx.Response = yield call
            except httpx.RequestError as error:
                if tries == self.retries:
                    message = (
                        f"No answer from {self.url} ({error or type(error).__name__}). Is `nearword serve` running?"
                    )
                    raise UnreachableError(message) from error
            else:
                # An earlier try may have deleted the thing, and only lost its answer.
                if response.is_success or (tries and call.method == "DELETE" and response.status_code == 404):
                    return response
                if tries == self.retries or response.status_code not in _TRY_AGAIN:
                    raise error_for(_problem(response))
            yield Pause(0.2 * 2**tries * random.uniform(0.5, 1.5))
            tries += 1

    def ask[M: BaseModel](self, schema: type[M], call: Call) -> Steps[M]:
        return schema.model_validate_json((yield from self.send(call)).content)

    def collect[M: BaseModel](
        self, schema: type[M], where: str, limit: int | None = None, **params: Any
    ) -> Steps[list[M]]:
        """The first `limit` items of a list, or all of them."""
        items: list[M] = []
        cursor = None
        while limit is None or len(items) < limit:
            size = 10_000 if limit is None else min(limit - len(items), 10_000)
            call = Call("GET", where, params | {"limit": size, "cursor": cursor})
            page = yield from self.ask(Page[schema], call)  # type: ignore[valid-type]
            items += page.items
            if (cursor := page.next) is None:
                break
        return items
