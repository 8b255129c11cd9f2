"""Writes the gaps of one part in Moodle's cloze syntax."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, assert_never

from examgen.answers.printing import as_latex
from examgen.export.boxes import Answer
from examgen.export.gaps import ChoiceGap, Gap, GroupGap, NumberGaps, OrderGaps, TermGap, TickGap
from examgen.export.grids import grid_of_boxes
from examgen.export.markup import MoodleWriter, note, scrolling
from examgen.export.popovers import PopoverWriter
from examgen.export.solutions import labelled
from examgen.language import Text
from examgen.questions.problem import Part
from examgen.rendering.document import Inlines, Math, Run, inlines_in, parse
from examgen.rendering.mathml import BadLatex
from examgen.rendering.view_parts import Ask
from examgen.rendering.views import ProblemView
from solvers.polynomials import polynomial

_TWO_DIGITS = Text("Give at least 3 significant digits.", "请至少保留 3 位有效数字。")
_GROUP = Text("All the right options: ", "全部正确选项：")
_SPARE_ROWS = Text(
    "Use only the rows you need, and put 0 in every box of the others.",
    "按需要的行数填写，多余的行各空都填 0。",
)
_NOT_NEEDED = Text("This row is not needed.", "这一行是多余的。")
_ABSENT_TERMS = Text("Put 0 for a term that is absent.", "没有的项，系数填 0。")
_SCALED = Text(
    " Scale the equation so that the term with no box has coefficient 1.",
    "方程两边同除以一个常数，使没有空格的那一项系数为 1。",
)
_TICK_LINES = Text(
    "Tick the lines of the derivation. Leave out any that are false.",
    "请勾选推导所需的各行，不成立的行不要选。",
)
_ORDER_LINES = Text(
    "Put your lines in order, and then say how each of these pairs stands in it.",
    "把所选各行按推导顺序排好，再指出下列每两行的先后。",
)
_PAIR = Text("{one} and {other}: ", "{one} 与 {other}：")
_FIRST = Text("{line} is earlier", "{line} 在前")
_NOT_BOTH = Text("not both are used", "至少有一行不选")
# Entities, since a backslash protects no tilde, and a last \\ or & would protect the sign after it.
_IN_A_TERM = str.maketrans(
    {"&": "&#38;", "<": "&lt;", "\\": "&#92;", "~": "&#126;", "}": r"\}", "#": r"\#", "*": r"\*"}
)


class Boxes(NamedTuple):
    """The numeric gaps of a part, as they are printed."""

    answers: Mapping[Hashable, list[Answer]]
    width: int


def _widening(width: int) -> str:
    """It comes after the *, so it is never matched."""
    return f"%0%{'9' * width}:0"


def _unbroken(html: str) -> str:
    """A line must not part a box from its tick or cross, its comma or what it multiplies."""
    return f'<span style="display:inline-block">{html}</span>'


def _escaped(html: str, tilde: str) -> str:
    """Moodle decodes a gap's entities once, before it shows what is left as HTML."""
    text = str(html).replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    # A last backslash would protect the sign that ends the text.
    return text.replace("~", tilde) + " " * text.endswith("\\")


@lru_cache(maxsize=1024)
def _advice(source: str, pops_up: bool) -> str:
    """Most is the same in every variant."""
    inlines = [
        item._replace(display=False) if isinstance(item, Math) else item
        for item in inlines_in(parse(source))
    ]
    return "#" + _escaped((PopoverWriter if pops_up else MoodleWriter)().line(inlines), "&#126;")


class GapWriter:
    def __init__(
        self, view: ProblemView, part: Part, ask: Ask, weights: Iterable[int], writer: MoodleWriter
    ) -> None:
        """`weights` has one for each gap, in order."""
        self.view, self.part, self.ask, self.writer = view, part, ask, writer
        self._weights: Iterator[int] = iter(weights)
        self._feedbacks: dict[tuple[str | None, bool], str] = {}

    def write(self, gap: Gap, boxes: Boxes) -> str:
        """The ask, with its gaps."""
        ask = labelled(self.view.problem, self.part, self.ask.ask)
        match gap:
            case TermGap():
                return self.writer.around(ask, scrolling(self._term(gap)))
            case NumberGaps():
                gaps = self._numbers(gap, boxes)
            case ChoiceGap():
                gaps = self._choice(gap)
            case GroupGap():
                gaps = self._group(gap)
            case OrderGaps():
                gaps = self._order(gap)
            case _:
                assert_never(gap)
        return str(self.writer.document(ask)) + gaps

    def _gap(self, type: str, alternatives: Iterable[str]) -> str:
        return f"{{{next(self._weights)}:{type}:{'~'.join(alternatives)}}}"

    def _feedback(self, mistake: str | None, pops_up: bool = True) -> str:
        """A mistake's advice; for any other wrong answer, the hint."""
        if (mistake, pops_up) not in self._feedbacks:
            block = f"mistake_{mistake}" if mistake else f"hint_{self.part.step}"
            source = self.view.wording.text(block)
            try:
                self._feedbacks[mistake, pops_up] = _advice(source, pops_up)
            except BadLatex as error:
                raise error.within(self.view.wording.place(block, error.latex)) from None
        return self._feedbacks[mistake, pops_up]

    def _note(self, text: Text) -> str:
        return str(self.writer.document([note(text, self.view.lang)]))

    def _invented(self, value: object) -> str:
        """Fractions are set at full size, since rivals may differ only in an exponent."""
        latex = self.part.kind.latex(value)
        if r"\frac" not in latex:
            return self._option([Math(latex)])
        option = self._option([Math(rf"\displaystyle {latex}")])
        return f'<span style="display:inline-block;padding-bottom:10px">{option}</span>'

    def _option(self, shown: Inlines) -> str:
        return _escaped(self.writer.line(shown), "∼")

    def _listed(self, letter: str) -> str:
        label = [] if self.ask.blank.form == "truth" else [Run(f"{letter}. ")]
        return self._option([*label, *dict(self.ask.blank.options)[letter]])

    def _choice(self, gap: ChoiceGap) -> str:
        alternatives = []
        for value, mistake in gap.options:
            option = self._listed(value) if gap.lettered else self._invented(value)
            alternatives.append(
                f"={option}" if value == gap.key else f"%0%{option}{self._feedback(mistake, False)}"
            )
        return f"<p>{self._gap('MULTICHOICE_V', alternatives)}</p>"

    def _group(self, gap: GroupGap) -> str:
        options = dict(self.ask.blank.options)
        listed = [self.writer.line([Run(f"{at}. "), *options[at]]) for at in gap.letters]
        menu = [
            f"={group}" if group == gap.key else f"%0%{group}{self._feedback(mistake)}"
            for group, mistake in gap.groups
        ]
        choice = _GROUP[self.view.lang] + self._gap("MULTICHOICE", menu)
        return f"<p>{'<br>'.join(listed)}</p><p>{choice}</p>"

    def _ticks(self, gap: TickGap) -> str:
        """Moodle shares the gap among the right boxes, and never lets its sum fall below 0."""
        # Ticking every line earns nothing.
        penalty = math.ceil(100 / max(1, len(gap.letters) - len(gap.key)))
        alternatives = [
            f"={self._listed(letter)}"
            if letter in gap.key
            else f"%-{penalty}%{self._listed(letter)}{self._feedback(None, False)}"
            for letter in gap.letters
        ]
        boxes = self._gap("MULTIRESPONSE", alternatives)
        return f"{self._note(_TICK_LINES)}<p>{boxes}</p>"

    def _order(self, gap: OrderGaps) -> str:
        lang = self.view.lang
        text = [self._ticks(gap.lines)]
        text += [self._note(_ORDER_LINES)] * bool(gap.pairs)
        for (one, other), first in gap.pairs:
            options = {
                one: _FIRST.format(line=one),
                other: _FIRST.format(line=other),
                None: _NOT_BOTH,
            }
            menu = [
                ("=" if line == first else "%0%") + said[lang] for line, said in options.items()
            ]
            pair = _PAIR.format(one=one, other=other)[lang]
            text.append(f"<p>{pair}{self._gap('MULTICHOICE', menu)}</p>")
        return "".join(text)

    def _term(self, gap: TermGap) -> str:
        # Moodle shows the first as the right answer, and makes the box as wide as the longest.
        shown = (self.part.kind.key_in_words(gap.key) or Text(gap.key))[self.view.lang]
        terms = sorted(gap.spellings, key=lambda term: term != shown)
        hint = self._feedback(None)
        right = [f"={term.translate(_IN_A_TERM)}" for term in terms]
        return self._gap("SHORTANSWER", [*right, f"%0%{'?' * gap.width}", f"%0%*{hint}"])

    def _number(self, answers: list[Answer], width: int) -> str:
        alternatives = []
        for percent, value, tolerance, mistake in answers:
            if percent == 100:
                alternatives.append(f"={value}:{tolerance}")
            elif percent == 50:
                alternatives.append(f"%50%{value}:{tolerance}#{_TWO_DIGITS[self.view.lang]}")
            else:
                alternatives.append(f"%{percent}%{value}:{tolerance}{self._feedback(mistake)}")
        others = f"%0%*{self._feedback(None)}"
        return self._gap("NUMERICAL", [*alternatives, others, _widening(width)])

    def _spare(self, width: int) -> str:
        said = "#" + _NOT_NEEDED[self.view.lang]
        return f"{{0:NUMERICAL:=0:0{said}~%0%*{said}~{_widening(width)}}}"

    def _numbers(self, gap: NumberGaps, boxes: Boxes) -> str:
        cells = {place: self._number(own, boxes.width) for place, own in boxes.answers.items()}
        key, numbers, layout, instruction, fixed = gap.cells
        if layout == "equation":
            cells[fixed] = ""  # a leading coefficient of 1 goes without saying
        else:
            cells |= {at: as_latex(number) for at, number in numbers.items() if at not in cells}
        if gap.spare_rows is not None:
            instruction = _SPARE_ROWS
        elif layout in ("polynomial", "equation"):
            instruction = _ABSENT_TERMS + _SCALED if layout == "equation" else _ABSENT_TERMS
        said = instruction[self.view.lang]
        lead = f"<p>{said}</p>" if said else ""
        match layout:
            case "polynomial" | "equation":
                return f"{lead}<p>{self._polynomial(cells, layout == 'equation')}</p>"
            case "grid":
                rows = [range(r * key.width, (r + 1) * key.width) for r in range(len(key))]
                spare = [[self._spare(boxes.width)] * key.width] * (gap.spare_rows or 0)
                filled = [[cells[place] for place in row] for row in rows]
                return lead + self._matrix(filled + spare, boxes.width)
            case "row":
                *before, last = (cells[place] for place in range(len(key)))
                entries = [*(f"{cell}," for cell in before), f"{last} )"]
                return f"{lead}<p>( {' '.join(map(_unbroken, entries))}</p>"
            case "single":
                return f"<p>{cells[0]} {self.ask.blank.expected * self.part.kind.discrete}</p>"
            case _:
                assert_never(layout)

    def _polynomial(self, cells: dict[Hashable, str], is_equation: bool) -> str:
        monomials = sorted((m for m in cells if isinstance(m, tuple)), key=lambda m: (-len(m), m))
        terms = [
            f"{cells[m]} {self.writer.math(Math(as_latex(polynomial({m: 1})))) if m else ''}"
            for m in monomials
        ]
        return " + ".join(map(_unbroken, terms)) + " = 0" * is_equation

    def _matrix(self, rows: list[list[str]], width: int) -> str:
        blank = self.ask.blank
        row_heads, heads = (
            [str(self.writer.line(head)) for head in own]
            for own in (blank.row_heads, blank.column_heads)
        )
        return grid_of_boxes(rows, row_heads, heads, width, self.view.lang)
