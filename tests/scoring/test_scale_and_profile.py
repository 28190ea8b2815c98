import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.result import ScoreProfile
from worker.scoring.linear import LinearModel, Scaling
from worker.scoring.profile import histogram_of, profile_of
from worker.scoring.scale import onto_scale, slope

scores = st.lists(st.floats(1, 7), min_size=1, max_size=40).map(np.array)


def test_the_scale_keeps_the_order_of_values_far_beyond_its_ends():
    mapped = onto_scale(np.linspace(-20, 30, 501))
    assert (np.diff(mapped) > 0).all()
    assert mapped[0] > 1
    assert mapped[-1] < 7


def test_the_scale_hardly_moves_a_value_inside_it():
    assert onto_scale(np.array([2.5, 4, 5.5])) == pytest.approx([2.5, 4, 5.5], abs=0.02)


def test_the_slope_is_the_derivative_of_the_scale():
    raw = np.array([-2, 1, 1.4, 4, 7.5])
    assert slope(raw) == pytest.approx((onto_scale(raw + 1e-6) - onto_scale(raw - 1e-6)) / 2e-6, abs=1e-6)


def test_the_profile_has_the_mean_the_80th_percentile_and_the_maximum():
    assert profile_of(np.array([5.0, 1, 2, 4, 3])) == ScoreProfile(mean=3, p80=4, max=5)
    assert profile_of(np.array([2.5])) == ScoreProfile(mean=2.5, p80=2.5, max=2.5)


@given(scores, st.integers(2, 5))
def test_a_text_said_again_has_the_same_profile(once, times):
    assert dict(profile_of(np.tile(once, times))) == pytest.approx(dict(profile_of(once)), abs=2e-4)


def test_a_band_holds_its_lower_edge_and_the_last_holds_seven():
    bands = histogram_of(np.array([1.0, 1.49, 1.5, 7.0]))
    assert len(bands) == 12
    assert [(band.low, band.high, band.share) for band in bands if band.count] == [
        (1.0, 1.5, 0.5),
        (1.5, 2.0, 0.25),
        (6.5, 7.0, 0.25),
    ]


def test_a_stored_model_scales_by_its_training_statistics(tmp_path):
    numbers = ([0.0, 0.0], [10.0, 10.0], [4.0, 1.0], [2.0, 0.5])
    scaling = Scaling(("words", "letters"), np.array([False, True]), *map(np.array, numbers))
    LinearModel(scaling, np.array([1.0, 3.0]), 0.5).save(tmp_path / "model.json")
    values = np.array([[6, math.sinh(2)], [500, math.nan]])
    # 0.5 + 1 + 3 * 2; then 500 counts as 10, and the undefined value as the mean.
    assert LinearModel.load(tmp_path / "model.json").predict(values) == pytest.approx([7.5, 3.5])
