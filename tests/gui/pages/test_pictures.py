from dataclasses import replace

import pytest
from lxml.etree import fromstring
from PySide6.QtGui import QColor, QImage, QPalette

from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.formats.reading import read_melody
from doinu.core.messages import DoinuError
from doinu.core.music.note import Syllable
from doinu.gui.pages import pictures
from doinu.gui.pages.booklet import Booklet
from doinu.gui.pages.exporting import Export, Score
from doinu.gui.pages.legend import legend_blocks
from doinu.gui.pages.paper import paper_layout, usual_paper
from doinu.gui.score.colours import palette_colour
from tests.tunes import tune

pytestmark = pytest.mark.usefixtures("qapp")
REEL = """X:1
T:Reel
C:Trad.
M:4/4
L:1/4
Q:1/4=112
K:C
"F#m"CDEF !fine!|:GABc|1 cBAG:|2 FEDC !D.C.!||
w:one * * * two * * * three * * * four
"""


def svg_of(*scores):
    return fromstring(Export(scores).as_bytes(".svg"))


def texts_in(svg):
    return [text.text for text in svg.iter("{*}text")]


def numbered(count):
    melody = tune("C4:4 " * count)
    events = (replace(note, lyrics=(Syllable(f"w{note.id}"),)) for note in melody.events)
    return replace(melody, events=tuple(events))


def test_repeats_are_folded_unless_the_patterns_show(tmp_path):
    (tmp_path / "reel.abc").write_text(REEL)
    melody = read_melody(tmp_path / "reel.abc").melody
    plain = svg_of(Score(melody))
    assert {"Reel", "Trad.", "112", "D.C. al Fine"} <= set(texts_in(plain))
    assert texts_in(plain).count("one") == 1
    assert all("Times" in text.get("font-family") for text in plain.iter("{*}text"))
    assert plain.find(".//{*}image") is None
    pattern = Pattern("<my & A>", "int", 10.0, ((0, 4), (4, 8)), colour=3)
    coloured = svg_of(Score(melody, Structure((pattern,))))
    assert texts_in(coloured).count("one") == 2
    assert "<my & A>: transposed, 2 times" in texts_in(coloured)
    assert palette_colour(3, dark=False).name() in {g.get("stroke") for g in coloured.iter("{*}g")}


def test_a_picture_holds_every_page_and_no_line_crosses_a_break():
    melody = numbered(200)
    booklet = Booklet([Score(melody)], paper_layout("A4"))
    assert len(booklet.pages) > 1
    assert all(sum(b.height for b in page) < booklet.size.height() for page in booklet.pages)
    words = [text for text in texts_in(svg_of(Score(melody))) if text.startswith("w")]
    assert words == [f"w{number}" for number in range(200)]


def test_a_booklet_keeps_its_order_and_divides_no_score_that_fits_a_page():
    scores = [Score(replace(numbered(50), title=name)) for name in ("First", "Second", "Third")]
    texts = texts_in(svg_of(*scores))
    assert [text for text in texts if text.istitle()] == ["First", "Second", "Third"]
    assert texts[texts.index("Third") - 2 : texts.index("Third")] in (["w49", "1"], ["w49", "2"])


def test_a_long_odd_title_is_wrapped_and_stays_text():
    title = "<b>Ñoño</b> & 春 𝄞 Ελλάδα\x00\n" * 12
    svg = svg_of(Score(tune("C4", title=title)))
    assert "".join(texts_in(svg)).replace(" ", "") == "".join(title.replace("\x00", "").split())
    assert len({text.getparent().get("transform") for text in svg.iter("{*}text")}) > 2


def test_a_png_is_black_on_white_in_a_dark_theme_and_refuses_to_be_illegible(qapp, monkeypatch):
    before, export = qapp.palette(), Export([Score(tune("C4 D4"), Structure())], "A4")
    qapp.setPalette(QPalette(QColor("#202020")))
    try:
        image = QImage.fromData(export.as_bytes(".png"))
    finally:
        qapp.setPalette(before)
    assert image.width() == pytest.approx(2480, abs=3)
    assert image.pixelColor(0, 0) == QColor("white")
    assert QColor("black") in [image.pixelColor(260, y) for y in range(image.height())]
    monkeypatch.setattr(pictures, "MOST_PIXELS", 1000)
    with pytest.raises(DoinuError, match="too-long-for-png"):
        export.as_bytes(".png")


@pytest.mark.parametrize(
    ("name", "paper"), [("en_US.UTF-8", "Letter"), ("eu_ES", "A4"), ("C", "A4")]
)
def test_the_paper_follows_the_locale(monkeypatch, name, paper):
    monkeypatch.setenv("LC_ALL", name)
    assert usual_paper() == paper


def test_a_legend_is_not_divided_between_pages():
    patterns = tuple(Pattern(f"A{n}", "pitch", 9, ((0, 3), (4, 7))) for n in range(30))
    *held, _ = legend_blocks(Structure(patterns, patterns), 600)
    assert len(held) > 10 and all(block.holds_next for block in held)
