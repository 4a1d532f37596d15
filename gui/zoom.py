"""How large every score is drawn. The choice is remembered."""

from PySide6.QtCore import QSettings

from .watched import Watched

# The score rounds its staff space to whole pixels, and has eight at a zoom of 1.
LEVELS = tuple(pixels / 8 for pixels in (4, 5, 6, 7, 8, 9, 10, 12, 14, 16))
NORMAL = 7 / 8  # about the size of a printed part


class Zoom(Watched[float]):
    def __init__(self) -> None:
        stored = QSettings().value("zoom")
        super().__init__(next((level for level in LEVELS if str(level) == stored), NORMAL))

    def set(self, value: float) -> None:
        QSettings().setValue("zoom", str(value))
        super().set(value)

    def step(self, steps: int) -> None:
        self.set(LEVELS[min(max(LEVELS.index(self.value) + steps, 0), len(LEVELS) - 1)])
