"""Times whole commands, in units of `python -c "import sympy"` measured in the same run."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

CORE = [
    "bayes-posterior",
    "fisher-direction",
    "perceptron-steps",
    "confusion-matrix",
    "pca-threshold",
]


# An installed package has its bytecode, so a checkout must be allowed to keep its own.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


def run(*arguments):
    """Seconds taken, and the peak memory in MB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=ENVIRONMENT,
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"failed: {arguments}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


@cache
def unit():
    return statistics.median(run("-c", "import sympy")[0] for _ in range(9))


def command(*arguments, repeats=5):
    """The median units and peak MB of an examgen command. `{out}` stands for a fresh folder."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            out = str(Path(folder) / "out")
            runs.append(run("-m", "examgen", *(str(a).replace("{out}", out) for a in arguments)))
    return statistics.median(seconds for seconds, _ in runs) / unit(), max(mb for _, mb in runs)


def row(work, measured, target=""):
    print(f"| {work} | {measured} | {target} |", flush=True)
