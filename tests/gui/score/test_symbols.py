from fractions import Fraction

from PySide6.QtGui import QColor

from doinu.core.analysis.structure import Pattern
from doinu.core.analysis.viewpoints import VIEWPOINTS
from doinu.gui.score.colours import pattern_colour
from doinu.gui.score.glyphs import duration_icon
from doinu.gui.score.kinds import kind_name


def test_the_commonest_labels_all_have_different_colours():
    for labels in (["A", "B", "C", "R1", "A.1", "B.1", "R1.1"], ["A", "A.1", "A.2", "A.3", "A.4"]):
        for dark in (False, True):
            patterns = [Pattern(label, "pitch", 0, ()) for label in labels]
            assert len({pattern_colour(each, dark).name() for each in patterns}) == len(labels)


def test_every_viewpoint_has_its_own_name(qapp):
    assert len({kind_name(name) for name in VIEWPOINTS}) == len(VIEWPOINTS)
    assert kind_name("3pc+d3pc") == "same contour, similar rhythm"


def test_every_duration_has_its_own_icon(qapp):
    durations = ["4", "2", "3/2", "1", "1/2", "1/4", "1/3", "2/3", "5/2", "1/97"]
    icons = (duration_icon(Fraction(duration), QColor("red")) for duration in durations)
    images = [icon.pixmap(32).toImage() for icon in icons]
    assert len({bytes(image.constBits()) for image in images}) == len(durations)
