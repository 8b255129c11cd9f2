import math

import examgen.authoring as eg
from question_templates.nonlinear.potential_function.classes import TwoClasses
from solvers.potentials import Check, checks_after, hermite_sum, signed_counts
from solvers.samples import distance
from solvers.svm import Kernel

question = eg.Question(
    eg.Text("Potential function method", "势函数法"),
    TwoClasses,
    minutes={1: 10, 2: 12, 3: 15},
    variants=4000,  # level 3 keeps to a 3 × 3 grid, beyond which its potentials grow large
)


@question.draw
def draw(rng: eg.Random, level: int) -> TwoClasses:
    if level == 2:
        points, alpha = eg.integer_points(rng, 5, 0, 3), eg.Fraction(1, rng.choice([2, 4, 5]))
        return TwoClasses(points[:2], points[2:4], "exponential", alpha, x=points[4])
    points = eg.integer_points(rng, 4, -1, 2 if level == 1 else 1)
    first = 2 if level == 1 else rng.choice([1, 2, 2, 3])
    return TwoClasses(points[:first], points[first:], "hermite", degree=1 if level == 1 else 2)


@question.step(eg.Table(symmetric=True), points=2)
def gram(given: TwoClasses) -> eg.Mat:
    samples = given.samples
    return eg.Mat([given.potential(x, z) for z in samples] for x in samples)


@gram.mistake
def distance_unsquared(given: TwoClasses, alpha: eg.Num) -> eg.Mat | None:
    if given.is_hermite:
        return None
    samples = given.samples
    return eg.Mat([math.exp(-alpha * distance(x, z)) for z in samples] for x in samples)


def sample_numbers(rows: list[eg.Vec] | eg.Mat, count: int) -> list[int]:
    """Sample 1 always causes the first correction, which has no row: anyone could guess it."""
    if not all(row and row[0] in range(1, count + 1) for row in rows):
        raise eg.Undefined("domain")
    return [1, *(int(row[0]) for row in rows)]


def next_update(rows: list[eg.Vec], given: TwoClasses, gram: eg.Mat) -> eg.Vec | None:
    *_, last = checks_after(sample_numbers(rows, len(gram)), gram, given.signs)
    return eg.Vec([last.sample, last.potential]) if last.wrong else None


@question.sequence(eg.Rounds(columns=2, lines=5), points=3)
def updates(rows: list[eg.Vec], given: TwoClasses, gram: eg.Mat) -> eg.Vec | None:
    return next_update(rows, given, gram)


@updates.mistake
def one_pass_only(rows: list[eg.Vec], given: TwoClasses, gram: eg.Mat) -> eg.Vec | None:
    row = next_update(rows, given, gram)
    return None if row and rows and row[0] <= rows[-1][0] else row


@updates.guard
def own_samples(updates: eg.Mat, given: TwoClasses) -> bool:
    return all(row[0] in range(1, len(given.signs) + 1) for row in updates)


@question.helper
def checks(given: TwoClasses, gram: eg.Mat, updates: eg.Mat) -> list[tuple[eg.Vec, list[Check]]]:
    """The coefficients after each number of corrections, with the visits made under them."""
    numbers, signs = sample_numbers(updates, len(gram)), given.signs
    stages = [numbers[:done] for done in range(len(numbers) + 1)]
    return [(signed_counts(done, signs), list(checks_after(done, gram, signs))) for done in stages]


@question.step(eg.Vector(integer=True), levels=[])
def corrections(given: TwoClasses, updates: eg.Mat) -> eg.Vec:
    return eg.Vec(sample_numbers(updates, len(given.signs)))


@question.step(eg.Vector(integer=True), levels=[])
def coefficients(given: TwoClasses, corrections: eg.Vec) -> eg.Vec:
    return signed_counts([int(i) for i in corrections], given.signs)


@question.step(eg.Vector(), points=3, levels=[1, 2])
def potentials(gram: eg.Mat, coefficients: eg.Vec) -> eg.Vec:
    return gram @ coefficients


@potentials.mistake
def second_class_added(given: TwoClasses, gram: eg.Mat, coefficients: eg.Vec) -> eg.Vec:
    return gram @ coefficients.times(given.signs)


@question.step(eg.Boundary("x1", "x2"), points=4, levels=[1, 3])
def boundary(given: TwoClasses, coefficients: eg.Vec) -> eg.Formula | None:
    return hermite_sum(given.samples, coefficients, given.degree) if given.is_hermite else None


@boundary.mistake_like(second_class_added)
def second_class_added_to_boundary(given: TwoClasses, coefficients: eg.Vec) -> eg.Formula:
    return hermite_sum(given.samples, coefficients.times(given.signs), given.degree)


@question.step(eg.Number(), points=3, levels=[2])
def score(given: TwoClasses, coefficients: eg.Vec, x: eg.Vec) -> eg.Num:
    return coefficients @ eg.Vec(given.potential(x, z) for z in given.samples)


@score.mistake_like(second_class_added)
def second_class_added_to_score(given: TwoClasses, coefficients: eg.Vec, x: eg.Vec) -> eg.Num:
    return coefficients.times(given.signs) @ eg.Vec(given.potential(x, z) for z in given.samples)


@question.screen
def few_clear_corrections(given: TwoClasses, gram: eg.Mat, level: int) -> bool:
    """Three or four, with no sign left to rounding. It gives up early on a long training."""
    done: list[int] = []
    while len(done) <= 4:
        visits = list(checks_after(done, gram, given.signs))
        if done and any(eg.magnitude(visit.potential) < 0.04 for visit in visits):
            return False
        if not visits[-1].wrong:
            return len(done) >= 3 and (level != 2 or done != sorted(done))
        done.append(visits[-1].sample)
    return False


@question.figure(after=potentials)
def zero_potential(given: TwoClasses, coefficients: eg.Vec) -> eg.Plot | None:
    if given.class1.width != 2:
        return None
    if given.is_hermite:
        zero = hermite_sum(given.samples, coefficients, given.degree)
    else:
        bell = Kernel("gaussian", sigma=(2 * float(given.alpha)) ** -0.5)
        terms = zip(given.samples, coefficients, strict=True)
        zero = eg.Formula("add", tuple(bell.formula(z) * c for z, c in terms if c))
    plot = eg.Plot(equal=True, size=(210, 175))
    plot.classes(given.class1, given.class2)
    plot.boundary(zero, legend="d = 0")
    return plot
