import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from doinu.core.formats.reading import read_melody
from doinu.gui.tasks.saving import file_stem


def save(musician, name, path):
    musician.click(f"Save {name}…")
    musician.name_file(path)


@pytest.mark.parametrize("suffix", [".musicxml", ".mid"])
def test_a_saved_variation_reads_back(musician, tmp_path, suffix):
    take = musician.generate()[0]
    save(musician, "variation 1", tmp_path / f"new{suffix}")
    assert read_melody(tmp_path / f"new{suffix}").melody.pitches == take.melody.pitches
    assert musician.reads("Saved")


def test_save_offers_a_name_for_the_chosen_tune_and_adds_the_chosen_suffix(musician, tmp_path):
    take = musician.generate()[1]
    for keys in ("Ctrl+Down", "Ctrl+Down", "Ctrl+S"):
        musician.press(keys)
    dialog = musician.dialog(QFileDialog)
    offered = dialog.findChild(QLineEdit, "fileNameEdit").text()
    assert offered == f"{musician.state.template.title}-2.musicxml"
    dialog.selectNameFilter(dialog.nameFilters()[1])
    musician.name_file(tmp_path / "St. Anne")
    assert read_melody(tmp_path / "St. Anne.mid").melody.pitches == take.melody.pitches


@pytest.mark.parametrize(
    ("typed", "no", "yes"), [("old", "Cancel", "Replace"), ("old.musicxml", "&No", "&Yes")]
)
def test_overwriting_asks_first(launch, tmp_path, typed, no, yes):
    musician, old = launch(), tmp_path / "old.musicxml"
    old.write_text("precious")
    for answer in (no, yes):
        assert old.read_text() == "precious"
        if not musician.shown(QFileDialog):
            musician.click("Save the template…")
        musician.answer_soon(answer)
        musician.name_file(tmp_path / typed)
        musician.until(lambda: not musician.shown(QMessageBox))
    assert read_melody(old).melody.pitches == musician.state.template.melody.pitches


def test_a_failed_save_says_why_and_leaves_the_variation_unsaved(musician, tmp_path):
    takes = musician.generate()
    (tmp_path / "taken.musicxml").mkdir()
    save(musician, "variation 1", tmp_path / "taken")
    musician.answer("Replace")
    assert musician.reads("taken.musicxml")
    assert musician.document.unsaved_takes() == set(takes)


def test_closing_asks_about_unsaved_variations_even_those_behind_undo(musician):
    musician.generate()
    musician.generate()
    musician.press("Ctrl+Q")
    assert "16" in musician.dialog(QMessageBox).text()
    musician.answer("Cancel")
    assert musician.window.isVisible()
    musician.press("Ctrl+Q")
    musician.answer("Close Without Saving")
    assert not musician.window.isVisible()


def test_closing_does_not_ask_once_everything_is_saved(launch, tmp_path):
    musician = launch(size=(1920, 1080))
    musician.type_into(musician.control("How many"), "1")
    musician.generate()
    save(musician, "variation 1", tmp_path / "kept.mid")
    assert musician.window.close()


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Iruñeko ferietan", "Iruñeko ferietan"),
        ('../Jig 6/8: "Who?"', "Jig 6 8 Who"),
        ("Con", "_Con"),
        ("???", "melody"),
        ("a" * 300, "a" * 60),
    ],
)
def test_a_title_becomes_a_safe_file_name(title, stem):
    assert file_stem(title) == stem
