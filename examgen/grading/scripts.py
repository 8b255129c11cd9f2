"""Grades one whole submission. A script is a sheet with its answers marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from examgen.answers.entries import floats
from examgen.answers.kinds import flattened
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Answers, Mark, as_given
from examgen.grading.notes import FOLLOWED_EARLIER
from examgen.grading.places import full_name, parts_by_place, places_of, worths
from examgen.grading.tally import Tally, is_void, tally_of
from examgen.language import Text
from examgen.ledger.facts import HAND, MOST_QUOTED, Decision, MarkFact, Worth, storable
from examgen.questions.problem import Problem
from examgen.sheets.sheet import Sheet, rounded_points

_MISPLACED = Text(
    "This part is blank, and the file has a stray label. ", "本问未作答，而文件中有多余的题号。"
)
_COVERED = Text(
    "Counted in the mark for {place}: {score} of {most}.",
    "已计入{place}的得分（{score} / {most} 分）。",
)
_UNMARKED = Text("Not marked yet.", "尚未评阅。")


@dataclass
class Script:
    sheet: Sheet
    marks: list[Mark]  # as the student is shown them, with a person's decisions
    automatic: list[MarkFact]
    tally: Tally
    notices: Sequence[Text]
    is_provisional: bool
    keeps_blanks: bool = False  # a problem not begun may be done later, so it is not shown
    subtotals: Sequence[tuple[Text, float | None, float]] = ()  # as on the front of a paper script
    is_sheet_known: bool = True  # marks may come without saying which version they are for

    def shows(self, problem: Problem) -> bool:
        if not (self.keeps_blanks or self.is_blank):
            return True
        return any(_is_touched(m) for m in self.marks if m.problem is problem)

    @property
    def is_blank(self) -> bool:
        """Nothing was answered, so showing the answers would only spoil the sheet."""
        return not (self.is_sheet_known and any(map(_is_touched, self.marks)))


def _is_touched(mark: Mark) -> bool:
    """By the student, or by a person who marked what the student did on paper."""
    return mark.is_begun or mark.status not in ("blank", "pending")


def grade_submission(
    sheet: Sheet,
    answers: Answers,
    notices: Sequence[Text] = (),
    decided: Mapping[str, Decision] = {},
    stored: Sequence[MarkFact] = (),
    is_all_typed: bool = False,
    earlier: Sequence[Answers] = (),
) -> Script:
    """Marks a sheet's answers, and adds them up with what a person has decided.

    Args:
        notices: What there is to say of stray labels.
        decided: By target. A reading stands in for the answer, and is carried.
        stored: The marks that were given before, which stand whatever today's would be.
        is_all_typed: Nothing was done on paper, so a blank written part is simply blank.
        earlier: The answers as they stood at other times. One that earned more then keeps that.
    """
    readings = {label: d.value for label, d in decided.items() if d.action == "reading"}
    moments = [{**own, **readings} for own in (answers, *earlier)]
    marks = [mark for problem in sheet.problems for mark in _at_their_best(sheet, problem, moments)]
    given = {fact.label: fact for fact in stored}
    for at, mark in enumerate(marks):
        if is_all_typed and not mark.is_begun:
            mark.status, mark.note = "blank", Text()
        if fact := given.get(mark.part.label):
            marks[at] = as_given(mark, fact.status, fact.score)
    first_blank = next((mark for mark in marks if mark.status == "blank"), None)
    automatic = [_fact(mark, notices if mark is first_blank else ()) for mark in marks]
    automatic = [given.get(fact.label, fact) for fact in automatic]
    parts = worths(sheet)
    added = tally_of(parts, automatic, decided, bool(answers))
    if decided:
        _show_given_marks(parts, marks, added, decided)
    for part, mark in zip(parts, marks, strict=True):
        if part.label in readings:
            mark.restore(answers.get(part.label, ""))
        if is_void(part, decided):
            mark.void()
        elif (decision := decided.get(part.label)) and part.label not in added.buried:
            mark.apply(decision)
    # Nobody reviews practice's unreadable answers.
    is_open = bool(added.unmarked or added.buried or added.too_low) or any(
        fact.label not in added.settled
        and (fact.review_en if sheet.counts else fact.status == "pending")
        for fact in automatic
    )
    script = Script(sheet, marks, automatic, added, notices, is_open)
    if added.sections or any(decision.action == "mark" for decision in decided.values()):
        inside = parts_by_place([part for part in parts if not is_void(part, decided)])
        places = dict.fromkeys(places_of(part)[-2] for part in parts)
        script.subtotals = [
            (full_name(place), score, sum(part.points for part in inside[place]))
            for place, score in zip(places, added.sections or added.subtotals, strict=True)
            if place in inside
        ]
    return script


def _at_their_best(sheet: Sheet, problem: Problem, moments: Sequence[Answers]) -> list[Mark]:
    best = mark_problem(problem, moments[0], sheet.carry, sheet.counts)
    for answers in moments[1:]:
        if any(mark.credit < 1 and answers.get(mark.part.label) == mark.typed for mark in best):
            for at, then in enumerate(mark_problem(problem, answers, sheet.carry, sheet.counts)):
                gains = (then.score, then.needs_review) > (best[at].score, best[at].needs_review)
                if gains and then.typed == best[at].typed:
                    best[at] = then
                    then.note = FOLLOWED_EARLIER if then.status == "carried" else then.note
    return best


def _show_given_marks(
    parts: Sequence[Worth], marks: Sequence[Mark], added: Tally, decided: Mapping[str, Decision]
) -> None:
    """A hand mark reads as any other mark, and no part within a larger one reads as left blank."""
    share_of = {part.label: share for share in added.shares for part in share.parts}
    for part, mark, score in zip(parts, marks, added.scores, strict=True):
        share = share_of.get(part.label)
        hand = None if part.label in decided else decided.get(HAND + part.label)
        if share is None:
            if mark.status == "blank":
                mark.status, mark.note = "pending", _UNMARKED
        elif score is None:
            mark.status, mark.hinted = "covered", False
            mark.note = _COVERED.format(
                place=full_name(share.place),
                score=rounded_points(share.score),
                most=rounded_points(share.points),
            )
        elif (hand and hand.action == "mark") or (
            len(share.parts) == 1 and share.place != part.label
        ):
            mark.apply(Decision("", part.label, "score", str(score)))
            mark.note = Text()


def to_three_digits(value: object) -> str:
    return " ".join([f"{entry:.3g}" for entry in floats(value)])


def _fact(mark: Mark, notices: Sequence[Text]) -> MarkFact:
    if mark.status == "correct":
        return MarkFact(mark.part.label, mark.status, mark.score)
    why = sum(notices, _MISPLACED) if notices else Text()
    if mark.needs_review:
        why = mark.fault.text if mark.fault else mark.note
    unexplained = mark.status in ("wrong", "pending") and not mark.mistake
    printed = to_three_digits(mark.answer) if unexplained else ""
    typed = flattened(mark.typed)[:MOST_QUOTED] if why.en or printed else ""
    texts = map(storable, (typed, printed, why.en, why.zh))
    return MarkFact(mark.part.label, mark.status, mark.score, mark.mistake, *texts)
