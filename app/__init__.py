"""The HTTP API and the command line: validate, call, answer."""

import os

# Each API process has a core, so BLAS needs no threads of its own. It reads this when NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
