"""The linear classifiers against scikit-learn, scipy and the definitions."""

from itertools import cycle

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import approx_fprime, linprog, minimize
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, Perceptron
from sklearn.metrics import log_loss

from tests.oracles.registry import Function, Groups, Near, Parallel, oracle
from tests.support import floats


def equation(plane):
    names = ("x",) if len(plane) == 2 else tuple(f"x{i}" for i in range(1, len(plane)))
    return Function(names, lambda *x: np.dot(plane, [*x, 1]), up_to_scale=True, domain=(-5, 5))


def nearest_point(plane, x):
    """On the plane, by numerical search."""
    on_plane = {"type": "eq", "fun": lambda p: plane[:-1] @ p + plane[-1]}
    return minimize(lambda p: ((p - x) ** 2).sum(), x, constraints=on_plane, tol=1e-12).x


def labelled(given):
    samples = np.vstack([floats(given.class1), floats(given.class2)])
    labels = np.array([1] * len(given.class1) + [-1] * len(given.class2))
    return samples, labels, np.c_[samples, np.ones(len(samples))] * labels[:, None]


@oracle("hyperplane", count=30)
def hyperplane(given, steps):
    plane = (
        np.subtract(*floats(given.functions)) if given.functions else floats([*given.w, given.w0])
    )
    x = floats(given.x)
    value, foot = plane @ [*x, 1], nearest_point(plane, x)
    from_origin = np.linalg.norm(nearest_point(plane, 0 * x))
    return {
        "normal": plane[:-1],
        "bias": plane[-1],
        "augmented": plane,
        "boundary": equation(plane),
        "value": value,
        "decision": 1 if value > 0 else 2,
        "foot": Near(foot, 1e-5),
        "distance": Near(np.sign(value) * np.linalg.norm(x - foot), 1e-5),
        "origin_distance": Near(np.sign(plane[-1]) * from_origin, 1e-5),
    }


@oracle("linear-multiclass", count=24)
def linear_multiclass(given, steps):
    functions, x = floats(given.functions), floats(given.x)
    values = functions @ [*x, 1]
    best, (i, j) = values.argmax(), given.pair
    moves = [nearest_point(functions[best] - f, x) - x for f in np.delete(functions, best, 0)]
    just_across = x + 1.0001 * min(moves, key=np.linalg.norm)
    gaps = functions[1:] - functions[0]
    return {
        "values": values,
        "decision": best + 1,
        "claims": Groups(np.flatnonzero(values > 0) + 1),
        "boundary": equation(functions[i - 1] - functions[j - 1]),
        "meeting": np.linalg.lstsq(gaps[:, :-1], -gaps[:, -1])[0],
        "distances": Near(np.linalg.norm(moves, axis=1), 1e-5),
        "nearest": (functions @ [*just_across, 1]).argmax() + 1,
    }


@oracle("fisher-direction", count=150)
def fisher_direction(given, steps):
    samples, labels, _ = labelled(given)
    classes = samples[labels > 0], samples[labels < 0]
    model = LinearDiscriminantAnalysis(priors=[0.5, 0.5]).fit(samples, labels)
    sw = np.atleast_2d(sum(np.cov(own.T, bias=True) * len(own) for own in classes))
    # The total scatter is S_w + (N1 N2 / N) S_b.
    total = np.cov(samples.T, bias=True) * len(samples)
    sb = (total - sw) * len(samples) / len(classes[0]) / len(classes[1])
    w = model.coef_[0] * np.linalg.norm(steps["w"]) / np.linalg.norm(model.coef_[0])
    means = [np.mean(own @ w) for own in classes]
    expected = {
        "m1": model.means_[1],
        "m2": model.means_[0],
        "sw": sw,
        "sb": sb,
        "w": Parallel(w),
        "projected_means": means,
        "projected_scatters": [np.var(own @ w) * len(own) for own in classes],
        "criterion": eigh(sb, sw)[0][-1],
        "threshold": np.mean(means),
    }
    if given.x:
        x = floats(given.x)
        expected |= {"projection": w @ x, "decision": 1 if model.predict([x])[0] > 0 else 2}
    return expected


@oracle("perceptron-steps", count=150)
def perceptron_steps(given, steps):
    samples, labels, rows = labelled(given)
    start, rate = floats(given.start), float(given.rate)
    model = Perceptron(eta0=rate, shuffle=False, tol=None, max_iter=10)
    model.fit(samples, labels, coef_init=start[None, :-1].copy(), intercept_init=start[-1:].copy())
    a, trace = start, []
    for k, y in cycle(enumerate(rows, 1)):
        if (rows @ a > 0).all():
            break
        if y @ a <= 0:
            trace.append([k, *(a := a + rate * y)])
    weights = [*model.coef_[0], *model.intercept_]
    return {
        "normalised": rows,
        "criterion": np.maximum(0, -rows @ start).sum(),
        "trace": trace,
        "weights": weights,
        "updates": len(trace),
        "boundary": equation(weights),
    }


@oracle("perceptron-batch", count=24)
def perceptron_batch(given, steps):
    *_, rows = labelled(given)
    a = start = floats(given.start)
    trace, first = [], rows @ start <= 0
    while (wrong := rows @ a <= 0).any():
        trace.append(a := a + float(given.rate) * wrong @ rows)
    return {
        "normalised": rows,
        "misclassified": Groups(np.flatnonzero(first) + 1),
        "criterion": np.maximum(0, -rows @ start).sum(),
        "gradient": Near(approx_fprime(start, lambda a: -(rows[first] @ a).sum(), 1e-3), 1e-6),
        "trace": trace,
        "weights": a,
        "updates": len(trace),
        "boundary": equation(a),
    }


@oracle("mse-classifier", count=24)
def mse_classifier(given, steps):
    samples, labels, rows = labelled(given)
    margins = floats(given.margins) if given.margins else np.ones(len(rows))
    model = LinearRegression().fit(samples, labels * margins)
    a, outputs = [*model.coef_, model.intercept_], labels * model.predict(samples)
    value = model.predict([floats(given.x)])[0]
    return {
        "normalised": rows,
        "gram": rows.T @ rows,
        "moments": margins @ rows,
        "weights": a,
        "threshold": np.roots(a)[0],
        "boundary": equation(a),
        "outputs": outputs,
        "error": ((outputs - margins) ** 2).sum(),
        "value": value,
        "decision": 1 if value > 0 else 2,
    }


def is_separable(rows):
    zeros, ones = np.zeros(rows.shape[1]), np.ones(len(rows))
    return linprog(zeros, -rows, -ones, bounds=(None, None)).success


@oracle("ho-kashyap", count=24)
def ho_kashyap(given, steps):
    *_, rows = labelled(given)
    b, rounds, verdict = floats(given.margins), [], 0
    while len(rounds) <= given.max_updates and not verdict:
        a = np.linalg.lstsq(rows, b)[0]
        e = rows @ a - b
        b = b + 2 * float(given.rate) * np.maximum(e, 0)
        rounds.append((a, e, b))
        if (rows @ a > 1e-9).all() or (e < 1e-9).all():
            verdict = 1 if is_separable(rows) else -1
    return {
        "normalised": rows,
        **dict(zip(("first_weights", "first_errors", "second_margins"), rounds[0], strict=True)),
        **dict(zip(("weights", "errors", "new_margins"), rounds[-1], strict=True)),
        "verdict": verdict,
        "boundary": equation(a),
    }


@oracle("logistic-regression", count=18)
def logistic_regression(given, steps):
    rows = np.c_[floats(given.samples), np.ones(len(given.samples))]
    start, penalty = floats(given.start), float(given.penalty)

    def loss(a, p):
        return log_loss(given.labels, p, labels=[0, 1]) + penalty / 2 * a[:-1] @ a[:-1]

    p = expit(rows @ start)
    if given.tabulated:
        p = p.round(2)
        gradient = np.mean([(q - y) * x for q, y, x in zip(p, given.labels, rows, strict=True)], 0)
    else:
        gradient = approx_fprime(start, lambda a: loss(a, expit(rows @ a)))
    return {
        "scores": rows @ start,
        "probabilities": p,
        "loss": loss(start, p),
        "gradient": Near(gradient, 1e-5),
        "weights": Near(start - float(given.rate) * gradient, 1e-5),
    }
