"""The documents that are most like a document or a text, in a model of a term-document matrix."""

from weakref import WeakKeyDictionary

import numpy as np

from nearword.counts.weighting import weighted
from nearword.errors import InputError
from nearword.model.dimensions import find_label
from nearword.model.stored import Model
from nearword.search.neighbors import Found, Question, Search
from nearword.search.space import Space, lengths
from nearword.search.sparse import SparseSpace

_spaces: WeakKeyDictionary[Model, Space] = WeakKeyDictionary()


def _weighting(model: Model) -> str:
    match model.info["algorithm"], model.info["params"]:
        case "lsa", {"weighting": str(weighting)}:
            return weighting
        case "tfidf", _:
            return "tfidf"
        case "counts", {"matrix": "term-document"}:
            return "raw"
    raise InputError("Only tfidf, lsa and term-document counts have documents.")


def _space(model: Model) -> Space:
    if isinstance(model.space, SparseSpace):
        return SparseSpace(model.space.transposed, model.space.matrix, model.arrays["column_norms"])
    if model not in _spaces:
        _spaces[model] = Space(model.arrays["document_vectors"], lengths(model.arrays["document_vectors"]))
    return _spaces[model]


def like_document(model: Model, name: str, k: int) -> Found:
    _weighting(model)
    space, row = _space(model), find_label(model, name)
    return Search(space, None, k, "cosine").nearest([Question([space.vectors[row]], [1], [row])])[0]


def like_text(model: Model, text: str, k: int) -> tuple[Found, list[str]]:
    """Also returns the text's unknown words."""
    weighting, bags = _weighting(model), model.split([text])
    found, counts = model.rows(bags.spellings), np.bincount(bags.ids, minlength=len(bags.spellings))
    is_used = (found >= 0) & (counts > 0)
    rows, places = np.unique(found[is_used], return_inverse=True)
    shares = model.arrays["document_counts"][rows] / model.info["documents"]
    weights = weighted(np.bincount(places, counts[is_used]), shares, weighting).astype(np.float32)
    if not weights.any():
        raise InputError("No word of the text has a weight in the model: each is unknown, or is in every document.")
    space, vector = _space(model), weights
    if isinstance(space, SparseSpace):  # no other word adds to a product
        space = SparseSpace((used := space.transposed[rows]).T, used, space.norms)
    else:
        vector = weights @ model.vectors[rows] * model.arrays["to_documents"]
    unknown = [word for word, row in zip(bags.spellings, found, strict=True) if row < 0]
    return Search(space, None, k, "cosine").nearest([Question([vector], [1], [])])[0], unknown
