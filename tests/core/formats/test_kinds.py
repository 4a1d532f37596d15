import os
import socket

import pytest

from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import as_bytes
from doinu.core.messages import DoinuError
from tests.written import abc, letters, melody, refusal, zipped

TUNE = abc("CDEF|")


def xml(suffix):
    return as_bytes(melody(TUNE), suffix).decode()


@pytest.mark.parametrize(
    ("content", "program"),
    [
        (b"\x0fSIBELIUS\0\0", "Sibelius"),
        (b"ENIGMA BINARY FILE\0", "Finale"),
        (zipped({"NotationMetadata.xml": "<a/>", "score.dat": "x"}), "Finale"),
        (zipped({"score.dtn": "x"}), "Dorico"),
        (b"\x18FICHIER GUITAR PRO v5.00", "Guitar Pro"),
        (zipped({"Content/score.gpif": "<GPIF/>"}), "Guitar Pro"),
        (zipped({"score.xml": '<score xmlns="http://www.capella.de/CapXML/2.0"/>'}), "Capella"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_programs_file_is_named(content, program):
    with pytest.raises(DoinuError, match=f"other-program.*{program}"):
        melody(content)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ('\\version "2.24"\n{ c4 d e f | g1 }', "lilypond-file"),
        ("{\\rtf1\\ansi X:1\\\nK:C\\\nCDEF|}", "word-file"),
        (zipped({"word/document.xml": "<w/>"}), "word-file"),
        ("<!DOCTYPE html>\n<html><body>Not found | Home</body></html>", "web-page"),
        (zipped({"a.abc": TUNE}), "archive-file"),
        (zipped({"a.xml": "<score-partwise/>", "b.xml": "<score-partwise/>"}), "archive-file"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n", "lfs-pointer"),
        (b"\0\x05\x16\x07\0\x02\0\0Mac OS X", "apple-companion"),
        (bytes(4096), "file-blank"),
        (b"\xef\xbb\xbf\r\n", "file-empty"),
        ("<?xml version='1.0'?><svg/>", "picture-file"),
        ("<?xml version='1.0'?><plist/>", "unknown-format"),
        ("<?xml version='1.0'?><!DOCTYPE score-par", "file-cut-off"),
        (b"MTh", "file-cut-off"),
        ("**mens\nsc\n*-\n", "mensural-notation"),
        ("name,pitch\nA,60\nB,62\n", "unknown-format"),
        ("| Title | Key |\n|---|---|\n| A | G |\n", "unknown-format"),
        ("hello", "unknown-format"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_a_file_of_the_wrong_kind_is_named(content, code):
    assert refusal(content) == code


def test_a_score_that_macos_zipped_is_read():
    files = {"__MACOSX/._a.xml": b"\0\x05\x16\x07", "a.xml": xml(".musicxml")}
    assert letters(melody(zipped(files))) == "CDEF"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "tune.abc")
    with pytest.raises(DoinuError, match="not-a-file"):
        read_melody(tmp_path / "tune.abc")


@pytest.mark.parametrize("suffix", [".musicxml", ".mei"])
def test_xml_reads_no_other_file_and_fetches_nothing(tmp_path, suffix):
    other = tmp_path / "other.txt"
    other.write_text("PRIVATE")
    text = xml(suffix)
    text = text[text.index("<mei" if suffix == ".mei" else "<score-partwise") :]
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        entities = f'<!ENTITY a SYSTEM "{other.as_uri()}"><!ENTITY b SYSTEM "{url}">'
        include = f'<include xmlns="http://www.w3.org/2001/XInclude" parse="text" href="{other}"/>'
        text = text.replace("Proba", f"Proba&a;&b;{include}")
        read = melody(f'<!DOCTYPE score SYSTEM "{url}" [{entities}]>{text}')
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert (read.title, letters(read)) == ("Proba", "CDEF")


def test_an_archives_list_cannot_point_outside_it(tmp_path):
    other = tmp_path / "other.musicxml"
    other.write_text(xml(".musicxml"))
    container = f'<container><rootfiles><rootfile full-path="{other}"/></rootfiles></container>'
    assert refusal(zipped({"META-INF/container.xml": container})) == "archive-file"


def test_abc_includes_nothing_and_runs_nothing(tmp_path):
    other, trace = tmp_path / "other.abh", tmp_path / "trace"
    other.write_text("K:D\nGGGG|\n")
    header = f"%%abc-include {other}\nI:abc-include {other}\n"
    read = melody(abc("CDEF|", meter=f"open('{trace}','w').write('')/4", header=header))
    assert (read.pitches, trace.exists()) == ((60, 62, 64, 65), False)
