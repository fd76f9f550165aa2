import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword.errors import InputError
from tests.packing import parquet, zipped

ROWS = [{"id": "007", "text": 'Oak, "elm"', "year": 1790}, {"id": "b", "text": "Ash\nfir; yew", "year": 1946}]
DOCUMENTS = [(row["id"], row["text"], {"id": row["id"], "year": str(row["year"])}) for row in ROWS]


def delimited(rows, **dialect):
    writer = csv.DictWriter(out := io.StringIO(), list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


TABLES = {
    "csv": delimited(ROWS),
    "tsv": delimited(ROWS, delimiter="\t"),
    "semicolons": delimited(ROWS, delimiter=";").encode("utf-8-sig"),
    "Excel's Unicode text": delimited(ROWS, delimiter="\t").encode("utf-16"),
    "Excel's hint": "sep=;\n" + delimited(ROWS, delimiter=";"),
    "all quoted": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "a title and empty rows": "My trees,,\n,,\n" + delimited(ROWS) + "\n,,\n",
    "two files joined": delimited(ROWS[:1]) + delimited(ROWS[1:]),
    "jsonl": "\n\n".join(map(json.dumps, ROWS)),
    "a JSON array": json.dumps(ROWS),
    "an indented JSON array": json.dumps(ROWS, indent=2),
    "parquet": parquet(**{name: [row[name] for row in ROWS] for name in ROWS[0]}),
}


@pytest.mark.parametrize(
    "pack", [lambda data: data, gzip.compress, lambda data: zipped({"a": data})], ids=["bare", "gz", "zip"]
)
@pytest.mark.parametrize("form", TABLES)
def test_every_table_gives_the_same_documents(read, form, pack):
    corpus = read(pack(TABLES[form].encode() if isinstance(TABLES[form], str) else TABLES[form]))
    assert corpus.documents == DOCUMENTS
    assert corpus.windows == [["oak", "elm"], ["ash"], ["fir", "yew"]]
    assert (corpus.info["text_columns"], corpus.info["fields"]) == (["text"], ["id", "year"])


@given(st.lists(st.text('ab ,;"\t\n', max_size=9).map("x{}".format), min_size=1), st.sampled_from(",;|\t"))
def test_any_text_comes_back_from_a_csv(read, texts, delimiter):
    corpus = read(delimited([{"id": n, "text": text} for n, text in enumerate(texts)], delimiter=delimiter))
    assert [text for _, text, _ in corpus.documents] == texts


def test_a_table_of_many_batches_loses_no_row(read):
    rows = [{"id": n, "text": f"w{n % 7} and\nmore"} for n in range(120_000)]
    for body in (delimited(rows), "\n".join(map(json.dumps, rows)), parquet(text=[row["text"] for row in rows])):
        assert [text for _, text, _ in read(body).documents] == [row["text"] for row in rows]


@pytest.mark.parametrize(
    "body",
    [
        "title,body\nThe oak,It is tall\nThe elm,It is not\n",
        '{"title": "The oak", "body": "It is tall"}',
        parquet(title=["The oak"], body=["It is tall"]),
    ],
    ids=["csv", "jsonl", "parquet"],
)
def test_an_ambiguous_text_column_lists_the_columns(read, body):
    for options in ({}, {"text_column": "other"}):
        with pytest.raises(InputError, match="'title', 'body'"):
            read(body, **options)
    assert read(body, text_column="Body", id_column="title").documents[0] == (
        "The oak",
        "It is tall",
        {"title": "The oak"},
    )


def test_the_only_column_of_prose_is_the_text(read):
    assert read("stars,review\n5,very good\n1,very bad\n").windows == [["very", "good"], ["very", "bad"]]
    assert read("text\nvery good\n").windows == read({"a.csv": 'review\n"very, good"\n'}).windows == [["very", "good"]]


def test_a_first_row_of_data_is_never_taken_for_a_header(read):
    body = 'pos\ta "fine" film\nneg\t"dull" and long\npos\tsee it\n'
    with pytest.raises(InputError, match="header=false"):
        read(body)
    assert [text for _, text, _ in read(body, header=False).documents] == ['a "fine" film', '"dull" and long', "see it"]


@pytest.mark.parametrize(
    "prose",
    [
        "Hello, world\n" * 50,
        "\tIndented line\n" * 50,
        "Name, rank\nand number\nare all\n",
        "[1] A note\n",
        "{sic} it said",
        '"Yes," he said.\n"No," she said.\n' * 9,
    ],
    ids=range(6),
)
def test_prose_stays_prose(read, prose):
    assert read(prose).info["files"] == {"text": 1}


def test_format_overrules_what_a_file_looks_like(read):
    assert read("id,text\n1,oak\n", format="text").windows == [["id", "text"], ["1", "oak"]]


@pytest.mark.parametrize(
    "body",
    [
        '{"items": ["New York", 7, null, " ", "Oak"]}\n{"items": []}',
        '["New York", 7, "Oak"]\n[]',
        parquet(items=[["New York", "7", "Oak"], None]),
    ],
    ids=["objects", "arrays", "parquet"],
)
def test_token_lists_stay_verbatim(read, body):
    corpus = read(body)
    assert (corpus.windows, corpus.left_out) == ([["New York", "7", "Oak"]], {"empty_documents": 1})
    assert read(body, tokenizer="words").windows == [["new", "york", "7", "oak"]]


def test_json_as_programs_write_it(read):
    body = '{"text": "cut \\ud83d", "meta": {"n": 12345678901234567890, "ok": true}, "score": NaN}\n{"other": 1}'
    corpus = read(body)
    assert corpus.documents == [("1", "cut \ufffd", {"meta.n": "12345678901234567890", "meta.ok": "true"})]
    assert corpus.left_out == {"half_characters": 1, "empty_documents": 1}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("id,text\n1,oak\n2,elm,ash\n", "Line 3 .* has 3 cells"),
        ('id,text\n1,oak\n2,"elm\n3,ash\n', "never closed"),
        ('{"text": "oak"}\n{"text": "el\n', "Line 2 .* is not JSON"),
        pytest.param('{"text": ' + "[" * 999_999 + "}", "nested too deeply", id="deep"),
        (parquet(text=["oak"])[:-9], "cut short"),
        (zipped({"a.txt": "oak", "b.jsonl": '["elm"]'}), "mixes token lists and text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_broken_table_is_refused_with_the_place(read, body, cause):
    with pytest.raises(InputError, match=cause):
        read(body)
