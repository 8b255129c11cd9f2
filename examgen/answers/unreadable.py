"""Why an answer could not be read."""

from examgen.language import ExamgenError


class Unreadable(ExamgenError):
    """The text has no one reading. This is never the same as a wrong answer."""


def ambiguous(typed: str, first: str, second: str) -> Unreadable:
    return Unreadable(
        "“{typed}” could mean {first} or {second}. Write the one you mean.",
        "“{typed}”既可理解为 {first}，也可理解为 {second}，请写明是哪一个。",
        typed=typed,
        first=first,
        second=second,
    )


def unexpected(piece: str) -> Unreadable:
    if not piece:
        return Unreadable("The answer stops short.", "答案没有写完整。")
    return Unreadable("“{piece}” is out of place here.", "无法识别此处的“{piece}”。", piece=piece)


def unbalanced() -> Unreadable:
    return Unreadable("The brackets do not match.", "括号不配对。")


def without_value(reason: str) -> Unreadable:
    if reason == "too_large":
        return Unreadable("The value is too large or too small to work with.", "数值过大或过小。")
    if reason == "zero_division":
        return Unreadable("This divides by zero.", "算式中出现了除以零。")
    return Unreadable("This has no real value.", "算式在实数范围内没有意义。")


def disagreeing() -> Unreadable:
    return Unreadable(
        "The answer is written twice, and the two do not agree. Keep the one you mean.",
        "前后写出的结果不一致，请只保留最终结果。",
    )


def hedged() -> Unreadable:
    return Unreadable(
        "This offers more than one answer. Give just one.", "写了不止一个答案，请只保留一个。"
    )
