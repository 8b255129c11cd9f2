"""The inputs for limits.py. Each function writes one of a given size, and returns what reads it."""

import io
import struct
import zipfile
import zlib
from functools import partial
from pathlib import Path
from random import Random

from PIL import Image

import examgen
from examgen import ExamgenError
from examgen.api.starting import new
from examgen.classes.roster import read_roster
from examgen.course.folder import backup, make_course, restore
from examgen.files.spreadsheets import xlsx_bytes
from examgen.files.tables import read_tables
from tests.support import ITEMS, SECRET_SEED, TESTS

MB = 1_000_000
STORED = TESTS / "formats/1"
OWN = '[[problem]]\ntext = "Is it?"\nanswer = true\n'


def file(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(name)


def zipped(files):
    """Each file is its bytes, or pieces that are never all in memory."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        for name, content in files.items():
            with archive.open(name, "w", force_zip64=isinstance(content, list)) as entry:
                entry.writelines(content if isinstance(content, list) else [content])
    return packed.getvalue()


def refuse_if(reason):
    if reason:
        raise ExamgenError(str(reason))


def answer(kind, key, typed):
    def run():
        verdict = examgen.mark(kind, key, typed)
        refuse_if(verdict.status == "unreadable" and verdict.feedback)

    return run


def padded(name, size):
    return (STORED / name).read_bytes().ljust(size)


def exam(text, formats="html,pdf,docx"):
    path = file("exam.toml", text)
    return partial(examgen.generate, exam=path, copies=1, seed=SECRET_SEED, formats=formats)


def own_text(text):
    return exam(f"[[problem]]\ntext = '''{text}'''\nanswer = true\n")


def rubric(lines):
    line = '{ text = "States it", points = 1 },'
    return exam(f'[[problem]]\ntext = "Why?"\nrubric = [{line * lines}]')


def png(side, padding=0):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    packer, line = zlib.compressobj(1), bytes(1 + 4 * side)
    pixels = b"".join(packer.compress(line) for _ in range(side)) + packer.flush()
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    data = b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return image(data.ljust(padding, b"\0"))


def jpeg(width, height, **options):
    """A small one that claims this size. It is decoded in full, with grey for what is missing."""
    Image.new("RGB", (24, 16)).save(saved := io.BytesIO(), "JPEG", **options)
    size = partial(struct.pack, ">BHH", 8)
    return image(saved.getvalue().replace(size(16, 24), size(height, width), 1))


def image(data):
    file("figure", data)
    return own_text("![](figure)")


def table(data):
    return partial(read_tables, data, lambda cells: cells.count("id"), "en")


def xlsx(rows):
    """`rows` are pieces of a worksheet's XML."""
    book = zipfile.ZipFile(io.BytesIO(xlsx_bytes({"a": [["id"]]})))
    files = {name: book.read(name) for name in book.namelist()}
    head, tail = files["xl/worksheets/sheet1.xml"].split(b"</sheetData>")
    return table(
        zipped(files | {"xl/worksheets/sheet1.xml": [head, *rows, b"</sheetData>" + tail]})
    )


def ods(rows):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        kind = "application/vnd.oasis.opendocument.spreadsheet"
        archive.writestr("mimetype", kind, zipfile.ZIP_STORED)
        archive.writestr("content.xml", "<table:table>" + rows)
    return table(packed.getvalue())


def roster(text):
    return partial(read_roster, file("roster.csv", text))


def handed_in(name, data):
    path = file(name, data)

    def run():
        examgen.grade_class(path, STORED / "class", out="grades")
        left_out = Path("grades/not-graded.csv")
        refuse_if(left_out.exists() and left_out.read_text("utf-8").splitlines()[1:2])

    return run


def filled(text, size):
    return (text + ("\n" + " " * 199) * (size // 200))[:size]


def overridden(size):
    table = file("o.csv", filled("student,part,score\n007,1a,0", size))
    answers, key = STORED / "class-answers.json", STORED / "class"
    return partial(examgen.grade_class, answers, key, out="grades", overrides=table)


def nested_zip(depth):
    data = (STORED / "class-answers.json").read_bytes()
    for _ in range(depth):
        data = zipped({"inner": data})
    return handed_in("all.zip", data)


def record(size):
    path = file("record.json", padded("class/record.json", size))
    return partial(examgen.grade_class, STORED / "class-answers.json", path, out="grades")


def samples(rows, columns):
    rng = Random(0)
    given = {
        name: [[rng.randint(-99, 99) for _ in range(columns)] for _ in range(rows)]
        for name in ("class1", "class2")
    }
    return partial(examgen.solve, "fisher-direction", given)


def restored(more):
    make_course(Path("old"))
    ledger = zipfile.ZipFile(io.BytesIO(backup(Path("old")))).read("ledger.sqlite3")
    path = file("backup.zip", zipped({"ledger.sqlite3": ledger, **more}))
    return partial(restore, path, Path("new").resolve())


def pool(size):
    folder = Path("own/toy/toy_terms")
    folder.mkdir(parents=True)
    file(folder / "items.toml", (ITEMS / "toy/toy_terms/items.toml").read_bytes().ljust(size))
    return partial(examgen.generate, "toy-terms", formats="html", question_dirs=["own"])


def separable(count):
    given = {"samples": [[k, k * k % 7] for k in range(count)]}
    labels = [1 if k > 14 else -1 for k in range(count)]
    return partial(examgen.solve, "svm-margin", given | {"labels": labels})


_DAWDLING = """
import time

naps = iter(range({seconds} * 10))


@question.screen
def dawdles(mean: eg.Num) -> bool:
    return not any(time.sleep(0.1) for _ in naps)
"""


def slow_variant(seconds):
    source = new("slow", "own", lang="en") / "question.py"
    file(source, source.read_text("utf-8") + _DAWDLING.format(seconds=seconds))
    return lambda: refuse_if(examgen.check("slow", seeds=20, question_dirs=["own"]))
