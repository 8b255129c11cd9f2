"""The kinds of answer. Each owns its behaviour, so no other code asks which kind it has."""

from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match, Typed, flattened, is_blank
from examgen.answers.kinds.choices import Choice
from examgen.answers.kinds.collections import Partition, Set
from examgen.answers.kinds.directions import Direction
from examgen.answers.kinds.formulas import Boundary, Expression
from examgen.answers.kinds.grids import Matrix, Table, Vector
from examgen.answers.kinds.numbers import Integer, Label, Number
from examgen.answers.kinds.rounds import Rounds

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
