"""Reads an assignment's title, times and rules from its form."""

import math
import unicodedata
from datetime import datetime
from zoneinfo import ZoneInfo

from flask import request

from examgen.course.assigning import TERM_NAMES
from examgen.course.pages.web import field
from examgen.course.timetable import DAY
from examgen.language import ExamgenError, Text
from examgen.ledger.assignments import Terms

MOST_MINUTES = 10_000


def read_number(name: str, words: Text, least: float, most: float, is_whole: bool = True) -> float:
    """An empty box is 0."""
    try:
        number = float(
            unicodedata.normalize("NFKC", field(name)).rstrip("% ").replace(",", ".") or 0
        )
    except ValueError:
        number = math.nan
    if not least <= number <= most or (is_whole and number % 1):
        raise ExamgenError(
            "“{name}” must be a {whole}number from {least} to {most}.",
            "“{name}”应为 {least} 至 {most} 之间的{whole}数。",
            name=words,
            whole=Text("whole ", "整") if is_whole else "",
            least=least,
            most=most,
        )
    return number


def read_time(name: str, words: Text, zone: ZoneInfo, old: float | None = None) -> float:
    """In the course's zone. A time that is shown unchanged keeps its seconds."""
    try:
        typed = datetime.strptime(field(name).replace(" ", "T")[:16], "%Y-%m-%dT%H:%M")
    except ValueError:
        typed = datetime.min
    if not 2000 <= typed.year < 2200:
        raise ExamgenError(
            "“{name}” needs a date and a time.", "请为“{name}”填写日期和时间。", name=words
        )

    def shown(at: float) -> datetime:
        return datetime.fromtimestamp(at, zone).replace(tzinfo=None, second=0, microsecond=0)

    if old is not None and shown(old) == typed:
        return old
    # Of an hour that comes twice, the later is the kinder deadline.
    if shown(at := typed.replace(tzinfo=zone, fold=name != "opens").timestamp()) != typed:
        raise ExamgenError(
            "“{name}”: the clocks skip {time} in {zone}. Choose another time.",
            "“{name}”：{zone} 时区因夏令时没有 {time} 这一时刻，请另选时间。",
            name=words,
            time=f"{typed:%H:%M}",
            zone=zone.key,
        )
    return at


def read_terms(
    zone: ZoneInfo, old: Terms | None = None, title: str = "", minutes: int = 0
) -> Terms:
    """`title` and `minutes` are the paper's own, for boxes that are left empty."""

    def number(name: str, least: int, most: int) -> int:
        return int(read_number(name, TERM_NAMES[name], least, most))

    is_quiz = field("mode") == "quiz"
    if is_quiz and (field("minutes") or not minutes):
        minutes = number("minutes", 1, MOST_MINUTES)
    opens = read_time("opens", TERM_NAMES["opens"], zone, old.opens if old else None)
    due = read_time("due", TERM_NAMES["due"], zone, old.due if old else None)
    late_days = number("late_days", 0, 365)
    terms = Terms(
        field("title") or title,
        "quiz" if is_quiz else "homework",
        opens,
        due,
        minutes * is_quiz,
        (old.attempts if old else 3) if is_quiz else number("attempts", 1, 20),
        late_days,
        read_number("late_percent", TERM_NAMES["late_percent"], 0, 100, is_whole=False),
        "is_penalty_daily" in request.form,
        old.closed if old and (old.due, old.late_days) == (due, late_days) else None,
    )
    if not terms.title:
        raise ExamgenError("Give it a title.", "请填写名称。")
    if due <= opens:
        raise ExamgenError("It must open before it is due.", "截止时间应晚于开放时间。")
    if terms.late_percent and not late_days:
        raise ExamgenError(
            "A late penalty needs late work to be accepted. Say for how many days.",
            "设置了迟交扣分，请同时填写允许迟交的天数。",
        )
    return terms


def usual_terms(now: float, zone: ZoneInfo) -> Terms:
    evening = datetime.fromtimestamp(now + 7 * DAY, zone).replace(hour=23, minute=59, second=0)
    return Terms("", "homework", now // 60 * 60, evening.timestamp())
