"""The density questions against scipy, numpy, scikit-learn and the definitions."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from scipy.spatial.distance import cdist, mahalanobis
from sklearn.covariance import EmpiricalCovariance
from sklearn.neighbors import KernelDensity, KNeighborsClassifier, NearestNeighbors

import examgen
from examgen.answers.kinds import Expression
from examgen.grading.marker import mark_problem
from examgen.language import ExamgenError
from examgen.questions.bank import open_bank
from examgen.questions.givens import load_given, store_given
from examgen.questions.problem import Problem
from solvers.calculus import differentiated
from solvers.density import nearest
from solvers.families import FAMILIES
from solvers.matrices import Vec
from solvers.numbers import breaking_ties
from tests.support import assert_close, floats, solved, variants

COUNT = 42
IN_THETA = Expression("theta")

LOG_DENSITIES = {
    "exponential": lambda x, t, m: stats.expon.logpdf(x, scale=1 / t),
    "poisson": lambda x, t, m: stats.poisson.logpmf(x, t),
    "bernoulli": lambda x, t, m: stats.bernoulli.logpmf(x, t),
    "geometric": lambda x, t, m: stats.geom.logpmf(x, t),
    "binomial": lambda x, t, m: stats.binom.logpmf(x, m, t),
    "erlang": lambda x, t, m: stats.gamma.logpdf(x, m, scale=1 / t),
    "rayleigh": lambda x, t, m: stats.rayleigh.logpdf(x, scale=t),
    "laplace": lambda x, t, m: stats.laplace.logpdf(x, scale=t),
    "normal": lambda x, t, m: stats.norm.logpdf(x, m, np.sqrt(t)),
    "power": lambda x, t, m: stats.powerlaw.logpdf(x, t),
    "uniform": lambda x, t, m: stats.uniform.logpdf(x, scale=t),
    "ramp": lambda x, t, m: stats.powerlaw.logpdf(x, 2, scale=t),
    "pareto": lambda x, t, m: stats.pareto.logpdf(x, m, scale=t),
}
STATISTICS = {
    "rayleigh": lambda x, m: x @ x,
    "laplace": lambda x, m: abs(x).sum(),
    "normal": lambda x, m: (x - m) @ (x - m),
    "power": lambda x, m: np.log(x.prod()),
    "uniform": lambda x, m: x.max(),
    "ramp": lambda x, m: x.max(),
    "pareto": lambda x, m: x.min(),
}


def cases(question, *others, count=COUNT):
    """Drawn variants, then these other givens."""
    yield from variants(question, count)
    for other in others:
        given = load_given(open_bank()[question].given, other)
        yield given, solved(question, **store_given(given))


def cloud(size, dimension):
    return np.random.default_rng(dimension).uniform(0, 9, (size, dimension)).round(2).tolist()


def test_derivations_match_numerical_maximisation():
    seen = set()
    large = {"family": "poisson", "samples": list(range(100, 160)), "x": 80}
    for given, steps in cases("mle-derive", large, count=120):
        seen.add(given.family)
        x, m, log_density = floats(given.samples), float(given.known), LOG_DENSITIES[given.family]

        def height(theta, x=x, m=m, log_density=log_density):
            return log_density(x, theta, m).sum()

        estimate = steps["estimate"]
        assert_close(steps["statistic"], STATISTICS.get(given.family, lambda x, m: x.sum())(x, m))
        if given.model.edge:
            assert estimate == max(x, key=height)
            assert height(estimate) > max(height(estimate * 0.999), height(estimate * 1.001))
        else:
            bounds = (1e-6, 1 - 1e-6 if given.model.is_chance else 500)
            best = optimize.minimize_scalar(lambda t: -height(t), bounds=bounds, method="bounded")
            assert_close(estimate, best.x, 1e-4)
            step = estimate * 1e-4
            bend = height(estimate + step) - 2 * height(estimate) + height(estimate - step)
            assert_close(steps["curvature"], bend / step**2, 1e-3)
        curve, slope = (IN_THETA.read(steps[name]) for name in ("log_likelihood", "derivative"))
        # The power family's formulas are written with a rounded sum of logarithms.
        tolerance = 5e-3 if given.family == "power" else 1e-6
        for share in (1.2, 1.7) if given.model.edge is max else (0.4, 0.8):
            at = {"theta": (theta := estimate * share)}
            assert_close(float(curve.at(at)) + steps["constant"], height(theta), tolerance)
            rise = height(theta + 1e-6) - height(theta - 1e-6)
            assert_close(float(slope.at(at)), rise / 2e-6, max(tolerance, 1e-4))
        if given.theta is not None:
            assert_close(np.log(steps["trial_likelihood"]), height(float(given.theta)))
        if given.x is not None:
            assert_close(steps["density"], np.exp(log_density(float(given.x), estimate, m)))
    assert seen == set(FAMILIES)


@pytest.mark.parametrize(
    "text",
    [
        "3 ln(2theta) - theta^3/(1 + theta)",
        "theta^theta * exp(-theta^2) + sqrt(theta)",
        "sin(theta) * cos(2theta) + tanh(theta) + abs(theta - 1)",
    ],
)
def test_any_formula_is_differentiated(text):
    formula = IN_THETA.read(text)
    rise = formula.at({"theta": 0.6 + 1e-6}) - formula.at({"theta": 0.6 - 1e-6})
    assert_close(differentiated(formula).at({"theta": 0.6}), rise / 2e-6, 1e-6)


def test_a_wrong_log_likelihood_is_followed_through():
    question = open_bank()["mle-derive"]
    given = load_given(question.given, {"family": "laplace", "samples": [2, -3, 1, -4]})
    problem = Problem.asked(question, given, 2, 1)
    typed = ["10", "-3 ln(2θ) - 10/θ", "10/θ^2 - 3/θ", "10/3", "-0.27"]
    marks = mark_problem(problem, {p.label: t for p, t in zip(problem.parts, typed, strict=True)})
    assert [mark.status for mark in marks] == ["correct", "wrong", *["carried"] * 3]


def test_gaussian_fit_matches_scikit_learn():
    for given, steps in cases("mle-gaussian", {"samples": cloud(20, 4), "x": [4, 5, 3, 6]}):
        samples = floats(given.samples)
        fit, unbiased = EmpiricalCovariance().fit(samples), np.atleast_2d(np.cov(samples.T))
        assert_close(steps["mean"], fit.location_)
        assert_close(steps["cov"], fit.covariance_)
        assert_close(steps["scatter"], unbiased * (len(samples) - 1))
        assert_close(steps["unbiased_cov"], unbiased)
        assert_close(steps["determinant"], np.linalg.det(fit.covariance_))
        if samples.shape[1] == 1:
            assert_close([steps["mu"], steps["variance"] ** 0.5], stats.norm.fit(samples))
            assert_close(steps["squared_deviations"], samples.var() * len(samples))
            assert_close(steps["unbiased_variance"], samples.var(ddof=1))
        if given.x:
            x, normal = floats(given.x), stats.multivariate_normal(fit.location_, fit.covariance_)
            distance = mahalanobis(x, fit.location_, fit.precision_)
            assert_close(steps["squared_mahalanobis"], distance**2)
            assert_close(steps["density"], normal.pdf(x))


def test_histogram_matches_numpy():
    solid = {"samples": cloud(60, 3), "edges": [0, 2, 5, 9], "x": [6, 3, 7]}
    solid |= {"low": [1, 0, 4], "high": [6, 3, 8]}
    on_edges = {"samples": [0, 1, 1, 2, 4, 4], "edges": [0, 1, 2, 4], "x": 4}
    for given, steps in cases("histogram", solid, on_edges):
        samples, edges = floats(given.samples), floats(given.edges)
        grid = [edges] * samples.shape[1]
        counts, heights = (np.histogramdd(samples, grid, density=d)[0] for d in (False, True))
        expected = {"counts": counts, "shares": counts / len(samples), "densities": heights}
        for name, cells in expected.items():
            assert_close(steps[name], cells.reshape(len(edges) - 1, -1).T)
        if given.x:
            spike = np.histogramdd([*floats(given.x)[:, None]], grid, density=True)[0]
            assert_close(steps["volume"], 1 / spike.max())
            assert_close(steps["density"], heights.flat[spike.argmax()])
        if given.low:
            # Every edge and corner is a multiple of 1/2, so the midpoint rule is exact.
            sides = zip(floats(given.low), floats(given.high), strict=True)
            mesh = np.meshgrid(*(np.arange(a + 0.25, b, 0.5) for a, b in sides))
            integral = heights[tuple(np.digitize(axis, edges) - 1 for axis in mesh)].sum()
            assert_close(steps["probability"], integral / 2 ** len(grid))


def test_knn_density_matches_scikit_learn():
    others = [
        {"samples": cloud(15, d), "k": 4, "x": [4] * d, "window": window}
        for d, window in [(3, "ball"), (3, "cube"), (4, "ball"), (5, "ball")]
    ]
    for given, steps in cases("knn-density", *others):
        samples, x, k = floats(given.samples), [floats(given.x)], given.k
        (size, d), is_cube = samples.shape, given.window == "cube"
        metric = "chebyshev" if is_cube else "euclidean"
        (reaches,), (places,) = NearestNeighbors(metric=metric).fit(samples).kneighbors(x, k)
        unit = 2**d if is_cube else np.pi ** (d / 2) / special.gamma(d / 2 + 1)
        volume = unit * reaches[-1] ** d
        assert_close(steps["distances"], cdist(x, samples, metric)[0])
        assert set(steps["neighbours"]) == set(places + 1)
        assert_close([steps["radius"], steps["volume"]], [reaches[-1], volume])
        assert_close(steps["density"], k / size / volume)
        if given.labels:
            vote = KNeighborsClassifier(k, metric=metric).fit(samples, given.labels)
            assert_close(steps["posteriors"], vote.predict_proba(x)[0])
            assert_close(steps["joints"], vote.predict_proba(x)[0] * k / size / volume)


def test_parzen_matches_scikit_learn():
    solid = {"samples": cloud(30, 3), "h": 5, "x": [4, 5, 4]}
    for given, steps in cases("parzen", *({**solid, "kernel": k} for k in ("box", "gaussian"))):
        samples, x, h = floats(given.samples), floats(given.x), float(given.h)
        if given.kernel == "box":
            kernels = stats.uniform.pdf(x, samples - h / 2, h).prod(axis=1)
            assert set(steps["inside"]) == set(np.flatnonzero(kernels) + 1)
            assert_close(steps["density"], kernels.mean())
        else:
            kernels = stats.norm.pdf(x, samples, h).prod(axis=1)
            model = KernelDensity(bandwidth=h).fit(samples)
            assert_close(steps["density"], np.exp(model.score([x])))
        metric = "chebyshev" if given.kernel == "box" else "euclidean"
        assert_close(steps["scaled"], cdist([x], samples, metric)[0] / h)
        assert_close(steps["volume"], h ** len(x))
        assert_close(steps["contributions"], kernels * h ** len(x))


@pytest.mark.parametrize(
    ("question", "given", "step", "said"),
    [
        ("mle-derive", {"family": "laplace", "samples": [0, 0]}, "estimate", "no maximum"),
        ("mle-gaussian", {"samples": [[1, 2]], "x": [1, 2]}, "density", "singular"),
        ("knn-density", {"samples": [1, 3], "k": 1, "x": 3}, "density", "zero"),
    ],
)
def test_an_undefined_step_says_why(question, given, step, said):
    assert said in examgen.solve(question, given, lang="en").steps[step].text


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("mle-derive", {"family": "poisson", "samples": [1, 2.5]}, "sample 2 is 2.5"),
        ("mle-derive", {"family": "binomial", "samples": [1]}, "needs its known constant"),
        ("mle-derive", {"family": "erlang", "samples": [1], "m": 1.5}, "whole number"),
        ("mle-derive", {"family": "pareto", "samples": [1], "m": 0}, "must be positive"),
        ("mle-derive", {"family": "uniform", "samples": [1], "m": 2}, "takes no"),
        ("mle-derive", {"family": "bernoulli", "samples": [1], "theta": 2}, "below 1"),
        ("mle-gaussian", {"samples": [[1, 2]], "x": [1]}, "same number of entries"),
        ("histogram", {"samples": [1], "edges": [2, 0]}, "rising order"),
        ("histogram", {"samples": [5], "edges": [0, 2]}, "between the first and last"),
        ("histogram", {"samples": [[1] * 10], "edges": [0, 2, 4]}, "more than 1000 cells"),
        ("histogram", {"samples": [1], "edges": [0, 2], "low": 1}, "must come together"),
        ("knn-density", {"samples": [1, 2], "k": 3, "x": 0}, "from 1 to 2"),
        ("knn-density", {"samples": [1, 2], "k": 1, "x": 0, "labels": [21, 1]}, "class numbers"),
        ("parzen", {"samples": [1], "kernel": "box", "h": 0, "x": 0}, "must be positive"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError, match=said):
        examgen.solve(question, given, lang="en")


def test_the_estimate_may_count_one_neighbour_less():
    samples = np.array([[0, 1], [2, 2], [3, 1], [5, 5], [1, 4]])
    radius = np.sort(np.linalg.norm(samples - [2, 1], axis=1))[2]
    steps = solved("knn-density", samples=samples.tolist(), k=3, x=[2, 1], less_one=True)
    assert_close(steps["density"], 2 / (5 * np.pi * radius**2))


def test_a_tie_for_the_last_neighbour_goes_to_the_lowest_number():
    with breaking_ties() as ties:
        assert nearest(Vec([2, 3, 2, 1, 2]), 3) == {1, 3, 4}
    assert len(ties) == 1


def test_of_two_equally_near_samples_the_first_is_the_neighbour():
    step = examgen.solve("knn-density", {"samples": [1, 3], "k": 1, "x": 2}).steps["neighbours"]
    assert step.tie
    assert step.value == [1]
