from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Path, Response
from starlette.concurrency import run_in_threadpool

from app.cache import settle
from app.jobs.starting import STARTS_JOB, Start
from app.paging import PageQuery, newest_first
from app.services import NamePath, ReferencePath, Shared
from nearword_client.schemas.common import ALIAS, Page
from nearword_client.schemas.lexicons import Retrofitting
from nearword_client.schemas.models import Alias, AliasMove, Model
from store.registry import Registry, Version

router = APIRouter(prefix="/v1/models", tags=["models"])
AliasPath = Annotated[str, Path(pattern=f"^{ALIAS}$", examples=["live"])]


def _described(registry: Registry, versions: Sequence[Version]) -> list[dict[str, Any]]:
    aliases = defaultdict(list)
    for name, alias, number in registry.aliases("model", [version.name for version in versions]):
        aliases[name, number].append(alias)
    return [version.describe() | {"aliases": aliases[version.name, version.version]} for version in versions]


@router.get("", response_model=Page[Model])
def list_models(paging: PageQuery, services: Shared) -> Any:
    """The newest version of each model."""
    versions, cursor = newest_first(partial(services.store.registry.newest, "model"), paging)
    return {"items": _described(services.store.registry, versions), "next": cursor}


@router.get("/{model}", response_model=Model)
def get_model(model: ReferencePath, services: Shared) -> Any:
    return _described(services.store.registry, [services.store.registry.resolve("model", model)])[0]


@router.delete("/{model}", status_code=204)
async def delete_model(model: ReferencePath, services: Shared) -> None:
    """Delete `name@3`, or every version of `name`. A version that an alias points at is refused."""
    await run_in_threadpool(services.store.delete, "model", model)
    await settle()


@router.get("/{name}/versions", response_model=Page[Model])
def list_model_versions(name: NamePath, paging: PageQuery, services: Shared) -> Any:
    versions, cursor = newest_first(partial(services.store.registry.history, "model", name), paging)
    return {"items": _described(services.store.registry, versions), "next": cursor}


@router.get("/{name}/aliases", response_model=Page[Alias])
def list_aliases(name: NamePath, services: Shared) -> Any:
    services.store.registry.resolve("model", name)
    found = services.store.registry.aliases("model", [name])
    return {"items": [Alias(name=name, alias=alias, version=version) for _, alias, version in found], "next": None}


@router.put("/{name}/aliases/{alias}")
async def set_alias(name: NamePath, alias: AliasPath, move: AliasMove, services: Shared) -> Alias:
    """Point `name@alias` at a version. With `expected`, 409 if it points elsewhere now."""
    await run_in_threadpool(services.store.registry.set_alias, "model", name, alias, move.version, move.expected)
    await settle()
    return Alias(name=name, alias=alias, version=move.version)


@router.delete("/{name}/aliases/{alias}", status_code=204)
async def delete_alias(name: NamePath, alias: AliasPath, services: Shared) -> None:
    await run_in_threadpool(services.store.registry.delete_alias, "model", name, alias)
    await settle()


@router.post("/{model}/retrofit", **STARTS_JOB)
async def retrofit_model(model: ReferencePath, retrofitting: Retrofitting, start: Start) -> Response:
    """Derive a model in which each word is drawn towards its synonyms in a lexicon."""
    asked, reads = retrofitting.model_dump() | {"model": model}, {"model": "model", "lexicon": "lexicon"}
    return await start("retrofit", asked, reads)
