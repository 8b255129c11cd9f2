"""MathML to Typst math. It raises on anything it does not know, rather than set it wrongly."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from examgen.rendering.mathml import INVISIBLE, BadLatex, math_tree

_ACCENTS = {
    "˜": "tilde", "~": "tilde", "ˆ": "hat", "^": "hat", "\u0302": "hat", "\u0303": "tilde",
    "¯": "macron", "˙": "dot", "¨": "dot.double", "→": "arrow", "\u20d7": "arrow",
}  # fmt: skip
_SCRIPTS = {
    "msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt",
}  # fmt: skip
_FENCES = "()[]{}|‖⟨⟩⌊⌋⌈⌉" + INVISIBLE


def literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def quoted(text: str) -> str:
    """One line as a Typst string. Whatever it holds stays text."""
    return literal(text.replace("\n", " "))


@lru_cache(maxsize=4096)
def typst_math(latex: str) -> tuple[str, bool]:
    """The formula, and whether it is several aligned lines."""
    tree = math_tree(latex)
    try:
        if len(tree) == 1 and tree[0].tag == "mtable" and tree[0].get("displaystyle") == "true":
            return " \\ ".join(" & ".join(map(_row, line)) for line in tree[0]), True
        return _row(tree), False
    except NotImplementedError as unknown:
        raise BadLatex(latex, f"{unknown} is not supported in PDF") from None


def _row(node: Element) -> str:
    return " ".join([written for child in node if (written := _write(child))]) or '""'


def _symbol(character: str) -> str:
    return "\\" + character if character.isascii() and not character.isalnum() else character


def _write(node: Element) -> str:
    tag, text = node.tag, node.text or ""
    if tag == "mn":
        return (
            text if re.fullmatch(r"\d+(\.\d+)?", text, re.ASCII) else " ".join(map(_symbol, text))
        )
    if tag == "mi":
        if len(text) > 1:
            return f"upright({' '.join(map(_symbol, text))})"
        return f"upright({_symbol(text)})" if node.get("mathvariant") == "normal" else _symbol(text)
    if tag == "mo":
        return _operator(node, text)
    if tag == "mtext":
        return "space" if text.isspace() else f'class("normal", {quoted(text)})'
    if tag == "mspace":
        return _space(node.get("width"))
    if tag in ("mrow", "mpadded", "mstyle"):
        fenced = len(node) > 1 and _stretches(node[0]) and _stretches(node[-1])
        return f"lr({_row(node)})" if fenced else _row(node) if len(node) else ""
    if tag in _SCRIPTS:
        return _scripted(node)
    if tag == "mfrac":
        top, bottom = (_write(child) or '""' for child in node)
        if node.get("linethickness") == "0":
            return f"vec(delim: #none, {top}, {bottom})"
        size = {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""))
        return f"{size}(frac({top}, {bottom}))" if size else f"frac({top}, {bottom})"
    if tag == "msqrt":
        return f"sqrt({_row(node)})"
    if tag == "mroot":
        radicand, index = (_write(child) or '""' for child in node)
        return f"root({index}, {radicand})"
    if tag == "mtable":
        left = "left" in node[0][-1].get("style", "").partition(";")[0] if len(node) else False
        rows = "; ".join(", ".join(map(_row, line)) for line in node)
        return f"mat(delim: #none, {'align: #left, ' * left}{rows})"
    raise NotImplementedError(f"<{tag}>")


def _space(width: str | None) -> str:
    if not width or width == "0":
        return ""
    return "thin" if width.startswith("0.166") else f"#h({width}) "


def _stretches(node: Element) -> bool:
    return node.tag == "mo" and (node.text or "") in _FENCES and node.get("stretchy") != "false"


def _operator(node: Element, text: str) -> str:
    if text in INVISIBLE:
        return _space(node.get("lspace"))
    symbol = " ".join(map(_symbol, text))
    if text in "|‖" and (node.get("stretchy") == "false" or node.get("lspace") == "0"):
        form = {"prefix": "opening", "postfix": "closing"}.get(node.get("form", ""), "normal")
        return f'class("{form}", {symbol})'
    if text in "−+" and node.get("lspace") == "0":
        return f'class("normal", {symbol})'
    return symbol


def _scripted(node: Element) -> str:
    base, *scripts = (_write(child) or '""' for child in node)
    if node.get("accent") == "true" or node.get("accentunder") == "true":
        mark = node[1].text or ""
        if mark in _ACCENTS and node[1].get("stretchy") != "true":
            return f"accent({base}, {_ACCENTS[mark]})"
        if mark in "\u0332‾¯_":
            return f"{'overline' if node.tag == 'mover' else 'underline'}({base})"
        if mark in _ACCENTS:
            return f"accent({base}, {_ACCENTS[mark]})"
        if mark in "⏟⏞":
            return f"{'overbrace' if node.tag == 'mover' else 'underbrace'}({base})"
        raise NotImplementedError(f"the accent {mark}")
    if node.tag == "msup" and not (node[1].text or "?").strip("′″"):
        return f"attach({base}, tr: {scripts[0]})"
    if node.tag.startswith(("munder", "mover")) and node[0].tag != "mo":
        base = f"limits({base})"
    places = ", ".join(
        f"{at}: {script}" for at, script in zip(_SCRIPTS[node.tag], scripts, strict=True)
    )
    return f"attach({base}, {places})"
