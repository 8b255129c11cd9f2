"""Runs the tests on a seeded sample of cosmic-ray's mutants, and of faults in the ledger's SQL.

    pip install --target /tmp/tools cosmic-ray
    PYTHONPATH=/tmp/tools python benchmarks/mutants.py /tmp/mutants --seed 1 --size 40

It works on a copy in the given folder, and needs `fork`. The first run notes which tests reach each
statement, and later runs renew what has changed. A mutant faces a few seconds of those tests, and
the full suite may kill a survivor. Every budget is in processor time, and a kill counts only if it
repeats and the same tests pass without the mutant, so a busy machine gives the same outcomes.
"""

import argparse
import ast
import gc
import importlib
import json
import os
import re
import resource
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import parso
import pytest
from cosmic_ray.operators.provider import OperatorProvider
from hypothesis import Phase, settings

ROOT = Path(__file__).resolve().parent.parent
AREAS = {  # and the tests to try first
    "examgen/answers": ("tests/answers",),
    "examgen/grading": ("tests/grading",),
    "examgen/ledger": ("tests/ledger",),
    "solvers": ("tests/solvers", "tests/oracles"),
}
SLOW = r"browser|rendering|test_(bank|docs|serving|sturdiness|main_job|printing|fuzzed_files)\.py"
# These need arguments, or nearly always raise at once, which would flatter the tests.
UNUSED = r"Variable|Binary.*_(Bit\w+|.Shift|Pow|Mod)$|Comparison\w+_(Eq|NotEq|Lt|Gt)E?_Is|Invert$"
SQL = {
    " AND ": " OR ",
    " OR ": " AND ",
    " = ?": " >= ?",
    " <= ": " < ",
    " > ": " >= ",
    " < ": " <= ",
}
SQL |= {"max(": "min(", "min(": "max(", " DESC": "", "NOT ": "", "LEFT ": "", "REPLACE": "INSERT"}
FAILED = Path("../failed")  # where a child leaves the name of the test that failed
HEAVY = "numpy sympy scipy.stats scipy.optimize sklearn.svm flask openpyxl docx markdown_it xlwt"


def sources(area):
    return [str(path.relative_to(ROOT)) for path in sorted((ROOT / area).rglob("*.py"))]


def nodes(node):
    """All but imports, type annotations, type aliases and messages."""
    is_hint = node.type in ("annassign", "tfpdef") and node.children
    hint = is_hint and node.children[1 if node.type == "annassign" else 2]
    yield node
    for child in getattr(node, "children", ()):
        is_alias = child.type == "expr_stmt" and re.match(r"_?[A-Z][a-z]\w* = ", code(child))
        is_result = node.type == "funcdef" and child is node.annotation
        if not (child is hint or is_alias or is_result or child.type.startswith("import")):
            yield from nodes(child)


def code(node):
    return node.get_code(include_prefix=False)


def sample(area, seed):
    """Places are drawn evenly, and then one change for each: (file, line, mutated source)."""
    provider, rng, places = OperatorProvider(), Random(f"{area} {seed}"), []
    operators = [provider[name]() for name in provider if not re.search(UNUSED, name)]
    for file in sources(area):
        for n, node in enumerate(nodes(parso.parse((ROOT / file).read_text("utf-8")))):
            changes = [
                (op, i) for op in operators for i, _ in enumerate(op.mutation_positions(node))
            ]
            if "ledger" in area and node.type in ("string", "fstring_string"):
                is_sql = re.search("[A-Z]{3}", node.value) and not node.value.startswith('"""')
                found = [(old, re.finditer(re.escape(old), node.value)) for old in SQL if is_sql]
                changes = [(old, match.start()) for old, matches in found for match in matches]
            places += [(file, n, changes)] if changes else []
    for file, n, changes in rng.sample(places, len(places)):
        tree = parso.parse((ROOT / file).read_text("utf-8"))
        node, (change, at) = list(nodes(tree))[n], rng.choice(changes)
        line, siblings = node.start_pos[0], node.parent.children
        if change in SQL:
            node.value = node.value[:at] + node.value[at:].replace(change, SQL[change], 1)
        else:
            place = next(i for i, sibling in enumerate(siblings) if sibling is node)
            siblings[place : place + 1] = filter(None, [change.mutate(node, at)])
        with suppress(SyntaxError):
            ast.parse(tree.get_code())
            yield file, line, tree.get_code()


def statements(tree):
    """Those within functions, outermost first."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    inner = {
        s for f in functions for top in f.body for s in ast.walk(top) if isinstance(s, ast.stmt)
    }
    docstrings = {f.body[0] for f in functions if ast.get_docstring(f)}
    return [node for node in ast.walk(tree) if node in inner and node not in docstrings]


def with_probes(file):
    """Several times quicker than tracing."""
    tree = ast.parse((ROOT / file).read_text("utf-8"))
    probed = set(statements(tree))

    class Prober(ast.NodeTransformer):
        def visit(self, node):
            self.generic_visit(node)
            if node not in probed:
                return node
            return [*ast.parse(f"_hit['{file}:{node.lineno}'] = 1").body, node]

    Prober().visit(tree)
    start = 1 + ("__future__" in ast.unparse(tree.body[:2]))  # every module has a docstring
    tree.body[start:start] = ast.parse("from probes import hit as _hit").body
    return ast.unparse(tree)


class Recorder:
    """A pytest plugin, which writes each passing test's time and reach."""

    def __init__(self, file):
        self.file = file

    def pytest_runtest_logstart(self):
        importlib.import_module("probes").hit.clear()
        for name in [name for name in sys.modules if name.replace(".", "/").startswith((*AREAS,))]:
            for value in vars(sys.modules[name]).values():
                if hasattr(value, "cache_clear"):  # or only the first test would reach its body
                    value.cache_clear()
        self.start = time.process_time()

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            row = report.nodeid, time.process_time() - self.start, list(sys.modules["probes"].hit)
            with self.file.open("a") as out:
                print(json.dumps(row), file=out)


class Chooser:
    """A pytest plugin, which runs just these tests, in this order."""

    def __init__(self, tests):
        self.tests, self.failed = tests, FAILED.resolve()  # tests change the directory

    def pytest_collection_modifyitems(self, items):
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self.tests if test in found]

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.failed.write_text(report.nodeid, "utf-8")


def run(files, plugin, seconds, *options):
    """pytest's exit status, or a negative one if it ran out of processor time."""
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
            for stream in (1, 2):
                os.dup2(os.open("../log", os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
            options += ("-q", "--tb=no", "--assert=plain", "--basetemp=../tmp/pytest")
            status = pytest.main([*files, *options, "-p", "no:cacheprovider"], [plugin])
            sys.stdout.flush()
            os._exit(status)
        finally:
            os._exit(3)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def write(file, text):
    Path(file).write_text(text, "utf-8")
    Path(importlib.util.cache_from_source(file)).unlink(missing_ok=True)


def survey(folder):
    """Each quick test's seconds, and the statements that it reaches."""
    tests = [str(path) for path in sorted(Path("tests").rglob("test_*.py"))]
    notes = {t: folder / f"{t.replace('/', '-')}.jsonl" for t in tests if not re.search(SLOW, t)}
    files = [file for area in AREAS for file in sources(area)]
    edited = max(Path(file).stat().st_mtime for file in map(ROOT.joinpath, files))
    stale = [
        t
        for t, n in notes.items()
        if not n.exists() or n.stat().st_mtime < max(edited, Path(t).stat().st_mtime)
    ]
    write("probes.py", "hit = {}")
    for file in files if stale else ():
        write(file, with_probes(file))
    for test in stale:
        notes[test].write_text("")
        if run([test], Recorder(notes[test]), 600):
            print(f"Leaving out what fails in {test}", flush=True)
    for file in files if stale else ():
        write(file, (ROOT / file).read_text("utf-8"))
    rows = [json.loads(row) for note in notes.values() for row in note.read_text().splitlines()]
    return {test: (seconds, set(reach)) for test, seconds, reach in rows}


@cache
def parsed(file):
    tree = ast.parse((ROOT / file).read_text("utf-8"))
    return tree, statements(tree)


def names_in(node):
    return {getattr(n, "id", None) or getattr(n, "attr", None) for n in ast.walk(node)} - {None}


def probes_for(file, line):
    """The line's statement. A constant is reached where it is used, and a signature in its body."""
    tree, every = parsed(file)

    def around(nodes):
        first = {n: min(d.lineno for d in [n, *getattr(n, "decorator_list", ())]) for n in nodes}
        return [node for node in nodes if first[node] <= line <= node.end_lineno]

    functions = around([node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)])
    if near := around(every)[-1:] or [s for function in functions for s in function.body]:
        return {f"{file}:{s.lineno}" for s in near}, set()
    names = {node.name for node in around(tree.body) if isinstance(node, ast.ClassDef)}
    for node in [n for n in ast.walk(tree) if isinstance(n, ast.Assign | ast.AnnAssign)]:
        if node not in every and (around([node]) or names & names_in(node)):
            names |= names_in(node.targets[0] if isinstance(node, ast.Assign) else node.target)
    public = {name for name in names if name[0] != "_"}
    return {
        f"{other}:{s.lineno}"
        for area in AREAS
        for other in sources(area)
        for s in parsed(other)[1]
        if names_in(s) & (names if other == file else public)
    } or {f"{file}:{s.lineno}" for s in every}, {name for name in public if name.isupper()}


@cache
def words_in(file):
    return set(re.findall(r"\w+", Path(file).read_text("utf-8")))


def file_of(test):
    return test.partition("::")[0]


def tests_for(area, file, line, reach, budget):
    """Of those that reach the line: the area's own first, then the quickest and most varied."""
    (probes, constants), seen, ranked = probes_for(file, line), Counter(), []
    near = [t for t, (_, hit) in reach.items() if hit & probes or constants & words_in(file_of(t))]
    # What no test reaches may have run on import.
    near = near or [test for test in reach if test.startswith(AREAS[area])]
    for seconds, test in sorted((reach[test][0] + 0.003, test) for test in near):
        seen[test.partition("[")[0]] += seconds
        weight = 0.2 if test.startswith(AREAS[area]) else 1
        ranked.append((weight * seen[test.partition("[")[0]], seconds, test))
    chosen, spent = [], 0
    for _, seconds, test in sorted(ranked):
        if spent < budget:
            chosen, spent = [*chosen, test], spent + seconds
    return chosen, spent


def outcome_of(file, mutated, tests, seconds):
    """The first test file goes alone, since it kills most and collecting the rest takes time."""
    original, limit = (ROOT / file).read_text("utf-8"), int(3 * seconds) + 10

    def status(source, chosen):
        FAILED.unlink(missing_ok=True)
        write(file, source)
        try:
            return run(dict.fromkeys(map(file_of, chosen)), Chooser(chosen), limit, "-x")
        finally:
            write(file, original)

    first = [test for test in tests if file_of(test) == file_of(tests[0])]
    for batch in filter(None, (first, [test for test in tests if test not in first])):
        if found := status(mutated, batch):
            # With no test named, it failed on import or ran out of time.
            blamed = [FAILED.read_text("utf-8")] if FAILED.exists() else batch
            if status(original, blamed) or (found > 0 and not status(mutated, blamed)):
                return "in doubt"
            return "timed out" if found < 0 else "killed"
    return "survived"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=lambda name: Path(name).resolve())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=40, help="mutants of each area")
    parser.add_argument("--seconds", type=float, default=6, help="of tests for each mutant")
    parser.add_argument("--only", nargs="*", default=[], help="such as ledger-7 solvers-12")
    options = parser.parse_args()
    copy, scratch = options.folder / "copy", options.folder / "tmp"
    if options.folder.is_relative_to(ROOT):
        parser.error("the folder must be outside the repository")
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"), dirs_exist_ok=True
    )
    scratch.mkdir(exist_ok=True)
    os.chdir(copy)
    sys.path[0] = os.environ["PYTHONPATH"] = str(copy)
    tempfile.tempdir = os.environ["TMPDIR"] = str(scratch)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.sched_getaffinity = lambda _: {0}  # so that the work stays in the process with the probes
    sys.dont_write_bytecode = False
    settings.register_profile("unshrunk", phases=[Phase.explicit, Phase.generate])
    settings.load_profile("unshrunk")
    for module in HEAVY.split():
        importlib.import_module(module)
    gc.freeze()  # or each fork would copy every page
    reach = survey(options.folder)
    gc.freeze()
    for area in AREAS:
        counts, mutants = Counter(), islice(sample(area, options.seed), options.size)
        for n, (file, line, mutated) in enumerate(mutants, 1):
            name = f"{Path(area).name}-{n}"
            if options.only and name not in options.only:
                continue
            tests, seconds = tests_for(area, file, line, reach, options.seconds)
            outcome = outcome_of(file, mutated, tests, seconds)
            counts[outcome] += 1
            pairs = zip(
                (ROOT / file).read_text("utf-8").split("\n"), mutated.split("\n"), strict=False
            )
            old, new = next(((a.strip(), b.strip()) for a, b in pairs if a != b), ("", ""))
            print(f"{name} {outcome} {file}:{line}, {len(tests)} tests", flush=True)
            print(f"    - {old}\n    + {new}", flush=True)
        print(area, dict(counts), flush=True)


if __name__ == "__main__":
    main()
