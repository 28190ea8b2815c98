"""The comparisons that the 2022 paper makes."""

import numpy as np
from scipy import stats

from worker.features.declaration import Floats

_SIGNIFICANCE = 0.05


def rmse(predicted: Floats, true: Floats) -> float:
    return float(np.sqrt(np.mean((predicted - true) ** 2)))


def spearman(first: Floats, second: Floats) -> float:
    return float(stats.spearmanr(first, second).statistic)


def effect(first: Floats, second: Floats) -> dict[str, float]:
    """Cohen's d of first minus second, and p by a t-test if both look normal, else by the rank-sum test."""
    variances = np.array([first.var(ddof=1), second.var(ddof=1)])
    freedom = np.array([len(first) - 1, len(second) - 1])
    f_tail = stats.f.cdf(variances[0] / variances[1], *freedom)
    equal = 2 * min(f_tail, 1 - f_tail) >= _SIGNIFICANCE
    pooled = np.average(variances, weights=freedom if equal else None)
    # Shapiro and Wilk's test is made for at most 5,000 values.
    if all(stats.shapiro(sample[:5000]).pvalue >= _SIGNIFICANCE for sample in (first, second)):
        test = stats.ttest_ind(first, second, equal_var=equal)
    else:
        test = stats.mannwhitneyu(first, second)
    return {"d": float((first.mean() - second.mean()) / np.sqrt(pooled)), "p": float(test.pvalue)}
