"""The state of the server itself."""

from nearword_client.jobs import JobOperations
from nearword_client.schemas.common import Health
from nearword_client.schemas.jobs import Worker
from nearword_client.steps import Call, Steps, operation, path


class ServerOperations(JobOperations):
    @operation
    def health(self) -> Steps[Health]:
        return self._exchange.ask(Health, Call("GET", "/health"))

    @operation
    def workers(self) -> Steps[list[Worker]]:
        return self._exchange.collect(Worker, path("workers"))

    @operation
    def metrics(self) -> Steps[str]:
        """In Prometheus's text format."""
        return (yield from self._exchange.send(Call("GET", "/metrics"))).text
