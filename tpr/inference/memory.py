"""A memory of slots, each a tensor product of one filler for each role.

The product is never formed. A slot is kept as its factors, one array for each role, and unbinding contracts
the factors: `kᵀ(s oᵀ) = (k·s) oᵀ`.
"""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tpr.algebra import THRESHOLD, Basis, Bools, Ints, Vectors, spans

SUBJECT, RELATION, OBJECT, AGENT, SOURCE = ROLES = range(5)

Cues = dict[int, Vectors]
"""For some roles, one cue vector for each row of a batch. The first role should be the most telling."""
Filter = Callable[[Ints, Ints], Bools]

_CHUNK: Final = 1 << 15
"""How many numbers a contraction handles at once, which keeps it in the processor's cache."""
_SLOT_BITS: Final = 32
_SLOT_MASK: Final = (1 << _SLOT_BITS) - 1


class Growing:
    """An array that can be appended to in amortised constant time."""

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = self._buffer = values

    def extend(self, more: NDArray[Any]) -> None:
        """Append rows."""
        size, needed = len(self.values), len(self.values) + len(more)
        if not size:
            self._buffer = more
        else:
            if needed > len(self._buffer):
                self._buffer = np.empty((needed + needed // 2, *more.shape[1:]), more.dtype)
                self._buffer[:size] = self.values
            self._buffer[size:needed] = more
        self.values = self._buffer[:needed]

    def truncate(self, size: int) -> None:
        """Keep only the first rows."""
        self.values = self.values[:size]


def no_ints(*shape: int) -> Ints:
    """An array with no rows."""
    return np.empty((0, *shape), np.int64)


_NONE: Final = no_ints()


class Memory:
    """Slots in the order of their keys. A key is a moment or a story; a probe looks at a range of keys.

    Args:
        check: Told how many matches a large probe is about to hold, so that it can refuse.
    """

    def __init__(
        self, basis: Basis, columns: int = len(ROLES), check: Callable[[int], None] | None = None
    ) -> None:
        self.basis = basis
        self._check = check
        self._keys = Growing(no_ints())
        self._symbols = Growing(no_ints(columns))
        self._fillers: dict[int, Growing] = {}
        self._columns: dict[int, Ints] = {}
        self._scanned = [0] * columns

    def __len__(self) -> int:
        return len(self._keys.values)

    @property
    def keys(self) -> Ints:
        """The key of each slot."""
        return self._keys.values

    def tags(self, slots: Ints) -> Ints:
        """The last column of what was stored, for callers that keep a number there."""
        tags: Ints = self._symbols.values[slots, -1]
        return tags

    def store(self, keys: Ints, symbols: NDArray[np.integer[Any]]) -> None:
        """Add slots, given their keys in order and the symbol in each role."""
        if len(self) and len(keys) and keys[0] < self.keys[-1]:
            keys, symbols = np.concatenate((self.keys, keys)), np.concatenate((self._symbols.values, symbols))
            order = keys.argsort(kind="stable")
            self._keys, self._symbols = Growing(keys[order]), Growing(symbols[order])
            self._fillers, self._columns = {}, {}
        elif len(keys):
            self._keys.extend(keys)
            self._symbols.extend(symbols)
            for role, fillers in self._fillers.items():
                fillers.extend(self.basis.encode(symbols[:, role].astype(np.int64)))

    def drop_from(self, key: int) -> None:
        """Remove the slots with this key or a later one."""
        size = int(self.keys.searchsorted(key))
        for values in (self._keys, self._symbols, *self._fillers.values()):
            values.truncate(size)
        self._columns = {
            role: columns[columns & _SLOT_MASK < size] if len(columns) > size else columns
            for role, columns in self._columns.items()
            if size
        }

    def fillers(self, role: int) -> Vectors:
        """The factor of every slot for one role: (slots, d)."""
        if role not in self._fillers:
            self._fillers[role] = Growing(self.basis.encode(self._symbols.values[:, role].astype(np.int64)))
        return self._fillers[role].values

    def unbind(self, role: int, slots: Ints) -> Vectors:
        """What is left in `role` of slots whose other factors were contracted away."""
        return self.fillers(role).take(slots, axis=0)

    def probe(self, cues: Cues, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """The (row, slot) pairs, in order, where a slot with `start <= key < end` fits the row's cues."""
        return self._hits(cues, self.keys.searchsorted(start), self.keys.searchsorted(end))

    def nearest(self, cues: Cues, start: Ints, end: Ints, *, last: bool, keep: Filter | None = None) -> Ints:
        """For each row the first, or last, slot that `probe` would give and `keep` accepts; else -1."""
        low, high = self.keys.searchsorted(start), self.keys.searchsorted(end)
        if len(cues) == 1 and keep is None and cues.keys() <= self._columns.keys():
            ((role, cue),) = cues.items()
            return self._nearest_in_column(role, cue, low, high, last)
        found = np.full(len(low), -1)
        active = np.arange(len(low))
        width = 24
        # What is sought is mostly near, so look at a few slots first and at ever more for the rest.
        while len(active):
            cut = np.maximum(low, high - width) if last else np.minimum(high, low + width)
            rows, slots = self._hits(cues, cut, high) if last else self._hits(cues, low, cut)
            rows = active.take(rows)
            if keep is not None:
                kept = keep(rows, slots)
                rows, slots = rows[kept], slots[kept]
            # Of several assignments to one place, numpy keeps the last.
            step = 1 if last else -1
            found[rows[::step]] = slots[::step]
            low, high = (low, cut) if last else (cut, high)
            left = ((low < high) & (found.take(active) < 0)).nonzero()[0]
            if not len(left):
                break
            active, low, high, width = active[left], low[left], high[left], width * 40
            cues = {role: cue[left] for role, cue in cues.items()}
        return found

    def _nearest_in_column(self, role: int, cue: Vectors, low: Ints, high: Ints, last: bool) -> Ints:
        """The same for one cue, from the role's sparse matrix and the slots that were added since."""
        rows, slots = self._uncovered(role, cue, low, high)
        columns, axes = self._columns[role], self._axes(cue)
        first, stop = columns.searchsorted(axes | low), columns.searchsorted(axes | high)
        entries = columns.take(stop - 1 if last else first, mode="clip")
        found = np.where(first < stop, entries & _SLOT_MASK, -1)
        if last:
            found[rows] = slots
        elif len(rows):
            missing = found.take(rows) < 0
            found[rows[missing][::-1]] = slots[missing][::-1]
        return found

    def _hits(self, cues: Cues, low: Ints, high: Ints) -> tuple[Ints, Ints]:
        if not cues:
            return spans(low, high)
        (role, cue), *others = cues.items()
        rows, slots = self._first_role(role, cue, low, high)
        for role, cue in others:
            rows, slots = self._contract(role, cue, rows, slots)
        return rows, slots

    def _contract(self, role: int, cue: Vectors, rows: Ints, slots: Ints) -> tuple[Ints, Ints]:
        """Keep the (row, slot) pairs whose cue and filler have a large inner product."""
        fillers, step = self.fillers(role), _CHUNK // self.basis.width + 1
        scores = [
            self.basis.inner(cue.take(rows[at : at + step], 0), fillers.take(slots[at : at + step], 0))
            for at in range(0, len(rows) or 1, step)
        ]
        matches = ((np.concatenate(scores) if len(scores) > 1 else scores[0]) > THRESHOLD).nonzero()[0]
        return rows.take(matches), slots.take(matches)

    def _first_role(self, role: int, cue: Vectors, low: Ints, high: Ints) -> tuple[Ints, Ints]:
        """Contract with every slot in range, or once that is too much work, use the role's sparse matrix."""
        rows, slots = self._uncovered(role, cue, low, high)
        if role not in self._columns:
            return rows, slots
        columns, axes = self._columns[role], self._axes(cue)
        first, last = columns.searchsorted(axes | low), columns.searchsorted(axes | high)
        if self._check is not None:
            self._check(int((last - first).sum()))
        old_rows, entries = spans(first, last)
        old_slots = columns.take(entries) & _SLOT_MASK
        if not len(rows):
            return old_rows, old_slots
        rows, slots = np.concatenate((old_rows, rows)), np.concatenate((old_slots, slots))
        order = rows.argsort(kind="stable")
        return rows[order], slots[order]

    def _uncovered(self, role: int, cue: Vectors, low: Ints, high: Ints) -> tuple[Ints, Ints]:
        """Contract with the slots that the role's sparse matrix lacks, or make it anew once that pays."""
        covered = len(self._columns.get(role, ()))
        if covered and high.max(initial=0) <= covered:
            return _NONE, _NONE
        if covered:
            low = np.maximum(low, covered)
        work = int(np.maximum(high - low, 0).sum())
        if self.basis.width == 1:
            # Many small probes of a long story pay for it too.
            self._scanned[role] += work
            pays = work > 4096 + len(self) // 4 or self._scanned[role] > 4096 + 2 * len(self)
        else:
            pays = self.basis.exact and work > 100_000 + 40 * len(self)
        if not pays:
            return self._contract(role, cue, *spans(low, high))
        self._columns[role] = np.sort(self._axes(self.fillers(role)) | np.arange(len(self)))
        self._scanned[role] = 0
        return _NONE, _NONE

    def _axes(self, vectors: Vectors) -> Ints:
        """Vectors of an exact basis, turned into the standard one, where a product only picks a column."""
        return self.basis.cleanup(vectors, _NONE) << _SLOT_BITS
