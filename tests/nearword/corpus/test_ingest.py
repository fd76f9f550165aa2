import gzip
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword.errors import InputError, LimitError
from tests.packing import PACKINGS, tarred, zipped

TEXT = "El niño comió.\nOak, elm and ash\n"
WINDOWS = [["el", "niño", "comió"], ["oak", "elm", "and", "ash"]]
SAVED = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "no last line end": TEXT.strip().encode(),
    "decomposed": TEXT.replace("ñ", "n\u0303").encode(),
} | {name: pack(TEXT.encode()) for name, pack in PACKINGS.items()}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_corpus(read, form):
    corpus = read(SAVED[form])
    assert corpus.windows == WINDOWS
    assert corpus.info["hash"] == read(TEXT).info["hash"]


def test_another_encoding_is_refused_with_the_line_until_it_is_named(read):
    data = ("oak\n" * 400_000 + TEXT).encode("cp1252")
    with pytest.raises(InputError, match=r"Line 400001 .* encoding=windows-1252"):
        read(data)
    assert read(data, encoding="windows-1252").windows[-2:] == WINDOWS


def test_spellings_of_a_word_are_counted_together(read):
    corpus = read("oak caf\u00e9 Cafe\u0301")
    assert (corpus.words.all(), corpus.counts.tolist()) == (["café", "oak"], [2, 1])


@given(st.lists(st.lists(st.text("abé<>/", min_size=1, max_size=12), min_size=1), min_size=1))
def test_tokens_come_back_as_they_went_in(read, lines):
    corpus = read("\n".join(map(" ".join, lines)), tokenizer="whitespace")
    assert corpus.windows == lines
    assert dict(zip(corpus.words.all(), corpus.counts, strict=True)) == Counter(word for line in lines for word in line)


@pytest.mark.parametrize(
    ("text", "documents"), [("oak elm ash " * 500_000, 1), ("oak elm ash\n" * 500_000, 500_000)], ids=["long", "short"]
)
def test_no_token_is_cut_from_long_or_short_lines(read, text, documents):
    info = read(text).info
    assert (info["tokens"], info["vocabulary"], info["documents"]) == (1_500_000, 3, documents)


def test_an_archives_files_are_documents_and_the_rest_is_reported(read):
    files = {"1790-a.txt": "oak\nelm", "../1946-b.txt": "ash fir\n", "notes.txt": "yew", "empty.txt": ""}
    files |= {".DS_Store": b"\0\0", "__MACOSX/._a": b"\0", "logo.png": b"\x89PNG", "a.out": b"\x7fELF\0", "link": None}
    corpus = read(tarred(files), name_pattern=r"(?P<year>\d{4})-")
    assert corpus.documents == [
        ("1790-a.txt", "oak\nelm", {"year": "1790"}),
        ("../1946-b.txt", "ash fir", {"year": "1946"}),
        ("notes.txt", "yew", {}),
    ]
    assert corpus.left_out == {
        "hidden_files": 2,
        "not_text": 2,
        "links": 1,
        "empty_documents": 1,
        "names_without_metadata": 2,
    }
    assert (corpus.info["files"], corpus.info["fields"]) == ({"text": 4}, ["year"])


def test_several_files_and_a_choice_among_them(read):
    files = {"a.txt": "oak\nelm", "b.zip": zipped({"c.txt": "ash", "d.md": "fir"})}
    assert [name for name, _, _ in read(files).documents] == ["a.txt", "b.zip/c.txt", "b.zip/d.md"]
    assert [name for name, _, _ in read(files, files="*.txt", document="line").documents] == [
        "a.txt:1",
        "a.txt:2",
        "b.zip/c.txt:1",
    ]


def test_hard_wrapped_prose_trains_as_if_unwrapped(read):
    wrapped = "\n\nOak and\nelm grow.\n \n\nAsh\ndoes too."
    corpus = read(wrapped, boundary="paragraph")
    assert corpus.info["hash"] == read("Oak and elm grow.\nAsh does too.").info["hash"]
    assert [text.split() for _, text, _ in corpus.documents] == [
        ["Oak", "and", "elm", "grow."],
        ["Ash", "does", "too."],
    ]
    assert len(read(wrapped, boundary="document").windows) == 1
    assert read((wrapped + "\n\n") * 60_000, boundary="paragraph").info["documents"] == 120_000


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "no words"),
        (b" ... \n", "no words"),
        (b"%PDF-1.7 oak", "a PDF"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (TEXT.encode("utf-16-le"), "encoding"),
        ("oak".encode("utf-16-le"), "encoding=utf-16-le"),
        (zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<b/>"}), "office document"),
        (zipped({"a.png": b"\x89PNG"}), "not_text"),
        (gzip.compress(TEXT.encode())[:-9], "cut short"),
        (zipped({"a": TEXT})[:-30], "cut short"),
        (tarred({"a": TEXT, "b": TEXT})[:1024], "cut short"),
        (tarred({"a": TEXT * 99})[:1024], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(read, body, cause):
    with pytest.raises(InputError, match=cause):
        read(body)


@pytest.mark.parametrize(
    ("limit", "value", "body"),
    [
        ("max_expanded_bytes", 1000, gzip.compress(b"oak " * 999)),
        ("max_expanded_bytes", 1000, zipped({"a": "oak " * 999})),
        ("max_archive_entries", 2, tarred(dict.fromkeys("abc", "oak"))),
        ("max_archive_entries", 2, zipped(dict.fromkeys("abc", "oak"))),
        ("max_token_bytes", 4, b"oak birch"),
        ("max_token_bytes", 1024, b"a" * 3_000_000),
        ("max_distinct_words", 2, b"oak elm ash"),
        ("max_record_bytes", 1000, b'{"text": "' + b"oak " * 999_999 + b'"}'),
        ("max_columns", 2, b"id,text,year\n1,oak,2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_limit_names_its_setting(read, limit, value, body):
    with pytest.raises(LimitError, match=f"NEARWORD_{limit.upper()}"):
        read(body, {limit: value})


def test_long_tokens_are_left_out_only_when_asked_and_are_counted(read):
    corpus = read("oak " + "é" * 2_000_000 + " elm " + "b" * 2000 + "\nash", skip_long_tokens=True)
    assert (corpus.windows, corpus.left_out) == ([["oak", "elm"], ["ash"]], {"long_tokens": 2})
