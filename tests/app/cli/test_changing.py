from tests.texts import GROUPS, planted


def test_from_two_corpora_to_the_words_that_moved(nearword, client, groups):
    client.upload(planted().replace("oak", "birch").encode(), "later")
    assert "birch" in nearword("continue groups later grew --freeze")
    assert "anchors" in nearword("align grew groups grew")
    assert {line.split("\t")[1] for line in nearword("compare grew groups elm -k 4").splitlines()} < set(GROUPS[0])
    nearword('timelines train ages groups later --repeats 2 --params {"dim":4}')
    assert len(nearword("timelines changes ages --k 3").splitlines()) == 3
    assert nearword("timelines word ages birch").startswith("later@1\t")
    nearword("timelines delete ages")
    assert "ages@" not in nearword("timelines list")
