"""Each construct of a formula, by where its symbols land on a compiled PDF page."""

import io
import re
import unicodedata
from typing import NamedTuple

import pytest
from pypdf import PdfReader
from pypdf.generic import ContentStream

from examgen.rendering.document import Math, Run
from examgen.rendering.typst_compiler import compile_pdf
from examgen.rendering.typst_text import line, markup

# A claim is "a relation b". A bar is a rule that is drawn, not a glyph.
CLAIMS = {
    r"\frac{a}{b}": "a over bar, bar over b",
    r"\dfrac{a}{b} c": "a over bar, bar over b, a before c",
    r"c \tfrac{a}{b}": "a over bar, bar over b, a smaller c",
    r"\frac{\frac{a}{b}}{c}": "a over b, b over c, b smaller c",
    r"\frac{a - b}{c} d": "a before −, − before b, − over bar, bar over c, b before d",
    r"\binom{a}{b}": "a over b, ( before a, b before ), no bar",
    r"a_b": "a before b, a above b, b smaller a",
    r"a^b": "a before b, b above a, b smaller a",
    r"a_b^c": "c above a, a above b, a before b, a before c",
    r"a^{b + c} d": "b level c, c above d, a level d",
    r"a_{b_c}": "a above b, b above c, c smaller b",
    r"a^{b^c}": "b above a, c above b, c smaller b",
    r"a'": "a before ′",
    r"\sum_{a}^{b} c": "b over ∑, ∑ over a, ∑ before c",
    r"\prod_{a} c": "∏ over a",
    r"\int_a^b c": "b above c, c above a, ∫ before b, b before c",
    r"\lim\limits_{a} b": "i over a, m before b",
    r"\overset{a}{b}": "a over b",
    r"\underset{a}{b}": "b over a",
    r"\sqrt{a + b} c": "√ before a, bar over a, bar over b, bar before c",
    r"\sqrt[n]{a}": "n before a, n above a, n smaller a, bar over a",
    r"\begin{bmatrix} a & b & c \\ d & e & f \end{bmatrix}": (
        "a before b, b before c, a level c, d level f, a over d, b over e, c over f, "
        "[ before a, c before ]"
    ),
    r"\begin{pmatrix} a \\ b \end{pmatrix}": "a over b, ( before a, a before )",
    r"\begin{cases} a & b \\ c & d \end{cases}": "a over c, b over d, a before b, { before a",
    r"\begin{aligned} a &= b \\ c d &< e \end{aligned}": "= over <, a over d, b over e, c before d",
    r"\overline{a b} c": "bar over a, bar over b, bar before c",
    r"\underline{a} c": "a over bar, bar before c",
    r"\overbrace{a + b}": "⏞ above +",
    r"\underbrace{a + b}_c": "+ above ⏟, + over c",
    r"a - 12.5 \le b": "a before −, − before 1, 1 before 2, 2 before ., . before 5, 5 before ≤",
    r"a \text{or} b": "a before o, o before r, r before b, a level o",
}
ACCENTS = {
    "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "bar": "\u0304",
    "dot": "\u0307", "ddot": "\u0308", "vec": "\u20d7",
}  # fmt: skip
CLAIMS |= {rf"a \{name}{{b}} c": f"{mark} on b" for name, mark in ACCENTS.items()}


class Box(NamedTuple):
    left: float
    right: float
    y: float  # of the baseline, upwards
    size: float


RELATIONS = {
    "before": lambda a, b: a.right <= b.left + 0.2 * b.size,
    "above": lambda a, b: a.y > b.y + 0.5,
    "over": lambda a, b: a.y > b.y + 0.5 and a.left < b.right and b.left < a.right,
    # An accent's glyph is raised already, and may have no width of its own.
    "on": lambda a, b: a.y > b.y - 0.5 and b.left < (a.left + a.right) / 2 < b.right + 0.3 * b.size,
    "level": lambda a, b: abs(a.y - b.y) < 0.01,
    "smaller": lambda a, b: a.size < b.size,
}


def glyphs_of(font):
    """Each glyph's character, with italics made plain, and its width in ems."""
    runs = font["/DescendantFonts"][0].get_object()["/W"]
    widths = {
        glyph: width / 1000
        for first, last, width in zip(runs[::3], runs[1::3], runs[2::3], strict=True)
        for glyph in range(first, last + 1)
    }
    table = font["/ToUnicode"].get_data().decode().partition("beginbfchar")[2]
    glyphs = {}
    for code, text in re.findall(r"<(\w{4})> <(\w+)>", table):
        character = unicodedata.normalize("NFKC", bytes.fromhex(text).decode("utf-16-be"))
        glyphs[int(code, 16)] = character, widths.get(int(code, 16), 0)
    return glyphs


def symbols_on(page):
    """pypdf's own extraction joins neighbours and guesses lines, so this reads the operators."""
    found = {}
    for operands, operator in ContentStream(page.get_contents(), page.pdf, "bytes").operations:
        if operator == b"cm":
            x, y = map(float, operands[4:])
        elif operator == b"Tf":
            glyphs, size = glyphs_of(page["/Resources"]["/Font"][operands[0]]), float(operands[1])
        elif operator == b"l":
            found["bar"] = Box(x, x + float(operands[0]), y, 0)
        elif operator in (b"Tj", b"TJ"):
            run = operands if operator == b"Tj" else operands[0]
            codes = b"".join(piece for piece in run if isinstance(piece, bytes))
            for at in range(0, len(codes), 2):
                character, width = glyphs.get(int.from_bytes(codes[at : at + 2]), ("", 0))
                found[character] = Box(x, x + width * size, y, size)
                x += width * size
    return found


@pytest.fixture(scope="module")
def pages():
    sources = [markup(Math(latex, True)) + "\n#pagebreak(weak: true)" for latex in CLAIMS]
    return dict(zip(CLAIMS, PdfReader(io.BytesIO(compile_pdf(sources, "-"))).pages, strict=True))


@pytest.mark.parametrize("latex", CLAIMS)
def test_symbols_stand_where_the_formula_puts_them(pages, latex):
    found = symbols_on(pages[latex])
    for claim in CLAIMS[latex].split(", "):
        match claim.split():
            case ["no", symbol]:
                assert symbol not in found
            case [a, relation, b]:
                assert RELATIONS[relation](found[a], found[b]), claim
            case _:
                raise ValueError(claim)


@pytest.mark.parametrize("sign", "：；")
def test_no_line_starts_with_the_punctuation_after_a_formula(sign):
    text = line([Run("常见错误 "), Math("-2.688", False), Run(f"{sign}把净输入代入")])
    blocks = "".join(f"#block(width: {width}pt)[{text}]" for width in range(60, 100))
    pdf = compile_pdf([f'#typeset("zh", 10pt)[{blocks}]'], "-")
    printed = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    assert printed.count(sign) == 40
    assert not re.search(rf"\n\W*{sign}", printed)
