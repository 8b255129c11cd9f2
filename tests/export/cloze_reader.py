"""Reads and marks cloze questions by Moodle's rules. It shares no code with the writer."""

import html
import re
from typing import NamedTuple
from xml.etree import ElementTree

GAP_START = re.compile(r"\{([0-9]*):(NUMERICAL|MULTICHOICE_V):")
NUMBER = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Alternative(NamedTuple):
    percent: int
    answer: str
    feedback: str


class Gap(NamedTuple):
    weight: int
    type: str
    alternatives: list

    def respond(self, typed):
        """The first alternative that matches. A choice is given by its position."""
        if self.type == "MULTICHOICE_V":
            return self.alternatives[typed]
        value = float(re.match(NUMBER, typed)[0])  # so 3/4 is 3
        for alternative in self.alternatives:
            if alternative.answer == "*":
                return alternative
            centre, tolerance = re.fullmatch(f"({NUMBER}):({NUMBER})", alternative.answer).groups()
            if abs(value - float(centre)) <= float(tolerance) + 1e-14 * max(1, abs(float(centre))):
                return alternative
        return None


def _until(text, at, stops):
    """The text up to the first of these signs that no backslash protects, and where that is."""
    end = at
    while (
        text[end] not in stops
        or text[end - 1] == "\\"
        or ("#" in stops and text[:end].endswith(("&", "&amp;")))
    ):
        assert text[end] != "\n", "a gap cannot span lines"
        end += 1
    return html.unescape(text[at:end]).replace("\\}", "}").replace("\\#", "#"), end


def read_gaps(text):
    """The gaps, and the text around them."""
    gaps, around, at = [], "", 0
    while start := GAP_START.search(text, at):
        around, at, alternatives = around + text[at : start.start()] + "[gap]", start.end() - 1, []
        while text[at] != "}":
            fraction = re.compile(r"=|%(-?[0-9]+)%").match(text, at + 1)
            answer, at = _until(text, fraction.end(), "~#}")
            feedback, at = _until(text, at + 1, "~}") if text[at] == "#" else ("", at)
            alternatives.append(Alternative(int(fraction[1] or 100), answer, feedback))
        gaps.append(Gap(int(start[1]), start[2], alternatives))
        at += 1
    return gaps, around + text[at:]


def read_quiz(path):
    """Each category's cloze questions, as XML elements."""
    categories = {}
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            current = categories.setdefault(question.findtext("category/text"), [])
        else:
            assert question.get("type") == "cloze"
            current.append(question)
    return categories
