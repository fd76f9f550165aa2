"""Searches for the questions that arrive in one turn of the event loop together.

A search is bound by the speed of memory, and a batch reads the index once. Nothing waits for company: a lone
question is answered at once.
"""

import asyncio

from nearword.model.stored import Model
from nearword.search.neighbors import Found, Question, Search

_waiting: dict[tuple[Model, int], list[tuple[Question, asyncio.Future[Found]]]] = {}


def _answer(model: Model, k: int) -> None:
    group = [(question, answer) for question, answer in _waiting.pop((model, k)) if not answer.cancelled()]
    try:
        results = Search(model.space, model.index, k, "cosine").nearest([question for question, _ in group])
    except Exception as error:
        for _, answer in group:
            answer.set_exception(error)
    else:
        for (_, answer), found in zip(group, results, strict=True):
            answer.set_result(found)


def gather(model: Model, question: Question, k: int) -> asyncio.Future[Found]:
    """The nearest by the cosine, through the model's index."""
    loop, group = asyncio.get_running_loop(), _waiting.setdefault((model, k), [])
    if not group:
        loop.call_soon(_answer, model, k)
    group.append((question, answer := loop.create_future()))
    return answer
