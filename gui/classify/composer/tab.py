"""Names the likeliest composers of the current tune, and says why and how far to trust that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from ....core.classification.composers.evidence import SHOWN
from ....core.classification.composers.examples import read_examples
from ....core.classification.composers.judge import Judge, Verdict
from ....core.classification.composers.knowledge import Knowledge, learn, shipped_knowledge
from ....core.classification.composers.method import Method
from ....core.classification.composers.trial import Trial
from ....core.formats.folders import Skipped
from ....core.messages import message
from ....core.progress import Progress
from ...sentences import say
from ...state import Tune
from ...user_folders import cache_folder
from ...widgets.controls import STRETCH, column, holding, label, link_button, row, rule
from ...widgets.elided import ElidedLabel
from ...workspace import Workspace
from ..collection import CollectionChooser
from ..odds import Odds
from ..section import Section
from ..skipped import SkippedNotice
from .confusion import ConfusionDialog
from .method_chooser import MethodChooser
from .subject import music_of


class Answer(NamedTuple):
    verdict: Verdict
    trial: Trial
    skipped: Sequence[Skipped]


@dataclass
class _Teacher:
    """A collection, and what has been learned from it so far. None is the shipped one."""

    labels: Path | None
    knowledge: Knowledge | None = None
    skipped: Sequence[Skipped] = ()
    judges: dict[Method, Judge] = field(default_factory=dict)

    def judge(self, method: Method, progress: Progress) -> Judge:
        if self.labels and not self.knowledge:
            examples = read_examples(self.labels, cache_folder("composers"), progress)
            self.skipped = examples.skipped
            self.knowledge = learn(examples, cache_folder("composers"), progress)
        if method not in self.judges:
            self.judges[method] = Judge(self.knowledge or shipped_knowledge(), method, progress)
        return self.judges[method]


class ComposerTab(Section[Answer]):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work, QCoreApplication.translate("ComposerTab", "Studying the composers…"))
        self.answer: Answer | None = None
        self.collection = CollectionChooser(
            "composers", self.tr("Eleven classical composers"), self._change_collection
        )
        self._teacher = _Teacher(self.collection.path)
        self._methods = MethodChooser(self.tr("Method"), self.refresh)
        self.controls.setLayout(column(self.collection, self._methods, spacing=4))
        self._skipped = SkippedNotice()
        self._name = ElidedLabel("title")
        self._subject, self._doubt = label(role="quiet", wrap=True), label(wrap=True)
        self._odds = Odds()
        self._evidence = [label(wrap=True) for _ in range(SHOWN)]
        self._leanings = label(role="quiet", wrap=True)
        why = label(self.tr("Why"), "heading")
        self._why = holding(column(rule(), why, *self._evidence, self._leanings))
        self._measured = label(wrap=True)
        self.body.setLayout(
            column(
                self._skipped,
                column(self._name, self._subject, spacing=0),
                *(self._doubt, self._odds, self._why, rule()),
                self._trust(),
            )
        )
        self.body.hide()

    def lesson(self) -> Callable[[Progress], Judge] | None:
        method = self._methods.method
        return None if method in self._teacher.judges else partial(self._teacher.judge, method)

    def classify(self, tune: Tune, progress: Progress) -> Iterator[Answer]:
        teacher = self._teacher
        judge = teacher.judge(self._methods.method, progress)
        yield Answer(judge.verdict(music_of(tune)), judge.trial, teacher.skipped)

    def show_verdict(self, tune: Tune, answer: Answer) -> None:
        if not self.answer or answer.skipped is not self.answer.skipped:
            self._skipped.show_skipped(answer.skipped)
        self.answer, verdict = answer, answer.verdict
        self._name.setText(self._headline(verdict))
        self._subject.setText(say(verdict.subject))
        self._doubt.setText(say(verdict.doubt) if verdict.doubt else "")
        self._doubt.setVisible(bool(verdict.doubt))
        self._odds.show_odds(verdict.probabilities)
        self._odds.setVisible(not verdict.doubt)
        for line, reason in zip_longest(self._evidence, verdict.evidence):
            line.setText(say(reason) if reason else "")
            line.setVisible(bool(reason))
        self._leanings.setText("\n".join(map(say, verdict.suggestions)))
        self._leanings.setVisible(bool(verdict.leanings))
        self._why.setVisible(bool(verdict.evidence or verdict.leanings))
        self._measured.setText(" ".join(map(say, answer.trial.remarks)))

    def _headline(self, verdict: Verdict) -> str:
        if verdict.composer is None:
            return say(message("composers-unknown"))
        is_likely = verdict.probabilities[verdict.composer] >= 0.5
        return ("{name}" if is_likely else self.tr("Perhaps {name}")).format(name=verdict.composer)

    def _trust(self) -> QWidget:
        heading = label(self.tr("How far to trust it"), "heading")
        name = self.tr("Confusion matrix…")
        matrix = link_button(name, name, self._show_confusion)
        return holding(column(heading, self._measured, row(matrix, STRETCH)))

    def _change_collection(self) -> None:
        self._teacher = _Teacher(self.collection.path)
        self.refresh()

    def _show_confusion(self) -> None:
        if self.answer:
            ConfusionDialog(self.answer.trial, self).open()
