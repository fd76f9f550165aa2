"""Retrofitting: draw each word towards its synonyms, while it stays near where it was.

Faruqui et al. 2015, "Retrofitting Word Vectors to Semantic Lexicons", equation 1, on unit vectors:
q = (its own vector + strength x the mean q of its synonyms) / (1 + strength). The paper has strength 1.
"""

from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from nearword.arrays import Floats
from nearword.errors import InputError
from nearword.lexicon.stored import Lexicon
from nearword.model.stored import Model
from nearword.model.writer import finish_model, save_arrays
from nearword.search.space import units
from nearword.workspace import Workspace

_ITERATIONS = 10
_LARGEST_GROUP = 1000


def _synonym_graph(model: Model, lexicon: Lexicon) -> Any:
    rows: dict[str, int | None] = {}
    groups = []
    for synset in lexicon.synsets:
        if len(synset.lemmas) > _LARGEST_GROUP:
            raise InputError(
                f"A group of synonyms has up to {_LARGEST_GROUP:,} words, and one has {len(synset.lemmas):,}."
            )
        if len(synset.lemmas) > 1:
            rows |= {lemma: model.row(lemma) for lemma in synset.lemmas if lemma not in rows}
            groups.append({row for lemma in synset.lemmas if (row := rows[lemma]) is not None})
    pairs = np.array([(a, b) for group in groups for a in group for b in group if a != b], np.int64).reshape(-1, 2)
    if not len(pairs):
        raise InputError("No two synonyms of the lexicon are both in the model.")
    return sparse.csr_array((np.ones(len(pairs), np.bool_), (pairs[:, 0], pairs[:, 1])), (len(model.words),) * 2)


def retrofitted(vectors: Floats, graph: Any, strength: float) -> Floats:
    """Each vector keeps its length."""
    linked = np.flatnonzero(np.diff(graph.indptr))
    graph = graph[linked][:, linked].astype(np.float32)
    start, pull = units(vectors[linked]), (strength / np.diff(graph.indptr)).astype(np.float32)[:, None]
    fitted, result = start, np.array(vectors)
    for _ in range(_ITERATIONS):
        fitted = (start + pull * (graph @ fitted)) / np.float32(1 + strength)
    result[linked] = units(fitted) * np.linalg.norm(vectors[linked], axis=1, keepdims=True)
    return result


def retrofit(
    model: Model, lexicon: Lexicon, strength: float, folder: Path, info: dict[str, Any], workspace: Workspace
) -> dict[str, Any]:
    """Output vectors and subwords would not fit the moved words, and are not kept."""
    if model.is_sparse:
        raise InputError("Only a dense model can be retrofitted.")
    graph = _synonym_graph(model, lexicon)
    arrays = {name: model.arrays[name] for name in ("counts", "document_counts") if name in model.arrays}
    save_arrays(folder, arrays | {"vectors": retrofitted(model.vectors, graph, strength)}, workspace)
    if model.phrases:
        model.phrases.save(folder)
    kept = {
        name: model.info[name] for name in ("tokenizer", "corpus", "corpus_hash", "documents") if name in model.info
    }
    moved = {"retrofitted": {"count": int(np.count_nonzero(np.diff(graph.indptr))), "examples": []}}
    return finish_model(
        folder, model.words.all(), kept | info | {"algorithm": "retrofitted", "changed": moved}, workspace
    )
