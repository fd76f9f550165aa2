"""Jobs, versions, aliases, evaluations and word sets."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False, index=True),
        sa.Column("request", sa.JSON, nullable=False),
        sa.Column("parent", sa.String, index=True),
        sa.Column("idempotency_key", sa.String, unique=True),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("resolved", sa.JSON),
        sa.Column("progress", sa.JSON, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("error", sa.JSON),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("crashes", sa.Integer, nullable=False),
        sa.Column("lease_until", sa.Double),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("started_at", sa.Double),
        sa.Column("finished_at", sa.Double),
    )
    op.create_table(
        "names",
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("last_version", sa.Integer, nullable=False),
    )
    op.create_table(
        "versions",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("folder", sa.String, nullable=False),
        sa.Column("info", sa.JSON, nullable=False),
        sa.Column("job", sa.String, sa.ForeignKey("jobs.id"), index=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.UniqueConstraint("kind", "name", "version"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "aliases",
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("alias", sa.String, primary_key=True),
        sa.Column("target", sa.Integer, sa.ForeignKey("versions.number"), nullable=False, index=True),
    )
    op.create_table(
        "inputs",
        sa.Column("job", sa.String, sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("target", sa.Integer, sa.ForeignKey("versions.number"), primary_key=True, index=True),
    )
    op.create_table(
        "evaluations",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("model", sa.Integer, sa.ForeignKey("versions.number", ondelete="CASCADE"), nullable=False),
        sa.Column("dataset", sa.String, nullable=False),
        sa.Column("settings", sa.String, nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.Column("outcomes", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("model", "dataset", "settings"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "word_sets",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("words", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
