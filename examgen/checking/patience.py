"""Stops an author's code that never returns, and says where it was."""

import ctypes
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from examgen.questions.steps import AuthorError

MOST_SECONDS: float = 30


class Endless(AuthorError):
    pass


class _Stop(BaseException):
    """Not an Exception, which the code being stopped might catch."""


@contextmanager
def time_limited(id: str, folder: Path, times: float = 1) -> Iterator[None]:
    """By a second thread, since Windows has no alarm signal and only the main thread gets one."""
    own, seconds = ctypes.c_ulong(threading.get_ident()), MOST_SECONDS * times
    done, deciding = threading.Event(), threading.Lock()

    def watch() -> None:
        while not done.wait(seconds):
            with deciding:
                if not done.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(own, ctypes.py_object(_Stop))

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        try:
            yield
        finally:
            with deciding:
                done.set()
            watcher.join()
    except _Stop as stop:
        frames = traceback.extract_tb(stop.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename).is_relative_to(folder)]
        raise Endless(
            "{place}: {id} was still running after {n:g} seconds, and was stopped. Look for a loop "
            "that never ends; a draw can return None to be called again.",
            "{place}：{id} 运行 {n:g} 秒后仍未结束，已中止。请检查是否有死循环；抽数函数可返回 None 以重新抽取。",
            place=f"{theirs[-1].filename}:{theirs[-1].lineno}" if theirs else folder,
            id=id,
            n=seconds,
        ) from None
