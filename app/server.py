"""The FastAPI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.concurrency import run_in_threadpool

from app.body_limit import BodyLimit
from app.cache import drop_deleted
from app.guard import Guard
from app.keys.checking import KeyCheck
from app.keys.scopes import Scopes, describe_keys
from app.operation.meters import Meters
from app.operation.observer import Observer
from app.problems import RESPONSES, answer_with_problems
from app.routers import ROUTERS
from app.services import Services
from app.settings import Settings
from nearword import __version__
from nearword.limits import Limits
from store.errors import OutageError
from store.store import Store

_DESCRIPTION = """Upload text, train word vectors, ask what is near.

`POST /v1/corpora` takes a file, `POST /v1/jobs` trains on it, and `GET /v1/models/{model}/neighbors` asks.
Errors are RFC 9457 problems. Lists are `{items, next}`."""


async def _release_deleted(store: Store) -> None:
    while True:
        await asyncio.sleep(min(5, store.settings.sweep_seconds))
        with suppress(OutageError, OSError):
            await drop_deleted(store)
            await run_in_threadpool(store.sweep_here)


def create_app(settings: Settings | None = None, limits: Limits | None = None, processes: int = 1) -> FastAPI:
    """For several processes, fork after this, and have each call `app.state.meters.become`."""
    settings, limits = settings or Settings(), limits or Limits()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.services = services = Services(settings)
        app.state.meters.watch(services.models)
        releasing = asyncio.create_task(_release_deleted(services.store))
        yield
        releasing.cancel()
        services.close()

    app = FastAPIOffline(
        title="Nearword",
        version=__version__,
        description=_DESCRIPTION,
        redoc_url=None,
        lifespan=lifespan,
        responses=RESPONSES,
        generate_unique_id_function=lambda route: route.name,
        swagger_ui_parameters={"validatorUrl": None},
    )
    for router in ROUTERS:
        app.include_router(router)
    answer_with_problems(app)
    describe_keys(app)
    app.state.meters = Meters(app, processes)
    # A request meets these from the last to the first.
    app.add_middleware(BodyLimit, limits=limits)
    app.add_middleware(KeyCheck, scopes=Scopes(app))
    app.add_middleware(Guard, allowed_hosts=settings.allowed_hosts)
    app.add_middleware(Observer, meters=app.state.meters)
    return app
