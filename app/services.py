"""What the routes of one process share."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request

from app.cache import Cache
from app.settings import Settings
from app.word_sets.masks import Masks
from nearword.corpus.stored import Corpus
from nearword.limits import Limits
from nearword.model.stored import Model
from nearword_client.schemas.common import NAME, REFERENCE
from store.store import Store


@dataclass(frozen=True)
class Services:
    store: Store
    limits: Limits
    corpora: Cache[Corpus]
    models: Cache[Model]
    masks: Masks


def open_services(settings: Settings, limits: Limits) -> Services:
    store = Store(settings)
    corpora = Cache(store, "corpus", Corpus, settings.cache_bytes)
    models = Cache(store, "model", Model, settings.cache_bytes)
    return Services(store, limits, corpora, models, Masks(store.word_sets))


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Shared = Annotated[Services, Depends(_services)]
NamePath = Annotated[str, Path(pattern=f"^{NAME}$", examples=["wiki"])]
ReferencePath = Annotated[
    str,
    Path(
        pattern=f"^{REFERENCE}$", examples=["wiki"], description="`name` (its newest version), `name@3` or `name@alias`"
    ),
]
