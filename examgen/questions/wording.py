"""A problem's text in one language, in named blocks of Markdown."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol


class Wording(Protocol):
    def has(self, block: str) -> bool: ...

    def text(self, block: str, steps: Mapping[str, Any] | None = None) -> str: ...

    def place(self, block: str, near: str = "") -> str: ...


class InGaps(NamedTuple):
    """Tells the templates that what a sheet allows, such as any multiple, does not hold."""

    wording: Wording

    def has(self, block: str) -> bool:
        return self.wording.has(block)

    def text(self, block: str, steps: Mapping[str, Any] | None = None) -> str:
        return self.wording.text(block, {**(steps or {}), "in_gaps": True})

    def place(self, block: str, near: str = "") -> str:
        return self.wording.place(block, near)
