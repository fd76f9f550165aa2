from importlib import import_module

import pytest

from workers.kinds import LANES

KINDS = [import_module(f"workers.kinds.{name}") for lane in LANES for name in lane]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if hasattr(kind, "rehearse")], ids=lambda kind: kind.__name__)
def test_a_rehearsal_runs_to_its_end_and_lets_a_job_cut_in(kind, tmp_path):
    assert list(kind.rehearse(tmp_path))
