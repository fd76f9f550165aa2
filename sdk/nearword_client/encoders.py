"""Contextual vectors."""

from typing import Any

from nearword_client.jobs import JobOperations
from nearword_client.schemas.encoders import Encoder, Filled, UsesSimilarity, UseVector
from nearword_client.steps import Call, Steps, operation, path


class EncoderOperations(JobOperations):
    @operation
    def register_encoder(self, source: str, name: str, *, progress: bool | None = None) -> Steps[Encoder]:
        """Store a pretrained model that the server allows, by its hub name or folder."""
        job = yield from self._start(path("encoders"), {"source": source, "name": name})
        return Encoder.model_validate((yield from self._result(job, progress)))

    @operation
    def encoder(self, encoder: str) -> Steps[Encoder]:
        return self._exchange.ask(Encoder, Call("GET", path("encoders", encoder)))

    @operation
    def encoders(self, name: str | None = None) -> Steps[list[Encoder]]:
        """The newest version of each, or every version of one name."""
        return self._exchange.collect(Encoder, path("encoders", name, "versions") if name else path("encoders"))

    @operation
    def delete_encoder(self, encoder: str) -> Steps[None]:
        """Delete `name@3`, or every version of `name`."""
        yield from self._exchange.send(Call("DELETE", path("encoders", encoder)))

    @operation
    def use_vector(self, /, encoder: str, text: str, word: str, **options: Any) -> Steps[UseVector]:
        """The vector of a word in a text."""
        call = Call("POST", path("encoders", encoder, "vector"), json={"text": text, "word": word} | options)
        return self._exchange.ask(UseVector, call)

    @operation
    def use_similarity(
        self, encoder: str, word: str, a: str, b: str, *, other_word: str | None = None, layer: int = -1
    ) -> Steps[UsesSimilarity]:
        """How alike a word is in the texts a and b."""
        uses = {
            "a": {"text": a, "word": word, "layer": layer},
            "b": {"text": b, "word": other_word or word, "layer": layer},
        }
        return self._exchange.ask(UsesSimilarity, Call("POST", path("encoders", encoder, "similarity"), json=uses))

    @operation
    def fill_mask(self, encoder: str, text: str, k: int = 10) -> Steps[Filled]:
        """The likeliest words for the text's [MASK]."""
        return self._exchange.ask(
            Filled, Call("POST", path("encoders", encoder, "fill-mask"), json={"text": text, "k": k})
        )
