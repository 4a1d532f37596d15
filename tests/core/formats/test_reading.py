import gzip
import json
import random
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

from doinu.core.formats.reading import list_tunes, read_melody
from doinu.core.formats.writing import as_bytes
from doinu.core.messages import DoinuError
from doinu.core.music.limits import MOST_MEGABYTES
from tests.shared_data import shared
from tests.written import abc, melody, refusal, zipped

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
REEL = abc(
    '|:"Gm"D|{A}G3/2 A/ B|1 (3cBA ^F-|F z:|2 HG2||\nw:a-gur e-ta bi-har_ ar-te\n'
    "z|[K:D][M:2/4][Q:1/4=80](de)|.f z|]",
    meter="3/4",
    key="Gm",
)


@pytest.mark.parametrize("name", EXPECTED)
def test_files_that_other_readers_get_wrong(name):
    expected = EXPECTED[name]
    if expected.get("refused"):
        assert refusal((CASES / name).read_bytes()) in ("file-cut-off", "zip-damaged")
        return
    read = read_melody(CASES / name).melody
    found = {
        "pitch": list(read.pitches),
        "onset": list(read.onsets),
        "duration": list(read.durations),
        "lyric": [note.syllable and note.syllable.text for note in read.notes],
        "title": read.title,
        "meter": str(read.meter),
    }
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "file-empty"),
        (b"Dear all,\nhere is the song.", "unknown-format"),
        (b"%PDF-1.7", "picture-file"),
        (b"RIFF\0\0\0\0WAVEfmt ", "sound-file"),
        (b"<mei xmlns='http://www.music-encoding.org/ns/mei'/>", "no-notes"),
        (b"<score-partwise><part id='P1'><meas", "file-cut-off"),
        (b"<score-partwise><part-list><score-part></score-part>", "file-cut-off"),
        (b"<score-partwise><part></score-partwise>", "xml-damaged"),
        (b"<score-partwise/>", "no-notes"),
        (abc("z4|z4|"), "no-notes"),
        (abc("Z999999999|C4|"), "music-too-long"),
        (abc("C999999999|"), "music-too-long"),
        (abc("|:C4|[1-5000 D4:|"), "too-many-passes"),
        (abc("CDEF|" * 50_000), "abc-tune-too-long"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, code):
    assert refusal(content) == code


def test_an_archive_that_unpacks_past_the_limit_is_refused():
    assert refusal(zipped({"score.xml": bytes(MOST_MEGABYTES * 2**20 + 1)})) == "file-too-big"


@pytest.mark.parametrize(("name", "code"), [("lost.abc", "file-missing"), (".", "file-is-folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, code):
    with pytest.raises(DoinuError, match=code):
        read_melody(tmp_path / name)


def test_content_decides_the_format_and_the_name_stands_in_for_a_title(tmp_path):
    path = tmp_path / "kanta.mid"
    path.write_text("X:1\nK:C\nCDEF|")
    assert list_tunes(path) == ["kanta"]
    assert read_melody(path).melody.title == "kanta"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    for text in ("X:1\nT:Iruña\nK:C\nC\n", "!!!OTL: Iruña\n**kern\n4c\n*-\n"):
        read = melody(text.replace("\n", line_end).encode(encoding))
        assert (read.title, read.pitches) == ("Iruña", (60,))


def test_an_editor_may_change_tabs_or_the_encoding():
    assert melody("**kern    **text\n4c 4e     a\n*-        *-\n").pitches == (64,)
    text = as_bytes(melody(REEL), ".musicxml").replace(b"UTF-8", b"UTF-16")
    assert melody(text).pitches == melody(REEL).pitches


def test_our_own_musicxml_reads_back_whole():
    original = melody(REEL)
    read = melody(as_bytes(original, ".musicxml"))
    assert [note.marks.fermata for note in read.notes] == [n.marks.fermata for n in original.notes]
    for name in ("pitches", "event_times", "keys", "meters", "form", "phrases", "title"):
        assert getattr(read, name) == getattr(original, name), name


def test_our_own_midi_reads_back_on_the_same_clock():
    original = melody(abc("D|G3/2 A/ B|(3cBA z|^F3-|F G z|\nw:a-gur e-ta", meter="3/4", key="Gm"))
    read = melody(as_bytes(original, ".mid"))
    assert [(e.pitch, e.lyrics) for e in read.events] == [
        (e.pitch, e.lyrics) for e in original.events
    ]
    assert (read.event_times, read.keys) == (original.event_times, original.keys)


def test_damage_anywhere_gives_a_melody_or_a_refusal():
    chance = random.Random(1)
    kern = b"**kern\t**text\n*M3/4\t*\n{4c\ta-\n=1\t=1\n2.f}\t-gur\n=:|!\t=:|!\n*-\t*-\n"
    for whole in (REEL.encode(), kern, as_bytes(melody(REEL), ".mid")):
        for _ in range(60):
            damaged = bytearray(whole)
            damaged[chance.randrange(len(whole))] = chance.choice(whole)
            with suppress(DoinuError):
                assert all(event.duration > 0 for event in melody(bytes(damaged)).events)


def test_dutch_songs_agree_with_their_published_features():
    folder = shared("data/mtc-ann")
    with gzip.open(folder / "MTC-ANN-2.0.1_sequences-1.0.jsonl.gz") as lines:
        songs = [json.loads(line) for line in list(lines)[::6]]
    for song in songs:
        features = song["features"]
        kern = read_melody(folder / "krn" / f"{song['id']}.krn").melody
        assert [note.ends_phrase for note in kern.notes] == features["phrase_end"]
        for read in (kern, read_melody(folder / "midi" / f"{song['id']}.mid").melody):
            assert list(read.pitches) == features["midipitch"]
            assert list(read.durations) == list(map(Fraction, features["duration_frac"]))


def test_midi_behind_a_macbinary_header_is_read(tmp_path):
    plain = Path(__file__).with_name("cases") / "drums-first.mid"
    (tmp_path / "old").write_bytes(b"\0\3old".ljust(128, b"\0") + plain.read_bytes())
    assert read_melody(tmp_path / "old").melody.events == read_melody(plain).melody.events
