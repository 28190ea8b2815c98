"""How a feature is declared: a name, a definition and a formula over tallied columns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

# NaN stands for undefined inside arrays; results carry it as null.
Floats = NDArray[np.float64]

Domain = Literal[
    "surface", "lexicon", "syntax", "morphology", "cohesion", "language_use", "processing", "language_model",
    "patterns",
]  # fmt: skip
Paper = Literal["Weiss & Meurers 2022", "Hancke et al. 2012", "Lesbar"]
# The groups of the 2012 paper's experiments.
Group = Literal["TRAD", "LEX", "SYN", "LM", "INFLV", "INFLN", "DERIV", "COMP"]


@dataclass(frozen=True, slots=True, init=False)
class Formula:
    """A function of tally columns, applied element by element.

    Features that share the function are computed in one call, so prefer a named function to a lambda.
    Whatever comes out infinite or NaN is undefined.
    """

    function: Callable[..., Floats]
    columns: tuple[str, ...]

    def __init__(self, function: Callable[..., Floats], *columns: str) -> None:
        object.__setattr__(self, "function", function)
        object.__setattr__(self, "columns", columns)


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    domain: Domain
    definition: str
    source: Paper
    formula: Formula
    # Where it departs from its paper; empty if it does not.
    departure: str = ""
    groups: tuple[Group, ...] = ()


def count(column: str) -> Formula:
    return Formula(np.positive, column)


def ratio(numerator: str, denominator: str) -> Formula:
    return Formula(np.divide, numerator, denominator)


def deviation(total: str, squares: str, number: str) -> Formula:
    """The population standard deviation, from the sum of the values and the sum of their squares."""
    return Formula(_deviation, total, squares, number)


def _deviation(total: Floats, squares: Floats, number: Floats) -> Floats:
    return np.sqrt(np.maximum(squares / number - (total / number) ** 2, 0))
