"""One part's mark as HTML. A class has tens of thousands, so they are written without a template."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from examgen.answers.entries import entries
from examgen.answers.kinds import flattened
from examgen.answers.printing import as_latex
from examgen.grading.marks import Mark
from examgen.language import Lang
from examgen.ledger.facts import MOST_QUOTED
from examgen.rendering.document import Inlines, parse
from examgen.rendering.html import HtmlWriter, escaped, in_links
from examgen.rendering.view_parts import Blank, answer_latex
from examgen.sheets.sheet import rounded_points

Words = Mapping[str, str]

_WRITER = HtmlWriter()


def verdict_on(
    mark: Mark, lang: Lang, words: Words, blank: Blank | None = None, final: bool = False
) -> Markup:
    """Only a `final` verdict may show what the answer should have been."""
    is_grid = bool(mark.off) and len(entries(mark.answer)) > 1
    html = _standing(mark, words) + _given(mark, lang, words, is_grid, final)
    if is_grid:
        html += _grid(mark, words, blank)
    advice = _WRITER.document(parse(mark.advice(lang))) if mark.finding or mark.hinted else ""
    note = f"<p>{escaped(mark.note[lang])}</p>" if mark.note.en else ""
    html += f"{advice}{note}" if mark.finding else f"{note}{advice}"
    if final and mark.own_key is not None and mark.credit < 1:
        own_key = in_links(answer_latex(mark.part.kind, mark.own_key))
        html += f"<p>{escaped(words['own_key'])} {own_key}</p>"
    return Markup(f'<div class="verdict {mark.status}">{html}</div>')


def links_to(marks: Sequence[Mark], words: Words) -> Markup:
    """One to each part that has a mark of its own."""
    return Markup(
        "".join(
            [
                f'<a class="{mark.status}" href="#label-{(label := escaped(mark.part.label))}">'
                f"{label} <small>{escaped(words[mark.status])}</small></a>"
                for mark in marks
                if mark.status != "covered"
            ]
        )
    )


def _standing(mark: Mark, words: Words) -> str:
    status = f"<b>{escaped(words[mark.status])}</b>"
    if mark.status == "covered":
        return f"<p>{status}</p>"
    score = "–" if mark.status == "pending" and not mark.score else rounded_points(mark.score)
    return (
        f'<p>{status} <span class="score">{score} / {rounded_points(mark.part.points)}</span></p>'
    )


def _given(mark: Mark, lang: Lang, words: Words, is_grid: bool, final: bool) -> str:
    kind, answer, typed = mark.part.kind, mark.answer, flattened(mark.typed)
    you_wrote, read_as = escaped(words["you_wrote"]), escaped(words["read_as"])
    if said := None if answer is None else kind.in_words(answer):
        prose = f'<span class="prose">{escaped(said[lang])}</span>'
        return f'<p class="given"><small>{you_wrote}</small> {prose}</p>'
    if not typed.strip():
        return ""
    shown = []
    if answer is None or (
        final
        and isinstance(mark.typed, str)
        and typed.replace(" ", "") != kind.text(answer).replace(" ", "")
    ):
        code = f"<code>{escaped(typed[:MOST_QUOTED])}</code>"
        shown.append(f"<span><small>{you_wrote}</small> {code}</span>")
    if is_grid:
        shown.append(f'<small class="whole">{read_as}</small>')
    elif answer is not None:
        shown.append(f"<span><small>{read_as}</small> {in_links(kind.latex(answer))}</span>")
    return f'<p class="given">{" ".join(shown)}</p>'


def _grid(mark: Mark, words: Words, blank: Blank | None) -> str:
    """The answer under its blank's headings, with a cross in each cell that is off."""
    cross = f' <span role="img" aria-label="{escaped(words["off"])}">✗</span>'
    cells = [
        f'<td class="off">{math}{cross}</td>' if place in mark.off else f"<td>{math}</td>"
        for place, entry in entries(mark.answer).items()
        for math in [in_links(as_latex(entry))]
    ]
    width = mark.part.kind.size(mark.answer)[-1]
    rows = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    if blank and blank.row_heads:
        heads = [*blank.row_heads, *[[]] * len(rows)]
        rows = [_head("row", head) + row for head, row in zip(heads, rows, strict=False)]
    if blank and blank.column_heads:
        corner = "<td></td>" * bool(blank.row_heads)
        rows.insert(0, corner + "".join(_head("col", head) for head in blank.column_heads))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="scroll"><table class="data marked">{body}</table></div>'


def _head(scope: str, head: Inlines) -> str:
    return f'<th scope="{scope}">{_WRITER.line(head)}</th>'
