"""What every resource shares."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

NAME = r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}"
ALIAS = r"[A-Za-z][A-Za-z0-9._-]{0,99}"
REFERENCE = rf"{NAME}(@([0-9]{{1,9}}|{ALIAS}))?"
RULES = {
    f"^{NAME}$": "a name has at most 100 letters, digits, dots, dashes and underscores, the first a letter or digit",
    f"^{ALIAS}$": "an alias has at most 100 letters, digits, dots, dashes and underscores, the first a letter",
    f"^{REFERENCE}$": "write name, name@3 or name@alias, in letters, digits, dots, dashes and underscores",
}

Name = Annotated[str, Field(pattern=f"^{NAME}$")]
Reference = Annotated[str, Field(pattern=f"^{REFERENCE}$")]
Corpora = Reference | Annotated[list[Reference], Field(min_length=1, max_length=1000)]
VersionNumber = Annotated[int, Field(ge=1, le=999_999_999)]


def example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


class Request(BaseModel):
    """Refuses a field that it does not know, so that a typing slip never passes for a default."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Answer(BaseModel):
    """Ignores a field that it does not know, so that a client outlives its server's upgrades."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Problem(Answer):
    """An error, as RFC 9457 has it."""

    model_config = example(title="Not Found", status=404, detail="There is no model named 'wiki'.")

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """The cause and, where there is one, the fix."""
    word: str | None = None
    """The word that the model does not know."""
    suggestions: list[str] | None = None
    """Close spellings of that word."""


class Paging(Request):
    limit: int = Field(100, ge=1, le=100_000)
    cursor: str | None = Field(None, pattern=r"^[0-9]{1,18}$")
    """The `next` of the page before."""


class WordsQuery(Paging):
    prefix: str = Field("", max_length=1024)
    """Only the words that start with this."""


class Page[T](Answer):
    items: list[T]
    next: str | None
    """Pass it as `cursor` for the next page. Null on the last."""


class WordCount(Answer):
    model_config = example(word="the", count=1240817)

    word: str
    count: int | None
    """Null where the source has no counts."""


class Noted(Answer):
    count: int
    examples: list[str]


class Tokenizer(Answer):
    kind: str
    lowercase: bool


class Stored(Answer):
    """One immutable version of something with a name."""

    name: str
    version: int
    job: str | None
    """The job that made it."""
    created_at: datetime

    @property
    def reference(self) -> str:
        return f"{self.name}@{self.version}"


class Health(Answer):
    model_config = example(status="ok", version="0.3.0")

    status: str
    version: str
