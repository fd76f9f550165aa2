"""The short way from a request to a query function and back.

FastAPI reads these routes' signatures for the OpenAPI document as usual. At run time its general solver
of dependencies would cost several times the query itself, so this class validates and serialises directly.
"""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any, get_origin, get_type_hints

import orjson
from fastapi import Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool

from app.problems import problem
from app.services import ReferencePath, Services, Shared
from nearword.errors import UnknownWordError
from nearword.model.spelling import close_spellings
from nearword.model.stored import Model
from nearword_client.schemas.common import Reference

_REFERENCE = TypeAdapter(Reference)
# About a millisecond of work, each.
_QUICK_CELLS, _QUICK_INDEXED_WORDS, _QUICK_BYTES = 4_000_000, 500_000, 50_000


async def _open(model: ReferencePath, services: Shared) -> Model:
    return (await services.models.get(model)).value


OpenModel = Annotated[Model, Depends(_open)]


def _is_quick(model: Model, query: BaseModel) -> bool:
    """Whether a GET is over sooner than another thread could take it. The rest must not hold up the loop."""
    fields = query.__dict__
    if model.is_sparse or "text" in fields:
        return False
    if "k" not in fields:
        return len(fields.get("word", "")) <= 100 and "limit" not in fields
    is_indexed = model.index is not None and fields.get("metric") == "cosine" and not fields["exact"]
    is_small = len(model.words) <= _QUICK_INDEXED_WORDS if is_indexed else model.vectors.size <= _QUICK_CELLS
    return bool(fields["k"] <= 100 and is_small)


def unknown_word(reference: str, model: Model, word: str) -> dict[str, Any]:
    near = close_spellings(model, word)
    hint = f" Close spellings: {', '.join(map(repr, near))}." if near else ""
    return {"detail": f"{word!r} is not in {reference}.{hint}", "word": word, "suggestions": near}


def _validated(validate: Callable[[Any], Any], value: object, *place: str) -> Any:
    try:
        return validate(value)
    except ValidationError as error:
        raise RequestValidationError([each | {"loc": (*place, *each["loc"])} for each in error.errors()]) from None


def json_answer(reference: str, content: dict[str, Any]) -> Response:
    body = orjson.dumps({"model": reference} | content, option=orjson.OPT_SERIALIZE_NUMPY)
    return Response(body, media_type="application/json")


class QueryRoute(APIRoute):
    """For a plain function of `model`, `query` and perhaps `services`. To a dict that it returns, `model` is added.

    The function may have a coroutine function `gathered`, which then takes its quick queries to an indexed model.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        hints, endpoint = get_type_hints(self.endpoint), self.endpoint
        schema, wants_services = hints["query"], "services" in hints
        gathered = getattr(endpoint, "gathered", None)
        lists = [name for name, field in schema.model_fields.items() if get_origin(field.annotation) is list]

        def respond(reference: str, model: Model, query: BaseModel, services: Services) -> Response:
            content = endpoint(model, query, services) if wants_services else endpoint(model, query)
            if isinstance(content, Response):
                content.headers["Nearword-Model"] = reference
                return content
            return json_answer(reference, content)

        async def handle(request: Request) -> Response:
            asked = _validated(_REFERENCE.validate_python, request.path_params["model"], "path", "model")
            if has_body := request.method == "POST":
                parse = partial(_validated, schema.model_validate_json, body := await request.body(), "body")
                query = parse() if len(body) < _QUICK_BYTES else await run_in_threadpool(parse)
            else:
                params = request.query_params
                fields = dict(params.items()) | {name: params.getlist(name) for name in lists if name in params}
                query = _validated(schema.model_validate, fields, "query")
            services = request.app.state.services
            reference, model = await services.models.get(asked)
            try:
                if not has_body and _is_quick(model, query):
                    if gathered and model.index:
                        return json_answer(reference, await gathered(model, query))
                    return respond(reference, model, query, services)
                return await run_in_threadpool(respond, reference, model, query, services)
            except UnknownWordError as error:
                return problem(404, **await run_in_threadpool(unknown_word, reference, model, error.word))

        return handle
