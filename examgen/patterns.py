"""Regular expressions that are compiled when first used, since most runs use few of them."""

import re
from typing import Any, cast


class _Waiting:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, method := getattr(re.compile(self.pattern, self._flags), name))
        return method


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods. The functions of `re` do not take it."""
    return cast(re.Pattern[str], _Waiting(source, flags))


CHINESE = lazy_pattern("[\u4e00-\u9fff]")
