"""Class labels as textbooks write them, in every question that takes labels."""

import pytest

import examgen
from tests.support import solved, write_json

SAMPLES = {"samples": [0, 2, 7, 11]}
NUMBERED = {
    "knn-vote": {**SAMPLES, "point": [3], "k": 3},
    "nn-editing": SAMPLES,
    "nn-condensing": SAMPLES,
    "knn-density": {**SAMPLES, "x": [3], "k": 3},
    "cross-validation": SAMPLES,
}
SIGNED = {"svm-margin": SAMPLES, "svm-kernel": {**SAMPLES, "kernel": "linear"}}
SCORED = {id: {"scores": [0.9, 0.4, 0.6, 0.1]} for id in ("roc-auc", "pr-curve")}
OTHERS = NUMBERED | SIGNED | SCORED
PLAIN = (
    dict.fromkeys(NUMBERED, (1, 2)) | dict.fromkeys(SIGNED, (1, -1)) | dict.fromkeys(SCORED, (1, 0))
)
# The first of each pair is class 1, or the positive class.
PAIRS = [
    *(pair.split() for pair in ("A B", "+ -", "+1 -1", "1 0", "1 2", "ω1 ω2", "yes no", "正 负")),
    *(pair.split() for pair in ("P N", "ω₁ ω₂", r"\omega_{1} \omega_{2}", "第1类 第2类", "＋ －")),
    ["spam", "not spam"],
    ["class 1", "class 2"],
]


@pytest.mark.parametrize("question", OTHERS)
def test_labels_are_taken_as_books_write_them(question):
    one, two = PLAIN[question]
    expected = solved(question, **OTHERS[question], labels=[two, two, one, one])
    for first, second in PAIRS:
        labels = [second, second, first, first]
        for typed in (labels, ",".join(labels), *[" ".join(labels)] * (" " not in second)):
            assert solved(question, **OTHERS[question], labels=typed) == expected, typed


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_the_confusion_matrices_take_the_same_labels(a, b):
    given = {"truth": ",".join([a, a, a, b]), "predicted": ",".join([a, a, b, b])}
    assert solved("confusion-matrix", **given, positive=a)["accuracy"] == 0.75
    assert solved("confusion-multiclass", **given)["accuracy"] == 0.75


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("C a B A", [3, 1, 2, 1]),
        ("2 0 1 0", [3, 1, 2, 1]),
        ("ω3 ω1 ω1 ω3", [3, 1, 1, 3]),
        ("猫 狗 鸟 狗", [1, 2, 3, 2]),
        ("y = (1, 1, 3, 2)^T", [1, 1, 3, 2]),
        ([[2], [1], [1], [2]], [2, 1, 1, 2]),
    ],
)
def test_classes_are_numbered_in_their_natural_order(typed, read):
    given = {**NUMBERED["knn-vote"], "labels": typed}
    assert examgen.solve("knn-vote", given).given["labels"] == read


@pytest.mark.parametrize(
    ("question", "labels", "lang", "told"),
    [
        ("knn-vote", "B B A A", "en", "Labels as read: A = class 1, B = class 2."),
        ("knn-vote", "B B A A", "zh", "B = ω2, B = ω2, A = ω1, A = ω1"),
        ("svm-margin", "2 2 1 1", "en", "1 = +1, 2 = -1. The labels do not say which"),
        ("svm-margin", "猫 猫 狗 狗", "zh", "约定取第一个样本所属的类为正类"),
        ("roc-auc", "B A B A", "en", "A = 1, B = 0. The labels do not say which"),
        ("roc-auc", "2 1 2 1", "en", "Label 1 is the positive class"),
        ("pr-curve", "no yes no yes", "en", "yes = 1, no = 0. A classifier"),
        ("knn-vote", "*a* *a* $b$ $b$", "en", "*a* = class 1, $b$ = class 2"),
    ],
)
def test_the_command_says_what_labels_became(cli, question, labels, lang, told):
    write_json("given.json", {**OTHERS[question], "labels": labels})
    assert told in " ".join(cli("solve", question, "given.json", "--lang", lang).stdout.split())


def test_the_positive_class_can_be_named():
    given = {**SCORED["roc-auc"], "labels": "A A B B"}
    assert solved("roc-auc", **given)["auc"] == 0.75
    assert solved("roc-auc", **given, positive="B")["auc"] == 0.25
    with pytest.raises(examgen.ExamgenError, match=r"`positive`.*labels: A, B"):
        solved("roc-auc", **given, positive="C")


def test_a_new_sample_is_labelled_as_the_others_are():
    given = {**SAMPLES, "labels": "A A B B", "x": [2]}
    slacks = [solved("svm-margin", **given, x_label=y)["slack"] for y in ("A", "+1", "B", "-")]
    assert slacks == [0, 0, 2, 2]
    with pytest.raises(examgen.ExamgenError, match=r"`x_label`.*labels: A, B"):
        solved("svm-margin", **given, x_label="C")


@pytest.mark.parametrize("question", SIGNED | SCORED)
def test_a_third_class_is_refused(question):
    with pytest.raises(examgen.ExamgenError, match=r"`labels`.*name 3: A, B, C"):
        solved(question, **OTHERS[question], labels="A A B C")
