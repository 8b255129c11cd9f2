"""Seeds for work that counts. A chosen seed picks the questions; the numbers need a secret too."""

import hashlib
import json
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from examgen.files.writing import write_file
from examgen.language import ExamgenError

_SITTINGS = {"midterm": r"mid-? ?term|期中", "final": r"\bfinal\b|期末"}
_SEMESTERS = {
    "first": r"autumn|fall|秋|第 ?[一1] ?学期|上学期|semester 1|first (?:semester|term)",
    "second": r"spring|春|第 ?[二2] ?学期|下学期|semester 2|second (?:semester|term)",
}


class ExamName(NamedTuple):
    """What tells one exam from another that is made with the same seed."""

    file: Path
    title: str
    term: str


class _Made(NamedTuple):
    """A use of a seed. Those with one tag are drafts of one exam."""

    file: str
    title: str
    year: str
    tag: str = ""
    semester: str = ""

    def rules_out(self, other: "_Made") -> bool:
        """Whether they are for plainly different occasions, as a midterm and a final are."""
        own, others = ((m.year, m.semester, _named(_SITTINGS, m.title)) for m in (self, other))
        return any(a and b and a != b for a, b in zip(own, others, strict=True))


def secret_seed(seed: str | None, exam: ExamName | None) -> str:
    """An exam is made several times as it is edited, so its secret is this user's lasting one."""
    if seed and re.search("[0-9a-f]{32}$", seed) and len(set(seed[-32:])) > 8:
        return seed  # such as that of a record, whose class it makes again
    if not exam:
        return f"{seed}+{os.urandom(16).hex()}" if seed else os.urandom(16).hex()
    from platformdirs import user_data_path

    folder, seed = user_data_path("examgen", appauthor=False), seed or os.urandom(5).hex()
    secret = _own_secret(folder / "secret")
    if tag := _tag(exam, folder / "exams" / f"{_hashed(seed, secret)}.json"):
        seed += f"+{tag}"
    return f"{seed}+{_hashed(seed, secret)}"


def public_part(seed: str) -> str:
    return seed.rpartition("+")[0] or seed


def _hashed(value: object, secret: bytes = b"") -> str:
    return hashlib.sha256(secret + ascii(value).encode()).hexdigest()[:32]


def _own_secret(path: Path) -> bytes:
    secret = os.urandom(32)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(secret)
    with suppress(OSError):
        secret = path.read_bytes() or secret
    return secret


def _tag(exam: ExamName, memory: Path) -> str:
    """From the title and term that the exam first had. Nothing, if they cannot be remembered."""
    earlier: list[_Made] = []
    with suppress(OSError, ValueError):
        earlier = msgspec.convert(json.loads(memory.read_bytes()), list[_Made])
    title, year = " ".join(exam.title.casefold().split()), _year_in(exam.term)
    now = _Made(str(exam.file.resolve()), title, year, semester=_named(_SEMESTERS, exam.term))
    draft = _draft_of(now, earlier)
    tag = draft.tag if draft else _hashed(now[1:])[:8] if any(now[1:]) else ""
    try:
        write_file(memory, json.dumps([*dict.fromkeys([*earlier, now._replace(tag=tag)])]))
    except ExamgenError:
        return tag if draft else ""
    return tag


def _draft_of(now: _Made, earlier: list[_Made]) -> _Made | None:
    others = {made.tag for made in earlier if now.rules_out(made)}
    drafts = [made for made in reversed(earlier) if made.tag not in others]
    if same_title := next((made for made in drafts if made.title == now.title), None):
        return same_title
    if not (same_file := next((made for made in drafts if made.file == now.file), None)):
        return None
    # A copy that gets a title of its own is a new exam, unless it has taken the original's place.
    files = (made.file for made in earlier if made.tag == same_file.tag)
    return same_file if next(filter(os.path.exists, files), now.file) == now.file else None


def _named(patterns: dict[str, str], text: str) -> str:
    """The one that the text names. “Midterm (final draft)” names the first."""
    return next((name for name, words in patterns.items() if re.search(words, text.lower())), "")


def _year_in(term: str) -> str:
    """The first: 26 for “Autumn 2026”, “26/27” or “二〇二六年秋”."""
    digits = "".join(str(int(unicodedata.numeric(c))) if c.isnumeric() else c for c in term)
    found = re.search(r"(?:19|20)(\d\d)", digits) or re.search(r"(\d\d)", digits)
    return found[1] if found else ""
