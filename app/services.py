"""What the routes of one process share."""

from typing import Annotated

from fastapi import Depends, Path, Request

from app.cache import Cache, Recent
from app.settings import Settings
from app.word_sets.masks import Masks
from nearword.change.timeline import Timeline
from nearword.contextual.process import EncoderFolder, EncoderProcess
from nearword.corpus.stored import Corpus
from nearword.lexicon.stored import Lexicon
from nearword.model.stored import Model
from nearword_client.schemas.common import NAME, REFERENCE
from store.store import Store


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.store = settings, Store(settings)
        self.corpora = Cache(self.store, "corpus", Corpus, settings.cache_bytes)
        self.models = Cache(self.store, "model", Model, settings.cache_bytes)
        self.lexicons = Cache(self.store, "lexicon", Lexicon, settings.cache_bytes)
        self.encoders = Cache(self.store, "encoder", EncoderFolder, settings.cache_bytes)
        self.timelines = Cache(self.store, "timeline", Timeline, settings.cache_bytes)
        self.masks, self.encoding = Masks(self.store.word_sets), EncoderProcess()
        self.actors, self.readiness = Recent(self.store.keys.actors), Recent(self.store.check, 1)

    def close(self) -> None:
        self.encoding.close()
        self.store.close()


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
