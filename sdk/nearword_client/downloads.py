"""Streaming an answer into a file."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import httpx

from nearword_client import bars
from nearword_client.steps import Call, Exchange, Steps


def download(exchange: Exchange, call: Call, target: Path, progress: bool | None) -> Steps[httpx.Response]:
    """`target` changes only once the whole file has arrived."""
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file, bars.byte_bar("downloading", None, progress) as bar:

            def write(block: bytes) -> None:
                bar.update(file.write(block))

            def begin(response: httpx.Response) -> Callable[[bytes], None]:
                file.seek(0)
                file.truncate()
                bar.reset(int(response.headers.get("content-length", 0)) or None)
                return write

            response = yield from exchange.send(replace(call, sink=begin))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return response
