"""The parts that an exam would ask, leaving the method to the student."""

from examgen.questions.names import names_of
from examgen.questions.problem import Part, Problem


def final_parts(problem: Problem) -> list[Part]:
    """Those that no other builds on; with what shows that a class was not guessed, and any free
    scale that they depend on."""
    steps, names = problem.steps, names_of(problem.question)

    def leading_to(part: Part) -> list[Part]:
        return [other for other in problem.parts if other.step in steps[part.step].ancestors]

    earlier = {other for part in problem.parts for other in leading_to(part)}
    final = {part for part in problem.parts if part not in earlier}
    for part in list(final):
        worked = [p for p in leading_to(part) if not p.kind.is_guessable(problem.key[p.step])]
        if part.kind.is_guessable(problem.key[part.step]):
            final.update(worked[-1:])
    for part in list(final):
        final.update(p for p in leading_to(part) if p.kind.choices(problem.key[p.step]))
    return [p for p in problem.parts if p in final or names.step(p.step).always_asked]
