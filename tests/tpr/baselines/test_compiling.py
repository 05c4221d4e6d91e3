from functools import lru_cache

import numpy as np
from jax.extend.backend import get_backend

from tpr.baselines import compiling


def test_code_is_reused_for_a_shape_and_freed_when_there_is_too_much(monkeypatch):
    monkeypatch.setattr(compiling, "_code", lru_cache(maxsize=2)(compiling._code.__wrapped__))
    traced = []

    @compiling.compiled
    def scaled(factor, values):
        traced.append(len(values))
        return factor * values

    before = len(get_backend().live_executables())
    for size in 1, 1, 2, 1, 3, 4, 5, 6:
        assert scaled(3, np.ones(size)).tolist() == [3] * size
    assert traced == [1, 2, 3, 4, 5, 6]
    assert len(get_backend().live_executables()) <= before + 2
