"""The cores and memory that this process may use, as its container limits them or as they are set."""

import math
import os
from functools import cache
from pathlib import Path

import psutil
from pydantic import PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

_CGROUP = Path("/sys/fs/cgroup")


class _Set(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEARWORD_", env_ignore_empty=True)

    cores: PositiveInt | None = None
    memory_bytes: PositiveInt | None = None


def _numbers(*files: str) -> list[int]:
    """The positive numbers in those control files that exist. No limit reads as `max` or -1."""
    paths = [_CGROUP / file for file in files]
    fields = [field for path in paths if path.exists() for field in path.read_text().split()]
    return [int(field) for field in fields if field.isdigit()]


@cache
def cores() -> int:
    if given := _Set().cores:
        return given
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    match _numbers("cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"):
        case [quota, period]:
            return min(allowed, math.ceil(quota / period))
    return allowed


@cache
def memory() -> int:
    if given := _Set().memory_bytes:
        return given
    installed: int = psutil.virtual_memory().total
    return min([installed, *_numbers("memory.max", "memory/memory.limit_in_bytes")])
