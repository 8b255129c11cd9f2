"""The one grammar behind every answer kind: normalised text in, a Formula out.

    sum     = product {("+" | "-") product}
    product = signed {("*" | "/") signed | power}        side by side multiplies
    signed  = {"+" | "-"} power
    power   = atom ["!" | "%"] ["^" signed]
    atom    = number | name | function argument | "(" sum ")" | "|" sum "|"

It is a recursive descent because spaces matter (`2 1/2`), bars both open and close, and an
ambiguity such as `1/2x` must be reported with both readings rather than resolved.
"""

import re
from fractions import Fraction
from functools import cache

from examgen.answers.digits import Numeral, numeral
from examgen.answers.printing import as_text
from examgen.answers.spelling import MOST_NESTING, too_deep
from examgen.answers.unreadable import Unreadable, ambiguous, unbalanced, unexpected
from examgen.language import listed
from solvers.formulas import CONSTANTS, FUNCTIONS, Formula, as_formula

NUMERAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4}(?![0-9]))?"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_FUNCTIONS = (*FUNCTIONS, "frac", "log", "lg", "根号", "√")
_LOGARITHMS = ("ln", "log", "lg")
_STARTS_FACTOR = frozenset({"number", "name", "function", "(", "[", "{"})
_END = ("", "", False)


@cache
def _token_pattern(variables: tuple[str, ...]) -> re.Pattern[str]:
    def either(words: tuple[str, ...]) -> str:
        return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))

    # With no variable to confuse it with, a letter x between numbers is a times sign.
    times = "(?!)" if variables else r"x(?=\s*[-\d.(√])"
    return re.compile(
        rf"(\s*)(?:([0-9]+⁄[0-9]+|{NUMERAL}%?)|({either(_FUNCTIONS)})"
        rf"|((?:{either((*variables, *CONSTANTS))})(?!\d))|({times})|([^\W\d_]\w*|\S))",
        re.IGNORECASE,
    )


def parse(text: str, variables: tuple[str, ...] = ()) -> Formula:
    parser = _Parser(text, variables)
    formula = parser.sum()
    if parser.kind in _CLOSERS.values():
        raise unbalanced()
    if parser.kind:
        raise unexpected(parser.text)
    return formula


class _Parser:
    def __init__(self, text: str, variables: tuple[str, ...]) -> None:
        self.source = text.strip()
        self.tokens: list[tuple[str, str, bool]] = []
        for space, number, function, name, _, other in _token_pattern(variables).findall(text):
            if other and other[0].isalpha():
                raise _unknown_name(other, variables)
            if name == "E" and "E^" not in text and name not in variables:
                raise _unknown_name(name, variables)  # an identity matrix, or half an exponent
            if name and name not in variables:
                name = next((v for v in variables if v.lower() == name.lower()), name.lower())
            kind = "number" if number else "name" if name else "function" if function else other
            self.tokens.append((kind or "*", number or name or function or other, bool(space)))
        self.tokens += [_END] * 8
        self.variables = variables
        self.at = self.depth = self.open_bars = 0
        self.kind, self.text, self.spaced = self.tokens[0]

    def take(self) -> str:
        text = self.text
        self.at += 1
        self.kind, self.text, self.spaced = self.tokens[self.at]
        return text

    def factor_follows(self) -> bool:
        return self.kind in _STARTS_FACTOR or (self.kind == "|" and not self.open_bars)

    def sum(self) -> Formula:
        terms = [self.product()]
        while self.kind == "+" or self.kind == "-":
            terms.append(-self.product() if self.take() == "-" else self.product())
        return terms[0] if len(terms) == 1 else Formula("add", tuple(terms))

    def product(self) -> Formula:
        factors = [self.signed()]
        divisions = 0
        while True:
            if self.kind == "*":
                self.take()
                factors.append(self.signed())
            elif self.kind == "/":
                self.take()
                if (divisions := divisions + 1) > MOST_NESTING:
                    raise too_deep()
                factors = [self.quotient(_multiplied(factors), self.signed())]
            elif self.factor_follows():
                if self.kind == "number" and self.tokens[self.at - 1][0] not in (")", "]", "}"):
                    raise Unreadable(
                        "There is no sign or operator before “{number}”.",
                        "“{number}”前面缺少运算符。",
                        number=self.text,
                    )
                factors.append(self.power())
            else:
                return _multiplied(factors)

    def quotient(self, top: Formula, bottom: Formula) -> Formula:
        if self.text.lower() in _LOGARITHMS and _is_whole(top) and _is_whole(bottom):
            return top / bottom * self.weighted_logarithm()
        if self.factor_follows() and not (self.spaced and bottom.op == "num"):
            after = self.power()
            raise self.either(top / bottom * after, top / (bottom * after))
        return top / bottom

    def weighted_logarithm(self) -> Formula:
        """Books print p log p as `5/9log2(5/9)`. Without the brackets, its end is in doubt."""
        logarithm = self.power()
        if self.kind == "/" and self.tokens[self.at - 1][0] not in _CLOSERS.values():
            raise Unreadable(
                "Put brackets round what the logarithm is of, as in log2(5/9).",
                "请给对数的真数加上括号，如 log2(5/9)。",
            )
        return logarithm

    def either(self, first: Formula, second: Formula) -> Unreadable:
        return ambiguous(self.source, as_text(first), as_text(second))

    def signed(self) -> Formula:
        negative = False
        if not self.at and self.kind == "-" == self.tokens[1][0]:
            raise ambiguous(self.source, self.source[1:].strip(), f"-({self.source[1:].strip()})")
        while self.kind == "+" or self.kind == "-":
            negative ^= self.take() == "-"
        return -self.power() if negative else self.power()

    def power(self) -> Formula:
        self.depth += 1
        if self.depth > MOST_NESTING + 2:
            raise too_deep()
        base = self.atom()
        if self.kind == "!" or self.kind == "%":
            base = Formula("factorial", (base,)) if self.take() == "!" else base / 100
        if self.kind == "^":
            self.take()
            bracketed = self.kind in _CLOSERS
            exponent = self.signed()
            # x1^2x2 is a monomial, but e^2x is as often e^(2x) as not.
            if not bracketed and base.op != "var" and self.kind == "name" and not self.spaced:
                after = self.power()
                raise self.either(base**exponent * after, base ** (exponent * after))
            # Nor does anyone mean the letter of x^1/2, or always that of e^-1/2.
            doubtful = exponent.leaf == 1 or (base.op == "const" and exponent.op == "neg")
            if (
                not bracketed
                and doubtful
                and self.kind == "/"
                and self.tokens[self.at + 1][0] == "number"
            ):
                self.take()
                after = self.number()
                raise self.either(base**exponent / after, base ** (exponent / after))
            is_e = base.op == "const" and base.leaf == "e"
            base = Formula("exp", (exponent,)) if is_e else base**exponent
        self.depth -= 1
        return base

    def atom(self) -> Formula:
        kind = self.kind
        if kind == "number":
            return self.number()
        if kind == "name":
            name = self.take()
            return Formula("var" if name in self.variables else "const", leaf=name)
        if kind == "function":
            return self.call(self.take().lower())
        if kind == "|":
            self.take()
            self.open_bars += 1
            inside = self.sum()
            self.open_bars -= 1
            return Formula("abs", (self.closed(inside, "|"),))
        return self.group()

    def group(self) -> Formula:
        if self.kind not in _CLOSERS:
            raise unexpected(self.text)
        closer = _CLOSERS[self.take()]
        outer_bars, self.open_bars = self.open_bars, 0
        inside = self.sum()
        self.open_bars = outer_bars
        return self.closed(inside, closer)

    def closed(self, inside: Formula, closer: str) -> Formula:
        if self.kind != closer:
            raise unbalanced() if self.kind in ("", ")", "]", "}") else unexpected(self.text)
        self.take()
        return inside

    def number(self) -> Formula:
        text = self.take()
        if "⁄" in text:
            top, bottom = text.split("⁄")
            return as_formula(numeral(top)) / numeral(bottom)
        value = numeral(text)
        if (self.kind == "number" or self.text == "frac") and text.isdigit():
            return self.mixed_number(value)
        return Formula("num", leaf=value)

    def mixed_number(self, whole: Numeral) -> Formula:
        """`2 1/2`, `2 ½` or `2\\frac{1}{2}`; otherwise just the whole number."""
        ahead = [text for _, text, _ in self.tokens[self.at : self.at + 7]]
        for length in (1, 3, 7):
            written = "".join(ahead[:length])
            match = re.fullmatch(r"([0-9]+)[/⁄]([0-9]+)|frac\{([0-9]+)\}\{([0-9]+)\}", written)
            if match:
                top, bottom = (int(digits) for digits in match.groups() if digits)
                if top >= bottom:
                    break
                for _ in range(length):
                    self.take()
                return as_formula(whole + Fraction(top, bottom))
        return as_formula(whole)

    def call(self, name: str) -> Formula:
        if name == "frac":
            return self.group() / self.group()
        if name in ("log", "lg"):
            base = self.log_base() if name == "log" else as_formula(10)
            return Formula("ln", (self.argument("ln"),)) / Formula("ln", (base,))
        if name == "sqrt" and self.kind == "[" and self.tokens[self.at + 3][0] == "{":
            degree = self.group()
            return self.group() ** (as_formula(1) / degree)
        name = name if name in FUNCTIONS else "sqrt"
        return Formula(name, (self.argument(name),))

    def log_base(self) -> Formula:
        if self.kind == "_":
            self.take()
            return as_formula(numeral(self.take())) if self.text.isdigit() else self.atom()
        if self.text.isdigit() and not self.spaced and self.tokens[self.at + 1][0] == "(":
            return self.atom()
        raise ambiguous("log", "ln", "log_2, log_10")

    def argument(self, function: str) -> Formula:
        if self.kind in _CLOSERS:
            return self.group()
        argument = self.power()
        if self.kind == "name" and not (self.spaced and function == "sqrt"):
            after = self.power()
            raise self.either(
                Formula(function, (argument,)) * after, Formula(function, (argument * after,))
            )
        return argument


def _is_whole(formula: Formula) -> bool:
    leaf = (formula.args[0] if formula.op == "neg" else formula).leaf
    return isinstance(leaf, int | Fraction) and leaf.denominator == 1


def _multiplied(factors: list[Formula]) -> Formula:
    return factors[0] if len(factors) == 1 else Formula("mul", tuple(factors))


def _unknown_name(name: str, variables: tuple[str, ...]) -> Unreadable:
    if not variables:
        return Unreadable("“{name}” is not a number.", "“{name}”不是数。", name=name)
    return Unreadable(
        "“{name}” is not known here. The variables are {known}.",
        "无法识别“{name}”，本题可用的变量是 {known}。",
        name=name,
        known=listed(variables),
    )
