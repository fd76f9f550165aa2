"""What a job left out or changed, by reason: a count and a few examples."""

from collections.abc import Sequence
from typing import Any

_EXAMPLES = 20


class Notes:
    def __init__(self) -> None:
        self.by_reason: dict[str, dict[str, Any]] = {}

    def add(self, reason: str, examples: Sequence[str], count: int | None = None) -> None:
        if count := len(examples) if count is None else count:
            note = self.by_reason.setdefault(reason, {"count": 0, "examples": []})
            note["count"] += count
            note["examples"] += [example[:200] for example in examples[: _EXAMPLES - len(note["examples"])]]


def listed(names: Sequence[str], most: int = 30) -> str:
    """Names for a message."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(repr(name[:60]) for name in names[:most]) + more
