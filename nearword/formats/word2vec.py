"""word2vec's binary format: `count dim`, then for each word its bytes, a space and `dim` float32."""

from collections.abc import Iterator

from nearword.model.stored import Model
from nearword.workspace import slices


def write_binary(model: Model) -> Iterator[bytes]:
    yield b"%d %d\n" % model.vectors.shape
    for part in slices(len(model.words), 2048):
        rows = zip(model.words.between(part.start, part.stop), model.vectors[part], strict=True)
        yield b"".join(b"%b %b\n" % (word.encode(), vector.data) for word, vector in rows)
