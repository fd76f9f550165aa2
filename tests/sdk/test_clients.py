import asyncio

import httpx
import pytest

from nearword_client import (
    AsyncClient,
    Client,
    InvalidError,
    JobError,
    NotFoundError,
    UnknownWordError,
    UnreachableError,
    WaitTimeoutError,
)
from tests.texts import GROUPS, planted


def test_the_async_client_gives_what_the_blocking_one_does(server, groups, tmp_path):
    (tmp_path / "text.txt").write_text(planted())

    async def ask():
        async with AsyncClient(server.url, trust_env=False) as client:
            model = await client.train("skipgram", await client.upload(tmp_path / "text.txt", "async"), "async", dim=16)
            return await asyncio.gather(model.neighbors("oak", 4), model.export(tmp_path / "async.bin"))

    near, exported = asyncio.run(ask())
    assert near.neighbors == groups.neighbors("oak", 4).neighbors
    assert {each.word for each in near.neighbors} == set(GROUPS[0][1:])
    assert exported.read_bytes() == groups.export(tmp_path / "blocking.bin").read_bytes()


def test_training_shows_a_bar(client, groups, capsys):
    client.train("skipgram", "groups", "bar", epochs=1500, progress=True)
    assert "words/s" in capsys.readouterr().err


def test_failures_are_one_tree_of_exceptions(client, groups):
    with pytest.raises(UnknownWordError) as unknown:
        groups.neighbors("bleu")
    assert unknown.value.problem.suggestions == ["blue"]
    with pytest.raises(NotFoundError):
        client.model("absent")
    with pytest.raises(InvalidError, match="`dims`"):
        client.train("cbow", "groups", "x", dims=3)
    with pytest.raises(JobError, match="min_count"):
        client.train("cbow", "groups", "x", min_count=9999)
    job = client.start_training("cbow", "groups", "x", epochs=10_000, dim=2000)
    with pytest.raises(WaitTimeoutError):
        client.wait(job, timeout=0)
    client.cancel(job)


def test_a_handle_keeps_to_its_version_until_refreshed(client, groups):
    first = client.train("ppmi-svd", "groups", "moving", dim=2)
    following = client.model("moving", follow=True)
    client.train("ppmi-svd", "groups", "moving", dim=3)
    assert (first.neighbors("oak").model, following.neighbors("oak").model) == ("moving@1", "moving@2")
    first.refresh()
    assert first.neighbors("oak").model == "moving@2"


class Losing(httpx.HTTPTransport):
    """Delivers every request, but loses the first answer to each POST."""

    seen = frozenset()

    def handle_request(self, request):
        response = super().handle_request(request)
        if request.method == "POST" and request.url.path not in self.seen:
            self.seen |= {request.url.path}
            response.close()
            raise httpx.ReadError("lost")
        return response


def test_a_retry_never_starts_a_job_twice(server):
    with Client(server.url, transport=Losing()) as client:
        client.train("ppmi-svd", client.upload(planted().encode(), "retried"), "retried")
        assert sum("retried" in job.request.values() for job in client.jobs()) == 2


def test_no_server_is_said_plainly():
    def refuse(request):
        raise httpx.ConnectError("refused")

    with pytest.raises(UnreachableError, match="nearword serve"):
        Client(transport=httpx.MockTransport(refuse), retries=1).health()


def test_a_deletion_whose_answer_was_lost_has_still_succeeded():
    answers = [httpx.ReadError("reset"), httpx.Response(404), httpx.Response(404)]

    def answer(request):
        if isinstance(found := answers.pop(0), Exception):
            raise found
        return found

    with Client("http://localhost", transport=httpx.MockTransport(answer), trust_env=False) as client:
        client.delete_model("gone")
        with pytest.raises(NotFoundError):
            client.delete_model("gone")
