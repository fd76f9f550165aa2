"""The documents that a job trains on."""

import numpy as np
import pyarrow.parquet as pq

from nearword.corpus.stored import Corpus
from nearword.train.text import Census, Source, take_census


def select_documents(corpus: Corpus) -> Census:
    table = pq.read_table(corpus.folder / "documents.parquet", columns=["token_start", "token_end"])
    starts, ends = (column.to_numpy().copy() for column in table.columns)
    source = Source(corpus.tokens, starts, ends, np.arange(len(corpus.words), dtype=np.int32))
    return take_census([source], corpus.words.all())
