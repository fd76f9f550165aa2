"""Commands that talk to a server: their common options, options taken from a schema, and exit codes."""

import inspect
import json
import warnings
from collections.abc import Callable, Collection
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import typer
from pydantic import BaseModel

from app.cli.output import fail, warn
from nearword_client import (
    Client,
    ConflictError,
    DeniedError,
    InvalidError,
    JobError,
    NearwordError,
    NotFoundError,
    UnreachableError,
)

_EXIT_CODES = {InvalidError: 2, NotFoundError: 3, ConflictError: 4, DeniedError: 5, UnreachableError: 6}
Command = Callable[..., None]


class Call(NamedTuple):
    client: Client
    as_json: bool
    options: dict[str, dict[str, Any]]  # by group: those that were given


def _simple(kind: Any) -> Any:
    """The type that the command line parses. The server checks the rest."""
    if get_origin(kind) in (Union, UnionType) and {int} < set(map(_simple, get_args(kind))) - {dict}:
        return dict  # a number or something else
    if get_origin(kind) in (Annotated, Union, UnionType):
        return _simple(next(member for member in get_args(kind) if member is not NoneType))
    if get_origin(kind) is list:
        return list[str]
    return kind if get_origin(kind) is Literal or kind in (bool, int, float, str) else dict


def _parameter(name: str, kind: Any, default: Any, *flags: str, **details: Any) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(*flags, **details)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        if text.isalpha():  # a keyword, such as --window line
            return text
        raise typer.BadParameter(f"it is not JSON: {error}") from None


def _exit_code(error: Exception) -> int:
    if isinstance(error, JobError) and error.job.error and error.job.error.status == 422:
        return 2
    return next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), 1)


def client_command(*skipped: str, **groups: Collection[type[BaseModel]]) -> Callable[[Command], Command]:
    """The command takes a `Call` first. Each group's schemas lend it their fields as options."""

    def decorate(command: Command) -> Command:
        own = list(inspect.signature(command).parameters.values())[1:]
        taken, group_of, added = {"wait", "filename", *skipped, *(each.name for each in own)}, {}, []
        for group, schemas in groups.items():
            for name, field in (item for schema in schemas for item in schema.model_fields.items()):
                if name not in taken and name not in group_of:
                    group_of[name], kind = group, _simple(field.annotation)
                    details: dict[str, Any] = {"help": field.description, "rich_help_panel": group.title()}
                    details |= {"parser": _from_json, "metavar": "VALUE"} if kind is dict else {}
                    added.append(_parameter(name, (str if kind is dict else kind) | None, None, **details))
        added.append(_parameter("url", str | None, None, envvar="NEARWORD_URL", help="The server."))
        added.append(_parameter("as_json", bool, False, "--json", help="Print JSON."))

        def run(url: str | None, as_json: bool, **values: Any) -> None:
            options: dict[str, dict[str, Any]] = {group: {} for group in groups}
            for name, group in group_of.items():
                if (value := values.pop(name)) not in (None, []):
                    options[group][name] = value
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            try:
                with Client(url, retries=2) as client:
                    command(Call(client, as_json, options), **values)
            except NearwordError as error:
                fail(str(error), _exit_code(error))
            except BrokenPipeError:
                raise
            except OSError as error:
                fail(f"{error.filename}: {error.strerror}", 2)

        run.__name__, run.__doc__ = command.__name__, command.__doc__
        run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in [*own, *added]}
        return run

    return decorate
