"""The words of "Solve my problem"."""

from examgen.language import Text
from examgen.questions.givens import GROUP
from examgen.questions.ties import TIE_RULE
from examgen.rendering.given_views import READ_AS

WORDS = {
    "closed": Text(" (off: in an assignment)", "（作业用题，暂停）"),
    "title": Text("Solve my problem", "解我的题"),
    "explained": Text(
        "Choose a question, type or paste your own numbers, and get the working.",
        "选择题型，输入或粘贴自己的数据，即可得到解答过程。",
    ),
    "question": Text("Question", "题型"),
    "choose": Text("Choose", "选择"),
    "choose_one": Text("Choose one…", "请选择…"),
    "not_given": Text("Not given", "不指定"),
    "default": Text("Default: {it}", "默认：{it}"),
    "records": Text("One a line, with each value as name=value.", "每行一个，各项写成“名称=值”。"),
    "for_example": Text("e.g. {it}", "例如 {it}"),
    "alternatives": Text(
        "Fill in what your problem gives, and leave the rest empty.",
        "题目给出哪些就填哪些，其余留空。",
    ),
    "more": Text("More options", "更多选项"),
    "group": GROUP,
    "add_group": Text("Add another", "添加一组"),
    "work_it": Text("Work it out", "求解"),
    "see_example": Text("See a worked example", "查看例题"),
    "example": Text("An example", "例题"),
    "example_apart": Text(
        "These are the example's numbers. Your own, above, are as you left them.",
        "以下是例题的数据，不影响上面填写的内容。",
    ),
    "start_over": Text("Clear", "清空"),
    "working": Text("Working", "解答"),
    "result": Text("Result", "结果"),
    "open": Text("(", "（"),
    "close": Text(")", "）"),
    "read_as": READ_AS,
    "tie": TIE_RULE,
    "needed": Text("`{name}` is needed.", "请填写`{name}`。"),
    "unworkable": Text(
        "These numbers could not be worked. Check them against the descriptions above.",
        "无法用这组数据求解，请对照各项说明检查。",
    ),
}
