import pytest

from nearword_client import ApiError
from tests.texts import GROUPS, planted


def tour(client, folder):
    client.upload(planted().encode(), "course")
    counts, trained = (client.train(algorithm, "course", "course") for algorithm in ("counts", "cbow"))
    assert counts.matrix("oak").words == ["oak"]
    assert counts.dimensions("oak").dimensions and counts.explain("oak", "elm").score > 0
    assert counts.similar_documents("1").documents and trained.trace("oak", ["elm"]).pairs[0].inputs == ["elm"]
    assert trained.tokens("Oak").tokens[0].token == client.concordance("course", "oak")[0].word == "oak"
    assert client.collocates("course", "oak").collocates[0].word in GROUPS[0]
    assert client.ratios("course", "oak", "red", probe=["blue"]).ratios[0].ratio == 0
    assert client.phrases(client.find_phrases("course", "course").reference) == []
    lexicon = client.upload_lexicon(b"oak, red", "course")
    assert [lexicon] == client.lexicons("course") == client.lexicons()[:1] == [client.lexicon("course")]
    assert (client.senses("course", "oak").synonyms, client.path_similarity("course", "oak", "red").score) == (
        ["red"],
        1,
    )
    assert client.retrofit("course", "course", "course").similarity("oak", "red") > trained.similarity("oak", "red")
    client.delete_lexicon("course")
    assert client.encoders() == []
    for name, *arguments in [
        ("register_encoder", "not-allowed", "none"),
        *((name, "none") for name in ("encoder", "encoders", "delete_encoder")),
        ("use_vector", "none", "oak", "oak"),
        ("use_similarity", "none", "oak", "oak", "oak"),
        ("fill_mask", "none", "[MASK]"),
    ]:
        with pytest.raises(ApiError, match=r"no encoder named|ALLOWED_ENCODERS|contextual"):
            getattr(client, name)(*arguments)
