"""Progress bars. With `progress=None` they show on a terminal or in a notebook, and not in a log."""

from typing import Any

from tqdm.auto import tqdm

from nearword_client.schemas.jobs import Progress


def _bar(progress: bool | None, **options: Any) -> Any:
    return tqdm(disable=None if progress is None else not progress, leave=False, **options)


def byte_bar(label: str, total: int | None, progress: bool | None) -> Any:
    return _bar(progress, desc=label, total=total, unit="B", unit_scale=True)


def job_bar(progress: bool | None) -> Any:
    return _bar(progress, desc="queued", total=1, bar_format="{desc}: {percentage:3.0f}%|{bar}| {elapsed}{postfix}")


def show(bar: Any, progress: Progress) -> None:
    notes = []
    if progress.words_per_second:
        notes.append(f"{tqdm.format_sizeof(progress.words_per_second)} words/s")
    if progress.losses:
        notes.append(f"loss {progress.losses[-1]:.4g}")
    if progress.eta_seconds is not None:
        notes.append(f"{tqdm.format_interval(progress.eta_seconds)} left")
    bar.n = progress.fraction
    bar.set_description_str(progress.phase, refresh=False)
    bar.set_postfix_str(", ".join(notes))
