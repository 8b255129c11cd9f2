"""Spreads independent jobs over the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")
Progress = Callable[[int, int], None]  # told how many jobs are done, and how many there are


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def silent(done: int, total: int) -> None:
    """The Progress that shows nothing."""


def each(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], workers: int, progress: Progress = silent
) -> Generator[Outcome, None, None]:
    """`work` on each job, in order."""
    workers = min(workers, len(jobs), 16)
    outcomes = map(work, jobs) if workers < 2 else _in_processes(work, jobs, workers)
    try:
        for done, outcome in enumerate(outcomes, 1):
            progress(done, len(jobs))
            yield outcome
    finally:
        if isinstance(outcomes, Generator):
            outcomes.close()


def side_by_side(tasks: Sequence[Callable[[], Outcome]], workers: int) -> Iterator[Outcome]:
    """Only in forks, which have the tasks' data without its being copied to them."""
    return each(lambda at: tasks[at](), range(len(tasks)), workers if _can_fork() else 1)


def _can_fork() -> bool:
    """A fork starts with everything loaded, but would inherit Typst's threads dead."""
    return sys.platform == "linux" and "typst" not in sys.modules


_work: Callable[[Any], Any]  # in a worker: what it does with each job


def _start_with(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    start_worker()


def start_worker() -> None:
    from multiprocessing import parent_process

    os.environ["RAYON_NUM_THREADS"] = "1"  # every core has a worker already, so Typst needs no more
    # Only the parent answers Ctrl-C or a signal to its group, so that it can clean up in one place.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        os.setpgrp()

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _do(job: Any) -> Any:
    return _work(job)


def _in_processes(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], workers: int
) -> Iterator[Outcome]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    method = "fork" if _can_fork() else "spawn"
    pool = ProcessPoolExecutor(workers, get_context(method), _start_with, (work,))
    try:
        yield from pool.map(_do, jobs, chunksize=max(1, min(10, len(jobs) // (30 * workers))))
    except BrokenExecutor:
        raise OSError("a worker process was stopped") from None
    finally:
        pool.shutdown(cancel_futures=True)
