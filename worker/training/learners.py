"""The six kinds of learner that the 2022 paper compared, in scikit-learn's nearest forms."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_selection import RFE, SelectKBest, f_regression
from sklearn.linear_model import ARDRegression, BayesianRidge, LinearRegression, QuantileRegressor
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVR

from worker.parse.sentence import Parser
from worker.scoring.scale import onto_scale
from worker.training.corpus import with_progress
from worker.training.report import Report, Table, number
from worker.training.sentence_models import Ratings, paper_scaling
from worker.training.sentences import FOLDS, shuffled_folds
from worker.training.statistics import rmse, spearman

# The paper gives no settings. These were set once and not tuned.
LEARNERS: dict[str, Callable[[], Any]] = {
    # Least squares cannot rank hundreds of collinear features, so elimination starts from the best sixty.
    "Linear regression, backward selection": lambda: make_pipeline(
        SelectKBest(f_regression, k=60), RFE(LinearRegression(tol=1e-3), n_features_to_select=20)
    ),
    "Linear support vector regression": lambda: LinearSVR(
        C=0.01, epsilon=0.1, intercept_scaling=100, max_iter=100_000, random_state=0
    ),
    "Random forest": lambda: RandomForestRegressor(
        200, min_samples_leaf=5, max_features="sqrt", random_state=0
    ),
    "Bayesian ridge regression": BayesianRidge,
    "Bayesian linear model, a prior for each weight": lambda: ARDRegression(max_iter=30),
    "Quantile regression with LASSO": lambda: QuantileRegressor(alpha=0.02, solver="highs-ipm"),
}


def evaluate_learners(data: Path, parser: Parser) -> Report:
    ratings = Ratings.read(data, parser)
    true = ratings.complexity[ratings.rated]
    scores = {name: np.empty(len(true)) for name in LEARNERS}
    for train, test in with_progress(shuffled_folds(ratings, 0), "Fitting"):
        z_scores = ratings.z_scores(paper_scaling(ratings, train, "complexity"), ratings.rated)
        for name, learner in LEARNERS.items():
            scores[name][test] = onto_scale(
                learner().fit(z_scores[train], true[train]).predict(z_scores[test])
            )
    figures = {
        name: {"rmse": rmse(found, true), "spearman": spearman(found, true)} for name, found in scores.items()
    }
    table = Table(
        "Learners on the complexity model's features",
        ["Learner", "RMSE", "Spearman", "Paper's RMSE"],
        [
            [name, number(row["rmse"]), number(row["spearman"]), "0.685" if "ridge" in name else "higher"]
            for name, row in figures.items()
        ],
        f"{FOLDS} folds, one seed. The paper publishes only the figure of its best learner.",
    )
    return Report({"learners": figures}, [table])
