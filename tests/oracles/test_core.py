"""The five core solvers against scikit-learn, scipy and the definitions."""

import numpy as np
import pytest
from scipy.linalg import eigh
from sklearn import metrics
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Perceptron
from sklearn.naive_bayes import BernoulliNB

from tests.support import assert_close, assert_parallel, floats, solved, variants

COUNT = 500


def test_posteriors_match_naive_bayes():
    for given, steps in variants("bayes-posterior", COUNT):
        classes, seen = len(given.priors), np.ones((1, given.repeats))
        model = BernoulliNB(class_prior=floats(given.priors))
        model.fit(np.repeat(seen, classes, axis=0), range(1, classes + 1))
        model.feature_log_prob_ = np.log(floats(given.likelihoods))[:, None] * seen
        assert_close(steps["posteriors"], model.predict_proba(seen)[0])
        assert_close(steps["evidence"], np.exp(model.predict_joint_log_proba(seen)).sum())
        assert steps["decision"] == model.predict(seen)[0]
        assert_close(steps["error"], 1 - model.predict_proba(seen).max())


def test_fisher_matches_linear_discriminant_analysis():
    for given, steps in variants("fisher-direction", COUNT):
        a, b = floats(given.class1), floats(given.class2)
        samples, labels = np.vstack([a, b]), [1] * len(a) + [2] * len(b)
        assert_parallel(steps["w"], LinearDiscriminantAnalysis().fit(samples, labels).coef_[0])
        sw = np.cov(a.T, bias=True) * len(a) + np.cov(b.T, bias=True) * len(b)
        assert_close(steps["sw"], sw)
        gap = a.mean(0) - b.mean(0)
        assert_close(steps["criterion"], eigh(np.outer(gap, gap), sw)[0][-1])
        if given.x:
            midpoint_rule = LinearDiscriminantAnalysis(priors=[0.5, 0.5]).fit(samples, labels)
            assert steps["decision"] == midpoint_rule.predict([floats(given.x)])[0]


def test_perceptron_matches_scikit_learn():
    for given, steps in variants("perceptron-steps", COUNT):
        samples = np.vstack([floats(given.class1), floats(given.class2)])
        labels = np.array([1] * len(given.class1) + [-1] * len(given.class2))
        start = floats(given.start)
        model = Perceptron(eta0=float(given.rate), shuffle=False, tol=None, max_iter=10)
        model.fit(
            samples, labels, coef_init=start[None, :-1].copy(), intercept_init=start[-1:].copy()
        )
        assert_close(steps["weights"], [*model.coef_[0], *model.intercept_])
        weights, updates = start.copy(), 0
        for sample, label in list(zip(samples, labels, strict=True)) * 10:
            if label * (weights[:-1] @ sample + weights[-1]) <= 0:
                weights, updates = (
                    weights + float(given.rate) * label * np.append(sample, 1),
                    updates + 1,
                )
        assert steps["updates"] == updates


def test_confusion_matches_scikit_learn():
    for given, steps in variants("confusion-matrix", COUNT):
        pair = [np.array(labels) == given.positive for labels in (given.truth, given.predicted)]
        assert steps["matrix"] == metrics.confusion_matrix(*pair, labels=[True, False]).tolist()
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(*pair, average=None)
        assert_close(
            [steps[name] for name in ("accuracy", "precision", "recall", "specificity", "f1")],
            [metrics.accuracy_score(*pair), precision[1], recall[1], recall[0], f1[1]],
        )


def test_pca_matches_scikit_learn():
    for given, steps in variants("pca-threshold", COUNT):
        cov = floats(given.cov) if given.cov else np.diag(floats(given.eigenvalues))
        half = np.linalg.cholesky(cov).T * np.sqrt(len(cov) - 0.5)
        samples = np.vstack([half, -half])  # their sample covariance is `cov`
        model = PCA().fit(samples)
        assert_close(steps["spectrum"], model.explained_variance_)
        assert_close(steps["ratios"], model.explained_variance_ratio_)
        kept = PCA(float(given.threshold), svd_solver="full").fit(samples)
        assert steps["k"] == kept.n_components_
        assert_close(steps["lost"], 1 - kept.explained_variance_ratio_.sum())


@pytest.mark.parametrize("dimension", [1, 3, 5])
def test_fisher_in_any_dimension(dimension):
    a, b = np.random.default_rng(dimension).integers(-9, 9, (2, 12, dimension))
    model = LinearDiscriminantAnalysis().fit(np.vstack([a, b]), [1] * 12 + [2] * 12)
    assert_parallel(
        solved("fisher-direction", class1=a.tolist(), class2=b.tolist())["w"], model.coef_[0]
    )
