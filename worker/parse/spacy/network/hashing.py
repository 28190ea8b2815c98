"""The hashes by which spaCy finds a string's rows, without the second that importing spaCy takes."""

import ctypes
from collections.abc import Callable

import numpy as np
from murmurhash import mrmr
from numpy.typing import NDArray


def _murmur64() -> Callable[[bytes, int, int], int]:
    """murmurhash exports its 64-bit function to Cython modules only. spaCy itself links this capsule."""
    capsule = mrmr.__pyx_capi__["hash64"]
    name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", ctypes.pythonapi))
    address_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    signature = ctypes.PYFUNCTYPE(ctypes.c_uint64, ctypes.c_char_p, ctypes.c_int, ctypes.c_uint64)
    return signature(address_of(capsule, name_of(capsule)))


def string_keys(symbols: dict[str, int]) -> Callable[[str], int]:
    """spaCy's `get_string_id`. Its reserved `symbols`, such as 'X', have numbers in place of hashes."""
    murmur = _murmur64()

    def key(string: str) -> int:
        if string in symbols:
            return symbols[string]
        encoded = string.encode()
        return murmur(encoded, len(encoded), 1)

    return key


def hash_four_ways(keys: NDArray[np.uint64], seeds: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """thinc's `Ops.hash`: each key's 128-bit MurmurHash3 in four parts, along a new last axis."""
    mixed = keys * np.uint64(0x87C37B91114253D5)
    mixed = (mixed << 31 | mixed >> 33) * np.uint64(0x4CF5AD432745937F)
    start = seeds ^ 8
    first = (mixed ^ start) + start
    halves = np.stack([first, first + start], axis=-1)
    for factor in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        halves ^= halves >> 33
        halves *= np.uint64(factor)
    halves ^= halves >> 33
    halves[..., 0] += halves[..., 1]
    halves[..., 1] += halves[..., 0]
    return halves.view(np.uint32)
