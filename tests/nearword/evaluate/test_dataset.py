import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nearword.errors import InputError

PAIRS = [["oak", "oak", "red"], ["elm", "cat", "blue"]], [7.5, 1, 8.25]


@pytest.mark.parametrize(
    "text",
    [
        "oak,elm,7.5\noak,cat,1\nred,blue,8.25",
        "oak, elm, 7.5\noak, cat, 1\nred, blue, 8.25\n",
        "score,word2,word1\n7.5,elm,oak\n1,cat,oak\n8.25,blue,red\n",
        "word1 word2 score\noak elm 7.5\noak  cat 1\nred blue 8.25\n",
        "# A title\n# Word 1\tWord 2\tHuman (mean)\noak\telm\t7.5\noak\tcat\t1\nred\tblue\t8.25\n",
        "\ufeffWort A;Wort B;Wert\r\noak;elm;7,5\r\noak;cat;1\r\n;;\r\nred;blue;8,25\r\n",
        "My ratings,,,\n\nid,first,second,mean\n1,oak,elm,7.5\n2,oak,cat,1\n3,red,blue,8.25\n4,red,fox,N/A\n",
        ",Word 1,Word 2,Human (mean)\n0,oak,elm,7.5\n1,oak,cat,1\n2,red,blue,8.25\n".encode("utf-16"),
        "word1\tword2\tPOS\tSimLex999\tconcQ\noak\telm\tN\t7.5\t2\noak\tcat\tN\t1\t4\nred\tblue\tA\t8.25\t1\n",
        '{"score":7.5,"a":"oak","b":"elm"}\n{"a":"oak","b":"cat","score":1}\n{"a":"red","b":"blue","score":8.25}',
    ],
)
def test_word_pairs_in_any_layout(read, text):
    dataset = read(text)
    assert (dataset.task, dataset.inputs, dataset.target) == ("word-similarity", *PAIRS)


@pytest.mark.parametrize(
    "text",
    [
        ": royal\nman king woman queen\n: grammar\ngo went be was\nI me we us\n",
        ": royal,,,\nman,king,woman,queen\n: grammar,,,\ngo,went,be,was\nI,me,we,us\n",
        "category,word1,word2,word3,word4\n: royal,man,king,woman,queen\n"
        ": grammar,go,went,be,was\n: grammar,I,me,we,us",
    ],
)
def test_analogies_keep_their_sections(read, text):
    dataset = read(text)
    assert (dataset.inputs[3], dataset.info["groups"]) == (["queen", "was", "us"], {"royal": 1, "grammar": 2})


@pytest.mark.parametrize(
    "files",
    [
        {"r.pos": "so good , really\na fine film\n", "r.neg": "not any good\na bad film\n"},
        {"pos.txt": "so good , really\na fine film\n", "neg.txt": "not any good\na bad film\n"},
        {"pos/1": "so good ,\nreally", "pos/2": "a fine film", "neg/1": "not any good", "neg/2": "a bad film"},
        "__label__pos so good , really\n__label__pos a fine film\n__label__neg not any good\n__label__neg a bad film",
        'text,label\n"so good , really",pos\na fine film,pos\nnot any good,neg\na bad film,neg\n',
        "pos\tso good , really\npos\ta fine film\nneg\tnot any good\nneg\ta bad film\n",
    ],
)
def test_labelled_texts(read, files):
    dataset = read(files)
    assert dataset.inputs == [["so good , really", "a fine film", "not any good", "a bad film"]]
    assert (dataset.task, dataset.target, dataset.groups) == ("classification", [0, 0, 1, 1], ["pos", "neg"])


@pytest.mark.parametrize(
    "text",
    [
        'id,qid1,qid2,question1,question2,is_duplicate\n0,1,2,Is it so?,"So, is it?",1\n1,3,4,Is it so?,A b c,0\n'
        "2,5,6,Is it not?,D e f,0\n",
        "1\t70287\t70297\tIs it so?\tSo, is it?\n0\t21087\t21088\tIs it so?\tA b c\n"
        "0\t13303\t13305\tIs it not?\tD e f\n",
    ],
)
def test_ids_are_not_taken_for_the_target(read, text):
    dataset = read(text)
    assert (dataset.task, dataset.inputs[1][0], dataset.target) == ("duplicates", "So, is it?", [1, 0, 0])


def test_an_ambiguous_column_lists_the_candidates_and_can_be_chosen(read):
    text = "a,b,ann,bob\noak,elm,7,2\noak,cat,1,5\nred,blue,8,3\n"
    with pytest.raises(InputError, match="Set target to one of 'ann', 'bob'"):
        read(text)
    assert read(text, target="Bob").target == read(text, target="4").target == [2, 5, 3]
    assert read(text, target="ann", inputs=["b", "a"]).inputs[0] == ["elm", "cat", "blue"]


def test_one_score_on_two_scales_is_not_ambiguous(read):
    assert read("a,b,z,ten\n" + "".join(f"a{n},b,{n % 7 - 3},{n % 7 * 1.5}\n" for n in range(20))).info["target"] == "z"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,score\noak,elm,7\noak,cat,high\nred,blue,8\nx,y,1\n", "Row 2 of column 'score' holds 'high'"),
        ("a;b;score\noak;elm;1,250\noak;cat;2.5\nred;blue;8\n", "'1,250', among numbers with a decimal point"),
        ("oak elm 7\noak cat 2\nred blue\nx y 1\nv w 3\n", "Line 3"),
        ("word1,word2,score\noak,,7.5\nred,,8\n", "only 'word1' holds words"),
        ("oak,elm,7\nred,blue,7\n", "one score for all"),
        ("Some prose, which runs on.\nAnd more of it is here in this line.\nThe end\n", "together with"),
        ("\n \n", "no rows"),
    ],
)
def test_refusals_name_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(["a", "b c d", "1", "0", "2.5", "", ": s", "# x", '"', "score"]))),
    st.sampled_from(", \t"),
)
def test_any_cells_give_a_whole_dataset_or_a_refusal(read, rows, delimiter):
    with contextlib.suppress(InputError):
        dataset = read("\n".join(map(delimiter.join, rows)))
        assert {len(column) for column in dataset.inputs} == {len(dataset.target)} == {dataset.info["rows"]}
