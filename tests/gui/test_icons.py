import pytest
from PySide6.QtCore import QSize

from doinu.gui.icons import icon


@pytest.mark.parametrize(("density", "pixels"), [(1.5, 27), (2.0, 36)])
def test_icons_have_a_pixel_for_each_of_a_dense_screen(qapp, density, pixels):
    picture = icon("library").pixmap(QSize(18, 18), density)
    assert (picture.width(), picture.devicePixelRatio()) == (pixels, density)
