"""Where things are kept. Each field is an environment variable, such as NEARWORD_DATA_DIR."""

from pathlib import Path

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
