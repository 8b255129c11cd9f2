"""The kinds of answer. Each reads, compares and prints its own values."""

from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match, Typed, flattened, is_blank
from examgen.answers.kinds.collections import Choice, Partition, Set
from examgen.answers.kinds.formulas import Boundary, Expression
from examgen.answers.kinds.grids import Direction, Matrix, Rounds, Table, Vector
from examgen.answers.kinds.numbers import Integer, Label, Number

__all__ = [
    "RIGHT",
    "ROUGH",
    "WRONG",
    "Boundary",
    "Choice",
    "Direction",
    "Expression",
    "Integer",
    "Kind",
    "Label",
    "Match",
    "Matrix",
    "Number",
    "Partition",
    "Rounds",
    "Set",
    "Table",
    "Typed",
    "Vector",
    "flattened",
    "is_blank",
]
