"""The rest of the window, while the template is edited."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtTest import QTest

from tests.gui.editing.scribe import chosen, keys, start_with
from tests.gui.musician import at_note


def test_variations_stay_right_when_the_template_gains_and_loses_notes(musician, played):
    musician.show_settings("Key and range", "Durations")
    musician.type_into(musician.control("How many"), "1")
    (take,), card, score = musician.generate(), musician.cards()[0], musician.template.score
    changed, count = take.variation.changed, len(take.melody.notes)
    musician.click_note(musician.template, 5)
    musician.click("Compare", card)
    musician.press("A")
    assert played[-1].melody is take.melody
    before = musician.state.template
    musician.click_note(musician.template, 5)
    musician.press("A")
    assert musician.state.template is before
    musician.drag(musician.template, 20, 21)
    keys(musician, "Ctrl+K Home Ins Esc")
    state = musician.state
    assert state.takes == (take,) and len(state.template.melody.notes) == count + 1
    assert card.score.marks.changed == set(changed) and score.marks.locked == {21, 22}
    assert score.marks.changed == {0, *(note + 1 for note in changed)}
    musician.press("Esc")
    musician.click_note(card, 10)
    musician.press("A")
    assert (played[-1].melody, played[-1].start) == (state.template.melody, 11)

    musician.drag(card, 0, 3)
    musician.pick_from_context_menu(card.score, at_note(card, 1), "Copy")
    musician.click_note(musician.template, 0)
    musician.press("Ctrl+V")
    assert musician.state.template.melody.pitches[:4] == take.melody.pitches[:4]
    QGuiApplication.clipboard().clear()

    musician.press("Ctrl+Shift+P")
    musician.wait()
    keys(musician, "Ctrl+A Del")
    assert musician.reads("0 notes") and len(card.score.marks.changed) == count
    keys(musician, "Space Ctrl+G")
    musician.wait()
    assert musician.document.conflict.value and not musician.window.work.playback.is_playing
    keys(musician, "Home 5 A Esc")
    assert musician.reads("1 note") and musician.reads("A4")
    musician.generate()
    assert not musician.document.problem.value


def test_an_edit_keeps_the_place_and_starts_no_job(musician):
    start_with(musician, "C4 D4 E4 G4 " * 40)
    keys(musician, "F4 End")
    musician.wait()
    bar = musician.template.area.verticalScrollBar()
    scrolled = bar.value()
    musician.press("Up")
    assert not musician.window.work.jobs.running
    musician.wait()
    assert bar.value() == scrolled > 0 and chosen(musician) == [159]
    assert musician.template.score.hasFocus()
    keys(musician, "Home Ctrl+Z")
    assert chosen(musician) == [159] and bar.value() > 0
    melody = musician.state.template.melody
    for pressed in ("Alt+V", "Down", "E", "Esc", "Esc"):
        QTest.keySequence(musician.window.windowHandle(), QKeySequence(pressed))
    assert musician.state.template.melody is melody
    shortcuts = Counter(
        (keys.toString(), action.shortcutContext() == Qt.ShortcutContext.WidgetShortcut)
        for action in musician.window.findChildren(QAction)
        for keys in action.shortcuts()
    )
    # Escape cancels a job, or else clears the selection.
    assert [keys for (keys, _), count in shortcuts.items() if count > 1] == ["Esc"]
