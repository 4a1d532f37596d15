from fractions import Fraction

import pytest

from doinu.core.formats.reading import Pasted, list_tunes
from doinu.core.music.note import Ornament
from tests.shared_data import shared
from tests.written import changes, events, letters, melody, names, piece, refusal, warnings, words

STAFF = '<staffGrp><staffDef n="1"/></staffGrp>'


def score(music, signs='meter.count="4" meter.unit="4" keysig="0" key.mode="major"', staves=STAFF):
    return f"<score><scoreDef {signs}>{staves}</scoreDef><section>{music}</section></score>"


def document(movements):
    return (
        '<mei xmlns="http://www.music-encoding.org/ns/mei"><meiHead><fileDesc><titleStmt>'
        "<title>Kanta<titlePart>bat</titlePart></title><composer><persName>Anon</persName>"
        f"</composer></titleStmt></fileDesc></meiHead><music><body>{movements}</body></music></mei>"
    )


def mei(*args, **options):
    return document(f"<mdiv>{score(*args, **options)}</mdiv>")


def bar(layer, after="", attributes=""):
    return f'<measure {attributes}><staff n="1"><layer>{layer}</layer></staff>{after}</measure>'


def note(name, length=4, more="", inside=""):
    return f'<note pname="{name[0]}" oct="{name[1:] or 4}" dur="{length}" {more}>{inside}</note>'


def named(id_, name, length=4, more=""):
    return note(name, length, f'xml:id="{id_}" {more}')


def whole(name, after="", attributes=""):
    return bar(note(name, 1), after, attributes)


@pytest.mark.parametrize(
    ("signs", "inside"),
    [
        ('meter.count="3" meter.unit="4" key.sig="2f" key.mode="minor"', ""),
        ('meter.count="3" meter.unit="4" keysig="2f" key.mode="minor"', ""),
        ("", '<keySig sig="2f" mode="minor"/><meterSig count="3" unit="4"/>'),
    ],
)
def test_signatures_of_every_version(signs, inside):
    staves = f'<staffGrp><staffDef n="1">{inside}</staffDef></staffGrp>'
    read = melody(mei(bar(note("d")) + bar(note("b", 2, 'dots="1"')), signs, staves))
    assert (read.title, read.credit, str(read.key)) == ("Kanta", "Anon", "G minor")
    assert (str(read.meter), read.onsets, names(read)) == ("3/4", (2, 3), "D4 Bb4")


def test_a_pitch_follows_the_signature_the_bar_and_a_tie_unless_its_sound_is_given():
    first = note("f") + note("f", 4, 'accid="n"') + note("f5") + note("f", 4, 'tie="i"')
    second = note("f") + note("f") + note("c", 4, "", '<accid accid.ges="s"/>') + note("c")
    read = melody(mei(bar(first) + bar(second), 'meter.sym="common" keysig="1s"'))
    assert events(read) == "F#4:1 F4:1 F#5:1 F4:2 F#4:1 C#4:1 C4:1"


def test_tuplets_however_they_are_written():
    three = note("c", 8) * 3
    spanned = named("a", "d", 8) + note("d", 8) + named("b", "d", 8)
    marked = "".join(note("e", 8, f'tuplet="{place}1"') for place in "imt")
    layer = f'<tuplet num="3"><beam>{three}</beam></tuplet>{spanned}{marked}{note("f")}'
    span = '<tupletSpan startid="#a" endid="#b" num="3" numbase="2"/>'
    assert melody(mei(bar(layer, span))).durations == (*[Fraction(1, 3)] * 9, 1)


def test_control_events_point_at_notes_or_at_beats():
    layer = named("a", "c") + named("b", "c") + note("d") + named("c", "e")
    controls = (
        '<tie startid="#a" endid="#b"/><slur staff="1" tstamp="3" tstamp2="1m+1"/>'
        '<fermata startid="#c"/><harm tstamp="2.5">F♯m7/A</harm><breath tstamp="3.9"/>'
        '<trill tstamp="3"/><tempo tstamp="1" mm="60" mm.unit="4" mm.dots="1"/>'
        '<octave startid="#c" endid="#c" dis="8" dis.place="above"/>'
    )
    read = melody(mei(bar(layer, controls) + whole("f")))
    c, d, e, f = (each.marks for each in read.notes)
    assert (events(read), read.tempo) == ("C4:2 D4:1 E5:1 F4:4", 90)
    assert (d.starts_slur, f.ends_slur, e.fermata) == (True, True, True)
    assert (d.ornaments, read.phrases) == ((Ornament.TRILL,), ((0, 2), (2, 4)))
    assert [(x.root, x.kind, x.bass, x.offset) for x in c.chords] == [(6, "minor-seventh", 3, 1.5)]


def test_chords_layers_graces_and_verses():
    verses = '<verse n="1"><syl wordpos="i">a</syl></verse><verse n="2"><syl>ez</syl></verse>'
    chord = f'<chord dur="2"><note pname="e" oct="4"/><note pname="g" oct="4"/>{verses}</chord>'
    upper = note("a", 8, 'grace="unacc"') + chord + '<space dur="2"/>'
    lower = note("c", 2) + note("d", 2, 'syl="gur"')
    read = melody(mei(bar(f"{upper}</layer><layer>{lower}")))
    assert (events(read), words(read), words(read, 1)) == ("G4:2 D4:2", "a-gur", "ez")
    assert [(str(g.pitch), g.slashed) for g in read.notes[0].marks.graces] == [("A4", True)]


def test_rests_and_signs_that_stand_for_bars_and_beats():
    rests = bar("<mRest/>") + bar('<multiRest num="2"/>')
    signs = bar(note("c") + "<beatRpt/><halfmRpt/>") + whole("d") + bar("<mRpt/>")
    read = melody(mei(rests + signs + bar("<mRpt2/>") + bar("<mSpace/>") + whole("e")))
    assert events(read) == "r:12 C4:1 C4:1 C4:1 C4:1 D4:4 D4:4 D4:4 D4:4 E4:4"


def test_a_copy_has_its_originals_notes_and_ties():
    tied = bar(named("a", "c", 2) + named("b", "c", 2), '<tie startid="#a"/>', 'xml:id="m"')
    copies = '<measure copyof="#m"/>' + bar('<note sameas="#a"/><note copyof="#a" pname="d"/>')
    assert events(melody(mei(tied + copies))) == "C4:4 C4:4 C4:2 D4:2"


def test_repeats_endings_and_jumps():
    first = '<ending n="1">' + whole("d", "", 'right="rptend"') + "</ending>"
    second = '<ending n="2">' + whole("e", '<dir tstamp="4">Fine</dir>') + "</ending>"
    last = whole("f", '<repeatMark func="daCapo" tstamp="4"/>')
    assert letters(melody(mei(whole("c") + first + second + last))) == "CDCEFCE"


def test_an_expansion_orders_the_sections():
    sections = "".join(f'<section xml:id="{name}">{whole(name)}</section>' for name in "abc")
    assert letters(melody(mei(f'<expansion plist="#b #a #c #b"/>{sections}'))) == "BACB"


def test_a_transposing_staff_keeps_its_own_signature_when_the_scores_changes():
    clarinet = '<staffGrp><staffDef n="1" keysig="2s" trans.semi="-2" trans.diat="-1"/></staffGrp>'
    music = whole("f") + '<scoreDef keysig="1s" key.mode="major"/>' + whole("g")
    read = melody(mei(music, staves=clarinet))
    assert (names(read), changes(read.keys)[-1]) == ("E4 F#4", (4, "G major"))


def test_one_reading_is_taken_from_editorial_markup():
    c, d, e, f, g = map(note, "cdefg")
    layer = (
        f"<app><rdg>{g}</rdg><lem>{c}</lem></app><choice><sic>{g}</sic><corr>{d}</corr></choice>"
        f"<subst><del>{g}</del><add>{e}</add></subst><supplied>{f}</supplied>"
    )
    assert (letters(melody(mei(bar(layer)))), warnings(mei(bar(layer)))) == ("CDEF", ["left-out"])


def test_each_movement_is_a_tune():
    first, second = score(whole("c")), score(whole("d"))
    text = document(f'<mdiv><mdiv label="Air">{first}</mdiv><mdiv>{second}</mdiv></mdiv>')
    assert list_tunes(Pasted(text.encode())) == ["Air", "Kanta 2"]
    assert letters(melody(text, tune=2)) == "D"


def test_music_without_bars_is_in_free_metre():
    read = melody(mei(f'<staff n="1"><layer>{note("c", 1) * 4}</layer></staff>', 'keysig="0"'))
    assert (read.meter.is_free, letters(read)) == (True, "CCCC")


def doubling(times):
    beams = (f'<beam xml:id="b{n + 1}">' + f'<beam copyof="#b{n}"/>' * 2 + "</beam>" for n in times)
    return f'<beam xml:id="b0">{note("c")}</beam>{"".join(beams)}'


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (mei(bar(note("c", "brevis"))), "mensural-notation"),
        (mei("", staves='<staffDef n="1" notationtype="neume"/>'), "mei-neumes"),
        (mei("", staves='<staffDef n="1" notationtype="tab.guitar"/>'), "mei-tablature"),
        (mei(bar(note("h"))), "bar-damaged"),
        (mei(bar(note("c", 3))), "bar-damaged"),
        (mei(bar('<multiRest num="99999999"/>')), "music-too-long"),
        (mei(bar('<beam xml:id="a"><beam copyof="#a"/></beam>')), "mei-bad-copy"),
        (mei(bar('<note copyof="other.mei#a"/>')), "mei-bad-copy"),
        (mei(bar(doubling(range(40)))), "too-many-notes"),
        (mei(whole("c"))[:-40], "file-cut-off"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_refusal_names_its_cause(text, code):
    assert refusal(text) == code


def test_a_public_sample_with_a_clarinet_in_a():
    sample = shared("data/formats/mei/Mozart_Quintett_KV581.mei").read_bytes()
    read = melody(sample)
    assert (len(piece(sample).parts), str(read.key)) == (5, "A major")
    assert names(read).startswith("A4 C#5 E5 C#5 A5")
