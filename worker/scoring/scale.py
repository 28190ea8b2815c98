"""The scale from 1 to 7, and the smooth map that brings a model's raw value onto it."""

import numpy as np

from worker.features.declaration import Floats

LOWEST, HIGHEST = 1.0, 7.0
_MIDDLE = (LOWEST + HIGHEST) / 2
# How far from each end the map starts to bend.
_SOFTNESS = 0.4


def onto_scale(raw: Floats) -> Floats:
    """Nearly the identity inside the scale. It nears the ends slowly, so easy sentences keep their order."""
    bent: Floats = np.hypot(raw - LOWEST, _SOFTNESS) - np.hypot(raw - HIGHEST, _SOFTNESS)
    return _MIDDLE + bent / 2


def slope(raw: Floats) -> Floats:
    """The derivative of `onto_scale`."""
    low, high = raw - LOWEST, raw - HIGHEST
    return (low / np.hypot(low, _SOFTNESS) - high / np.hypot(high, _SOFTNESS)) / 2
