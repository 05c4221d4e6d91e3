"""`jax.jit`, with a bound on the compiled code that is kept.

JAX keeps the code for every shape of batch, in hundreds of memory mappings each. Linux allows a process
65,530, and the compiler crashes when they run out.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any

import jax

MOST_KEPT = 96


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function of one hashable setting and then trees of arrays."""

    @wraps(function)
    def run(setting: Hashable, *arrays: Any) -> Any:
        shapes = tuple(leaf.shape for leaf in jax.tree.leaves(arrays))
        return _code(function, setting, shapes)(*arrays)

    return run


@lru_cache(maxsize=MOST_KEPT)
def _code(function: Callable[..., Any], setting: Hashable, shapes: Hashable) -> Callable[..., Any]:
    # JAX holds its code only as long as the function lives, so each shape gets a function of its own.
    return jax.jit(lambda *arrays: function(setting, *arrays))
