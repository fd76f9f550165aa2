"""The table of export formats."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nearword.formats.writing import containers, fasttext, neighbors, word2vec
from nearword.formats.writing.export import Export


class Format(NamedTuple):
    suffix: str
    write: Callable[[Export], Iterator[bytes]]  # refuses, and fills `changed`, before it returns


FORMATS = {
    "word2vec-binary": Format(".bin", word2vec.write_binary),
    "word2vec-text": Format(".vec", word2vec.write_text),
    "glove": Format(".txt", word2vec.write_glove),
    "fasttext": Format(".fasttext.bin", fasttext.write_fasttext),
    "safetensors": Format(".safetensors", containers.write_safetensors),
    "npz": Format(".npz", containers.write_npz),
    "projector": Format(".projector.zip", containers.write_projector),
    "neighbors-csv": Format(".csv", neighbors.write_csv),
    "neighbors-parquet": Format(".parquet", neighbors.write_parquet),
    "synonyms": Format(".synonyms.txt", neighbors.write_synonyms),
    "nearword": Format(".nearword.tar", containers.write_archive),
}
