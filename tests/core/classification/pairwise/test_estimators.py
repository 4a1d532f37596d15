import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.datasets import make_blobs
from sklearn.multiclass import OneVsOneClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from doinu.core.classification.pairwise.catalogue import BASE_CLASSIFIERS, pairwise
from doinu.core.classification.pairwise.estimators import (
    DYNOVO,
    OVO,
    PSEUDOVO,
    Galar,
    OVOBestSingle,
    OVOStatic,
)
from doinu.core.classification.pairwise.names import BASES, METHODS


class Centroids(ClassifierMixin, BaseEstimator):
    """Nearest mean in some columns: cheap, and right or wrong where a test wants."""

    def __init__(self, first=0, stop=None):
        self.first, self.stop = first, stop

    def fit(self, X, y):
        self.means_ = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
        return self

    def predict(self, X):
        return ((X[:, None] - self.means_) ** 2)[..., self.first : self.stop].sum(axis=2).argmin(1)


BY_X, BY_Y = Centroids(0, 1), Centroids(1, 2)
CHOOSERS = (OVOBestSingle, OVOStatic, Galar, DYNOVO, PSEUDOVO)


def blobs(*centres, each=30):
    return make_blobs([each] * len(centres), centers=centres, cluster_std=0.3, random_state=0)


@parametrize_with_checks([OVO(Centroids()), *(m([Centroids(), BY_X], cv=2) for m in CHOOSERS)])
def test_the_methods_keep_scikit_learns_contract(estimator, check):
    check(estimator)


def test_plain_ovo_votes_as_scikit_learns_does():
    X, y = make_blobs(200, centers=5, cluster_std=3, random_state=1)
    base = BASE_CLASSIFIERS["nb"]()
    ours, theirs = OVO(base).fit(X, y), OneVsOneClassifier(base).fit(X, y)
    votes = theirs.decision_function(X).round()
    assert (votes[np.arange(len(X)), ours.predict(X)] == votes.max(axis=1)).all()


def test_best_single_chooses_on_rows_that_the_classifier_has_not_seen():
    random = np.random.default_rng(0)
    y = np.arange(300) % 2
    X = random.normal(size=(300, 2)) + y[:, None]
    assert OVOBestSingle([KNeighborsClassifier(1), Centroids()]).fit(X, y).base_ == 1


def test_static_selection_gives_each_pair_its_own_classifier():
    X, y = blobs((0, 0), (5, 0), (0, 5))
    method = OVOStatic([BY_X, BY_Y]).fit(X, y)
    assert list(method.bases_[:2]) == [0, 1]
    assert method.score(X, y) == 1 > OVOBestSingle([BY_X, BY_Y]).fit(X, y).score(X, y)


@pytest.mark.parametrize("method", [DYNOVO, PSEUDOVO])
def test_dynamic_selection_takes_the_classifier_that_is_right_nearby(method):
    X, blob = blobs((0, 9), (10, 11), (6, 0), (4, 20))
    X, y = np.r_[X, X[blob < 2] + 0.01], np.r_[blob, blob[blob < 2]] % 2
    fitted = method([BY_X, BY_Y], n_neighbors=3).fit(X, y)
    assert list(fitted.plan(np.array([[6.0, 0], [4, 20]])).bases[:, 0]) == [1, 1]
    X[:, 1] = np.where(abs(X[:, 1] - 10) < 3, 20 - X[:, 1], X[:, 1])  # now y misleads in the middle
    fitted = method([BY_X, BY_Y], n_neighbors=3).fit(X, y)
    assert list(fitted.plan(np.array([[0.0, 11], [6, 0]])).bases[:, 0]) == [0, 1]
    assert fitted.score(X, y) == 1 > OVOStatic([BY_X, BY_Y]).fit(X, y).score(X, y)


@pytest.mark.parametrize("method", [Galar, PSEUDOVO])
def test_only_the_classes_nearby_take_part(method):
    X, y = blobs((0, 0), (1, 0), (20, 0), (40, 0))
    fitted = method([BY_X]).fit(X, y)
    rows = [[0.5, 0], [40, 0]]
    assert list(fitted.count_subproblems(rows)) == [1, 0]
    assert (fitted.predict_proba(rows) > 0).tolist() == [[1, 1, 0, 0], [0, 0, 0, 1]]
    assert list(DYNOVO([BY_X]).fit(X, y).count_subproblems(rows)) == [6, 6]


@pytest.mark.parametrize("name", METHODS)
def test_every_method_copes_with_a_class_of_one(name):
    X, y = blobs((0, 0), (5, 5), each=8)
    X, y = np.r_[X, [[9, -9]]], np.array(["a", "b", "c"])[np.r_[y, 2]]
    method = pairwise(name, "nb").fit(X, y)
    assert list(method.predict([[0, 0], [5, 5]])) == ["a", "b"]


@pytest.mark.parametrize("name", BASES)
def test_every_base_classifier_learns_whatever_the_scale(name):
    X, y = blobs((0, 0), (5, 0), (0, 5))
    X = np.c_[X * [1e-6, 1e6], np.ones(len(X))]
    assert BASE_CLASSIFIERS[name]().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.85


@pytest.mark.parametrize("name", ["j48", "jrip"])
def test_trees_and_rules_are_pruned_of_noise(name):
    random = np.random.default_rng(0)
    X = random.random((600, 3))
    truth = (X[:, 0] > 0.5) & (X[:, 1] < 0.6)
    noisy = truth ^ (random.random(600) < 0.08)
    assert BASE_CLASSIFIERS[name]().fit(X, noisy).score(X, truth) > 0.96


@pytest.mark.parametrize("options", [{"cv": 1}, {"n_neighbors": 0}, {"estimators": []}])
def test_a_senseless_parameter_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        PSEUDOVO([BY_X]).set_params(**options).fit(*blobs((0, 0), (5, 5)))
