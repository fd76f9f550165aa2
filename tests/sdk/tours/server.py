from tests.servers import until


def tour(client, folder):
    assert client.health().status == "ok"
    assert until(client.workers)[0].cores >= 1
    assert "nearword_requests_total" in client.metrics()
