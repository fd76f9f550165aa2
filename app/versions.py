"""The routes that every kind of named, versioned thing has: list, show, list versions, delete."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from app.cache import settle
from app.paging import PageQuery, newest_first
from app.services import NamePath, ReferencePath, Shared
from nearword_client.schemas.common import Page


def add_version_routes(router: APIRouter, kind: str, schema: type[BaseModel]) -> None:
    page = Page[schema]  # type: ignore[valid-type]

    @router.get("", response_model=page, name=f"list_{router.prefix.rpartition('/')[2]}")
    def list_newest(paging: PageQuery, services: Shared) -> Any:
        """The newest version of each."""
        versions, cursor = newest_first(partial(services.store.registry.newest, kind), paging)
        return {"items": [version.describe() for version in versions], "next": cursor}

    @router.get("/{name}", response_model=schema, name=f"get_{kind}")
    def get(name: ReferencePath, services: Shared) -> Any:
        return services.store.registry.resolve(kind, name).describe()

    @router.get("/{name}/versions", response_model=page, name=f"list_{kind}_versions")
    def list_versions(name: NamePath, paging: PageQuery, services: Shared) -> Any:
        versions, cursor = newest_first(partial(services.store.registry.history, kind, name), paging)
        return {"items": [version.describe() for version in versions], "next": cursor}

    @router.delete("/{name}", status_code=204, name=f"delete_{kind}")
    async def delete(name: ReferencePath, services: Shared) -> None:
        """Delete `name@3`, or every version of `name`. What was made from it stays whole."""
        await run_in_threadpool(services.store.delete, kind, name)
        await settle()
