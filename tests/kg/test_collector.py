import gc
import weakref

import pytest

from kg.collector import in_stretches


class Knot:
    def __init__(self):
        self.itself = self


def test_long_work_sees_every_item_and_its_cycles_are_freed_as_it_goes():
    seen, knots, alive = [], [], []

    def work(items):
        seen.extend(items)
        alive.append(sum(knot() is not None for knot in knots))
        knots.append(weakref.ref(Knot()))

    in_stretches(work, range(5500))
    assert seen == list(range(5500))
    assert alive == [0] * 6


@pytest.mark.parametrize("enabled", [True, False])
def test_the_collector_is_left_as_it_was_even_after_an_error(enabled):
    gc.enable() if enabled else gc.disable()
    try:
        with pytest.raises(ZeroDivisionError):
            in_stretches(lambda _: 1 / 0, range(5000))
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
