import re
import wave

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewDialog, QPrintPreviewWidget
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QLineEdit, QMessageBox

from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import write_melody
from doinu.gui.pages.exporting import EXPORT_SUFFIXES
from doinu.gui.tasks.saving import file_stem
from tests.tunes import tune


def choose_export(musician, **choices):
    musician.press("Ctrl+Shift+E")
    dialog = musician.dialog(QDialog)
    for name, entry in choices.items():
        musician.choose(name, entry)
    return dialog


def export_to(musician, path, **choices):
    musician.click("Export…", choose_export(musician, **choices))
    musician.name_file(path)
    musician.wait()


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_the_dialog_offers_every_format_and_adds_its_suffix(musician, tmp_path):
    dialog = choose_export(musician, Format="SVG")
    formats = musician.control("Format")
    offered = {re.search(r"\((.*)\)", formats.itemText(at))[1] for at in range(formats.count())}
    assert offered == set(EXPORT_SUFFIXES) - {".xml", ".midi"}
    musician.click("Show the patterns")
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    name = musician.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit").text()
    assert name == f"{musician.state.template.title}.svg"
    musician.name_file(tmp_path / "St. Anne")
    musician.wait()
    assert "Melodic patterns" in (tmp_path / "St. Anne.svg").read_text()
    assert "St. Anne.svg" in musician.window.statusBar().currentMessage()
    seconds = []
    for tempo in (200, 400):
        musician.window.work.playback.change(tempo=tempo)
        export_to(musician, tmp_path / str(tempo), Format="WAV")
        with wave.open(str(tmp_path / f"{tempo}.wav")) as sound:
            seconds.append(sound.getnframes() / sound.getframerate())
    assert seconds[0] / seconds[1] == pytest.approx(2, rel=0.2)


def test_kept_variations_go_out_as_files_or_as_a_booklet(musician, tmp_path):
    takes = musician.generate()
    for take in takes[:2]:
        musician.window.work.keeper.name(take, "a/b")
    export_to(musician, tmp_path / "book", What="A booklet")
    assert pages_in(tmp_path / "book.pdf") >= 1
    assert not musician.document.saved.value  # pages can't be opened again
    (tmp_path / "a b.mid").write_text("precious")
    export_to(musician, tmp_path, What="Kept variations", Format="MIDI")
    assert (tmp_path / "a b.mid").read_text() == "precious"
    written = [read_melody(tmp_path / f"a b_{number}.mid").melody.pitches for number in (2, 3)]
    assert written == [take.melody.pitches for take in takes[:2]]
    assert musician.document.saved.value == set(takes[:2])
    (tmp_path / "taken.abc").mkdir()
    musician.click("Export…", choose_export(musician, Format="ABC"))
    musician.name_file(tmp_path / "taken")
    musician.answer("Replace")
    musician.wait()
    assert "taken.abc" in musician.document.problem.value


def test_neither_an_old_file_nor_the_source_is_replaced_unasked(launch, tmp_path):
    source, old = tmp_path / "source.musicxml", tmp_path / "old.musicxml"
    write_melody(tune("C4 D4 E4 F4"), source)
    old.write_text("precious")
    musician, before = launch(source), source.read_bytes()
    for name, answer, words in (("source", "Cancel", "was read from"), ("old", "Cancel", "exists")):
        export_to(musician, tmp_path / name)
        assert words in musician.dialog(QMessageBox).text()
        musician.answer(answer)
    assert (source.read_bytes(), old.read_text()) == (before, "precious")
    export_to(musician, tmp_path / "old")
    musician.answer("Replace")
    musician.wait()
    assert read_melody(old).melody.pitches == (60, 62, 64, 65)


def test_printing_previews_its_pages_and_prints_them_to_a_file(launch, tmp_path):
    write_melody(tune("C4:4 " * 150), tmp_path / "long.musicxml")
    musician = launch(tmp_path / "long.musicxml")
    musician.press("Ctrl+P")
    musician.click("Preview…", musician.dialog(QDialog))
    preview = musician.dialog(QPrintPreviewDialog)
    pages = preview.findChild(QPrintPreviewWidget)
    musician.until(pages.pageCount)
    count = pages.pageCount()
    pages.setLandscapeOrientation()
    assert pages.pageCount() >= count == 2
    QTest.keyClick(preview, Qt.Key.Key_Escape)
    musician.press("Ctrl+P")
    QTest.keyClick(musician.dialog(QDialog), Qt.Key.Key_Return)
    dialog = musician.dialog(QPrintDialog)
    printers = dialog.findChild(QComboBox, "printers")
    printers.setCurrentIndex(printers.count() - 1)  # the file, never a real printer
    dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "printed.pdf"))
    assert dialog.printer().outputFormat() == QPrinter.OutputFormat.PdfFormat
    musician.click("&Print", dialog)
    musician.wait()
    assert pages_in(tmp_path / "printed.pdf") == count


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
