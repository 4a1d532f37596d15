from dataclasses import replace

from PySide6.QtCore import QSettings

from doinu.gui.classify.composer.confusion import ConfusionDialog
from doinu.gui.classify.composer.subject import music_of
from doinu.gui.classify.composer.tab import ComposerTab
from tests.scores import collection, duet
from tests.tunes import tune


def test_the_tab_learns_from_a_folder_and_says_what_it_judged(launch, tmp_path):
    (path := tmp_path / "new.abc").write_text(duet("Leaper", "new", bars=6))
    folder = collection(tmp_path / "duets", 3)
    (folder / "Leaper" / "notes.txt").write_text("no music")
    musician = launch(path)
    QSettings().setValue("layout/classify-tab", "composer")
    musician.press("Ctrl+Shift+C")
    musician.until(lambda: musician.reads("Unlike anything I know"))
    assert musician.reads("too little music") and musician.reads("the 11 composers")

    tab = musician.window.findChild(ComposerTab)
    tab.collection.choose(folder)
    (learning,) = musician.window.work.jobs.running.values()
    musician.document.current.set(musician.state.edited(tune("C4 D4 E4")).template)
    musician.document.current.set(musician.state.template)
    assert not learning.cancelled  # by turning to another tune
    musician.wait()
    assert tab.answer.verdict.composer == "Leaper" and musician.reads("whole piece")
    assert musician.reads("notes.txt") and musician.reads("Right for 100% of 6 pieces")

    unsure = replace(tab.answer.verdict, probabilities={"Leaper": 0.4, "Stepper": 0.3})
    tab.show_verdict(musician.state.template, tab.answer._replace(verdict=unsure))
    assert musician.reads("Perhaps Leaper")

    musician.click("Method", tab)
    musician.choose("Listen for", "12 global")
    musician.wait()
    assert musician.reads("in this composer")

    musician.click("Confusion matrix…")
    dialog = musician.dialog(ConfusionDialog)
    assert [dialog.table.item(0, at).text() for at in (0, 2)] == ["3", "100%"]
    dialog.reject()

    template = musician.state.template
    assert music_of(template) is template.source.piece
    edited = musician.state.edited(tune("C4 D4 E4")).template
    assert music_of(edited) is edited.melody

    tab.collection.choose(tmp_path / "nowhere.csv")
    musician.wait()
    assert musician.reads("nowhere.csv") and not musician.reads("Right for")
