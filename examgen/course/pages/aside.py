"""Answers slow pages in another process, which yields to the server and can be stopped."""

import multiprocessing
import os
import time
from collections.abc import Callable
from multiprocessing.pool import Pool
from threading import BoundedSemaphore, Lock

from flask import Flask, abort, request
from werkzeug import Response

from examgen.language import ExamgenError
from examgen.parallel import start_worker

# They only read, so nothing is half done if one is stopped.
SLOW_ROUTES = {
    "solve.solve",
    "solve.read",
    "study.printed",
    "study.export",
    "building.download",
    "term.report",
    "keeping.backup",
}
_MOST_WAITING = 8
_IDLE_SECONDS = 300

_app: Flask  # in the worker


def _start(make_app: Callable[[], Flask]) -> None:
    global _app
    start_worker()
    if hasattr(os, "nice"):
        os.nice(10)
    _app = make_app()


def _answer(url: str, headers: list[tuple[str, str]]) -> tuple[bytes, int, list[tuple[str, str]]]:
    with _app.test_client(use_cookies=False).get(url, headers=headers) as response:
        return response.data, response.status_code, list(response.headers)


class Aside:
    def __init__(self, make_app: Callable[[], Flask], seconds: float) -> None:
        self.make_app, self.seconds = make_app, seconds
        self._pool: Pool | None = None
        self._used = 0.0
        self._busy, self._room = Lock(), BoundedSemaphore(_MOST_WAITING)

    def answer(self) -> Response:
        """To the present request, which the worker checks again for itself."""
        if not self._room.acquire(blocking=False):
            abort(429)
        try:
            with self._busy:
                self._pool = self._pool or multiprocessing.get_context("spawn").Pool(
                    1, _start, (self.make_app,)
                )
                job = self._pool.apply_async(_answer, (request.url, list(request.headers)))
                try:
                    return Response(*job.get(self.seconds))
                except multiprocessing.TimeoutError:
                    self.stop()
                    raise ExamgenError(
                        "That took over {n} seconds, and was stopped. Try something smaller.",
                        "计算超过 {n} 秒，已中止。请减小规模后重试。",
                        n=self.seconds,
                    ) from None
                finally:
                    self._used = time.monotonic()
        finally:
            self._room.release()

    def stop_if_idle(self) -> None:
        if time.monotonic() - self._used > _IDLE_SECONDS and self._busy.acquire(blocking=False):
            self.stop()
            self._busy.release()

    def stop(self) -> None:
        if self._pool:
            self._pool.terminate()
            self._pool = None
