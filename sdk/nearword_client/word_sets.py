"""Stored lists of words, which queries name as `allow_set` or `deny_set`."""

from collections.abc import Sequence

from nearword_client.queries import word_list
from nearword_client.schemas.word_sets import WordSet, WordSetWithWords
from nearword_client.steps import Call, Exchange, Steps, operation, path


class WordSetOperations:
    _exchange: Exchange

    @operation
    def put_word_set(self, name: str, words: Sequence[str]) -> Steps[WordSet]:
        """Create the set, or replace it whole."""
        return self._exchange.ask(WordSet, Call("PUT", path("word-sets", name), json={"words": word_list(words)}))

    @operation
    def word_set(self, name: str) -> Steps[list[str]]:
        return (yield from self._exchange.ask(WordSetWithWords, Call("GET", path("word-sets", name)))).words

    @operation
    def word_sets(self) -> Steps[list[WordSet]]:
        return self._exchange.collect(WordSet, path("word-sets"))

    @operation
    def delete_word_set(self, name: str) -> Steps[None]:
        yield from self._exchange.send(Call("DELETE", path("word-sets", name)))
