"""Commands for API keys. They work on the data itself, so they need no key."""

import time
from datetime import UTC, datetime
from typing import Annotated

import typer

from app.cli.output import print_json, print_table, warn
from app.cli.serve import DataDir, local_store
from store.access import Scope

keys = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _settle() -> None:
    """Wait until every process of a running server knows of the change."""
    from app.cache import FRESH_SECONDS

    time.sleep(FRESH_SECONDS)


def _day(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


@keys.command()
def create(
    name: Annotated[str, typer.Argument(help="Whose it is, or what it is for.")] = "unnamed",
    scope: Annotated[Scope, typer.Option(help="Only admin deletes what another key made.")] = "write",
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Print a new key. From the first on, the server needs one."""
    with local_store(data_dir) as store:
        key, secret = store.keys.create(name, scope)
    _settle()
    warn(f"Made key {key.id} with the scope {scope}. It is not shown again. Clients read it from NEARWORD_API_KEY.")
    if as_json:
        return print_json(key._asdict() | {"key": secret})
    print(secret)


@keys.command("list")
def list_keys(data_dir: DataDir = None, as_json: AsJson = False) -> None:
    """Every key's id, name and scope."""
    with local_store(data_dir) as store:
        found = store.keys.all()
    if as_json:
        return print_json([key._asdict() for key in found])
    rows = [(key.id, key.name, key.scope, _day(key.created_at), _day(key.revoked_at)) for key in found]
    print_table(("id", "name", "scope", "created", "revoked"), rows)


@keys.command()
def revoke(key: Annotated[str, typer.Argument(help="Its id, its name or itself.")], data_dir: DataDir = None) -> None:
    """Refuse a key from now on. The server stays closed when none is left."""
    with local_store(data_dir) as store:
        revoked = store.keys.revoke(key)
    _settle()
    warn(f"Revoked {', '.join(each.id for each in revoked)}.")
