"""Training a model further on new text, in the space that it already has.

Skip-gram or CBOW runs on the new text, starting from the model's vectors. An old word's share is the part of all
its occurrences that are in the new text, or none if it is frozen. It takes that share of each round's step, so new
words settle among vectors that stay put. Many small steps would still carry it all the way to where the new text
alone puts it, so at the end it keeps that share of its whole move. A little text cannot undo what much text taught.

Vectors encode how much likelier a context is than a negative (Levy and Goldberg 2014). Negatives from the new text
alone would put new words on another footing than the old, so they are drawn by the counts of both texts.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from nearword.arrays import Array, Floats, Longs
from nearword.change.aligning import copy_spelling
from nearword.change.company import turn_to_company
from nearword.counts.cooccurrence import Window
from nearword.errors import InputError
from nearword.model.stored import Model
from nearword.model.subwords import Subwords
from nearword.model.writer import finish_model, save_arrays
from nearword.notes import Notes
from nearword.text.tokenizer import Tokenizer
from nearword.train import defaults
from nearword.train.algorithms import Plan, plan
from nearword.train.text import Census, Text
from nearword.train.trainer import Given, State, Training, Vectors
from nearword.train.word2vec import random_rows
from nearword.workspace import Workspace, shares

_INHERITED = ("window", "distance_weighting", "negative", "negative_exponent", "sample", "seed")
_NEGATIVES = 50_000  # of the most frequent old words, drawn as negatives even where the new text lacks them
_USUAL_LENGTH = 3.0  # of a skip-gram vector, which the learning rate suits


def can_move(model: Model) -> bool:
    """Whether its old words can be trained further, which takes the output vectors of negative sampling."""
    return model.info["algorithm"] in ("skipgram", "cbow", "fasttext") and "outputs" in model.arrays


def check_spelling(model: Model, tokenizer: Tokenizer) -> None:
    kinds = {model.tokenizer.kind, tokenizer.kind}
    is_imported = model.info.get("corpus") is None  # and so has no record of how its text was split
    is_cased = not model.tokenizer.lowercase and not (is_imported and all(map(_is_lower, model.words.between(0, 9999))))
    if (len(kinds) > 1 and not is_imported) or (is_cased if tokenizer.lowercase else model.tokenizer.lowercase):
        kind = tokenizer.kind if is_imported else model.tokenizer.kind
        raise InputError(
            "The corpus spells its words otherwise than the model. "
            f"Upload it with tokenizer={kind} and lowercase={str(not is_cased).lower()}."
        )


def _is_lower(word: str) -> bool:
    return word == word.lower()


def _with_old_counts(text: Text, model: Model) -> Text:
    """The same tokens, with the shares that words have in both texts together."""
    rows = model.words.find_all(text.words)
    others = np.setdiff1d(np.arange(min(len(model.words), _NEGATIVES)), rows)
    counts = np.append(text.counts + np.where(rows < 0, 0, model.frequencies[rows]), model.frequencies[others])
    words = text.words + model.words.take(others.tolist())
    scaled: Array = counts * (text.counts.sum() / counts.sum())
    return replace(text, words=words, counts=scaled)


class Continuation:
    def __init__(self, model: Model, census: Census, given: Given, workspace: Workspace) -> None:
        if model.is_sparse:
            raise InputError("Only a dense model can be continued. Train a sparse one on a list of corpora.")
        given, self._model, self._is_resumed = dict(given), model, can_move(model)
        freeze = given.pop("freeze", not self._is_resumed)
        if not (freeze or self._is_resumed):
            raise InputError("Only skipgram, cbow and fasttext models that were trained here can move. Set freeze.")
        min_count = given.pop("min_count", None) or defaults.min_count(census.counts)
        is_known = model.words.find_all(census.words) >= 0
        if not census.counts[is_known].any():
            raise InputError("The text has none of the model's words, so nothing ties it to the model's space.")
        census = replace(census, counts=census.counts * (is_known | (census.counts >= min_count)))
        old = {name: value for name, value in model.info["params"].items() if name in _INHERITED and self._is_resumed}
        algorithm = "cbow" if model.info["algorithm"] == "cbow" and self._is_resumed else "skipgram"
        chosen = plan(algorithm, census, old | given | {"dim": model.vectors.shape[1], "min_count": 1}, workspace)
        self._text = chosen.text
        if self._is_resumed:
            chosen = chosen._replace(text=_with_old_counts(chosen.text, model))
        self._train, self._rows = chosen.algorithm.train, model.words.find_all(chosen.text.words)
        self._old, self._freeze = np.flatnonzero(self._rows >= 0), freeze
        if freeze and len(self._old) == len(self._rows):
            raise InputError(f"The text has no new word that occurs {min_count} times, and the old ones are frozen.")
        usual = float(np.median(model.space.norms[self._rows[self._old]]))
        self._scale = np.float32(1 if self._is_resumed or not usual else _USUAL_LENGTH / usual)
        self.plan: Plan = chosen._replace(
            algorithm=chosen.algorithm._replace(train=self._restrained),
            params=chosen.params | {"min_count": min_count, "freeze": freeze},
        )

    def _in_new_text(self, name: str) -> Longs:
        values: Longs = getattr(self._text, name)
        return np.pad(values, (0, len(self._rows) - len(values)))

    def _shares(self) -> Floats:
        share, counts = np.ones((len(self._rows), 1), np.float32), self._in_new_text("counts")[self._old]
        share[self._old, 0] = 0 if self._freeze else counts / (counts + self._model.frequencies[self._rows[self._old]])
        return share

    def _start(self, text: Text, settings: Any) -> State:
        model, dim, rows = self._model, settings.dim, self._rows[self._old]
        inputs = random_rows(len(text.words), settings)
        outputs = np.zeros_like(inputs)
        inputs[self._old, :dim] = model.vectors[rows] * self._scale
        if self._is_resumed:
            outputs[self._old, :dim] = model.arrays["outputs"][rows]
        for n in np.flatnonzero(self._rows < 0).tolist():
            if model.subwords and (guess := model.subwords.compose(text.words[n])) is not None:
                inputs[n, :dim] = guess * self._scale
        return {"inputs": inputs, "outputs": outputs}

    def _restrained(self, text: Text, settings: Any, workspace: Workspace, saved: State | None) -> Training:
        start, share = saved or self._start(text, settings), self._shares()
        before = {name: np.array(start[name]) for name in (("inputs", "outputs") if self._is_resumed else ("inputs",))}
        training = self._train(text, settings, workspace, start)

        def restrain(part: slice) -> None:
            for name, rows in before.items():
                now = (progress.state or {})[name][part]
                now -= rows[part]
                now *= share[part]
                now += rows[part]
                rows[part] = now

        while True:
            try:
                progress = next(training)
            except StopIteration as stop:
                vectors: Vectors = stop.value
                if not self._is_resumed:
                    window = Window.of(settings.window, settings.distance_weighting)
                    turn_to_company(vectors.words, self._rows >= 0, text, window, workspace)
                return vectors
            workspace.map(restrain, shares(len(share), 1 + len(share) // 2048) if progress.state else ())
            yield progress

    def _own_vectors(self, words: list[str], vectors: Floats, changed: Longs) -> Floats:
        """A word is the mean of its own row and its n-grams' rows. Those stay, so its own row takes the change."""
        subwords, own = self._model.subwords, np.zeros_like(vectors)
        assert isinstance(subwords, Subwords)
        own[: len(self._model.words)] = self._model.arrays["own_vectors"]
        for row in changed.tolist():
            hashes = subwords.ngrams.hashes(words[row])
            own[row] = vectors[row] * (1 + len(hashes)) - subwords.total(hashes)
        return own

    def write(self, trained: Vectors, folder: Path, info: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
        model, text, notes = self._model, self.plan.text, Notes()
        is_new = (self._rows < 0) & trained.trained
        words, kept = model.words.all() + [text.words[n] for n in np.flatnonzero(is_new)], is_new | (self._rows >= 0)
        rows = np.where(is_new, len(model.words) + np.cumsum(is_new) - 1, self._rows)
        moved = is_new if self._freeze else kept & (self._in_new_text("counts") > 0)

        def grown(name: str) -> Array:
            old = model.arrays[name]
            return np.concatenate([old, np.zeros((len(words) - len(old), *old.shape[1:]), old.dtype)])

        arrays = {"vectors": grown("vectors")} | ({"outputs": grown("outputs")} if self._is_resumed else {})
        for name, values in (("vectors", trained.words / self._scale), ("outputs", trained.per_word["outputs"])):
            if name in arrays:
                arrays[name][rows[moved]] += self._shares()[moved] * (values[moved] - arrays[name][rows[moved]])
        for name in {"counts", "document_counts"}.intersection(model.arrays):
            arrays[name] = grown(name)
            arrays[name][rows[kept]] += self._in_new_text(name)[kept]
        if isinstance(model.subwords, Subwords):
            arrays["own_vectors"] = self._own_vectors(words, arrays["vectors"], rows[moved])
        notes.add("added", words[len(model.words) :])
        order = np.argsort(-arrays["counts"], kind="stable") if "counts" in arrays else np.arange(len(words))
        shared = {"buckets", "bucket_vectors", "ngram_hashes", "unit_vectors"}.intersection(model.arrays)
        save_arrays(folder, {name: array[order] for name, array in arrays.items()}, workspace)
        save_arrays(folder, {name: model.arrays[name] for name in shared}, workspace)
        copy_spelling(model, folder)
        sizes = {"documents": len(text.document_ends), "tokens": int(self._text.counts.sum())}
        info = info | {name: model.info[name] + more for name, more in sizes.items() if name in model.info}
        info |= {"params": model.info["params"] | {"continued": self.plan.params}, "losses": list(trained.losses)}
        left_out = Notes()
        left_out.add("no_context", [word for word in text.isolated if model.words.find(word) is None])
        left_out.add("untrained", [text.words[n] for n in np.flatnonzero(~kept)])
        info |= {"changed": notes.by_reason, "left_out": left_out.by_reason, "alignment": None, "period": None}
        return finish_model(folder, [words[row] for row in order.tolist()], model.info | info, workspace)
