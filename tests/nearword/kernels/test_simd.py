import subprocess
import sys

import numba
import numpy as np
from scipy.special import expit

from nearword.kernels.jit import inlined
from nearword.kernels.rows import address
from nearword.kernels.simd import LANES, load, sigmoid, store
from tests.servers import ROOT, environment


def test_the_sigmoid_is_within_its_stated_error():
    @inlined
    def apply(values):
        for at in range(0, len(values), LANES):
            store(address(values, at), sigmoid(load(address(values, at))))

    inputs = np.append(np.linspace(-30, 30, 1022), [-1e30, 1e30]).astype(np.float32)
    values = inputs.copy()
    numba.njit(lambda values: apply(values))(values)
    assert np.abs(values - expit(inputs)).max() < 1e-4


def test_kernels_are_right_with_eight_lanes_too():
    narrow = environment() | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    tests = [f"tests/nearword/train/test_{name}.py" for name in ("skipgram", "cbow", "glove")]
    tests.append("tests/nearword/counts/test_product.py")
    result = subprocess.run([sys.executable, "-m", "pytest", "-q", *tests], cwd=ROOT, env=narrow, capture_output=True)
    assert result.returncode == 0, result.stdout.decode()
