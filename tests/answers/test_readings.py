"""What each way of typing is read as. After a `!` come words of the reason for not reading it."""

import pytest

from examgen.answers.kinds import (
    Boundary,
    Choice,
    Direction,
    Expression,
    Integer,
    Label,
    Matrix,
    Number,
    Order,
    Partition,
    Rounds,
    Set,
    Vector,
)
from examgen.answers.printed import Printed
from examgen.answers.unreadable import Unreadable
from examgen.language import Text

TWICE, HEDGED, SHORT, DEEP = (
    "!do not agree",
    "!more than one answer",
    "!stops short",
    "!nested more",
)
UNPAIRED, STRAY, NO_OPTION = "!brackets do not match", "!out of place", "!none of the options"


class Beside(Printed):
    def __init__(self, *size, ask="", statement="", names=(), columns=(), options=()):
        super().__init__(size)
        self.texts = lambda: [ask, statement]
        self.name_lists = lambda: [*filter(None, [columns, names])]
        self.columns = lambda: [columns] * bool(columns)
        self.options = lambda: [options]


def misread(kind, printed, expected):
    found = {}
    for typed, reading in expected.items():
        try:
            text = kind.text(kind.read(typed, printed))
            is_as_expected = text == reading
        except Unreadable as error:
            text = "!" + error.text.en
            is_as_expected = reading[0] == "!" and reading[1:] in text
        if not is_as_expected:
            found[typed] = text
    return found


def case(name, kind, expected, printed=None):
    return pytest.param(kind, printed or Printed(), expected, id=name)


SHAPES = ("a line", "an ellipse or a circle", "a parabola of degree two", "it is not a conic")
EVENTS = r"Find $P(\neg x_2 \mid e)$ and $P(x_2 \mid e)$."

CASES = [
    case("words", Number(), {
        "一百二十三": "123", "二百零五": "205", "三百": "300", "十二": "12", "四十": "40",
        "千分之三": "0.003",
        "两": "2", "〇": "0", "零点二五": "0.25", "负三分之二": "-2/3", "百分之六十": "0.6",
        "4分之3": "0.75",
        "minus Twelve": "-12", "zero": "0", "一百二": "!", "5 per cent": "0.05", "百": "100",
    }),
    case("a base", Number(), {
        "log_2(8)": "3", "\\log_2 8": "3", "log_10(100)": "2", "log_e(1)": "0", "log_(8)": SHORT,
    }),
    case("words before a rough value", Number(), {
        "minus about 3": "!", "负约3": "!", "half of about 3": "!", "not about 3": "!",
        "the max is about 3": "3", "1/3, about 0.333": "1/3",
    }),
    case("numerals", Number(), {
        "1.2\\overline{3}": "37/30", "0.(12)": "4/33", "2.3循环": "7/3", "12e2": "1200",
        "1.5E-2": "0.015",
        "2.5e +3": "2500", "2.5 e - 3": "!2.5e-3 or 2.5*e - 3",
        "2.5×103": "!2.5*10^(3) or 2.5*(103)",
        "2.5*10-3": "!2.5*10^(-3) or (2.5*10)-3", "0·25": "!0.25 or 0*25", "1.5×10^{-3}": "0.0015",
        "1 234 567,5": "1234567.5", "1,234,567": "1234567", "1.234,5": "1234.5",
        "1,234.5": "1234.5",
        "1,2,3": "!", "0." + "1" * 250: "0.111111111111", "0." + "1" * 251: "!too large",
        "2¾": "2.75",
        "¾": "0.75", "2 3/4": "2.75", "2\\frac{1}{4}": "2.25", "2 3⁄4": "2.75", "2 4/4": "!no sign",
        "2 5/4": "!no sign", "2.0 1/2": "!no sign", "2ᵃ": "!with ^ or _", "-0.50": "-0.5",
        "(-0.50)": "-0.5",
    }),
    case("arithmetic", Number(), {
        "2--3": "5", "2*-+-3": "6", "-+3": "-3", "--3": "!could mean -3 or -(-3)",
        "- -3": "!mean -3 or -(-3)",
        "3!": "6", "(50)%": "0.5", "2x3": "6", "2**3": "8", "(1+1)3": "6", "[1+1]{3}": "6",
        "2|1-4|": "6",
        "||1-4|-5|": "2", "|2(3|1-2|)|": "6", "|(1)-3||2|": "4", "|-2|+3|-1|": "5",
        "\\sqrt[3]{8}": "2", "sqrt[4]": "2",
        "lg100": "2", "log_{2}8": "3", "log_{e}(e)": "1", "log2(8)": "3",
        "log 2(8)": "!ln or log_2",
        "log28": "!ln or log_2", "根号9": "3", "√4 pi": "6.283",
        "√4pi": "!sqrt(4)*pi or sqrt(4*pi)",
        "ln2 pi": "!ln(2)*pi or ln(2*pi)", "1/2 pi": "1.571", "1/pi pi": "!1/pi*pi or 1/(pi*pi)",
        "-1/2ln4": "-0.6931", "1/2.5ln4": "!could mean", "1.5/2ln4": "!could mean",
        "1/2ln(4)/2": "0.3466",
        "1/2ln4/2": "!Put brackets", "4^1/2": "!4^1/2 or 4^(1/2)", "4^(1)/2": "2", "4^2/2": "8",
        "4^-1/2": "0.125",
        "e^-1/2": "!e^(-1)/2 or e^(-1/2)", "e^2/2": "3.695", "4^1/pi": "1.273", "E^0": "1",
        "2E": "!“E” is not a number",
        "2^2pi": "!2^2*pi or 2^(2*pi)", "2^(2)pi": "12.57", "2^2 pi": "12.57", "PI": "3.142",
        "1+2)": UNPAIRED, "(1+2": UNPAIRED, "(1+2]": UNPAIRED, "|1+2": UNPAIRED,
        "(1&2)": "!“&” is out of place",
        "1+": SHORT, "1/0": "!divides by zero", "√(-1)": "!no real value", "9^999": "!too large",
    }),
    case("limits", Number(), {
        "(" * 50 + "1" + ")" * 50: "1", "(" * 51 + "1" + ")" * 51: DEEP,
        "+".join(["(1)"] * 60): "60",
        "1" + "/1" * 50: "1", "1" + "/1" * 51: DEEP, "√" * 51 + "1": "1", "√" * 52 + "1": DEEP,
        "1" + " " * 1999: "1", "1" + " " * 2000: "!longer than 2000", "1月2日": "!a date",
        "2-Jan": "!a date", "2024-01-02 00:00:00.000000": "!a date",
    }),
    case("a value twice", Number(), {
        "2/3=0.66": "2/3", "2/3=0.67": "2/3", "2/3=0.65": TWICE, "2/3=0.68": TWICE,
        "1/3=0.34": TWICE,
        "-2/3=-0.66": "-2/3", "-1/3=-0.34": TWICE, "0.25=0.3": "0.25", "0.25=0.2": "0.25",
        "0.2=0.30": TWICE,
        "0.667=0.6667=0.67": "0.6667", "200=201": "200", "200=202": TWICE, "2.4=2": TWICE,
        "2.001=2": "2",
        "e=3": "3", "3=e": TWICE, "=3": "3", "p=": SHORT, "1=p=1": "!", "a,b=3": "!", "x0=3": "3",
        "2(3)": "6", "2(2)": "4", "2 (3)": "!", "1/2(3)": "!", "2 (1+2)": "6",
        "0.1(6)": "!", "0.190 (4/21)": "4/21", "1/3, 0.33": "1/3", "1/3, 0.5": TWICE,
        "0.5>0": "0.5", "-0.5<0": "-0.5", "0.5<0": TWICE, "0.5>1": TWICE, "0≥0": "0", "1≥1": "1",
        "1≤1": "1", "0.5<1": "0.5",
    }),
    case("remarks", Number(), {
        "3 cm": "3", "3 cm (rounded)": "3", "3 thousand": "!", "3 (squared)": "!", "3 (maybe)": "3",
        "3 (maybe 4)": HEDGED, "3, g = -7": "3", "3 (g = -7)": "3", "3 because 7 is odd": "3",
        "x is odd, so 3": "3", "maybe 7 so 3": HEDGED, "the result is 3": "3", "it is not 3": "!",
        "roughly 3": "3", "perhaps 3": "!", "3 (@)": "!", "“3”": "3", "Result: 3": "3",
        "3 即 4": TWICE, "λ<3": "!", "7 apples is 3": "!", "g = 7 > 0, p = 3": "3",
    }),
    case("a bound that is asked for", Number(), {"λ<3": "3", "λ ≤ 0.5": "0.5", "λ>0": "!"},
        Beside(ask="Find the largest λ.")),
    case("a bound in the statement", Number(), {"λ<3": "!"},
        Beside(ask="Find λ.", statement="the largest")),
    case("counts", Integer(), {"3.0": "3", "√2*√2": "2", "2.5": "2.5", "3 (three)": "3",
        "3 (four)": TWICE, "3 (@)": "3", "第三类": "3"}),
    case("classes", Label(), {
        "ω2": "2", "machine 2": "2", "2 号机床": "2", "x2": "!number of the class",
        "1.5": "!number of the class",
        "not 2": "!", "minus 2": "-2", "class 2 (g = 1)": "2", "2 (class 1)": TWICE,
    }),
    case("other labels", Label("M", Text("model")),
        {"x2": "2", "ω2": "!number of the model", "α2": "2"}),
    case("lists", Vector(), {
        "(1, 2)/4": "[0.25, 0.5]", "-(1, 2)": "[-1, -2]", "3*(1, 2)^T*2": "[6, 12]",
        "(1, 2)+3": "!“+3” is out",
        "(1+2)/3, 4": "[1, 4]", "(1 + 2)/3": "[1]", "2(1 2)": "[2, 4]",
        "[1 - 2]": "![1, -2] or [(1 - 2)]",
        "<1, 2>": "[1, 2]", "3>2≥1": "[3, 2, 1]", "1<2": "[1, 2]", "1 cm, 2 cm": "[1, 2]",
        "1 cm, 2 mm": "!",
        "1万, 2万": "!", "1 2; 3 4": "!a 2×2 matrix", "1 2; 3": "!different lengths",
        "1;2;": "[1, 2]", "[]": SHORT,
        "(0.33, 1/4)=(1/3, 0.25)": "[1/3, 0.25]", "(1, 2)=(1, 2, 3)": TWICE, "(1, 2)=(1, 3)": TWICE,
        "np.array([1, 2])": "[1, 2]", "[3/4, -1]": "[0.75, -1]", "[1+1, 3]": "[2, 3]",
        "(1)(2)": "[2]",
    }),
    case("named entries", Vector(), {
        "(x2, x1) = (5, 7)": "[7, 5, 0]", "x3→5, x1→7": "[7, 0, 5]",
        "5 (x3), 7 (x1), 1 (x2)": "[7, 1, 5]",
        "x3 5, x2 7": "[0, 7, 5]", "x2 = 5": "[0, 5, 0]", "a1=a3=4, the rest 0": "[4, 0, 4]",
        "x1=5, x4=7": "[5, 7]",
        "d2=|x-m|=5, d1=7": "[7, 5, 0]", "x1=5, x1=7": HEDGED, "x1=5, x01=7": HEDGED,
        "p=5, p=7": "[5, 7]",
        "w0=1, w2=2, w1=3": "[1, 3, 2]", "w2=2, w1=3, w0=1": "[3, 2, 1]",
        "w2=2, w0=1, w1=3": "!in the order asked",
        "c=1, a=2, b=3": "[2, 3, 1]", "c=1, a=2": "[1, 2]", "second: 1, first: 2": "[2, 1]",
        "fp=1, tp=2": "[2, 1]",
        "tn=1, tp=2, fn=3, fp=4": "[2, 3, 4, 1]", "第二类: 1; 第一类: 2": "[2, 1, 0]",
        "x2: 1 x1: 2": "[2, 1, 0]",
        "Sizes: x2: 1, x1: 2": "[2, 1, 0]", "p(0.7)=1, p(0.2)=2": "[1, 2]", "f(0.7)=1": "[1]",
        "ln 1, ln 1": "[0, 0]",
        "g1(x2)=5, g1(x1)=7": "[7, 5, 0]", "x2=1 x1=2": "[2, 1, 0]", "a1b2=5": "[0, 5, 0]",
    }, Beside(3)),
    case("names in the sheet's order", Vector(), {"u=1, v=2": "[2, 1]", "u=1, t=2": "[1, 2]"},
        Beside(2, names=["v", "u"])),
    case("a bias last", Vector(), {"b=1, w2=2, w1=3": "[3, 2, 1]", "w0=1, w1=2, w2=3": "[2, 3, 1]",
        "b=1, u=2, v=3": "[1, 2, 3]"}, Beside(3, names=["x1", "x2", "1"])),
    case("a bias first", Vector(), {"w2=2, w1=3, b=1": "[1, 3, 2]"},
        Beside(3, names=["1", "x1", "x2"])),
    case("a bias said to be first", Vector(), {"w1=3, b=1": "[1, 3]"},
        Beside(2, names=["x"], ask="with the bias first")),
    case("a bias appended", Vector(), {"b=1, w1=3": "[3, 1]"},
        Beside(2, names=["1", "y"], statement="Append a 1.")),
    case("words in the order met", Vector(), {
        "ill: 1, Well: 2": "[2, 1]", "B: 1, C: 2": "[2, 1]", "A: 1, C: 2": "[1, 2]",
        "ill: 1, dead: 2": "[1, 2]",
    }, Beside(2, statement="b: C is well, or B is ill. A test says so.")),
    case("an event and its negation", Vector(), {
        "P(x2|e)=1, P(¬x2|e)=2": "[2, 1]", "P(¬x2|e)=1, P(x2|e)=2": "[1, 2]",
        "true: 1, false: 2": "[2, 1]",
        "x2为假: 1, x2为真: 2": "[1, 2]", "x2为真: 1, x2为假: 2": "[2, 1]", "真1 假2": "[2, 1]",
        "u=1, v=2": "[1, 2]",
        "x2=1, x1=2": "[2, 1]", "true: 1, other: 2": "!without their names",
        "true: 1, yes: 2": "!without their names",
        "true: 1, false: 2, no: 3": "!without their names",
    }, Beside(2, ask=EVENTS)),
    case("events that are not asked", Vector(), {"true: 1, false: 2": "[1, 2]"},
        Beside(2, statement=EVENTS)),
    case("two opposed pairs", Vector(), {"true: 1, false: 2": "[1, 2]"},
        Beside(2, ask=r"P(\neg x, y), P(x, \neg y)")),
    case("a path", Vector(of=Label("q", Text("state"))), {
        "q1→q1→q2": "[1, 1, 2]", "1-1-2": "[1, 1, 2]", "112": "[1, 1, 2]",
        "path = 121": "[1, 2, 1]", "12": "[12]",
        "12, 1, 3": "[12, 1, 3]", "q3=1, q1=2, q2=2": "[2, 2, 1]", "t2→1, t1→2, t3→2": "[2, 1, 2]",
        "1→2": "[1, 2]",
        "1→2→1, so it returns": "[1, 2, 1]",
    }, Beside(3)),
    case("a table of states", Matrix(of=Label()), {"12; 21": "[[1, 2], [2, 1]]",
        "w1 w2; 类2 ω1": "[[1, 2], [2, 1]]", "12 1; 2 1": "[[12, 1], [2, 1]]"}, Beside(2, 2)),
    case("counts run together", Vector(integer=True), {
        "112": "!(1, 1, 2) or 112", "n=(4-1-2)": "!(4, 1, 2) or 4-1-2", "1122": "[1122]",
        "12": "[12]", "a=1 b=2 c=112": "[1, 2, 112]",
    }, Beside(3)),
    case("one count", Vector(integer=True), {"7": "[7]"}, Beside(1)),
    case("matrices", Matrix(), {
        "-I/2": "[[-0.5, 0], [0, -0.5]]", "3*I": "[[3, 0], [0, 3]]",
        "2diag(1, 3)": "[[2, 0], [0, 6]]",
        "(1 2; 3 4)'": "[[1, 3], [2, 4]]", "1 2, 3 4": "[[1, 2], [3, 4]]",
        "(1,2)(3,4)": "[[1, 2], [3, 4]]",
        "[1 2][3 4]": "[[1, 2], [3, 4]]", "1、2，3、4": "[[1, 2], [3, 4]]",
        "[1、2，3、4]": "[[1, 2, 3, 4]]",
        "a21=3, a12=2, a22=4, a11=1": "[[1, 2], [3, 4]]",
        "a(2,1)=3, a(1,1)=1, a(1,2)=2, a(2,2)=4": "[[1, 2], [3, 4]]",
        "a11=1, a12=2, a22=4": "[[1], [2], [4]]",
        "a10=1, a12=2, a21=3, a22=4": "[[1], [2], [3], [4]]",
        "tn=1, tp=2, fn=3, fp=4": "[[2, 3], [4, 1]]", "y=1, x=2, x=3, y=4": "[[2, 1], [3, 4]]",
        "x=1, y=2, x=3": HEDGED,
        "col2: 1, 2; col1: 3, 4": "[[3, 1], [4, 2]]", "r2 = 1, 2; r1 = 3, 4": "[[3, 4], [1, 2]]",
        "v: 1, 2; u: 3, 4": "[[3, 1], [4, 2]]",
        "[[0.33, 2], [3, 4]]=[[1/3, 2], [3, 4]]": "[[1/3, 2], [3, 4]]",
    }, Beside(2, 2, columns=["u", "v"])),
    case("an oblong matrix", Matrix(), {
        "I": "!", "1 2; 3 4; 5 6": "[[1, 2], [3, 4], [5, 6]]",
        "a23=6, a11=1, a12=2, a13=3, a21=4, a22=5": "[[1, 2, 3], [4, 5, 6]]",
    }, Beside(2, 3)),
    case("a column", Matrix(),
        {"1, 2": "[[1], [2]]", "1; 2": "[[1], [2]]", "1, 2, 3": "[[1, 2, 3]]"}, Beside(2, 1)),
    case("cells", Matrix(), {
        (("1", ""), ("1/2", 4)): "[[1, ?], [0.5, 4]]",
        (("1 2; 3 4", ""), ("", "")): "[[1, 2], [3, 4]]",
        (("7", ""),): "[[7, ?]]", ("1", "2"): "[[1, 2]]", (("1" + " " * 999,) * 2,): "[[1, 1]]",
        (("1" + " " * 1000,) * 2,): "!longer than", (("1", "2"), ("3",)): "!different lengths",
    }),
    case("rounds", Rounds(3, pair=True), {
        "2 1 5; 4 3 0": "[[1, 2, 5], [3, 4, 0]]",
        "y3: (4, 5); y1: (6, 7)": "[[3, 4, 5], [1, 6, 7]]",
        "3, (4, 5); 1, (6, 7)": "[[3, 4, 5], [1, 6, 7]]",
        "k3: 1, 2, 3; k4: 4, 5, 6": "[[1, 2, 3], [4, 5, 6]]",
        "(1,2,3)→(4,5,6)": "[[1, 2, 3], [4, 5, 6]]",
        "y3: (4, 5), y1: (6, 7)": "[[3, 4, 5], [1, 6, 7]]",
        "y3→(4, 5), y1→(6, 7)": "[[3, 4, 5], [1, 6, 7]]",
        "round: y3: 4, 5; y1: 6, 7": "[[3, 4, 5], [1, 6, 7]]",
        (("1", "2", "3"), ("4", "5", ""), ("", "", "")): "[[1, 2, 3]]",
        (("1", "2", ""),): "[[1, 2, ?]]",
        (("1", "2", ""), ("3", "4", "5"), ("6", "7", "8")): "[[1, 2, ?], [3, 4, 5], [6, 7, 8]]",
    }),
    case("any direction", Direction(),
        {"±(1, 2)": "[1, 2]", "w = k(1, 2)": "[1, 2]", "w ∝ (1, 2)": "[1, 2]"}),
    case("a signed direction", Direction(signed=True), {"±(1, 2)": HEDGED}),
    case("sets", Set(), {
        "2, 5, …, 11": "{2, 5, 8, 11}", "2, 5~7": "{2, 5, 6, 7}", "1, 2, ..., 4": "{1, 2, 3, 4}",
        "3~4": "{3, 4}",
        "3~3": STRAY, "{3, 3, ..., 5}": STRAY, "{5, 3, ..., 7}": STRAY, "1~1002": STRAY,
        "x1x3": "{1, 3}", "∅": "{}",
        "1~1001": "{" + ", ".join(map(str, range(1, 1002))) + "}", "1, 2, 2": "{1, 2}",
        "{1, 1, 2, 2}": "!each member once",
        "{(1,2),(3,4)}": "!not as points", "2-4": "!2, …, 4 or 2, -4", "2 - 4": "!2, …, 4 or 2, -4",
        "b, 0.5, a": "{0.5, A, B}",
        "S = {1, 2}": "{1, 2}", "a=1, b=2": STRAY, "samples 1 and 2": "{1, 2}", "samples": STRAY,
    }),
    case("partitions", Partition(), {
        "3、4，1、2": "{{1, 2}, {3, 4}}", "{3、4}，{1，2}": "{{1, 2}, {3, 4}}",
        "C1={3}, C2={1,2}": "{{1, 2}, {3}}",
        "1,2|3": "{{1, 2}, {3}}", "{1,2}{3}": "{{1, 2}, {3}}", "1 2, 3 4": "!own brackets",
        "1,2,3": "{{1, 2, 3}}",
        "1 2 3": "{{1, 2, 3}}", "1,2 3;4": "{{1, 2, 3}, {4}}", "{1,2}|": SHORT,
        "{a},{2},{}": "{{2}, {A}}",
    }),
    case("expressions", Expression("x", "x1", "theta"), {
        "X1^2x": "x1^2*x", "e^2x": "!e^2*x or e^(2*x)", "x(x+1)": "x*(x + 1)", "0,5x": "0.5*x",
        "2θ": "2*theta",
        "f(x)=2x=0": "2*x", "0.333x=x/3": "x/3", "x/3=0.33x": "x/3", "2x=3x": TWICE, "2=0": TWICE,
        "x+c": "!not known here",
        "x/(x-x)": "!divides by zero", "x/(1-1)": "!divides by zero", "x+1/0": "!divides by zero",
        "(x-x)/x": "(x - x)/x",
        "x+9^9^9": "!too large", "x*(x-x)": "x*(x - x)", "x^1/2": "!x^1/2 or x^(1/2)",
        "x 2": "!before “2”",
    }),
    case("boundaries", Boundary("x1", "x2"), {
        "y=2x": "x2 - 2*x1 = 0", "y=2x1": "!not known", "x1>2": "!as an equation",
        "g(x)=x1-2": "x1 - 2 = 0",
        "x1=7/3≈2.33": "x1 - 7/3 = 0", "x1=2=3": TWICE, "2(x1-1)=2x1-2=0": "2*(x1 - 1) = 0",
        "x1=x2=x2": "x1 - x2 = 0",
        "x1=2=2=2=2=2": "x1 - 2 = 0", "x1=2=2=2=2=2=2": STRAY, "√x1=√x2": "x1 - x2 = 0",
        "3=√x1": "3^2 - x1 = 0",
        "√x1=-3": "sqrt(x1) - (-3) = 0", "√x1=0": "x1 - 0^2 = 0", "√x1=x2": "sqrt(x1) - x2 = 0",
        "√2=3": "sqrt(2) - 3 = 0",
        "x1/x2=3": "x1 - 3*x2 = 0", "3=x1/x2": "3*x2 - x1 = 0", "x1/2=x2/3": "x1/2 - x2/3 = 0",
        "g": "!not known",
    }),
    case("options", Choice(), {
        "b": "B", "(C)": "C", "A circle": "B", "a square": NO_OPTION, "A is right": "A",
        "B. A line": TWICE,
        "B. An ellipse": "B", "C. because it bends": "C", "C, but B too": HEDGED, "C, not B": "C",
        "C or d": HEDGED,
        "C is wrong": NO_OPTION, "A错": NO_OPTION, "parabola of degree": "C", "parabola": NO_OPTION,
        "not a conic": "D",
        "conic": NO_OPTION, "AA": NO_OPTION, "E": NO_OPTION, "true": NO_OPTION, "C and A": "AC",
        "A. one thing C. another": "AC", "C maybe 2": HEDGED, "C. See H": "C",
        "B. ellipse, as C shows": HEDGED, "it is a circle": "B", "is a hyperbola": NO_OPTION,
        "I get a circle": "B", "the answer is a": "A", "it is a because it is": "A",
    }, Beside(options=SHAPES)),
    case("one-letter options", Choice(2), {"B": "B", "C": NO_OPTION}, Beside(options=["B", "A"])),
    case("an option that says false", Choice(2), {"B false": "B", "A. false": "!"},
        Beside(options=["true", "false"])),
    case("true or false", Choice(2, truth=True), {"T": "A", "×": "B", "B 错": "B", "对": "A"}),
    case("lines in order", Order.standalone(), {
        "c→a then b": "C A B", "DCAB": "D C A B", "C C": "!each once, from A to D",
        "C E": "!each once",
        "→": "!each once", "Hence": "Hence", "C=1": "C=1",
    }),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "printed", "expected"), CASES)
def test_what_is_read(kind, printed, expected):
    wrong = misread(kind, printed, expected)
    assert not wrong, "\n".join(f"{typed!r}: {text}" for typed, text in wrong.items())
