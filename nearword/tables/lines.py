"""The lines of a decoded text."""

import io
from collections.abc import Iterable, Iterator

from nearword.limits import Limits


class Lines:
    def __init__(self, blocks: Iterable[bytes], label: str, limits: Limits) -> None:
        self._blocks, self.label, self.limits = blocks, label, limits
        self.blocks_read = 0  # a reader ends a batch when this changes, which bounds the batch's size

    def __iter__(self) -> Iterator[str]:
        pending = bytearray()
        for block in self._blocks:
            pending += block
            self.limits.check(
                "max_record_bytes", len(pending) - len(block), f"A line of {self.label} has too many bytes"
            )
            if cut := pending.rfind(b"\n", len(pending) - len(block)) + 1:
                yield from io.StringIO(pending[:cut].decode())
                del pending[:cut]
                self.blocks_read += 1
        if pending:
            yield pending.decode()
