import numpy as np

from tests.texts import GROUPS, planted


def tour(client, folder):
    corpus = client.upload(planted().encode(), "tour")
    assert client.corpus("tour") == corpus == client.corpus_versions("tour")[0] == client.corpora()[0]
    assert len(client.corpus_words("tour", None)) == 20
    assert client.document_text("tour", client.documents("tour", 1)[0].number) == planted().splitlines()[0]
    model = client.train("skipgram", corpus, "tour")
    assert client.cancel(client.jobs()[0]) == client.job(model.info.job)
    assert client.models()[0] == client.model_versions("tour")[0] == model.refresh()
    assert [client.set_alias("tour", "live", 1)] == client.aliases("tour")
    assert client.put_word_set("tour", ["red"]) in client.word_sets()
    assert [word for word, _ in model.most_similar("oak", allow_set="tour")] == client.word_set("tour")
    for found in (
        model.neighbors("oak"),
        model.analogy("red", "oak", "blue"),
        model.occurs_with("oak"),
        model.fill_blank(["oak"]),
    ):
        assert found.neighbors[0].word in GROUPS[0]
    assert model.odd_one_out(["oak", "elm", "red"]).word == "red"
    assert [each.word for each in model.words(prefix="oa")] == ["oak"]
    scores = [model.similarities([("oak", "elm")])[0], model.similarity_matrix(["oak", "elm"])[0, 1]]
    scores += [model.text_similarity("oak", "elm").score, np.dot(*model.embeddings(["oak", "elm"]))]
    np.testing.assert_allclose(scores, model.similarity("oak", "elm"), atol=1e-6)
    assert np.float32(model.lookup("oak")[0].vector).tolist() == model.embed("oak").vectors[0].tolist()
    assert client.import_model(model.export(folder / "a.bin"), "tour")["oak"].tolist() == model["oak"].tolist()
    client.delete_word_set("tour")
    client.delete_alias("tour", "live")
    client.delete_model("tour")
    client.delete_corpus("tour")
