"""From uploaded files to a sealed corpus folder."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

import regex

from nearword.corpus.events import Events
from nearword.corpus.graphs import Edges
from nearword.corpus.passage import Passage, gathered
from nearword.corpus.prose import read_prose
from nearword.corpus.reading import Reading
from nearword.corpus.rows import RowReader
from nearword.corpus.stored import content_hash
from nearword.corpus.writer import Splitting, write_corpus
from nearword.errors import InputError
from nearword.files.decoding import decode
from nearword.files.entry import Entry
from nearword.files.unpacking import Unpacker, Upload
from nearword.folder import seal
from nearword.limits import Limits
from nearword.notes import Notes
from nearword.tables.detection import Hints, binary_kind, open_content
from nearword.tables.lines import Lines
from nearword.text.tokenizer import Tokenizer


class _Reader:
    def __init__(self, reading: Reading, limits: Limits, notes: Notes, scratch: Path) -> None:
        self._reading, self._limits, self._notes = reading, limits, notes
        self._hints = Hints(*(getattr(reading, name) for name in Hints._fields))
        self._events = Events(reading, notes, scratch) if reading.item_column else None
        self._edges = Edges(reading, notes) if reading.format == "edges" else None
        self.rows, self.formats = RowReader(reading), Counter[str]()

    def _from_name(self, name: str) -> dict[str, str]:
        if (pattern := self._reading.name_pattern) is None:
            return {}
        try:
            match = regex.search(pattern, name, timeout=1)
        except TimeoutError:
            raise InputError(f"name_pattern takes too long on {name!r}. Make it simpler.") from None
        if match is None:
            self._notes.add("names_without_metadata", [name])
            return {}
        self.rows.fields |= dict.fromkeys(match.groupdict())
        return {field: value for field, value in match.groupdict().items() if value}

    def _read(self, entry: Entry) -> Iterator[Passage]:
        if kind := binary_kind(entry, self._hints):
            if entry.is_alone:
                raise InputError(f"The upload is {kind}, not text.")
            return self._notes.add("not_text", [entry.name])
        if self._edges:
            self.formats["edges"] += 1
            blocks = decode(entry.blocks(), self._reading.encoding, entry.label)
            return self._edges.add(Lines(blocks, entry.label, self._limits))
        content, reading = open_content(entry, self._hints, self._limits, self._notes), self._reading
        if content.format == "text" and reading.columns:  # such as the README beside the tables
            if entry.is_alone:
                raise InputError("The request names columns, which plain text does not have.")
            return self._notes.add("not_tables", [entry.name])
        self.formats[content.format] += 1
        prefix, metadata = "" if entry.is_alone else f"{entry.name}:", self._from_name(entry.name)
        if content.format == "text":
            unit = reading.document or (reading.boundary.replace("document", "file") if entry.is_alone else "file")
            yield from read_prose(content.blocks, unit, entry.name or "1", prefix, metadata)
        elif self._events:
            self._events.add(content.tables, entry.label)
        else:
            may_lack_header = content.format in ("csv", "tsv") and reading.header is None
            yield from self.rows.read(content.tables, entry.label, prefix, metadata, may_lack_header)

    def passages(self, files: Unpacker) -> Iterator[Passage]:
        is_items = None
        for entry in files:
            for passage in self._read(entry):
                if is_items not in (None, passage.is_items):
                    raise InputError(
                        f"The upload mixes token lists and text, from {entry.label} on. "
                        "Set tokenizer=words to split both alike, or choose among the files with `files`."
                    )
                is_items = passage.is_items
                yield passage
            self._limits.check("max_columns", len(self.rows.fields), "The documents have too many different fields")
        if gatherer := self._events or self._edges:
            yield from gatherer.passages()


def ingest(
    uploads: Sequence[Upload],
    folder: Path,
    reading: Reading,
    limits: Limits,
    scratch: Path,
    report: Callable[[float], object] = id,
) -> dict[str, Any]:
    notes = Notes()
    files, reader = Unpacker(uploads, reading.files, limits, notes, scratch), _Reader(reading, limits, notes, scratch)

    def reported() -> Iterator[Passage]:
        for passage in gathered(reader.passages(files)):
            report(files.fraction)
            yield passage

    passages = reported()
    if (first := next(passages, None)) is None:
        why = "; ".join(f"{reason}: {note['examples'][:3]}" for reason, note in notes.by_reason.items())
        raise InputError(f"The upload holds no words. Left out were {why}." if why else "The upload holds no words.")
    kind = "whitespace" if first.is_items else reading.tokenizer or "words"
    tokenizer = Tokenizer(kind, kind != "whitespace" if reading.lowercase is None else reading.lowercase)
    splitting = Splitting(tokenizer, reading.boundary, reading.skip_long_tokens, first.is_items)
    info = write_corpus(folder, chain([first], passages), splitting, limits, notes)
    info |= {"tokenizer": asdict(tokenizer), "hash": content_hash(folder)}
    info |= {"is_items": first.is_items, "longest_token": limits.max_token_bytes}
    info |= {"boundary": reading.boundary, "files": dict(reader.formats), "left_out": notes.by_reason}
    info |= {"text_columns": list(reader.rows.text_columns), "fields": list(reader.rows.fields)}
    seal(folder, info)
    return info
