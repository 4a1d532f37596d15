"""The tunes and the families that lie nearest to the current tune."""

from collections.abc import Iterator

from PySide6.QtCore import QLocale, QSignalBlocker, QTimer
from PySide6.QtWidgets import QApplication

from ....core.classification.families.tune import MOST_NOTES
from ....core.classification.families.verdict import BY_CHANCE, Known, Verdict
from ....core.messages import message
from ....core.progress import Progress
from ...names import tune_title
from ...sentences import say
from ...state import Take, Tune
from ...widgets.controls import STRETCH, column, holding, label, link_button, row, text_button
from ...widgets.disclosure import Disclosure
from ...widgets.elided import ElidedLabel
from ...widgets.notice import Notice
from ...workspace import Workspace
from ..collection import CollectionChooser
from ..section import Section
from ..skipped import SkippedNotice
from .comparison import Comparison
from .methods import MethodChooser
from .ranks import Ranks
from .searcher import Answer, Searcher

LOOK_AT_INDEX = 3000  # ms between looks
_LOOKS_A_SEARCH = 10  # while the index keeps growing


class FamilyTab(Section[Answer]):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work, "")
        self._job_text = self.tr("Looking for related tunes…")
        self.answer: Answer | None = None
        self.comparison: Comparison | None = None
        self._tune: Tune | None = None
        self.collection = CollectionChooser(
            "families", self.tr("The library"), self._change_collection
        )
        self._searcher = Searcher(self.collection.path)
        self._methods = MethodChooser(self._change_method)
        self._advanced = Disclosure(self.tr("Method"), lambda: self._methods)
        self.controls.setLayout(column(self.collection, self._advanced, spacing=4))
        self._lay_out()
        self._index_stamp, self._growth = self._searcher.library.stamp(), 0
        looking = QTimer(self, interval=LOOK_AT_INDEX)
        looking.timeout.connect(self._follow_index)
        looking.start()

    def classify(self, tune: Tune, progress: Progress) -> Iterator[Answer]:
        template = tune.template.melody if isinstance(tune, Take) else None
        return self._searcher.answers(tune.melody, template, self._methods.method, progress)

    def show_verdict(self, tune: Tune, answer: Answer) -> None:
        verdict, chosen = answer.verdict, self._chosen if tune is self._tune else None
        # The first row is no choice of the user's, and gives way to a better match.
        keeps = chosen is not None and (self.tunes.row > 0 or self._is_comparing)
        if not self.answer or verdict.skipped is not self.answer.verdict.skipped:
            self._skipped.show_skipped(verdict.skipped)
        self.answer, self._tune = answer, tune
        remark = say(verdict.remark) if verdict.remark else ""
        self._warning.tell(remark if verdict.is_warning else "")
        self._remark.setText(remark)
        self._remark.setVisible(bool(remark) and not verdict.is_warning)
        self._family.setText(verdict.family or "")
        self._families_part.setVisible(bool(verdict.families))
        self.families.headerItem().setText(
            1, self.tr("Score") if answer.method else self.tr("Vote")
        )
        families = verdict.families.items()
        self.families.show_rows([(name, self._figure(value)) for name, value in families])
        self._show_tunes(verdict, chosen if keeps else None)
        self._tell_scope(verdict, len(tune.melody.notes))
        self._follow_choice()

    @property
    def _chosen(self) -> Known | None:
        matches = self.answer.verdict.matches if self.answer else ()
        return matches[self.tunes.row].known if 0 <= self.tunes.row < len(matches) else None

    @property
    def _is_comparing(self) -> bool:
        return self.comparison is not None and self.comparison.isVisible()

    def _lay_out(self) -> None:
        self._skipped, self._warning = SkippedNotice(), Notice("alarm")
        self._remark, self._scope = label(wrap=True), label(role="quiet", wrap=True)
        self._family = ElidedLabel("title")
        self.families = Ranks(self.tr("Nearest families"), (self.tr("Family"), ""), 4)
        self.families.currentItemChanged.connect(self._choose_family)
        self._families_part = holding(column(self._family, self.families))
        self.tunes = Ranks(self.tr("Nearest tunes"), (self.tr("Tune"), self.tr("From"), ""), 8)
        self.tunes.currentItemChanged.connect(self._follow_choice)
        self.tunes.itemActivated.connect(self._compare)
        tip = self.tr("See and hear the chosen tune beside this one, with their shared patterns")
        self._button = text_button("compare", self.tr("Compare…"), tip, self._compare)
        heading = row(label(self.tr("Nearest tunes"), "heading"), STRETCH, self._button)
        name = self.tr("Index the library")
        self._index = link_button(name, name, self._start_indexing)
        self.body.setLayout(
            column(
                *(self._skipped, self._warning, self._remark, self._families_part),
                column(heading, self.tunes, spacing=4),
                column(self._scope, row(self._index, STRETCH), spacing=0),
            )
        )
        self.body.hide()

    def _show_tunes(self, verdict: Verdict, kept: Known | None) -> None:
        assert self.answer
        self.tunes.headerItem().setText(
            2, self.tr("Score") if self.answer.method else self.tr("Alike")
        )
        places = [(match.known.path, match.known.number) for match in verdict.matches]
        place = kept and (kept.path, kept.number)
        with QSignalBlocker(self.tunes):
            self.tunes.show_rows(
                [
                    (k.title, k.collection.name if k.collection else k.family, self._figure(value))
                    for k, value in verdict.matches
                ]
            )
            self.tunes.choose(places.index(place) if place in places else 0)
        self._button.setEnabled(bool(verdict.matches))

    def _figure(self, value: float) -> str:
        assert self.answer
        if self.answer.method:
            return QLocale().toString(round(value))
        return self.tr("{percent}%").format(percent=max(0, round(100 * value)))

    def _tell_scope(self, verdict: Verdict, note_count: int) -> None:
        assert self.answer
        count = QLocale().toString(verdict.searched)
        sentences = [self.tr("Tunes searched: {count}.").format(count=count)]
        if not self.answer.method:
            chance = self.tr("Unrelated tunes can be {share} alike.")
            sentences.append(chance.format(share=self._figure(BY_CHANCE)))
        if verdict.families and not self.answer.method:
            sentences.append(self.tr("The order also weighs the neighbours that tunes share."))
        if note_count > MOST_NOTES:
            sentences.append(say(message("family-opening", limit=MOST_NOTES)))
        if verdict.is_partial:
            sentences.append(self.tr("The rest of the library joins them as it is indexed."))
        self._scope.setText(" ".join(sentences))
        self._index.setVisible(verdict.is_partial)

    def _choose_family(self) -> None:
        """Goes to its nearest tune."""
        if self.answer and self.families.row >= 0:
            verdict = self.answer.verdict
            family = list(verdict.families)[self.families.row]
            listed = [match.known.family for match in verdict.matches]
            self.tunes.choose(listed.index(family))

    def _compare(self) -> None:
        if self.comparison is None:
            self.comparison = Comparison(self.work, self._step, self)
        self.comparison.show()
        self.comparison.raise_()
        self.comparison.activateWindow()
        self._follow_choice()

    def _step(self, rows: int) -> None:
        self.tunes.choose(self.tunes.row + rows)

    def _follow_choice(self) -> None:
        if self.comparison and self._is_comparing and self.answer and self._tune and self._chosen:
            title = tune_title(self.work.document.state.value, self._tune)
            self.comparison.compare(title, self._tune.melody, self.answer, self.tunes.row)

    def _start_indexing(self) -> None:
        if not (indexer := self.work.library.indexer).job:
            indexer.refresh()

    def _follow_index(self) -> None:
        """Search again once the index has stopped growing, and now and then until it has."""
        if self._searcher.labels or not self.isVisible() or self._is_comparing:
            return
        stamp = self._searcher.library.stamp()
        is_growing, self._index_stamp = stamp != self._index_stamp, stamp
        self._growth += is_growing
        if self._growth >= (_LOOKS_A_SEARCH if is_growing else 1):
            self._growth, focus, was_enabled = 0, QApplication.focusWidget(), self.body.isEnabled()
            self.refresh()
            self.body.setEnabled(was_enabled)  # the answer that it shows still holds
            if focus:
                focus.setFocus()

    def _change_collection(self) -> None:
        self._searcher = Searcher(self.collection.path)
        self.refresh()

    def _change_method(self) -> None:
        self._advanced.summarise(self._methods.summary)
        self.refresh()
