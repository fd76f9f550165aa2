"""Lists as `{items, next}`."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Protocol, TypeVar

from fastapi import Query

from nearword.words import Words
from nearword_client.schemas.common import Paging

PageQuery = Annotated[Paging, Query()]


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


T = TypeVar("T", bound=Numbered)


def newest_first(fetch: Callable[[int | None, int], Sequence[T]], paging: Paging) -> tuple[Sequence[T], str | None]:
    """A page of rows and the next cursor. Rows that are added meanwhile do not shift later pages."""
    rows = fetch(None if paging.cursor is None else int(paging.cursor), paging.limit + 1)
    return rows[: paging.limit], str(rows[paging.limit - 1].number) if len(rows) > paging.limit else None


def word_page(words: Words, counts: Callable[[int, int], Sequence[int | None]], paging: Paging) -> dict[str, Any]:
    start = int(paging.cursor or 0)
    stop = start + paging.limit
    pairs = zip(words.between(start, stop), counts(start, stop), strict=True)
    items = [{"word": word, "count": count} for word, count in pairs]
    return {"items": items, "next": str(stop) if stop < len(words) else None}
