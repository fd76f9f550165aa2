"""The schema. A change here needs a migration in `migrations/versions`. Times are seconds since 1970."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

metadata = MetaData()
_NUMBER = BigInteger().with_variant(Integer, "sqlite")  # whose integers all have 64 bits

jobs = Table(
    "jobs",
    metadata,
    Column("number", _NUMBER, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("kind", String, nullable=False),
    Column("state", String, nullable=False, index=True),
    Column("request", JSON, nullable=False),
    Column("parent", String, index=True),  # the job that queued this one, and whose end cancels it
    Column("idempotency_key", String, unique=True),
    Column("digest", String, nullable=False),  # of the request as it was sent, which a repeat must match
    Column("resolved", JSON),  # what the first attempt chose, for later ones to repeat
    Column("progress", JSON, nullable=False),
    Column("result", JSON),
    Column("error", JSON),
    Column("attempts", Integer, nullable=False),
    Column("crashes", Integer, nullable=False),  # attempts whose process or worker died
    Column("lease_until", Double),
    Column("created_at", Double, nullable=False),
    Column("started_at", Double),
    Column("finished_at", Double),
    Column("owner", String),  # the id of the key that queued it, which owns what it makes
    Column("worker", String),  # of the latest attempt
    Column("cores", Integer),  # with `memory`, what it needs, once an attempt has worked that out
    Column("memory", BigInteger),
    Column("checkpoint", String),  # a key in storage
)

# A row outlives its name's versions, so that a number is never used twice.
names = Table(
    "names",
    metadata,
    Column("kind", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("last_version", Integer, nullable=False),
)

versions = Table(
    "versions",
    metadata,
    Column("number", _NUMBER, primary_key=True),
    Column("kind", String, nullable=False),
    Column("name", String, nullable=False),
    Column("version", Integer, nullable=False),
    Column("folder", String, nullable=False),  # its key in storage
    Column("info", JSON, nullable=False),
    Column("job", String, ForeignKey("jobs.id"), index=True),
    Column("created_at", Double, nullable=False),
    UniqueConstraint("kind", "name", "version"),
    sqlite_autoincrement=True,
)

aliases = Table(
    "aliases",
    metadata,
    Column("kind", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("alias", String, primary_key=True),
    Column("target", _NUMBER, ForeignKey("versions.number"), nullable=False, index=True),
    Column("owner", String),
)

# The versions that an unfinished job reads. They cannot be deleted.
inputs = Table(
    "inputs",
    metadata,
    Column("job", String, ForeignKey("jobs.id"), primary_key=True),
    Column("target", _NUMBER, ForeignKey("versions.number"), primary_key=True, index=True),
)

# The latest score of a model on a dataset, for each choice of settings.
evaluations = Table(
    "evaluations",
    metadata,
    Column("number", _NUMBER, primary_key=True),
    Column("model", _NUMBER, ForeignKey("versions.number", ondelete="CASCADE"), nullable=False),
    Column("dataset", String, nullable=False),  # name@version, which may since have been deleted
    Column("settings", String, nullable=False),
    Column("report", JSON, nullable=False),
    Column("outcomes", LargeBinary, nullable=False),  # row by row, for comparing models
    UniqueConstraint("model", "dataset", "settings"),
    sqlite_autoincrement=True,
)

word_sets = Table(
    "word_sets",
    metadata,
    Column("number", _NUMBER, primary_key=True),  # new with every replacement
    Column("name", String, nullable=False, unique=True),
    Column("size", Integer, nullable=False),
    Column("words", JSON, nullable=False),
    Column("owner", String),
    sqlite_autoincrement=True,
)

# A revoked key keeps its row, so that revoking the last one does not open the server.
api_keys = Table(
    "api_keys",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("scope", String, nullable=False),
    Column("digest", String, nullable=False, unique=True),
    Column("created_at", Double, nullable=False),
    Column("revoked_at", Double),
)

workers = Table(
    "workers",
    metadata,
    Column("id", String, primary_key=True),
    Column("host", String, nullable=False),
    Column("cores", Integer, nullable=False),
    Column("memory", BigInteger, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("heartbeat_at", Double, nullable=False),
    Column("lease_until", Double, nullable=False),
)

# Leases on stored folders that no job or version names.
holds = Table(
    "holds",
    metadata,
    Column("id", String, primary_key=True),
    Column("job", String),  # null for the folders of all jobs
    Column("lease_until", Double, nullable=False),
    Column("lapsed", Boolean, nullable=False),
)
