"""Keeping, naming, sorting, comparing and promoting variations."""

from statistics import mean

from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox

from doinu.core.formats.reading import read_melody
from doinu.gui.examples import examples
from tests.gui.test_window_selecting import differing


def numbers(musician):
    return [int(card.accessibleName().split()[-1]) for card in musician.cards()]


def test_kept_variations_outlast_a_batch_and_can_be_listed_alone(musician):
    kept = musician.generate()[2]
    musician.click("Keep", musician.cards()[2])
    musician.generate()
    assert numbers(musician) == [*range(9, 17), 3]
    musician.press("Ctrl+Down")
    musician.press("Ctrl+D")
    musician.click("Kept only")
    assert numbers(musician) == [9, 3]
    musician.click("Keep", musician.cards()[1])
    assert numbers(musician) == [9]
    musician.press("Ctrl+Z")
    musician.wait()
    assert musician.state.listed[1] is kept
    musician.generate()
    assert numbers(musician) == [*range(17, 25), 3, 9]


def test_closing_asks_about_the_kept_ones_even_of_an_earlier_melody(musician):
    musician.generate()
    musician.click("Keep", musician.cards()[0])
    musician.window.work.opener.open_example(examples()[1])
    musician.wait()
    assert not musician.cards()
    musician.press("Ctrl+Q")
    assert "earlier in this window" in musician.dialog(QMessageBox).text()
    musician.answer("Cancel")


def test_a_name_heads_the_card_and_the_saved_file(musician, tmp_path):
    take, name = musician.generate()[0], "<b>Chorus</b> A & B"
    for keys in ("Ctrl+Down", "F2"):
        musician.press(keys)
    field = musician.control("Name", musician.cards()[0])
    assert field.hasFocus()
    musician.type_into(field, name)
    assert musician.state.kept == (take,)
    musician.press("Ctrl+Shift+E")
    musician.click("Export…", musician.dialog(QDialog))
    offered = musician.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit").text()
    assert offered == "b Chorus b A & B.musicxml"
    musician.name_file(tmp_path / "named.musicxml")
    musician.wait()
    assert read_melody(tmp_path / "named.musicxml").melody.title == name
    musician.press("Ctrl+Z")
    assert (field.text(), musician.state.kept) == ("", ())


def test_a_batch_sorts_by_closeness_and_typicality(musician):
    takes = musician.generate()
    assert musician.reads(f"{takes[0].variation.closeness:.0%} unchanged")
    for entry, rank in (
        ("Closest", lambda take: -take.variation.closeness),
        ("Most typical", lambda take: take.variation.bits),
        ("In the order", lambda take: take.number),
    ):
        musician.choose("Sort", entry)
        musician.wait()
        assert numbers(musician) == [take.number for take in sorted(takes, key=rank)]


def test_more_like_this_stays_near_it_in_its_key(musician):
    musician.show_settings("Key and range")
    musician.choose("Key", "D")
    take, *others = musician.generate()
    musician.choose("Key", "G")
    musician.click("More like this", musician.cards()[0])
    musician.wait()
    usual = mean(len(differing(take, other)) for other in others)
    distances = [len(differing(take, each)) for each in musician.state.batch.takes]
    assert 0 < min(distances) <= mean(distances) < usual / 2
    assert musician.state.kept == (take,)
    musician.press("Ctrl+Z")
    assert musician.state.takes == (take, *others)


def test_a_new_rhythm_for_a_transposed_variation_does_not_count_the_transposition(musician):
    musician.show_settings("Key and range")
    musician.choose("Key", "D")
    musician.choose("Singer's range", "Bass")
    take = musician.generate()[0]
    musician.click("Rhythm")
    musician.click("More like this", musician.cards()[0])
    musician.wait()
    for each in musician.state.batch.takes:
        assert set(each.variation.changed) == {*take.variation.changed, *differing(take, each)}


def test_comparing_rings_the_changed_notes_on_both_scores(musician):
    take, card = musician.generate()[0], musician.cards()[0]
    changed, plain = differing(musician.state.template, take), card.score.grab().toImage()
    musician.click("Compare", card)
    assert card.score.marks.changed == musician.template.score.marks.changed == changed
    assert card.score.grab().toImage() != plain
    assert musician.reads(f"{len(changed)} of 52")
    musician.click("Compare", card)
    assert not card.score.marks.changed | musician.template.score.marks.changed


def test_one_key_swaps_the_two_at_the_same_note_without_a_count_in(musician, played):
    take, template = musician.generate()[0], musician.state.template
    musician.pick("Play", "Count in")
    musician.click("Compare", musician.cards()[0])
    musician.click("Switch A/B")
    musician.window.work.playback.note_reached.emit(17)
    musician.press("A")
    musician.press("A")
    assert [(each.melody, each.start, each.settings.count_in) for each in played] == [
        (take.melody, 0, True),
        (template.melody, 17, False),
        (take.melody, 17, False),
    ]


def test_a_variation_becomes_the_template_and_nothing_is_lost(musician):
    old, takes = musician.state.template, musician.generate()
    first, second = musician.cards()[:2]
    musician.click("Keep", second)
    musician.drag(first, 0, 2)
    musician.click("Lock")
    musician.click("Make it the template", first)
    musician.wait()
    new = musician.state.template
    assert new.melody.pitches == takes[0].melody.pitches
    assert musician.reads(f"{old.title} (variation 1)")
    assert musician.template.score.marks.locked == {0, 1, 2}
    assert numbers(musician) == [2]
    assert set(musician.state.changes_in(takes[1])) == differing(new, takes[1])
    musician.press("Ctrl+Z")
    musician.wait()
    assert (musician.state.template, musician.state.takes) == (old, takes)


def test_numbers_run_on_after_a_variation_becomes_the_template(musician):
    musician.generate()
    musician.click("Keep", musician.cards()[0])
    musician.click("Make it the template", musician.cards()[4])
    musician.wait()
    musician.generate()
    assert numbers(musician) == [*range(9, 17), 1]
