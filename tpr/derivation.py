"""A proof as matrix algebra, in SymPy: `(k mᵀ)(m gᵀ) = k gᵀ`."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Final, NamedTuple

import numpy as np
import sympy
from sympy import MatAdd, MatMul, MatrixSymbol, Transpose

from kg.answers import Step
from kg.rules import Atom
from tpr.algebra import Floats

DIM: Final = sympy.Symbol("d", integer=True, positive=True)
_SUBSCRIPTS: Final = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def rotation(east: Any, north: Any) -> Any:
    """The matrix of a displacement, `E^east N^north`. Each axis turns its own plane, so they commute."""
    angle = sympy.Symbol("theta", real=True)
    planes = [sympy.rot_ccw_axis3(steps * angle)[:2, :2] for steps in (east, north)]
    return sympy.diag(*planes)


EAST: Final = MatrixSymbol("E", 4, 4)
NORTH: Final = MatrixSymbol("N", 4, 4)


class Equation(NamedTuple):
    """One step of a proof, whose two sides are SymPy matrix expressions."""

    step: Step
    left: Any
    right: Any

    def __str__(self) -> str:
        return f"{_written(self.left, _plain)} = {_written(self.right, _plain)}"

    def latex(self) -> str:
        """The same in LaTeX."""
        return f"{_written(self.left, _latex)} = {_written(self.right, _latex)}"


class Derivation:
    """The equations of a proof. Names never enter a formula: each gets a letter, listed in `symbols`.

    >>> from tpr import Reasoner
    >>> from kg import Story
    >>> story = Story.from_text("Mary took the key. Mary went to the garden.")
    >>> Reasoner(story).ask("Where is the key?").derivation().lines()
    ['(k mᵀ)(m gᵀ) = k gᵀ', 'where k = key, m = Mary, g = garden']
    """

    def __init__(self, proof: Sequence[Step]) -> None:
        self.symbols: dict[str, Any] = {}
        self._letters: dict[str, int] = {}
        used = {premise for step in proof for premise in step.premises}
        self.equations = [
            Equation(step, *self._sides(step))
            for step in proof
            if step.premises or (step.conclusion not in used and (step.sentences or len(proof) == 1))
        ]

    def lines(self) -> list[str]:
        """The equations as text, then what the letters stand for."""
        legend = [f"{_plain(symbol, False)} = {name or 'nowhere'}" for name, symbol in self.symbols.items()]
        if any(equation.step.moves for equation in self.equations):
            legend.append("E and N are the rotations of one step east and north")
        return [*map(str, self.equations), *([f"where {', '.join(legend)}"] if legend else [])]

    def latex(self) -> str:
        """The equations, one below another."""
        return r"\begin{gathered}" + r" \\ ".join(e.latex() for e in self.equations) + r"\end{gathered}"

    def _repr_latex_(self) -> str:
        return f"$${self.latex()}$$"

    def evaluate(self, expression: Any, vector: Callable[[str], Floats]) -> Floats:
        """The value of one side of an equation, given each name's vector, as from `Reasoner.vectors`."""
        values = {
            symbol: vector(name)[:, None] for name, symbol in self.symbols.items() if expression.has(symbol)
        }
        for symbol, step in ((EAST, (1, 0)), (NORTH, (0, 1))):
            turned = rotation(*step)
            values[symbol] = np.array(turned.subs(dict.fromkeys(turned.free_symbols, 0.3)), float)
        return _value(expression, values)

    def _vector(self, term: object) -> Any:
        name = "" if term is None else str(term)
        if name not in self.symbols:
            letter = next((c for c in name.lower().rpartition(":")[2] if c.isascii() and c.isalpha()), "v")
            self._letters[letter] = count = self._letters.get(letter, 0) + 1
            self.symbols[name] = MatrixSymbol(letter if count == 1 else f"{letter}_{count}", DIM, 1)
        return self.symbols[name]

    def _bound(self, subject: object, object_: object) -> Any:
        return MatMul(self._vector(subject), Transpose(self._vector(object_)))

    def _sides(self, step: Step) -> tuple[Any, Any]:
        subject, _, object_, _ = step.conclusion
        premises = step.premises
        if step.moves:
            (east, north), (more_east, more_north) = step.moves
            return MatMul(*[_turn(*move) for move in step.moves]), _turn(east + more_east, north + more_north)
        if not premises:
            return MatMul(Transpose(self._vector(subject)), self._bound(subject, object_)), Transpose(
                self._vector(object_)
            )
        if step.rule == "elimination":
            denied = [self._bound(subject, premise.object) for premise in premises[1:]]
            either = MatAdd(
                self._vector(object_), *[self._vector(premise.object) for premise in premises[1:]]
            )
            bundle = MatMul(self._vector(subject), Transpose(either))
            return MatAdd(bundle, *[MatMul(-1, term) for term in denied]), self._bound(subject, object_)
        if (links := _chain(premises, subject, object_)) and len(links) > 1:
            shown = [self._bound(*link) for link in links]
            return MatMul(*shown), self._bound(subject, object_)
        # Any other rule tests each premise, `sᵀ(s oᵀ)o = 1`, and writes a new slot scaled by the results.
        tests = [
            MatMul(Transpose(self._vector(s)), self._bound(s, o), self._vector(o)) for s, _, o, _ in premises
        ]
        return MatMul(self._vector(subject), *tests, Transpose(self._vector(object_))), self._bound(
            subject, object_
        )


def _turn(east: int, north: int) -> Any:
    return MatMul(sympy.MatPow(EAST, east), sympy.MatPow(NORTH, north))


def _chain(premises: Sequence[Atom], start: object, goal: object) -> list[tuple[object, object]] | None:
    """The premises as a walk from start to goal, each turned as the walk needs; None if they form none."""
    left = list(premises)
    links: list[tuple[object, object]] = []
    while left and (not links or start != goal):
        link = next((premise for premise in left if start in (premise.subject, premise.object)), None)
        if link is None:
            return None
        left.remove(link)
        links.append((start, link.object if link.subject == start else link.subject))
        start = links[-1][1]
    return links if start == goal else None


def _value(expression: Any, values: dict[Any, Floats]) -> Floats:
    if expression in values:
        return values[expression]
    if isinstance(expression, sympy.MatPow):
        return np.linalg.matrix_power(values[expression.base], int(expression.exp))
    scale = -1 if expression.args[0] == -1 else 1
    parts = [_value(part, values) for part in expression.args if part != -1]
    if isinstance(expression, Transpose):
        return parts[0].T
    return sum(parts[1:], parts[0]) if isinstance(expression, MatAdd) else scale * reduce(np.matmul, parts)


def _plain(part: Any, transposed: bool) -> str:
    if isinstance(part, sympy.MatPow):
        return f"{part.base}{str(part.exp).translate(str.maketrans('-0123456789', '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
    return (
        part if isinstance(part, str) else part.name.replace("_", "").translate(_SUBSCRIPTS)
    ) + "ᵀ" * transposed


def _latex(part: Any, transposed: bool) -> str:
    return (part if isinstance(part, str) else str(sympy.latex(part))) + r"^{\top}" * transposed


def _written(expression: Any, leaf: Callable[[Any, bool], str], nested: bool = False) -> str:
    """Print with every bracket, which SymPy's own printers drop: the brackets show the slots."""
    if isinstance(expression, Transpose):
        inner = expression.arg
        return leaf(inner if isinstance(inner, MatrixSymbol) else _written(inner, leaf, True), True)
    if isinstance(expression, MatAdd):
        text = " + ".join(_written(term, leaf) for term in expression.args).replace("+ -", "− ")
    elif isinstance(expression, MatMul) and expression.args[0] == -1:
        return "-" + _written(expression.args[1], leaf)
    elif isinstance(expression, MatMul):
        text = " ".join(_written(factor, leaf, True) for factor in expression.args).replace(") (", ")(")
    else:
        return leaf(expression, False)
    return f"({text})" if nested else text
