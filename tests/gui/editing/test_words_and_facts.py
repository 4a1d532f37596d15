"""Typing words, and the dialogs for a tune's facts and for transposing."""

from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from doinu.core.music.meter import Meter
from doinu.gui.widgets.link_label import LinkLabel
from tests.gui.editing.scribe import keys, start_with, written
from tests.gui.musician import LEFT


def verse(musician, number=0):
    def shown(note):
        sung = note.lyrics[number] if number < len(note.lyrics) else None
        return sung.text + "-" * sung.hyphen + "_" * sung.extender if sung else "."

    return "|".join(map(shown, musician.state.template.melody.notes))


def test_words_are_typed_composed_and_pasted_under_the_notes(musician):
    start_with(musician, "C4 D4 r E4 F4 G4 A4 B4")
    musician.press("L")
    field = musician.control("Syllable of verse 1")
    keys(musician, "A - N Space D A _ _")
    composed = QInputMethodEvent()
    composed.setCommitString("ñé")
    QApplication.sendEvent(field, composed)
    assert verse(musician).lower() == "a-|n|da_|.|ñé|.|."
    keys(musician, "Shift+Space Shift+Space Shift+Space O Ctrl+Space I")
    assert verse(musician).lower() == "a-|o i|da_|.|ñé|.|."
    keys(musician, "Ctrl+Z Left Left Space")
    assert verse(musician).lower() == "a-|n|da_|.|ñé|.|."
    QGuiApplication.clipboard().setText(" Glo - ri-a\nin ex-cel-sis De-o")
    keys(musician, "Shift+Space Return Ctrl+V")
    assert verse(musician, 1) == "Glo-|ri-|a|in|ex-|cel-|sis"
    assert musician.reads("The notes ran out before “De-o”")
    assert not musician.window.work.playback.is_playing
    keys(musician, "Esc")
    assert musician.template.score.hasFocus() and not field.isVisible()


def test_a_click_on_the_facts_corrects_what_was_guessed(launch, tmp_path):
    path = tmp_path / "bare.abc"
    path.write_text("X:1\nL:1/8\nK:none\nD2 EF GA B2 A2 G2 F2 E2 D4 D2 EF GA B2 A2 G2 E2 D4\n")
    musician = launch(path)
    assert musician.reads("(guessed)") and musician.state.template.warnings
    pitches = musician.state.template.melody.pitches
    QTest.mouseClick(musician.shown(LinkLabel)[0], LEFT)
    dialog = musician.dialog(QDialog)
    for name, entry in (
        ("Mode", "minor"),
        ("Tonic", "D  ("),
        ("Metre", "5/8"),
        ("Upbeat", "Eighth"),
    ):
        musician.choose(name, entry)
    musician.control("Tempo", dialog).setValue(72)
    musician.click("OK", dialog)
    melody = musician.state.template.melody
    assert musician.reads("D minor  ·  5/8  ·") and not musician.reads("guessed")
    assert (melody.start, melody.tempo, melody.pitches) == (2, 72, pitches)
    musician.press("Ctrl+Z")
    assert musician.reads("(guessed)") and musician.state.template.warnings

    start_with(musician, "C4:4 D4 E4")
    keys(musician, "End Alt+Return")
    dialog = musician.dialog(QDialog)
    musician.choose("Apply to", "From the selected bar")
    musician.choose("Metre", "other")
    musician.choose("Beat", "8")
    musician.type_into(musician.control("Beats in a bar"), "11")
    meters = musician.state.template.melody.meters
    assert [(c.time, c.value) for c in meters] == [(0, Meter()), (Fraction(8), Meter(11, 8))]


def test_the_selection_or_the_whole_tune_is_transposed(musician):
    def transpose(**choices):
        musician.press("Ctrl+Shift+T")
        dialog = musician.dialog(QDialog)
        for name, entry in choices.items():
            musician.choose(name, entry)
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        return written(musician)

    start_with(musician, "C4 E4 G4 C5")
    keys(musician, "Right Shift+Right")
    assert transpose(Direction="Down", Interval="Minor third") == "A3 C#4 G4 C5"
    assert musician.reads("C major")
    musician.press("Ctrl+Z")
    assert transpose(How="To a key", Mode="minor") == "C4 Eb4 G4 C5"
    musician.press("Ctrl+Z")
    assert transpose(Notes="The whole", How="To a key", Tonic="D  (") == "D4 F#4 A4 D5"
    assert musician.reads("D major")
    start_with(musician, "G9")
    assert transpose() == "G9" and musician.reads("G9")
    musician.click("Cancel", musician.dialog(QDialog))
