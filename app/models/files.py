"""Models as files."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from app.services import ReferencePath, Shared
from nearword.formats.word2vec import write_binary
from nearword_client.schemas.models import Export

router = APIRouter(prefix="/v1/models", tags=["models"])
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}, "example": "2 3\noak ..."}}


@router.get("/{model}/export", response_class=StreamingResponse, responses={200: {"content": _FILE}})
async def export_model(model: ReferencePath, options: Annotated[Export, Query()], services: Shared) -> Response:
    reference, opened = await services.models.get(model)
    headers = {"Content-Disposition": f'attachment; filename="{reference}.bin"'}
    return StreamingResponse(write_binary(opened), headers=headers, media_type="application/octet-stream")
