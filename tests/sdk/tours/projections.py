from tests.texts import GROUPS, planted


def tour(client, folder):
    model = client.train("skipgram", client.upload(planted().encode(), "projected"), "projected")
    assert {point.word for point in model.project(near="oak", k=4).points} == set(GROUPS[0])
