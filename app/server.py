"""The FastAPI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import APIRouter, FastAPI
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline
from sqlalchemy.exc import OperationalError

from app.body_limit import BodyLimit
from app.corpora import routes as corpora
from app.corpora import usage
from app.encoders import routes as encoders
from app.guard import Guard
from app.jobs import routes as jobs
from app.lexicons import routes as lexicons
from app.models import files
from app.models import routes as models
from app.problems import RESPONSES, answer_with_problems
from app.queries import batches, inspecting, texts
from app.queries import routes as queries
from app.services import Services
from app.settings import Settings
from app.word_sets import routes as word_sets
from nearword import __version__
from nearword.limits import Limits
from nearword_client.schemas.common import Health

_DESCRIPTION = """Upload text, train word vectors, ask what is near.

`POST /v1/corpora` takes a file, `POST /v1/jobs` trains on it, and `GET /v1/models/{model}/neighbors` asks.
Errors are RFC 9457 problems. Lists are `{items, next}`."""

_root = APIRouter(tags=["server"])


@_root.get("/health")
async def health() -> Health:
    """200 once the server is ready."""
    return Health(status="ok", version=__version__)


@_root.get("/", include_in_schema=False)
async def home() -> RedirectResponse:
    return RedirectResponse("docs")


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
    # Routes are tried in order, so the busiest come first.
    for module in (
        queries,
        batches,
        texts,
        inspecting,
        corpora,
        usage,
        jobs,
        models,
        files,
        word_sets,
        lexicons,
        encoders,
    ):
        app.include_router(module.router)
    app.include_router(_root)
    answer_with_problems(app)
    app.add_middleware(BodyLimit, limits=limits)
    app.add_middleware(Guard, allowed_hosts=settings.allowed_hosts)
    return app
