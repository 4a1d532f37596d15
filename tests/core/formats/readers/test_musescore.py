import sys

import pytest

from doinu.core.formats.readers import musescore
from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import as_bytes
from tests.written import abc, letters, melody, refusal, zipped

SCORE = '<museScore version="4.60"><Score><Image><linkPath>/a.png</linkPath></Image></Score>'
SCORE += "</museScore>"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")


@pytest.fixture
def install(tmp_path, monkeypatch):
    def stand_in(script):
        program = tmp_path / "mscore"
        program.write_text(f"#!/bin/sh\nPATH=/bin:/usr/bin\n{script}\n")
        program.chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(musescore, "_in_usual_places", list)
    musescore._exported.cache_clear()
    return stand_in


def test_musescore_converts_a_copy_that_names_no_other_file(tmp_path, install):
    (tmp_path / "export").write_bytes(as_bytes(melody(abc("CDEF|")), ".musicxml"))
    install(f'echo "$@" > {tmp_path}/seen; cat "$3" >> {tmp_path}/seen; cp {tmp_path}/export "$2"')
    source, content = tmp_path / "-p plugin.mscz", zipped({"../a.mscx": SCORE, "style.xml": "<a/>"})
    source.write_bytes(content)
    assert letters(read_melody(source).melody) == "CDEF"
    seen = (tmp_path / "seen").read_text()
    assert "<Score" in seen
    assert "plugin" not in seen
    assert "a.png" not in seen
    assert source.read_bytes() == content


@pytest.mark.parametrize(
    ("script", "code"),
    [
        (None, "musescore-missing"),
        ("kill -9 $$", "musescore-failed"),
        ("echo saved using a newer version of MuseScore >&2; exit 1", "musescore-too-old"),
        ("sleep 60", "musescore-too-slow"),
    ],
)
def test_what_musescore_cannot_convert_says_how_to_export(install, monkeypatch, script, code):
    if script:
        install(script)
    if code == "musescore-too-slow":
        monkeypatch.setattr(musescore, "MOST_SECONDS", 0.1)
    assert refusal(SCORE) == code
