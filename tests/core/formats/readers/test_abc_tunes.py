import pytest

from doinu.core.formats.reading import Pasted, list_tunes, read_melody
from doinu.core.messages import DoinuError
from tests.written import abc, events, letters, melody, warnings

TUNE = """X:1\nT:Polka\nM:2/4\nL:1/8\nK:D\n"D"F>A d<c'|B2-B2|\nA4\n"""
HEADLESS = TUNE.removeprefix("X:1\n")
ESCAPED = TUNE.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def pasted(text, tune=1):
    return read_melody(Pasted(text.encode()), tune).melody


@pytest.mark.parametrize(
    "text",
    [
        HEADLESS,
        TUNE.replace(":", " : "),
        f"Dear Ane,\n\nhere is a good one:\n\n{HEADLESS}Cheers, and good luck\n\nEd\n",
        "On Monday, Ed wrote:\n" + "".join(f"> > {line}\n" for line in TUNE.splitlines()),
        TUNE.replace("\n", "\n\n\xa0 "),
        f"```abc\n{TUNE}```\n",
        TUNE.replace("\n", " "),
        TUNE.replace('"D"', "\u201cD\u201d\u200b").replace("'", "\u2019").replace("-", "\u2013"),
        f"<html><head><title>A</title></head><body><pre>{TUNE}</pre><p>Add a tag</p></body></html>",
        "<div class='abc'>" + ESCAPED.replace("\n", "<br/>\n") + "</div>",
    ],
    ids=[
        "no X",
        "loose",
        "mail",
        "quoted",
        "spaced",
        "fenced",
        "one line",
        "curled",
        "page",
        "escaped",
    ],
)
def test_a_tune_reads_the_same_wherever_it_was_copied_from(text):
    read, clean = pasted(text), pasted(TUNE)
    assert (read.title, read.events, read.keys) == ("Polka", clean.events, clean.keys)


@pytest.mark.parametrize("text", ["GABc d2B2", "Try this one:\nGABc d2B2|\nA bad idea?"])
def test_notes_need_no_header(text):
    assert events(pasted(text)) == "G4:1/2 A4:1/2 B4:1/2 C5:1/2 D5:1 B4:1"


def test_two_bars_without_a_header_keep_their_barline():
    assert pasted("CDEF GABc|cBAG FEDC|").barlines == (0, 4)


def test_tunes_without_numbers_are_told_apart_by_their_headers():
    text = "T:Bat\nK:C\nCDEF|\n\nT:Bi\nM:3/4\nK:G\nGAB|\n"
    assert (list_tunes(Pasted(text.encode())), letters(pasted(text, 2))) == (["Bat", "Bi"], "GAB")


@pytest.mark.parametrize(("text", "code"), [(" \n", "nothing-pasted"), ("A bad egg", "unknown")])
def test_text_without_a_tune_is_refused(text, code):
    with pytest.raises(DoinuError, match=code):
        pasted(text)


def test_notes_behind_the_text_that_ends_a_tune_are_reported():
    assert warnings(abc("C4|\n\nOr play it so:\nD4|")) == ["abc-notes-after-text"]


@pytest.mark.parametrize(
    ("music", "sung"),
    [
        ("A4|1 B4|\n:|2 c4|]", "ABAC"),
        ("A4|B4| :|c4|", "ABABC"),
        ("|::A4|B4::|c4|", "ABABABC"),
        ("C4|D4||E4|F4:|", "CDEFCDEF"),
        ("C4:|:C4|D4||E4|F4:|", "CCCDEFCDEF"),
        ("B3:|C||D4|E3:|", "BBCDECDE"),
        ("A4| ::B4:|", "AABB"),
        ("(uiBc) \\\n|(~d2e2)|", "BCDE"),
        ("C4|D4:|E4|F4||G4|1A4:|2B4|]", "CDCDEFGAGB"),
        ("A2>-A2|", "A"),
        ("CD!EF|GA!Bc|", "CDEFGABC"),
        ("C4!fine!|D4!D.C. al fine!|", "CDC"),
        ("A4 & C2 (3DEF|B4|", "AB"),
    ],
)
def test_signs_as_people_write_them(music, sung):
    assert letters(melody(abc(music))) == sung


@pytest.mark.parametrize("key", ["Dmix=c", "D=c", "D =c"])
def test_an_accidental_may_follow_the_key_closely(key):
    assert melody(abc("Fc", key=key)).pitches == (66, 72)


def test_microtones_are_rounded_and_keep_their_length():
    tune = abc("E2 _/E ^3/4c|")
    assert (events(melody(tune)), warnings(tune)) == ("E4:2 E4:1 C#5:1", ["microtones-rounded"])


def test_an_order_of_parts_may_name_an_empty_one_but_no_missing_one():
    assert letters(melody(abc("P:A\nP:B\nB4|\nP:C\nC4|", header="P:CABC\n"))) == "CBC"
    assert warnings(abc("P:B\nB4|\nP:C\nC4|", header="P:CDC\n")) == ["abc-order-ignored"]
