"""Limits on input, set above real use. Each is an environment variable, such as NEARWORD_MAX_TOKEN_BYTES."""

from pydantic import Field, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from nearword.errors import LimitError


class Limits(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEARWORD_", env_ignore_empty=True, frozen=True)

    max_upload_bytes: PositiveInt = 2**37
    max_expanded_bytes: PositiveInt = 2**38
    max_archive_entries: PositiveInt = 10_000_000
    max_record_bytes: PositiveInt = 2**28
    max_columns: PositiveInt = 2000
    max_token_bytes: PositiveInt = 1024
    max_distinct_words: int = Field(100_000_000, ge=1, le=2**30)
    max_json_bytes: PositiveInt = 2**26

    def refusal(self, name: str, what: str) -> LimitError:
        return LimitError(f"{what}: the limit is {getattr(self, name):,} (NEARWORD_{name.upper()}).")

    def check(self, name: str, value: int, what: str) -> None:
        if value > getattr(self, name):
            raise self.refusal(name, what)
