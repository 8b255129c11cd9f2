"""The class report: how the class did, and what to teach again."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from examgen.answers.slips import ADVICE
from examgen.classes.analysis import analyse
from examgen.classes.analysis_form import analysis_form
from examgen.classes.analysis_word import analysis_docx
from examgen.classes.gradebook import STANDINGS, Gradebook, StudentRow
from examgen.classes.statistics import ItemStatistics, half_up, item_statistics, reliability
from examgen.figures.plot import Plot
from examgen.grading.tally import SLACK
from examgen.language import Lang, Text
from examgen.questions.bank import Bank
from examgen.questions.names import names_of
from examgen.questions.problem import Problem
from examgen.rendering.document import Document, Figure
from examgen.rendering.pages import page
from examgen.sheets.record import Record
from examgen.sheets.sheet import load_problems

# With fewer students, a correlation or a reliability is mostly noise.
FEWEST_FOR_STATISTICS = 20
_SHEETS_COMPARED = 8
_MOST_MISTAKES = 12
_PARTS_A_PLOT = 24
_WORDS = {
    "title": Text("Class report", "班级成绩分析"),
    "everyone": Text("students", "总人数"),
    "too_few": Text(
        "With fewer than {n} students, discrimination and reliability mean little, and are left out.",
        "人数不足 {n} 人，区分度和信度没有参考价值，故不列出。",
    ),
    "particular": Text(
        "A mistake that the students' own feedback pages explain.", "具体说明见学生各自的反馈页。"
    ),
    "mean": Text("mean", "平均分"),
    "median": Text("median", "中位数"),
    "reliability": Text("reliability α, by part", "信度 α（按小题）"),
    "by_problem": Text("by problem", "信度 α（按大题）"),
    "provisional": Text(
        "Entries still open for review: {n}.",
        "还有 {n} 项待复核。",
    ),
    "distribution": Text("Score distribution", "得分率分布"),
    "version": Text(": version {v}", "（{v} 卷）"),
    "reteach": Text("What to teach again", "需要重点讲评的错误"),
    "students": Text("Students", "人数"),
    "part": Text("Part", "小题"),
    "mistake": Text("Mistake", "错误"),
    "parts": Text("Parts", "小题分析"),
    "question": Text("Question", "题目"),
    "difficulty": Text("Difficulty", "难度"),
    "discrimination": Text("Discrimination", "区分度"),
    "explained": Text(
        "Difficulty is the mean share of a part's points that was earned, so lower is harder. "
        "Discrimination is its correlation with the rest of the paper; under 0.2 is weak. Parts of "
        "one problem depend on each other, which flatters the reliability by part.",
        "难度为该小题的平均得分率，越低越难。区分度为该小题得分与其余各题总分的相关系数，低于 0.2 为偏弱。"
        "同一大题的各小题彼此相关，按小题计算的信度会偏高。",
    ),
    "skipped": Text("Files and rows not graded", "未评分的文件或表格行"),
}


class _Item(NamedTuple):
    label: str
    title: str
    ask: str  # Markdown
    statistics: ItemStatistics


class _CommonWording:
    """What a problem's text says on every sheet alike, so that nobody's own numbers are quoted."""

    def __init__(self, sheets: Sequence[Sequence[Problem]], lang: Lang) -> None:
        self.lang = lang
        self.variants: dict[str, tuple[str, Sequence[Problem]]] = {
            part.label: (part.step, problems)
            for problems in zip(*sheets, strict=True)
            for part in problems[0].parts
        }

    def title(self, label: str) -> str:
        return self.variants[label][1][0].title[self.lang]

    def ask(self, label: str) -> str:
        step, problems = self.variants[label]
        if text := self._text(label, f"ask_{step}"):
            return text
        question = problems[0].question
        return names_of(question).step(step).name.text[self.lang] if question.has_numbers else ""

    def advice(self, label: str, mistake: str) -> str:
        if self.variants[label][1][0].wording(self.lang).has(f"mistake_{mistake}"):
            return self._text(label, f"mistake_{mistake}") or _WORDS["particular"][self.lang]
        return ADVICE.get(mistake, _WORDS["particular"])[self.lang]

    def _text(self, label: str, block: str) -> str:
        texts = [problem.wording(self.lang).text(block) for problem in self.variants[label][1]]
        if len(set(texts)) == 1:
            return texts[0]
        # A full stop inside a formula ends no sentence.
        sentences = re.findall(r"(?:\$[^$]*\$|[^$.?。？]|[.?](?!\s|$))+[.?。？]?", texts[0])
        return "".join(s for s in sentences if all(s.strip() in text for text in texts)).strip()


class _Items(NamedTuple):
    """The parts of one paper: everybody's, or one version's where the versions ask other things."""

    version: str
    items: list[_Item]
    plots: Document
    mistakes: list[tuple[int, str, str, str]]
    reliabilities: dict[str, float]
    is_large: bool


def report_files(book: Gradebook, record: Record, bank: Bank) -> dict[str, str | bytes]:
    lang, papers = book.lang, _papers(record, bank)
    analysis = analyse(book, {version: topics_of(sheets[0]) for version, sheets in papers.items()})
    form, totals = analysis_form(analysis, book, record), analysis.totals
    asked = {
        tuple((p.question.id, part.step) for p in sheets[0] for part in p.parts)
        for sheets in papers.values()
    }
    if len(asked) == 1:
        papers = {"": [sheet for sheets in papers.values() for sheet in sheets]}
    parts = [
        _items(book, version, _CommonWording(sheets, lang)) for version, sheets in papers.items()
    ]
    own = {name: text[lang] for name, text in _WORDS.items()}
    own["too_few"] = own["too_few"].format(n=FEWEST_FOR_STATISTICS)
    heading, header = replace(record.sheet([]), lang=lang).heading, record.outline.header
    spread = analysis.overall.spread
    html = page(
        "class.html.j2",
        lang,
        own=own,
        book=book,
        heading=heading,
        details=list(filter(None, [header.school, header.term, header.course, header.conditions])),
        standings={status: (text[lang], book.having(status)) for status, text in STANDINGS.items()},
        form=form,
        spread=spread
        and spread._replace(mean=half_up(spread.mean, 1), median=half_up(spread.median, 1)),
        distribution=[Figure.of(_distribution(totals, book.out_of), lang)] if totals else [],
        papers=[paper for paper in parts if paper.items],
    )
    return {
        "report.html": html,
        "report.docx": analysis_docx(form, record, heading, book.out_of, lang),
    }


def topics_of(problems: Sequence[Problem]) -> dict[int, str]:
    return {number: problem.topic for number, problem in enumerate(problems, 1)}


def _papers(record: Record, bank: Bank) -> dict[str, list[list[Problem]]]:
    """A few sheets of each version. Everyone on a version has the same one."""
    if record.versions:
        first = {sheet.version: sheet for sheet in reversed(record.sheets)}
        stored = {version: [first[version].stored_problems()] for version in sorted(first)}
    else:
        stored = {"": [sheet.stored_problems() for sheet in record.sheets[:_SHEETS_COMPARED]]}
        stored[""] += [record.model] if record.model else []
    return {
        version: [load_problems(problems, bank, record.images) for problems in sheets]
        for version, sheets in stored.items()
    }


def _items(book: Gradebook, version: str, wording: _CommonWording) -> _Items:
    entries = [entry for entry in book.entries if not version or entry.version == version]
    rows = [(e, e.scores) for e in entries if e.scores and any(s is not None for s in e.scores)]
    # A part that is void, not marked yet, or marked only with its section has no score.
    known = Counter(at for _, row in rows for at, score in enumerate(row) if score is not None)
    counted = [at for at in sorted(known) if 2 * known[at] > len(rows)]
    rows = [(entry, row) for entry, row in rows if all(row[at] is not None for at in counted)]
    if not counted or not rows:
        return _Items(version, [], [], [], {}, False)
    parts, table = (
        [book.parts[at] for at in counted],
        [[row[at] or 0 for at in counted] for _, row in rows],
    )
    labels, is_large = [part.label for part in parts], len(table) >= FEWEST_FOR_STATISTICS
    is_whole = abs(sum(part.points for part in parts) - book.out_of) < SLACK
    # What was marked only as a whole is still part of the rest of the paper.
    rest = [
        [*scores, 0 if is_whole else sum(share.score for share in entry.shares) - sum(scores)]
        for (entry, _), scores in zip(rows, table, strict=True)
    ]
    statistics = item_statistics(rest, [*(part.points for part in parts), 0])[:-1]
    statistics = [
        ItemStatistics(half_up(rate), half_up(link) if is_large and link is not None else None)
        for rate, link in statistics
    ]
    alphas = {}
    if is_large and is_whole:
        problems = [
            [at for at, _ in run]
            for _, run in groupby(enumerate(parts), lambda pair: pair[1].problem)
        ]
        by_problem = [[sum(row[at] for at in places) for places in problems] for row in table]
        alphas = {"reliability": reliability(table), "by_problem": reliability(by_problem)}
    return _Items(
        version,
        [
            _Item(label, wording.title(label), wording.ask(label), item)
            for label, item in zip(labels, statistics, strict=True)
        ],
        _item_plots(labels, statistics, book),
        [
            (count, label, wording.title(label), wording.advice(label, name))
            for (label, name), count in _commonest_mistakes(entries, labels)
        ],
        {name: half_up(alpha) for name, alpha in alphas.items() if alpha and alpha > 0},
        is_large,
    )


def _commonest_mistakes(
    entries: Sequence[StudentRow], labels: Sequence[str]
) -> list[tuple[tuple[str, str], int]]:
    marks = (mark for entry in entries if entry.marking for mark in entry.marking.marks)
    made = Counter(
        (mark.label, mark.mistake) for mark in marks if mark.mistake and mark.label in labels
    )
    return made.most_common(_MOST_MISTAKES)


def _distribution(totals: Sequence[float], out_of: float) -> Plot:
    bins = Counter(min(9, int(total / (out_of or 1) * 10 + 1e-9)) for total in totals)
    ticks = {float(percent): str(percent) for percent in range(0, 101, 10)}
    plot = Plot(
        Text("score (%)", "得分率（%）"),
        _WORDS["students"],
        x_range=(-2, 102),
        x_ticks=ticks,
        y_range=(0, max(5, *bins.values()) * 1.05),  # or the ticks would count half a student
        size=(400, 150),
    )
    plot.bars(range(5, 100, 10), [bins[tenth] for tenth in range(10)], width=10)
    return plot


def _item_plots(labels: list[str], items: list[ItemStatistics], book: Gradebook) -> Document:
    figures: Document = []
    count = -(-len(items) // -(-len(items) // _PARTS_A_PLOT))  # the same number in each plot
    for start in range(0, len(items), count):
        shown = list(enumerate(items[start : start + count]))
        lowest = min(0, *(item.discrimination or 0 for _, item in shown))
        ticks = {float(i): labels[start + i] for i, _ in shown}
        plot = Plot(
            _WORDS["part"],
            " ",
            x_ticks=ticks,
            x_range=(-0.7, count - 0.3),
            y_range=(lowest * 1.1, 1.05),
            size=(400, 140),
        )
        plot.bars(
            [i for i, _ in shown],
            [item.difficulty for _, item in shown],
            legend=_WORDS["difficulty"],
        )
        points = [(i, item.discrimination) for i, item in shown if item.discrimination is not None]
        if points:
            plot.points(points, legend=_WORDS["discrimination"])
        figures.append(Figure.of(plot, book.lang))
    return figures
