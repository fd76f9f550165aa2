"""The API's own settings, beside those of the store."""

import re
from typing import Annotated

from pydantic import Field, PositiveInt, field_validator
from pydantic_settings import NoDecode

from nearword import machine
from store.settings import StoreSettings


class Settings(StoreSettings):
    allowed_hosts: Annotated[list[str], NoDecode] = Field(default_factory=list)  # besides loopback's names
    allowed_encoders: Annotated[list[str], NoDecode] = Field(default_factory=list)
    cache_bytes: PositiveInt = Field(default_factory=lambda: machine.memory() // 2)

    @field_validator("allowed_encoders", mode="before")
    @classmethod
    def _separated(cls, value: object) -> object:
        return [each.strip() for each in value.split(",") if each.strip()] if isinstance(value, str) else value

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        return re.findall(r"[\w.:*-]+", value.lower()) if isinstance(value, str) else value
