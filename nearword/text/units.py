"""Subword units other than n-grams: characters, and those that BPE, WordPiece or SentencePiece learn."""

import importlib
import io
import json
import math
from collections.abc import Callable, Sequence
from typing import Any

from nearword.errors import InputError

FILE = "units.bin"
_TRAINING_TOKENS = 1_000_000  # counts are scaled down to about this many, since the trainers take running text
_UNKNOWN = "\n"  # which no word holds


def _library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise InputError(
            f"These subwords need the package {name}. Install Nearword with its `subwords` extra."
        ) from None


def _learn_merges(kind: str, words: Sequence[str], counts: Sequence[int], size: int) -> bytes:
    library, scale = _library("tokenizers"), max(1, sum(counts) / _TRAINING_TOKENS)
    # The trainer would number these in the order of a hash table, and break ties by that number.
    first = [_UNKNOWN, *sorted({f"##{letter}" for word in words for letter in word[1:] if kind == "wordpiece"})]
    model, trainer = (library.models.BPE, library.trainers.BpeTrainer)
    if kind == "wordpiece":
        model, trainer = library.models.WordPiece, library.trainers.WordPieceTrainer
    tokenizer = library.Tokenizer(model(unk_token=_UNKNOWN))
    tokenizer.pre_tokenizer = library.pre_tokenizers.CharDelimiterSplit("\t")
    text = (f"{word}\t" * math.ceil(count / scale) for word, count in zip(words, counts, strict=True))
    tokenizer.train_from_iterator(text, trainer(vocab_size=size, special_tokens=first, show_progress=False))
    return json.dumps({"model": json.loads(tokenizer.to_str())["model"]}).encode()


def _learn_unigrams(words: Sequence[str], counts: Sequence[int], size: int) -> bytes:
    out, letters = io.BytesIO(), len({letter for word in words for letter in word})
    _library("sentencepiece").SentencePieceTrainer.train(
        sentence_iterator=(f"{word}\t{count}" for word, count in zip(words, counts, strict=True)),
        input_format="tsv", model_writer=out, vocab_size=max(size, letters + 2), hard_vocab_limit=False,
        character_coverage=1, normalization_rule_name="identity", bos_id=-1, eos_id=-1, num_threads=1, minloglevel=2,
    )  # fmt: skip
    return out.getvalue()


def learn_units(kind: str, words: Sequence[str], counts: Sequence[int], size: int) -> bytes:
    """What `Units` takes. The same words and counts give the same bytes."""
    if kind == "characters":
        return json.dumps(sorted({letter for word in words for letter in word})).encode()
    return _learn_unigrams(words, counts, size) if kind == "sentencepiece" else _learn_merges(kind, words, counts, size)


class Units:
    def __init__(self, kind: str, learnt: bytes) -> None:
        self.split: Callable[[str], list[str]]
        if kind == "characters":
            self.split, names = list, json.loads(learnt)
        elif kind == "sentencepiece":
            pieces = _library("sentencepiece").SentencePieceProcessor(model_proto=learnt)
            self.split, names = pieces.encode_as_pieces, [pieces.id_to_piece(n) for n in range(1, len(pieces))]
        else:
            model = _library("tokenizers").Tokenizer.from_str(learnt.decode()).model
            self.split = lambda word: [token.value for token in model.tokenize(word) if token.value != _UNKNOWN]
            names = [name for name in json.loads(learnt)["model"]["vocab"] if name != _UNKNOWN]
        self.ids: dict[str, int] = {name: n for n, name in enumerate(names)}

    def rows(self, word: str) -> list[int]:
        return [self.ids[unit] for unit in self.split(word) if unit in self.ids]
