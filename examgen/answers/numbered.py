"""Lists of numbered things, such as a path of states: `q1→q1→q2`, `1-1-2` or `112`."""

import math
import re
from collections.abc import Iterable

from examgen.answers.chains import split, unwrapped
from examgen.answers.unreadable import ambiguous
from examgen.patterns import lazy_pattern

_DASH = lazy_pattern(r"(?<=\d) *-+ *(?=\d)")
_DIGITS = lazy_pattern(r"[\d.]+")
_ARROWED = lazy_pattern(r"\d(?: *→ *(?:[^\W\d]+ *)?\d++)+")


def without_arrows(text: str) -> str:
    """Arrows join a path, unless each only labels an entry of a list: `x1→2, x2→1`."""
    least = 2 if re.search("[,;\n]", text) else 1
    return _ARROWED.sub(
        lambda path: re.sub(" *→ *", ",", path[0]) if path[0].count("→") >= least else path[0], text
    )


def as_plain_list(text: str, names: Iterable[str], size: tuple[int, ...]) -> str:
    """Each entry as its bare number. A name in front of = or : labels an entry, and stays."""
    sides = split(text, "=")
    head, body = (f"{sides[0]}=", sides[1]) if len(sides) == 2 else ("", text)
    name = "|".join(map(re.escape, names))
    body = re.sub(rf"(?<![a-z])(?:{name}) *(\d++)(?![ *^]*[=:])", r" \1", body, flags=re.I)
    body = _DASH.sub(" ", body).strip()
    runs, width = _DIGITS.findall(body), size[-1] if size else 1
    # Only the blank's size can tell 1, 2 from 12.
    if len(runs) * width == math.prod(size) and all(len(r) == width and r.isdigit() for r in runs):
        body = _DIGITS.sub(lambda run: " ".join(run[0]), body)
    return head + body


def refuse_run_together(text: str, length: int) -> None:
    """Where entries are counts and not names, `1-1-2` and `112` may be one number or three."""
    if re.search("[,;\n]", text) or text.count("=") > 1:
        return  # the entries are parted already, as in `FN=6, FP=46`
    body = unwrapped(split(text, "=")[-1])
    entries = list(body) if body.isdigit() else _DASH.split(body)
    if len(entries) == length > 1 and all(map(str.isdigit, entries)):
        raise ambiguous(body, f"({', '.join(entries)})", body)
