"""What the questions on a two-class confusion matrix share."""

from examgen.authoring import Mat, Num, Number, Question
from solvers.evaluation import precision_of, recall_of


def declare_precision_and_recall(question: Question) -> None:
    """Adds the steps `precision` and `recall`, from the step `matrix`."""

    @question.step(Number(probability=True))
    def precision(matrix: Mat) -> Num:
        return precision_of(matrix)

    @precision.mistake
    def recall_for_precision(matrix: Mat) -> Num:
        return recall_of(matrix)

    @question.step(Number(probability=True))
    def recall(matrix: Mat) -> Num:
        return recall_of(matrix)

    @recall.mistake_like(recall_for_precision)
    def precision_for_recall(matrix: Mat) -> Num:
        return precision_of(matrix)
