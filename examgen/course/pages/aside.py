"""Answers requests in other processes, since Python's threads share one core with the quiz."""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import NamedTuple

from flask import Flask, abort, request
from werkzeug import Response

from examgen.course.pages.access import PRACTICE, RULES
from examgen.language import ExamgenError
from examgen.parallel import start_worker


class Lane(NamedTuple):
    """The requests that one process answers, one at a time."""

    seconds: float  # after which it is stopped
    most_waiting: int
    only_reads: bool  # so it holds no lock, and can yield to everything else


PRACTISING, STUDENTS_SLOW, STAFFS_SLOW = (
    Lane(30, 1000, False),
    Lane(20, 8, True),
    Lane(600, 8, True),
)
_SLOW_ROUTES = {
    "solve.solve",
    "solve.read",
    "study.printed",
    "study.export",
    "building.download",
    "term.export",
    "term.report",
    "term.weak_spots",
    "keeping.backup",
}
_IDLE_SECONDS = 300
_MOST_PRINTS = 10  # Typst keeps what it has laid out, so its process is renewed

_app: Flask  # in a worker
_spent = threading.local()


def lane_of(endpoint: str) -> Lane | None:
    if endpoint in _SLOW_ROUTES:
        return STUDENTS_SLOW if RULES[endpoint] == "member" else STAFFS_SLOW
    return PRACTISING if endpoint.partition(".")[0] in PRACTICE else None


def busy_seconds() -> float:
    """The work that this thread has done, or has had done for it."""
    return time.thread_time() + float(getattr(_spent, "seconds", 0))


def _start(make_app: Callable[[], Flask], yields: bool) -> None:
    global _app
    start_worker()
    if yields and hasattr(os, "nice"):
        os.nice(10)
    _app = make_app()


Headers = list[tuple[str, str]]


def _answer(method: str, url: str, headers: Headers, body: bytes) -> tuple[bytes, int, Headers]:
    client = _app.test_client(use_cookies=False)
    with client.open(url, method=method, headers=headers, data=body) as response:
        return response.data, response.status_code, list(response.headers)


class Aside:
    def __init__(self, make_app: Callable[[], Flask], lane: Lane) -> None:
        self.make_app, self.lane = make_app, lane
        self._pool: Pool | None = None
        self._used, self._prints = 0.0, 0
        self._busy, self._room = threading.Lock(), threading.BoundedSemaphore(lane.most_waiting)

    def answer(self) -> Response:
        """To the present request, which the worker checks again for itself."""
        if not self._room.acquire(blocking=False):
            abort(429)
        try:
            with self._busy:
                return self._from_worker()
        finally:
            self._room.release()

    def _from_worker(self) -> Response:
        if self._pool is None:
            starting = self.make_app, self.lane.only_reads
            self._pool, self._prints = (
                multiprocessing.get_context("spawn").Pool(1, _start, starting),
                0,
            )
            self._pool.apply_async(os.getpid).wait(60)  # its start is nobody's fault
        asked, start = (
            (request.method, request.url, [*request.headers], request.get_data()),
            time.monotonic(),
        )
        try:
            response = Response(*self._pool.apply_async(_answer, asked).get(self.lane.seconds))
        except multiprocessing.TimeoutError:
            self.stop()
            raise ExamgenError(
                "That took over {n} seconds, and was stopped. Try something smaller.",
                "计算超过 {n} 秒，已中止。请减小规模后重试。",
                n=self.lane.seconds,
            ) from None
        finally:
            self._used = time.monotonic()
            _spent.seconds = getattr(_spent, "seconds", 0) + self._used - start
        self._prints += request.path.endswith(".pdf")
        if self._prints >= _MOST_PRINTS:
            self.stop()
        return response

    def stop_if_idle(self) -> None:
        is_idle = self.lane.only_reads and time.monotonic() - self._used > _IDLE_SECONDS
        if is_idle and self._busy.acquire(blocking=False):
            self.stop()
            self._busy.release()

    def stop(self) -> None:
        if self._pool:
            self._pool.terminate()
            self._pool = None
