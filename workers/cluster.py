"""Where a training job computes: on this machine, or on the Ray cluster that NEARWORD_RAY_ADDRESS names."""

from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict

from nearword.errors import UnavailableError
from nearword.workspace import Workspace


class ClusterSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEARWORD_", env_ignore_empty=True)

    ray_address: str | None = None


def open_workspace(threads: int, scratch: Path) -> Workspace:
    if not (address := ClusterSettings().ray_address):
        return Workspace(threads, scratch)
    try:
        from workers.ray_workspace import RayWorkspace
    except ModuleNotFoundError:
        raise UnavailableError("NEARWORD_RAY_ADDRESS is set, but the worker lacks the extra `ray`.") from None
    return RayWorkspace(threads, scratch, address)
