"""Works a question on the user's own numbers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from examgen.api.options import chosen_language
from examgen.files.loose_json import parse_object
from examgen.files.reading import decode, read_bytes
from examgen.language import speaking
from examgen.questions.bank import Folders, open_bank
from examgen.questions.examples import example_givens
from examgen.questions.own_givens import read_givens
from examgen.questions.ties import with_ties_broken
from examgen.rendering.given_views import givens_text
from examgen.rendering.results import Solution, solution_of
from examgen.rendering.views import ProblemView


def own_problem(
    question: str,
    given: Mapping[str, Any] | str | Path,
    lang: str | None,
    question_dirs: Folders = (),
) -> ProblemView:
    found = open_bank(question_dirs)[question]
    if isinstance(given, Mapping):
        loaded = read_givens(found, given).checked()
    else:
        data = read_bytes(Path(given))
        with speaking(given, lang):
            loaded = read_givens(found, parse_object(decode(data))).checked()
    return ProblemView(with_ties_broken(found, loaded), chosen_language(lang))


def solve(
    question: str,
    given: Mapping[str, Any] | str | Path,
    *,
    lang: str | None = None,
    question_dirs: Folders = (),
) -> Solution:
    """Work every step of a question on your own numbers.

    Args:
        question: Its id.
        given: Its givens by name, or the path of a JSON file of them. `example` shows their form.
        lang: "en" or "zh"; by default, the locale's.
        question_dirs: Folders of your own questions. They are run as code.
    """
    return solution_of(own_problem(question, given, lang, question_dirs))


def example(question: str, *, level: int = 2, question_dirs: Folders = ()) -> dict[str, Any]:
    """Givens to start from, for `solve`.

    Args:
        question: Its id.
        level: 1, 2 or 3.
        question_dirs: Folders of your own questions. They are run as code.
    """
    return example_givens(open_bank(question_dirs)[question], level)


def described_givens(question: str, lang: str | None, question_dirs: Folders = ()) -> str:
    return givens_text(open_bank(question_dirs)[question], chosen_language(lang))
