"""From an uploaded vector file to a model folder. The content says which format it is."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from nearword.errors import InputError
from nearword.files.decoding import decode
from nearword.files.entry import Entry
from nearword.files.unpacking import Unpacker, Upload
from nearword.formats.reading.archive import is_archive, read_archive
from nearword.formats.reading.collecting import Collector
from nearword.formats.reading.fasttext import is_fasttext, read_fasttext
from nearword.formats.reading.text import read_text
from nearword.formats.reading.word2vec import is_binary, read_binary
from nearword.limits import Limits
from nearword.notes import Notes, listed
from nearword.text.tokenizer import Tokenizer
from nearword.workspace import Workspace

_PICKLE = (
    "The upload is a pickle, which can run code and is never opened here. Convert it where you trust it: "
    "m = gensim.utils.SaveLoad.load(PATH); getattr(m, 'wv', m).save_word2vec_format('vectors.bin', binary=True)"
)


@dataclass(frozen=True)
class Importing:
    """The API's `ModelImport` describes each field."""

    limit: int | None = None
    files: str | None = None
    encoding: str | None = None
    tokenizer: Literal["words", "whitespace", "characters"] | None = None
    lowercase: bool | None = None


def _read_file(entry: Entry, collector: Collector, workspace: Workspace) -> dict[str, Any]:
    if is_fasttext(entry.head):
        return {"format": "fasttext"} | read_fasttext(entry.stream, collector)
    if entry.head[:2] in (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"):
        raise InputError(_PICKLE)
    if is_binary(entry.head):
        return {"format": read_binary(entry.head, entry.blocks(), collector)}
    blocks = entry.blocks()
    is_wide = entry.head.startswith((b"\xff\xfe", b"\xfe\xff")) or "1\n".encode(collector.encoding)[-2:] != b"1\n"
    if is_wide or b"\r" in entry.head.partition(b"\n")[0].rstrip():  # lines that end with a bare CR
        blocks, collector.encoding = decode(blocks, collector.encoding, entry.label), "utf-8"
    return {"format": read_text(blocks, collector, workspace)}


def read_vectors(
    uploads: Sequence[Upload],
    folder: Path,
    importing: Importing,
    limits: Limits,
    workspace: Workspace,
    scratch: Path,
    report: Callable[[float], object] = id,
) -> tuple[list[str], dict[str, Any]]:
    """Write the matrices. Returns the words and the info for `finish_model`."""
    files = Unpacker(uploads, importing.files, limits, Notes(), scratch)
    collector = Collector(folder, importing.limit, importing.encoding, limits, lambda: report(files.fraction))
    names = [entry.name for entry in Unpacker(uploads, importing.files, limits, Notes(), scratch)]
    if is_archive(names):
        if importing != Importing():
            raise InputError("A Nearword archive is imported whole, so it takes no options but the name.")
        info = read_archive(files, collector, scratch)
    elif len(names) == 1:
        [params] = [_read_file(entry, collector, workspace) for entry in files]
        tokenizer = Tokenizer(importing.tokenizer or "whitespace", bool(importing.lowercase))
        info = {"algorithm": "imported", "params": params | ({"limit": importing.limit} if importing.limit else {})}
        info |= {"tokenizer": asdict(tokenizer), "left_out": collector.left_out.by_reason}
        info |= {"changed": collector.changed.by_reason}
    else:
        held = f"holds {listed(names)}" if names else "holds no file that matches"
        raise InputError(f"The upload {held}. Choose one vector file with `files`.")
    if not collector.words:
        raise InputError("The file holds no vectors.")
    return list(collector.words), info
