"""Shares the server out, so that nobody's requests can keep another's waiting."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock

from flask import abort

_MOST_WAITING = 4  # each holds one of the server's threads


@dataclass
class _Queue:
    lock: Lock = field(default_factory=Lock)
    waiting: int = 0
    paid_until: float = 0  # when the time that it has used is within its share again


class Turns:
    """One key's requests run one at a time. Past `burst` seconds, they get `share` of the time."""

    def __init__(self, share: float, burst: float, meter: Callable[[], float]) -> None:
        self.share, self.burst, self.meter = share, burst, meter
        self._queues: dict[Hashable, _Queue] = defaultdict(_Queue)
        self._counting = Lock()

    @contextmanager
    def taken(self, key: Hashable) -> Iterator[None]:
        with self._counting:
            queue = self._queues[key]
            if queue.waiting >= _MOST_WAITING:
                abort(429)
            queue.waiting += 1
        try:
            with queue.lock:
                if (rest := queue.paid_until - self.burst / self.share - time.monotonic()) > 0:
                    time.sleep(rest)
                began, start = time.monotonic(), self.meter()
                try:
                    yield
                finally:
                    used = self.meter() - start
                    queue.paid_until = max(queue.paid_until, began) + used / self.share
        finally:
            with self._counting:
                queue.waiting -= 1
