"""The Python client of Nearword, a REST service for word vectors."""

from nearword_client.clients import AsyncClient, AsyncModelHandle, Client, ModelHandle
from nearword_client.errors import (
    ApiError,
    ConflictError,
    DeniedError,
    InvalidError,
    JobError,
    NearwordError,
    NotFoundError,
    UnknownWordError,
    UnreachableError,
    WaitTimeoutError,
)

__all__ = [
    "ApiError",
    "AsyncClient",
    "AsyncModelHandle",
    "Client",
    "ConflictError",
    "DeniedError",
    "InvalidError",
    "JobError",
    "ModelHandle",
    "NearwordError",
    "NotFoundError",
    "UnknownWordError",
    "UnreachableError",
    "WaitTimeoutError",
]
