"""Selecting, locking and regenerating notes."""

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from doinu.core.generation.settings import Vary
from doinu.gui.examples import examples
from doinu.gui.panels.selection_bar import SelectionBar
from doinu.gui.panels.variation_list import VariationList
from doinu.gui.score.marks import NoteMarks
from doinu.gui.score.selectable import CONTROL, SHIFT
from doinu.gui.state import notes_in
from doinu.gui.widgets.notice import Notice
from tests.gui.musician import LEFT, at_note


def selected(musician):
    selection = musician.document.selection.value
    return sorted(selection.notes) if selection else []


def differing(tune, take):
    pairs = zip(tune.melody.notes, take.melody.notes, strict=True)
    return {at for at, (a, b) in enumerate(pairs) if (a.pitch, a.duration) != (b.pitch, b.duration)}


def on_band(card, label):
    return next(
        (band.label_row.center() + QPointF(0, placed.y)).toPoint()
        for placed, bands in card.score.lines()
        for band in bands
        if band.pattern.label == label
    )


def test_a_drag_selects_without_playing_and_escape_clears(musician):
    plain = musician.template.score.grab().toImage()
    musician.drag(musician.template, 30, 22)
    assert selected(musician) == list(range(22, 31))
    assert musician.reads("9 notes of the template")
    assert musician.template.score.grab().toImage() != plain
    assert not musician.window.work.playback.is_playing
    musician.press("Esc")
    assert not selected(musician)
    assert not musician.shown(SelectionBar)


def test_shift_extends_and_control_toggles_and_a_plain_click_selects_and_plays(musician, played):
    card = musician.template
    musician.click_note(card, 3, SHIFT)
    musician.click_note(card, 6, SHIFT)
    musician.click_note(card, 4, CONTROL)
    musician.click_note(card, 9, CONTROL)
    assert (selected(musician), played) == ([3, 5, 6, 9], [])
    musician.click_note(card, 2)
    assert selected(musician) == [2]
    assert [each.start for each in played] == [2]


def test_a_shift_click_on_a_band_selects_its_occurrence(musician):
    QTest.mouseClick(musician.template.score, LEFT, SHIFT, on_band(musician.template, "A"))
    assert selected(musician) == list(range(*musician.structure.by_label()["A"].occurrences[0]))


def test_the_keyboard_selects_locks_and_unlocks(musician):
    template = musician.state.template
    musician.template.score.setFocus()
    for keys in ("Right", "Right", "Shift+Right", "Shift+Right", "Ctrl+K"):
        musician.press(keys)
    assert musician.state.locked_notes(template) == {1, 2, 3}
    for keys in ("Home", "Shift+Right", "Ctrl+Shift+K"):
        musician.press(keys)
    assert musician.state.locked_notes(template) == {2, 3}
    musician.press("Ctrl+A")
    assert len(selected(musician)) == len(template.melody.notes)


def test_locked_notes_stay_and_variations_inherit_the_locks(musician):
    template, locked = musician.state.template, set(range(14, 20))
    musician.drag(musician.template, 14, 19)
    musician.click("Lock")
    musician.show_settings()
    musician.click("Both")
    takes = musician.generate()
    assert len(takes) == 8
    assert not any(differing(template, take) & locked for take in takes)
    assert all(card.score.marks.locked == locked for card in musician.cards())
    musician.click("Unlock all", musician.template)
    assert not musician.template.score.marks.locked
    assert musician.state.locked_notes(takes[0]) == locked
    musician.press("Ctrl+Z")
    assert musician.template.score.marks.locked == locked


def test_a_lock_on_a_variation_binds_its_offspring_and_not_the_template(musician):
    take, card = musician.generate()[0], musician.cards()[0]
    musician.drag(card, 0, 20)
    musician.click("Lock")
    assert not musician.state.locks_of(musician.state.template)
    musician.click("More like this", card)
    musician.wait()
    for offspring in musician.state.batch.takes:
        assert min(differing(take, offspring)) > 20
        assert musician.state.locked_notes(offspring) == set(range(21))


def test_regenerating_a_variations_selection_leaves_the_rest_and_keeps_it(musician):
    take, card = musician.generate()[0], musician.cards()[0]
    musician.drag(card, 2, 8)
    musician.click("Regenerate Selection")
    musician.wait()
    echo = musician.structure.by_label()["A"].occurrences[1][0]
    free = {*range(2, 9), *range(echo + 2, echo + 9)}
    assert take not in musician.state.batch.takes
    assert all(set() < differing(take, each) <= free for each in musician.state.batch.takes)
    assert musician.state.kept == (take,)
    assert musician.reads("in the selected notes of Variation 1")


def test_a_bands_menu_regenerates_only_its_pattern(musician):
    card, notes = musician.template, notes_in(musician.structure.by_label()["B"])
    musician.pick_from_context_menu(card.score, on_band(card, "B"), "Regenerate Only B")
    assert len(musician.state.takes) == 8
    assert all(differing(musician.state.template, take) <= notes for take in musician.state.takes)


def test_the_trees_menu_gives_a_rhythmic_pattern_a_new_rhythm(musician):
    tree, template = musician.control("Rhythmic patterns"), musician.state.template
    row = tree.visualItemRect(tree.topLevelItem(0).child(0)).center()
    musician.pick_from_context_menu(tree.viewport(), row, "Regenerate Only R1.1")
    notes = notes_in(musician.structure.by_label()["R1.1"])
    assert {take.melody.pitches for take in musician.state.takes} == {template.melody.pitches}
    assert all(differing(template, take) <= notes for take in musician.state.takes)
    assert musician.state.generation.vary is Vary.MELODY


def test_a_notes_menu_locks_it(musician):
    musician.pick_from_context_menu(musician.template.score, at_note(musician.template, 7), "Lock")
    assert musician.state.locked_notes(musician.state.template) == {7}


def test_a_small_choice_or_none_is_explained(musician):
    musician.show_settings()
    musician.type_into(musician.control("How many"), "24")
    musician.click_note(musician.template, 11, SHIFT)
    musician.press("Ctrl+R")
    musician.wait()
    takes = musician.state.takes
    assert 0 < len(takes) < 24
    assert musician.shown(Notice, musician.window.findChild(VariationList))
    for keys in ("Ctrl+A", "Ctrl+K"):
        musician.press(keys)
    assert not musician.control("Regenerate Selection").isEnabled()
    assert musician.generate() == takes
    assert "lock" in musician.document.conflict.value


def test_another_melody_starts_without_selection_or_locks(musician):
    musician.drag(musician.template, 40, 50)
    musician.click("Lock")
    musician.window.work.opener.open_example(examples()[-1])
    musician.wait()
    assert musician.template.score.marks == NoteMarks()
    assert not musician.shown(SelectionBar)
