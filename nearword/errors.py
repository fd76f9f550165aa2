"""Failures whose message is written for the user: the cause and, where there is one, the fix."""


class InputError(Exception):
    """The data or the parameters cannot give a result."""


class LimitError(InputError):
    """The input is past a stated limit."""


class UnknownWordError(InputError):
    def __init__(self, word: str) -> None:
        super().__init__(f"{word!r} is not in the model.")
        self.word = word


class DamagedError(Exception):
    """A stored folder does not hold what was written to it."""


class UnavailableError(Exception):
    """This installation cannot do what was asked."""
