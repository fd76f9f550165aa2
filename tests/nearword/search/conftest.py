import numpy as np
import pytest

from tests.texts import model_of


def clustered(count, dim):
    random = np.random.default_rng(0)
    centres = random.standard_normal((200, dim))
    return (centres[random.integers(0, 200, count)] + random.standard_normal((count, dim))) * random.uniform(
        1, 3, (count, 1)
    )


@pytest.fixture(scope="session")
def large(tmp_path_factory):
    """A model that is large enough to get an index."""
    return model_of(tmp_path_factory.mktemp("large"), [f"w{n}" for n in range(45_000)], clustered(45_000, 101))
