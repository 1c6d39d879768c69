import numpy as np
import pytest

from onoma.scoring.bootstrap import paired_bootstrap
from onoma.scoring.spans import macro, micro


def run_with(accuracy, seed, documents=100):
    right = np.random.default_rng(seed).binomial(5, accuracy, documents)
    return np.column_stack([right, 5 - right, 5 - right])


def test_a_system_does_not_differ_from_itself():
    run = run_with(0.8, 0)
    assert paired_bootstrap([run], [run]) == (0, 0, 0, 1)


@pytest.mark.parametrize("is_macro", [False, True])
def test_a_real_gain_is_found(is_macro):
    weak, strong = run_with(0.6, 0), run_with(0.8, 1)
    weak[:10] *= 3
    gain = paired_bootstrap([weak], [strong], is_macro)
    f1 = [(macro(run) if is_macro else micro(run.sum(axis=0)))["f1"] for run in (weak, strong)]
    assert gain.mean == pytest.approx(f1[1] - f1[0])
    assert 0 < gain.low < gain.mean < gain.high
    assert gain.p_value < 0.001


def test_pairing_shows_a_small_steady_gain():
    weak = run_with(0.5, 0)
    strong = weak.copy()
    strong[np.flatnonzero(weak[:, 2])[:10]] += [1, -1, -1]
    assert paired_bootstrap([weak], [strong]).p_value < 0.01


def test_one_lucky_seed_is_no_proof():
    plain, lucky = run_with(0.7, 0), run_with(0.95, 1)
    assert paired_bootstrap([plain] * 3, [plain, plain, lucky]).p_value > 0.05


def test_equal_systems_seldom_seem_to_differ():
    pairs = ([[run_with(0.8, seed + side)] for side in (0, 1000)] for seed in range(100))
    assert sum(paired_bootstrap(*pair, samples=300).p_value < 0.05 for pair in pairs) <= 10
