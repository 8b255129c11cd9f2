"""answers.json: writing the blank and the key, and reading what a student sends back."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from examgen.answers.kinds import Typed, flattened, is_blank
from examgen.files.loose_json import Repeated, line_of, parse_object
from examgen.files.reading import decode
from examgen.language import LANGUAGES, ExamgenError, Lang, Text
from examgen.questions.bank import Bank
from examgen.sheets.copied_text import copied_files
from examgen.sheets.sheet import FORMAT, Sheet, digest, load_problems, plain_number


def answers_document(sheet: Sheet, answers: Mapping[str, Typed] | None = None) -> dict[str, Any]:
    document: dict[str, Any] = {
        "format": FORMAT,
        "sheet": sheet.id,
        "student": sheet.student,
        "answers": answers or {part.label: "" for part in sheet.parts},
        "lang": sheet.lang,
    }
    if not sheet.counts:
        document["problems"] = sheet.stored_problems
    return document


def dump(document: Mapping[str, Any]) -> str:
    """JSON with an answer a line and a problem a line, which is easy to edit and hard to break."""

    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def member(value: Any) -> str:
        if isinstance(value, dict) and value:
            return (
                "{\n" + ",\n".join(f"    {line(k)}: {line(v)}" for k, v in value.items()) + "\n  }"
            )
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {line(item)}" for item in value) + "\n  ]"
        return line(value)

    return "{\n" + ",\n".join(f"  {line(k)}: {member(v)}" for k, v in document.items()) + "\n}\n"


def check_format(document: Mapping[str, Any]) -> None:
    if str(document.get("format", FORMAT)).strip() not in (str(FORMAT), f"{FORMAT}.0"):
        raise ExamgenError(
            "its format is {found}, and this examgen reads format {known}. Upgrade examgen.",
            "文件格式版本为 {found}，当前 examgen 只能读取版本 {known}，请升级 examgen。",
            found=document["format"],
            known=FORMAT,
        )


def canonical_label(written: str) -> str:
    """`1A`, `1(a)`, `Q1.a` and `１ａ` are all `1a`."""
    return re.sub(r"^q(?=\d)|[\s().\-_]", "", unicodedata.normalize("NFKC", written).lower())


@dataclass
class Submission:
    """What one file holds, none of it yet trusted."""

    sheet: str
    student: str
    written: list[tuple[str, Any]]  # label and answer, as they stand in the file
    lang: Lang | None = None
    problems: Any = None
    text: str = field(default="", repr=False)
    saved: float | None = None  # when, by the student's clock
    is_typed_in: bool = False  # by the instructor, as a row of a spreadsheet
    device: str = ""  # the same in all that one browser saved of this work

    def answers_for(self, labels: Collection[str]) -> tuple[dict[str, Typed], list[Text]]:
        """The answers under the sheet's labels, and a notice for each label repeated or unknown."""
        found: dict[str, list[Typed]] = {}
        notices: list[Text] = []
        for written, value in self.written:
            label, notice = canonical_label(written), None
            if label not in labels:
                notice = _UNKNOWN.format(label=written[:40])
            else:
                notice = _REPEATED.format(label=label) if label in found else None
                found.setdefault(label, []).append(_typed(value))
            if notice and len(notices) < _MOST_NOTICES:
                place = _LINE.format(n=line_of(self.text, written)) if self.text else Text()
                notices.append(place + notice)
        return {label: _one_answer(values) for label, values in found.items()}, notices

    def own_sheet(self, bank: Bank, lang: Lang) -> Sheet:
        """The practice sheet that this file carries."""
        if self.problems is None:
            raise ExamgenError(
                "this file does not carry its problems, as on a sheet that counts. "
                "Grade it with --key DIR/key.",
                "该文件不含题目数据（计分试卷都是如此），请加上 --key DIR/key 评分。",
            )
        # Through JSON again, so that 2.0 is 2 and a decimal is a plain number.
        stored = json.loads(json.dumps(self.problems, default=plain_number))
        if digest(stored) != self.sheet:
            raise ExamgenError(
                "“problems” no longer matches the sheet id “{id}”: one of them was edited. "
                "Copy your answers into the file that came with the sheet.",
                "“problems”与试卷编号“{id}”不符，二者之一被改动过。请把答案抄到随卷附带的原文件中。",
                id=self.sheet,
            )
        problems = load_problems(stored, bank)
        return Sheet(problems, lang, student=self.student, printed_id=self.sheet)


_OPENING = re.compile(rb'\{\s*"format"')
_PAGE = Text(
    "this is a page, not an answers file. The Save button in sheet.html downloads that file.",
    "这是页面文件而不是答案文件。在 sheet.html 中点击“保存答案”即可得到答案文件。",
)
_OTHER_FILES = {
    rb"%PDF|\s*<!doctype html>\s*<html lang=.(en|zh)": _PAGE,
    rb"Rar!|7z\xbc\xaf|\x1f\x8b": Text(
        "only zip archives are opened. Unpack this one, and grade the folder.",
        "只能直接读取 zip 压缩包。请先解压，再对解压后的目录评分。",
    ),
    rb"\xff\xd8\xff|\x89PNG|GIF8|(?s:....)ftyp": Text(
        "this is a picture. Type its answers into key/answers-form.xlsx, and grade that.",
        "这是图片。请把其中的答案录入 key/answers-form.xlsx 后再评分。",
    ),
}
_MOST_NOTICES = 50
_LINE = Text("line {n}: ", "第 {n} 行：")
_UNKNOWN = Text(
    "“{label}” is an unknown label, not on this sheet, so it was not marked.",
    "本卷没有“{label}”这一问，该项未评分。",
)
_REPEATED = Text(
    "“{label}” is a duplicate label: it is given more than once. Keep one.",
    "“{label}”重复出现，请只保留一个。",
)


def _typed(value: Any) -> Typed:
    if isinstance(value, list):
        return [_typed(item) for item in value]
    return json.dumps(value, default=str) if isinstance(value, dict | bool) else value


def _one_answer(values: list[Typed]) -> Typed:
    """Two different answers under one label are a hedge, which no kind will read."""
    filled = {flattened(value): value for value in values if not is_blank(value)}
    return " or ".join(filled) if len(filled) > 1 else next(iter(filled.values()), None)


def language_named_in(data: bytes) -> str | None:
    """The sheet's language, found even in a file too broken to parse."""
    named = re.search(rb'"lang": *"(en|zh)"', data.replace(b"\0", b""))
    return named[1].decode() if named else None


def read_submissions(data: bytes) -> Iterator[tuple[Text, Submission | Text]]:
    """An answers file; or each block of copied answers in a chat, with its line."""
    for signature, why in _OTHER_FILES.items():
        if re.match(signature, data[:100], re.IGNORECASE):
            raise ExamgenError(why.en, why.zh)
    plain = data.replace(b"\0", b"")
    is_chat = re.search(b"EXAMGEN|eyJmb3JtYXQi", plain) or len(_OPENING.findall(plain)) > 1
    copied = list(copied_files(decode(data))) if is_chat else []
    if not copied:
        yield Text(), _read_file(data)
    for line, content in copied:
        place = Text("line {n}", "第 {n} 行").format(n=line)
        try:
            yield place, content if isinstance(content, Text) else _read_file(content)
        except ExamgenError as error:
            yield place, error.text


def read_submission(data: bytes) -> Submission:
    """The one student's answers in a file. If they were copied several times, the latest."""
    submissions = []
    for place, content in read_submissions(data):
        if isinstance(content, Text):
            raise ExamgenError(content.en, content.zh).within(place)
        submissions.append(content)
    if len({(submission.sheet, submission.student) for submission in submissions}) > 1:
        raise ExamgenError(
            "it holds the answers of several students or sheets. Grade it as a class, with --key and --out.",
            "其中有多名学生或多份试卷的答案。请加上 --key 和 --out，按班级评分。",
        )
    return max(submissions, key=lambda submission: submission.saved or 0)


def _read_file(data: bytes) -> Submission:
    text = decode(data)
    if text.lstrip().lower().startswith("<!doctype html"):
        raise ExamgenError(_PAGE.en, _PAGE.zh)
    if "{" not in text and "｛" not in text and "answers" not in text.lower():
        raise ExamgenError(
            "it holds no answers. Send the file that Save downloads, or the text that Copy gives.",
            "其中没有答案。请提交“保存答案”下载的文件，或“复制答案”得到的文字。",
        )
    document = {name.strip().lower(): v for name, v in parse_object(text, "answers").items()}
    check_format(document)
    answers = document.get("answers")
    if not isinstance(answers, dict):
        raise ExamgenError(
            'it has no "answers": {"1a": …} object. Start from the answers.json that came with the sheet.',
            '缺少 "answers": {"1a": …}。请在随卷附带的 answers.json 中填写。',
        )
    written = [
        (label, value)
        for label, values in answers.items()
        for value in (values if isinstance(values, Repeated) else [values])
    ]
    sheet, student, lang, device = (
        flattened(document.get(name)).strip() for name in ("sheet", "student", "lang", "device")
    )
    known_lang = next((known for known in LANGUAGES if known == lang.lower()), None)
    return Submission(
        sheet.lower(),
        student,
        written,
        known_lang,
        document.get("problems"),
        text,
        _moment(document.get("saved")),
        device=device if re.fullmatch("[0-9a-z]{1,32}", device) else "",
    )


def _moment(written: Any) -> float | None:
    """Anything but a time with its zone says nothing sure about which file is later."""
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.fromisoformat(str(written).strip())
        return moment.timestamp() if moment.tzinfo and 1970 < moment.year < 3000 else None
    return None
