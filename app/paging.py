"""Lists as `{items, next}`."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Annotated, Any, Protocol

from fastapi import Query

from nearword.arrays import Array
from nearword.text.tokenizer import Tokenizer
from nearword.words import Words
from nearword_client.schemas.common import Paging, WordsQuery

PageQuery = Annotated[Paging, Query()]


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


def newest_first[T: Numbered](
    fetch: Callable[[int | None, int], Sequence[T]], paging: Paging
) -> tuple[Sequence[T], str | None]:
    """A page of rows and the next cursor. Rows that are added meanwhile do not shift later pages."""
    rows = fetch(None if paging.cursor is None else int(paging.cursor), paging.limit + 1)
    return rows[: paging.limit], str(rows[paging.limit - 1].number) if len(rows) > paging.limit else None


def word_page(words: Words, counts: Array | None, tokenizer: Tokenizer, query: WordsQuery) -> dict[str, Any]:
    """The prefix counts as written, or if no word has it, as the tokeniser would spell it."""
    start, prefix = int(query.cursor or 0), query.prefix
    if next(words.starting_with(prefix), None) is None:
        prefix = tokenizer.normalize(prefix)
    found = list(islice(words.starting_with(prefix, start) if prefix else range(start, len(words)), query.limit + 1))
    rows = found[: query.limit]
    numbers = [None] * len(rows) if counts is None else counts[rows].tolist()
    items = [{"word": word, "count": count} for word, count in zip(words.take(rows), numbers, strict=True)]
    return {"items": items, "next": str(found[-1]) if len(found) > query.limit else None}
