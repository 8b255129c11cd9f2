"""The trials that limits.py runs."""

import json
from functools import partial

import examgen
from benchmarks.limit_inputs import (
    MB,
    OWN,
    answer,
    appeal,
    comment,
    exam,
    file,
    handed_in,
    image,
    nested_zip,
    ods,
    own_text,
    padded,
    png,
    pool,
    record,
    restored,
    roster,
    rubric,
    samples,
    saved,
    table,
    totals,
    uploaded,
    xlsx,
    zipped,
)
from examgen.files.loose_json import parse_object

_CELL = b"<c><v>1</v></c>"
_REPEATED = (
    '<table:table-row><table:table-cell table:number-columns-repeated="5000">1</table:table-cell>'
)
# The name, the input, and its size just inside and just past. None is not tried.
TRIALS = [
    ("answer: characters", lambda n: answer("number", "1", ("1+" * n)[: n - 2] + "11"), 2000, 2001),
    ("answer: brackets", lambda n: answer("number", "1", "(" * n + "1" + ")" * n), 50, 51),
    ("answer: power of ten", lambda n: answer("number", "1", f"1e{n}"), 149, 150),
    ("answer: negative power", lambda n: answer("number", "1", f"1e-{n}"), 151, 152),
    (
        "answers file: bytes",
        lambda n: partial(examgen.grade, file("a.json", padded("practice-answers.json", n))),
        5 * MB,
        5 * MB + 1,
    ),
    ("JSON: depth", lambda n: partial(parse_object, '{"a":' * n + "1" + "}" * n), 50, 51),
    (
        "JSON: loose characters",
        lambda n: partial(parse_object, ('{"a": [' + "1," * (n // 2 - 5) + "]}").rjust(n)),
        MB,
        MB + 1,
    ),
    ("TOML: depth", lambda n: exam("title = " + "[" * n + "]" * n), None, 100_000),
    ("TOML: dotted key", lambda n: exam("a." * n + "a = 1"), None, 100_000),
    (
        "TOML: nested tables",
        lambda n: exam("".join(f"[[{'problem.' * k}problem]]\n" for k in range(n))),
        None,
        600,
    ),
    ("exam.toml: bytes", lambda n: exam(OWN.ljust(n)), 5 * MB, 5 * MB + 1),
    ("items.toml: bytes", pool, 5 * MB, 5 * MB + 1),
    ("exam: problems", lambda n: exam(OWN * n), 500, 501),
    (
        "exam: drawn problems",
        lambda n: exam('[[section]]\ntype = "calculation"\ncount = 500\n' * (n // 500)),
        None,
        15_000,
    ),
    ("exam: sections", lambda n: exam('[[section]]\ntype = "choice"\ncount = 1\n' * n), 30, 31),
    (
        "exam: minutes",
        lambda n: exam(f'layout = "formal"\nminutes = {n}\n[[problem]]\nquestion = "bayes-risk"'),
        10_000,
        10_001,
    ),
    ("exam: rubric lines", rubric, 100, 101),
    (
        "exam: terms of a blank",
        lambda n: exam(f'[[problem]]\ntext = "A ____"\nanswer = {[f"t{k}" for k in range(n)]}'),
        200,
        201,
    ),
    ("text: characters", lambda n: own_text(("word " * n)[:n]), 20_000, 20_001),
    ("text: image marks", lambda n: own_text("![](" * n), 5000, None),
    ("text: spaces in an image mark", lambda n: own_text("![](" + " " * n), 19_000, None),
    ("text: nested quotes", lambda n: own_text(">" * n + " a"), 19_000, None),
    (
        "text: nested formula",
        lambda n: own_text("$" + "\\sqrt{" * n + "x" + "}" * n + "$"),
        20,
        2500,
    ),
    ("text: nested braces", lambda n: own_text("$" + "{x" * n + "}" * n + "$"), 20, 6000),
    ("image: bytes", lambda n: png(100, n), 20 * MB, 20 * MB + 1),
    ("image: pixels a side", png, 8000, 8001),
    (
        "image: SVG depth",
        lambda n: image(
            '<svg xmlns="http://www.w3.org/2000/svg">' + "<g>" * n + "</g>" * n + "</svg>"
        ),
        50,
        100_000,
    ),
    (
        "image: SVG height",
        lambda n: image(f'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="{n}"/>'),
        MB,
        None,
    ),
    ("table: rows", lambda n: table(b"id\n" + b"1\n" * (n - 1)), 50_000, 50_001),
    ("table: columns", lambda n: table(b"id" + b",a" * (n - 1)), 5000, 5001),
    (
        "table: short rows under 5,000 headings",
        lambda n: table(b"id" + b",a" * 4999 + b"\n1" * n),
        499,
        500,
    ),
    ("table: empty headings", lambda n: table(b"id,a" + b"," * n + b"\n1" * 1000), 4 * MB, None),
    (
        "xlsx: cells",
        lambda n: xlsx([b"<row>" + _CELL * 1000 + b"</row>"] * (n // 1000)),
        100_000,
        3 * MB,
    ),
    (
        "xlsx: cells in one row",
        lambda n: xlsx([b"<row>", *[b"<c/>" * MB] * (n // MB), b"</row>"]),
        None,
        40 * MB,
    ),
    ("xlsx: far row", lambda n: xlsx([b'<row r="%d">%s</row>' % (n, _CELL)]), 50_000, 2000 * MB),
    ("xlsx: far empty cells", lambda n: xlsx([b'<row><c r="XFD1"/></row>'] * n), None, 50_000),
    ("xlsx: MB unpacked", lambda n: xlsx([b" " * MB] * n), 199, 201),
    ("ods: repeated cells", lambda n: ods(_REPEATED * (n // 5000)), 2_500_000, 2_505_000),
    ("ods: rows", lambda n: ods("<table:table-row><table:table-cell>1" * n), 50_000, 5 * MB),
    ("HTML: unclosed tags", lambda n: table(b"<table>" + b"<a " * n), 99_000, MB),
    (
        "HTML: spanning cells",
        lambda n: table(b"<table>" + b"<tr><td colspan=4999><td>1" * n),
        500,
        501,
    ),
    (
        "class: students",
        lambda n: partial(
            examgen.generate,
            "knn-vote",
            roster=file("r.csv", "id,name\n" + "".join(f"s{k},Pat\n" for k in range(n))),
        ),
        None,
        20_001,
    ),
    ("roster: id", lambda n: roster("student id,name\n" + "s" * (n - 1) + "1,Pat"), 100, 101),
    (
        "roster: heading",
        lambda n: roster("student id,name," + "a(" * (n // 2) + "\ns1,Pat,"),
        130_000,
        None,
    ),
    (
        "submissions: files",
        lambda n: handed_in("all.zip", zipped(dict.fromkeys(map(str, range(n)), b""))),
        None,
        100_001,
    ),
    (
        "submissions: MB unpacked",
        lambda n: handed_in("all.zip", zipped({str(k): bytes(MB) for k in range(n)})),
        None,
        1001,
    ),
    ("submissions: zips deep", nested_zip, 3, 4),
    ("submissions: copied marks", lambda n: handed_in("chat.txt", "EXAMGEN:ey" * n), None, 50_001),
    ("record.json: bytes", record, 200 * MB, 200 * MB + 1),
    (
        "Moodle: variants",
        lambda n: partial(examgen.export_moodle, "knn-vote", copies=n, out="q.xml"),
        None,
        20_001,
    ),
    ("given: numbers", lambda n: samples(n // 2, 2), 1000, 1002),
    ("given: numbers in a row", lambda n: samples(47, n), 20, 21),
    (
        "given: power of ten",
        lambda n: partial(
            examgen.solve, "fisher-direction", {"class1": f"1 2; 1e{n} 1", "class2": "4 4; 5 7"}
        ),
        14,
        15,
    ),
    ("course: request bytes", lambda n: saved(b"{}".ljust(n)), 500_000, 500_001),
    (
        "course: written answer",
        lambda n: saved(json.dumps({"answers": {"3a": "x" * n}})),
        40_000,
        40_001,
    ),
    ("course: upload bytes", uploaded, 25 * MB - 5000, 25 * MB + 1),
    ("course: bytes of totals", totals, 5 * MB, 5 * MB + 1),
    ("course: appeal", appeal, 2000, 2001),
    ("course: comment", comment, 2000, 2001),
    ("backup: files", lambda n: restored({f"questions/{k}": b"" for k in range(n)}), 1000, 100_001),
]
