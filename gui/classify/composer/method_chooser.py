"""Chooses the features and the classifier. Each launch starts with the one that is ready."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFormLayout, QWidget

from ....core.classification.composers.method import TRAITS, Method
from ....core.classification.pairwise.names import BASES, METHODS
from ...widgets.choice import Choice
from ...widgets.controls import holding, label
from ...widgets.disclosure import Disclosure


class MethodChooser(Disclosure):
    def __init__(self, title: str, on_change: Callable[[], object]) -> None:
        super().__init__(title, lambda: self._fields)
        self._on_change = on_change
        self._form = QFormLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self._fields: QWidget = holding(self._form)
        self._fields.setParent(self)
        self._fields.hide()
        features = {
            TRAITS: self.tr("Everything (best)"),
            "matrix": self.tr("Interval matrix"),
            "global": self.tr("12 global features"),
        }
        self._features = self._choice(self.tr("Listen for"), features)
        pairwise = {"": self.tr("All at once"), **METHODS}
        self._pairwise = self._choice(self.tr("By pairs"), pairwise)
        self._classifier = self._choice(self.tr("Classifier"), BASES)
        self._read()

    def _choice(self, name: str, options: Mapping[str, str]) -> Choice[str]:
        def change(_: str) -> None:
            self._read()
            self._on_change()

        choice = Choice(name, options, change)
        self._form.addRow(label(name, "quiet"), choice)
        return choice

    def _read(self) -> None:
        self.method = method = Method(
            self._features.value, self._classifier.value, self._pairwise.value or None
        )
        is_thesis = method.features != TRAITS
        self._form.setRowVisible(self._pairwise, is_thesis)
        self._form.setRowVisible(self._classifier, method.takes_classifier)
        told = {
            self._features: is_thesis,
            self._pairwise: is_thesis and method.pairwise,
            self._classifier: method.takes_classifier,
        }
        self.summarise(*(choice.currentText() for choice, matters in told.items() if matters))
