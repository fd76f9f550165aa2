"""WordNet, and lists of synonyms."""

from typing import Any

from nearword_client.jobs import JobOperations
from nearword_client.schemas.lexicons import Lexicon, PathSimilarity, Pos, Senses
from nearword_client.steps import Call, Steps, operation, path
from nearword_client.uploads import Source


class LexiconOperations(JobOperations):
    @operation
    def upload_lexicon(
        self, /, source: Source, name: str, *, progress: bool | None = None, **options: Any
    ) -> Steps[Lexicon]:
        """Send WordNet's folder of database files, or a list with a group of synonyms on each line."""
        job = yield from self._send_file(path("lexicons"), source, {"name": name} | options, progress)
        return Lexicon.model_validate((yield from self._result(job, progress)))

    @operation
    def lexicon(self, lexicon: str) -> Steps[Lexicon]:
        return self._exchange.ask(Lexicon, Call("GET", path("lexicons", lexicon)))

    @operation
    def lexicons(self, name: str | None = None) -> Steps[list[Lexicon]]:
        """The newest version of each, or every version of one name."""
        return self._exchange.collect(Lexicon, path("lexicons", name, "versions") if name else path("lexicons"))

    @operation
    def delete_lexicon(self, lexicon: str) -> Steps[None]:
        """Delete `name@3`, or every version of `name`."""
        yield from self._exchange.send(Call("DELETE", path("lexicons", lexicon)))

    @operation
    def senses(self, lexicon: str, word: str, pos: Pos | None = None) -> Steps[Senses]:
        """A word's synsets, hypernyms, synonyms and antonyms."""
        return self._exchange.ask(Senses, Call("GET", path("lexicons", lexicon, "senses"), {"word": word, "pos": pos}))

    @operation
    def path_similarity(self, lexicon: str, a: str, b: str, pos: Pos | None = None) -> Steps[PathSimilarity]:
        """How close two words or synsets are in the hierarchy."""
        return self._exchange.ask(
            PathSimilarity, Call("GET", path("lexicons", lexicon, "similarity"), {"a": a, "b": b, "pos": pos})
        )
