"""What a musician does, and reads, while editing the template."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from doinu.gui.state import Template
from tests.gui.musician import LEFT
from tests.tunes import tune


def start_with(musician, text, **fields):
    """Make it the template, unasked, with the keyboard on its score."""
    template = Template(tune(text, title="Test", **fields))
    musician.document.change("Test", replace(musician.state, template=template, batch=None))
    musician.wait()
    musician.template.score.setFocus()


def keys(musician, text):
    for each in text.split():
        musician.press(each)


def written(musician):
    """The template as `tune` would take it, with every duration that is not a quarter note."""
    events = musician.state.template.melody.events
    return " ".join(f"{e.pitch or 'r'}:{e.duration}".removesuffix(":1") for e in events)


def chosen(musician):
    return musician.document.selected_places(musician.state.template)


def on_head(musician, place):
    placed, head = musician.template.score.head_of(place)
    return (head.box.center() + QPointF(0, placed.y)).toPoint()


def on_staff(musician, place, steps_above_middle):
    placed, head = musician.template.score.head_of(place)
    line = placed.line
    y = placed.y + line.staff.center().y() - steps_above_middle * line.scale.space / 2
    return QPoint(round(head.box.center().x()), round(y))


def click_head(musician, place):
    QTest.mouseClick(musician.template.score, LEFT, pos=on_head(musician, place))
    musician.qtbot.wait(1)


def drag_head(musician, place, *steps):
    """Through those numbers of lines and spaces above where it was."""
    score, start = musician.template.score, on_head(musician, place)
    heights = [round(step * score.head_of(place)[0].line.scale.space / 2) for step in steps]
    QTest.mousePress(score, LEFT, pos=start)
    for height in heights:
        QTest.mouseMove(score, start - QPoint(0, height))
    QTest.mouseRelease(score, LEFT, pos=start - QPoint(0, heights[-1]))
    musician.qtbot.wait(1)
