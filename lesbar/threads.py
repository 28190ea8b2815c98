"""One thread a process: there is a process for each core, and threads do not survive a fork."""

import os

_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


def use_one_thread() -> None:
    """Call before NumPy is imported."""
    for name, value in _ONE_THREAD.items():
        os.environ.setdefault(name, value)
