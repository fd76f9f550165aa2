from fastapi import APIRouter

from nearword import __version__
from nearword_client.schemas.common import Health

router = APIRouter(tags=["server"])


@router.get("/health")
async def health() -> Health:
    """200 once the server is ready."""
    return Health(status="ok", version=__version__)
