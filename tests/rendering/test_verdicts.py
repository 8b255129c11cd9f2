"""One part's mark on a page."""

import pytest

from examgen.answers.kinds import Written
from examgen.grading.marks import Mark
from examgen.language import Text
from examgen.questions.problem import Part
from examgen.rendering.paper import words
from examgen.rendering.verdicts import verdict_on

MARKUP = "<img src=x>"


@pytest.mark.parametrize(
    "fields",
    [{"typed": MARKUP}, {"answer": MARKUP}, {"note": Text(MARKUP)}],
    ids=["typed", "read", "note"],
)
def test_what_people_wrote_stays_text(fields):
    part = Part("1a", "essay", Written((1,)), 2)
    html = verdict_on(
        Mark(None, part, **{"typed": "", **fields}, status="pending"), "en", words("en")
    )
    assert "&lt;img src=x&gt;" in html
    assert MARKUP not in html
