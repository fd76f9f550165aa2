import pytest

from nearword.text.ngrams import Ngrams
from nearword.text.units import Units, learn_units

WORDS = [stem + ending for stem in ("walk", "talk", "jump", "löv", "日本") for ending in ("", "s", "ed", "ing")]


@pytest.mark.parametrize("kind", ["characters", "bpe", "wordpiece", "sentencepiece"])
def test_units_spell_their_word_and_are_learnt_alike_every_time(kind):
    learnt = {learn_units(kind, WORDS, [9] * len(WORDS), 48) for _ in range(4)}
    assert len(learnt) == 1
    units = Units(kind, learnt.pop())
    for word in [*WORDS, "walkeds"]:
        assert "".join(units.split(word)).replace("##", "").replace("\u2581", "") == word
        assert len(units.rows(word)) == len(units.split(word))
    assert (len(units.split("walking")) < 5) == (kind != "characters")


def test_ngrams_are_listed_as_they_are_hashed():
    assert Ngrams(3, 3, 1).spellings("where") == ["<wh", "whe", "her", "ere", "re>"]
    assert len(Ngrams(1, 4, 1).spellings("él")) == len(Ngrams(1, 4, 1).hashes("él"))
