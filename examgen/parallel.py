"""Spreads independent jobs over the machine's cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def each(work: Callable[[Job], Outcome], jobs: Sequence[Job], workers: int) -> Iterator[Outcome]:
    """`work` on each job, in order."""
    workers = min(workers, len(jobs), 16)
    if workers < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork starts with everything loaded, but would inherit Typst's threads dead.
    method = "fork" if sys.platform == "linux" and "typst" not in sys.modules else "spawn"
    # Only the parent answers Ctrl-C, so that it can clean up in one place.
    pool = ProcessPoolExecutor(
        workers, get_context(method), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from pool.map(work, jobs, chunksize=max(1, min(20, len(jobs) // (8 * workers))))
    finally:
        pool.shutdown(cancel_futures=True)
