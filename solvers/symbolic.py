"""The bridge to sympy for an author's own expressions. It is slow to import, so only on crossing."""

from fractions import Fraction
from typing import Any

from solvers.formulas import FUNCTIONS, ClosedForm, Formula, as_formula, variable
from solvers.numbers import Num, Undefined

_SYMPY_NAMES = {"ln": "log", "abs": "Abs", "add": "Add", "mul": "Mul", "pow": "Pow"}


def to_sympy(value: Formula | Num, **assumptions: bool) -> Any:
    """A sympy expression. Variables become symbols with the given assumptions."""
    import sympy

    formula = as_formula(value)
    if formula.op == "num":
        number = formula.leaf
        if isinstance(number, ClosedForm):
            return to_sympy(number.form)
        if isinstance(number, float):
            return sympy.Float(number)
        return sympy.Rational(number.numerator, number.denominator)
    if formula.op == "var":
        return sympy.Symbol(formula.leaf, **assumptions)
    if formula.op == "const":
        return sympy.pi if formula.leaf == "pi" else sympy.E
    args = [to_sympy(arg, **assumptions) for arg in formula.args]
    if formula.op == "neg":
        return -args[0]
    if formula.op == "div":
        return args[0] / args[1]
    return getattr(sympy, _SYMPY_NAMES.get(formula.op, formula.op))(*args)


def formula_from_sympy(expression: Any) -> Formula:
    import sympy

    if expression.is_Rational:
        return as_formula(Fraction(int(expression.p), int(expression.q)))
    if expression.is_Float:
        return as_formula(float(expression))
    if expression.is_Symbol:
        return variable(expression.name)
    if expression in (sympy.pi, sympy.E):
        return Formula("const", leaf="pi" if expression == sympy.pi else "e")
    if expression.is_Add:
        return Formula("add", tuple(map(formula_from_sympy, expression.as_ordered_terms())))
    if expression.is_Mul or expression.is_Pow:
        return _product_from_sympy(expression)
    name = {"log": "ln", "Abs": "abs"}.get(type(expression).__name__, type(expression).__name__)
    if name not in FUNCTIONS:
        raise Undefined("domain")  # infinite, complex or left unevaluated
    return Formula(name, (formula_from_sympy(expression.args[0]),))


def _product_from_sympy(expression: Any) -> Formula:
    import sympy

    if expression.as_coeff_Mul()[0].is_negative:
        return -formula_from_sympy(-expression)
    top, bottom = sympy.fraction(expression)
    if bottom != 1:
        return formula_from_sympy(top) / formula_from_sympy(bottom)
    if expression.is_Mul:
        return Formula("mul", tuple(map(formula_from_sympy, expression.as_ordered_factors())))
    base = formula_from_sympy(expression.base)
    if expression.exp == sympy.S.Half:
        return Formula("sqrt", (base,))
    return base ** formula_from_sympy(expression.exp)
