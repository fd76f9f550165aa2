"""Where things are kept. Each field is an environment variable, such as NEARWORD_DATA_DIR."""

from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class StoreSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEARWORD_", env_ignore_empty=True, hide_input_in_errors=True)

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("nearword"))
    database_url: SecretStr | None = None
    storage_url: str | None = None
    lease_seconds: float = Field(10, ge=0.5)
    max_attempts: int = Field(5, ge=1)
    max_queued_jobs: int = Field(10_000, ge=1)
    checkpoint_seconds: float = Field(60, ge=0)
    sweep_seconds: float = Field(600, gt=0)
    warm_up: bool = True
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def folder(self) -> Path:
        return self.data_dir.expanduser().absolute()
