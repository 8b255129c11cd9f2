"""A whole sheet as the PDF and HTML writers see it: its heading, its rules and its problems."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from examgen.grading.marks import Mark, free_choices
from examgen.language import Lang, Text, listed
from examgen.patterns import lazy_pattern
from examgen.questions.calculators import needs_calculator
from examgen.questions.images import with_images
from examgen.questions.itemised import in_dollars
from examgen.questions.pools import Pool
from examgen.questions.problem import Part
from examgen.rendering.document import Document, Paragraph, Run, parse
from examgen.rendering.scheme import MARKING_RULES
from examgen.rendering.sections import SectionView, section_view
from examgen.rendering.view_parts import Blank, points_text, problem_heading
from examgen.rendering.views import ProblemView
from examgen.sheets.outline import problem_numbers
from examgen.sheets.sheet import Sheet

WORDS = {
    "name": Text("Name", "姓名"),
    "student": Text("Student ID", "学号"),
    "sheet": Text("Sheet", "试卷编号"),
    "copy": Text("copy {n}", "第 {n} 份"),
    "score": Text("Score", "得分"),
    "answer": Text("Answer", "答案"),
    "key": Text("Answer key", "参考答案"),
    "report": Text("Marks and feedback", "评分与讲评"),
    "covered": Text("marked", "已评阅"),
    "see_key": Text("see the model answer", "见参考解答"),
    "rubric": Text("Marks for", "评分标准"),
    "your_order": Text("Your derivation", "你的推导"),
    "unused_lines": Text("Lines to choose from", "备选的各行"),
    "pick_line": Text("Add line {letter}", "选用 {letter}"),
    "drop_line": Text("Take out line {letter}", "撤下 {letter}"),
    "line_up": Text("Move line {letter} up", "上移 {letter}"),
    "line_down": Text("Move line {letter} down", "下移 {letter}"),
    "line_placed": Text(
        "Line {letter} is step {place} of {all}.", "{letter} 现为第 {place} 步，共 {all} 步。"
    ),
    "line_dropped": Text("Line {letter} is taken out.", "已撤下 {letter}。"),
    "have_drawn": Text("I have drawn this on paper.", "我已在纸上作图。"),
    "working_space": Text("Working", "演算区"),
    "row": Text("row", "行"),
    "column": Text("column", "列"),
    "add_row": Text("Add a row", "增加一行"),
    "save": Text("Save answers", "保存答案"),
    "answered": Text("{done} of {all} answered", "已答 {done} / {all}"),
    "copy_answers": Text("Copy my answers", "复制答案"),
    "afresh": Text("Start afresh", "清空重做"),
    "sure": Text("Clear every answer on this page?", "确定清空本页的全部答案吗？"),
    "saved": Text(
        "Look for {file} in your downloads, and mark it with: examgen grade {file}. "
        "If it is not there, press Copy my answers.",
        "请在下载目录中找到 {file}，评分命令：examgen grade {file}。若没有该文件，请点击“复制答案”。",
    ),
    "hand_in": Text(
        "Look for {file} in your downloads, and hand it in. If it is not there, press Copy my answers.",
        "请在下载目录中找到 {file} 并提交。若没有该文件，请点击“复制答案”。",
    ),
    "copied": Text(
        "Send all the text in this box, or keep it in a text file, in place of the answers file.",
        "请把框中的文字完整发送或存入文本文件，它与答案文件等效。",
    ),
    "tick_all": Text("Choose all that apply.", "可多选。"),
    "same_person": Text(
        "The answers on this page were typed under the ID {id}. Are they yours?",
        "本页答案是以学号 {id} 填写的。这些是你本人的答案吗？",
    ),
    "restored": Text(
        "Your earlier answers under this ID are back.", "已恢复该学号之前填写的答案。"
    ),
    "no_scripts": Text(
        "This page cannot save answers here, because scripts are off or it is only a preview. "
        "Open it in a browser before you start.",
        "当前环境未启用脚本（或只是预览），无法保存答案。请先用浏览器打开本页，再开始作答。",
    ),
    "needs_id": Text("Fill in your student ID first.", "请先填写学号。"),
    "not_kept": Text(
        "This browser cannot keep your typing: save before you close the page.",
        "此浏览器无法暂存输入内容，关闭页面前请先保存。",
    ),
    "you_wrote": Text("You wrote", "你的作答"),
    "read_as": Text("Read as", "识别为"),
    "working": Text("Working", "解答过程"),
    "total": Text("Total", "总分"),
    "provisional": Text("Provisional total", "暂定总分"),
    "mark_yourself": Text(
        "It leaves out the written parts. Mark those yourself, by the rubric.",
        "其中不含主观题的得分，请对照评分标准自评。",
    ),
    "may_change": Text(
        "It may change once the instructor has reviewed it.", "教师复核后可能调整。"
    ),
    "own_key": Text("Your earlier answers lead to", "按你前面的结果应为"),
    "off": Text("off", "有误"),
    "correct": Text("correct", "正确"),
    "carried": Text("carried", "步骤正确"),
    "partial": Text("partial", "部分正确"),
    "wrong": Text("wrong", "错误"),
    "blank": Text("blank", "未作答"),
    "void": Text("void", "作废"),
    "untouched": Text(
        "No answer is filled in, so the answers are not shown. If you typed them into sheet.html, "
        "grade the file that its Save button downloaded.",
        "没有填写任何答案，因此不显示参考答案。若是在 sheet.html 中作答的，请对“保存答案”所下载的文件评分。",
    ),
    "pending": Text("pending", "待复核"),
    "unreadable": Text("unreadable", "无法识别"),
}
_RULES = Text(
    "Give exact values (fractions, roots, logarithms) or at least 3 significant digits, and keep "
    "4 significant digits in your working. Write (2/3)x, not 2/3x. Samples and classes are "
    "numbered from 1.",
    "结果可写精确值（分数、根式、对数），或至少保留 3 位有效数字；中间计算请保留 4 位有效数字。"
    "分数系数请加括号，如 (2/3)x。样本与类别均从 1 开始编号。",
)
_CARRY_RULE = Text(
    " If you slip, carry on: later parts that follow from your own answer still earn points.",
    "若某一问算错，后续各问只要由该结果正确推出，仍可得分。",
)


_CALCULATOR = Text(" You will need a calculator.", "本题需使用计算器。")
_CALCULATOR_FOR_ONE = Text(" Problem {last} needs a calculator.", "第{last}题需使用计算器。")
_CALCULATOR_FOR = Text(
    " Problems {others} and {last} need a calculator.", "第{others}、{last}题需使用计算器。"
)
_SEALED_FIELDS = ["学院", "班级", "学号", "姓名"]
_NAME_FIELD = lazy_pattern(r"姓\s*名|(?:full |student )?name", re.IGNORECASE)
_CLASS_FIELD = lazy_pattern(r"班\s*级|class|section", re.IGNORECASE)
_ID_FIELD = lazy_pattern(r"学\s*号|(?:student )?id|student (?:number|no\.?)", re.IGNORECASE)
_MILLIMETRES_A_MINUTE, _MOST_ROOM = 6.5, 230
_LEAST_ROOM = {"prose": 35, "ordering": 45}


@cache
def words(lang: Lang) -> dict[str, str]:
    return {name: text[lang] for name, text in WORDS.items()} | {"lang": lang}


class Paper:
    def __init__(self, sheet: Sheet, marks: Sequence[Mark] = ()) -> None:
        """With `marks` it is one student's copy, whose working follows their own choices."""
        self.sheet, self.lang, self.marks = sheet, sheet.lang, marks
        self.words, self.is_formal = words(sheet.lang), sheet.outline.layout == "formal"
        version = Text("Version {v}", "{v} 卷").format(v=sheet.version)[sheet.lang]
        self.version = version if sheet.version else ""
        self.reference = self.sheet_number = f"{self.words['sheet']} {sheet.id}"
        # A sheet that several people share is sat on paper, and marked by hand.
        is_shared = sheet.counts and bool(sheet.version or not sheet.student)
        self.has_scheme = (is_shared or self.is_formal) and not marks
        if sheet.counts and sheet.student:
            owner = sheet.student if sheet.rostered else self.words["copy"].format(n=sheet.student)
            self.reference += f" · {owner}"

    @cached_property
    def problems(self) -> list[ProblemView]:
        sheet = self.sheet
        sections = (section for section in sheet.outline.sections for _ in range(section.size))
        return [
            ProblemView(
                problem,
                self.lang,
                number,
                self.has_scheme,
                free_choices(self.marks, problem),
                next(sections, None),
                self.is_formal,
            )
            for number, problem in enumerate(sheet.problems, 1)
        ]

    @cached_property
    def sections(self) -> list[SectionView]:
        """A sheet without sections has one, with no heading."""
        sections = self.sheet.outline.sections
        return [
            section_view(place, section, [self.problems[n - 1] for n in numbers], self.lang)
            for place, (section, numbers) in enumerate(
                zip(sections, problem_numbers(sections), strict=True), 1
            )
        ] or [SectionView("", "", "", "", self.problems)]

    @cached_property
    def instructions(self) -> Document:
        return parse(
            with_images(
                in_dollars(self.sheet.outline.header.instructions), self.sheet.images.__getitem__
            )
        )

    @property
    def notices(self) -> Document:
        return [*self.instructions, *[Paragraph([Run(self.rules)])] * bool(self.rules)]

    @property
    def banner(self) -> str:
        """The line above the title."""
        header = self.sheet.outline.header
        return Text(" · ", "　")[self.lang].join(
            filter(None, [header.school, header.term, header.course, header.date, header.examiner])
        )

    @cached_property
    def minutes(self) -> int:
        return self.sheet.minutes or sum(problem.minutes for problem in self.sheet.problems)

    @cached_property
    def calculator_notice(self) -> Text:
        numbers = [
            n for n, problem in enumerate(self.sheet.problems, 1) if needs_calculator(problem)
        ]
        if not numbers:
            return Text()
        if len(self.sheet.problems) == 1:
            return _CALCULATOR
        in_section = bool(self.sheet.outline.sections)
        *others, last = (problem_heading(n, self.lang, in_section).rstrip(".、") for n in numbers)
        some = _CALCULATOR_FOR if others else _CALCULATOR_FOR_ONE
        return some.format(others=listed(others), last=last)

    @property
    def rules(self) -> str:
        carry = _CARRY_RULE if self.sheet.carry else Text()
        return (_RULES + carry + self.calculator_notice)[self.lang] * self.has_numbers

    @property
    def has_numbers(self) -> bool:
        return any(problem.question.has_numbers for problem in self.sheet.problems)

    @property
    def marking_rules(self) -> str:
        return MARKING_RULES[self.lang].format(share=f"{self.sheet.carry:.0%}") * self.has_numbers

    def owner_fields(self, brief: bool = False) -> list[tuple[str, str]]:
        """What a student fills in, with whatever the roster has filled in for them."""
        sheet, names = self.sheet, self.sheet.outline.header.fields
        if names is None or brief:
            is_sealed = self.is_formal and self.lang == "zh" and not brief
            names = _SEALED_FIELDS if is_sealed else [self.words["name"], self.words["student"]]
        known = {
            _NAME_FIELD: sheet.name,
            _ID_FIELD: sheet.student * sheet.rostered,
            _CLASS_FIELD: sheet.section,
        }

        def value_of(name: str) -> str:
            return "".join(
                value for field, value in known.items() if field.fullmatch(name.strip(" :："))
            )

        return [(name, value_of(name)) for name in names]

    def room_for(self, part: Part, blank: Blank, for_working: bool = False) -> float:
        """Millimetres to write in, which go with the part's share of the points."""
        has_working = (
            blank.form in ("line", "grid")
            or self.sheet.problems[part.number - 1].question.has_numbers
        )
        has_working = has_working and blank.form != "sketch"  # that has squared paper
        if blank.form not in _LEAST_ROOM and not (for_working and has_working):
            return 0
        if (given := self.sheet.outline.spaces.get(part.number)) is not None:
            return given * part.points / (self.sheet.problems[part.number - 1].points or 1)
        room = _MILLIMETRES_A_MINUTE * self.minutes * part.points / (self.sheet.points or 1)
        return min(max(room, _LEAST_ROOM.get(blank.form, 0)), _MOST_ROOM)

    def item_sources(self) -> str:
        """Each item's name, by which exam.toml can ask for it or leave it out."""
        return "; ".join(
            f"{part.number} {problem.question.id}/{part.step}"
            for problem in self.sheet.problems
            if self.sheet.counts and isinstance(problem.question, Pool)
            for part in problem.parts
            if part.step in problem.question.items
        )

    @property
    def facts(self) -> str:
        """The line under the title."""
        sheet, count = self.sheet, len(self.sheet.problems)
        time = Text("Time allowed: {n} minutes", "考试时间 {n} 分钟")
        if not sheet.minutes:
            time = Text("About {n} minutes", "建议用时 {n} 分钟")
        facts = [
            Text("1 problem" if count == 1 else "{n} problems", "共 {n} 题").format(n=count),
            Text("{p}", "满分 {p}").format(p=points_text(sheet.points, self.lang)),
            time.format(n=self.minutes),
        ]
        return " · ".join(
            filter(
                None,
                [
                    self.version,
                    sheet.outline.header.conditions,
                    *(fact[self.lang] for fact in facts),
                ],
            )
        )
