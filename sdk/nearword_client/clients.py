"""The two ways to carry out an operation's steps: blocking, and with asyncio."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import aclosing, closing
from typing import Any, Self

import httpx

from nearword_client.batches import Floats
from nearword_client.change import ChangeOperations
from nearword_client.corpora import CorpusOperations
from nearword_client.encoders import EncoderOperations
from nearword_client.evaluation import EvaluationOperations
from nearword_client.inspecting import Inspecting
from nearword_client.lexicons import LexiconOperations
from nearword_client.projections import Projecting
from nearword_client.server import ServerOperations
from nearword_client.steps import Call, Exchange, Pause, Steps
from nearword_client.word_sets import WordSetOperations


class ModelHandle(Inspecting, Projecting):
    def _run[T](self, steps: Steps[T]) -> T:
        client: Client = self._client
        return client._run(steps)

    def __getitem__(self, words: str | Sequence[str]) -> Floats:
        """A word's vector, or a row for each of several words."""
        rows = self.vectors(words)
        return rows[0, :] if isinstance(words, str) else rows

    def __contains__(self, word: object) -> bool:
        """Whether `model[word]` has an answer, which with subwords an unknown word may."""
        return isinstance(word, str) and 0 < len(word) <= 1024 and self.lookup(word)[0].source != "missing"

    def __iter__(self) -> Iterator[str]:
        return (each.word for each in self.words(None))


class AsyncModelHandle(Inspecting, Projecting):
    async def _run_async[T](self, steps: Steps[T]) -> T:
        client: AsyncClient = self._client
        return await client._run_async(steps)


class _Client[H](
    ServerOperations,
    CorpusOperations,
    WordSetOperations,
    LexiconOperations,
    EncoderOperations,
    EvaluationOperations,
    ChangeOperations[H],
):
    _open: Any

    def __init__(
        self,
        url: str | None = None,
        api_key: str | None = None,
        *,
        timeout: float = 300,
        retries: int = 4,
        **options: Any,
    ) -> None:
        """`url` and `api_key` default to NEARWORD_URL and NEARWORD_API_KEY. `options` go to httpx."""
        url = url or os.environ.get("NEARWORD_URL") or "http://127.0.0.1:8000"
        self._http = self._open(base_url=url, timeout=httpx.Timeout(timeout, connect=min(timeout, 5)), **options)
        if key := api_key or os.environ.get("NEARWORD_API_KEY"):
            self._http.headers["Authorization"] = f"Bearer {key}"
        self._exchange = Exchange(str(self._http.base_url.copy_with(userinfo=b"")), retries)

    def _request(self, call: Call, content: object) -> httpx.Request:
        params = {name: value for name, value in call.params.items() if value is not None}
        request: httpx.Request = self._http.build_request(
            call.method, call.path, params=params, json=call.json, headers=call.headers, content=content
        )
        return request


class Client(_Client[ModelHandle]):
    _open, _handle = httpx.Client, ModelHandle

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def _perform(self, step: Call | Pause) -> httpx.Response | None:
        if isinstance(step, Pause):
            time.sleep(step.seconds)
            return None
        response: httpx.Response = self._http.send(self._request(step, step.body and step.body()), stream=True)
        with closing(response):
            if step.sink and response.is_success:
                take = step.sink(response)
                for block in response.iter_bytes():
                    take(block)
            else:
                response.read()
        return response

    def _run[T](self, steps: Steps[T]) -> T:
        with closing(steps):
            try:
                step = next(steps)
                while True:
                    try:
                        outcome = self._perform(step)
                    except httpx.RequestError as error:
                        step = steps.throw(error)
                    else:
                        step = steps.send(outcome)
            except StopIteration as stop:
                result: T = stop.value
                return result


async def _off_thread(blocks: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (block := await asyncio.to_thread(next, blocks, None)) is not None:
        yield block


class AsyncClient(_Client[AsyncModelHandle]):
    _open, _handle = httpx.AsyncClient, AsyncModelHandle

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _perform(self, step: Call | Pause) -> httpx.Response | None:
        if isinstance(step, Pause):
            await asyncio.sleep(step.seconds)
            return None
        request = self._request(step, step.body and _off_thread(step.body()))
        response: httpx.Response = await self._http.send(request, stream=True)
        async with aclosing(response):
            if step.sink and response.is_success:
                take = step.sink(response)
                async for block in response.aiter_bytes():
                    take(block)
            else:
                await response.aread()
        return response

    async def _run_async[T](self, steps: Steps[T]) -> T:
        with closing(steps):
            try:
                step = next(steps)
                while True:
                    try:
                        outcome = await self._perform(step)
                    except httpx.RequestError as error:
                        step = steps.throw(error)
                    else:
                        step = steps.send(outcome)
            except StopIteration as stop:
                result: T = stop.value
                return result
