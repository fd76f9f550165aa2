"""Alembic migrations. Revisions are numbered in order, and `store.schema.HEAD` names the last."""
