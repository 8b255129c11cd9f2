"""What every practice route uses: the language, the history, and a page in its frame."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from flask import abort, current_app, render_template, request

from examgen.answers.kinds import Typed
from examgen.language import LANGUAGES, Lang
from examgen.practice.history import History, open_history
from examgen.practice.words import WORDS
from examgen.questions.bank import topic_title
from examgen.rendering.paper import words


class Posted(msgspec.Struct):
    """What the page's script sends."""

    answers: dict[str, str | list[list[str]]] = {}


def language() -> Lang:
    wanted = request.args.get("lang") or request.cookies.get("examgen-lang")
    default: Lang = current_app.config["LANG"]
    return next((lang for lang in LANGUAGES if lang == wanted), default)


@contextmanager
def history() -> Iterator[History]:
    config = current_app.config
    with open_history(
        config["HISTORY"], config["BANK"], config.get("CLOCK", time.time)()
    ) as opened:
        yield opened


def posted_answers() -> dict[str, Typed]:
    try:
        return dict(msgspec.json.decode(request.get_data(), type=Posted).answers)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        abort(400)


def show(template: str, **values: Any) -> str:
    lang = language()
    return render_template(
        template,
        lang=lang,
        words=words(lang),
        own={name: text[lang] for name, text in WORDS.items()},
        bank=current_app.config["BANK"],
        topic_title=topic_title,
        **values,
    )
