"""Refusals whose message is written for the user."""


class StoreError(Exception):
    pass


class NotFoundError(StoreError):
    pass


class ConflictError(StoreError):
    pass


class LostJobError(StoreError):
    """The attempt no longer holds its job, which was cancelled or given to another worker."""
