from PySide6.QtWidgets import QCheckBox

from doinu.gui.classify.family.tab import FamilyTab
from doinu.gui.library.indexer import users_library
from tests.families import labelled_folder, song
from tests.folders import save
from tests.libraries import use_small_corpus


def rows(ranks):
    items = map(ranks.topLevelItem, range(ranks.topLevelItemCount()))
    return [[item.text(place) for place in range(ranks.columnCount())] for item in items]


def test_the_tab_searches_ranks_compares_and_plays(launch, played, tmp_path, monkeypatch):
    use_small_corpus(tmp_path / "corpus", monkeypatch)
    monkeypatch.setattr("doinu.gui.classify.family.tab.LOOK_AT_INDEX", 50)
    folder = labelled_folder(tmp_path / "tunes", size=2)
    musician = launch(save(tmp_path / "mine.musicxml", song(2)))
    musician.press("Ctrl+Shift+C")
    tab = musician.window.findChild(FamilyTab)
    musician.until(lambda: tab.answer)

    # The library's tunes arrive as they are indexed.
    users_library().own_folders.add(folder)
    musician.click("Index the library")
    musician.until(lambda: not tab.answer.verdict.is_partial)
    assert rows(tab.tunes)[0][0].startswith("Song 2.")
    assert musician.reads("Tunes searched: 9.") and musician.reads("This tune is known")

    tab.collection.choose(folder)
    musician.wait()
    assert rows(tab.families)[0] == ["<b>C</b>", "100%"]
    tab.families.choose(1)
    assert rows(tab.tunes)[tab.tunes.row][1] == rows(tab.families)[1][0]

    tab.tunes.choose(0)
    musician.click("Compare…", tab)
    musician.wait()
    dialog = tab.comparison
    own, its = (
        {(band.pattern.label, band.span) for _, bands in side.score.lines() for band in bands}
        for side in (dialog.query, dialog.match)
    )
    assert own == its and len(own) > 1
    musician.click("&Next Match", dialog)
    musician.wait()
    musician.click("Play this tune", dialog)
    musician.click("Play the match", dialog)
    assert [each.melody.title for each in played] == ["Song 2.0", rows(tab.tunes)[1][0]]

    musician.click("Method", tab)
    musician.choose("Method of comparing", "Pattern covering")
    musician.shown(QCheckBox, tab)[0].toggle()
    musician.type_into(musician.control("Viewpoints of the covering").lineEdit(), "5pc+ioi")
    musician.wait()
    assert (tab.answer.method.viewpoints, tab.answer.method.collinear) == (
        ("c5(pitch,3)+ioi",),
        False,
    )
    assert any(bands for _, bands in dialog.match.score.lines())
    musician.type_into(musician.control("Viewpoints of the covering").lineEdit(), "colour")
    assert musician.reads("“colour” is not a viewpoint")
