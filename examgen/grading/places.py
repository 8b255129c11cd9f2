"""The places that a mark can be given for: a part, a problem, a section or the whole paper."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from examgen.language import Text
from examgen.ledger.facts import TOTAL, Worth
from examgen.sheets.outline import numeral, problem_numbers
from examgen.sheets.sheet import Sheet

_SECTION = "section "


def worths(sheet: Sheet) -> list[Worth]:
    sections = enumerate(problem_numbers(sheet.outline.sections), 1)
    section_of = {number: section for section, numbers in sections for number in numbers}
    return [
        Worth(part.label, number, part.points, section_of.get(number, 0))
        for number, problem in enumerate(sheet.problems, 1)
        for part in problem.parts
    ]


def section_place(number: int) -> str:
    return f"{_SECTION}{number}"


@lru_cache(maxsize=4096)
def places_of(part: Worth) -> tuple[str, ...]:
    """From the part itself outwards."""
    if part.section:
        return part.label, str(part.problem), section_place(part.section), TOTAL
    return part.label, str(part.problem), TOTAL


def parts_by_place(parts: Sequence[Worth]) -> dict[str, list[Worth]]:
    """Each place comes after those that it holds."""
    found = defaultdict(list)
    for level in zip(*map(places_of, parts), strict=True):
        for place, part in zip(level, parts, strict=True):
            found[place].append(part)
    return dict(found)


def short_name(place: str) -> Text:
    if place.startswith(_SECTION):
        number = int(place.removeprefix(_SECTION))
        return Text(numeral(number, "en"), numeral(number, "zh"))
    return Text(TOTAL, "总分") if place == TOTAL else Text(place)


def full_name(place: str) -> Text:
    if place == TOTAL:
        return Text("the whole paper", "全卷")
    if place.startswith(_SECTION):
        return Text("section {n}", "第{n}大题").format(n=short_name(place))
    return Text("problem {n}" if place.isdigit() else "part {n}", "第 {n} 题").format(n=place)


def names(places: Sequence[str]) -> Text:
    short = [short_name(place) for place in places]
    return Text(", ".join(name.en for name in short), "、".join(name.zh for name in short))
