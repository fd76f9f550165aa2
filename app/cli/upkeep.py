"""Commands that look after the data. They work on it directly, also while a server is running."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from app.cli.keys import keys
from app.cli.options import Call, client_command
from app.cli.output import fail, print_list, print_table, warn
from app.cli.serve import DataDir, local_store


def _damage() -> Callable[[Path], str | None]:
    from nearword.folder import damage  # NumPy is slow to import

    return damage


def backup(folder: Annotated[Path, typer.Argument(help="A new folder.")], data_dir: DataDir = None) -> None:
    """Copy everything, as it is at this moment."""
    from store.backup import back_up

    with local_store(data_dir) as store:
        count = back_up(store, folder, _damage())
    warn(f"Backed up {count:,} versions.")


def restore(folder: Annotated[Path, typer.Argument(help="Made by `backup`.")], data_dir: DataDir = None) -> None:
    """Add what a backup has to an empty store, or what has gone missing to the store that it came from."""
    from store.backup import restore

    with local_store(data_dir) as store:
        count = restore(store, folder, _damage())
    warn(f"Restored {count:,} versions.")


def prune(
    keep: Annotated[int, typer.Option(min=1, help="So many of each name's newest versions.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list them.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Delete and list old versions, but none that an alias, a job or a kept version uses."""
    from store.pruning import prune

    with local_store(data_dir) as store:
        pruned = prune(store, keep, dry_run)
    print_table(("kind", "version"), [(version.kind, version.reference) for version in pruned])


def check(data_dir: DataDir = None) -> None:
    """Verify every version's checksums, and list those that are damaged."""
    from store.backup import damaged

    with local_store(data_dir) as store:
        found = damaged(store, _damage())
    if found:
        print_table(("kind", "version", "damage"), [(each.kind, each.reference, cause) for each, cause in found])
        fail("Some versions are damaged. `nearword restore` repairs them from a backup.")
    warn("Every version is whole.")


@client_command()
def workers(call: Call) -> None:
    """The workers, and when each was last heard from."""
    print_list(call.as_json, call.client.workers(), "id", "host", "cores", "memory", "alive", "heartbeat_at", "jobs")


def add_commands(cli: typer.Typer) -> None:
    cli.add_typer(keys, name="keys", rich_help_panel="Run")
    for command in (workers, backup, restore, prune, check):
        cli.command(rich_help_panel="Run")(command)
