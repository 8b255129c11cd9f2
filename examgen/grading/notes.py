"""What the marker says about follow-through."""

from collections.abc import Collection

from examgen.language import Text, listed
from examgen.questions.problem import label_order

FAULT = Text(
    "examgen could not mark this answer, because of a fault in the question. It needs a person.",
    "题目程序出错，本问无法自动评分，需由教师评阅。",
)
FOLLOWED_EARLIER = Text(
    "This followed from an answer that you changed afterwards.",
    "这一问是由你修改之前的答案正确推出的。",
)


def _parts(labels: Collection[str]) -> Text:
    return listed(sorted(labels, key=label_order))


def _earning(share: float) -> Text:
    if share == 1:
        return Text("so nothing is taken off twice.", "不再重复扣分。")
    if share == 0:
        return Text("but this paper gives no marks for that.", "但本卷对此不给分。")
    return Text("so it earns {share} of the marks.", "得本问 {share} 的分数。").format(
        share=f"{share:.0%}"
    )


def carried(slips: Collection[str], share: float) -> Text:
    lead = Text(
        "This follows correctly from your answer to {parts}, ",
        "本问由你在 {parts} 的结果正确推出，",
    )
    return lead.format(parts=_parts(slips)) + _earning(share)


def repeated(paid: Collection[str], share: float, is_rounding: bool) -> Text:
    lead = Text("This is the same mistake as in {parts}, ", "本问与 {parts} 是同一个错误，")
    if is_rounding:
        lead = Text(
            "This is right but for too few digits, as in {parts}, ",
            "本问只是与 {parts} 一样有效数字不足，",
        )
    return lead.format(parts=_parts(paid)) + _earning(share)


def measured_from(slips: Collection[str], share: float) -> Text:
    reduced = Text(", for {share} of the marks", "，得分按 {share} 计") if share < 1 else Text()
    lead = Text("Marked from your answer to {parts}", "本问按你在 {parts} 的结果评分") + reduced
    return lead.format(parts=_parts(slips), share=f"{share:.0%}") + Text(". ", "。")


def not_carried(label: str, why: Text) -> Text:
    return Text(
        "This follows from your answer to {label}, but that cannot be carried forward: {why}.",
        "本问与你在 {label} 的结果一致，但该结果不能沿用：{why}。",
    ).format(label=label, why=why)


def impossible(slips: Collection[str], why: Text) -> Text:
    return Text(
        "This follows from your answer to {parts}, but it cannot be right: {why}. "
        "That was the sign to go back.",
        "本问虽由你在 {parts} 的结果推出，但显然不成立：{why}。此时应回头检查。",
    ).format(parts=_parts(slips), why=why)


def withheld(slips: Collection[str]) -> Text:
    return Text(
        "Its marks rest on your answer to {parts}, but nothing in the problem yet shows work on "
        "this sheet's numbers. The instructor will decide its marks.",
        "本问得分取决于你在 {parts} 的结果，但从本题的作答还看不出是按本卷数据计算的，得分待教师复核。",
    ).format(parts=_parts(slips))
