"""scikit-learn's classifiers, set up to act as Weka's do by default."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from scipy.special import betaincinv
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from .classifier import Classifier, Floats, Ints, Ranges
from .rules import RuleList

_CONFIDENCE = 0.25  # C4.5's, for the upper limit of a leaf's error rate
_BINS = 5


class LinearMachine(Classifier):
    """SMO: a linear support vector machine. As in Weka, it is always certain."""

    def _learn(self, rows: Floats, labels: Ints) -> None:
        self.ranges_ = Ranges(rows)
        self.machine_ = SVC(kernel="linear").fit(self.ranges_.scaled(rows), labels)

    def _support(self, rows: Floats) -> Floats:
        answers: Ints = self.machine_.predict(self.ranges_.scaled(rows))
        return np.eye(len(self.classes_))[answers]

    def _decide(self, rows: Floats) -> Ints:
        """One product with the weights, where `predict` makes one for each support vector."""
        margins = self.ranges_.scaled(rows) @ self.machine_.coef_[0] + self.machine_.intercept_
        return np.asarray(margins >= 0, np.intp)


class PrunedTree(Classifier):
    """J48: an entropy tree, cut back wherever C4.5 expects a leaf to err no more."""

    def _learn(self, rows: Floats, labels: Ints) -> None:
        self.ranges_ = Ranges(rows)  # the tree works in single precision
        self.grown_ = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, random_state=0
        ).fit(self.ranges_.scaled(rows), labels)
        tree = self.grown_.tree_
        self.shares_: Floats = tree.value[:, 0].copy()
        sizes, children = tree.n_node_samples, np.c_[tree.children_left, tree.children_right]
        right = np.rint(sizes * self.shares_.max(axis=1))
        errors = sizes * betaincinv(sizes - right + 1, right, 1 - _CONFIDENCE)
        forks = np.flatnonzero(tree.children_left >= 0)  # parents come before their children
        is_cut = np.zeros(len(sizes), bool)
        for fork in forks[::-1]:
            below = errors[children[fork]].sum()
            is_cut[fork], errors[fork] = errors[fork] <= below + 0.1, min(errors[fork], below)
        for fork in forks:
            if is_cut[fork]:
                is_cut[children[fork]], self.shares_[children[fork]] = True, self.shares_[fork]

    def _support(self, rows: Floats) -> Floats:
        leaves: Ints = self.grown_.apply(self.ranges_.scaled(rows).clip(0, 1))
        return self.shares_[leaves]


class NaiveBayes(Classifier):
    """Normal densities, never narrower than a sixth of the mean step between a column's values."""

    def _learn(self, rows: Floats, labels: Ints) -> None:
        self.ranges_ = Ranges(rows)
        self.bayes_ = GaussianNB().fit(self.ranges_.scaled(rows), labels)
        steps = np.count_nonzero(np.diff(np.sort(rows, axis=0), axis=0), axis=0)
        self.bayes_.var_ = np.maximum(self.bayes_.var_, (6.0 * steps.clip(1)) ** -2)

    def _support(self, rows: Floats) -> Floats:
        return np.asarray(self.bayes_.predict_proba(self.ranges_.scaled(rows)))


class BayesianNetwork(Classifier):
    """Weka's default network: binned attributes, each with the class as its only parent."""

    def _learn(self, rows: Floats, labels: Ints) -> None:
        ordered = np.sort(rows, axis=0)
        edges = ordered[np.arange(1, _BINS) * len(rows) // _BINS]
        # The highest value stays apart from the rest even where it is the commonest.
        self.edges_ = np.minimum(edges, np.nextafter(ordered[-1], -np.inf))
        # With as many bins in every column this is CategoricalNB, without its loop over them.
        self.bayes_ = MultinomialNB(alpha=0.5).fit(self._binned(rows), labels)

    def _support(self, rows: Floats) -> Floats:
        return np.asarray(self.bayes_.predict_proba(self._binned(rows)))

    def _binned(self, rows: Floats) -> Floats:
        bins = (rows > self.edges_[:, None]).sum(axis=0)
        return np.asarray(np.eye(_BINS).take(bins, axis=0).reshape(len(rows), -1))


class Perceptron(Classifier):
    """One layer of sigmoids, half as many as there are attributes and classes."""

    def _learn(self, rows: Floats, labels: Ints) -> None:
        self.ranges_ = Ranges(rows)
        units = max(2, (rows.shape[1] + len(self.classes_)) // 2)
        self.network_ = MLPClassifier(
            (units,), activation="logistic", solver="lbfgs", max_iter=100, random_state=0
        )
        with warnings.catch_warnings():  # Weka too stops after a set number of passes
            warnings.simplefilter("ignore", ConvergenceWarning)
            self.network_.fit(2 * self.ranges_.scaled(rows) - 1, labels)

    def _support(self, rows: Floats) -> Floats:
        shares = self.network_.predict_proba(2 * self.ranges_.scaled(rows) - 1)
        return np.asarray(shares[:, : len(self.classes_)])  # it gives two for a lone class


BASE_CLASSIFIERS: Mapping[str, Callable[[], Any]] = {
    "smo": LinearMachine,
    "j48": PrunedTree,
    "jrip": RuleList,
    "nb": NaiveBayes,
    "bnet": BayesianNetwork,
    "rf": partial(RandomForestClassifier, criterion="entropy", max_features="log2", random_state=0),
    "mlp": Perceptron,
}
