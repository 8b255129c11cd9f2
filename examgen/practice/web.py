"""What every practice route uses: the language, the history, and a page in its frame."""

import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from datetime import date, datetime, tzinfo
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
from flask import abort, current_app, render_template, request

from examgen.answers.kinds import Typed, flattened, is_blank
from examgen.answers.unreadable import Unreadable
from examgen.language import LANGUAGES, Lang, locale_language
from examgen.practice.history import History, open_history
from examgen.practice.part_states import is_half_filled
from examgen.practice.titles import question_title
from examgen.practice.words import WORDS, day_text
from examgen.questions.bank import Bank
from examgen.questions.calculators import needs_calculator
from examgen.questions.printed import read_part
from examgen.questions.problem import Problem
from examgen.questions.topics import topic_title
from examgen.rendering.paper import words

_LONGEST_ANSWER = 40_000  # characters: twice what a page lets anyone type


class Posted(msgspec.Struct):
    """What the page's script sends."""

    answers: dict[str, str | list[list[str]]] = {}
    stage: str = ""  # of help
    times: dict[str, float] = {}  # when each answer of an exam was typed
    handed_in: float | None = None  # when Hand in was pressed
    started: float | None = None  # tells this exam from one of the same number in another history


def language() -> Lang:
    """The student's choice; else that of --lang; else the browser's."""
    fields = request.form if request.endpoint == "study.set_course" else request.args
    chosen = fields.get("lang") or request.cookies.get("examgen-lang")
    accepted = [code.partition("-")[0].lower() for code in request.accept_languages.values()]
    for wanted in (chosen, current_app.config["LANG"], *accepted, locale_language()):
        if known := [lang for lang in LANGUAGES if lang == wanted]:
            return known[0]
    return "en"


class Host:
    """Whose practice the pages show: here, that of the one student on this machine."""

    def __init__(self, file: Path, bank: Bank) -> None:
        self.file, self.bank = file, bank

    def history(self, writing: bool) -> AbstractContextManager[History]:
        return open_history(self.file, self.bank, now(), writing)

    def zone(self) -> tzinfo | None:
        return None

    def unsolvable(self) -> Collection[str]:
        """The questions that Solve must not work just now."""
        return ()


def host() -> Host:
    return cast(Host, current_app.config["HOST"])


def now() -> float:
    return float(current_app.config.get("CLOCK", time.time)())


def history() -> AbstractContextManager[History]:
    """Reading a page cannot write."""
    return host().history(writing=request.method == "POST")


def posted() -> Posted:
    try:
        sent = msgspec.json.decode(request.get_data() or b"{}", type=Posted)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        abort(400)
    if any(len(flattened(typed)) > _LONGEST_ANSWER for typed in sent.answers.values()):
        abort(413)
    return sent


def readings(problems: Iterable[Problem], answers: Mapping[str, Typed]) -> dict[str, str]:
    """Each answer typeset as it is read, which tells nothing of whether it is right."""
    shown = {}
    asked = [(problem, part) for problem in problems for part in problem.parts]
    for problem, part in [(problem, part) for problem, part in asked if part.label in answers]:
        typed, latex, said, error = answers[part.label], "", "", ""
        try:
            if not is_blank(typed) and not is_half_filled(typed):
                answer = read_part(problem, part, typed)
                if (in_words := part.kind.in_words(answer)) is None:
                    latex = part.kind.latex(answer)
                elif in_words[language()].split() != flattened(typed).split():
                    said = in_words[language()]
        except Unreadable as unreadable:
            error = unreadable.text[language()]
        shown[part.label] = show("pieces/reading.html", latex=latex, said=said, error=error)
    return shown


@cache
def _own_words(lang: Lang) -> dict[str, str]:
    return {name: text[lang] for name, text in WORDS.items()}


def show(template: str, **values: Any) -> str:
    lang, bank = language(), host().bank

    def day_of(time: date | float) -> date:
        return (
            time if isinstance(time, date) else datetime.fromtimestamp(time, host().zone()).date()
        )

    def when(time: date | float) -> str:
        return day_text(day_of(time), day_of(now()))[lang]

    return render_template(
        template,
        lang=lang,
        words=words(lang),
        own=_own_words(lang),
        bank=bank,
        title=lambda id: question_title(bank, id)[lang],
        topic_title=topic_title,
        needs_calculator=needs_calculator,
        when=when,
        **values,
    )
