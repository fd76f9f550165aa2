"""The FastAPI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from sqlalchemy.exc import OperationalError

from app.body_limit import BodyLimit
from app.guard import Guard
from app.problems import RESPONSES, answer_with_problems
from app.routers import ROUTERS
from app.services import Services
from app.settings import Settings
from nearword import __version__
from nearword.limits import Limits

_DESCRIPTION = """Upload text, train word vectors, ask what is near.

`POST /v1/corpora` takes a file, `POST /v1/jobs` trains on it, and `GET /v1/models/{model}/neighbors` asks.
Errors are RFC 9457 problems. Lists are `{items, next}`."""


async def _release_deleted(services: Services) -> None:
    while True:
        await asyncio.sleep(5)
        with suppress(OperationalError):
            await services.drop_deleted()


def create_app(settings: Settings | None = None, limits: Limits | None = None) -> FastAPI:
    settings, limits = settings or Settings(), limits or Limits()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.services = services = Services(settings)
        releasing = asyncio.create_task(_release_deleted(services))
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
    app.add_middleware(BodyLimit, limits=limits)
    app.add_middleware(Guard, allowed_hosts=settings.allowed_hosts)
    return app
