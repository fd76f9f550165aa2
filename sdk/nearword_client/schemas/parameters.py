"""An algorithm's parameters as a plain dict, for the requests that start several trainings."""

from typing import Any, get_args

from pydantic import ConfigDict, TypeAdapter, ValidationError

from nearword_client.schemas.training import Training

_TRAINING: TypeAdapter[Any] = TypeAdapter(Training, config=ConfigDict(defer_build=True))
_OWN = {"algorithm", "corpus", "model", "evaluate"}
PARAMETERS: dict[str, set[str]] = {
    get_args(schema.model_fields["algorithm"].annotation)[0]: set(schema.model_fields) - _OWN
    for schema in get_args(get_args(Training)[0])
}


def checked_params(algorithm: str, params: dict[str, Any]) -> dict[str, Any]:
    """The parameters as a training job would take them, or a ValueError that names the first bad one."""
    if algorithm not in PARAMETERS:
        raise ValueError(f"{algorithm!r} is not one of the algorithms {', '.join(PARAMETERS)}")
    if unknown := sorted(set(params) - PARAMETERS[algorithm]):
        raise ValueError(f"{algorithm} has no parameter {unknown[0]!r}")
    try:
        training = _TRAINING.validate_python(params | {"algorithm": algorithm, "corpus": "any", "model": "any"})
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{' '.join(map(str, first['loc'][:2]))}: {first['msg']}") from None
    return dict(training.model_dump(exclude_none=True, exclude=_OWN))
