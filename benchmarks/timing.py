"""Times whole commands, in units of `python -c "import sympy"` measured in the same run."""

import os
import statistics
import subprocess
import sys
import tempfile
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


# A child inherits its parent's peak memory, so a small process of its own does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def run(*arguments):
    """Seconds taken, and the peak memory in MB of the largest process."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    return tuple(map(float, subprocess.check_output(command, env=ENVIRONMENT).split()))


def unit(repeats=5):
    """Timed afresh beside each figure, as a shared machine's speed drifts within minutes."""
    return statistics.median(run("-c", "import sympy")[0] for _ in range(repeats))


def command(*arguments, repeats=5):
    """The median units and peak MB of an examgen command. `{out}` stands for a fresh folder."""
    runs, samples = [], -(-3 // repeats)
    units = [unit(samples)]
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            out = str(Path(folder) / "out")
            runs.append(run("-m", "examgen", *(str(a).replace("{out}", out) for a in arguments)))
        units.append(unit(samples))
    seconds, mb = zip(*runs, strict=True)
    return statistics.median(seconds) / statistics.median(units), max(mb)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
