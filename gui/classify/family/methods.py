"""Chooses between alignment and the thesis's covering, and the covering's viewpoints."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ....core.classification.families.method import SETS, THESIS_BEST, Covering, viewpoints_in
from ....core.classification.families.tune import VIEWPOINTS
from ....core.messages import DoinuError
from ...sentences import say
from ...widgets.choice import Choice
from ...widgets.controls import column, holding, label
from ...widgets.notice import Notice

# The rows of the thesis's tables.
_OFFERED = (
    " & ".join(THESIS_BEST),
    "intref",
    "intref+c3i(level)+phrpos",
    "intref+c3i(level)",
    "intref & int+ioi",
    "intref+c3i(level)+phrpos & int+ioi",
    "intref+c3i(level) & int+ioi",
    *SETS,
)


class MethodChooser(QWidget):
    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.method: Covering | None = None
        self._on_change = on_change
        kinds = {False: self.tr("Alignment"), True: self.tr("Pattern covering, as in the thesis")}
        self._covers = Choice(self.tr("Method of comparing"), kinds, self._change)
        self._viewpoints = QComboBox(editable=True)
        self._viewpoints.setAccessibleName(self.tr("Viewpoints of the covering"))
        self._viewpoints.addItems(_OFFERED)
        self._viewpoints.setCompleter(None)  # type: ignore[arg-type]
        self._viewpoints.activated.connect(self._change)
        for box in (self._covers, self._viewpoints):
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._collinear = QCheckBox(self.tr("Patterns keep their order"))
        self._collinear.setToolTip(self.tr("Collinearity"))
        self._collinear.setChecked(True)
        self._collinear.toggled.connect(self._change)
        self._problem = Notice("alarm")
        hint = self.tr("Or type viewpoints, linked by + and merged by &, and press Enter: {names}")
        names = label(hint.format(names=", ".join(VIEWPOINTS)), "quiet", wrap=True)
        self._details = holding(column(self._viewpoints, self._problem, names, self._collinear))
        self._details.hide()
        self.setLayout(column(self._covers, self._details))

    @property
    def summary(self) -> str:
        return self.tr("Pattern covering") if self.method else ""

    def _change(self, _: object) -> None:
        self._details.setVisible(self._covers.value)
        self._problem.tell()
        try:
            self.method = self._covering() if self._covers.value else None
        except DoinuError as error:
            self._problem.tell(say(error.message))
        else:
            self._on_change()

    def _covering(self) -> Covering:
        return Covering(viewpoints_in(self._viewpoints.currentText()), self._collinear.isChecked())
