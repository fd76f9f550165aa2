"""The state of the server itself."""

from nearword_client.jobs import JobOperations
from nearword_client.schemas.common import Health
from nearword_client.steps import Call, Steps, operation


class ServerOperations(JobOperations):
    @operation
    def health(self) -> Steps[Health]:
        return self._exchange.ask(Health, Call("GET", "/health"))
