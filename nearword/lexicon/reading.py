"""Reads Princeton's WordNet database files (see `man 5 wndb`), or a list with a group of synonyms on each line."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson

from nearword.errors import InputError
from nearword.files.decoding import decode
from nearword.files.entry import Entry, parsing
from nearword.folder import seal
from nearword.lexicon.stored import FILE, Synset, lemma_key
from nearword.limits import Limits
from nearword.notes import Notes
from nearword.tables.lines import Lines

_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_WORDNET = re.compile(r"(?:.*/)?(?:(data|index)\.(noun|verb|adj|adv)|(noun|verb|adj|adv)\.exc)")
_POSITION = re.compile(r"\((a|p|ip)\)$")  # where an adjective may stand
_SEPARATOR = re.compile(r"(?<!\\)(?:[,;\t]|=>)")


def _synsets(lines: list[str]) -> Iterator[tuple[str, Synset, list[list[str]]]]:
    """Each synset's offset, the synset, and its pointers to hypernyms and antonyms."""
    for line in lines:
        head, _, gloss = line.partition("|")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        lemmas = [_POSITION.sub("", lemma) if lemma[-1] == ")" else lemma for lemma in fields[4:end:2]]
        starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        pointers = [fields[at : at + 4] for at in starts if fields[at] in ("@", "@i", "!")]
        yield fields[0], Synset("", fields[2], lemmas, gloss.strip(), [], []), pointers


def _wordnet(files: dict[tuple[str, str], list[str]]) -> dict[str, Any]:
    parts = [part for part in _PARTS.values() if ("data", part) in files or ("index", part) in files]
    if missing := [
        f"{kind}.{name}"
        for name, part in _PARTS.items()
        for kind in ("data", "index")
        if part in parts and (kind, part) not in files
    ]:
        raise InputError(f"The WordNet upload lacks {', '.join(missing)}.")
    rows = [(part, *row) for part in parts for row in _synsets(files["data", part])]
    numbers = {(part, offset): n for n, (part, offset, _, _) in enumerate(rows)}
    senses, forms = dict[str, list[int]](), dict[str, list[str]]()
    for part in parts:
        for fields in map(str.split, files["index", part]):
            senses[f"{fields[0]}.{part}"] = [numbers[part, offset] for offset in fields[-int(fields[2]) :]]
        forms |= {f"{form}.{part}": bases for form, *bases in map(str.split, files.get(("exc", part), []))}
    for _, _, synset, pointers in rows:
        for symbol, offset, part, lemmas in pointers:
            if (other := numbers.get((part.replace("s", "a"), offset))) is None:
                continue  # of a part of speech that was not uploaded
            if symbol == "!":
                synset.antonyms.append(
                    [synset.lemmas[int(lemmas[:2], 16) - 1], rows[other][2].lemmas[int(lemmas[2:], 16) - 1]]
                )
            else:
                synset.hypernyms.append(other)
    synsets = []
    for n, (part, _, synset, _) in enumerate(rows):
        first = synset.lemmas[0].lower()
        synsets.append(synset._replace(id=f"{first}.{synset.pos}.{senses[f'{first}.{part}'].index(n) + 1:02}"))
    return {"synsets": synsets, "senses": senses, "forms": forms}


def _groups(lines: list[str], notes: Notes) -> dict[str, Any]:
    """Words are separated by commas, semicolons, tabs or Solr's arrow, or in a file without any, by spaces."""
    is_spaced = not any(map(_SEPARATOR.search, lines))
    synsets, senses = list[Synset](), dict[str, list[int]]()
    for line in lines:
        cells = (
            line.split()
            if is_spaced
            else [re.sub(r"\\(.)", r"\1", cell).strip(' "') for cell in _SEPARATOR.split(line)]
        )
        if len(words := list(dict.fromkeys(filter(None, cells)))) < 2:
            notes.add("lone_words", words)
            continue
        for key in dict.fromkeys(map(lemma_key, words)):
            senses.setdefault(f"{key}.", []).append(len(synsets))
        synsets.append(Synset(str(len(synsets) + 1), "", words, "", [], []))
    return {"synsets": synsets, "senses": senses, "forms": {}}


def read_lexicon(
    entries: Iterable[Entry], folder: Path, encoding: str | None, limits: Limits, notes: Notes
) -> dict[str, Any]:
    """Beside WordNet's own files, any others are left out."""
    files, others, size = dict[tuple[str, str], list[str]](), list[tuple[str, list[bytes]]](), 0
    for entry in entries:
        blocks = []
        for block in entry.blocks():
            blocks.append(block)
            limits.check(
                "max_record_bytes",
                size := size + len(block),
                "A lexicon is held in memory, and this has too many bytes",
            )
        if match := _WORDNET.fullmatch(entry.name):
            lines = Lines(decode(blocks, encoding, entry.label), entry.label, limits)
            files[match[1] or "exc", _PARTS[match[2] or match[3]]] = [line for line in lines if line[0] > " "]
        else:
            others.append((entry.name, blocks))
    if files:
        notes.add("other_files", [name for name, _ in others])
        with parsing("the upload", "WordNet"):
            content = _wordnet(files)
    else:
        lines_of = (Lines(decode(blocks, encoding, name or "the upload"), name, limits) for name, blocks in others)
        content = _groups([line.strip() for each in lines_of for line in each if not line.startswith("#")], notes)
    if not content["synsets"]:
        raise InputError("The upload is neither WordNet's database files nor lines of two or more synonyms.")
    (folder / FILE).write_bytes(orjson.dumps(content, default=tuple))
    words = len({key.rpartition(".")[0] for key in content["senses"]})
    info: dict[str, Any] = {
        "format": "wordnet" if files else "synonyms",
        "synsets": len(content["synsets"]),
        "words": words,
    }
    seal(folder, info := info | {"left_out": notes.by_reason})
    return info
