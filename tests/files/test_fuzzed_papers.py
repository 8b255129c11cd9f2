"""An exam.toml or items.toml with any slip in it is printed, or refused with a message."""

import io
import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import examgen
from tests.fuzzing import Faults, damaged, mistyped, rounds
from tests.support import ITEMS, SECRET_SEED

EXAM = """title = "Final"
layout = "formal"
minutes = 90
total = 40
[header]
school = "Example"
instructions = "Answer all."
fields = ["Name"]
[[section]]
type = "choice"
count = 2
topics = ["bayes"]
points = 2
[[section.problem]]
text = "Which?"
options = ["One", "Two"]
answer = "B"
[[section]]
title = "Mixed"
space = 60
[[section.problem]]
question = "bayes-posterior"
given = { priors = [0.9, 0.1], likelihoods = [0.2, 0.4] }
points = 6
[[section.problem]]
text = "A ____ rule"
answer = ["Bayes", 2]
[[section.problem]]
text = "Is it?"
answer = true
[[section.problem]]
title = "Own"
text = "Explain ![](figure.png)"
answer = "So."
rubric = [{ text = "States it", points = 4 }]
"""
MARKDOWN = [
    *[
        "$",
        "$$",
        "$x_1$",
        "$\\frac{1}$",
        "$\\foo$",
        "$\\color{red}x$",
        "$\\text{#}$",
        "$\\sqrt[]{}$",
    ],
    *[
        "$\\begin{cases}a&b\\\\\\end{cases}$",
        "$\\begin{matrix}\\end{matrix}$",
        "${}^{}_{}$",
        "$\\left.\\right.$",
    ],
    *[
        "$\\overbrace{x}^a$",
        "$\\cancel{x}$",
        "$\\hspace{9999em}$",
        "$\\not{}$",
        "$'$",
        "$\\tag{1}$",
        "$\\boxed{}$",
    ],
    *[
        "\n\n",
        "\n- ",
        "\n1. ",
        "\n# ",
        "\n> ",
        "\n---\n",
        "\n```\n",
        "\n    ",
        "\n\n|a|b|\n|-|-|\n",
        "\n\n||\n|-|\n",
    ],
    *[
        "|",
        "*",
        "**",
        "`",
        "____",
        "[a](b)",
        "<b>",
        "&#0;",
        "\\(",
        "\\)",
        "#x",
        "{{ x }}",
        "{%",
        "@",
        "\x0b",
        "\x01",
        "\ufffe",
    ],
    *[
        "![](figure.png)",
        "{width=0%}",
        "![]()",
        "![a](.)",
        "![](\0)",
        f"![]({'a' * 300})",
        "![](exam.toml)",
        "a",
        " ",
        "😀",
    ],
]
LATEX = [
    r"x",
    r"1",
    r",",
    r";",
    r'"',
    r"'",
    r"!",
    r"/",
    r".",
    r"|",
    r"(",
    r"]",
    r"\{",
    r"\#",
    r"\&",
    r"\\",
    r"~",
    r"{@}",
    r"^{@}",
    r"_{@}",
    r"\frac{@}{@}",
    r"\binom{@}{@}",
    r"\sqrt[@]{@}",
    r"\hat{@}",
    r"\vec{@}",
    r"\underline{@}",
    r"\overset{@}{@}",
    r"\underbrace{@}_{@}",
    r"\text{@}",
    r"\mathbf{@}",
    r"\operatorname{@}",
    r"\left(@\right.",
    r"\left.@\right|",
    r"\begin{matrix}@\end{matrix}",
    r"\begin{cases}@&@\\\end{cases}",
    r"\big(",
    r"\begin{aligned}@\\&@\end{aligned}",
    r"\begin{array}{c|c}@\end{array}",
    r"\sum\limits",
    r"\!",
    r"\quad",
    r"\phantom{@}",
    r"\hspace{1cm}",
    r"\mkern3mu",
    r"\not=",
    r"\xrightarrow{@}",
    r"\substack{@}",
    r"\displaystyle",
    r"\pmod{@}",
]
VALUES = [
    "0",
    "-1",
    "0.1",
    "1e5",
    "nan",
    "inf",
    "9" * 30,
    "9" * 5000,
    "true",
    '""',
    '" "',
    "[]",
    "[[]]",
    '[""]',
    "[nan]",
    "{}",
    "[{}]",
    "12:00:00",
    "2027-01-01",
]
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" viewBox="0 0 40 30">'
    '<rect width="9" height="9"/><text>a</text></svg>'
)


def picture(format):
    saved = io.BytesIO()
    Image.linear_gradient("L").resize((24, 16)).save(saved, format)
    return saved.getvalue()


def edited(toml, rng):
    """Mostly still TOML, so that the damage reaches what lies behind the parser."""
    match rng.randrange(6):
        case 0:
            return damaged(toml.encode(), rng)
        case 1:
            return mistyped(toml, rng).encode()
        case 2:
            lines = toml.splitlines()
            lines[rng.randrange(len(lines))] = rng.choice(["", *lines])
            return "\n".join(lines).encode()
    values = list(
        re.finditer(r"""(?<== )(?:"[^"\n]+"|'[^'\n]+'|[\d.]+|true|\[[^\[\]{\n]*\])""", toml)
    )
    old, new = rng.choice(values), rng.choice(VALUES)
    if rng.random() < 0.65:
        old = rng.choice([value for value in values if value[0][0] in "\"'"])
        new = json.dumps("".join(rng.choices(MARKDOWN, k=rng.randint(1, 5))), ensure_ascii=False)
    return (toml[: old.start()] + new + toml[old.end() :]).encode()


def generate(*names, **options):
    shutil.rmtree("out", ignore_errors=True)
    examgen.generate(names, seed=SECRET_SEED, out="out", formats="html,pdf,docx", **options)


def test_exam():
    rng = Random("exam")
    Path("figure.png").write_bytes(picture("PNG"))
    with Faults() as faults:
        for count in rounds(cost=6):
            exam = EXAM.replace("formal", "worksheet") if count % 2 else EXAM
            Path("exam.toml").write_bytes(data := edited(exam, rng) if count else exam.encode())
            with faults.trying(
                set(data.splitlines()) - set(exam.encode().splitlines()), may_refuse=count > 0
            ):
                generate(exam="exam.toml", copies=1)


def test_formulas():
    rng = Random("formulas")
    with Faults() as faults:
        for _ in rounds(cost=6):
            latex = "".join(
                rng.choice(LATEX).replace("@", rng.choice(["", "x", "{}", "\\,"]))
                for _ in range(rng.randint(1, 3))
            )
            Path("exam.toml").write_text(
                f"[[problem]]\ntext = {json.dumps(f'${latex}$')}\nanswer = true"
            )
            with faults.trying(latex):
                generate(exam="exam.toml", copies=1)


def test_images():
    rng = Random("images")
    samples = [SVG.encode(), *map(picture, ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"])]
    Path("exam.toml").write_text('[[problem]]\ntext = "![](figure)"\nanswer = true\n')
    with Faults() as faults:
        for count in rounds(cost=4):
            sample = samples[count % len(samples)]
            data = mistyped(SVG, rng).encode() if count % 14 == 0 else damaged(sample, rng)
            Path("figure").write_bytes(data)
            with faults.trying(data):
                generate(exam="exam.toml", copies=1)


@pytest.mark.parametrize("pool", ["concepts", "derivations", "short_answers", "terms"])
def test_items(pool):
    rng, file = Random(pool), Path(f"own/toy/toy_{pool}/items.toml")
    shutil.copytree(ITEMS, "own")
    toml = file.read_text(encoding="utf-8")
    with Faults() as faults:
        for _ in rounds(cost=20):
            file.write_bytes(data := edited(toml, rng))
            with faults.trying(set(data.splitlines()) - set(toml.encode().splitlines())):
                generate(f"toy-{pool.replace('_', '-')}", level=3, question_dirs=["own"])
