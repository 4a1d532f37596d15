import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QAbstractSpinBox, QScrollBar

from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.settings import AnalysisSettings
from doinu.core.analysis.structure import walk
from doinu.gui.score.colours import is_dark
from tests.gui.musician import LEFT


def rows(tree):
    return tree.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)


def middle_of(tree, row):
    return tree.visualItemRect(row).center()


def bands(score):
    """Each band, with a point on its label."""
    return [
        (band, band.label_row.center().toPoint() + QPoint(0, round(placed.y)))
        for placed, on_line in score.lines()
        for band in on_line
    ]


def notes_heard(musician):
    heard = []
    musician.document.cursor.watch(lambda place: place and heard.append(place))
    return heard


def until_silent(musician):
    musician.until(lambda: not musician.window.work.playback.is_playing)


def test_the_trees_list_every_pattern_with_its_figures(musician):
    structure = musician.structure
    for name, patterns in (("Melodic", structure.melodic), ("Rhythmic", structure.rhythmic)):
        listed = rows(musician.control(f"{name} patterns"))
        assert [[row.text(column) for column in (1, 2, 3)] for row in listed] == [
            [str(each.length), str(len(each.occurrences)), f"{each.interest:.1f}"]
            for each, _ in walk(patterns)
        ]
    assert musician.reads("% coverage")
    assert musician.reads("bits a note")


def test_the_overlay_follows_a_drag_which_is_undone_in_one_step(musician):
    slider, before = musician.control("Melodic threshold"), musician.structure
    handle = QPoint(8 + (slider.width() - 16) * slider.value() // slider.maximum(), 10)
    QTest.mousePress(slider, LEFT, pos=handle)
    for x in (150, 220, slider.width()):
        QTest.mouseMove(slider, QPoint(x, 10))
    assert {band.pattern.viewpoint for band, _ in bands(musician.template.score)} == {"dur"}
    assert not rows(musician.control("Melodic patterns"))
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width(), 10))
    musician.press("Ctrl+Z")
    assert musician.structure == before
    assert not musician.document.history.canUndo()


def test_the_default_threshold_is_reached_by_arrow_keys_and_by_reset(musician):
    slider = musician.control("Rhythmic threshold")
    for key, threshold in (("Right", 10), ("Left", 9.5), ("Left", 9)):
        QTest.keySequence(slider, key)
        assert musician.state.analysis.rhythmic_threshold == threshold
    musician.click("Reset: Rhythmic threshold")
    assert musician.state.analysis == AnalysisSettings()


def test_advanced_settings_reach_the_analysis(musician):
    musician.click("Advanced")
    for name in ("pitch: same pitches", "int+d3pc", "dur: same rhythm"):
        musician.click(name)
    musician.type_into(musician.control("Minimum length in notes"), "5")
    musician.type_into(musician.control("Nesting depth in levels"), "1")
    asked = AnalysisSettings(
        viewpoints=("int+d3pc", "intpc", "5pc", "3pc"), min_length=5, max_depth=1
    )
    assert musician.state.analysis == asked
    assert musician.structure == analyse(musician.state.template.melody, asked)


def test_pointing_at_a_row_lights_the_template_and_its_variations(musician):
    musician.generate()
    tree, scores = musician.control("Melodic patterns"), (musician.template, musician.cards()[0])
    plain = [card.score.grab().toImage() for card in scores]
    QTest.mouseMove(tree.viewport(), middle_of(tree, rows(tree)[0]))
    musician.until(tree.selectedItems)
    assert all(card.score.grab().toImage() not in plain for card in scores)
    QTest.mouseMove(musician.window.statusBar())
    musician.until(lambda: not tree.selectedItems())
    assert [card.score.grab().toImage() for card in scores] == plain


def test_pointing_at_a_band_lights_its_row(musician):
    score, tree = musician.template.score, musician.control("Rhythmic patterns")
    QTest.mouseMove(score, next(at for band, at in bands(score) if band.pattern.label == "R1"))
    musician.until(lambda: tree.selectedItems() == rows(tree)[:1])


def test_clicks_on_a_row_play_its_occurrences_in_turn(speaker, musician):
    tree = musician.control("Melodic patterns")
    musician.type_into(musician.control("Tempo"), "400")
    for span in musician.structure.melodic[0].occurrences[:2]:
        heard = notes_heard(musician)
        QTest.mouseClick(tree.viewport(), LEFT, pos=middle_of(tree, rows(tree)[0]))
        until_silent(musician)
        assert [note for _, note in heard] == list(range(*span))


def test_a_click_on_a_variations_note_plays_it_from_there_and_scrolls_to_the_cursor(
    speaker, musician
):
    take, card = musician.generate()[-1], musician.cards()[-1]
    start = len(take.melody.notes) - 3
    heard = notes_heard(musician)
    QTest.mouseClick(card.score, LEFT, pos=card.score.note_area(start).center().toPoint())
    until_silent(musician)
    assert heard == [(take, note) for note in range(start, start + 3)]
    assert card.score.visibleRegion().contains(card.score.note_area(start).center().toPoint())


def test_space_plays_the_chosen_variation_even_from_a_number_box(speaker, musician):
    take = musician.generate()[0]
    musician.press("Ctrl+Down")
    musician.control("Tempo").setFocus()
    heard = notes_heard(musician)
    musician.press("Space")
    musician.until(lambda: heard)
    assert heard[0] == (take, 0)
    musician.click("Stop variation 1")
    assert not musician.window.work.playback.is_playing


def test_the_theme_and_the_zoom_are_remembered(launch):
    first = launch()
    normal = first.template.score.height()
    first.pick("View", "Dark Theme")
    first.press("Ctrl+=")
    first.window.close()
    second = launch()
    assert is_dark(second.template.score.palette())
    second.until(lambda: second.template.score.height() > normal)
    second.pick("View", "Light Theme")
    second.until(lambda: not is_dark(second.template.score.palette()))


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_score_gets_most_of_the_room_and_no_control_is_cut_off(launch, size):
    musician = launch(size=size)
    assert musician.template.width() > 0.65 * size[0]
    for kind in (QAbstractButton, QAbstractSlider, QAbstractSpinBox):
        for control in musician.shown(kind):
            assert not isinstance(control, QScrollBar)
            assert control.visibleRegion().boundingRect() == control.rect()


def test_about_credits_the_essen_collection(musician):
    musician.pick("Help", "About Doinu")
    assert musician.reads("non-commercial use")
    musician.answer("OK")
