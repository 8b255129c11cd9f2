"""The class report: how the class did, and what to teach again."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median
from typing import Any

from examgen.classes.gradebook import Gradebook
from examgen.classes.marking import Outcome
from examgen.classes.statistics import ItemStatistics, item_statistics, reliability
from examgen.figures.plot import Plot
from examgen.figures.svg import draw
from examgen.language import Text
from examgen.rendering.document import Document, Figure
from examgen.rendering.pages import page
from examgen.sheets.sheet import Sheet

_MOST_MISTAKES = 12
_PARTS_A_PLOT = 24
_WORDS = {
    "title": Text("Class report", "班级成绩分析"),
    "graded": Text("graded", "已评分"),
    "missing": Text("missing", "未提交"),
    "mean": Text("mean", "平均分"),
    "median": Text("median", "中位数"),
    "reliability": Text("reliability α, by part", "信度 α（按小题）"),
    "by_problem": Text("by problem", "信度 α（按大题）"),
    "provisional": Text(
        "These totals are provisional: {n} entries in review.csv are still open.",
        "成绩为暂定：review.csv 中还有 {n} 项待复核。",
    ),
    "distribution": Text("Score distribution", "成绩分布"),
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
    "skipped": Text("Files not graded", "未评分的文件"),
}


def class_report(book: Gradebook, sheet: Sheet, outcomes: Sequence[Outcome]) -> str:
    lang = book.lang
    table = [entry.scores for entry in book.entries if entry.scores is not None]
    values: dict[str, Any] = {"book": book, "sheet": sheet, "table": table}
    if table:
        totals = [sum(row) for row in table]
        items = item_statistics(table, [part.points for part in book.parts])
        ends = [0, *accumulate(len(problem.parts) for problem in sheet.problems)]
        labels = [part.label for part in book.parts]
        values |= {
            "mean": fmean(totals),
            "median": median(totals),
            "alpha": reliability(table),
            "alpha_by_problem": reliability(
                [[sum(row[a:b]) for a, b in pairwise(ends)] for row in table]
            ),
            "distribution": [Figure(*draw(_distribution(totals, book.out_of), lang))],
            "items": dict(zip(labels, items, strict=True)),
            "item_plots": _item_plots(labels, items, book),
            "mistakes": _commonest_mistakes(outcomes),
        }
    return page("class.html.j2", lang, own={k: text[lang] for k, text in _WORDS.items()}, **values)


def _commonest_mistakes(outcomes: Sequence[Outcome]) -> list[tuple[str, str, int, str]]:
    made = [mistake for outcome in outcomes for mistake in outcome.mistakes]
    advice = {(label, name): text for label, name, text in made}
    counts = Counter((label, name) for label, name, _ in made)
    return [(*key, count, advice[key]) for key, count in counts.most_common(_MOST_MISTAKES)]


def _distribution(totals: Sequence[float], out_of: float) -> Plot:
    bins = Counter(min(9, int(total / (out_of or 1) * 10 + 1e-9)) for total in totals)
    ticks = {float(percent): str(percent) for percent in range(0, 101, 10)}
    plot = Plot(
        Text("score (%)", "得分率（%）"),
        _WORDS["students"],
        x_range=(-2, 102),
        x_ticks=ticks,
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
        plot.points(points, legend=_WORDS["discrimination"])
        figures.append(Figure(*draw(plot, book.lang)))
    return figures
