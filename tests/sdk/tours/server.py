def tour(client, folder):
    assert client.health().status == "ok"
