from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from doinu.core.generation.vocabulary import default_durations, default_pitches
from doinu.gui.panels.variations import VariationsPanel
from tests.gui.musician import LEFT


def pitches(takes):
    return [take.melody.pitches for take in takes]


def click_key(musician, pitch):
    piano = musician.control("Allowed pitches")
    key = piano.keys_in_view()[pitch]
    QTest.mouseClick(piano, LEFT, pos=key.adjusted(0, key.height() - 8, 0, 0).center().toPoint())


def test_the_empty_list_offers_to_generate(musician):
    musician.click("Generate", musician.window.findChild(VariationsPanel))
    musician.wait()
    assert len(musician.cards()) == len(set(pitches(musician.state.takes))) == 8
    assert not musician.reads("No variations yet")


def test_each_batch_has_a_fresh_seed_and_a_fixed_one_repeats_it(musician):
    first, seed = musician.generate(), musician.state.batch.seed
    assert musician.reads(f"seed {seed}")
    musician.generate()
    assert musician.state.batch.seed != seed
    musician.show_settings("Advanced")
    musician.click("Fixed")
    assert musician.state.fixed_seed == musician.state.batch.seed
    musician.type_into(musician.control("Seed"), str(seed))
    assert pitches(musician.generate()) == pitches(first)


def test_what_varies_and_how_many_are_obeyed(musician):
    template = musician.state.template.melody
    musician.show_settings()
    musician.click("Rhythm")
    musician.type_into(musician.control("How many"), "2")
    takes = musician.generate()
    assert pitches(takes) == [template.pitches] * 2
    assert all(take.melody.durations != template.durations for take in takes)


def test_undo_brings_back_the_whole_batch_before(musician):
    first, second = musician.generate(), musician.generate()
    musician.press("Ctrl+Z")
    musician.wait()
    assert musician.state.takes == first
    musician.pick("Edit", "Redo Generate")
    musician.wait()
    assert musician.state.takes == second


def test_undo_in_mid_batch_stops_it(musician):
    musician.show_settings()
    musician.type_into(musician.control("How many"), "24")
    musician.template.area.setFocus()
    musician.press("Ctrl+G")
    musician.until(lambda: musician.state.takes)
    musician.press("Ctrl+Z")
    assert not musician.window.work.jobs.running
    musician.qtbot.wait(50)
    assert musician.state.batch is None


def test_a_variation_keeps_the_structure_that_it_was_made_under(musician):
    before = musician.structure
    takes = musician.generate()
    QTest.keyClick(musician.control("Melodic threshold"), Qt.Key.Key_End)
    assert musician.structure != before
    assert {take.structure for take in takes} == {before}


def test_a_key_switched_off_is_not_used_and_reset_restores_it(musician):
    template = musician.state.template.melody
    musician.show_settings("Key and range")
    click_key(musician, max(template.pitches))
    assert musician.state.generation.pitches == default_pitches(template) - {max(template.pitches)}
    assert max(map(max, pitches(musician.generate()))) < max(template.pitches)
    musician.click("Use the template's pitches")
    assert musician.state.generation.pitches is None


def test_the_piano_works_by_keyboard_far_beyond_the_template(musician):
    template = musician.state.template.melody
    musician.show_settings("Key and range")
    musician.control("Allowed pitches").setFocus()
    for key in ("Down", "Down", "Right", "Space"):
        musician.press(key)
    added = min(template.pitches) - 23
    assert musician.state.generation.pitches == default_pitches(template) | {added}
    assert added in musician.control("Allowed pitches").keys_in_view()
    assert not musician.window.work.playback.is_playing


def test_durations_start_from_the_template_and_can_be_added(musician):
    start = default_durations(musician.state.template.melody)
    musician.show_settings("Durations")
    assert not musician.control("Quarter note").isEnabled()
    musician.click("Both")
    assert musician.control("Quarter note").isChecked()
    musician.click("Whole note")
    assert musician.state.generation.durations == start | {Fraction(4)}
    musician.click("Use the template's durations")
    assert not musician.control("Whole note").isChecked()


def test_impossible_settings_name_the_conflict_and_keep_the_list(musician):
    takes = musician.generate()
    musician.show_settings("Key and range")
    for pitch in default_pitches(musician.state.template.melody):
        click_key(musician, pitch)
    musician.click("Patterns")
    assert musician.generate() == takes
    assert musician.reads("No pitch is allowed")
    musician.click("Use the template's pitches")
    assert not musician.reads("No pitch is allowed")
