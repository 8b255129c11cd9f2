"""Fills slots: each with its numbers or items, for every version of a paper."""

from collections.abc import Sequence
from functools import cached_property

from examgen.language import LANGUAGES, ExamgenError
from examgen.questions.chosen_parts import check_chosen, with_own_givens
from examgen.questions.dealing import Listed
from examgen.questions.itemised import OwnGiven
from examgen.questions.pools import Pool
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem
from examgen.sheets.hands import Hands, Held, RunOut, deal_items
from examgen.sheets.slots import Slot

_TRIES_FOR_NEW_NUMBERS = 20


def draw_plan(
    slots: Sequence[Slot], seed: str, versions: Sequence[str] = ()
) -> tuple[Sequence[Slot], list[list[Problem]]]:
    """The slots that could be filled, with their papers. Versions are sat on paper."""
    try:
        return slots, draw_papers(slots, seed, versions, as_proofs=bool(versions))
    except RunOut as error:
        if not error.slot.is_optional:
            raise
        return draw_plan([slot for slot in slots if slot is not error.slot], seed, versions)


def draw_papers(
    slots: Sequence[Slot], seed: str, versions: Sequence[str] = (), as_proofs: bool = False
) -> list[list[Problem]]:
    """The problems of each version. With `as_proofs`, no derivation's lines are printed."""
    return _Drawing(slots, seed, versions or [""], as_proofs).papers()


def first_problem(question: Question, seed: object, level: int) -> Problem:
    """The problem that `generate` makes from this one question and seed."""
    return draw_papers([Slot(question, level)], str(seed))[0][0]


class _Drawing:
    def __init__(
        self, slots: Sequence[Slot], seed: str, versions: Sequence[str], as_proofs: bool
    ) -> None:
        self.slots, self.seed, self.versions, self.as_proofs = slots, seed, versions, as_proofs
        self.fixed_items: Hands = [[] for _ in versions]
        self.problems: dict[int, list[Problem]] = {}  # by the slot's number, then by version

    def papers(self) -> list[list[Problem]]:
        numbered = list(enumerate(self.slots, 1))
        held: dict[int, list[Held]] = {}
        for number, slot in numbered:
            with slot.naming():
                if not isinstance(pool := slot.question, Pool):
                    self.problems[number] = self._with_numbers(slot, number)
                elif slot.fixed:
                    held[number] = [(pool, hand) for hand in self._chosen(slot, pool)]
        held |= deal_items(self.slots, self.seed, self.fixed_items, self._is_spelt_out)
        for number, versions in held.items():
            slot = self.slots[number - 1]
            rng = slot.rng(self.seed, f"{slot.stream}/order", versions[0][0])
            self.problems[number] = []
            for pool, hand in versions:
                given = pool.printing(rng, [listed.item for listed in hand], self.as_proofs)
                self.problems[number].append(Problem.asked(pool, given, slot.level, number))
        return [
            [self.problems[n][place] for n, _ in numbered] for place in range(len(self.versions))
        ]

    # Calculations, and the instructor's own text

    def _with_numbers(self, slot: Slot, number: int) -> list[Problem]:
        givens = [slot.fixed_for(version).given for version in self.versions]
        drawn = self._drawn(slot, number) if None in givens else None
        problems: list[Problem] = []
        for given in givens:
            if given is None:
                assert drawn is not None
                problems.append(drawn)
                continue
            problems.append(Problem.asked(slot.question, given, slot.level, number, slot.parts))
            if isinstance(given, OwnGiven):
                self.fixed_items[len(problems) - 1].append(Listed(f"own-{number}", given.item))
            else:
                with_own_givens(problems[-1], is_chosen=bool(slot.parts.steps))
        if slot.parts.steps:
            check_chosen(problems[0])
        return problems

    def _drawn(self, slot: Slot, number: int) -> Problem:
        twins = [own[0].given for own in self.problems.values() if own[0].question is slot.question]
        for attempt in range(_TRIES_FOR_NEW_NUMBERS):
            seed = f"{self.seed}/{slot.own_stream}/{attempt}"
            problem = draw_problem(slot.question, seed, slot.level, number, slot.parts)
            if problem.given not in twins:
                break
        return problem

    @cached_property
    def _calculations(self) -> dict[str, str]:
        """What each prints, from which a blank's term might be copied."""
        return {
            problem.question.id: " ".join(
                problem.wording(lang).text(block)
                for lang in LANGUAGES
                for block in ("statement", *(f"ask_{part.step}" for part in problem.parts))
            )
            for problem, *_ in self.problems.values()
            if problem.question.has_numbers
        }

    # Items

    def _chosen(self, slot: Slot, pool: Pool) -> Hands:
        hands = [
            [Listed(pool.id, pool.items[id]) for id in slot.fixed_for(version).items]
            for version in self.versions
        ]
        for hand, paper in zip(hands, self.fixed_items, strict=True):
            for listed in hand:
                if other := next((o for o in paper if o.clashes_with(listed)), None):
                    raise ExamgenError(
                        "{a} and {b} are one item, or one gives the other away. Keep one.",
                        "{a} 与 {b} 是同一小题，或其中一道会泄露另一道的答案，请只保留一道。",
                        a=listed.name,
                        b=other.name,
                    )
                paper.append(listed)
        return hands

    def _is_spelt_out(self, listed: Listed) -> bool:
        return bool(listed.item.accept) and any(
            map(listed.is_spelt_in, self._calculations.values())
        )
