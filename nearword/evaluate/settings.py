"""Which settings bear on a task's score. Scores with the same settings can be compared."""

import json
from collections.abc import Mapping
from typing import Any

_OF_WORDS = {
    "word-similarity": ("most_frequent", "ignore_case", "compose"),
    "analogy": ("most_frequent", "ignore_case"),
}


def is_about_words(task: str) -> bool:
    return task in _OF_WORDS


def settings_of(task: str, given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: given[name] for name in _OF_WORDS.get(task, ("method",))}


def settings_key(task: str, given: Mapping[str, Any]) -> str:
    return json.dumps(settings_of(task, given), sort_keys=True)
