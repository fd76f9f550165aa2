"""gensim, which has no wheel for this Python: `.ci/run` takes conda-forge's build. Without it, a use skips its test."""

import pytest


class _Absent:
    def __call__(self, *_, **__):
        pytest.skip("gensim is not installed")

    def __getattr__(self, name):
        if name.startswith(("_", "pytest")):  # pytest looks for fixtures and marks on all that a module imports
            raise AttributeError(name)
        return self


try:
    from gensim.models import KeyedVectors, Phrases, Word2Vec
    from gensim.models.fasttext import ft_ngram_hashes, load_facebook_model, load_facebook_vectors
    from gensim.test.utils import datapath
except ModuleNotFoundError:
    KeyedVectors = Phrases = Word2Vec = ft_ngram_hashes = load_facebook_model = load_facebook_vectors = _Absent()
    datapath = _Absent()
