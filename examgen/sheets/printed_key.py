"""Compares today's key with the one that was printed."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from examgen.answers.kinds import RIGHT
from examgen.answers.unreadable import Unreadable
from examgen.language import ExamgenError, Text
from examgen.sheets.sheet import Sheet

KeyChoice = Literal["printed", "current"]

_MOST_SHOWN = 10
_CHANGE = Text(
    "  {who} {label} ({question}): printed {printed}, today {today}\n",
    "  {who} {label}（{question}）：印发时为 {printed}，现在为 {today}\n",
)


class KeyChange(NamedTuple):
    who: str
    label: str
    question: str
    printed: str
    today: str


class KeyChanged(ExamgenError):
    """Nothing was graded, because the instructor must choose which key to use."""

    def __init__(self, changes: Sequence[KeyChange]) -> None:
        shown = sum((_CHANGE.format(**c._asdict()) for c in changes[:_MOST_SHOWN]), Text())
        super().__init__(
            "Today's key differs from the printed one in {n} answers:\n{shown}"
            "Choose with --use-key printed or --use-key current.",
            "现在的参考答案与印发时相比有 {n} 处不同：\n{shown}"
            "请用 --use-key printed（印发时的）或 --use-key current（现在的）选择。",
            n=len(changes),
            shown=shown,
        )


def insist_on_choice(changes: Sequence[KeyChange], use_key: KeyChoice | None) -> None:
    if changes and use_key not in ("printed", "current"):
        raise KeyChanged(changes)


def reconcile(sheet: Sheet, printed: Mapping[str, str], use_printed: bool) -> list[KeyChange]:
    """The differences. With `use_printed`, the printed answers become the sheet's key."""
    changes = []
    for problem in sheet.problems:
        restored = {}
        for label, step, kind, _ in problem.parts:
            key, text = problem.key[step], printed.get(label, "")
            if text == (today := kind.text(key)):
                continue
            try:
                value = kind.read(text)
            except Unreadable as error:
                raise error.within(f"record.json, {sheet.id} {label}") from None
            if kind.compare(value, key, kind.band) != RIGHT:
                restored[step] = value
                changes.append(
                    KeyChange(sheet.owner or sheet.id, label, problem.question.id, text, today)
                )
        if use_printed and restored:
            problem.key.assume(restored)
    return changes
