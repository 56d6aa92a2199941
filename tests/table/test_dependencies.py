from statistics import fmean

from wildfour.table.dependencies import Dependencies


def test_unseeded_samples_are_distinct_and_uniform_across_refills():
    rng = Dependencies().create_rng("pace")
    samples = [rng.random() for _ in range(5000)]
    assert len(set(samples)) == len(samples)
    assert 0 <= min(samples) < 0.01 and 0.99 < max(samples) < 1
    assert 0.45 < fmean(samples) < 0.55
