"""Refusals whose message is written for the user."""


class StoreError(Exception):
    pass


class NotFoundError(StoreError):
    pass


class ConflictError(StoreError):
    pass


class LostJobError(StoreError):
    """The attempt no longer holds its job, which was cancelled or given to another worker."""


class UnknownKeyError(StoreError):
    pass


class ForbiddenError(StoreError):
    """The API key may not do this."""


class QueueFullError(StoreError):
    pass


class OutageError(StoreError):
    """The database or the storage does not answer. The same call may succeed later."""
