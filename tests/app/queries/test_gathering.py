import asyncio

import numpy as np

from app.queries.gathering import gather
from nearword.search.neighbors import Question
from tests.texts import model_of


def test_each_of_a_turns_questions_gets_its_own_answer(tmp_path):
    angles = np.array([0, 0.1, 2, 2.1])
    model = model_of(tmp_path, list("abcd"), np.stack([np.cos(angles), np.sin(angles)], 1))

    async def ask():
        asked = [(0, 1), (1, 1), (2, 1), (3, 2)]
        answers = [gather(model, Question([model.vectors[row]], [1], [row]), k) for row, k in asked]
        answers.pop(1).cancel()
        return [found.rows for found in await asyncio.gather(*answers)]

    assert asyncio.run(ask()) == [[1], [3], [2, 1]]
