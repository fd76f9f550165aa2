"""Models as files."""

import json
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from app.jobs.starting import STARTS_JOB, Submitted
from app.jobs.uploads import file_body, start_upload_job
from app.services import ReferencePath, Shared
from nearword.model.stored import Model
from nearword_client.schemas import files

router = APIRouter(prefix="/v1/models", tags=["models"])
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}, "example": "2 3\noak ..."}}


@router.post("", **STARTS_JOB, openapi_extra=file_body("2 3\noak 0.1 0.2 0.3\nelm 0.1 0.3 0.2\n"))
async def import_model(options: Annotated[files.ModelImport, Query()], submission: Submitted) -> Response:
    """The body is word2vec text or binary, GloVe text, fastText `.vec` or `.bin`, or a Nearword archive."""
    return await start_upload_job("import_model", options, submission)


def _download(reference: str, model: Model, options: files.Export) -> Response:
    # Arrow is slow to import, and queries do without.
    from nearword.formats.writing.export import Export
    from nearword.formats.writing.exporting import FORMATS

    suffix, write = FORMATS[options.format]
    export = Export(model, **options.model_dump(exclude={"format"}, exclude_none=True))
    blocks = write(export)
    headers = {"Content-Disposition": f'attachment; filename="{reference}{suffix}"', "Nearword-Model": reference}
    if export.changed:
        examples = {old[:30]: new[:30] for old, new in islice(export.changed.items(), 5)}
        headers["Nearword-Changed"] = json.dumps({"count": len(export.changed), "examples": examples}).replace(
            "\x7f", ""
        )
    return StreamingResponse(blocks, headers=headers, media_type="application/octet-stream")


@router.get("/{model}/export", response_class=StreamingResponse, responses={200: {"content": _FILE}})
async def export_model(model: ReferencePath, options: Annotated[files.Export, Query()], services: Shared) -> Response:
    """If the format cannot hold some words as they are, the header `Nearword-Changed` says how they were respelt."""
    return await run_in_threadpool(_download, *await services.models.get(model), options)
