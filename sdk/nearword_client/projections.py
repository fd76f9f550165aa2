"""A model's words as points on a plane."""

from collections.abc import Sequence
from typing import Any

from nearword_client.queries import Queries, word_list
from nearword_client.schemas.projections import Projection
from nearword_client.steps import Steps, operation


class Projecting(Queries):
    @operation
    def project(self, /, words: Sequence[str] | None = None, **options: Any) -> Steps[Projection]:
        """Coordinates for `words`, or for those `near` a word, or for the `most_frequent`.

        `options` are the fields of `ProjectionQuery`.
        """
        listed = None if words is None else word_list(words)
        return self._exchange.ask(Projection, self._post("projection", words=listed, **options))
