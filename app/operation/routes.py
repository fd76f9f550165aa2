from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from app.operation.gauges import Gauges
from app.services import Shared
from nearword import __version__
from nearword_client.schemas.common import Health, Page
from nearword_client.schemas.jobs import Worker

router = APIRouter(tags=["server"])
_METRICS = {"text/plain": {"example": 'nearword_jobs{kind="train",state="queued"} 2.0\n'}}


@router.get("/health")
async def health(services: Shared) -> Health:
    """200 while the database and the storage answer, and otherwise 503. Needs no key."""
    await services.readiness.get()
    return Health(status="ok", version=__version__)


@router.get("/metrics", response_class=PlainTextResponse, responses={200: {"content": _METRICS}})
def metrics(request: Request, services: Shared) -> Response:
    """For Prometheus. Any of a server's processes answers for all of them."""
    text = generate_latest(request.app.state.meters) + generate_latest(Gauges(services.store))
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/v1/workers", response_model=Page[Worker])
def list_workers(services: Shared) -> Any:
    """Newest first. One that has stopped is listed for five minutes more."""
    return {"items": services.store.workers.all(), "next": None}
