"""What the seeded fuzz tests share: ways to damage input, and a list of what it broke."""

import io
import os
import re
import traceback
import zipfile
from contextlib import contextmanager

from examgen import ExamgenError

LENGTH = int(os.environ.get("EXAMGEN_FUZZ", "60"))
SCRAPS = [
    *(bytes([b]) for b in b"\"',:;{}[]()\\\n\t\0\xff-.9 "),
    b"1e999999",
    b"null",
    b"true",
    b"\\ud800",
    "，“".encode(),
]
NUMBERS = [
    *["0", "-0", "1", "-1", "2", "3", "7", "0.5", "1/3", "99", "1000000", "1e15", "1e-15"],
    *["1e150", "-1e150", "1e-150", "1e308", "1e999", "nan", "inf", "9" * 19, "9" * 400],
    *["1/0", "0^0", "√2", "√-1", "ln 0", "50%", "²", "٣", "①", "１", "1,5", "1_0", "9" * 5000],
]
WORDS = [
    *["", " ", "-", "?", "x", "x1", "A", "Z", "AB", "true", "absent", "不会", "第一类", "😀"],
    *["[]", "{}", "()", "[[]]", "{{}}", "[1,2]", "[[1],[2,3]]", "{1},{}", "1;", "a=1", "1→2"],
    *["\0", "\n", "\u202e", "$", "\\", "%", "#", "&", "_", "^", "~", "{0}", "<b>", '"', "x" * 300],
]
TEXTS = NUMBERS + WORDS
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|.", re.DOTALL)


def rounds(cost=1):
    return range(max(1, LENGTH // cost))


def damaged(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, length = rng.randrange(len(data)), rng.choice([0, 1, 1, 2, 20])
        new = rng.choice(
            [b"", rng.choice(SCRAPS), rng.choice(SCRAPS) * max(1, length), data[at - 30 : at]]
        )
        data = data[:at] + new + data[at + length :] or b" "
    return data


def mistyped(text, rng):
    """Whole numbers and words are changed, so that much of it still reads."""
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(rng.choice([1, 1, 2, 3])):
        values = [at for at, token in enumerate(tokens) if token[:1].isalnum()]
        at = rng.choice(values) if values and rng.random() < 0.8 else rng.randrange(len(tokens))
        tokens[at] = rng.choice(
            ["", rng.choice(tokens), rng.choice(NUMBERS[:11]), rng.choice(TEXTS)]
        )
    return "".join(tokens)


def repacked(data, rng, damage=damaged):
    """A sound zip with one damaged file, which gets past the checksums."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        chosen = rng.choice([name for name in old.namelist() if name != "mimetype"])
        for name in old.namelist():
            new.writestr(name, damage(old.read(name), rng) if name == chosen else old.read(name))
    return packed.getvalue()


class Faults:
    """Goes on past a fault, so that a long run tells the shortest input for each."""

    def __init__(self):
        self.found, self.refusals = {}, 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert not self.found, "\n\n".join(self.found.values())

    @contextmanager
    def trying(self, *input, may_refuse=True):
        try:
            yield
        except Exception as error:
            # The bank's own file is named where a question has crashed.
            if may_refuse and isinstance(error, ExamgenError) and ".py:" not in str(error):
                self.refusals += 1
                return
            frames = traceback.extract_tb(error.__traceback__)
            own = [f"{f.filename}:{f.lineno}" for f in frames if "site-packages" not in f.filename]
            told = f"{own[-3:]}\n{error!r:.400}\n{input!r:.600}"
            place = own[-1], type(error), str(error)[:90] * isinstance(error, ExamgenError)
            self.found[place] = min(told, self.found.get(place, told), key=len)
