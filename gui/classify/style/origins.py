"""The likely origin and tune type, with how often such guesses are right."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy, QWidget

from ....core.classification.origins.model import FEWEST_NOTES, Guess
from ....core.messages import message
from ...sentences import say
from ...widgets.controls import column, holding, label, link_button, scroll_area_around
from ..odds import Odds

SHOWN = 3  # classes


class Origins(QWidget):
    def __init__(self) -> None:
        super().__init__()
        headings = {"origin": self.tr("Likely origin"), "type": self.tr("Likely tune type")}
        self._parts = {question: (Odds(), label(role="small", wrap=True)) for question in headings}
        parts = (
            column(label(heading, "heading"), *self._parts[question], spacing=4)
            for question, heading in headings.items()
        )
        caveat = label(say(message("origins-caveat")), "small", wrap=True)
        self._guesses = holding(column(*parts, caveat))
        too_short = say(message("origins-too-short", least=FEWEST_NOTES))
        self._too_short = label(too_short, "quiet", wrap=True)
        self.setLayout(column(self._guesses, self._too_short))
        # For the top of the tab, since the rest lies out of sight in a small window.
        self.summary = link_button("", self.tr("Show the likely origin and type"), self._come)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_guesses(self, guesses: Sequence[Guess]) -> None:
        self._guesses.setVisible(bool(guesses))
        self._too_short.setVisible(not guesses)
        self.summary.setVisible(bool(guesses))
        firsts = (say(guess.name_of(next(iter(guess.probabilities)))) for guess in guesses)
        self.summary.setText(self.tr("Most like: {names}…").format(names=" · ".join(firsts)))
        for guess in guesses:
            odds, measured = self._parts[guess.question]
            likeliest = list(guess.probabilities.items())[:SHOWN]
            odds.show_odds({say(guess.name_of(code)): share for code, share in likeliest})
            measured.setText(say(guess.measured))

    def _come(self) -> None:
        if area := scroll_area_around(self):
            area.ensureWidgetVisible(self, 0, 12)
