"""Tries each limit of docs/limits.md just inside and just past, under a cap on CPU time and memory.

python benchmarks/limits.py [WORD ...]      only the trials whose names hold one of these
"""

import gc
import os
import resource
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

# In place of this folder, where this file would hide the `limits` package that Flask-Limiter needs.
sys.path[0] = str(Path(__file__).resolve().parents[1])
# Each idle thread would reserve address space, which the cap counts.
os.environ.update(OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

from benchmarks.limit_trials import TRIALS  # noqa: E402
from benchmarks.timing import row  # noqa: E402
from examgen import ExamgenError  # noqa: E402

SECONDS, BYTES = int(os.environ.get("EXAMGEN_CAP", "20")), 2**30


def capped(prepare, size):
    """What became of it, its CPU seconds, and the process's peak MB, input included."""
    run = prepare(size)
    start = time.process_time()
    resource.setrlimit(resource.RLIMIT_CPU, (int(start) + SECONDS + 1,) * 2)
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    try:
        run()
        outcome = "taken"
    except ExamgenError as error:
        outcome = "refused"
        if os.environ.get("EXAMGEN_WHY"):
            print(f"    {error!s:.200}", file=sys.stderr)
    except Exception:
        traceback.print_exc(limit=-2)
        outcome = "crashed"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{outcome}, {time.process_time() - start:.1f} s, {peak:.0f} MB"


def tried(prepare, size):
    with tempfile.TemporaryDirectory() as folder:
        told = Path(folder, "outcome")
        if not (child := os.fork()):
            try:
                os.chdir(folder)
                os.environ["XDG_DATA_HOME"] = folder
                told.write_text(capped(prepare, size))
            except Exception:
                traceback.print_exc(limit=-3)
            finally:
                gc.collect()  # so that a stopped worker gives back its semaphores
                os._exit(0)
        os.waitpid(child, 0)
        return told.read_text() if told.exists() else "stopped by the cap"


def try_full_disk(words):
    """In a namespace of its own, anyone may mount a small disk, and nobody else sees it."""
    command = [
        "unshare",
        "--map-root-user",
        "--mount",
        sys.executable,
        "-m",
        "benchmarks.limit_disk",
    ]
    return subprocess.run(
        [*command, *words], env=os.environ | {"PYTHONPATH": sys.path[0]}
    ).returncode


def main(words):
    row("Limit", "Inside", "", "Past", "")
    row(*["---"] * 5)
    faults = 0
    for name, prepare, *sizes in TRIALS:
        if not words or any(word in name for word in words):
            cells = []
            for size, wanted in zip(sizes, ("taken", "refused"), strict=True):
                outcome = "" if size is None else tried(prepare, size)
                is_sound = size is None or outcome.startswith(wanted)
                faults += not is_sound
                cells += [
                    "" if size is None else f"{size:,}",
                    outcome + " (FAULT)" * (not is_sound),
                ]
            row(name, *cells)
    return try_full_disk(words) or bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
