from PySide6.QtWidgets import QMessageBox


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
    musician.export("variation 1", tmp_path / "kept.mid")
    assert musician.window.close()
