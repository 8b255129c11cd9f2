"""Answers copied from sheet.html as text, found again among other chat.

They travel as base64 between two marks, which no chat program's quotes or line breaks can harm.
"""

import base64
import re
from collections.abc import Iterator
from itertools import pairwise

from examgen.language import ExamgenError, Text
from examgen.patterns import lazy_pattern

MOST_BLOCKS = 50_000

# The opening mark; where it is lost, the first field in base64; or a file pasted as it is.
_START = lazy_pattern(r'EXAMGEN[:：][\s>]*(?=ey)|(?=eyJmb3JtYXQi)|(?=\{\s*"format")')
_END = lazy_pattern(r"[:：]END")
_BASE64 = re.compile(r"[A-Za-z0-9+/=]{40}")
_WRAPPING = lazy_pattern(r"<br */?>|&gt;|[\s>\u200b]")
_CUT_OFF = Text(
    "the copied answers are cut off or changed. Ask for them again, from EXAMGEN: to :END.",
    "复制的答案不完整或被改动过。请让学生重新发送从 EXAMGEN: 到 :END 的全部内容。",
)


def copied_files(text: str) -> Iterator[tuple[int, bytes | Text]]:
    """The line of each block, with the answers file that it holds or why it holds none."""
    starts = {start.end() for start in _START.finditer(text)}
    if len(starts) > MOST_BLOCKS:
        raise ExamgenError(
            "it holds over {n} copied answers, the limit for one file.",
            "其中复制的答案超过了单个文件 {n} 份的上限。",
            n=MOST_BLOCKS,
        )
    line = 1
    for start, stop in pairwise([*sorted({0, *starts}), len(text)]):
        piece = text[start:stop]
        body, *after = _END.split(piece)
        if piece.startswith("{") and start in starts:
            yield line, piece[: piece.rfind("}") + 1 or None].encode(errors="replace")
        elif start in starts:
            yield line, _unpacked(body) if after else _CUT_OFF
        # An end with no start is the tail of another block.
        tails = after[:-1] if start in starts else [body, *after][:-1]
        yield from ((line, _CUT_OFF) for tail in tails if _BASE64.fullmatch(tail[-40:]))
        line += piece.count("\n")


def _unpacked(body: str) -> bytes | Text:
    try:
        return base64.b64decode(_WRAPPING.sub("", body), validate=True)
    except ValueError:
        return _CUT_OFF
