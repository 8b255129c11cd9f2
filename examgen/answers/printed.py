"""What the sheet shows beside a blank. Reading may use all of it, and nothing of the key."""

import re
import unicodedata
from collections.abc import Sequence
from copy import copy

from examgen.answers.spelling import GREEK
from examgen.patterns import lazy_pattern

_DRESSING = lazy_pattern(
    r"\\(?:text|math[a-z]+|boldsymbol|operatorname|vec|hat|tilde|bar|left|right|[,;! ])"
    r"|\^\s*\{?\s*(?:\\mathrm\s*)?T\s*\}?|\b(?:the|an?) +(?=[a-z]{2})",
    re.IGNORECASE,
)
_SPELT = str.maketrans({**GREEK, "−": "-", "–": "-"})


class Printed:
    """`size` is that of the blank: (entries,) or (rows, columns). Without a sheet, that is all."""

    def __init__(self, size: tuple[int, ...] = ()) -> None:
        self.size = size

    def name_lists(self) -> Sequence[Sequence[str]]:
        """Names in their printed order, such as a grid's headings or the (w1, w0) of an ask."""
        return ()

    def columns(self) -> Sequence[Sequence[str]]:
        """A grid's column headings, in each language."""
        return ()

    def texts(self) -> Sequence[str]:
        """The part's ask and then the statement, in each language."""
        return ()

    def options(self) -> Sequence[Sequence[str]]:
        """A choice's options, in each language."""
        return ()

    def unsized(self) -> "Printed":
        """For reading one row of the answer."""
        row = copy(self)
        row.size = ()
        return row


UNPRINTED = Printed()


def gist(text: str) -> str:
    """What is left of a name or an option however it is typed or typeset."""
    bare = _DRESSING.sub("", unicodedata.normalize("NFKC", text)).lower().translate(_SPELT)
    return "".join(re.findall(r"[^\W_]|[+/<>]|-(?![a-z]{2})|(?<=\d)\.(?=\d)", bare))
