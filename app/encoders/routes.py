from typing import Any

import numpy as np
from fastapi import APIRouter, HTTPException, Response

from app.jobs.starting import STARTS_JOB, Start
from app.services import ReferencePath, Services, Shared
from app.versions import add_version_routes
from nearword.contextual.process import EncoderFolder, check_installed
from nearword.search.space import pair_scores
from nearword_client.schemas.encoders import (
    Encoder,
    Filled,
    MaskQuery,
    Registration,
    Use,
    UsesQuery,
    UsesSimilarity,
    UseVector,
)

router = APIRouter(prefix="/v1/encoders", tags=["contextual vectors"])


@router.post("", **STARTS_JOB)
async def register_encoder(registration: Registration, start: Start, services: Shared) -> Response:
    """Store a copy of a pretrained model that the server's operator allows."""
    check_installed()
    if registration.source not in services.settings.allowed_encoders:
        raise HTTPException(403, "The server's NEARWORD_ALLOWED_ENCODERS does not list that source.")
    return await start("encoder", registration.model_dump(), {})


add_version_routes(router, "encoder", Encoder)


async def _vector(services: Services, encoder: EncoderFolder, use: Use) -> Any:
    return await services.encoding.ask(encoder, "vector", use.text, use.word, use.occurrence, use.layer)


@router.post("/{name}/vector", response_model=UseVector)
async def use_vector(name: ReferencePath, use: Use, services: Shared) -> Any:
    """The vector of a word in its text: the mean over the word's tokens."""
    reference, encoder = await services.encoders.get(name)
    return {"encoder": reference} | await _vector(services, encoder, use)


@router.post("/{name}/similarity", response_model=UsesSimilarity)
async def use_similarity(name: ReferencePath, query: UsesQuery, services: Shared) -> Any:
    """The cosine of two uses."""
    reference, encoder = await services.encoders.get(name)
    a, b = [await _vector(services, encoder, use) for use in (query.a, query.b)]
    score = float(pair_scores(np.array(a["vector"]), np.array(b["vector"]), "cosine"))
    return {"encoder": reference, "score": score, "windows": [a["window"], b["window"]]}


@router.post("/{name}/fill-mask", response_model=Filled)
async def fill_mask(name: ReferencePath, query: MaskQuery, services: Shared) -> Any:
    """The likeliest tokens for the text's `[MASK]`, with their probabilities."""
    reference, encoder = await services.encoders.get(name)
    return {"encoder": reference} | await services.encoding.ask(encoder, "fill_mask", query.text, query.k)
