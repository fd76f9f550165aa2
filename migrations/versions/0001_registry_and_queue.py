"""Jobs, versions, aliases, evaluations, word sets, keys, workers and holds."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("number", _NUMBER, primary_key=True),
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
        sa.Column("owner", sa.String),
        sa.Column("worker", sa.String),
        sa.Column("cores", sa.Integer),
        sa.Column("memory", sa.BigInteger),
        sa.Column("checkpoint", sa.String),
    )
    op.create_table(
        "names",
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("last_version", sa.Integer, nullable=False),
    )
    op.create_table(
        "versions",
        sa.Column("number", _NUMBER, primary_key=True),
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
        sa.Column("target", _NUMBER, sa.ForeignKey("versions.number"), nullable=False, index=True),
        sa.Column("owner", sa.String),
    )
    op.create_table(
        "inputs",
        sa.Column("job", sa.String, sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("target", _NUMBER, sa.ForeignKey("versions.number"), primary_key=True, index=True),
    )
    op.create_table(
        "evaluations",
        sa.Column("number", _NUMBER, primary_key=True),
        sa.Column("model", _NUMBER, sa.ForeignKey("versions.number", ondelete="CASCADE"), nullable=False),
        sa.Column("dataset", sa.String, nullable=False),
        sa.Column("settings", sa.String, nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.Column("outcomes", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("model", "dataset", "settings"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "word_sets",
        sa.Column("number", _NUMBER, primary_key=True),
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("words", sa.JSON, nullable=False),
        sa.Column("owner", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "api_keys",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("scope", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False, unique=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("revoked_at", sa.Double),
    )
    op.create_table(
        "workers",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("host", sa.String, nullable=False),
        sa.Column("cores", sa.Integer, nullable=False),
        sa.Column("memory", sa.BigInteger, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("heartbeat_at", sa.Double, nullable=False),
        sa.Column("lease_until", sa.Double, nullable=False),
    )
    op.create_table(
        "holds",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("job", sa.String),
        sa.Column("lease_until", sa.Double, nullable=False),
        sa.Column("lapsed", sa.Boolean, nullable=False),
    )
