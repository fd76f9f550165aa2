"""Uploading and inspecting corpora."""

from typing import Any

from nearword_client.jobs import JobOperations
from nearword_client.schemas.common import WordCount
from nearword_client.schemas.corpora import Corpus, Document
from nearword_client.schemas.jobs import Job
from nearword_client.schemas.usage import Collocates, Occurrence, Phrase, Ratios
from nearword_client.steps import Call, Steps, operation, path
from nearword_client.uploads import Source


class CorpusOperations(JobOperations):
    @operation
    def start_upload(self, /, source: Source, name: str, *, progress: bool | None = None, **options: Any) -> Steps[Job]:
        """Send a file, a folder, a list of files or bytes. `options` are the fields of `CorpusUpload`."""
        return self._send_file(path("corpora"), source, {"name": name} | options, progress)

    @operation
    def upload(self, /, source: Source, name: str, *, progress: bool | None = None, **options: Any) -> Steps[Corpus]:
        """`start_upload`, and wait until the corpus is ready."""
        job = yield from CorpusOperations.start_upload(self, source, name, progress=progress, **options)
        return Corpus.model_validate((yield from self._result(job, progress)))

    @operation
    def corpus(self, corpus: str) -> Steps[Corpus]:
        return self._exchange.ask(Corpus, Call("GET", path("corpora", corpus)))

    @operation
    def corpora(self) -> Steps[list[Corpus]]:
        """The newest version of each."""
        return self._exchange.collect(Corpus, path("corpora"))

    @operation
    def corpus_versions(self, name: str) -> Steps[list[Corpus]]:
        return self._exchange.collect(Corpus, path("corpora", name, "versions"))

    @operation
    def corpus_words(self, corpus: str, limit: int | None = 100) -> Steps[list[WordCount]]:
        """Most frequent first."""
        pinned = yield from CorpusOperations.corpus(self, corpus)
        return (yield from self._exchange.collect(WordCount, path("corpora", pinned.reference, "words"), limit))

    @operation
    def documents(self, corpus: str, limit: int | None = 100) -> Steps[list[Document]]:
        pinned = yield from CorpusOperations.corpus(self, corpus)
        return (yield from self._exchange.collect(Document, path("corpora", pinned.reference, "documents"), limit))

    @operation
    def document_text(self, corpus: str, number: int) -> Steps[str]:
        return (yield from self._exchange.send(Call("GET", path("corpora", corpus, "documents", number)))).text

    @operation
    def delete_corpus(self, corpus: str) -> Steps[None]:
        """Delete `name@3`, or every version of `name`."""
        yield from self._exchange.send(Call("DELETE", path("corpora", corpus)))

    @operation
    def concordance(
        self, corpus: str, word: str, limit: int | None = 20, *, width: int = 40
    ) -> Steps[list[Occurrence]]:
        """A word's occurrences, as they were written."""
        return self._exchange.collect(Occurrence, path("corpora", corpus, "concordance"), limit, word=word, width=width)

    @operation
    def collocates(self, /, corpus: str, word: str, **options: Any) -> Steps[Collocates]:
        """The words that stand near a word, by PPMI or by count."""
        return self._exchange.ask(
            Collocates, Call("GET", path("corpora", corpus, "collocates"), {"word": word} | options)
        )

    @operation
    def ratios(self, /, corpus: str, a: str, b: str, **options: Any) -> Steps[Ratios]:
        """P(k | a) / P(k | b) for the words `probe`, or for those that tell a and b apart."""
        return self._exchange.ask(Ratios, Call("GET", path("corpora", corpus, "ratios"), {"a": a, "b": b} | options))

    @operation
    def find_phrases(self, /, corpus: str, name: str, *, progress: bool | None = None, **options: Any) -> Steps[Corpus]:
        """Derive a corpus in which pairs such as new_york are joined."""
        job = yield from self._start(path("corpora", corpus, "phrases"), {"name": name} | options)
        return Corpus.model_validate((yield from self._result(job, progress)))

    @operation
    def phrases(self, corpus: str, limit: int | None = 100) -> Steps[list[Phrase]]:
        """By pass, and then by score."""
        return self._exchange.collect(Phrase, path("corpora", corpus, "phrases"), limit)
