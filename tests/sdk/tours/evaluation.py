from tests.texts import GROUPS, planted, rated_pairs


def tour(client, folder):
    corpora = [client.upload(planted(seed=seed).encode(), "tour-era") for seed in (1, 2)]
    dataset = client.upload_dataset(rated_pairs().encode(), "tour")
    assert [dataset] == client.datasets("tour") == client.datasets()[:1] == [client.dataset("tour")]
    winner = client.sweep(corpora[0], "tour-trial", dataset).model
    assert client.evaluate(winner, dataset) == client.evaluations(winner)
    assert client.leaderboard(dataset).items[0].model == winner
    client.delete_dataset("tour")
    timeline = client.train_timeline(corpora, "tour", repeats=2)
    assert [timeline] == client.timelines("tour") == client.timelines()[:1] == [client.timeline("tour")]
    assert client.changes(timeline).compared == 20 and len(client.history(timeline, "oak").stages) == 2
    client.delete_timeline("tour")
    child = client.align(client.continue_training(winner, corpora[1], "tour-trial"), timeline.models[0], "tour-trial")
    assert set(client.compare(child, winner, "oak", 4).shared) == set(GROUPS[0][1:])
