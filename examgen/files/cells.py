"""A spreadsheet's cell as the text that it shows."""

import re


def shown(cell: object, number_format: str = "") -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        if number_format.endswith("%"):
            return f"{cell * 100:.15g}%"
        # An id shown as 00123. Past 15 digits comes e-notation, which shows that some were lost.
        zeros = re.fullmatch(r"(0+)(?:_.|;.*)?", number_format)
        return f"{cell:.15g}".zfill(len(zeros[1]) if zeros else 0)
    text = "" if cell is None else str(cell).strip().strip("\ufeff\u200b\x1a").strip()
    guarded = re.fullmatch(r'="(.*)"|\'(.+)', text)  # the ways people keep a cell as text
    return (guarded[1] or guarded[2] or "") if guarded else text
