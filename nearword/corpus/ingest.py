"""From uploaded files to a sealed corpus folder."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import xxhash

from nearword.corpus.decoding import decode
from nearword.corpus.prose import lines
from nearword.corpus.writer import Splitting, write_corpus
from nearword.errors import InputError
from nearword.folder import checksum, seal
from nearword.limits import Limits


def ingest(
    path: Path,
    folder: Path,
    splitting: Splitting,
    encoding: str | None,
    limits: Limits,
    report: Callable[[float], None],
) -> dict[str, Any]:
    def blocks() -> Iterator[bytes]:
        with path.open("rb") as file:
            if file.peek().startswith((b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
                raise InputError("The upload is a PDF or an image, not text.")
            while block := file.read(1 << 20):
                report(file.tell() / path.stat().st_size)
                yield block

    info = write_corpus(folder, lines(decode(blocks(), encoding, "the upload")), splitting, limits)
    content = checksum(folder / "words.txt") + checksum(folder / "tokens.i32")
    info |= {"tokenizer": asdict(splitting.tokenizer), "hash": xxhash.xxh3_128_hexdigest(content.encode())}
    seal(folder, info)
    return info
