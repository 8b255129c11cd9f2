"""The inputs for limits.py. Each function writes one of a given size, and returns what reads it."""

import io
import struct
import zipfile
import zlib
from functools import partial
from pathlib import Path
from random import Random

import examgen
from examgen import ExamgenError
from examgen.classes.roster import read_roster
from examgen.course.folder import backup, make_course, restore
from examgen.files.spreadsheets import xlsx_bytes
from examgen.files.tables import read_tables
from tests.course.campus import Campus, upload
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


def posted(who, path, **options):
    def run():
        status = who.send(path, **options).status_code
        assert status < 500
        refuse_if(status >= 400 and status)

    return run


def saved(body):
    campus = Campus()
    ann = campus.ann.start(campus.assign())
    return posted(ann, f"{ann.sitting}/keep", data=body, content_type="application/json")


def uploaded(size):
    campus = Campus()
    form = campus.terms(exam=[upload(OWN, "exam.toml"), upload(bytes(size), "unused.png")])
    return posted(campus.teacher, "/teach/new", data=form)


def totals(size):
    marks = upload(("id,total\n00123,5" + ("\n" + " " * 99) * (size // 100))[:size], "marks.csv")
    form = {"marks": marks, "title": "Final", "out_of": 10}
    return posted(Campus().teacher, "/teach/gradebook/paper", data=form)


def appeal(size):
    campus = Campus()
    campus.ann.start(id := campus.assign()).hand_in({"1a": "1"})
    campus.release(id)
    return posted(campus.ann, f"{campus.ann.sitting}/1a/appeal", data={"grounds": "x" * size})


def comment(size):
    campus = Campus()
    campus.ann.start(id := campus.assign()).hand_in({"3a": "So."})
    path = f"/teach/assignment/{id}/written/3a/{campus.ann.number}"
    return posted(campus.teacher, path, data={"score": 1, "comment": "x" * size})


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
