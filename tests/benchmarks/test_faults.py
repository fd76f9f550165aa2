import os
import subprocess
import sys

import pytest

from tests.backends import PROGRAMS
from tests.servers import ROOT, environment


@pytest.mark.skipif(
    sys.platform != "linux" or (os.geteuid() != 0 and not os.environ.get("CI")),
    reason="it mounts a small disk, which needs Linux and root",
)
@pytest.mark.parametrize("options", ["--faults 9", "--faults 11 --postgres --workers 2"])
def test_everything_holds_after_one_fault_of_each_kind(options):
    if "--postgres" in options and not all(PROGRAMS.values()):
        pytest.skip("PostgreSQL and SeaweedFS are needed")
    command = [sys.executable, "-m", "benchmarks.faults", *options.split()]
    result = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)
    assert result.stdout.endswith("Everything held.\n"), result.stdout + result.stderr
