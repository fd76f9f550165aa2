"""Deleting old versions of every kind."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import select, union

from store.errors import ConflictError, NotFoundError
from store.registry import Version
from store.store import Store
from store.tables import aliases, inputs


def _sources(version: Version) -> Iterator[tuple[str, str]]:
    """The kind and reference of what a version was made from."""
    for field, kind in {"parent": version.kind, "models": "model", "corpus": "corpus"}.items():
        named = version.info.get(field)
        yield from ((kind, each) for each in (named if isinstance(named, list) else [named]) if isinstance(each, str))


def prune(store: Store, keep: int, dry_run: bool = False) -> list[Version]:
    """The sources of kept versions are spared, but not their sources, or a chain of updates would never shrink."""
    with store.database.read() as connection:
        in_use = set(connection.scalars(union(select(aliases.c.target), select(inputs.c.target))))
    newest_first, seen, kept = store.registry.all()[::-1], Counter[tuple[str, str]](), set()
    for version in newest_first:
        seen[version.kind, version.name] += 1
        if seen[version.kind, version.name] <= keep or version.number in in_use:
            kept |= {(version.kind, version.reference), *_sources(version)}
    pruned = []
    for version in newest_first:
        if (version.kind, version.reference) not in kept:
            with suppress(ConflictError, NotFoundError):  # it has just come into use, or gone
                if not dry_run:
                    store.delete(version.kind, version.reference)
                pruned.append(version)
    if not dry_run:
        store.sweep()
    return pruned
