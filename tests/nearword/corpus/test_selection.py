import pytest

from nearword.corpus.selection import select_documents
from nearword.errors import InputError

TABLE = "id,text,year,day,ok\na,oak,999,2024-01-09,True\nb,elm,1900,2024-02-01,False\nc,ash,,,\n"


def counted(corpora, conditions=None):
    census = select_documents(corpora, conditions)
    return {word: count for word, count in zip(census.words, census.counts.tolist(), strict=True) if count}


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ({"year": 1900}, "elm"),
        ({"year": ["999", 1900.0]}, "oak elm"),
        ({"year": {"lt": 1000}}, "oak"),
        ({"year": {"gte": 999, "lte": 1900}, "name": "b"}, "elm"),
        ({"day": {"gt": "2024-01-31"}}, "elm"),
        ({"ok": True}, "oak"),
    ],
)
def test_a_filter_chooses_documents(read, conditions, words):
    assert list(counted([read(TABLE)], conditions)) == words.split()


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ({"yaer": 1}, "fields are 'name', 'id', 'year'"),
        ({"year": 5}, "No document"),
        ({"day": {"lt": 5}}, "'2024-01-09'"),
    ],
)
def test_a_filter_that_cannot_work_says_why(read, conditions, cause):
    with pytest.raises(InputError, match=cause):
        counted([read(TABLE)], conditions)


def test_corpora_share_one_vocabulary_if_they_were_tokenised_alike(read):
    assert counted([read("oak elm elm"), read("ash Elm")]) == {"elm": 3, "oak": 1, "ash": 1}
    with pytest.raises(InputError, match="tokenised differently"):
        counted([read("oak"), read("oak", lowercase=False)])
