from pathlib import Path
from xml.etree.ElementTree import tostring

import pytest

import examgen
from tests.export.cloze_reader import read_quiz

NAMES = ["bayes-posterior", "confusion-matrix"]


def export(**options):
    return examgen.export_moodle(NAMES, **{"out": "b.xml", "copies": 4, "seed": 1} | options).files


def contents(files):
    return [
        (category, tostring(question).strip())
        for file in files
        for category, own in read_quiz(file).items()
        for question in own
    ]


def on_disk():
    return {path: path.read_bytes() for path in Path().glob("*.xml")}


def test_the_files_fit_and_hold_every_question_in_its_category():
    (whole,) = export(out="whole.xml")
    limit = whole.stat().st_size / 3
    files = export(max_mb=limit / 1e6)
    assert [file.name for file in files[:3]] == ["b.xml", "b-2.xml", "b-3.xml"]
    assert all(file.stat().st_size <= limit for file in files)
    assert contents(files) == contents([whole])


def test_a_smaller_export_removes_only_its_own_further_files():
    export(max_mb=0.001)
    Path("b-20.xml").write_bytes(Path("b-2.xml").read_bytes())  # a copy that someone kept
    Path("b-3.xml").unlink()
    export(out="b-3.xml")
    assert export() == [Path("b.xml")]
    assert sorted(map(str, on_disk())) == ["b-20.xml", "b-3.xml", "b.xml"]


def test_a_strangers_file_in_the_way_stops_everything():
    export()
    Path("b-3.xml").write_text("mine")
    before = on_disk()
    with pytest.raises(examgen.ExamgenError, match=r"b-3\.xml: is not part of an earlier export"):
        export(max_mb=0.001)
    assert on_disk() == before


@pytest.mark.parametrize("name", ["mine.xml", "b-2.xml"])
def test_the_first_file_replaces_only_the_first_of_an_export(name):
    export(max_mb=0.001)
    Path("mine.xml").write_text("<quiz/>")
    before = on_disk()
    with pytest.raises(examgen.ExamgenError, match="is not part of an earlier export"):
        export(out=name)
    assert on_disk() == before


def test_an_edited_file_is_neither_replaced_nor_removed():
    first, second, *_ = export(max_mb=0.001)
    second.write_bytes(edited := second.read_bytes().replace(b"Find", b"Give"))
    export()
    first.write_bytes(first.read_bytes().replace(b"Find", b"Give"))
    with pytest.raises(examgen.ExamgenError, match="has been edited"):
        export()
    assert second.read_bytes() == edited


def test_an_export_with_no_comment_is_replaced():
    (file,) = export()
    whole = file.read_bytes()
    file.write_bytes(whole.replace(b"<!-- examgen export, file 1 -->\n", b""))
    assert export()[0].read_bytes() == whole


def test_the_command_names_each_file_and_any_that_is_too_large(cli):
    run = cli("export", "moodle", NAMES[0], "--copies", 2, "--max-mb", 0.001, "--out", "b.xml")
    assert run.stdout.endswith("to 2 files. Import each of them:\n  b.xml\n  b-2.xml\n")
    assert "b-2.xml: its one question, bayes-posterior 002, is over 0.001 MB" in run.stderr


def test_one_variant_is_counted_in_the_singular(cli):
    run = cli("export", "moodle", NAMES[0], "--copies", 1, "--out", "b.xml")
    assert (run.stdout, run.stderr) == ("Wrote 1 variant to b.xml.\n", "")


@pytest.mark.parametrize("size", [0, -1, float("nan")])
def test_a_limit_must_be_positive(size):
    with pytest.raises(examgen.ExamgenError, match="more than 0 MB"):
        export(max_mb=size)
