"""The inverse of a shared covariance, as a step of several questions."""

from collections.abc import Collection

import examgen.authoring as eg
from question_templates.bayes.gaussians import inverse_with_wrong_signs


def declare_inverse(
    question: eg.Question, points: float = 1, levels: Collection[int] | None = None
) -> eg.Step:
    @question.step(eg.Matrix(symmetric=True), points=points, levels=levels)
    def inverse(cov: eg.Mat) -> eg.Mat:
        return cov.inverse()

    @inverse.mistake
    def inverse_signs(cov: eg.Mat) -> eg.Mat:
        return inverse_with_wrong_signs(cov)

    return inverse
