from pathlib import Path

from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtTest import QTest

from doinu.core.styles.style import load_style
from doinu.gui.classify.style.tab import StyleTab
from doinu.gui.classify.style.typical import TypicalDialog
from doinu.gui.own_styles import own_styles
from tests.folders import save, stepping_song, two_manners
from tests.gui.access import unnamed, unreachable
from tests.gui.musician import LEFT


def test_a_tune_is_placed_heard_beside_typical_ones_and_varied_in_their_style(
    launch, played, tmp_path
):
    musician = launch(save(tmp_path / "walk.musicxml", stepping_song(99)))
    QSettings().setValue("layout/classify-tab", "style")
    musician.press("Ctrl+Shift+C")
    musician.until(lambda: musician.reads("This tune falls in cluster"))
    assert musician.reads("of the 1000 tunes") and musician.reads("No Basque tunes")
    assert musician.reads("held-out tunes") and not [
        *unnamed(musician.window),
        *unreachable(musician.window),
    ]

    tree, count = musician.control("Dendrogram"), musician.control("Number of clusters")
    QTest.mousePress(tree, LEFT, pos=QPoint(50, 2))
    assert musician.reads("cluster 1 of 1,")
    QTest.mouseMove(tree, QPoint(50, 115))
    QTest.mouseRelease(tree, LEFT, pos=QPoint(50, 115))
    QTest.keyClick(tree, Qt.Key.Key_Up)
    assert count.value() == 19 and musician.reads(" of 19,")
    QTest.mouseClick(tree, LEFT, pos=QPoint(10, 126))
    QTest.keyClick(tree, Qt.Key.Key_Right)
    assert musician.control("Cluster").currentText().startswith("2. ")

    musician.click("See and play typical tunes")
    dialog = musician.dialog(TypicalDialog)
    musician.click("Play", dialog)
    musician.until(lambda: played)
    assert played[0].melody is dialog.preview.template.melody and dialog.preview.template.credit
    dialog.reject()

    tab = musician.window.findChild(StyleTab)
    tab.collection.choose(tmp_path / "nowhere")
    musician.wait()
    assert musician.reads("nowhere") and musician.reads("Likely origin")
    assert not musician.reads("This tune falls")
    tab.collection.choose(two_manners(tmp_path / "mine"))
    musician.click("Cancel", tab)
    musician.click("Try again", tab)
    musician.choose("Matrix", "Contour")
    musician.wait()
    assert count.value() == 2 and musician.reads("6 of the 12 tunes: Steps 100%")

    musician.click("Generate in this cluster's style")
    musician.click("Cancel learning")
    assert not musician.state.generation.style
    for _ in range(2):
        musician.click("Generate in this cluster's style")
        musician.wait()
    style = musician.state.generation.style
    assert own_styles() == [Path(style)] and load_style(style).tunes == 6
    assert musician.state.batch.takes[0].variation.settings.style == style
