"""Answers copied from sheet.html as text, found again among other chat.

They travel as base64 between two marks, which no chat program's quotes or line breaks can harm.
"""

import base64
import binascii
import re
from collections.abc import Iterator

from examgen.language import Text

_BLOCK = re.compile(
    r"EXAMGEN[:：]((?:[A-Za-z0-9+/=\s>\u200b]|<br */?>|&gt;)*?)(?:[:：](END)|(?=[^A-Za-z0-9+/=\s>\u200b<&]|\Z))"
)
_CUT_OFF = Text(
    "the copied answers are cut off or changed. Ask for them again, from EXAMGEN: to :END.",
    "复制的答案不完整或被改动过。请让学生重新发送从 EXAMGEN: 到 :END 的全部内容。",
)


def copied_files(text: str) -> Iterator[tuple[int, bytes | Text]]:
    """The line of each block, with the answers file that it holds or why it holds none."""
    line, at = 1, 0
    for block in _BLOCK.finditer(text):
        line, at = line + text.count("\n", at, block.start()), block.start()
        body = re.sub(r"<br */?>|&gt;|[\s>\u200b]", "", block[1])
        if not body.startswith("ey"):  # how every JSON object starts, so this is talk of the marks
            continue
        try:
            yield line, base64.b64decode(body, validate=True) if block[2] else _CUT_OFF
        except binascii.Error:
            yield line, _CUT_OFF
