"""One suite of laws, run on every exact basis."""

import numpy as np
import pytest

from tpr import bind, unbind, worst_overlap
from tpr.algebra import STANDARD, orthonormal_basis, random_basis
from tpr.inference.memory import OBJECT, SUBJECT, Memory

SYMBOLS = np.arange(32)
bases = pytest.mark.parametrize("basis", [orthonormal_basis(32), orthonormal_basis(64, seed=7), STANDARD])


@bases
def test_symbols_are_orthonormal(basis):
    left, right = (basis.encode(grid.ravel()) for grid in np.meshgrid(SYMBOLS, SYMBOLS))
    assert np.allclose(basis.inner(left, right).reshape(32, 32), np.eye(32), atol=1e-5)


@bases
def test_cleanup_undoes_encoding(basis):
    assert (basis.cleanup(basis.encode(SYMBOLS), np.full(32, 32)) == SYMBOLS).all()


@bases
@pytest.mark.parametrize("rows", [3, 3000], ids=["scanned", "by the sparse matrix"])
def test_unbinding_gives_back_what_was_bound(basis, rows):
    rng = np.random.default_rng(0)
    slots, cues = rng.integers(0, 32, (500, 5)), rng.integers(0, 32, rows)
    start, end = np.sort(rng.integers(0, 500, (2, rows)), axis=0)
    memory = Memory(basis)
    for part in np.array_split(np.arange(500), 2):
        memory.store(part, slots[part])
        found_rows, found = memory.probe({SUBJECT: basis.encode(cues)}, start, end)
    moments = np.arange(500)
    expected = (slots[:, SUBJECT] == cues[:, None]) & (start[:, None] <= moments) & (moments < end[:, None])
    assert np.array_equal((found_rows, found), expected.nonzero())
    assert (
        basis.cleanup(memory.unbind(OBJECT, found), np.full(len(found), 32)) == slots[found, OBJECT]
    ).all()
    latest = memory.nearest({SUBJECT: basis.encode(cues)}, start, end, last=True)
    assert (latest == np.where(expected, moments, -1).max(axis=1)).all()


def test_the_default_vectors_are_distributed():
    assert np.abs(orthonormal_basis(32).codebook).max() < 0.8


def test_transitivity_is_a_matrix_product():
    key, mary, garden = orthonormal_basis(32).codebook[:3]
    assert np.allclose(unbind(bind(key, mary) @ bind(mary, garden), key), garden, atol=1e-5)


def test_a_random_vector_does_not_depend_on_the_number_of_symbols():
    assert np.array_equal(random_basis(32, 9).codebook, random_basis(64, 9).codebook[:32])


def test_crosstalk_falls_with_the_dimension():
    assert worst_overlap(30, 8) > 0.5 > 0.2 > worst_overlap(30, 1024)
