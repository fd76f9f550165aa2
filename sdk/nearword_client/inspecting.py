"""What a model handle can show of its inside."""

from collections.abc import Sequence
from typing import Any

from nearword_client.batches import Batches
from nearword_client.queries import word_list
from nearword_client.schemas.inspecting import Dimensions, Explanation, SimilarDocuments, Slice, Tokens, Trace
from nearword_client.steps import Steps, operation


class Inspecting(Batches):
    @operation
    def matrix(self, word: Sequence[str] = (), dimension: Sequence[str] = ()) -> Steps[Slice]:
        """A labelled slice of a sparse model."""
        return self._exchange.ask(Slice, self._get("matrix", word=word_list(word), dimension=word_list(dimension)))

    @operation
    def dimensions(self, word: str, k: int = 10) -> Steps[Dimensions]:
        """A word's strongest dimensions in a sparse model."""
        return self._exchange.ask(Dimensions, self._get("dimensions", word=word, k=k))

    @operation
    def explain(self, a: str, b: str, k: int = 10) -> Steps[Explanation]:
        """What two words share in a sparse model."""
        return self._exchange.ask(Explanation, self._get("explain", a=a, b=b, k=k))

    @operation
    def similar_documents(
        self, document: str | None = None, *, text: str | None = None, k: int = 10
    ) -> Steps[SimilarDocuments]:
        """The documents most like one of the model's, or like a text."""
        return self._exchange.ask(SimilarDocuments, self._post("similar-documents", document=document, text=text, k=k))

    @operation
    def tokens(self, text: str) -> Steps[Tokens]:
        """How the model splits a text, and each word into subwords."""
        return self._exchange.ask(Tokens, self._get("tokens", text=text))

    @operation
    def trace(self, /, word: str, context: Sequence[str], **options: Any) -> Steps[Trace]:
        """One step of negative sampling, number by number."""
        return self._exchange.ask(Trace, self._post("trace", word=word, context=word_list(context), **options))
