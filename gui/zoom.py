"""How large every score is drawn. The choice is remembered."""

from PySide6.QtCore import QSettings

from .watched import Watched

LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


class Zoom(Watched[float]):
    def __init__(self) -> None:
        stored = QSettings().value("zoom")
        super().__init__(next((level for level in LEVELS if str(level) == stored), 1.0))

    def set(self, value: float) -> None:
        QSettings().setValue("zoom", str(value))
        super().set(value)

    def step(self, steps: int) -> None:
        self.set(LEVELS[min(max(LEVELS.index(self.value) + steps, 0), len(LEVELS) - 1)])
