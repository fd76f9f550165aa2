"""pydantic's validation errors as sentences."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from nearword_client.schemas.common import RULES

_MOST = 5
_MEMBER = re.compile(r"^(constrained-\w+|str|int|float|bool|Range|.*\[.*\])$")  # of a union, in an error's place


def _sentence(error: Mapping[str, Any]) -> str:
    place, *steps = error["loc"]
    context = error.get("ctx", {})
    names = [step for step in steps if isinstance(step, str) and not _MEMBER.search(step)]
    field = names[-1][:100] if names else place
    match error["type"]:
        case "model_attributes_type" | "model_type" if isinstance(error["input"], bytes):
            return "Send the body as JSON, with the header `Content-Type: application/json`"
        case "extra_forbidden":
            field = str(steps[-1])[:100]
            owner = steps[0] if len(steps) == 2 and place == "body" else "this request"
            return f"`{field}` is not a parameter of {owner}"
        case "missing":
            return f"`{field}` is required"
        case "union_tag_not_found":
            return f"`{context['discriminator'][1:-1]}` is required"
        case "union_tag_invalid":
            choices = context["expected_tags"]
            return f"`{context['discriminator'][1:-1]}` is {context['tag'][:100]!r}, and must be one of {choices}"
        case "string_pattern_mismatch" if context["pattern"] in RULES:
            return f"`{field}` is {error['input'][:100]!r}, but {RULES[context['pattern']]}"
        case "json_invalid":
            return f"The body is not JSON: {context['error']}"
    return f"`{field}`: {error['msg'].removeprefix('Value error, ')}"


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    return " ".join(dict.fromkeys(f"{_sentence(error).rstrip('.')}." for error in errors[:_MOST]))
