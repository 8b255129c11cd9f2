"""Turns a crash in a question's own code into its file, line and cure."""

import re
from pathlib import Path
from types import FrameType

from examgen.language import ExamgenError, Text
from examgen.questions.steps import AuthorError, Step

# By what Python says. The first that matches is given.
_CURES = {
    r"'(?:Question|function)' object has no attribute '(?P<name>mistake|guard)": Text(
        "It belongs to a step: below a step `variance`, write @variance.{name}.",
        "它应写在步骤名之后，如步骤 `variance` 写成 @variance.{name}。",
    ),
    r"\.(?P<name>\w+)\(\) missing 1 required positional argument: 'function'": Text(
        "Write `{name}` with no brackets after it.", "`{name}` 后面不加括号。"
    ),
    r"missing 1 required positional argument: 'kind'": Text(
        "Give the kind of answer, as in @question.step(eg.Number()).",
        "请写明答案类型，如 @question.step(eg.Number())。",
    ),
    r"^math domain error|^expected a (?:nonnegative|positive) input": Text(
        "Use eg.sqrt and eg.ln, not those of `math`: a student's own value may be negative.",
        "请用 eg.sqrt 和 eg.ln 代替 `math` 中的函数，因为学生算出的值可能为负。",
    ),
}


class BlamingAuthor:
    """Reports a crash in a question's own code by its file and line, with no traceback."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, ExamgenError):
            raise _authors_fault(error, self.folder) from error


def _authors_fault(error: Exception, folder: Path) -> AuthorError:
    import traceback

    frames = traceback.walk_tb(error.__traceback__)
    own = [(f, line) for f, line in frames if Path(f.f_code.co_filename).is_relative_to(folder)]
    place = f"{own[-1][0].f_code.co_filename}:{own[-1][1]}" if own else str(folder / "question.py")
    if isinstance(error, SyntaxError):
        place = f"{error.filename}:{error.lineno}"
    return AuthorError(
        "{place}: {kind}: {error}. {cure}",
        "{place}：{kind}：{error}。{cure}",
        place=place,
        kind=type(error).__name__,
        error=re.sub(r"examgen_[0-9a-f]{12}\.?", "", str(error)),
        cure=_cure(error, [frame for frame, _ in own]),
    )


def _cure(error: Exception, own: list[FrameType]) -> Text:
    if isinstance(error, ImportError):
        return Text(
            "A module of your own goes beside the question's folder: `from ..common import x`.",
            "自己的模块请放在题目文件夹旁边，并写成 `from ..common import x`。",
        )
    for sign, cure in _CURES.items():
        if found := re.search(sign, str(error)):
            return cure.format(**found.groupdict())
    if not own and not isinstance(error, SyntaxError):
        return Text(
            "Check that `draw` takes (rng, level) and gives each given its declared type, and that "
            "each step returns what its kind needs.",
            "请检查 `draw` 的参数是否为 (rng, level)，各已知量是否为所声明的类型，"
            "以及各步骤的返回值是否与其答案类型相符。",
        )
    is_running = bool(own) and own[0].f_code.co_name != "<module>"
    if is_running and "Step" in str(error) and (name := _step_used_in(own)):
        return Text(
            "Add `{name}` to the parameters of this function, so that it gets that step's value.",
            "请把 `{name}` 加入该函数的参数表，才能得到这一步骤的值。",
        ).format(name=name)
    if is_running and isinstance(error, NameError):
        return Text(
            "Check its spelling. If it is a given or a step, add it to the function's parameters.",
            "请检查拼写；若它是已知量或步骤，请把它加入函数的参数表。",
        )
    if is_running and isinstance(error, ArithmeticError | LookupError | ValueError):
        return Text(
            "Mend the code there, or refuse such givens with `require`.",
            "请修改此处的代码，或用 `require` 拒绝这样的已知量。",
        )
    return Text("Mend the code there.", "请修改此处的代码。")


def _step_used_in(frames: list[FrameType]) -> str:
    """A step's name that is no parameter finds the declaration, and not its value."""
    names = ((n, frame.f_globals.get(n)) for frame in frames[::-1] for n in frame.f_code.co_names)
    return next((name for name, value in names if isinstance(value, Step)), "")
