"""Reads and marks cloze questions by Moodle's rules. It shares no code with the writer."""

import html
import re
import unicodedata
from typing import NamedTuple
from xml.etree import ElementTree

# Looser than Moodle's list of types, so that no stray gap goes unseen.
GAP_START = re.compile(r"\{([0-9]*):([A-Z_]{2,}):")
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
        if self.type in ("MULTICHOICE", "MULTICHOICE_V"):
            return self.alternatives[typed]
        if self.type == "SHORTANSWER":
            return next((a for a in self.alternatives if _spells(typed, a.answer)), None)
        assert self.type == "NUMERICAL"
        value = float(re.match(NUMBER, typed)[0])  # so 3/4 is 3
        for alternative in self.alternatives:
            if alternative.answer == "*":
                return alternative
            centre, tolerance = re.fullmatch(f"({NUMBER}):({NUMBER})", alternative.answer).groups()
            slack = 1e-14 * max(float(tolerance), abs(float(centre)), 1e-14)
            if abs(value - float(centre)) <= float(tolerance) + slack:
                return alternative
        return None

    def share(self, typed):
        """From 0 to 1. Check boxes are given as the positions ticked."""
        if self.type != "MULTIRESPONSE":
            return self.respond(typed).percent / 100
        percents = [a.percent for a in self.alternatives]
        whole = sum(percent for percent in percents if percent > 0)
        total = sum(percents[at] / (whole if percents[at] > 0 else 100) for at in typed)
        return round(min(1, max(0, total)), 7)

    @property
    def key(self):
        right = [at for at, a in enumerate(self.alternatives) if a.percent == 100]
        if self.type.startswith("MULTI"):
            return right if self.type == "MULTIRESPONSE" else right[0]
        answer = self.alternatives[right[0]].answer
        return answer.split(":")[0] if self.type == "NUMERICAL" else answer.replace("\\*", "*")

    @property
    def width(self):
        """A number's tolerance is no part of its answer."""
        answers = [a.answer.strip() for a in self.alternatives]
        return max(len(a.split(":")[0] if self.type == "NUMERICAL" else a) for a in answers)


def _spells(typed, answer):
    """Only case is forgiven, and a bare * stands for anything."""
    typed, answer = (unicodedata.normalize("NFC", text.strip()) for text in (typed, answer))
    pieces = [re.escape(piece.replace("\\*", "*")) for piece in re.split(r"(?<!\\)\*", answer)]
    return re.fullmatch(".*".join(pieces), typed, re.IGNORECASE)


def seen(markup):
    """Without the spans that keep filters off a formula, or let it scroll."""
    return re.sub(r"</?span\b[^>]*>|<wbr>", "", markup)


def score(gaps, responses):
    earned = sum(gap.weight * gap.share(r) for gap, r in zip(gaps, responses, strict=True))
    return earned / sum(gap.weight for gap in gaps)


def _until(text, at, stops):
    """The text up to the first of these signs that no backslash protects, and where that is."""
    end = at
    while (
        text[end] not in stops
        or text[end - 1] == "\\"
        or ("#" in stops and text.endswith(("&", "&amp;"), 0, end))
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
        assert any(a.percent == 100 for a in alternatives), "Moodle refuses a gap with no key"
        assert len(alternatives) > 1 or not start[2].startswith("MULTI")
        gaps.append(Gap(int(start[1]), start[2], alternatives))
        at += 1
    return gaps, around + text[at:]


def read_quiz(path):
    """Each category's questions, as XML elements."""
    categories = {}
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            current = categories.setdefault(question.findtext("category/text"), [])
        else:
            assert question.get("type") in ("cloze", "essay")
            current.append(question)
    return categories
