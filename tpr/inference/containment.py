"""`Locate` and `Match` by unbinding."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Final

import numpy as np

from kg.primitives import Hit, Hop, Locate, Match, Whereabouts
from kg.tuples import from_columns, new
from tpr.algebra import Bools, Ints, Vectors
from tpr.inference.memory import AGENT, OBJECT, RELATION, SOURCE, SUBJECT
from tpr.inference.space import ACTION_BITS, BESIDE, Batch, World

_NEVER: Final = np.iinfo(np.int64).max
_ROLES: Final = {"subject": SUBJECT, "object": OBJECT, "agent": AGENT, "source": SOURCE, "relation": RELATION}
_role_fillers = attrgetter(*_ROLES)


def locate(worlds: Sequence[World], requests: Sequence[Locate]) -> list[Whereabouts]:
    """Contract each subject with its latest slot, and what comes out with its own: `kᵀ(k mᵀ)(m gᵀ) = gᵀ`."""
    return _Climb(Batch(worlds), requests).run()


class _Climb:
    """All chains of a batch, climbed one link at a time."""

    def __init__(self, batch: Batch, requests: Sequence[Locate]) -> None:
        _, subjects, at, end = zip(*requests, strict=True)
        self.batch, self.space = batch, batch.space
        self.at, self.end = batch.keys(at), batch.keys(end)
        self.tops: list[str] = list(subjects)
        self.since = batch.starts - 1
        self.hops: list[list[Hop]] = [[] for _ in requests]
        self.options: dict[int, list[str]] = defaultdict(list)
        self.denials: dict[int, list[Hop]] = defaultdict(list)
        self.denial_depths: dict[int, list[int]] = defaultdict(list)

    def run(self) -> list[Whereabouts]:
        batch, space, placings = self.batch, self.space, self.space.placings
        symbols = batch.symbols(self.tops)
        rows = symbols.nonzero()[0]
        cue, look = space.basis.encode(symbols[rows]), self.at[rows]
        checkpoint = np.full(len(symbols), -1)
        depth = 0
        while len(rows):
            starts = batch.starts[rows]
            slots = placings.nearest({SUBJECT: cue}, starts, look, last=True)
            found = slots >= 0
            since = starts - 1
            since[found] = placings.keys[slots[found]]
            if space.has_choices or len(space.denials):
                found = self._narrow(rows, cue, look, slots, since)
            self.since[rows] = since
            # A chain that meets the slot that it had at depth 1, 2, 4, ... is a cycle.
            again = found & (slots == checkpoint[rows])
            if depth and again.any():
                for row in rows[again].tolist():
                    self._go_round_once(row)
                found &= ~again
            rows, slots, keys = rows[found], slots[found], since[found]
            if not len(rows):
                break
            depth += 1
            if not depth & (depth - 1):
                checkpoint[rows] = slots
            cue = placings.unbind(OBJECT, slots)
            beside = space.flags[keys] & BESIDE > 0
            look = np.where(beside, keys, self.at[rows])
            somewhere = self._record(rows, cue, keys, beside)
            rows, cue, look = rows[somewhere], cue[somewhere], look[somewhere]
        options, denials = (_by_row(found, len(symbols)) for found in (self.options, self.denials))
        return list(
            from_columns(Whereabouts, self.hops, (self.since - batch.starts).tolist(), options, denials)
        )

    def _go_round_once(self, row: int) -> None:
        """Cut a chain where it first came back to a fact, which may be well before the cycle was noticed."""
        hops, seen = self.hops[row], set()
        for depth, hop in enumerate(hops):
            if hop.moment in seen:
                del hops[depth:], self.denials[row][bisect_right(self.denial_depths[row], depth) :]
                self.since[row] = self.batch.starts[row] + hop.moment
                return
            seen.add(hop.moment)

    def _record(self, rows: Ints, containers: Vectors, keys: Ints, beside: Bools) -> Bools:
        """Note a hop for each row, and tell which of them lead to a container rather than to nowhere."""
        symbols = self.batch.cleanup(rows, containers)
        names, tops, hops = self.batch.spell(rows, symbols), self.tops, self.hops
        moments = keys - self.batch.starts[rows]
        for row, name, moment, turned in zip(
            rows.tolist(), names, moments.tolist(), beside.tolist(), strict=True
        ):
            if name:
                hops[row].append(new(Hop, (tops[row], name, moment, turned)))
                tops[row] = name
        return symbols > 0

    def _narrow(self, rows: Ints, cue: Vectors, look: Ints, slots: Ints, since: Ints) -> Bools:
        """Set denials against each stay's alternatives, and tell which rows are left with just one.

        `slots` becomes that alternative, and `since` the denial where one ended the stay.
        """
        batch, placings, denials = self.batch, self.space.placings, self.space.denials
        owners, options = placings.probe({}, since, np.where(slots >= 0, since + 1, since))
        limit = look.copy()
        choices = (np.bincount(owners, minlength=len(rows)) > 1).nonzero()[0]
        if len(choices):
            end = self.end[rows[choices]]
            moved = placings.nearest({SUBJECT: cue[choices]}, look[choices], end, last=False)
            limit[choices] = np.where(moved >= 0, placings.keys[moved], end)

        denied_at = np.full(len(owners), _NEVER)
        deniers, hits = denials.probe({SUBJECT: cue}, since + 1, limit)
        if len(hits):
            names = batch.names(rows[deniers], denials.unbind(OBJECT, hits))
            moments = denials.keys[hits] - batch.starts[rows[deniers]]
            for row, name, moment in zip(rows[deniers].tolist(), names, moments.tolist(), strict=True):
                self.denials[row].append(Hop(self.tops[row], name, moment))
                self.denial_depths[row].append(len(self.hops[row]))
            pair = {SUBJECT: cue[owners], OBJECT: placings.unbind(OBJECT, options)}
            first = denials.nearest(pair, since[owners] + 1, limit[owners], last=False)
            denied_at[first >= 0] = denials.keys[first[first >= 0]]

        standing = denied_at == _NEVER
        is_open = np.bincount(owners[standing], minlength=len(rows)) > 1
        listed = standing & is_open[owners]
        if listed.any():
            names = batch.names(rows[owners[listed]], placings.unbind(OBJECT, options[listed]))
            for row, name in zip(rows[owners[listed]].tolist(), names, strict=True):
                self.options[row].append(name)
        # The alternative that is denied last is the true one, until that denial ends the stay.
        order = denied_at.argsort(kind="stable")
        ends = np.full(len(rows), _NEVER)
        slots[owners[order]], ends[owners[order]] = options[order], denied_at[order]
        ended = ends < look
        since[ended] = ends[ended]
        definite: Bools = (slots >= 0) & ~is_open & ~ended
        return definite


def _by_row(found: dict[int, list[Any]], rows: int) -> list[tuple[Any, ...]]:
    column: list[tuple[Any, ...]] = [()] * rows
    for row, values in found.items():
        column[row] = tuple(values)
    return column


def match(worlds: Sequence[World], requests: Sequence[Match]) -> list[list[Hit]]:
    """Contract the given roles of each slot with their cues, and unbind the wanted role of those that fit."""
    alike = defaultdict(list)
    for index, request in enumerate(requests):
        event = request.event
        shape = (event.subject is None, event.object is None, event.agent is None, event.source is None)
        alike[shape, event.relation is None, request.want, request.among, request.pick].append(index)
    replies: list[list[Hit]] = [[] for _ in requests]
    for indices in alike.values():
        batch = Batch([worlds[index] for index in indices])
        rows, moments, names = _match_alike(batch, [requests[index] for index in indices])
        for row, moment, name in zip(rows, moments, names, strict=True):
            hits = replies[indices[row]]
            if not hits or hits[-1].moment != moment:
                hits.append(new(Hit, (moment, name or None)))
    return replies


def _match_alike(batch: Batch, requests: list[Match]) -> tuple[list[int], list[int], list[str]]:
    space, (_, _, want, _, _, among, pick) = batch.space, requests[0]
    memory = space.facts if among == "facts" else space.placings
    _, events, _, starts, ends, _, _ = zip(*requests, strict=True)
    start, end = batch.keys(starts), batch.keys(ends)
    cues, known = {}, np.ones(len(requests), bool)
    for role, names in zip(_ROLES.values(), zip(*map(_role_fillers, events), strict=True), strict=True):
        if names[0] is not None:
            symbols = batch.symbols(names)
            cues[role] = space.basis.encode(symbols)
            known &= symbols > 0
    end = np.where(known, end, start)
    masks = {
        actions: sum(map(ACTION_BITS.__getitem__, set(actions))) or -1
        for actions in {e.actions for e in events}
    }
    actions = np.array([masks[event.actions] for event in events])

    def keep(rows: Ints, slots: Ints) -> Bools:
        keys = memory.keys[slots]
        fits: Bools = space.flags[keys] & actions[rows] > 0
        if among == "standing":
            fits &= (
                memory.nearest({SUBJECT: memory.unbind(SUBJECT, slots)}, keys + 1, end[rows], last=False) < 0
            )
        return fits

    if pick == "all":
        rows, slots = memory.probe(cues, start, end)
        kept = keep(rows, slots)
        rows, slots = rows[kept], slots[kept]
    else:
        slots = memory.nearest(cues, start, end, last=pick == "last", keep=keep)
        rows = (slots >= 0).nonzero()[0]
        slots = slots[rows]
    if among != "facts" and OBJECT not in cues:
        # An either/or counts as its first alternative.
        slots = memory.keys.searchsorted(memory.keys[slots])
    moments = memory.keys[slots] - batch.starts[rows]
    return rows.tolist(), moments.tolist(), batch.names(rows, memory.unbind(_ROLES[want], slots))
