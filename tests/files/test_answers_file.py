"""An answers.json edited by hand marks like a clean one, or its fault is named."""

import re
from pathlib import Path

import pytest

import examgen
from tests.support import TESTS

SAMPLE = TESTS / "formats/1/practice-answers.json"


def edited(change=lambda text: text, encoding="utf-8"):
    path = Path("answers.json")
    path.write_bytes(change(SAMPLE.read_text(encoding="utf-8")).encode(encoding))
    return path


def with_line(label, line):
    return edited(lambda text: re.sub(rf'"{label}": ".*', lambda _: line, text, count=1))


def in_answers(change):
    def apply(text):
        start, end = text.index('"answers"'), text.index('"lang"')
        return text[:start] + change(text[start:end]) + text[end:]

    return apply


def scores(path):
    return [(part.label, part.status, part.score) for part in examgen.grade(path).parts]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_any_encoding(encoding):
    path = edited(lambda text: text.replace('"1d": "', '"1d": "类别 '), encoding)
    assert scores(path) == scores(SAMPLE)


@pytest.mark.parametrize(
    "change",
    [
        in_answers(
            lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).replace(",", "，").replace(":", "：")
        ),
        in_answers(lambda text: re.sub(r'"\n', '",\n', text)),
        in_answers(lambda text: text.replace('",\n', '"\n')),
        in_answers(lambda text: re.sub(r': "(.*)"', r": \1", text)),
        in_answers(lambda text: text.replace('"', "'")),
        in_answers(
            lambda text: re.sub(r'"(\d)(\w)"(?=:)', lambda m: f'"{m[1]}{m[2].upper()}"', text)
        ),
        in_answers(lambda text: re.sub(r'"(\d)(\w)"(?=:)', r'"\1(\2)"', text)),
        in_answers(lambda text: re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)),
        in_answers(lambda text: re.sub(r"(\d+)/(\d+)", r"\\\\frac{\1}{\2}", text)),
        in_answers(lambda text: re.sub(r"(\d+)/(\d+)", r"\1\\times 1/\2", text)),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "My answers\n```json\n" + text + "```\n",
    ],
)
def test_hand_edits_mark_the_same(change):
    assert scores(edited(change)) == scores(SAMPLE)


@pytest.mark.parametrize(
    "line", ['"1b": "0.5,', '"1b" "0.5",', '"1b": [1, 2,', '"1b": 0.5",', '"1b": "a"b",']
)
def test_a_broken_line_is_named(cli, line):
    assert re.search(
        r"answers.json: line 7: ", cli("grade", with_line("1b", line), status=1).stderr
    )


def test_a_duplicate_label_is_named_and_neither_answer_is_chosen(cli):
    path = with_line("1b", '"1b": "0.5", "1B": "0.6",')
    assert "line 7: “1b” is a duplicate" in cli("grade", path).stderr
    assert scores(path)[1] == ("1b", "unreadable", 0)


def test_an_unknown_label_is_named_and_a_missing_one_is_blank(cli):
    path = with_line("1b", '"1z": "0.5",')
    assert "line 7: “1z” is an unknown label" in cli("grade", path).stderr
    assert scores(path)[1] == ("1b", "blank", 0)


def test_edited_givens_are_noticed(cli):
    path = edited(lambda text: text.replace('"rate": 1', '"rate": 2'))
    assert "was edited" in cli("grade", path, status=1).stderr


def test_errors_are_in_the_sheets_language(cli):
    path = edited(lambda text: text.replace('"en"', '"zh"').replace('"1b": "', '"1b" "'))
    assert "第 7 行" in cli("grade", path, status=1).stderr


def test_a_newer_format_is_refused(cli):
    path = edited(lambda text: text.replace('"format": 1', '"format": 2'))
    assert "Upgrade" in cli("grade", path, status=1).stderr
